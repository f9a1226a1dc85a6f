"""The layouts that a statement may mean and that its samples fit, the likeliest first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import chain, filterfalse, islice, pairwise, tee

from judge.statements.document import Statement
from judge.statements.language.passages import Passage, sentences_in
from judge.statements.language.sentences import Sentence, any_of, pattern
from judge.statements.layout.blocks.blocks import block_layouts
from judge.statements.layout.blocks.queries import query_forms
from judge.statements.layout.fitting import fitted
from judge.statements.layout.prose.assembly import prose_layouts
from judge.statements.math.expressions import ONE, ZERO, Name, Unread
from judge.statements.shape import Item, Loop, Shape, Use, Variable, walk

_MOST_FITS = 4
_MOST_WITH_SPACES = 20  # layouts
_SPACES_AS_LETTERS = any_of(
    r"(?:letter|character|digit)s?(?:,|,? and|,? or) (?:single |a )?space(?!-| sep)",
    r"printable ASCII|ASCII[^.]*\b32\b|(?:consists of \w+|\$) words separated by",
)
_A_TEXT = r"(?i)(?:and|or|,) (?:single )?space|\b(?:sentence|text|message|words)\b"
_UNTIL_THE_END = r"(?i)(?:until|to|at|by) (?:the )?(?:end[ -]of[ -](?:the )?(?:input|file)|eof)"
_IS_ANNOUNCED = (
    r"(?i)terminat|\bends? (?:with|when|by|on)|(?:end of|until) (?:the |a )?(?:input|line)"
    r"|(?:last|final) (?:test )?(?:case|data ?set) is followed|not be processed|结束"
)
_MAY_BE_EMPTY = r"(?i)\ban empty input\b|\binput (?:may|can) be empty"
_DOTS_FOR_LINES = r"\\vdots|⋮"
_MARKER = r"(?:0|-1)(?: (?:0|-1)){0,5}|[#*.]|END|end"


def layouts(
    statement: Statement, passages: Sequence[Passage], samples: Sequence[str]
) -> Iterator[Shape]:
    fits, again = tee(islice(_all_fits(statement, passages, samples), _MOST_FITS))
    return chain(filterfalse(_fits_by_chance, fits), filter(_fits_by_chance, again))


def _all_fits(
    statement: Statement, passages: Sequence[Passage], samples: Sequence[str]
) -> Iterator[Shape]:
    def fitting(candidates: Iterable[list[Item]], *, with_spaces: bool = False) -> Iterator[Shape]:
        for items in candidates:
            for whole in _repetitions(items, statement, samples):
                with suppress(Unread):
                    layout = fitted(whole, samples, with_spaces=with_spaces)
                    layout.doubt = _doubt(layout, statement.input, sentences)
                    yield layout

    sentences = sentences_in(passages, "input")
    if shown := list(fitting(block_layouts(statement.input, statement.story))):
        yield from shown  # what a block shows is surer than any prose
        return
    forms = query_forms(statement.input) or query_forms(statement.story)
    few = islice(prose_layouts(sentences, None), _MOST_WITH_SPACES)
    with_spaces = fitting(few, with_spaces=True)
    yield from with_spaces if re.search(_SPACES_AS_LETTERS, statement.input) else ()
    yield from fitting(prose_layouts(sentences, forms))
    yield from with_spaces if re.search(_A_TEXT, statement.input) else ()


def _fits_by_chance(layout: Shape) -> bool:
    """Or a value is now a number and now a word, or the samples break a sentence's line."""
    kinds = ({token.isalpha() for token in each.seen if token.isalnum()} for each in layout.texts)
    is_broken = any(
        one.ends_line and one.sentence == other.sentence >= 0 and not (one.count or other.name)
        for one, other in pairwise(layout.variables)
    )
    return bool(layout.doubt) or is_broken or any(len(each) > 1 for each in kinds)


def _doubt(layout: Shape, section: str, sentences: Sequence[Sentence]) -> str:
    if layout.free_layout:
        return "The samples break their lines in more than one way"
    if re.search(_DOTS_FOR_LINES, section) and not (layout.loops or layout.counters):
        return "Nothing repeats as the dots show"
    counts = (
        variable
        for sentence in sentences
        for piece in pattern(r"<V>(?= lines\b)").findall(sentence.words)
        for variable in layout.named(sentence.piece(piece)[-1].find(Name)[0])[:1]
    )
    for count in counts:
        counted = [each for each in layout.loops if each.count == Use(count)]
        if not any(each.name == count.name for each in layout.counters):
            return f"No lines are counted by {count.name}"
        if counted and all(isinstance(each.body[0], Loop) for each in counted):
            return f"Each of the {count.name} lines would be several"
    return ""


def _repetitions(
    items: list[Item], statement: Statement, samples: Sequence[str]
) -> Iterator[list[Item]]:
    """The items may be the whole input, or repeat until a closing line such as `0 0`."""
    match items:
        case [Variable(count=None), Loop() as queries] if "independent quer" in statement.story:
            queries.cases = True  # they are sub-cases under another name
    last_lines = {" ".join(sample.strip().rpartition("\n")[2].split()) for sample in samples}
    marker = last_lines.pop() if len(last_lines) == 1 else ""
    if re.fullmatch(_MARKER, marker) and re.search(_IS_ANNOUNCED, statement.input):
        match deepcopy(items):
            case [Loop(None) as loop]:
                yield [replace(loop, marker=marker)]
            case body:
                yield [Loop(None, body, cases=True, marker=marker)]
    is_open = any(isinstance(each, Loop) and each.count is None for each in walk(items))
    if re.search(_UNTIL_THE_END, statement.input) and not is_open:
        yield [Loop(None, deepcopy(items), cases=True)]
    may_be_empty = re.search(_MAY_BE_EMPTY, statement.input)
    yield [Loop(None, items, cases=True, turns=(ZERO, ONE))] if may_be_empty else items
