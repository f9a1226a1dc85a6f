"""What lists with dots and chains such as `1 ≤ l, r ≤ n` mean, once their parts are parsed."""

from itertools import pairwise, product

from judge.statements.math.expressions import (
    ANY_INDEX,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Unread,
)

DOTS = Operation("…")
_TURNED = {">": "<", ">=": "<="}

Group = list[Expression]


def with_series(items: Group) -> Group:
    while DOTS in items:
        at = items.index(DOTS)
        if not 0 < at < len(items) - 1:
            raise Unread
        start, stop = _run_around(items, at)
        items = [
            *items[:start],
            Operation("series", items[start], items[stop - 1]),
            *items[stop:],
        ]
    return items


def generalised(first: Expression, last: Expression) -> Expression:
    """`A_{i,1}` and `A_{i,N}` give `A_{i,*}`."""
    if isinstance(first, Name) and isinstance(last, Name) and first.family == last.family:
        pairs = zip(first.indices, last.indices, strict=False)
        return Name(first.family, tuple(a if a == b else ANY_INDEX for a, b in pairs))
    if (
        isinstance(first, Operation)
        and isinstance(last, Operation)
        and first.operator == last.operator
    ):
        return Operation(first.operator, *map(generalised, first.operands, last.operands))
    if first != last:
        raise Unread
    return first


def _family(item: Expression) -> object:
    if isinstance(item, Operation):
        return item.operator, *map(_family, item.operands)
    return item.family if isinstance(item, Name) and item.indices else type(item)


def _run_around(items: Group, dots: int) -> tuple[int, int]:
    start, stop, family = dots - 1, dots + 2, _family(items[dots - 1])
    while start and _family(items[start - 1]) == family:
        start -= 1
    # A plain name after the last may begin another run, as in `a, …, z, A, …, Z`.
    while stop < len(items) and _family(items[stop]) == family and family is not Name:
        stop += 1
    return start, stop


def is_variable(item: Expression) -> bool:
    return isinstance(item, Name) or item.operator in ("series", "abs")


def chain_relations(groups: list[Group], signs: list[str]) -> list[Expression]:
    """`signs` stand between the groups."""
    return [relation for each in _separate(groups, signs) for relation in _relations(*each)]


def _separate(groups: list[Group], signs: list[str]) -> list[tuple[list[Group], list[str]]]:
    """A comma lists variables in `1 ≤ n, m ≤ 9`, but begins a new chain in `1 ≤ n ≤ 9, m ≤ n`."""
    chains: list[tuple[list[Group], list[str]]] = [([groups[0]], [])]
    for index, (sign, group) in enumerate(zip(signs, groups[1:], strict=True)):
        own_groups, own_signs = chains[-1]
        own_signs.append(sign)
        goes_on = index + 1 < len(signs)
        from_constant = not any(map(is_variable, own_groups[-1]))
        is_list = all(map(is_variable, group)) and (from_constant or not goes_on) and sign != "!="
        is_list |= (
            from_constant
            and len(group) > 2
            and all(map(is_variable, group[:-1]))
            and not isinstance(group[-1], Number)
        )
        are_excluded = sign == "!=" and not goes_on and not any(map(is_variable, group))
        if len(group) == 1 or is_list or are_excluded:
            own_groups.append(group)
        else:
            own_groups.append(group[:1])
            chains.append(([group[1:]], []))
    return chains


def _relations(groups: list[Group], signs: list[str]) -> list[Expression]:
    found: list[Expression] = []
    if len(signs) > 1 and set(signs) == {"="}:  # each is equal to the last, which is the simplest
        return [each for group in groups[:-1] for each in _relations([group, groups[-1]], ["="])]
    while [DOTS] in groups[1:-1]:  # as in `0 < a_1 < a_2 < … < a_n ≤ 9`
        firsts, at = [group[0] for group in groups], groups.index([DOTS], 1)
        start, stop = _run_around(firsts, at)
        each, sign = generalised(firsts[start], firsts[stop - 1]), signs[at]
        found.append(Operation("ordered", each, Text(sign)))
        for edge in (start - 1, stop - 1):
            if 0 <= edge < len(signs) and signs[edge] == "=":
                found.append(Operation("=", firsts[edge], firsts[edge + 1]))
                signs[edge] = sign[0] + "="
        groups[start:stop], signs[start : stop - 1] = [[each]], []
    if signs[1:-1] == ["!="] and "=" not in signs:  # in `0 ≤ u ≠ v < n`, both have both bounds
        found += _relations(groups[1:3], ["!="])
        groups, signs = [groups[0], groups[1] + groups[2], groups[3]], [signs[0], signs[2]]
    for (lefts, rights), sign in zip(pairwise(groups), signs, strict=True):
        for left, right in product(map(each_of, lefts), map(each_of, rights)):
            sides = (right, left) if sign in _TURNED else (left, right)
            found.append(Operation(_TURNED.get(sign, sign), *sides))
    return found


def each_of(item: Expression) -> Expression:
    """`a_1, …, a_n` as `a_*`."""
    if item.operator == "series":
        return generalised(*item.operands)
    return item
