"""The calls for a string and for a word."""

from judge.statements.math.expressions import Expression, Use, leaves
from judge.statements.math.printing import alphabet, options, quoted
from judge.statements.shape import Variable
from judge.statements.writing.namespace import Namespace, Unbounded, bounds_of, call, label, refuse

_MOST_LISTED = 4  # letters with the same count


def text_call(space: Namespace, variable: Variable) -> str:
    name = label(variable)
    if variable.words and not variable.joined:
        refuse(variable.counts, variable.only_at, variable.never_at)
        return call("choice", options(variable.words) + _slice(space, variable), name=name)
    letters = letters_of(space, variable)
    length = exact_length(space, variable)
    total = variable.total and space.code(variable.total[1])
    if length is None:
        length = f"({', '.join(space.ends(variable))})"
    else:
        refuse(total)
    if "balanced" in variable.traits:
        refuse(total, variable.counts)
        return call("brackets", length, name=name)
    return call(
        "string",
        length,
        letters,
        total=total,
        counts=counts_of(space, variable),
        distinct="distinct" in variable.traits and not variable.is_row,
        neighbours_differ="neighbours_differ" in variable.traits and not variable.is_row,
        first=_letters_at(variable, 0),
        last=_letters_at(variable, -1),
        at=_inner_letters(variable),
        name=name,
    )


def letters_of(space: Namespace, variable: Variable) -> str:
    if not (letters := variable.letters or variable.words):
        raise Unbounded(variable)
    return alphabet(letters) + _slice(space, variable)


def exact_length(space: Namespace, variable: Variable) -> str | None:
    """None if the length is free within a range."""
    if variable.count is not None and variable.joined:
        return space.code(variable.count)
    low, high = bounds_of(variable)
    for bound in variable.lows:
        uses = [leaf for leaf in leaves(bound.expression) if isinstance(leaf, Use)]
        if bound in variable.highs and bound.when is None and all(map(variable.can_see, uses)):
            return space.code(bound.expression)
    return space.code(low) if low == high else None


def counts_of(space: Namespace, variable: Variable) -> str | None:
    if variable.rearranges:
        return f"Counter({space.names[variable.rearranges]})"
    amounts = set(variable.counts.values())
    if len(variable.counts) > _MOST_LISTED and len(amounts) == 1:
        return f"dict.fromkeys({alphabet(list(variable.counts))}, {span(space, amounts.pop())})"
    pairs = [f"{quoted(letter)}: {span(space, ends)}" for letter, ends in variable.counts.items()]
    return f"{{{', '.join(pairs)}}}" if pairs else None


def span(space: Namespace, ends: tuple[Expression | None, Expression | None]) -> str:
    low, high = ("None" if end is None else space.code(end) for end in ends)
    return low if low == high else f"({low}, {high})"


def _slice(space: Namespace, variable: Variable) -> str:
    return f"[:{space.code(variable.letters_used)}]" if variable.letters_used else ""


def _inner_letters(variable: Variable) -> str | None:
    places = sorted({*variable.only_at, *variable.never_at} - {0, -1})
    pairs = [f"{place}: {letters}" for place in places if (letters := _letters_at(variable, place))]
    return f"{{{', '.join(pairs)}}}" if pairs else None


def _letters_at(variable: Variable, place: int) -> str | None:
    letters = variable.only_at.get(place, variable.letters)
    allowed = [letter for letter in letters if letter not in variable.never_at.get(place, ())]
    return None if allowed == variable.letters else alphabet(allowed)
