"""How many real statements `judge describe` reads, and why it misses the others.

Give it folders of the public collections that docs/statements.md names.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from judge.errors import JudgeError
from judge.files import read_prose
from judge.statements.describing import describe
from judge.statements.document import read_statement

CLEAN, UNREAD = "read, with no rule left over", "read, with rules left over"


def add_contest_flags(parser: argparse.ArgumentParser) -> None:
    explanation = "take the contests whose number leaves one of these remainders"
    parser.add_argument("--modulo", type=int, default=2, metavar="M")
    parser.add_argument("--remainders", type=int, nargs="+", default=[0], help=explanation)


def is_chosen(task: str, args: argparse.Namespace) -> bool:
    number = re.search(r"\d+", task)
    return number is not None and int(number[0]) % args.modulo in args.remainders


def statements_in(folder: Path, args: argparse.Namespace) -> Iterator[Path]:
    for path in sorted([*folder.rglob("en.md"), *folder.rglob("statement.md")]):
        if is_chosen(path.parent.name, args):
            yield path


def outcome(path: Path) -> str:
    try:
        statement = read_statement(read_prose(path), path.name)
    except JudgeError:
        return "missed: refused"
    described = describe(statement, ())
    if described.description and described.guessed:
        return "missed: a bound is in words, so the draft has a guess for it"
    if described.description:
        return UNREAD if described.unread else CLEAN
    if described.interactive:
        return "missed: interactive"
    if not statement.examples:
        return "missed: no samples"
    for word, kind in (("layout", "no layout fits"), ("bound", "a value has no bounds")):
        if word in described.failure:
            return f"missed: {kind}"
    return "missed: its rules refuse a sample, or cannot be met"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    add_contest_flags(parser)
    args = parser.parse_args()
    for folder in args.folders:
        counts = Counter(map(outcome, statements_in(folder, args)))
        total = max(counts.total(), 1)
        read = counts[CLEAN] + counts[UNREAD]
        print(f"{folder}: {total:,} statements, {read / total:.1%} read")
        for kind, count in counts.most_common():
            print(f"{count:>7,} {count / total:>6.1%}  {kind}")


if __name__ == "__main__":
    main()
