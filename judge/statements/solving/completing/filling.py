"""Filling in what a statement leaves unsaid, from its other rules, the samples and custom."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from judge.statements.language.alphabets import literals, spelled
from judge.statements.language.sentences import Sentence
from judge.statements.math.expressions import (
    Number,
    Operation,
    Use,
    is_operation,
    leaves,
    number,
)
from judge.statements.shape import End, Shape, Variable
from judge.statements.solving.bounds import usable_bound
from judge.statements.solving.completing.implied import (
    add_implied_bounds,
    add_room_for_distinct,
    add_room_for_later_turns,
    drop_room_for_absent_values,
)
from judge.statements.solving.completing.texts import complete_length, complete_letters
from judge.statements.solving.enforcing import enforce

_NEARBY = 3  # sentences, from the one that introduces a value


def complete(shape: Shape, about_input: Sequence[Sentence], story: Sequence[Sentence]) -> list[str]:
    """Returns a remark for each guess that the user should check."""
    texts = [variable for variable in shape.variables if variable.kind == "text"]
    numbers = [variable for variable in shape.variables if variable.kind != "text"]
    for variable in texts:
        complete_length(variable, shape)
    for variable in shape.counters():
        if usable_bound(variable, upper=False) is None:
            variable.lows.append(End(number(_least_seen(variable))))
    _join_counts_to_rows(shape)
    drop_room_for_absent_values(shape)
    add_implied_bounds(shape)
    remarks = [
        f"The number of decimals of {variable.called} is a guess from the samples."
        for variable in numbers
        if variable.kind == "real" and not variable.digits
    ]
    for variable in numbers:
        _complete_codes(variable, about_input)
        _complete_number(variable)
    add_room_for_distinct(shape)
    add_room_for_later_turns(shape)
    for variable in texts:
        remarks += complete_letters(variable, [about_input, story])
    return remarks


def _join_counts_to_rows(shape: Shape) -> None:
    """A count that stands before its row on one line seems to end the line whenever it is 0."""
    for count, row in pairwise(shape.variables):
        if shape.free_layout and row.is_row and row.count == Use(count) and "0" in count.seen:
            count.ends_line = False


def _least_seen(variable: Variable) -> int:
    """Or 1, if the samples show nothing smaller."""
    return int(min([Fraction(1), *map(Fraction, variable.seen)]))


def _complete_number(variable: Variable) -> None:
    if variable.kind == "real":
        _complete_real(variable)
    has_low, has_high = (usable_bound(variable, upper=upper) for upper in (False, True))
    if has_high and not has_low and (least := _least_seen(variable)) >= 0:
        variable.lows.append(End(number(least)))


def _complete_real(variable: Variable) -> None:
    """Its bounds get no more decimals than it has, so `x < 100` is written as 99.999."""
    seen_digits = (len(token.partition(".")[2]) for token in variable.seen)
    variable.digits = variable.digits or max([1, *seen_digits])
    step = Fraction(1, 10**variable.digits)
    for bounds, inwards in ((variable.lows, ceil), (variable.highs, floor)):
        for place, (end, when) in enumerate(bounds):
            if isinstance(end, Number):
                bounds[place] = End(Number(inwards(end.value / step) * step), when)


def _complete_codes(variable: Variable, sentences: Sequence[Sentence]) -> None:
    """Prose may allow a few numbers, such as 0 and 1, only by saying what each of them means."""
    if variable.highs or variable.kind != "int" or len(set(variable.seen)) < 2:
        return
    nearby = sentences[max(variable.sentence, 0) :][:_NEARBY]
    items = [item for sentence in nearby for piece in sentence.pieces for item in piece]
    found = (leaf for item in items if not is_operation(item, "<", "<=") for leaf in leaves(item))
    small = [leaf for leaf in found if isinstance(leaf, Number) and abs(leaf.value) < 10]
    if set(variable.seen) <= {*spelled(tuple(small)), *literals(nearby)}:
        codes = map(number, sorted(map(int, set(variable.seen))))
        enforce(Operation("or", tuple(Operation("=", (Use(variable), code)) for code in codes)))
