"""Filling in what a statement leaves unsaid, from its other rules, the samples and custom."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, pairwise
from math import ceil, floor

from judge.statements.bounds import usable_bound
from judge.statements.completing.implied import (
    add_bounds_from_tests,
    add_implied_bounds,
    add_room_for_distinct,
    add_room_for_later_turns,
    drop_room_for_absent_values,
)
from judge.statements.completing.texts import complete_length, complete_letters
from judge.statements.language.alphabets import literals, spelled
from judge.statements.language.sentences import Sentence, pattern
from judge.statements.math.expressions import (
    ONE,
    Name,
    Number,
    Operation,
    Use,
    is_operation,
    leaves,
    minus,
    number,
)
from judge.statements.rules.enforcing import enforce
from judge.statements.shape import Bound, Shape, Variable

_NUMBERED = (
    r"(?P<things>[a-z]{3,}s) (?:, )?(?:(?:are|is|which|that|all) ){0,2}"
    r"(?:numbered|indexed|labell?ed|enumerated) "
    r"(?:[a-z]+ ){0,4}(?P<low><E>) (?:to|through) (?P<high><V>)"
)
_AS_INDICES = r"\bnumbers of\b|\bindices\b|\bindex\b|[a-z] numbers? \W|connect"
_NEARBY = 3  # sentences, from the one that introduces a value
_TELLING_LENGTH = 4  # shorter rows are often permutations by chance


def complete(shape: Shape, about_input: Sequence[Sentence], story: Sequence[Sentence]) -> list[str]:
    """Returns a remark for each guess that the user should check."""
    texts = [variable for variable in shape.variables if variable.kind == "text"]
    numbers = [variable for variable in shape.variables if variable.kind != "text"]
    for variable in texts:
        complete_length(variable, shape)
    for variable in shape.counters():
        if usable_bound(variable, upper=False) is None:
            variable.lows.append(Bound(number(_least_seen(variable))))
    _join_counts_to_rows(shape)
    drop_room_for_absent_values(shape)
    add_implied_bounds(shape)
    add_bounds_from_tests(shape)
    for variable in numbers:
        _complete_codes(variable, about_input)
        _complete_permutation(variable, [*story, *about_input])
        _complete_indices(variable, shape, about_input, story)
        _complete_number(variable)
    add_room_for_distinct(shape)
    add_room_for_later_turns(shape)
    remarks: list[str] = []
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
        variable.lows.append(Bound(number(least)))


def _complete_real(variable: Variable) -> None:
    """Its bounds get no more decimals than it has, so `x < 100` is written as 99.999."""
    seen_digits = (len(token.partition(".")[2]) for token in variable.seen)
    variable.digits = variable.digits or max([1, *seen_digits])
    step = Fraction(1, 10**variable.digits)
    for bounds, inwards in ((variable.lows, ceil), (variable.highs, floor)):
        for place, (end, when) in enumerate(bounds):
            if isinstance(end, Number):
                bounds[place] = Bound(Number(inwards(end.value / step) * step), when)


def _complete_indices(
    variable: Variable, shape: Shape, about_input: Sequence[Sentence], story: Sequence[Sentence]
) -> None:
    """`The towns are numbered from 1 to n` bounds whatever is the number of a town."""
    if variable.highs or variable.kind != "int" or variable in shape.counters():
        return
    if not variable.seen or variable.sentence < 0:
        return
    introduction = about_input[variable.sentence].words
    for sentence in (*about_input, *story):
        for found in pattern(_NUMBERED).finditer(sentence.words):
            is_meant = re.search(rf"\b{found['things'][:4]}", introduction)
            low, high = (sentence.piece(found[end])[0] for end in ("low", "high"))
            counts = shape.named(high, variable.order) if isinstance(high, Name) else []
            if is_meant and re.search(_AS_INDICES, introduction) and low == ONE and counts:
                count, values = counts[0], list(map(int, variable.seen))
                is_number = count.kind == "int" and not count.dimensions
                if is_number and 1 <= min(values) <= max(values) <= max(map(int, count.seen)):
                    variable.lows.append(Bound(ONE))
                    variable.highs.append(Bound(Use(count)))
                    return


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


def _complete_permutation(variable: Variable, sentences: Sequence[Sentence]) -> None:
    """Only the story may say that a row is a permutation. The samples must then agree."""
    words = " ".join(each.words for each in sentences)
    if variable.count and not variable.highs and "permutation" in words and _has_ranks(variable):
        variable.lows.append(Bound(ONE))
        variable.highs.append(Bound(variable.count))
    low, high = (usable_bound(variable, upper=upper) for upper in (False, True))
    if not (variable.count and low and high):
        return
    if not isinstance(low, Number) or minus(high, low) != minus(variable.count, 1):
        return
    is_given = re.search(r"given (?:a|two) permutation", words)
    is_said = re.search("permutation|distinct", words)
    if is_said and _has_distinct_samples(variable, 0 if is_given else _TELLING_LENGTH):
        variable.traits.add("distinct")


def _has_distinct_samples(row: Variable, telling_length: int) -> bool:
    rows = _sample_rows(row, telling_length)
    return bool(rows) and all(len(set(each)) == len(each) for each in rows)


def _has_ranks(row: Variable) -> bool:
    """Whether each of its samples holds the numbers from 1 on."""
    rows = _sample_rows(row, _TELLING_LENGTH)
    return bool(rows) and all(set(each) == set(map(str, range(1, len(each) + 1))) for each in rows)


def _sample_rows(row: Variable, telling_length: int) -> list[list[str]]:
    """None of them if they are all too short to tell anything."""
    if not isinstance(row.count, Use) or row.count.variable.within != row.within:
        return []
    tokens = iter(row.seen)
    rows = [list(islice(tokens, int(length))) for length in row.count.variable.seen]
    return rows if max(map(len, rows), default=0) >= telling_length else []
