"""`judge run --watch` during a contest: a row for each problem, kept up to date."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.run import RunOptions, judge_all, plan_runs
from judge.commands.solving.watch import blamed_files, files_behind, wait_for_change
from judge.engine.changes import Snapshot, Watcher, snapshot_of, snapshots_of
from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.events import BuildFinished, Event
from judge.files import shown
from judge.model import Limits, Problem, RunResult, Verdict
from judge.problems.contests import LATEST, Entry, latest_contest
from judge.problems.templates import is_untouched
from judge.problems.workspace import Workspace
from judge.settings import settings_paths
from judge.sites.submitting import history


class Row(NamedTuple):
    entry: Entry
    solution: Path | None  # the one edited last; None until the user has written something
    run: RunResult | None  # None while it waits to be judged
    remote: str
    untouched: Path | None = None  # a file that is still the template


class BoardChanged(NamedTuple):
    rows: tuple[Row, ...]
    saved_last: Row | None
    finished: bool
    saved_at: float = 0


class _Judged(NamedTuple):
    run: RunResult
    files: dict[Path, Snapshot]  # as they were when it was judged


def wants_board(options: RunOptions) -> bool:
    """With no contest, or with any choice of what to judge, a plain watch fits better."""
    selection = options.selection
    chosen = selection.names or selection.problem or selection.tests or options.cases
    if chosen or options.verbose or not selection.workspace:
        return False
    return bool(latest_contest(selection.workspace)) or not selection.workspace.problem_ids()


class Board:
    """Call `judge` and `wait` in turn. Only what has changed is judged again."""

    def __init__(self, workspace: Workspace, options: RunOptions) -> None:
        self.wake = threading.Event()  # while it is set, `judge` is cancelled and `wait` returns
        self._workspace, self._options = workspace, options
        self._judged: dict[Path, _Judged] = {}
        self._current: dict[Path, Snapshot] = {}
        self._watcher: Watcher | None = None
        self._settings = snapshots_of(settings_paths(workspace.root))

    def judge(self, session: Session) -> None:
        """A save meanwhile cancels it."""
        root = self._workspace.root
        self._watcher = Watcher(session.cancel, self.wake)
        self._watcher.add([root / "solutions", root / LATEST, root / history.FOLDER])
        self._watcher.add(settings_paths(root))
        for solution, judged in list(self._judged.items()):
            self._watcher.add(judged.files)
            if any(snapshot_of(path) != seen for path, seen in judged.files.items()):
                del self._judged[solution]
        session.listen(self._follow_builds)
        solutions = self._workspace.solutions()
        rows = [
            self._row(each, solutions.get(each.id, [])) for each in latest_contest(self._workspace)
        ]
        written = [row.solution for row in rows if row.solution]
        written.sort(key=_saved_at, reverse=True)
        for solution in written:
            if solution not in self._judged:
                session.emit(self._state(rows, written, finished=False))
                self._judged[solution] = self._judge_one(session, solution)
        session.emit(self._state(rows, written, finished=True))

    def wait(self) -> None:
        wait_for_change(self._watcher, self._settings, self.wake)
        self._watcher, self._settings = None, snapshots_of(self._settings)

    def _row(self, entry: Entry, solutions: list[Path]) -> Row:
        written = (path for path in solutions if not is_untouched(self._workspace, entry.id, path))
        record = next(history.records(self._workspace.root, entry.id), None)
        solution = max(written, key=_saved_at, default=None)
        return Row(
            entry, solution, None, record.result if record else "", next(iter(solutions), None)
        )

    def _state(self, rows: list[Row], written: list[Path], *, finished: bool) -> BoardChanged:
        runs: dict[Path | None, RunResult] = {path: each.run for path, each in self._judged.items()}
        rows = [row._replace(run=runs.get(row.solution)) for row in rows]
        saved_last = next((row for row in rows if row.solution in written[:1]), None)
        saved_at = _saved_at(written[0]) if written else 0
        return BoardChanged(tuple(rows), saved_last, finished, saved_at)

    def _judge_one(self, session: Session, solution: Path) -> _Judged:
        self._current = {}
        problem_id = self._workspace.owner(solution) or solution.stem
        self._watch([solution, self._workspace.problem_folder(problem_id)])
        selection = self._options.selection._replace(names=(shown(solution),))
        try:
            [planned] = plan_runs(session, self._options._replace(selection=selection))
        except (JudgeError, OSError) as error:  # one broken problem must not take the board away
            fault = RunResult(
                Problem(problem_id), solution, Verdict.JE, Limits(), message=describe_error(error)
            )
            return _Judged(fault, self._current)
        self._watch(files_behind(planned.target))
        [run] = judge_all(session, [planned])
        if run.verdict is Verdict.CE:
            self._watch(blamed_files(planned.target, run.message))
        return _Judged(run, self._current)

    def _follow_builds(self, event: Event) -> None:
        if isinstance(event, BuildFinished):
            self._watch(event.files)

    def _watch(self, paths: Iterable[Path]) -> None:
        new = snapshots_of(paths)
        self._current = new | self._current
        assert self._watcher
        self._watcher.add_as_seen(new)


def _saved_at(solution: Path) -> float:
    return (solution.stat() if solution.exists() else solution.lstat()).st_mtime
