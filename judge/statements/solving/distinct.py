"""Claims that something is distinct: finding what must differ from what."""

import re
from collections import Counter

from judge.statements.claims import Distinct
from judge.statements.language.sentences import pattern
from judge.statements.math.expressions import Unread
from judge.statements.shape import Use, Variable, is_many, variables_in
from judge.statements.solving.bounds import high_of
from judge.statements.solving.elements import (
    make_disjoint,
    make_distinct,
    make_neighbours_differ,
    make_unequal,
)
from judge.statements.solving.graphs import reaches_every_vertex
from judge.statements.solving.site import GENERAL_NOUN, NotMeant, Site, stem_of

_A_LINE = r"\b(?:pair|tuple|triple|segment|interval|line|edge|road|quer|rectangle|circle|vector)"
_IN_ONE_LINE = r"\beach\b|\b(?:in|within|on|for) (?:one|a single|a|every|the same) [a-z]"
_ALL_TOGETHER = r"\b(?:all|the) <E> |^all (?:the )?[a-z]+s (?:of|in) "
_COUNTED = r"\b(?:(?:two|three|four|five|a pair of)(?: [a-z-]+)?|the two [a-z]+ are(?: always)?)$"


def keep_apart(site: Site, fact: Distinct) -> None:
    if set(site.subject.measures) - {"letters"} or site.subject.quantifier in ("some", "one"):
        raise Unread
    if site.passage.is_background:  # as in `you are given n distinct points`
        make_distinct(_coordinates(_counted_by(site, site.mentioned(site.before[-1:]))))
        return
    is_of_values = site.is_a_statement or site.introduced or re.search(_COUNTED, site.before)
    if site.claim.subject and not is_of_values:
        raise NotMeant  # as in `different letters stand for different colours`
    is_in_a_gloss = re.search(r"(?:\bthe|'s)$", site.before) and not site.subject.named
    if is_in_a_gloss and len(site.introduced) > 1:
        raise Unread  # as in `a runner's unique number and time`
    if fact.among == "neighbours":
        make_neighbours_differ(site.variables(is_many))
    elif fact.among == "letters" and site.shape.texts:
        for text in site.texts():
            text.options["distinct"] = True
    elif fact.key and not re.fullmatch(GENERAL_NOUN, fact.key):
        make_distinct([_keyed(site, fact.key)])
    elif singles := _compared_singles(site):
        if fact.among == "places" and len(singles) > 2 and not singles[0].is_text:
            raise Unread  # they are coordinates, and only whole points must differ
        make_unequal(singles)
    else:
        _keep_many_apart(site, fact)
        if fact.among == "places" and _has_two_lists_of_points(site):
            raise Unread  # those of one list may have to differ from those of the other


def _counted_by(site: Site, counts: list[Variable]) -> list[Variable]:
    """The rows and columns that have so many values."""
    uses = list(map(Use, counts))
    return [each for each in site.shape.variables if each.run and each.run.count in uses]


def _keyed(site: Site, key: str) -> Variable:
    """The column of `no two teams have the same score`."""
    many = list(filter(is_many, site.shape.variables))
    found = site.called(key, many) or [each for each in many if each.is_text and "name" in key]
    if len(found) != 1:
        raise Unread if site.is_a_statement or not site.claim.subject else NotMeant
    starts = variables_in(*(low for low, _ in found[0].lows))
    if any(each.run is found[0].run for each in starts):
        raise Unread  # it ends a range, and the whole ranges may have to be apart
    site.names = found[0].called
    return found[0]


def _compared_singles(site: Site) -> list[Variable]:
    """As in `two distinct integers u and v`, which says nothing of other lines."""
    is_counted, named = re.search(_COUNTED, site.before), site.subject.named
    are_all_single = not any(each.run for each in site.shape.variables)
    if are_all_single and site.only_explains:
        raise NotMeant  # as in `n — how many different coins there are`
    if not (named or is_counted or are_all_single):
        return []
    singles = site.variables(lambda each: True)
    has_tuple = any(item.operator in ("tuple", "series") for item in named)
    is_of_all = site.subject.quantifier == "all" or re.search(_A_LINE, site.before[-20:])
    is_of_lines = is_of_all and not is_counted and any(each.column_of for each in singles)
    if len(singles) < 2 or has_tuple or is_of_lines or any(each.is_row for each in singles):
        return []
    return singles[:2] if is_counted and not named and "two" in is_counted[0] else singles


def _keep_many_apart(site: Site, fact: Distinct) -> None:
    """One row or column; or whole lines; or the values of several columns, each or together."""
    named = site.subject.named
    spoken = " ".join(site.sentence.words.split()[site.claim.span.start : site.claim.span.stop + 1])
    noun = re.search(f"{_A_LINE}|{GENERAL_NOUN}", spoken)  # in `the numbers of a pair`, the first
    things = _things(site, fact)
    variables = things or _without_counts(site.variables(is_many))
    first, is_series = variables[0], any(item.has("series") for item in named)
    if fact.among == "places" and first.column_of and not named:
        variables = _placing(site, first.column_of.columns) or variables
    are_lines = things or fact.among == "places" or (noun and re.match(_A_LINE, noun[0]))
    if len(variables) == 1 and first.is_row and first.column_of and not first.is_text:
        in_one_line = is_series or first in site.introduced or re.search(_IN_ONE_LINE, site.before)
        (first.options if in_one_line else first.overall)["distinct"] = True
    elif len(variables) == 1 or any(item.has("tuple") for item in named) or (named and are_lines):
        make_distinct(variables)
    elif are_lines:
        _keep_lines_apart(variables, fact, spoken)
    elif named or re.search(rf"{GENERAL_NOUN}|endpoints", spoken):
        for variable in variables:
            make_distinct([variable])
        if any(each.is_row and each.column_of for each in variables):
            raise Unread  # the values of different lines may have to differ too
        are_together = is_series or not named or pattern(_ALL_TOGETHER).search(spoken)
        if are_together and not re.search(r"\beach\b|respectively", site.sentence.words):
            make_disjoint(variables)
    else:
        make_distinct(variables)
        raise Unread  # it may be about only one of the columns


def _placing(site: Site, columns: list[Variable]) -> list[Variable]:
    """A place is a pair, unless only the first value is called a position."""
    if site.called("position location", columns) == columns[:1] and len(_axes(columns)) < 2:
        return columns[:1]
    return [each for each in columns if each.kind == columns[0].kind] if len(columns) == 2 else []


def _things(site: Site, fact: Distinct) -> list[Variable]:
    """In `all hills are distinct`, the values that there are as many of as there are hills.

    Nothing if the noun is what one of several columns is called.
    """
    noun = "" if site.subject.named else fact.things or site.subject.noun
    is_a_thing = noun and not re.search(rf"\b{GENERAL_NOUN}\b", noun)
    count = site.count_of(noun) if is_a_thing else None
    things = _counted_by(site, [count] if count else [])
    belongs = rf"\bof (?:an?|the|each|one) (?:\S+ ){{0,2}}{stem_of(noun)}"
    if is_a_thing and not things:  # as in `the row and the column of a hill`
        owned = (each for each in site.shape.variables if re.search(belongs, site.gloss(each)))
        things = next((each.column_of.columns for each in owned if each.column_of), [])
    called = [
        each for each in site.called(noun, things) if not re.search(belongs, site.gloss(each))
    ]
    if len(things) > 1 and fact.among == "values" and len(called) == 1:
        return []
    return things if len({each.run for each in things}) == 1 else []


def _without_counts(variables: list[Variable]) -> list[Variable]:
    counts = [each.count for each in variables]
    return [each for each in variables if Use(each) not in counts]


def _keep_lines_apart(columns: list[Variable], fact: Distinct, spoken: str) -> None:
    key, loop = _coordinates(columns), columns[0].column_of
    make_distinct(key)
    if fact.among == "places":
        if len(key) > 2 and key[0].family.lower() not in ("x", ""):
            raise Unread  # as the coefficients of a line, which may be scaled
    elif loop and reaches_every_vertex(loop) and not re.search("pair|quer|tuple", spoken):
        loop.graph.add("no repeats")
    elif key != columns and not re.search(_A_LINE, spoken):
        raise Unread  # the other columns may count too


def _axes(columns: list[Variable]) -> list[Variable]:
    return [each for each in columns if each.family.lower() in ("x", "y", "z")]


def _coordinates(columns: list[Variable]) -> list[Variable]:
    axes = _axes(columns)
    are_alike = len({(*each.lows, *each.highs) for each in columns}) == 1
    return axes if len(axes) > 1 else columns if are_alike else columns[:2]


def _has_two_lists_of_points(site: Site) -> bool:
    firsts = [loop.columns[0] for loop in site.shape.loops if loop.columns and not loop.cases]
    bounds = Counter(
        high_of(each) for each in firsts if 0 <= each.sentence <= site.passage.position
    )
    return max(bounds.values(), default=0) > 1 and not site.introduced
