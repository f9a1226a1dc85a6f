"""How many real wrong submissions `judge stress` catches, given the statement and some help.

A submission counts if it passes its samples, and so does the accepted program. A find counts if
the accepted program does not fail on it too, and if its input is valid: by the real validators
where there are any, and else as far as other authors' accepted programs can tell.

`--helpers FOLDER` holds programs for each task, in FOLDER/TASK/: brute-1.py, perhaps checker-1.py,
or any number of peers.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.bug_sets import SETS, Bug, contest_number
from judge.engine.session import Session
from judge.engine.validation import InputValidator
from judge.model import Case

WITNESSES = 3
CAUGHT = "caught"
HELPS = ("fix", "package", "brute", "peers", "ask", "nothing")

Report = dict[str, Any]


def judge(folder: Path, *args: object, task: str = "") -> Report:
    command = [sys.executable, "-m", "judge", *map(str, args), "--json", "-"]
    environment = os.environ | {"TASK": task}  # for a model.command that replays replies
    done = subprocess.run(
        command, cwd=folder, env=environment, input=b"", capture_output=True, check=False
    )
    report: Report = json.loads(done.stdout or b'{"error": "no report"}')
    return report


def rule_flags(bug: Bug, args: argparse.Namespace) -> list[object]:
    """What the real judge does, and the statement may not say."""
    if bug.package and bug.package.checker:
        return ["--checker", bug.package.checker, "--checker-protocol", "icpc"]
    checker = args.helpers and args.helpers / bug.task / "checker-1.py"
    if checker and checker.exists():
        return ["--checker", checker]
    return ["--compare", "icpc" if bug.package else "tokens"]


def help_flags(bug: Bug, right: Path, args: argparse.Namespace) -> list[object]:
    match args.given:
        case "package":
            assert bug.package
            return ["--brute", right, "--problem", bug.package.package]
        case "fix":
            return ["--brute", right, *rule_flags(bug, args)]
        case "brute":
            return ["--brute", args.helpers / bug.task / "brute-1.py", *rule_flags(bug, args)]
        case "peers":
            peers = sorted((args.helpers / bug.task).iterdir())
            return [word for peer in peers for word in ("--peer", peer)]
    return ["--ask"] if args.given == "ask" else []


def copy_into(folder: Path, program: Path, place: str) -> Path:
    (folder / place).mkdir(exist_ok=True)
    return Path(shutil.copy(program, folder / place))


def verdict_on(folder: Path, bug: Bug, program: Path, cases: Path, args: argparse.Namespace) -> str:
    """Under the statement's rules."""
    copy = copy_into(folder, program, "judged")
    judge(folder, "describe", copy, "--statement", bug.statement)
    report = judge(folder, "run", copy, "--tests", cases, *rule_flags(bug, args))
    shutil.rmtree(copy.parent)
    return str(report["runs"][0]["verdict"]) if report.get("runs") else "JE"


def write_samples(folder: Path, bug: Bug, cases: Path) -> None:
    cases.mkdir(parents=True)
    if bug.package:
        samples = [
            {"input": case.input.read_text(), "answer": case.answer.read_text()}
            for case in bug.package.cases
            if case.name.startswith("sample") and case.answer
        ]
    else:
        copy = copy_into(folder, bug.right, "described")
        samples = judge(folder, "describe", copy, "--statement", bug.statement).get("samples", [])
    for number, sample in enumerate(samples, 1):
        (cases / f"{number}.in").write_text(sample["input"])
        (cases / f"{number}.out").write_text(sample["answer"])


def hunt(bug: Bug, folder: Path, args: argparse.Namespace) -> tuple[str, Report]:
    """The kind of outcome, and the search's report."""
    samples = folder / "search/test"
    write_samples(folder, bug, samples)
    if not args.only:
        if not args.accepted and verdict_on(folder, bug, bug.wrong, samples, args) != "AC":
            return "left out: it does not pass the samples here", {}
        if verdict_on(folder, bug, bug.right, samples, args) != "AC":
            return "left out: the accepted program does not pass the samples here", {}
    tried = copy_into(folder, bug.right if args.accepted else bug.wrong, "search")
    flags = help_flags(bug, copy_into(folder, bug.right, "right"), args)
    flags += ["--seconds", args.seconds, "--seed", args.seed, "--output", folder / "found/1.in"]
    (folder / "found").mkdir()
    started = time.monotonic()
    report = judge(folder, "stress", tried, "--statement", bug.statement, *flags, task=bug.task)
    report["wall"] = round(time.monotonic() - started, 2)
    if not report.get("input_file"):
        return "missed: the search could not run" if "error" in report else "missed", report
    report["input"] = (folder / "found/1.in").read_text()[:300]
    kind = f"{report['certainty']}, {'unverified' if report['unread'] else 'verified'}"
    if args.accepted:
        return f"alarm: {kind}", report
    return f"{objection(bug, folder, report, args) or CAUGHT}: {kind}", report


def objection(bug: Bug, folder: Path, report: Report, args: argparse.Namespace) -> str:
    """Why a find does not count."""
    cases = folder / "found"
    if bug.package:
        with Session() as session:
            validator = InputValidator(session, bug.package._replace(description=None), None)
            if validator.first_fault(Case("found", cases / "1.in")):
                return "invalid input"
    fix = copy_into(folder, bug.right, "right")
    debug = ["--debug"] if "sanitizers" in report.get("found_by", "") else []
    command = [
        sys.executable,
        "-m",
        "judge",
        "exec",
        str(fix),
        "--input",
        str(cases / "1.in"),
        *debug,
    ]
    try:
        answered = subprocess.run(command, capture_output=True, timeout=20, check=False)
    except subprocess.TimeoutExpired:
        return "the fix fails too"
    (cases / "1.out").write_bytes(answered.stdout)
    if answered.returncode or verdict_on(folder, bug, bug.right, cases, args) != "AC":
        return "the fix fails too"
    is_proved = debug or (bug.package and report["found_by"] == "the checker")  # it may use chance
    if not is_proved and verdict_on(folder, bug, bug.wrong, cases, args) in ("AC", "UNCHECKED"):
        return "false alarm"
    votes = 0
    for other in bug.others[:WITNESSES] if report["unread"] else ():
        verdict = verdict_on(folder, bug, other, cases, args)
        votes += {"AC": 1, "WA": -1, "RE": -1}.get(verdict, 0)
    return "other accepted programs dispute it" if votes < 0 else ""


def chosen_bugs(args: argparse.Namespace) -> list[Bug]:
    """In a fixed random order, with one of each task before a second of any."""
    bugs = list(SETS[args.collection](args.code, args.statements, args.language))
    if args.only:
        by_name = {bug.name: bug for bug in bugs}
        return [by_name[name] for name in args.only.read_text().split()]
    Random(args.seed).shuffle(bugs)
    taken, rounds = Counter[str](), []
    for bug in bugs:
        number = contest_number(bug.task)
        is_chosen = number is None or number % args.modulo in args.remainders
        has_help = args.given not in ("brute", "peers") or (args.helpers / bug.task).is_dir()
        if is_chosen and has_help and bug.statement.exists():
            rounds.append((taken[bug.task], bug))
            taken[bug.task] += 1
    return [bug for _, bug in sorted(rounds, key=lambda each: each[0])]


def arguments() -> argparse.Namespace:
    def path(name: str) -> Path:
        return Path(name).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("collection", choices=SETS)
    add("code", type=path)
    add("statements", type=path, nargs="?", default=Path())
    add("--given", choices=HELPS, default="fix", help="what the search gets beside the statement")
    add("--helpers", type=path, metavar="FOLDER")
    add("--accepted", action="store_true", help="search the fix instead: a find is an alarm")
    add("--language", choices=("Python", "Java"), default="Python")
    add(
        "--only", type=path, metavar="FILE", help="the names of submissions that are known to count"
    )
    add("--count", type=int, default=100, help="submissions to take")
    add("--modulo", type=int, default=2)
    add("--remainders", type=int, nargs="+", default=[0], help="of the contests' numbers")
    add("--seconds", type=float, default=10)
    add("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    args, counts, seconds, to_catch = arguments(), Counter[str](), [], []
    for bug in chosen_bugs(args)[: args.count]:
        with tempfile.TemporaryDirectory() as folder:
            kind, report = hunt(bug, Path(folder), args)
        keys = ("wall", "verdict", "runs", "compared", "message", "input", "unread", "error")
        facts = {key: report[key] for key in keys if report.get(key)}
        print(f"{bug.name}\t{kind}\t{json.dumps(facts)}", flush=True)
        counts[kind] += 1
        seconds += [report["wall"]] if "wall" in report else []
        to_catch += [report["wall"]] if kind.startswith(CAUGHT) else []
    print(f"{len(seconds)} submissions, {len(to_catch)} caught")
    if seconds:
        print(f"seconds to the result: median {median(seconds):.1f}, most {max(seconds):.1f}")
    for kind, count in counts.most_common():
        print(f"{count:>5}  {kind}")


if __name__ == "__main__":
    main()
