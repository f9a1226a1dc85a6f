"""Claims that are formulas, and the kinds of query that they may be limited to."""

import re

from judge.statements.claims import Holds, Query
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import pattern
from judge.statements.language.vocabulary import ORDINALS
from judge.statements.math.expressions import (
    ANY_INDEX,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Unread,
)
from judge.statements.shape import Use
from judge.statements.solving.elements import compare_elements
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.names import Scope
from judge.statements.solving.site import NotMeant, Site

_ONLY_LINKS = r"(?:\b(?:also|note|that|and|moreover|we|have|holds|always)\b|[ .,;])*"


def hold(site: Site, holds: Holds) -> None:
    formula, when = holds.formula, holds.when or _case_of(site)
    if site.scope.is_about_indices(formula):
        return
    if not _is_a_rule(site, holds):
        raise NotMeant
    if selected := _selected_heads(site, formula):
        site.shape.choices[0].required += selected if formula.operator == "some" else []
        return
    if when and site.scope.is_about_indices(when):
        if when.operator == "=":  # `A_{i,j} = 0 if i = j` is about `A_{j,j}`
            formula = _with_index(formula, *when.operands)
        elif when.has("="):
            raise Unread
        when = None  # a range is taken to cover all elements
    apply_formula(site, formula, when)


def _case_of(site: Site) -> Expression | None:
    """In `If t = 1, x is a seat (1 ≤ x ≤ n)`, the bound holds for that case only."""
    is_otherwise = site.passage.section == "input" and site.before.startswith("otherwise")
    sentence = site.passages[site.passage.position - 1].sentence if is_otherwise else site.sentence
    opening = pattern(r"(?:if|when) <F> (?!.*\b(?:if|when|otherwise)\b)").match(sentence.words)
    match sentence.items(opening[0]) if opening else []:
        case [Operation("=", (Name() as selector, _)) as case] if site.shape.named(selector):
            return case.negated() if is_otherwise else case
    return None


def apply_formula(site: Site, formula: Expression, when: Expression | None = None) -> None:
    """With several kinds of query, a name may be in only some of them."""
    scopes = [site.scope._replace(head=head) for head in site.heads or [""]]
    failures = 0
    for scope in scopes:
        try:
            _apply(scope, _with_letters_as_texts(scope, formula), when)
        except Unread:
            failures += 1
    if failures == len(scopes):
        raise Unread


def name_query(site: Site, query: Query) -> None:
    known = _heads(site)
    by_place = [*known, *(str(place + 1) for place in range(len(known), len(ORDINALS)))]
    heads = [kind if isinstance(kind, str) else by_place[kind] for kind in query.kinds]
    types = [each for each in site.shape.variables if each.family.lower() in ("t", "type")]
    if known and set(heads) <= set(known):
        (site.shape.choices[0].required if query.must_occur else site.heads).extend(heads)
    elif query.must_occur and types and types[-1].column_of and heads:
        # All kinds have the same form, so the head is an ordinary value.
        enforce(Operation("some", Operation("=", Use(types[-1]), Text(heads[0]))))
    else:
        raise Unread if site.is_firm else NotMeant


def _heads(site: Site) -> list[str]:
    return [branch.head for choice in site.shape.choices[:1] for branch in choice.branches]


def _selected_heads(site: Site, formula: Expression) -> list[str]:
    """As in `t = 1`, where `t` stands for the head and so is no variable."""
    if any(map(site.shape.named, formula.find(Name))):
        return []
    constants = [part for part in formula.parts() if isinstance(part, Number | Text)]
    return [text for text in spelled(constants) if text in _heads(site)]


def _is_a_rule(site: Site, holds: Holds) -> bool:
    """Outside brackets and lists of rules, a formula often only says what a value means."""
    match holds.formula, holds.when:
        case Operation("=", (name, Number() | Text())), None if site.passage.section == "input":
            items = site.sentence.items(site.sentence.words)
            if sum(each.operator == "=" and each.operands[0] == name for each in items) > 1:
                return False  # as in `t = 1 for a cat, and t = 2 for a dog`
    if site.is_firm:
        return True
    if site.before == "for" and not holds.when:
        return False  # as in `for h > 5, the lamp is tall`
    if holds.formula.operator in ("=", "or"):
        is_beside_a_bound = any(each.operator != "=" for each in site.sentence.items(site.words))
        is_alone = re.fullmatch(_ONLY_LINKS, f"{site.before} {site.after}")
        return bool(is_alone) or (is_beside_a_bound and not site.only_explains)
    has_constant = any(item.find(Number) for item in site.sentence.items(site.words))
    return has_constant or not site.only_explains


def _with_index(formula: Expression, old: Expression, new: Expression) -> Expression:
    def replace(leaf: Expression) -> Expression:
        if leaf == old or not isinstance(leaf, Name):
            return leaf.swapped(old, new)
        return Name(leaf.family, tuple(index.swapped(old, new) + 0 for index in leaf.indices))

    return formula.replaced(replace)


def _with_letters_as_texts(scope: Scope, formula: Expression) -> Expression:
    """In `s_i ∈ {L, R}` the letters look like names. In `u ∈ {s, t}` they may name strings."""
    match formula:
        case Operation("∈", (member, Operation("tuple", options))):
            if sum(each.is_text for each in scope.listed(options)) == len(options):
                return formula
            letters = [text for each in options for text in spelled([each])]
            if len(letters) >= len(options) and any(v.is_text for v in scope.listed([member])):
                return Operation("∈", member, Operation("tuple", *map(Text, letters)))
    return formula


def _apply(scope: Scope, formula: Expression, when: Expression | None) -> None:
    names = formula.find(Name)
    if compare_elements(scope, formula, when):
        return
    for index in (index for name in names for index in name.indices):
        for letter in scope.indices_in(index):
            if ((index - letter).value or 0) > 0:  # the rule is tested at its last element
                _apply(scope, _with_index(formula, letter, letter - (index - letter)), when)
                return
    firsts = [name.indices[0] for name in names if name.indices and not scope.is_whole(name)]
    if len({letter for index in firsts for letter in scope.indices_in(index)} - {ANY_INDEX}) > 1:
        raise Unread  # it is about any two elements, as `A_i < B_j` is
    meanings = scope.meanings(Operation("when", formula, *[when] if when else []))
    for meaning in meanings:
        enforce(*meaning.operands)
    if len(meanings) > 1 and formula.has("sum"):
        raise Unread  # each value keeps to the limit alone, but not all of them together
