"""Claims on a row or a column as a whole: their order, and how often each occurs."""

import re
from functools import reduce
from itertools import islice, pairwise
from operator import mul

from judge.statements.claims import PLACE, TIME, Occurs, Permutation, Sorted
from judge.statements.math.expressions import (
    ONE,
    ZERO,
    Expression,
    Number,
    Operation,
    Text,
    Unread,
    whole,
)
from judge.statements.shape import Span, Use, Variable, is_many
from judge.statements.solving.bounds import high_of, low_of, width_of
from judge.statements.solving.counts import add_count, count_each
from judge.statements.solving.elements import put_in_order
from judge.statements.solving.legend import letter_for
from judge.statements.solving.site import NotMeant, Site
from judge.statements.solving.texts import count_letters

_TELLING_LENGTH = 4  # shorter rows are often permutations by chance


def _are_numbers(variable: Variable) -> bool:
    return is_many(variable) and not variable.is_text


def sort(site: Site, fact: Sorted) -> None:
    numbers = list(filter(is_many, site.shape.variables))
    if fact.key.is_stated:
        variables = site.scope.listed(fact.key.named) or site.called(fact.key.noun, numbers)
    else:
        variables = site.variables(_are_numbers)
    if fact.key.noun in (TIME, PLACE) and (not variables or variables[0].head):
        return  # the order of the lines is the only time or place that there is
    is_unclear = len(variables) > 1 and not (variables[0].is_row or site.subject.named)
    if not variables or site.subject.measures or is_unclear:
        raise Unread
    for variable in variables:
        # Where the words allow both, the strict order is the safe one, if the samples agree.
        is_strict = fact.is_strict
        if is_strict is None:
            is_strict = all(a != b for a, b in pairwise(variable.seen))
        put_in_order([variable], (">" if fact.falling else "<") + "=" * (not is_strict))


def permute(site: Site, fact: Permutation) -> None:
    models = list(filter(is_many, site.scope.listed(fact.of)))
    if site.passage.is_background or (site.only_explains and not fact.of):
        _permute_if_the_samples_agree(site)
    elif models:
        both = [*site.variables(lambda each: is_many(each) and each not in models), *models]
        if len(both) != 2 or len({(each.kind, each.within, each.dimensions) for each in both}) > 1:
            raise Unread
        model, copy = sorted(both, key=lambda each: each.order)
        if "counts" in copy.options:
            raise Unread
        copy.options["counts"] = Operation("Counter", Use(model))
        if copy.is_text:
            copy.letters = model.letters
            copy.limit(model.size, model.size)
        elif not copy.highs:
            copy.lows, copy.highs = model.lows, model.highs
    else:
        for variable in site.variables(_are_numbers):
            _make_permutation(variable)


def _make_permutation(variable: Variable) -> None:
    if not (count := variable.run.count if variable.run else None):
        raise Unread
    variable.options["distinct"] = True
    if not variable.highs:
        first = 0 if "0" in variable.seen else 1
        variable.limit(Number(first), count + (first - 1))


def _permute_if_the_samples_agree(site: Site) -> None:
    """A story may speak of a permutation without saying which row is one."""
    is_given = re.search(r"\b(?:given|has|have|got)\b", site.before)
    found = False
    for row in site.shape.variables:
        count = row.count
        if not (
            row.kind == "int" and isinstance(count, Use) and count.variable.within == row.within
        ):
            continue
        tokens = iter(row.seen)
        lines = [sorted(map(int, islice(tokens, int(size)))) for size in count.variable.seen]
        has_room = not high_of(row) or width_of(row) == count
        are_ranks = all(each == [*range(each[0], each[0] + len(each))] for each in lines if each)
        is_telling = is_given or max(map(len, lines), default=0) >= _TELLING_LENGTH
        if lines and has_room and are_ranks and is_telling:
            _make_permutation(row)
            found = True
    if not found:
        raise NotMeant


def tally(site: Site, fact: Occurs) -> None:
    if (site.only_explains and not fact.is_implied) or set(site.subject.measures) - {"letters"}:
        raise NotMeant
    if fact.thing:
        text, letter = letter_for(site, fact.thing)
        of_each_row = re.search(r"\b(?:each|every) (?!test)", site.sentence.words)
        if of_each_row or text.is_row:
            raise Unread
        add_count(text.overall, letter, _span(site, fact))
        return
    of_letters = any(isinstance(each, Text) for each in fact.values)
    variables = site.scope.listed([fact.among] if fact.among else [])
    variables = variables or (site.texts() if of_letters else site.variables(is_many))
    least, most = _span(site, fact)
    if any(each.is_text for each in variables):
        count_letters(site, fact.values, (least, most))
        return
    if len(variables) != 1:
        raise Unread
    [row] = variables
    first, last = _ends(site, fact.values) if fact.values else (low_of(row), high_of(row))
    is_of_each_line = row.is_row and re.search(r"(?:each|every) (?:line|row)", site.sentence.words)
    runs = (row,) if is_of_each_line else (row.column_of, row)
    sizes = [each.count for each in runs if each and each.count]
    fills_it = first and last and last - first + 1 == reduce(mul, sizes or [ZERO]) + 0
    if fact.values and first and last and first != last and not row.highs:
        row.limit(first, last)
    if most == ONE and (not fact.values or (fills_it and least == ONE)):
        (row.options if is_of_each_line else row.overall)["distinct"] = True
    elif is_of_each_line and row.column_of:
        raise Unread
    else:
        count_each(row, first, last, (least or ZERO, most))


def _span(site: Site, fact: Occurs) -> Span:
    least, most = (end and whole(site.scope.meaning(end)) for end in (fact.least, fact.most))
    return least, most


def _ends(site: Site, items: tuple[Expression, ...]) -> tuple[Expression, Expression]:
    """As in `1, 2, …, N` or `1, 2 and 3`."""
    match items:
        case (Operation("series", (first, last)), *rest):
            return site.scope.meaning(first), site.scope.meaning([last, *rest][-1])
        case (Number(first), *_) if items == tuple(Number(first + at) for at in range(len(items))):
            return items[0], items[-1]
    raise Unread
