"""Second thoughts before a search reports: is the fault really that of the solution?"""

from judge.engine.building import build_target
from judge.engine.reference import reference_target
from judge.engine.sanitizing import with_crash_explained, with_sanitizers
from judge.errors import JudgeError
from judge.files import shown
from judge.model import CaseResult, Verdict
from judge.problems.file_io import input_file_named_in
from judge.search.finding import Find
from judge.search.judging import WRONG_OUTPUT, InputJudge
from judge.search.oracles import sanitizer
from judge.search.tally import Tally
from judge.search.trying import Trier

_PYPY = "It is too slow under CPython, but it keeps the limit under PyPy (--language pypy)."
_UNDEFINED = "The reference has undefined behaviour on this input, so its answer may be wrong: {}"
_SAMPLE_SECONDS = 0.2  # a naive reference may be too slow for a sample, and that is no fault
_TINY = 12  # if no number is larger, and there are no more, a naive program is within its depth


def require_judged(find: Find) -> None:
    if find.verdict is Verdict.JE:
        raise JudgeError(f"{find.origin}: {find.judged.result.message}")


def with_line_named(trier: Trier, find: Find) -> CaseResult:
    """A crash that names no line of the source is run again under sanitizers, which do."""
    judge, result = trier.judge, find.judged.result
    with judge.case(find.judged.text, find.judged.answer) as case:
        result = result._replace(case=case._replace(answer_optional=True))
        return with_crash_explained(judge.session, judge.target, result)


def with_doubts(trier: Trier, find: Find) -> Find:
    """Most who write Python submit to PyPy, unless they have said otherwise."""
    judge, options = trier.judge, trier.judge.target.options
    is_cpython = judge.built.program.language.name == "python"
    if find.verdict is not Verdict.TLE or not is_cpython or not find.is_full_size:
        return find
    if options.language or options.interpreter or not find.is_verified:
        return find
    target = judge.target._replace(options=options._replace(language="pypy"))
    try:
        passes = InputJudge(judge.session, target, None).run(find.judged.text).passed
    except JudgeError:  # there is no PyPy here
        return find
    return find._replace(doubts=(_PYPY,)) if passes else find


def with_reference_checked(trier: Trier, find: Find) -> Find:
    """A naive program in C may overflow on an input that its author never meant it for."""
    judge, reference = trier.judge, trier.judge.reference
    if not (reference and reference.built.program.could_be_sanitized):
        return find
    tokens = find.judged.text.split()
    numbers = (token.lstrip("-") for token in tokens if token.lstrip("-").isdigit())
    is_tiny = len(tokens) <= _TINY and all(len(n) < 3 and int(n) <= _TINY for n in numbers)
    if is_tiny or find.is_sample or find.verdict not in WRONG_OUTPUT or find.judged.answer is None:
        return find
    target = reference_target(judge.problem, reference.source, judge.target.workspace)
    try:
        build_target(judge.session, with_sanitizers(target))
    except JudgeError:
        return find
    judged = InputJudge(judge.session, target, None).run_sanitized(find.judged.text)
    if not sanitizer.has_objected(judged):
        return find
    return find._replace(doubts=(*find.doubts, _UNDEFINED.format(judged.result.message)))


def require_sound_reference(trier: Trier, find: Find | None, tally: Tally) -> None:
    judge, reference = trier.judge, trier.judge.reference
    if not (reference and judge.knows_answers):
        return
    is_silent = tally.silent or (find and find.judged.answer is not None)
    if is_silent and not tally.compared and not (find and (find.judged.answer or b"").strip()):
        name = reference.source.is_file() and input_file_named_in(reference.source)
        if name and not judge.problem.input_file:
            raise JudgeError(
                f"{shown(reference.source)}: the {reference.role} prints nothing, and it names the "
                f"file {name}; use the standard streams, or pass --input-file and --output-file"
            )
    if find and find.verdict in WRONG_OUTPUT and not find.is_sample:
        require_right_on_samples(trier)


def require_right_on_samples(trier: Trier) -> None:
    if trier.judge.reference and trier.judge.knows_answers:
        trier.judge.reference.require_right(_SAMPLE_SECONDS)
