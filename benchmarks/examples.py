"""How often a real bug shows among the examples of `judge stress`, which has only the statement.

Give it ConDefects' Code/ folder, the folder of AtCoder statements, and a file that names wrong
submissions which pass their samples. A bug shows if its author's fix has another answer to one of
the examples. Where several answers are right, that proves nothing, so the bug counts as missed.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.bug_sets import SETS, Bug
from benchmarks.real_bugs import Report, copy_into, judge


def measure(bug: Bug, folder: Path, args: argparse.Namespace) -> tuple[str, Report]:
    """The kind of outcome, and the facts behind it."""
    flags = ("--statement", bug.statement, "--runs", args.runs, "--seed", args.seed)
    report = judge(folder, "stress", copy_into(folder, bug.wrong, "search"), *flags)
    examples = report.get("examples", [])
    facts = {key: report[key] for key in ("error", "unread", "verdict") if report.get(key)}
    facts["sizes"] = [len(example["input"].split()) for example in examples]
    if report.get("found"):
        facts["input"] = (folder / report["input_file"]).read_text()[:300]
        return "the solution fails, so there are no examples", facts
    if not examples:
        return "missed: no examples", facts
    fix = copy_into(folder, bug.right, "fix")
    described = judge(folder, "describe", fix, "--statement", bug.statement)
    if described.get("settings", {}).get("several_answers"):
        return "missed: several answers are right", facts
    facts["showing"] = refuted_by(fix, examples, folder)
    return "shown" if facts["showing"] else "missed", facts


def refuted_by(fix: Path, examples: list[dict[str, str]], folder: Path) -> list[dict[str, str]]:
    """Outputs are compared by the statement's rules."""
    cases = folder / "examples"
    cases.mkdir()
    for number, example in enumerate(examples):
        (cases / f"{number}.in").write_text(example["input"])
        (cases / f"{number}.out").write_text(example["output"])
    [run] = judge(folder, "run", fix, "--tests", cases, "--memory-limit", 1024)["runs"]
    return [examples[int(case["name"])] for case in run["cases"] if case["verdict"] == "WA"]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("code", type=lambda name: Path(name).resolve())
    add("statements", type=lambda name: Path(name).resolve())
    add("names", type=Path, help="a file with TASK/ID on each line")
    add("--runs", type=int, default=5, help="of the search that comes before the examples")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    args, counts, sizes = arguments(), Counter[str](), []
    bugs = {bug.name: bug for bug in SETS["condefects"](args.code, args.statements, "Python")}
    for name in args.names.read_text().split():
        with tempfile.TemporaryDirectory() as folder:
            kind, facts = measure(bugs[name], Path(folder), args)
        print(f"{name}\t{kind}\t{json.dumps(facts)}", flush=True)
        counts[kind] += 1
        sizes += facts["sizes"]
    for kind, count in counts.most_common():
        print(f"{count:>5}  {kind}")
    if sizes:
        print(f"{len(sizes)} examples, median {median(sizes):g} tokens, most {max(sizes)}")


if __name__ == "__main__":
    main()
