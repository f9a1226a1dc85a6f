"""How well `judge stress` and `judge shrink` do on bugs that were planted on purpose.

Each folder of planted_bugs/ holds a description, a brute force, a solution with one bug, and a
smallest input that shows the bug; the solution's first line says why none is smaller.
"""

import argparse
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from judge.engine.session import Session
from judge.inputs.description import DescriptionSource
from judge.inputs.fields import Values
from judge.model import Problem, Target
from judge.search.brief import Brief
from judge.search.hunt import Hunt
from judge.search.shrinking.reducing import Reducer
from judge.search.trying import Trier

BUGS = Path(__file__).with_name("planted_bugs")
MOST_RUNS = 3000
LARGE = 100_000
HANDFUL = 5
LARGE_SECONDS = 30


class Outcome(NamedTuple):
    runs: int
    seconds: float
    size: int | None  # None: the bug was missed


def target_for(bug: Path, *, described: bool = True) -> Target:
    description = bug / "input.py" if described else None
    problem = Problem(bug.name, description=description, brute=bug / "brute.py")
    return Target(problem, next(bug.glob("solution.*")))


def size(bug: Path, text: str) -> int:
    """How many values the input holds: numbers, words, and the letters of strings and grids."""
    draws = DescriptionSource(bug / "input.py", None).open().read(text).draws
    return sum(len(values) for _, field, values in draws if not _hidden(field))


def _hidden(field: object) -> bool:
    return isinstance(field, Values) and field.hidden


def smallest_size(session: Session, bug: Path) -> int:
    trier = Trier(session, Brief(target_for(bug), bug / "brute.py"))
    text = (bug / "smallest.in").read_text()
    if not Reducer(trier, text).confirm():
        sys.exit(f"{bug.name}: smallest.in does not show the bug")
    return size(bug, text)


def hunt(session: Session, bug: Path, seed: int) -> Outcome:
    start = time.monotonic()
    trier = Trier(session, Brief(target_for(bug), bug / "brute.py", seed=seed))
    search, final = Hunt(trier, MOST_RUNS, None), None
    if find := search.search():
        reducer = Reducer(trier, find.judged.text)
        reducer.begin_with(find)
        reducer.shrink(effort=search.progress.runs)
        final = reducer.progress.best
    return Outcome(search.progress.runs, time.monotonic() - start, final and size(bug, final.text))


def report_bugs(session: Session, bugs: list[Path], seeds: int) -> bool:
    print(f"{'bug':<17}{'found':>7}{'runs':>7}{'most':>7}{'size':>7}{'least':>7}{'seconds':>9}")
    good = True
    for bug in bugs:
        least = smallest_size(session, bug)
        outcomes = [hunt(session, bug, 10_000 * seed + 1) for seed in range(seeds)]
        sizes = [outcome.size for outcome in outcomes if outcome.size is not None]
        runs = [outcome.runs for outcome in outcomes]
        flaw = "MISSED" if len(sizes) < seeds else "TOO LARGE" if max(sizes) > 2 * least else ""
        good = good and not flaw
        print(
            f"{bug.name:<17}{f'{len(sizes)}/{seeds}':>7}{median(runs):>7.0f}{max(runs):>7}"
            f"{max(sizes, default='-'):>7}{least:>7}"
            f"{median(outcome.seconds for outcome in outcomes):>9.1f}  {flaw}".rstrip(),
            flush=True,
        )
    print("runs and seconds: the median over seeds; most and size: the worst")
    return good


def report_large(session: Session) -> bool:
    """Two negatives far apart, among values so small that both are needed."""
    values = Random(1).choices(range(1, 1000), k=LARGE)
    values[LARGE // 7], values[LARGE * 5 // 7] = -5000, -7000
    text = f"{LARGE}\n{' '.join(map(str, values))}\n"
    good = True
    for described in (True, False):
        target = target_for(BUGS / "negatives", described=described)
        start = time.monotonic()
        reducer = Reducer(Trier(session, Brief(target, BUGS / "negatives/exact.py")), text)
        reducer.confirm()
        reducer.shrink()
        state, seconds = reducer.progress, time.monotonic() - start
        left = int(state.best.text.split()[0]) if state.best else LARGE
        good = good and left <= HANDFUL and seconds < LARGE_SECONDS
        how = "described" if described else "inferred"
        print(f"{LARGE:,} elements, {how}: {left} left after {state.tries} tries, {seconds:.1f} s")
    return good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    bugs = {bug.name: bug for bug in sorted(BUGS.iterdir()) if (bug / "input.py").exists()}
    parser.add_argument("names", nargs="*", metavar="BUG", help=", ".join(bugs))
    parser.add_argument("--seeds", type=int, default=1, help="hunts for each bug")
    args = parser.parse_args()
    if unknown := set(args.names) - bugs.keys():
        parser.error(f"no such bug: {', '.join(sorted(unknown))}")
    with Session() as session:
        good = report_bugs(session, [bugs[name] for name in args.names or bugs], max(args.seeds, 1))
        if not args.names:
            good = report_large(session) and good
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
