"""Judging one case: every command gets its verdicts from here."""

from pathlib import Path

from judge.checking.verdict import close_call, is_idle
from judge.engine.building import BuiltTarget
from judge.engine.passes import Pass, comparison_rule
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.files import move, shown
from judge.model import Case, CaseResult, Check, Evidence, Limits, Location, Streams, Verdict


def judge_case(
    session: Session,
    built: BuiltTarget,
    case: Case,
    *,
    check: bool = True,
    explain: bool = True,
    retry: bool = True,
    keep_output: Path | None = None,
) -> CaseResult:
    """Without `check`, any output passes. Without `explain`, a failure carries no evidence."""
    unanswered = check and not (case.answer or built.problem.checker or built.problem.interactor)
    if case.fault or (unanswered and not case.answer_optional):
        return CaseResult(case, Verdict.JE, case.fault or _no_answer(case))
    suspect = case.suspect_answer
    if check and not case.answer and suspect and suspect.parent == case.input.parent:
        answered = case._replace(answer=suspect)
        result = judge_case(
            session, built, answered, explain=explain, retry=retry, keep_output=keep_output
        )
        return _on_suspect_answer(result, case, suspect)
    built = built._replace(limits=_limits_for(case, built.limits))

    def attempt(*, alone: bool) -> CaseResult:
        with session.turn(alone=alone), session.scratch.temporary_folder() as folder:
            try:
                first = Pass(session, built, case, folder)
            except JudgeError as error:
                return CaseResult(case, Verdict.JE, str(error))
            except (FileNotFoundError, PermissionError) as error:
                return CaseResult(case, Verdict.JE, f"{shown(error.filename)}: {error.strerror}")
            last, result = _all_passes(session, built, first, check and not unanswered, explain)
            if case.answer_optional and _lacks_only_an_answer(result, unanswered):
                result = CaseResult(case, Verdict.UNCHECKED, _no_answer(case), result.execution)
            if result.verdict.failed:
                session.scratch.require_room()
            result = _completed(built, last, result, explain)._replace(case=case)
            if built.verbose:
                result = result._replace(streams=_streams(last))
            if keep_output:
                move(last.output, keep_output)
            return result

    result = attempt(alone=False)
    if not (retry and _may_be_load(session, built, result)):
        return result
    result = attempt(alone=True)._replace(retried=True)
    if result.execution and is_idle(result.execution):
        session.known_idlers.add(built.program.source)
    return result


def _on_suspect_answer(result: CaseResult, case: Case, suspect: Path) -> CaseResult:
    """A solution always agrees with its own output, and may rightly differ from an old one."""
    differs = result.verdict in (Verdict.WA, Verdict.PE)
    if differs and case.suspect_convicts:
        return result
    if not (differs or result.verdict is Verdict.AC):
        return result._replace(case=case)
    message = (
        f"it {'differs from' if differs else 'matches'} {shown(suspect)}, which may be your own "
        f"output; if that is the answer, call it {suspect.stem}.ans"
    )
    return CaseResult(case, Verdict.UNCHECKED, message, result.execution, streams=result.streams)


def _limits_for(case: Case, limits: Limits) -> Limits:
    time, memory = case.limit_shares
    return limits._replace(
        cpu_seconds=limits.cpu_seconds * time, memory_bytes=int(limits.memory_bytes * memory)
    )


def _may_be_load(session: Session, built: BuiltTarget, result: CaseResult) -> bool:
    """Other jobs can slow a program down, though not twice over. A busy disk can make it idle."""
    execution = result.execution
    if result.verdict is not Verdict.TLE or not execution or execution.stopped == "cpu":
        return False
    if is_idle(execution):
        return built.program.source not in session.known_idlers
    return session.jobs > 1 or execution.stopped == "wall"


def _no_answer(case: Case) -> str:
    return f"{shown(case.input)} has no answer: add {case.input.with_suffix('.out').name}"


def _lacks_only_an_answer(result: CaseResult, unanswered: bool) -> bool:
    if unanswered:
        return result.verdict is Verdict.AC
    return bool(result.check and result.check.needs_answer)


def _all_passes(
    session: Session, built: BuiltTarget, current: Pass, check: bool, explain: bool
) -> tuple[Pass, CaseResult]:
    """Most problems have one pass. An ICPC checker asks for another by leaving its input."""
    results = [current.run(check=check, explain=explain)]
    if not (built.interactor or built.checker):
        return current, results[0]
    folder, allowed = current.output.parent, built.problem.passes
    request = current.checkers.feedback / "nextpass.in"
    while request.exists():
        verdict = results[-1].verdict
        if verdict is Verdict.WA or (verdict is Verdict.AC and len(results) == allowed):
            why = "after rejecting" if verdict.failed else f"but the problem allows {allowed}"
            fault = Check(Verdict.JE, f"the checker asked for another pass, {why}")
            return current, results[-1]._replace(
                verdict=Verdict.JE, message=fault.message, check=fault
            )
        if verdict.failed:
            break
        following = request.replace(folder / f".pass-{len(results) + 1}")
        current = Pass(session, built, current.case._replace(input=following), folder)
        results.append(current.run(check=check, explain=explain))
    return current, _combined(results)


def _combined(results: list[CaseResult]) -> CaseResult:
    last = results[-1]
    if len(results) == 1:
        return last
    if last.verdict.failed:
        return last._replace(message=f"pass {len(results)}: {last.message}")
    executions = [result.execution for result in results if result.execution]
    usage = executions[-1]._replace(
        cpu_seconds=max(each.cpu_seconds for each in executions),
        memory_bytes=max(each.memory_bytes for each in executions),
    )
    return last._replace(execution=usage)


def _completed(built: BuiltTarget, last: Pass, result: CaseResult, explain: bool) -> CaseResult:
    """A pass keeps only a warning, and a failure gets its evidence."""
    assert result.execution
    if result.verdict is Verdict.UNCHECKED:
        return result
    if result.verdict is not Verdict.AC:
        return result._replace(evidence=_evidence(built, last, result) if explain else None)
    from_comparison = "" if built.checker or built.interactor else result.message
    warning = from_comparison or close_call(result.execution, built.allowed)
    return result._replace(message=warning, evidence=result.evidence if built.verbose else None)


def _streams(last: Pass) -> Streams:
    from judge.checking.excerpts import whole

    answer = whole(last.answer) if last.answer else None
    return Streams(whole(last.input), whole(last.output), answer)


def _evidence(built: BuiltTarget, last: Pass, result: CaseResult) -> Evidence:
    from judge.checking import diagnosis, excerpts

    evidence = result.evidence or Evidence()
    hint, mismatch = evidence.hint, result.check and result.check.mismatch
    if mismatch and last.answer:
        rule = comparison_rule(built.problem, last.case)
        evidence = diagnosis.explain(last.answer, last.output, rule, mismatch)
    elif result.verdict in (Verdict.WA, Verdict.PE) and not built.interactor:
        expected = excerpts.head(last.answer) if last.answer else None
        evidence = evidence._replace(expected=expected, got=excerpts.head(last.output))
    return evidence._replace(
        input=excerpts.head(last.input),
        hint=hint if hint.diagnosis else evidence.hint,
        source_line=crash_line(built.program.source, result),
    )


def crash_line(source: Path, result: CaseResult) -> Location | None:
    from judge.checking import crash, excerpts

    if result.verdict is not Verdict.RE or not result.execution or not source.is_file():
        return None
    stderr = result.execution.stderr
    if not (line := crash.faulting_line(stderr, source.name)):
        return None
    column = crash.faulting_column(stderr, source.name, line)
    message = crash.without_line(result.message, line)
    location = excerpts.location_in(source, int(line), column, message)
    return location if location.code else None
