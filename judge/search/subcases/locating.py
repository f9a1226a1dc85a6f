"""Adding the failing sub-case to a result, where the input has several and it can be told."""

import time

from judge.checking import excerpts, hints
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.files import clean_chunks
from judge.inputs.description import Description
from judge.inputs.fields import InvalidInput
from judge.inputs.files import decoded
from judge.model import MIB, CaseResult, Evidence, Problem, Target
from judge.search.judging import InputJudge, JudgedInput
from judge.search.subcases import with_subcase
from judge.search.subcases.inquiry import SECONDS, CannotTell, Inquiry
from judge.search.subcases.splitting import Split

_LARGEST_FILE = 16 * MIB
_WHOLE_LINES = 24


def located(session: Session, target: Target, result: CaseResult) -> CaseResult:
    """The result with `subcase` filled in, or as it was if that cannot be told."""
    problem, case = target.problem, result.case
    deadline = time.monotonic() + SECONDS
    try:
        if any(path and path.stat().st_size > _LARGEST_FILE for path in (case.input, case.answer)):
            return result
        text = decoded(b"".join(clean_chunks(case.input)))
        if not (description := _description(session, problem, text)):
            return result
        split = Split(text, description.read(text).loops)
        if split.total < 2:
            return result
        try:
            judge = InputJudge(session, target, problem.brute, case)
        except JudgeError:  # the brute force does not build
            judge = InputJudge(session, target, None, case)
        subcase = Inquiry(judge, split, result, deadline).subcase()
        one_line_each = len(text.rstrip().split("\n")) == split.total + 1
        if not problem.description and one_line_each and subcase.passes_alone is not False:
            return result  # these could be queries, which are meant to depend on each other
        return result._replace(subcase=subcase)
    except (JudgeError, OSError, InvalidInput, CannotTell):
        return result


def _description(session: Session, problem: Problem, text: str) -> Description | None:
    if problem.description:
        return session.description_source(problem.description).open(SECONDS)
    from judge.inputs.inference import guess_from_samples

    code = guess_from_samples([text])
    return Description(code, "the inferred description") if code else None


def in_full(judge: InputJudge, judged: JudgedInput, *, leaks: bool) -> CaseResult:
    """The result for a shrunk input: all of it shown, with any leak between its sub-cases."""
    result = judged.result
    with judge.case(judged.text, judged.answer) as case:
        evidence = result.evidence or Evidence()
        evidence = evidence._replace(input=excerpts.head(case.input, _WHOLE_LINES))
        if leaks:
            part = with_subcase(judge.session, judge.target, result._replace(case=case)).subcase
            if part and not part.passes_alone:
                result = result._replace(message=f"sub-case {part.number}: {result.message}")
            elif part:
                leak = f"sub-case {part.number} passes alone, so state leaks in from before it"
                evidence = evidence._replace(hint=hints.STATE_LEAKS._replace(diagnosis=leak))
    return result._replace(evidence=evidence)
