"""Claims that are formulas, and the kinds of query that they may be limited to."""

from judge.statements.claims import Holds, Query
from judge.statements.language.alphabets import spelled
from judge.statements.math.expressions import (
    ANY_INDEX,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Use,
    conjuncts,
    is_operation,
    joined,
    leaves,
    names_in,
    number,
    parts_of,
    substituted,
)
from judge.statements.solving.elements import compare_elements, distinct_except
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.names import Scope, Unread
from judge.statements.solving.neighbours import relate_neighbours, shape_square
from judge.statements.solving.site import NotMeant, Site, is_text
from judge.statements.solving.wholes import require_somewhere


def hold(site: Site, holds: Holds) -> None:
    formula, when = holds.formula, holds.when
    if site.scope.is_about_indices(formula) or _is_a_definition(formula):
        return
    if not _is_a_rule(site, holds):
        raise NotMeant
    if heads := _selected_heads(site, formula):
        if is_operation(formula, "some"):
            site.shape.choices[0].required += heads
        return
    heads = site.heads
    if when and site.scope.is_about_indices(when):
        formula, when = _at_those_indices(formula, when), None
    elif when and (selected := _selected_heads(site, when)):
        heads, when = selected, None
    apply_formula(site, formula, when, heads)


def apply_formula(
    site: Site, formula: Expression, when: Expression | None = None, heads: list[str] | None = None
) -> None:
    """With several kinds of query, a name may be in only some of them."""
    scopes = [site.scope.for_query(head) for head in heads or site.heads] or [site.scope]
    failures = 0
    for scope in scopes:
        try:
            _apply(scope, formula, when)
        except Unread:
            failures += 1
    if failures == len(scopes):
        raise Unread


def name_query(site: Site, query: Query) -> None:
    heads = [_head(site, kind) for kind in query.kinds]
    shape = site.shape
    types = [each for each in shape.variables if each.family.lower() in ("t", "type")]
    if shape.choices and set(heads) <= set(_heads(site)):
        (shape.choices[0].required if query.must_occur else site.heads).extend(heads)
    elif query.must_occur and types and types[-1].column_of and "".join(heads).isdecimal():
        # All kinds have the same form, so the head is a number.
        require_somewhere(Operation("=", (Use(types[-1]), number(int(heads[0])))))
    else:
        raise Unread if site.is_firm else NotMeant


def _heads(site: Site) -> list[str]:
    return [branch.head for choice in site.shape.choices[:1] for branch in choice.branches]


def _head(site: Site, kind: str | int) -> str:
    if isinstance(kind, str):
        return kind
    heads = _heads(site)
    return heads[kind] if kind < len(heads) else str(kind + 1)


def _selected_heads(site: Site, formula: Expression) -> list[str]:
    """As in `t = 1`, where `t` stands for the head and so is no variable."""
    if any(map(site.shape.named, names_in(formula))):
        return []
    constants = tuple(leaf for leaf in leaves(formula) if not isinstance(leaf, Name))
    return [text for text in spelled(constants) if text in _heads(site)]


def _is_a_definition(formula: Expression) -> bool:
    """`A = (A_1, …, A_N)` only says what A stands for."""
    match formula:
        case Operation("=", (Name(family, ()), Operation("tuple" | "series") as elements)):
            return {name.family for name in names_in(elements)} == {family}
    return False


def _is_a_rule(site: Site, holds: Holds) -> bool:
    """Outside brackets and lists of rules, a formula often only says what a value means."""
    items = site.sentence.items(site.sentence.words)
    match holds.formula, holds.when:
        case Operation("=", (name, Number() | Text())), None if site.passage.section == "input":
            equalities = [each for each in items if isinstance(each, Operation) and each[0] == "="]
            if sum(each.operands[0] == name for each in equalities) > 1:
                return False  # as in `t = 1 for a cat, and t = 2 for a dog`
    if site.is_firm:
        return True
    if is_operation(holds.formula, "=", "or"):
        return not (site.before or site.after.strip(" .;"))
    written = site.sentence.items(site.words)
    has_constant = any(isinstance(leaf, Number) for item in written for leaf in leaves(item))
    return has_constant or not site.only_explains


def _at_those_indices(formula: Expression, when: Expression) -> Expression:
    """`A_{i,j} = 0 if i = j` is about `A_{j,j}`. A range is taken to cover all elements."""
    if not any(is_operation(each, "=") for each in parts_of(when)):
        return formula
    if not (isinstance(when, Operation) and when.operator == "="):
        raise Unread
    index, value = when.operands

    def fixed(leaf: Expression) -> Expression:
        if not isinstance(leaf, Name):
            return leaf
        return Name(leaf.family, tuple(value if each == index else each for each in leaf.indices))

    return substituted(formula, fixed)


def _apply(scope: Scope, formula: Expression, when: Expression | None) -> None:
    formula = _with_letters_as_texts(scope, _without_index_ranges(scope, formula))
    if _is_about_the_head(scope, formula):
        return
    comparisons = (shape_square, compare_elements, relate_neighbours)
    if when is None and any(compare(scope, formula) for compare in comparisons):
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


def _without_index_ranges(scope: Scope, formula: Expression) -> Expression:
    """In `i ≠ j, a_i ≠ a_j or b_i ≠ b_j`, the range has joined the first option."""
    match formula:
        case Operation("or" | "some" | "one" as joint, options):
            parts = (
                [each for each in conjuncts(option) if not scope.is_about_indices(each)] or [option]
                for option in options
            )
            return Operation(joint, tuple(joined("and", each) for each in parts))
    return formula


def _is_about_the_head(scope: Scope, formula: Expression) -> bool:
    """The kinds of queries already say what their first word can be."""
    names = names_in(formula)
    heads = {choice.name for choice in scope.shape.choices}
    are_heads = all(name.family in heads and not scope.shape.named(name) for name in names)
    return bool(names) and are_heads and is_operation(formula, "<", "<=", "∈")


def _with_letters_as_texts(scope: Scope, formula: Expression) -> Expression:
    """In `s_i ∈ {L, R}` the letters look like names."""
    match formula:
        case Operation("∈", (Name() as member, Operation("tuple", options))):
            letters = [each[0] for each in options if isinstance(each, Name) and not each.indices]
            if len(letters) == len(options) and any(map(is_text, scope.listed([member]))):
                return Operation("∈", (member, Operation("tuple", tuple(map(Text, letters)))))
    return formula


def _has_two_indices(scope: Scope, formula: Expression) -> bool:
    """Whether it is about any two elements, as `A_i < B_j` is."""
    names = [name for name in names_in(formula) if name.indices]
    firsts = {name.indices[0] for name in names if not scope.is_whole(name)} - {ANY_INDEX}
    return len(set(filter(scope.is_index, firsts))) > 1


def _compare_unless_blank(scope: Scope, formula: Expression, when: Expression | None) -> None:
    """`A_i ≠ A_j if A_i ≠ -1` is the one such rule that can be built in."""
    match formula, when:
        case Operation("!=", (Name(family), Name(other))), Operation() if family == other:
            blanks = {leaf for leaf in leaves(when) if isinstance(leaf, Number)}
            variables = scope.listed([Name(family)])
            excludes = any(is_operation(each, "!=") for each in parts_of(when))
            if excludes and len(variables) == len(blanks) == 1:
                distinct_except(variables[0], *blanks)
                return
    raise Unread
