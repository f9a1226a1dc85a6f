"""How many real statements `judge describe` reads, and whether its drafts are right.

Give it folders of the public collections that docs/statements.md names. A folder of ICPC packages
is drafted from each statement and its samples alone. The drafts must then accept all real tests,
and the package's validators must accept what they generate.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from judge.commands.solving.evidence import validation_by
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.files import read_prose
from judge.inputs.description import Description
from judge.inputs.files import read_input
from judge.problems.packages.icpc import read_icpc
from judge.search.samples import samples_of
from judge.statements.describing import Described, describe
from judge.statements.document import read_statement
from judge.statements.refuting import first_objection

CLEAN, UNREAD = "read, with no rule left over", "read, with rules left over"
GUESSED = "read, with rules left over and a guess for a bound"
INTERACTIVE = "interactive, and not counted"
GENERATED = 40  # inputs for each validator


def add_contest_flags(parser: argparse.ArgumentParser) -> None:
    explanation = "take the contests whose number leaves one of these remainders"
    parser.add_argument("--modulo", type=int, default=2, metavar="M")
    parser.add_argument("--remainders", type=int, nargs="+", default=[0], help=explanation)


def is_chosen(task: str, args: argparse.Namespace) -> bool:
    number = re.search(r"\d+", task)
    return number is not None and int(number[0]) % args.modulo in args.remainders


def outcomes(folder: Path, args: argparse.Namespace) -> Iterator[tuple[Path, str]]:
    packages = sorted(path.parent for path in folder.glob("*/problem.yaml"))
    for package in packages:
        yield package, package_outcome(package)
    pages = sorted([*folder.glob("*/en.md"), *folder.glob("*/statement.md")])
    for path in [] if packages else pages:
        if is_chosen(path.parent.name, args):
            yield path.parent, outcome(drafted(path, []))


def drafted(path: Path, samples: list[str]) -> Described:
    try:
        return describe(read_statement(read_prose(path), path.name), samples)
    except JudgeError as error:
        return Described(failure=str(error))


def outcome(described: Described) -> str:
    if described.interactive:
        return INTERACTIVE
    if described.description and described.guessed:
        return GUESSED
    if described.description:
        return UNREAD if described.unread else CLEAN
    if described.source == "statement":
        return "missed: the layout is read, but the bounds are not"
    if "layout" in described.failure:
        return "missed: no layout fits, or there is no input section"
    return "missed: its rules refuse a sample, or cannot be met"


def package_outcome(package: Path) -> str:
    problem = read_icpc(package, package.name)
    if problem.interactor:
        return INTERACTIVE
    if not problem.statement:
        return "missed: no statement"
    described = drafted(problem.statement, [sample.input for sample in samples_of(problem)])
    if (kind := outcome(described)) != CLEAN:
        return kind
    description = Description(described.code or "", "the draft")
    for case in (each for each in problem.cases if not each.fault):
        if fault := description.fault(read_input(case.input)):
            return f"{CLEAN}, but WRONG: it refuses {case.name}: {fault}"
    with Session(1) as session:
        validate = validation_by(session, problem)
        if validate is None:
            return f"{CLEAN}; no validator can run"
        objection = first_objection(description, validate, GENERATED)
    return f"{CLEAN}, but WRONG: {objection}" if objection else CLEAN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--each", action="store_true", help="print each statement's outcome")
    add_contest_flags(parser)
    args = parser.parse_args()
    for folder in args.folders:
        counts: Counter[str] = Counter()
        for path, kind in outcomes(folder, args):
            counts[kind] += 1
            if args.each:
                print(f"{path.name}: {kind}")
        total = max(counts.total() - counts[INTERACTIVE], 1)
        read = sum(count for kind, count in counts.items() if kind.startswith("read"))
        print(f"{folder}: {total:,} statements, {read / total:.1%} read")
        for kind, count in counts.most_common():
            print(f"{count:>7,} {count / total:>6.1%}  {kind}")


if __name__ == "__main__":
    main()
