"""Claims on single values, made in words: bounds, sums, options and properties."""

import re
from dataclasses import replace

from judge.statements.claims import IT, Bound, Measure, Numbered, OneOf, Property
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import pattern
from judge.statements.language.vocabulary import CASES, OVER_INPUT
from judge.statements.math.chains import each_of
from judge.statements.math.expressions import (
    ANY_INDEX,
    ZERO,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Unread,
    joined,
)
from judge.statements.shape import Position, Span, Use, Variable, variables_in
from judge.statements.solving.bounds import bound_of, extreme, high_of, low_of
from judge.statements.solving.counts import allow
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.formulas import apply_formula
from judge.statements.solving.site import GENERAL_NOUN, NotMeant, Site, stem_of
from judge.statements.solving.sums import keep_terms_below, limit_sum
from judge.statements.solving.texts import make_numeral, strings_of

_NUMBER_OF_CASES = rf"number of {CASES}(?! \w\w+s\b)"
_AS_INDICES = (
    r"(?:numbers? of|ind(?:ex|ices) of|connect\w*|between|from|at|[,—:] the) (?:\w+ ){0,2}THING"
    r"(?! is)|THING (?:numbers?|ind(?:ex|ices))"
)


def bound(site: Site, fact: Bound) -> None:
    measures = (*site.subject.measures, *filter(None, [fact.measure]))
    if site.only_explains and not site.subject.is_stated and "length" not in measures:
        raise NotMeant
    if fact.is_sign and not measures and site.named and all(each.is_text for each in site.named):
        for text in site.named:
            make_numeral(site, text)
        return
    is_of_cases = re.search(_NUMBER_OF_CASES, site.before) or not site.claim.subject
    if measures == ("number",) and is_of_cases:
        _limit_cases(site, fact)
        return
    if fact.low == IT:
        _have_one_length(site)
        return
    low, high = (end and _meaning(site, end) for end in (fact.low, fact.high))
    if "sum" in measures or [each.operator for each in site.subject.named] == ["sum"]:
        _limit_sums(site, measures, (low and low + fact.is_strict, high and high - fact.is_strict))
        return
    if "length" in measures and low and low == high and _is_known_length(site, low):
        return
    if "absolute value" in measures:
        if high is None or low not in (None, ZERO):
            raise Unread
        low = -high
    if "length" in measures and isinstance(high, Use):
        high = high.variable.size  # as in `not longer than S`
    formulas = []
    for side in _needing_bound(site, replace(fact, low=low, high=high), _measured(site, measures)):
        pairs = [(a, b) for a, b in ((low, side), (side, high)) if a and b]
        within = joined(
            "and", [Operation("<" if fact.is_strict else "<=", *each) for each in pairs]
        )
        if fact.other:
            within = Operation("or", within, Operation("=", side, fact.other))
        formulas.append(Operation("=", side, low) if low and low == high else within)
    for formula in _quantified(site, formulas):
        enforce(formula)


def choose(site: Site, fact: OneOf) -> None:
    options, subject = fact.options, site.subject
    if not (site.is_firm or (len(options) > 1 and not site.only_explains)):
        raise NotMeant
    of_letters = "letters" in subject.measures or re.search("character|letter|symbol", site.words)
    are_texts = any(
        isinstance(each, Text) and not each.text.lstrip("-").isdigit() for each in options
    )
    are_names = all(isinstance(each, Name) and site.shape.named(each) for each in options)
    is_about_all = not (fact.negated or subject.quantifier in ("some", "one") or are_names)
    if not (is_about_all and (of_letters or are_texts)) or _names_one_element(site):
        formula: Expression = Operation("∈", IT, Operation("tuple", *options))
        if fact.negated:
            formula = joined("and", [Operation("!=", IT, each) for each in options])
        _give(site, formula)
        return
    words = spelled(options)
    words = list(words[0]) if of_letters and len(words) == 1 else words  # written together
    texts = site.texts()
    for text in [each for each in texts if set(each.seen) <= set(words)] or texts:
        is_of_some = len(words) == 1 or not of_letters
        if is_of_some and set(words) < set(text.letters) and text.is_string:
            raise Unread
        allow(text, words, as_letters=bool(of_letters) and text.is_string)


def give_property(site: Site, fact: Property) -> None:
    if site.only_explains:
        raise NotMeant
    _give(site, fact.formula)


def number_things(site: Site, fact: Numbered) -> None:
    """`The towns are numbered from 1 to n` bounds whatever is the number of a town."""
    counts = site.scope.listed(fact.high.find(Name)) if fact.high else [site.count_of(fact.things)]
    counts = [each for each in counts if each and each.kind == "int" and not each.dimensions]
    if not (any(_number_by(site, fact, each) for each in counts[:1]) or fact.high):
        raise NotMeant


def _number_by(site: Site, fact: Numbered, count: Variable) -> bool:
    high = site.scope.meaning(fact.high) if fact.high else Use(count)
    least, most = fact.low.value or 0, max(map(int, count.seen), default=0)
    as_indices, found = _AS_INDICES.replace("THING", rf"\b{fact.things[:3]}[a-z]*"), False
    named = site.named_by(rf"{stem_of(fact.things)}[a-z]* (<V>)", "input")
    for variable in site.shape.variables:
        is_open = variable.kind == "int" and not variable.highs and variable.seen
        if not (is_open and variable.can_see(Use(count))) or variable in site.shape.counters:
            continue
        are_within = all(least <= int(each) <= most for each in variable.seen)
        if are_within and (variable in named or re.search(as_indices, site.gloss(variable))):
            variable.limit(fact.low, high)
            found = True
    return found


def _give(site: Site, formula: Expression) -> None:
    """The formula is about `IT`."""
    named, measures = site.subject.named, site.subject.measures
    if not named and not measures and formula.has("abs", "reversed"):
        named = tuple(map(Use, site.texts()))
    sides = named if named and not measures else _measured(site, measures)
    for each in _quantified(site, [formula.swapped(IT, each_of(side)) for side in sides]):
        apply_formula(site, each)


def _quantified(site: Site, formulas: list[Expression]) -> list[Expression]:
    """There is one formula for each value that the subject names."""
    match site.subject.quantifier, formulas:
        case "some", [_, _, *_]:
            return [joined("or", formulas)]
        case ("some" | "one") as how, [formula]:
            return [Operation(how, formula)]
        case "one", _:
            raise Unread
    return formulas


def _measured(site: Site, measures: tuple[Measure, ...]) -> list[Expression]:
    if "sum" in measures:
        return [Operation("sum", term) for terms in _terms(site, measures) for term in terms]
    if "length" in measures:
        return [each.size for each in strings_of(site)]
    if "letters" in measures:
        return [Use(each, (ANY_INDEX,)) for each in site.texts()]
    if "number" in measures and site.subject.quantifier != "all":
        return [Use(_counter(site))]
    if site.subject.named:
        return [each for item in site.subject.named for each in site.scope.meanings(each_of(item))]
    limits = site.mentioned(site.words)
    if re.search(r"\belements?\b", site.subject.noun):
        limits += site.shape.counters
    return list(map(Use, site.variables(lambda each: not each.is_text and each not in limits)))


def _counter(site: Site) -> Variable:
    """The variable that is `the number of cards`."""
    found = site.called(site.subject.noun, site.shape.counters)
    if len(found) != 1:
        raise Unread
    return found[0]


def _meaning(site: Site, end: Expression) -> Expression:
    """In `between 1 and i - 1`, the index is that of the line."""
    loops = [each.column_of for each in site.introduced if each.column_of]
    return site.scope.meaning(end.swapped(Name("i"), Position(loops[0])) if loops else end)


def _limit_cases(site: Site, fact: Bound) -> None:
    loop = next((each for each in site.shape.loops if each.cases or each.count is None), None)
    if not loop or fact.is_strict:
        raise Unread
    is_one_line = loop.body == loop.columns and not any(v.ends_line for v in loop.columns[:-1])
    if "lines" in site.words and not is_one_line:
        raise Unread
    if loop.count is None:
        loop.turns = (fact.low or loop.turns[0], fact.high or loop.turns[1])
    for smaller, larger in ((fact.low, loop.count), (loop.count, fact.high)):
        if smaller and larger:
            enforce(Operation("<=", smaller, larger))


def _needing_bound(site: Site, fact: Bound, sides: list[Expression]) -> list[Expression]:
    """A bound with no clear subject is only for the values that have none yet."""

    def lacks(side: Expression) -> bool:
        for variable in variables_in(side)[:1]:
            if fact.is_sign:
                return not any(isinstance(low, Number) for low, _ in variable.lows)
            lacks_low = fact.low and not low_of(variable) and variable not in site.shape.counters
            return bool(lacks_low) or bound_of(variable, upper=fact.high is not None) is None
        return False

    subject, lacking = site.subject, list(filter(lacks, sides))
    is_general = re.fullmatch(f"{GENERAL_NOUN}|", subject.noun)
    is_clear = subject.named or site.passage.section == "constraints" or len(sides) == 1
    if fact.is_sign and subject.quantifier not in ("some", "one"):
        has_subject = subject.is_stated or subject.quantifier
        return sides if site.is_a_statement and has_subject and is_clear else lacking
    if site.is_a_statement and is_clear and (is_general or subject.measures or lacking):
        return sides
    if lacking or all(_keeps_to(side, fact) for side in sides):
        return lacking
    raise Unread if site.is_a_statement else NotMeant


def _keeps_to(side: Expression, fact: Bound) -> bool:
    """Whether the words only repeat a formula."""
    ends = [(low_of(each), high_of(each)) for each in variables_in(side)]
    slacks = [fact.low and side - fact.low, fact.high and fact.high - side]
    least = [extreme(slack, upper=False) for slack in slacks if slack]
    return ends == [(fact.low, fact.high)] or all(each is not None and each >= 0 for each in least)


def _names_one_element(site: Site) -> bool:
    """Such as `S_{1,1}`, or `S_{i,i}` on the diagonal."""
    for name in site.subject.named:
        if isinstance(name, Name) and not site.scope.is_whole(name):
            is_diagonal = len(set(name.indices)) < len(name.indices)
            if is_diagonal or any(map(site.scope.is_fixed, name.indices)):
                return True
    return False


def _have_one_length(site: Site) -> None:
    subjects = site.texts()
    first, *others = subjects if len(subjects) > 1 else site.shape.texts
    for other in others:
        enforce(Operation("=", first.size, other.size))
    if others or first.joined:
        return
    if not first.run:
        raise Unread
    previous = Use(first, (Position(first.run) - 1,))
    enforce(Operation("=", first.size, Operation("abs", previous)))


def _is_known_length(site: Site, length: Expression) -> bool:
    """Whether the words only repeat the layout."""
    rows = [each for each in site.named or site.introduced if each.dimensions]
    is_a_size = re.search(r"\b(?:tree|graph|permutation)$", site.before)
    if is_a_size or (rows and all(each.count == length for each in rows)):
        return True
    for text in () if site.is_firm else strings_of(site):
        is_other = length.value is not None and {len(each) for each in text.seen} - {length.value}
        if is_other or any(each.order > text.order for each in variables_in(length)):
            raise NotMeant
    return False


def _limit_sums(site: Site, measures: tuple[Measure, ...], span: Span) -> None:
    over_input = bool(pattern(OVER_INPUT).search(site.sentence.words))
    sums = _terms(site, measures)
    if re.search(r"\b(?:together|combined)\b", site.before):
        sums = [[term for terms in sums for term in terms]]
    for terms in sums:
        for term in terms:
            keep_terms_below(term, span[1])
        if len(terms) != 1:
            raise Unread  # one limit for several values together cannot be stated
        limit_sum(terms[0], span, over_input=over_input)


def _terms(site: Site, measures: tuple[Measure, ...]) -> list[list[Expression]]:
    """What is added up, for each of the sums that the subject names."""
    shape, noun = site.shape, site.subject.noun
    if "absolute value" in measures:
        raise Unread
    if "length" in measures and shape.texts:
        return [[each.size for each in site.texts()]]
    if site.subject.named:
        named = (
            each.operands[0] if each.operator == "sum" else each for each in site.subject.named
        )
        return [site.scope.meanings(each_of(each)) for each in named]
    if not ("number" in measures or "length" in measures or "size" in noun):
        return [list(map(Use, site.variables(lambda each: not each.is_text and each.dimensions)))]
    counts = [each for each in shape.counters if each.loops]
    sizes = [each for each in counts if any(row.count == Use(each) for row in shape.variables)]
    of_values = re.search(GENERAL_NOUN, noun) or "length" in measures
    repeated = [each for each in shape.variables if each.loops or each.dimensions]
    repeated = [] if "length" in measures and counts else repeated
    called = site.called(noun, counts) or site.called(
        noun + " length" * ("length" in measures), repeated
    )
    return [list(map(Use, called or (sizes if of_values else []) or counts))]
