"""Phrases that are mostly mathematics: formulas, with their conditions, and sums."""

import re
from contextlib import suppress
from itertools import pairwise

from judge.statements.language.sentences import pattern
from judge.statements.math.expressions import (
    ANY_INDEX,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Use,
    is_operation,
    joined,
    leaves,
    negation,
    parts_of,
    substituted,
)
from judge.statements.rules.elements import compare_elements
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.names import Scope, Unread
from judge.statements.rules.neighbours import relate_neighbours
from judge.statements.rules.query_phrases import named_heads, selected_heads
from judge.statements.rules.squares import shape_square
from judge.statements.rules.tally_phrases import distinct_except
from judge.statements.rules.vocabulary import EXISTS, OVER_INPUT
from judge.statements.rules.wording import FAILURES, Found, Phrase, Wording, is_text
from judge.statements.shape import Variable

_FORMULAS = r"<F>(?: (?:, )?(?:and |or |either )?<F>)*(?: (?:, )?or <LE>(?= [.,;)]|$))?"
_FOR_ALL = r"for(?: all| any| each| every)?(?: (?:integers? )?<V> such that)?"


def apply_formula(
    wording: Wording,
    found: Found,
    formula: Expression,
    when: Expression | None = None,
    heads: list[str] | None = None,
) -> None:
    """Every part is tried, so one that cannot be read does not cost the others."""
    heads = heads or named_heads(wording, wording.words.partition(", ")[0]) * wording.listed
    scopes = [wording.scope.for_query(head) for head in heads] or [wording.scope]
    complete, parts = True, _conjuncts(formula)
    for place, part in enumerate(parts):
        applied = False
        for scope in scopes:
            try:
                wording.try_part(found, place)
                _apply(scope, part, when)
            except FAILURES:
                continue
            applied = True
        complete &= applied
    if not complete:
        raise Unread
    if when is None and wording.shape.choices:
        for scope in scopes:
            with suppress(*FAILURES):
                _bound_namesakes(scope, parts)


def _bound_namesakes(scope: Scope, chain: list[Expression]) -> None:
    """`1 ≤ x ≤ y ≤ n` also bounds the x of a query that has no y."""
    for links in pairwise(chain):
        match links:
            case Operation("<" | "<=", (low, middle)), Operation("<" | "<=", (again, high)):
                meanings = scope.meanings(Operation("<=", (low, high))) if middle == again else ()
                for meaning in filter(_bounds_an_open_end, meanings):
                    enforce(meaning)


def _bounds_an_open_end(formula: Expression) -> bool:
    match formula:
        case Operation(_, (Use(Variable(head=head, highs=[])), _)) if head:
            return True
        case Operation(_, (_, Use(Variable(head=head, lows=[])))) if head:
            return True
    return False


def _conjuncts(formula: Expression) -> list[Expression]:
    if isinstance(formula, Operation) and formula.operator == "and":
        return [each for part in formula.operands for each in _conjuncts(part)]
    return [formula]


def _apply(scope: Scope, formula: Expression, when: Expression | None) -> None:
    if scope.is_about_indices(formula) or _is_about_the_head(scope, formula):
        return
    formula = _with_letters_as_texts(scope, formula)
    if when is None and (
        shape_square(scope, formula)
        or compare_elements(scope, formula)
        or relate_neighbours(scope, formula)
    ):
        return
    if _has_two_indices(scope, formula):
        _compare_unless_blank(scope, formula, when)
    elif when is None:
        meanings = list(scope.meanings(formula))
        for meaning in meanings:
            enforce(meaning)
        if len(meanings) > 1 and any(is_operation(part, "sum") for part in parts_of(formula)):
            raise Unread  # each value keeps to the limit alone, but not all of them together
    else:
        for meaning in scope.meanings(Operation("when", (formula, when))):
            assert isinstance(meaning, Operation)
            enforce(*meaning.operands)


def _is_about_the_head(scope: Scope, formula: Expression) -> bool:
    """The kinds of queries already say what their first word can be."""
    names = _names(formula)
    heads = {choice.name for choice in scope.shape.choices}
    are_heads = all(name.family in heads and not scope.shape.named(name) for name in names)
    return bool(names) and are_heads and is_operation(formula, "<", "<=", "∈")


def _with_letters_as_texts(scope: Scope, formula: Expression) -> Expression:
    """In `s_i ∈ {L, R}` the letters look like names."""
    match formula:
        case Operation("∈", (Name() as member, Operation("tuple", options))):
            letters = [
                each.family for each in options if isinstance(each, Name) and not each.indices
            ]
            if len(letters) == len(options) and any(map(is_text, scope.listed([member]))):
                return Operation("∈", (member, Operation("tuple", tuple(map(Text, letters)))))
    return formula


def _has_two_indices(scope: Scope, formula: Expression) -> bool:
    """Whether it is about any two elements, as `A_i < B_j` is."""
    names = [name for name in _names(formula) if name.indices]
    firsts = {name.indices[0] for name in names if not scope.is_whole(name)} - {ANY_INDEX}
    return len(set(filter(scope.is_index, firsts))) > 1


def _compare_unless_blank(scope: Scope, formula: Expression, when: Expression | None) -> None:
    """`A_i ≠ A_j if A_i ≠ -1` is the one such rule that can be built in."""
    blanks = {leaf for leaf in leaves(when or formula) if isinstance(leaf, Number)}
    match formula:
        case Operation("!=", (Name(family), Name(other))) if family == other and len(blanks) == 1:
            variables = scope.listed([Name(family)])
            if (
                len(variables) == 1
                and when
                and any(is_operation(each, "!=") for each in parts_of(when))
            ):
                distinct_except(variables[0], *blanks)
                return
    raise Unread


def _formula(wording: Wording, words: str) -> Expression:
    options: list[Expression] = []
    for option in re.split(r"\bor\b", words):
        items = [
            each for piece in pattern("<FLE>").findall(option) for each in wording.piece(piece)
        ]
        if pattern("<F>").search(option):
            # In `if i ≠ j, a_i ≠ a_j or b_i ≠ b_j`, the condition has joined the first option.
            claims = [each for each in items if not wording.scope.is_about_indices(each)]
            options.append(joined("and", claims if claims and " or " in words else items))
        elif isinstance(last := options[-1], Operation) and last.operator == "=":  # `c = 0 or 1`
            options += [Operation("=", (last.operands[0], value)) for value in items]
        else:
            raise Unread
    return _alternatives(options)


def _alternatives(options: list[Expression]) -> Expression:
    """In `1 ≤ k ≤ n, t = 1 or t = 2`, the bound of k is no part of the first option."""
    if len(options) == 1:
        return options[0]
    *leading, last = _conjuncts(options[0])
    chosen = {name.family for option in (last, *options[1:]) for name in _names(option)}
    always = [each for each in leading if chosen.isdisjoint(name.family for name in _names(each))]
    first = joined("and", [*(each for each in leading if each not in always), last])
    return joined("and", [*always, joined("or", [first, *options[1:]])])


def _names(formula: Expression) -> list[Name]:
    return [leaf for leaf in leaves(formula) if isinstance(leaf, Name)]


def _exists(wording: Wording, found: Found) -> bool:
    """`There is an i such that A_i = 0`."""
    if not wording.states_a_rule(found) or re.search(r"\b(?:for|if|when)\b", wording.before(found)):
        return False
    formula = _formula(wording, found["then"])
    exactly = "exactly" in found["which"]
    if (heads := selected_heads(wording, formula)) and not exactly:
        wording.shape.choices[0].required += heads
        return True
    apply_formula(wording, found, Operation("one" if exactly else "some", (formula,)))
    if pattern(r"^[^(]*[a-z] <F>").search(wording.after(found)):  # more is said of that index
        raise Unread
    return True


def _no_two(wording: Wording, found: Found) -> None:
    """`There is no pair i, j such that A_i = A_j`."""
    apply_formula(wording, found, negation(_formula(wording, found["then"])))


def _conditional(wording: Wording, found: Found) -> bool:
    if not wording.states_a_rule(found):
        return False
    _require_universal(wording, found)
    when, formula = _formula(wording, found["when"]), _formula(wording, found["then"])
    if wording.scope.is_about_indices(when):
        if is_operation(when, "or") and any(is_operation(each, "=") for each in parts_of(when)):
            raise Unread  # it holds at some places only
        apply_formula(wording, found, _with_equal_indices(formula, when))
    elif heads := selected_heads(wording, when):
        apply_formula(wording, found, formula, heads=heads)
    else:
        apply_formula(wording, found, formula, when)
    return True


def _with_equal_indices(formula: Expression, when: Expression) -> Expression:
    """`A_{i,j} = 0 if i = j` is about `A_{j,j}`, and `A_i = 0 if i = 1` about `A_1`."""
    if not (isinstance(when, Operation) and when.operator == "="):
        return formula
    index, value = when.operands

    def fixed(leaf: Expression) -> Expression:
        if not isinstance(leaf, Name):
            return leaf
        return Name(leaf.family, tuple(value if each == index else each for each in leaf.indices))

    return substituted(formula, fixed)


def _formulas(wording: Wording, found: Found) -> bool:
    formula = _formula(wording, found[0])
    before = wording.before(found)
    if wording.scope.is_about_indices(formula):
        return True
    if not wording.listed and re.search(r"\b(?:if|when|where|case) $", before):
        return False
    if not wording.listed and _is_one_case(wording, formula):
        return False
    if not wording.states_a_rule(found):
        has_constant = any(isinstance(leaf, Number) for leaf in leaves(formula))
        is_condition = re.search(r"\b(?:if|when)\b", before)
        if not has_constant or is_condition or is_operation(formula, "=", "or", "!="):
            return False
    if selected_heads(wording, formula) and _is_small(formula):
        return True
    _require_universal(wording, found)
    sums = [each.sum for each in wording.shape.variables if each.loops]
    apply_formula(wording, found, formula)
    is_sum_of_a_row = sums != [each.sum for each in wording.shape.variables if each.loops]
    if is_sum_of_a_row and re.search(OVER_INPUT, wording.words):  # each row limits only its own
        raise Unread
    return True


def _is_one_case(wording: Wording, formula: Expression) -> bool:
    """As in `t = 1 for a cat, and t = 2 for a dog`."""
    items = {item for piece in wording.sentence.pieces for item in piece}
    named = [
        item.operands[0] for item in items if isinstance(item, Operation) and item.operator == "="
    ]
    match formula:
        case Operation("=", (name, Number() | Text())):
            return named.count(name) > 1
    return False


def _require_universal(wording: Wording, found: Found) -> None:
    """What holds for some element, or for none, must not be made a rule for each."""
    if re.search(
        rf"(?:{EXISTS}|\bno\b).*(?:such|that|which|with|where)\b[^(]*$", wording.before(found)
    ):
        raise Unread


def _is_small(formula: Expression) -> bool:
    return all(leaf.value < 10 for leaf in leaves(formula) if isinstance(leaf, Number))


_INDICES = r"(?:(?:index|indices|integers?|pairs?|of|cell|square) )*(?:<V>(?: <F>| \( <F> \))?|<F>)"
_SOME_INDEX = (
    r"(?:there )?(?:is|are|exists?) (?P<which>(?:an?|at least one|exactly one|some) |)"
    rf"{_INDICES} (?:such that|with|for which)"
)
_CONDITION = rf"(?P<when>{_FORMULAS})"
_RULE = rf"(?P<then>{_FORMULAS})"
_THEN = r"(?:, |: )?(?:then )?(?:either |we have )?"

PHRASES = (
    Phrase(rf"{_SOME_INDEX} {_RULE}", _exists),
    Phrase(rf"{_RULE} (?:holds )?for (?P<which>some|at least one|exactly one) {_INDICES}", _exists),
    Phrase(rf"there (?:is|are|exists?) no {_INDICES} such that {_RULE}", _no_two),
    Phrase(rf"\b(?:if|when|{_FOR_ALL}) {_CONDITION} {_THEN}{_RULE}", _conditional),
    Phrase(rf"{_CONDITION} implies {_RULE}", _conditional),
    Phrase(
        rf"{_RULE} (?:, )?(?:\( )?(?:if|when|whenever|{_FOR_ALL}) {_CONDITION}(?! (?:if|when) )",
        _conditional,
    ),
    Phrase(_FORMULAS, _formulas),
)
