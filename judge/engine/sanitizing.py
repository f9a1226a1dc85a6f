"""A crash that names no line is run again under sanitizers, which do."""

from judge.checking import crash, hints
from judge.engine.building import build_solution, build_target
from judge.engine.case import judge_case
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.languages.c_compilers import TRAP_ONLY
from judge.model import CaseResult, Hint, Target, Verdict


def with_sanitizers(target: Target) -> Target:
    return target._replace(options=target.options._replace(debug=True))


def may_have_sanitizers(session: Session, target: Target) -> bool:
    """Going by its ending, so that the two builds can start together."""
    languages = session.builder.languages(target.workspace).values()
    return any(target.solution.suffix in each.extensions and each.debug for each in languages)


def with_crash_explained(session: Session, target: Target, result: CaseResult) -> CaseResult:
    """Only its evidence changes. The verdict stays that of the ordinary build."""
    execution, evidence = result.execution, result.evidence
    if result.verdict is not Verdict.RE or not (execution and execution.crash and evidence):
        return result
    program = build_solution(session, target)
    can_help = program.language.is_native and program.language.debug and not program.debug
    if evidence.source_line or evidence.hint.diagnosis or not can_help:
        return result
    try:
        built = build_target(session, with_sanitizers(target))
    except JudgeError:  # some compilers have no sanitizers
        return result
    again = judge_case(session, built, result.case, retry=False)
    if not again.execution or again.execution.stopped:  # they did not get as far as the crash
        return result
    if not (again.evidence and crash.uncaught_exception(again.execution)):
        if TRAP_ONLY in built.program.language.compile:  # such checks miss most faults
            return result
        return result._replace(evidence=evidence._replace(hint=hints.UNEXPLAINED_CRASH))
    hint = Hint(f"with sanitizers: {again.message}", "see their whole report with --debug -v")
    evidence = evidence._replace(hint=hint, source_line=again.evidence.source_line)
    return result._replace(evidence=evidence)
