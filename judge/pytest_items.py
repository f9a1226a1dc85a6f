"""The collector and the items of the pytest plugin."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from judge.commands.selection import Selection
from judge.commands.solving.run import PlannedRun, judge_all
from judge.engine.run import Plan, no_cases_message, problem_warnings
from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.execution.toolchain import BUILD_SECONDS
from judge.model import Case, CaseResult, Verdict
from judge.problems.config import programs_in
from judge.problems.fixtures import find_cases
from judge.problems.groups import prerequisites
from judge.problems.targets import find_targets
from judge.problems.workspace import Workspace
from judge.report.command_line import rerun_command
from judge.report.failure import failed_case
from judge.report.text import visible, visible_lines
from judge.settings import WORKSPACE_SETTINGS

WIDTH = 100
BACKSTOP_FACTOR = 50  # time limits; the judge's own limits should always strike first
_programs_in = cache(programs_in)
_SESSION = pytest.StashKey[Session]()


def is_solution(path: Path) -> bool:
    """Many projects have a solutions folder; it takes a file of ours to make a workspace."""
    workspace = Workspace(path.parents[1])
    if not (path.suffix and path in _programs_in(path.parent)):
        return False
    if (workspace.root / WORKSPACE_SETTINGS).is_file():
        return True
    if any(workspace.root.glob("problems/*/problem.toml")):
        return True
    owner = workspace.owner(path)
    return bool(owner and find_cases(workspace.cases_folder(owner)))


class SolutionFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            [self.target] = find_targets(Workspace(self.path.parents[1]), [str(self.path)])
        except (JudgeError, OSError) as error:
            yield CaseItem.from_parent(self, name="problem", fault=describe_error(error))
            return
        problem = self.target.problem
        self._results: dict[str, CaseResult] = {}
        for warning in problem_warnings(problem):
            self.warn(pytest.PytestWarning(visible(warning)))
        if not problem.cases:
            yield CaseItem.from_parent(self, name="cases", fault=no_cases_message(problem))
        if problem.left_out:
            item = CaseItem.from_parent(self, name="left-out")
            item.add_marker(pytest.mark.skip(reason=visible("; ".join(problem.left_out))))
            yield item
        for case in problem.cases:
            item = CaseItem.from_parent(self, name=visible(case.name), case=case)
            if self.config.pluginmanager.hasplugin("timeout") and not self.config.option.timeout:
                runs = 1 + len(prerequisites(problem, case.group))
                seconds = BUILD_SECONDS + BACKSTOP_FACTOR * runs * problem.limits.cpu_seconds
                item.add_marker(pytest.mark.timeout(seconds))
            yield item

    def judge(self, case: Case) -> CaseResult:
        """A case is judged after those that it depends on, whichever items were selected."""
        if _SESSION not in self.config.stash:
            self.config.stash[_SESSION] = Session()
            self.config.add_cleanup(self.config.stash[_SESSION].close)
        session = self.config.stash[_SESSION]
        cases = (*prerequisites(self.target.problem, case.group), case)
        try:
            [run] = judge_all(session, [PlannedRun(self.target, Plan(cases, known=self._results))])
        except (JudgeError, OSError) as error:
            return CaseResult(case, Verdict.JE, describe_error(error))
        except BaseException:  # pytest-timeout, or Ctrl-C: the solution must not live on
            del self.config.stash[_SESSION]
            session.close()
            raise
        if run.message:
            return CaseResult(case, run.verdict, run.message)
        self._results |= {result.case.name: result for result in run.cases}
        return self._results[case.name]


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case | None = None, fault: str = "", **node: Any) -> None:
        super().__init__(**node)
        self._case = case
        self._fault = fault

    def runtest(self) -> None:
        assert isinstance(self.parent, SolutionFile)
        if not self._case:
            pytest.fail(f"JE: {visible_lines(self._fault)}", pytrace=False)
        result = self.parent.judge(self._case)
        if result.verdict in (Verdict.SKIP, Verdict.UNCHECKED):
            pytest.skip(visible(result.message))
        if result.verdict.failed:
            _, *lines = (line.plain for line in failed_case(result, self.name, WIDTH))
            rerun = rerun_command(self.path, Selection(None), self._case.name)
            details = "\n".join([*lines, f"rerun: {rerun}"])
            pytest.fail(f"{result.verdict}: {details}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} on {self.name}"
