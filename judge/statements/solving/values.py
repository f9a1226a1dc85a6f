"""Claims on single values, made in words: bounds, sums, options and properties."""

import re

from judge.statements.claims import IT, Bound, Decimals, Measure, Numbered, OneOf, Property
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import pattern
from judge.statements.language.vocabulary import OVER_INPUT
from judge.statements.math.chains import each_of
from judge.statements.math.expressions import (
    ANY_INDEX,
    ZERO,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Use,
    is_operation,
    joined,
    leaves,
    minus,
    negation,
    plus,
    substituted,
)
from judge.statements.shape import End, Variable
from judge.statements.solving.bounds import extreme, usable_bound
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.formulas import apply_formula
from judge.statements.solving.limits import size_of
from judge.statements.solving.names import Unread
from judge.statements.solving.site import GENERAL_NOUN, NotMeant, Site, is_number, is_text
from judge.statements.solving.sums import limit_sum
from judge.statements.solving.texts import strings_of

_AS_INDICES = (
    r"(?:numbers? of|ind(?:ex|ices) of|connect\w*|between|from|at|[,—:] the) (?:\w+ ){0,2}THING"
    r"(?! is)"
    r"|THING (?:numbers?|ind(?:ex|ices))"
)


def bound(site: Site, fact: Bound) -> None:
    measures = (*site.subject.measures, *filter(None, [fact.measure]))
    if site.only_explains and not site.subject.is_stated and "length" not in measures:
        raise NotMeant
    named = site.scope.listed(site.subject.named)
    if fact.is_sign and not measures and named and all(map(is_text, named)):
        for variable in named:  # a number that is too long to be read as one
            variable.traits.add("numeral")
        return
    if fact.low == IT:
        _have_one_length(site)
        return
    low, high = (end and site.scope.meaning(end) for end in (fact.low, fact.high))
    is_sum = len(site.subject.named) == 1 and is_operation(site.subject.named[0], "sum")
    if "sum" in measures or is_sum:
        step = int(fact.is_strict)
        _limit_sums(site, measures, low and plus(low, step), high and minus(high, step))
        return
    if "length" in measures and low == high and _is_known_length(site, low):
        return
    if "absolute value" in measures:
        if high is None or low not in (None, ZERO):
            raise Unread
        low = minus(ZERO, high)
    if "length" in measures and isinstance(high, Use) and is_text(high.variable):
        high = size_of(high.variable)  # as in `not longer than S`
    formulas = []
    for side in _needing_bound(site, fact, _measured(site, measures)):
        pairs = [(a, b) for a, b in ((low, side), (side, high)) if a and b]
        within = joined("and", [Operation("<" if fact.is_strict else "<=", pair) for pair in pairs])
        if fact.other:
            within = Operation("or", (within, Operation("=", (side, fact.other))))
        formulas.append(Operation("=", (side, low)) if low and low == high else within)
    for formula in _quantified(site, formulas):
        enforce(formula)


def choose(site: Site, fact: OneOf) -> None:
    options, subject = fact.options, site.subject
    are_names = all(isinstance(each, Name) and site.shape.named(each) for each in options)
    if not (site.is_firm or (len(options) > 1 and not site.only_explains)):
        raise NotMeant
    of_letters = "letters" in subject.measures or re.search("character|letter|symbol", site.words)
    are_texts = any(isinstance(each, Text) and not each.text.isdigit() for each in options)
    is_about_all = not (fact.negated or subject.quantifier in ("some", "one") or are_names)
    if is_about_all and (of_letters or are_texts) and not _names_one_element(site):
        texts = spelled(options)
        for variable in site.variables(is_text):
            is_joined = of_letters and len(texts) == 1  # the letters are written together
            if set(texts) < set(variable.letters) and variable.is_string:
                if len(texts) == 1 or not of_letters:
                    raise Unread  # it must be about some of them only
                variable.letters = []  # they were only called digits or letters before
            variable.allow(
                list(texts[0]) if is_joined else texts,
                as_letters=bool(of_letters) and variable.is_string,
            )
        return
    equalities = [Operation("=", (IT, each)) for each in options]
    if is_operation(options[0], "series"):
        equalities = [Operation("∈", (IT, Operation("tuple", options)))]
    formula = joined("or", equalities)
    _give(site, negation(formula) if fact.negated else formula)


def give_property(site: Site, fact: Property) -> None:
    if site.only_explains:
        raise NotMeant
    _give(site, fact.formula, *filter(None, [fact.measure]))


def set_decimals(site: Site, fact: Decimals) -> None:
    reals = [variable for variable in site.shape.variables if variable.kind == "real"]
    if not reals:  # the samples happen to have none
        reals = site.variables(lambda each: is_number(each) and each not in site.shape.counters())
    named = site.scope.listed(site.sentence.items(site.before, "<V>"))
    for variable in [each for each in reals if each in named] or reals:
        variable.kind, variable.digits = "real", fact.most


def number_things(site: Site, fact: Numbered) -> None:
    """`The towns are numbered from 1 to n` bounds whatever is the number of a town."""
    sizes = [each for each in site.shape.variables if each.kind == "int" and not each.dimensions]
    if fact.high:
        counts = [each for each in site.scope.listed(list(leaves(fact.high))) if each in sizes]
    else:
        counts = site.called(fact.things, list(filter(site.introduces, sizes)))
    found = len(counts) == 1 and _number_by(site, fact, counts[0])
    if not (found or fact.high):
        raise NotMeant


def _number_by(site: Site, fact: Numbered, count: Variable) -> bool:
    high = site.scope.meaning(fact.high) if fact.high else Use(count)
    least, most = extreme(fact.low, upper=False) or 0, max(map(int, count.seen), default=0)
    thing, found = rf"\b{fact.things[:3]}[a-z]*", False
    for variable in site.shape.variables:
        is_open = variable.kind == "int" and not variable.highs and variable.seen
        if not (is_open and variable.can_see(Use(count))) or variable in site.shape.counters():
            continue
        gloss = site.gloss(variable)
        is_meant = re.search(_AS_INDICES.replace("THING", thing), gloss)
        if is_meant and all(least <= int(each) <= most for each in variable.seen):
            variable.lows.append(End(fact.low))
            variable.highs.append(End(high))
            found = True
    return found


def _give(site: Site, formula: Expression, *measures: Measure) -> None:
    """The formula is about `IT`."""
    subject = site.subject
    measures = (*subject.measures, *measures)
    sides = subject.named if subject.named and not measures else _measured(site, measures)
    formulas = [_about(each_of(side), formula) for side in sides]
    for each in _quantified(site, formulas):
        apply_formula(site, each)


def _about(side: Expression, formula: Expression) -> Expression:
    return substituted(formula, lambda leaf: side if leaf == IT else leaf)


def _quantified(site: Site, formulas: list[Expression]) -> list[Expression]:
    """There is one formula for each value that the subject names."""
    match site.subject.quantifier, formulas:
        case "some", [_, _, *_]:
            return [joined("or", formulas)]
        case ("some" | "one") as how, _:
            return [Operation(how, tuple(formulas))]
    return formulas


def _measured(site: Site, measures: tuple[Measure, ...]) -> list[Expression]:
    if "sum" in measures:
        return [Operation("sum", (term,)) for term in _terms(site, measures)]
    if "length" in measures:
        return list(map(size_of, strings_of(site)))
    if "letters" in measures:
        return [Use(each, (ANY_INDEX,)) for each in site.variables(is_text)]
    if "number" in measures and site.subject.quantifier != "all":
        return list(map(Use, _counted(site)))
    limits = site.scope.listed(site.sentence.items(site.words, "<V>"))
    return site.values(lambda each: is_number(each) and each not in limits)


def _counted(site: Site) -> list[Variable]:
    """The variable that is `the number of cards`."""
    counters = site.shape.counters()
    if re.search(r"number of (?:test|case)", site.before):
        cases = [loop.count for loop in site.shape.loops if loop.cases]
        found = [each for each in counters if Use(each) in cases]
    else:
        found = site.called(site.subject.noun, counters)
    if len(found) != 1 or site.subject.named:
        raise Unread
    return found


def _needing_bound(site: Site, fact: Bound, sides: list[Expression]) -> list[Expression]:
    """A bound with no clear subject is only for the values that have none yet."""

    def lacks(side: Expression) -> bool:
        variable = next((leaf.variable for leaf in leaves(side) if isinstance(leaf, Use)), None)
        if variable is None or variable.joined:
            return False
        if fact.is_sign:
            return not any(isinstance(low.expression, Number) for low in variable.lows)
        return usable_bound(variable, upper=fact.high is not None) is None

    lacking = list(filter(lacks, sides))
    is_general = re.fullmatch(f"{GENERAL_NOUN}|", site.subject.noun)
    is_clear = site.subject.named or site.passage.section == "constraints" or len(sides) == 1
    if site.subject.quantifier in ("some", "one"):
        return sides
    if fact.is_sign:
        return sides if site.is_a_statement and site.subject.is_stated and is_clear else lacking
    if site.is_a_statement and is_clear and (is_general or site.subject.measures or lacking):
        return sides
    if lacking or all(_keeps_to(side, fact) for side in sides):
        return lacking
    if site.is_a_statement and is_general and site.subject.quantifier == "all":
        return sides
    raise Unread if site.is_a_statement else NotMeant


def _keeps_to(side: Expression, fact: Bound) -> bool:
    """Whether the words only repeat a formula."""
    for limit, upper in ((fact.low, False), (fact.high, True)):
        if limit is None:
            continue
        reached = extreme(side, upper=upper)
        if reached is None or not isinstance(limit, Number):
            return False
        if reached > limit.value if upper else reached < limit.value:
            return False
    return True


def _names_one_element(site: Site) -> bool:
    """Such as `S_{1,1}`, or `S_{i,i}` on the diagonal."""
    names = [each for each in site.subject.named if isinstance(each, Name) and each.indices]
    return any(
        not site.scope.is_whole(name)
        and (len(set(name.indices)) < len(name.indices) or any(map(site.scope.is_fixed, name[1])))
        for name in names
    )


def _have_one_length(site: Site) -> None:
    subjects = site.variables(is_text)
    first, *others = subjects if len(subjects) > 1 else filter(is_text, site.shape.variables)
    for other in others:
        enforce(Operation("=", (size_of(first), size_of(other))))
    if not (others or first.joined):
        raise Unread


def _is_known_length(site: Site, length: Expression | None) -> bool:
    """Whether the words only repeat the layout, or give a length its name."""
    if re.search(r"\b(?:tree|graph|permutation)$", site.before):
        return True
    named = site.scope.listed(site.subject.named)
    rows = named or [each for each in site.shape.variables if site.introduces(each)]
    if rows and all(each.count == length for each in rows if each.dimensions):
        return any(each.count == length for each in rows)
    if site.is_firm or length is None:
        return False
    for variable in strings_of(site):
        uses = [leaf.variable for leaf in leaves(length) if isinstance(leaf, Use)]
        is_other = isinstance(length, Number) and {len(each) for each in variable.seen} - {
            length[0]
        }
        if is_other or any(each.order > variable.order for each in uses):
            raise NotMeant
    return False


def _limit_sums(
    site: Site, measures: tuple[Measure, ...], low: Expression | None, high: Expression | None
) -> None:
    over_input = bool(pattern(OVER_INPUT).search(site.sentence.words))
    for term in _terms(site, measures):
        for limit in dict.fromkeys(filter(None, (high, low))):
            limit_sum(term, limit, upper=limit == high, lower=limit == low, over_input=over_input)


def _summand(item: Expression) -> Expression:
    return item.operands[0] if isinstance(item, Operation) and item.operator == "sum" else item


def _terms(site: Site, measures: tuple[Measure, ...]) -> list[Expression]:
    """What is added up. One limit for several values together cannot be stated."""
    shape, named = site.shape, site.subject.named
    if "absolute value" in measures:
        raise Unread
    if "length" in measures and any(map(is_text, shape.variables)):
        groups = [list(map(size_of, site.variables(is_text)))]
    elif named:
        inner = [_summand(each) for each in named]
        groups = [list(site.scope.meanings(each_of(each))) for each in inner]
    elif "number" in measures or "length" in measures or "size" in site.subject.noun:
        counts = [each for each in shape.counters() if each.loops]
        sizes = [each for each in counts if any(row.count == Use(each) for row in shape.variables)]
        of_values = re.search(GENERAL_NOUN, site.subject.noun) or "length" in measures
        repeated = [each for each in shape.variables if each.dimensions or each.loops]
        called = site.called(site.subject.noun, counts) or site.called(site.subject.noun, repeated)
        counts = called or (sizes if of_values else []) or counts
        groups = [list(map(Use, counts))]
    else:
        groups = [site.values(lambda each: is_number(each) and each.dimensions > 0)]
    if any(len(group) != 1 for group in groups):
        raise Unread
    return [group[0] for group in groups]
