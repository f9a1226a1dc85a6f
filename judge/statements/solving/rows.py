"""Claims on a row or a column as a whole: distinct values, order, and how often each occurs."""

import re
from itertools import islice, pairwise

from judge.statements.claims import TIME, Distinct, Occurs, Permutation, Sorted
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import pattern
from judge.statements.math.expressions import (
    ONE,
    ZERO,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Use,
    is_operation,
    minus,
    number,
    parts_of,
    plus,
)
from judge.statements.shape import End, Tally, Variable
from judge.statements.solving.bounds import usable_bound
from judge.statements.solving.elements import (
    make_disjoint,
    make_distinct,
    make_neighbours_differ,
    make_unequal,
    put_in_order,
    set_tally,
)
from judge.statements.solving.names import Unread
from judge.statements.solving.site import GENERAL_NOUN, NotMeant, Site, is_number, is_text
from judge.statements.solving.texts import count_letters

_A_LINE = r"\b(?:pair|tuple|triple|segment|interval|line|edge|road|quer|rectangle|circle|vector)"
_IN_ONE_LINE = r"\beach\b|\b(?:in|within|on|for) (?:one|a single|a|every|the same) [a-z]"
_COUNTED = r"\b(?:two|three|four|five|a pair of)(?: [a-z-]+)?$"
_TELLING_LENGTH = 4  # shorter rows are often permutations by chance


def _is_many(variable: Variable) -> bool:
    return variable.dimensions > 0


def _are_numbers(variable: Variable) -> bool:
    return _is_many(variable) and is_number(variable)


def keep_apart(site: Site, fact: Distinct) -> None:
    if set(site.subject.measures) - {"letters"} or site.subject.quantifier in ("some", "one"):
        raise Unread
    is_of_values = site.is_a_statement or any(map(site.introduces, site.shape.variables))
    if site.claim.subject and not (is_of_values or re.search(_COUNTED, site.before)):
        raise NotMeant  # as in `different letters stand for different colours`
    if fact.among == "neighbours":
        make_neighbours_differ(site.variables(_is_many))
    elif fact.among == "letters" and any(map(is_text, site.shape.variables)):
        for variable in site.variables(is_text):
            variable.traits.add("distinct")
    elif singles := _compared_singles(site):
        make_unequal(singles)
    else:
        variables = site.variables(_is_many)
        if fact.among == "places" and (loop := variables[0].column_of) and not site.subject.named:
            variables = loop.columns if len(variables) == 1 < len(loop.columns) == 2 else variables
        rows = [each.count for each in variables]
        _make_all_distinct(site, fact, [each for each in variables if Use(each) not in rows])


def _compared_singles(site: Site) -> list[Variable]:
    """As in `two distinct integers u and v`, which says nothing of other lines."""
    is_counted = re.search(_COUNTED, site.before)
    if not (site.subject.named or is_counted or not any(map(_is_many, site.shape.variables))):
        return []
    singles = site.variables(lambda each: True)
    has_tuple = any(is_operation(item, "tuple", "series") for item in site.subject.named)
    if len(singles) < 2 or has_tuple or any(each.is_row for each in singles):
        return []
    is_about_lines = site.subject.quantifier == "all" or re.search(_A_LINE, site.before[-20:])
    if not is_counted and is_about_lines and any(each.column_of for each in singles):
        return []
    return singles if site.subject.named or len(singles) == 2 else singles[:2]


def _make_all_distinct(site: Site, fact: Distinct, variables: list[Variable]) -> None:
    first, named = variables[0], site.subject.named
    parts = [part for item in named for part in parts_of(item)]
    is_series = any(is_operation(part, "series") for part in parts)
    spoken = " ".join(site.sentence.words.split()[site.claim.span.start : site.claim.span.stop + 1])
    noun = re.search(f"{_A_LINE}|{GENERAL_NOUN}", spoken)  # in `the numbers of a pair`, the first
    of_lines = fact.among == "places" or (noun and re.match(_A_LINE, noun[0]))
    if len(variables) == 1 and first.is_row and first.column_of and is_number(first):
        in_one_line = is_series or site.introduces(first) or re.search(_IN_ONE_LINE, site.before)
        first.traits.add("distinct" if in_one_line else "distinct_in_block")
    elif len(variables) == 1:
        make_distinct(variables)
    elif of_lines or any(is_operation(part, "tuple") for part in parts):
        make_distinct(variables if named else _coordinates(variables))
        if re.search(r"\b(?:edge|road)", spoken) and first.column_of:
            first.column_of.graph.add("no repeats")
    elif re.search(r"\b(?:name|string|word)", spoken) and sum(map(is_text, variables)) == 1:
        make_distinct(list(filter(is_text, variables)))
    elif named or re.search(rf"{GENERAL_NOUN}|endpoints", spoken):
        for variable in variables:
            make_distinct([variable])
        are_together = is_series or not named or pattern(r"\b(?:all|the) <E> ").search(spoken)
        if are_together and not re.search(r"\beach\b|respectively", site.sentence.words):
            make_disjoint(variables)
    else:
        make_distinct(variables)
        raise Unread  # it may be about only one of the columns


def _coordinates(columns: list[Variable]) -> list[Variable]:
    axes = [each for each in columns if each.family.lower() in ("x", "y", "z")]
    are_alike = all(
        (each.lows, each.highs) == (columns[0].lows, columns[0].highs) for each in columns
    )
    return axes if len(axes) > 1 else columns if are_alike else columns[:2]


def sort(site: Site, fact: Sorted) -> None:
    numbers = list(filter(_are_numbers, site.shape.variables))
    if fact.key.is_stated:
        variables = site.scope.listed(fact.key.named) or site.called(fact.key.noun, numbers)
    else:
        variables = site.variables(_are_numbers)
    if fact.key.noun == TIME and (not variables or variables[0].head):
        return  # the order of the lines is the only time that there is
    if not variables or site.subject.measures or (len(variables) > 1 and not variables[0].is_row):
        raise Unread
    for variable in variables:
        # Where the words allow both, the strict order is the safe one, if the samples agree.
        is_strict = fact.is_strict
        if is_strict is None:
            is_strict = all(a != b for a, b in pairwise(variable.seen))
        put_in_order([variable], (">" if fact.falling else "<") + "=" * (not is_strict))


def permute(site: Site, fact: Permutation) -> None:
    models = [each for each in site.scope.listed(fact.of) if _is_many(each)]
    if site.passage.is_background or (site.only_explains and not fact.of):
        _permute_if_the_samples_agree(site)
    elif models:
        _rearrange([*site.variables(lambda each: _is_many(each) and each not in models), *models])
    elif fact.of and isinstance(fact.of[0], Text):
        letters = "".join(spelled(fact.of))
        for variable in site.variables(lambda each: is_text(each) and not each.is_row):
            variable.letters = list(dict.fromkeys(letters))
            variable.counts = {each: (number(letters.count(each)),) * 2 for each in letters}
    else:
        for variable in site.variables(_are_numbers):
            _make_permutation(variable)


def _make_permutation(variable: Variable) -> None:
    if not (variable.run and variable.run.count):
        raise Unread
    variable.traits.add("distinct")
    if not variable.highs:
        first = 0 if "0" in variable.seen else 1
        variable.lows.append(End(number(first)))
        variable.highs.append(End(plus(variable.run.count, first - 1)))


def _permute_if_the_samples_agree(site: Site) -> None:
    """A story may speak of a permutation without saying which row is one."""
    is_given = re.search(r"\b(?:given|has|have|got)\b", site.before)
    found = False
    for row in site.shape.variables:
        if not (
            row.kind == "int" and isinstance(row.count, Use) and row.count[0].within == row.within
        ):
            continue
        tokens = iter(row.seen)
        lines = [sorted(map(int, islice(tokens, int(size)))) for size in row.count.variable.seen]
        low, high = (usable_bound(row, upper=upper) for upper in (False, True))
        has_room = not high or (low and minus(high, low) == minus(row.count, 1))
        are_ranks = all(each == [*range(each[0], each[0] + len(each))] for each in lines if each)
        is_telling = is_given or max(map(len, lines), default=0) >= _TELLING_LENGTH
        if lines and has_room and are_ranks and is_telling:
            _make_permutation(row)
            found = True
    if not found:
        raise NotMeant


def _rearrange(both: list[Variable]) -> None:
    if len(both) != 2 or any(each.dimensions != 1 or each.column_of for each in both):
        raise Unread
    earlier, later = sorted(both, key=lambda each: each.order)
    if earlier.kind != later.kind or earlier.within != later.within:
        raise Unread
    later.rearranges = earlier


def tally(site: Site, fact: Occurs) -> None:
    if site.only_explains or site.subject.measures not in ((), ("letters",)):
        raise NotMeant
    of_letters = any(isinstance(each, Text) for each in fact.values)
    compared = [each for each in site.sentence.items(site.words, "<F>") if is_operation(each, "=")]
    elements = [part for each in compared for part in parts_of(each) if isinstance(part, Name)]
    variables = site.scope.listed(elements) or site.variables(is_text if of_letters else _is_many)
    if any(map(is_text, variables)):
        count_letters(site, fact)
        return
    least, most = (end and site.scope.meaning(end) for end in (fact.least, fact.most))
    first, last = _ends(site, fact.values) if fact.values else (None, None)
    if len(variables) != 1:
        raise Unread
    [variable] = variables
    count = variable.run and variable.run.count
    fills_it = first and last and count and minus(count, last) == minus(ONE, first)
    if most == ONE and (not fact.values or (fills_it and least == ONE)):
        (_make_permutation(variable) if fact.values else make_distinct(variables))
        return
    set_tally(variable, Tally(first, last, least or ZERO, most))
    if first and last and not variable.highs:
        variable.lows.append(End(first))
        variable.highs.append(End(last))


def _ends(site: Site, items: tuple[Expression, ...]) -> tuple[Expression, Expression]:
    """As in `1, 2, …, N` or `1, 2 and 3`."""
    match items:
        case (Operation("tuple", inner),):
            return _ends(site, inner)
        case (Operation("series", (first, last)), *rest):
            return site.scope.meaning(first), site.scope.meaning([last, *rest][-1])
        case (Number(first), *_) if items == tuple(number(first + at) for at in range(len(items))):
            return items[0], items[-1]
    raise Unread
