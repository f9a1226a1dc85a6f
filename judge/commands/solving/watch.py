"""`judge run --watch`: judge again after every save."""

import os
import re
import threading
from collections.abc import Iterator
from pathlib import Path

from judge.commands.solving.run import PlannedRun, RunOptions, judge_all, plan_runs
from judge.engine.changes import Snapshot, Watcher, snapshots_of
from judge.engine.session import Session
from judge.events import BuildFinished, Event
from judge.model import RunResult, Target, Verdict
from judge.problems.finds import has_workspace_cases
from judge.problems.names import TEST_FOLDERS
from judge.problems.workspace import Workspace
from judge.settings import settings_paths

_AROUND_A_LOOSE_SOURCE = (
    *TEST_FOLDERS,
    *("problem.toml", "*.in", "*.ans", "*[0-9].out", "*[0-9].txt", ".cph/*.prob", "*_tests"),
)


class Watch:
    """Call `judge` and `wait` in turn. A save during `judge` cancels it."""

    def __init__(self, options: RunOptions) -> None:
        self.files: set[Path] = set()
        self._options = options
        self._also = {options.input} if options.input else set()
        if options.selection.root and not options.selection.names:
            self._also.add(options.selection.root / "solutions")
        self._failed: set[tuple[Path, str]] = set()
        self._watcher: Watcher | None = None
        self._before: dict[Path, Snapshot] = {}

    def judge(self, session: Session) -> list[RunResult]:
        self._watcher = Watcher(session.cancel)
        self._watcher.add(self.files)
        session.listen(self._follow_builds)
        planned = list(map(self._failures_first, plan_runs(session, self._options)))
        self._watch({path for each in planned for path in files_behind(each.target)})
        self._watch(self._also)
        runs = judge_all(session, planned, self._options.subcases)
        for each, run in zip(planned, runs, strict=True):
            if run.verdict is Verdict.CE:
                self._watch(blamed_files(each.target, run.message))
        if not any(run.message for run in runs):  # a typo must not make us forget
            self._failed = {
                (run.solution, result.case.name)
                for run in runs
                for result in run.cases
                if result.verdict.failed
            }
        return runs

    def wait(self) -> None:
        wait_for_change(self._watcher, self._before)
        self._watcher, self._before = None, snapshots_of(self.files)

    def _watch(self, paths: set[Path]) -> None:
        assert self._watcher
        self.files |= paths
        self._watcher.add(paths)

    def _follow_builds(self, event: Event) -> None:
        if isinstance(event, BuildFinished):
            self._watch(set(event.files))

    def _failures_first(self, planned: PlannedRun) -> PlannedRun:
        target, plan = planned
        cases = sorted(
            plan.cases, key=lambda case: (target.solution, case.name) not in self._failed
        )
        return PlannedRun(target, plan._replace(cases=tuple(cases)))


def wait_for_change(
    watcher: Watcher | None, before: dict[Path, Snapshot], wake: threading.Event | None = None
) -> None:
    """There is no watcher if the run could not begin. Any save since `before` then counts."""
    if not watcher:
        watcher = Watcher(lambda: None, wake)
        watcher.add_as_seen(before)
    watcher.wait()


def files_behind(target: Target) -> Iterator[Path]:
    """What its verdict depends on, apart from what its build reads."""
    problem = target.problem
    yield from settings_paths(target.workspace)
    paths = (target.solution, problem.checker, problem.interactor, problem.cases_folder)
    yield from filter(None, (*paths, problem.own_folder))
    if not (problem.package or has_workspace_cases(problem)):
        yield from (target.solution.parent / name for name in _AROUND_A_LOOSE_SOURCE)
    if target.workspace:
        yield Workspace(target.workspace).problem_folder(problem.id)
    for case in problem.cases:  # other tools keep cases in other places
        if problem.cases_folder not in case.input.parents:
            yield from filter(None, (case.input, case.answer))


def blamed_files(target: Target, compiler_output: str) -> set[Path]:
    """A build that fails does not list what it read, but its messages name the file to fix."""
    base = target.workspace or target.solution.parent
    names = re.findall(r"(?m)^(?: *--> )?([^:\n]+):[0-9]+", compiler_output)
    return {base / name for name in names if os.path.isfile(base / name)}
