"""Claims on a row or a column as a whole: distinct values, order, and how often each occurs."""

import re
from collections import Counter
from functools import reduce
from itertools import islice, pairwise
from operator import mul

from judge.statements.claims import PLACE, TIME, Distinct, Occurs, Permutation, Sorted
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import pattern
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
from judge.statements.shape import Loop, Span, Use, Variable
from judge.statements.solving.bounds import high_of, low_of, width_of
from judge.statements.solving.counts import add_count, count_each
from judge.statements.solving.elements import (
    distinct_unless_blank,
    make_disjoint,
    make_distinct,
    make_neighbours_differ,
    make_unequal,
    put_in_order,
)
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.graphs import reaches_every_vertex
from judge.statements.solving.grids import letter_for
from judge.statements.solving.site import GENERAL_NOUN, NotMeant, Site
from judge.statements.solving.texts import count_letters

_A_LINE = r"\b(?:pair|tuple|triple|segment|interval|line|edge|road|quer|rectangle|circle|vector)"
_IN_ONE_LINE = r"\beach\b|\b(?:in|within|on|for) (?:one|a single|a|every|the same) [a-z]"
_COUNTED = r"\b(?:two|three|four|five|a pair of)(?: [a-z-]+)?$"
_TELLING_LENGTH = 4  # shorter rows are often permutations by chance


def _is_many(variable: Variable) -> bool:
    return variable.dimensions > 0


def _are_numbers(variable: Variable) -> bool:
    return _is_many(variable) and not variable.is_text


def keep_apart(site: Site, fact: Distinct) -> None:
    if set(site.subject.measures) - {"letters"} or site.subject.quantifier in ("some", "one"):
        raise Unread
    if site.passage.is_background:  # as in `you are given n distinct points`
        sizes = list(map(Use, site.mentioned(site.before[-1:])))
        counted = [each for each in site.shape.variables if each.run and each.run.count in sizes]
        make_distinct(_coordinates(counted))
        return
    is_of_values = site.is_a_statement or site.introduced or re.search(_COUNTED, site.before)
    if site.claim.subject and not is_of_values:
        raise NotMeant  # as in `different letters stand for different colours`
    is_in_a_gloss = re.search(r"(?:\bthe|'s)$", site.before) and not site.subject.named
    if is_in_a_gloss and len(site.introduced) > 1:
        raise Unread  # as in `a runner's unique number and time`
    if blank := site.subject.besides:
        distinct_unless_blank(site.variables(_are_numbers), blank)
    elif fact.among == "neighbours":
        make_neighbours_differ(site.variables(_is_many))
    elif fact.among == "letters" and site.shape.texts:
        for text in site.texts():
            text.options["distinct"] = True
    elif fact.key and not re.fullmatch(GENERAL_NOUN, fact.key):
        make_distinct([_keyed(site, fact.key)])
    elif len(singles := _compared_singles(site, fact)) == 4 and _are_points(singles, fact):
        enforce(
            Operation(
                "!=", *(Operation("tuple", *map(Use, xy)) for xy in (singles[:2], singles[2:]))
            )
        )
    elif singles:
        make_unequal(singles)
    else:
        _make_many_distinct(site, fact)
        lists = [each for each in site.shape.loops if each.columns and not each.cases]
        lists = [each for each in lists if 0 <= each.columns[0].sentence <= site.passage.position]
        alike = Counter(high_of(loop.columns[0]) for loop in lists)
        if fact.among == "places" and max(alike.values(), default=0) > 1 and not site.introduced:
            raise Unread  # the points of two lists may have to differ from each other


def _are_points(singles: list[Variable], fact: Distinct) -> bool:
    return fact.among == "places" and not singles[0].is_text


def _keyed(site: Site, key: str) -> Variable:
    """The column of "no two teams have the same score"."""
    many = [each for each in site.shape.variables if _is_many(each)]
    found = site.called(key, many) or [each for each in many if each.is_text and "name" in key]
    if len(found) != 1:
        raise Unread if site.is_a_statement or not site.claim.subject else NotMeant
    site.names = found[0].called
    return found[0]


def _make_many_distinct(site: Site, fact: Distinct) -> None:
    """A noun means the one column that is called so, or else the lines of which it is the name."""
    noun = "" if site.subject.named else fact.things or site.subject.noun
    many = [each for each in site.shape.variables if _is_many(each)]
    count = site.count_of(noun) if noun and not re.search(rf"\b{GENERAL_NOUN}\b", noun) else None
    lines = [each for each in site.shape.loops if count and each.count == Use(count)]
    called = site.called(noun, many) if fact.among == "values" else []
    if len(lines) == 1 and len(called) != 1 and len(lines[0].columns) > 1:
        _make_lines_distinct(lines[0], site, fact)
        return
    counted = [each for each in many if count and each.run and each.run.count == Use(count)]
    variables = (counted if len(counted) == 1 else called) if fact.things else []
    variables = variables if len(variables) == 1 else site.variables(_is_many)
    loop = variables[0].column_of
    if fact.among == "places" and loop and len(loop.columns) == 2 and not site.subject.named:
        variables = loop.columns
    counts = [each.count for each in variables]
    _make_all_distinct(site, fact, [each for each in variables if Use(each) not in counts])


def _make_lines_distinct(loop: Loop, site: Site, fact: Distinct) -> None:
    columns = _coordinates(loop.columns)
    are_edges = fact.among == "values" and reaches_every_vertex(loop)
    if not (fact.among == "places" or are_edges or columns == loop.columns):
        raise Unread  # only some of the columns may be meant
    site.names = ", ".join(each.called for each in columns)
    make_distinct(columns)
    if are_edges:
        loop.graph.add("no repeats")


def _compared_singles(site: Site, fact: Distinct) -> list[Variable]:
    """As in `two distinct integers u and v`, which says nothing of other lines."""
    is_counted, named = re.search(_COUNTED, site.before), site.subject.named
    are_all_single = not any(each.run for each in site.shape.variables)
    if are_all_single and site.only_explains:
        raise NotMeant  # as in `n — how many different coins there are`
    if not (named or is_counted or are_all_single):
        return []
    singles = site.variables(lambda each: True)
    if fact.among == "places" and len(singles) > 4:
        singles = [each for each in singles if "_" in each.name]  # as `x_1 y_1 x_2 y_2`
    has_tuple = any(item.operator in ("tuple", "series") for item in named)
    is_of_all = site.subject.quantifier == "all" or re.search(_A_LINE, site.before[-20:])
    is_of_lines = is_of_all and not is_counted and any(each.column_of for each in singles)
    if len(singles) < 2 or has_tuple or is_of_lines or any(each.is_row for each in singles):
        return []
    return singles[:2] if is_counted and not named and "two" in is_counted[0] else singles


def _make_all_distinct(site: Site, fact: Distinct, variables: list[Variable]) -> None:
    first, named = variables[0], site.subject.named
    is_series = any(item.has("series") for item in named)
    spoken = " ".join(site.sentence.words.split()[site.claim.span.start : site.claim.span.stop + 1])
    noun = re.search(f"{_A_LINE}|{GENERAL_NOUN}", spoken)  # in `the numbers of a pair`, the first
    of_lines = fact.among == "places" or (noun and re.match(_A_LINE, noun[0]))
    if len(variables) == 1 and first.is_row and first.column_of and not first.is_text:
        in_one_line = is_series or first in site.introduced or re.search(_IN_ONE_LINE, site.before)
        (first.options if in_one_line else first.overall)["distinct"] = True
    elif len(variables) == 1:
        make_distinct(variables)
    elif of_lines or any(item.has("tuple") for item in named):
        make_distinct(variables if named else _coordinates(variables))
        if re.search(r"\b(?:edge|road)", spoken) and first.column_of:
            first.column_of.graph.add("no repeats")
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
    are_alike = len({(*each.lows, *each.highs) for each in columns}) == 1
    return axes if len(axes) > 1 else columns if are_alike else columns[:2]


def sort(site: Site, fact: Sorted) -> None:
    numbers = list(filter(_is_many, site.shape.variables))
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
    models = list(filter(_is_many, site.scope.listed(fact.of)))
    if site.passage.is_background or (site.only_explains and not fact.of):
        _permute_if_the_samples_agree(site)
    elif models:
        both = [*site.variables(lambda each: _is_many(each) and each not in models), *models]
        if len(both) != 2 or len({(each.kind, each.within, each.dimensions) for each in both}) > 1:
            raise Unread
        model, copy = sorted(both, key=lambda each: each.order)
        copy.options["counts"] = Operation("Counter", Use(model))
        if copy.is_text:
            copy.letters = model.letters
            copy.limit(model.size, model.size)
        elif not copy.highs:
            copy.lows, copy.highs = model.lows, model.highs
    elif fact.of and isinstance(fact.of[0], Text):
        letters = "".join(spelled(fact.of))
        for text in site.texts():
            for letter in letters:
                add_count(text.options, Text(letter), (Number(letters.count(letter)),) * 2)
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
    variables = variables or (site.texts() if of_letters else site.variables(_is_many))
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
