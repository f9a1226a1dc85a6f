"""One run of a solution on one input, in a folder of its own: batch or interactive."""

import shutil
from pathlib import Path

from judge.checking import crash, hints
from judge.checking.compare import NO_BREAK_SPACE, compare, inexact_integer, with_plain_spaces
from judge.checking.rules import ComparisonRule, rule_for
from judge.checking.verdict import decide, is_idle, mismatch_check
from judge.engine.building import BuiltTarget
from judge.engine.checkers import CheckerRunner, Checkers, checker_args, copy_input
from judge.engine.session import Session
from judge.execution.program import DEFAULT_OUTPUT_BYTES, Program
from judge.execution.runner import NOTHING, Command, Dialogue, Meeting, TooManyTurns
from judge.files import comparable_file, copy_folder
from judge.model import (
    VERBOSE_BYTES,
    Case,
    CaseResult,
    Check,
    Evidence,
    Execution,
    Hint,
    Problem,
    Verdict,
)

RECORDED_TURNS = 500  # a longer dialogue starts again on direct pipes, which cost no time
_LIMIT_VERDICTS = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


class Pass:
    """`input` and `answer` are clean. Our own files go in `folder`, under hidden names."""

    def __init__(self, session: Session, built: BuiltTarget, case: Case, folder: Path) -> None:
        self.case = case
        self.output = folder / ".output"
        self.input = copy_input(built.problem, case.input, folder / ".input")
        self.answer = case.answer and comparable_file(case.answer, folder / ".answer")
        self._session, self._built, self._folder = session, built, folder
        answer_bytes = self.answer.stat().st_size if self.answer else 0
        output_bytes = built.limits.output_bytes or max(DEFAULT_OUTPUT_BYTES, 2 * answer_bytes)
        self._limits = built.limits._replace(output_bytes=output_bytes)

    @property
    def checkers(self) -> Checkers:
        return Checkers(self._session.runner, self._built, self.case, self._folder)

    def run(self, *, check: bool, explain: bool) -> CaseResult:
        if interactor := self._built.interactor:
            return self._interactive(interactor, explain)
        with self._session.scratch.temporary_folder(new_name=True) as work:
            command, stdin = self._solution_command(work), self.input
            if name := self._built.files.input:
                shutil.copyfile(stdin, work / name)
                stdin = stdin if self._built.files.optional else NOTHING
            execution = self._session.runner.run(command, stdin, self.output)
            missing = self._collect_output_file(work)
            result = self._result(execution, missing or (None if check else Check(Verdict.AC)))
            if result.verdict.failed and explain:
                from judge.engine.stream_hints import stream_hint

                hint = stream_hint(self._built, result, work, self.output)
                return result._replace(evidence=Evidence(hint=hint))
        return result

    def _interactive(self, interactor: Program, explain: bool) -> CaseResult:
        rewind = self.checkers.bookmark()
        try:
            return self._converse(interactor, RECORDED_TURNS)
        except TooManyTurns:
            rewind()
        result = self._converse(interactor, 0)
        if not (explain and result.verdict.failed):
            return result
        rewind()
        recorded = self._converse(interactor, float("inf"))
        evidence = (
            recorded.evidence if recorded.verdict.failed else Evidence(hint=hints.NOT_REPEATED)
        )
        return result._replace(evidence=evidence)

    def _converse(self, interactor: Program, recorded_turns: float) -> CaseResult:
        checkers, scratch = self.checkers, self._session.scratch

        def accepts(execution: Execution) -> bool:
            return checkers.interactor_judgement(interactor, execution).verdict is Verdict.AC

        self.output.write_bytes(b"")  # the interactor's log, which a checker gets as the output
        with scratch.temporary_folder(new_name=True) as work:
            commands = (
                self._solution_command(work),
                checkers.interactor_command(interactor, self.output),
            )
            dialogue = self._session.runner.converse(Meeting(*commands, accepts), recorded_turns)
        judgement = checkers.interactor_judgement(interactor, dialogue.interactor)
        return self._dialogue_result(dialogue, judgement)

    def _dialogue_result(self, dialogue: Dialogue, judgement: Check) -> CaseResult:
        execution = dialogue.solution
        if dialogue.flooded:
            check = Check(Verdict.OLE, "kept writing, far more than the interactor could read")
            evidence = Evidence(transcript=dialogue.transcript)
            result = CaseResult(self.case, check.verdict, check.message, execution, check)
            return result._replace(evidence=evidence)
        if _was_cut_off(dialogue, judgement):
            # However it then ended, it was cut off; only what it had used by then counts.
            stopped = "" if execution.stopped == "wall" else execution.stopped
            execution = execution._replace(exit_code=0, crash="", stopped=stopped)
        ask_checker = judgement.verdict is Verdict.AC and self._built.checker
        result = self._result(execution, None if ask_checker else judgement)
        if judgement.verdict is Verdict.JE and not _brought_down(dialogue, result.verdict):
            message = judgement.message
            if result.verdict is Verdict.RE:
                message += f"\nthe solution had crashed: {result.message}"
            result = result._replace(verdict=Verdict.JE, message=message, check=judgement)
        deadlock = dialogue.stalled and is_idle(execution) and result.verdict is Verdict.TLE
        hint = hints.BOTH_WAITING if deadlock else Hint()
        return result._replace(evidence=Evidence(hint=hint, transcript=dialogue.transcript))

    def _result(self, execution: Execution, known: Check | None) -> CaseResult:
        """The output is checked only if the run ended well, and its check is not `known`."""
        program = self._built.program
        execution, limits = program.with_own_paths(execution), program.allowed(self._limits)
        check = decide(
            execution, limits, program.source.name, lambda: known or self._check_output()
        )
        return CaseResult(self.case, check.verdict, check.message, execution, check)

    def _solution_command(self, work: Path) -> Command:
        if self.case.files:
            copy_folder(self.case.files, work)
        command = self._built.program.command(self._limits, work, self.case.args)
        if self._built.verbose:
            command = command._replace(stderr_bytes=VERBOSE_BYTES // 2)
        return command._replace(output_file=self._built.files.output)

    def _collect_output_file(self, work: Path) -> Check | None:
        name = self._built.files.output
        if not name:
            return None
        if (work / name).is_file():
            shutil.copyfile(work / name, self.output)
            return None
        if self._built.files.optional:
            return None
        instead = "; it wrote to standard output instead" if self.output.stat().st_size else ""
        return Check(Verdict.WA, f"did not create {name}{instead}")

    def _check_output(self) -> Check:
        runner, built = self._session.runner, self._built
        check, self.answer = check_output(runner, built, self.case, self.answer, self.output)
        return check


def check_output(
    runner: CheckerRunner, built: BuiltTarget, case: Case, answer: Path | None, output: Path
) -> tuple[Check, Path | None]:
    """Also the answer as it was compared. Its own files go beside the output."""
    if built.checker:
        return Checkers(runner, built, case, output.parent).check(output), answer
    assert answer
    rule = comparison_rule(built.problem, case)
    mismatch = compare(answer, output, rule)
    if mismatch and NO_BREAK_SPACE in mismatch.expected.text and rule.layout != "exact":
        answer = with_plain_spaces(answer, output.with_name(".spaced"))
        mismatch = compare(answer, output, rule)
    if not mismatch:
        return Check(Verdict.AC, inexact_integer(answer, output) if rule.tolerant else ""), answer
    check = mismatch_check(mismatch, rule.layout_verdict)
    if not built.problem.comparison.several_answers:
        return check, answer
    from judge.checking.several_answers import excused

    return excused(check, answer, output), answer


def comparison_rule(problem: Problem, case: Case) -> ComparisonRule:
    flags = () if problem.checker else checker_args(problem, case)
    return rule_for(problem.comparison, flags)


def _was_cut_off(dialogue: Dialogue, judgement: Check) -> bool:
    """Whether the interactor had rejected the solution before the solution ended."""
    if dialogue.interactor_ended_first:
        return judgement.verdict.failed
    has_hung_up = crash.ran_out_of_input(dialogue.solution)  # but it took longer to end
    return has_hung_up and judgement.verdict in (Verdict.WA, Verdict.PE)


def _brought_down(dialogue: Dialogue, verdict: Verdict) -> bool:
    """Whether the interactor failed only because the solution had."""
    if dialogue.interactor_ended_first or dialogue.interactor.stopped:
        return False
    cut_off = verdict is Verdict.RE and crash.ran_out_of_input(dialogue.interactor)
    return cut_off or verdict in _LIMIT_VERDICTS
