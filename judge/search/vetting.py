"""Second thoughts before a search reports: is the fault really that of the solution?"""

import re

from judge.engine.building import build_target
from judge.engine.reference import reference_target
from judge.engine.sanitizing import with_crash_explained, with_sanitizers
from judge.errors import JudgeError
from judge.files import shown
from judge.inputs.files import decoded
from judge.model import CaseResult, Verdict
from judge.problems.file_io import input_file_named_in
from judge.search import peers
from judge.search.finding import Find
from judge.search.judging import WRONG_OUTPUT, InputJudge
from judge.search.oracles import sanitizer
from judge.search.tally import Tally
from judge.search.trying import Trier
from judge.statements.describing import GUESSED

_PYPY = "It is too slow under CPython, but it keeps the limit under PyPy (--language pypy)."
_UNDEFINED = "The reference has undefined behaviour on this input, so its answer may be wrong: {}"
_SAMPLE_SECONDS = 0.2  # a naive reference may be too slow for a sample, and that is no fault
_FEW = 12  # the factorial of this still fits in 32 bits
_UNREAD = (
    "Nothing vouches for this input. If it keeps the unread rules, the failure is likely real."
)
_ROUNDING = "The peers all use floating point, so they may round such large numbers alike."
_LARGE_NUMBER = re.compile(r"(?<![\d.])\d{8}")  # a product of two may not fit in a double


def with_peers_doubted(trier: Trier, find: Find) -> Find:
    """Peers agree for nothing on an input that breaks a rule, and where they all round alike."""
    judge, doubts = trier.judge, []
    is_trusted = judge.reference or judge.problem.checker or judge.problem.interactor
    may_break_rule = set(find.unread) - {GUESSED} and "description" not in trier.brief.by_model
    if may_break_rule and (find.opinion or (judge.peers and not is_trusted)):
        doubts.append(_UNREAD)
    if find.opinion and judge.problem.comparison.absolute_tolerance is None:
        is_large = _LARGE_NUMBER.search(find.judged.text + decoded(find.opinion.output))
        if is_large and all(map(peers.uses_floats, find.opinion.peers)):
            doubts.append(_ROUNDING)
    if not doubts or find.certainty == "disputed":
        return find
    return find._replace(certainty="disputed", doubts=(*find.doubts, *doubts))


def surely_stands(trier: Trier, find: Find) -> bool:
    """Whether it will still be a failure when it has been shrunk and weighed."""
    return not trier.brief.by_model and with_peers_doubted(trier, find).certainty != "disputed"


def is_slow_under_cpython(trier: Trier, find: Find) -> bool:
    return find.verdict is Verdict.TLE and trier.judge.built.program.language.name == "python"


def with_line_named(trier: Trier, find: Find) -> CaseResult:
    """A crash that names no line of the source is run again under sanitizers, which do."""
    judge, result = trier.judge, find.judged.result
    with judge.case(find.judged.text, find.judged.answer) as case:
        result = result._replace(case=case._replace(answer_optional=True))
        return with_crash_explained(judge.session, judge.target, result)


def with_doubts(trier: Trier, find: Find) -> Find:
    """Most who write Python submit to PyPy, unless they have said otherwise."""
    judge, options = trier.judge, trier.judge.target.options
    if not (is_slow_under_cpython(trier, find) and find.is_full_size):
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
    rests_on_it = find.verdict in WRONG_OUTPUT and find.judged.answer is not None
    if find.is_sample or not rests_on_it or _cannot_overflow(find.judged.text):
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


def _cannot_overflow(text: str) -> bool:
    """Such an input is not worth the wait for a build with sanitizers."""
    numbers = re.findall(r"[1-9]\d{0,2}", text)
    return len(text.split()) <= _FEW and all(int(number) <= _FEW for number in numbers)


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
