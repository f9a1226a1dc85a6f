"""Which variables a formula's names stand for."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from judge.statements.math.chains import generalised
from judge.statements.math.expressions import (
    ANY_INDEX,
    Expression,
    Name,
    Number,
    Operation,
    Position,
    Use,
    is_operation,
    leaves,
    substituted,
)
from judge.statements.shape import Shape, Variable, key_of

_MOST_MEANINGS = 64
_USUAL_INDICES = ("i", "j", "k", "q", "l", "*")


class Unread(Exception):
    """The rule cannot be enforced."""


class Scope:
    """The place of a sentence. There, a name means what was introduced last."""

    def __init__(self, shape: Shape, sentence: int, subscripts: set[str], head: str = "") -> None:
        self.shape = shape
        self._sentence = sentence
        self._subscripts = subscripts  # the letters that the sentence uses as indices
        self._head = head  # of the only kind of query that is meant

    def for_query(self, head: str) -> "Scope":
        return Scope(self.shape, self._sentence, self._subscripts, head)

    def variables(self, name: Name) -> list[Variable]:
        found = self.shape.named(name)
        if self._head:
            found = [each for each in found if each.head in ("", self._head)]
        if not found and (unnamed := self._unnamed(name)):
            unnamed.name = name.family
            return [unnamed]
        if own := [each for each in found if each.sentence == self._sentence]:
            return own
        earlier = [each.sentence for each in found if each.sentence <= self._sentence]
        if earlier and not any(each.head for each in found):
            return [each for each in found if each.sentence == max(earlier)]
        return found

    def listed(self, items: Sequence[Expression]) -> list[Variable]:
        """The variables in a list such as `n, a_1, …, a_n` or `(x_i, y_i)`."""
        found: list[Variable] = []
        for item in items:
            match item:
                case Operation("series", (first, last)) if not isinstance(first, Number):
                    found += self.listed([generalised(first, last)])
                case Operation("tuple", parts):
                    found += self.listed(parts)
                case Name() if self.shape.named(item):
                    found += self.variables(item)
        return list(dict.fromkeys(found))

    def is_index(self, leaf: Expression) -> bool:
        if not isinstance(leaf, Name) or leaf.family in self.shape.lengths:
            return False
        letter = leaf.family.rstrip("'")
        namesakes = [each for each in self.shape.variables if each.name == leaf.family]
        if any(not each.head or letter not in self._subscripts for each in namesakes):
            return False
        if leaf.indices:  # such as i_1
            return letter in ("i", "j") and not self.shape.named(leaf)
        if letter in self._subscripts and letter.islower():
            return letter == "i" or all(each.family != letter for each in self.shape.variables)
        return letter in _USUAL_INDICES and (letter == "i" or not self.shape.named(leaf))

    def is_whole(self, name: Name) -> bool:
        """Whether its indices are only a part of a variable's name, as in `x_1` or `x_s`."""
        return bool(name.indices) and any(
            each.name == key_of(name) for each in self.shape.variables
        )

    def has_index(self, expression: Expression) -> bool:
        return any(map(self.is_index, leaves(expression)))

    def is_about_indices(self, formula: Expression) -> bool:
        """Such as `1 ≤ i ≤ N` or `i ≠ j`, which say only for which elements a rule holds."""
        if not isinstance(formula, Operation):
            return False
        if formula.operator in ("and", "or"):
            return all(map(self.is_about_indices, formula.operands))
        sides = [
            side.operands[0] if isinstance(side, Operation) and side.operator == "tuple" else side
            for side in formula.operands
        ]
        if "<" in formula.operator and self._counts_up_to(*sides):
            return True
        names = [leaf for side in sides for leaf in leaves(side) if isinstance(leaf, Name)]
        if any(name.indices and not self.is_index(name) for name in names):
            return False
        return not names or any(map(self.is_index, sides))

    def meaning(self, expression: Expression) -> Expression:
        return next(self.meanings(expression))

    def meanings(self, expression: Expression) -> Iterator[Expression]:
        """With each name replaced by a variable. `x_i` may mean both `x_1` and `x_2`."""
        expression = substituted(substituted(expression, self._as_length), self._as_product)
        names = [leaf for leaf in leaves(expression) if isinstance(leaf, Name)]
        options = {name: self.variables(name) for name in names if not self.is_index(name)}
        found = False
        for count, variables in enumerate(product(*options.values())):
            if count > _MOST_MEANINGS:
                raise Unread
            chosen = dict(zip(options, variables, strict=True))
            if _go_together(chosen, options):
                found = True
                yield substituted(expression, partial(self._resolved, chosen))
        if not found:
            raise Unread

    def _counts_up_to(self, index: Expression, count: Expression) -> bool:
        """Such as `j ≤ L_i`."""
        own = isinstance(index, Name) and index.family in subscripts_in(count)
        return self.is_index(index) and not own

    def _resolved(self, chosen: dict[Name, Variable], leaf: Expression) -> Expression:
        if not isinstance(leaf, Name):
            return leaf
        owner = max(chosen.values(), key=lambda each: each.order, default=None)
        if owner is None:
            raise Unread
        return self._use(leaf, chosen[leaf], owner) if leaf in chosen else _position(leaf, owner)

    def _unnamed(self, name: Name) -> Variable | None:
        """In `contains n integers (1 ≤ a_i ≤ 9)`, only the bound names the row."""
        if name.family in ("i", "j") or is_operation(self._as_product(name), "*"):
            return None
        unnamed = [each for each in self.shape.variables if not each.name]
        here = [each for each in unnamed if each.sentence == self._sentence]
        earlier = [each for each in unnamed if each.sentence < self._sentence]
        return next(iter(here + earlier[-1:]), None)

    def _as_length(self, leaf: Expression) -> Expression:
        if isinstance(leaf, Name) and not leaf.indices and leaf.family in self.shape.lengths:
            return self.shape.lengths[leaf.family]
        return leaf

    def _as_product(self, leaf: Expression) -> Expression:
        """`nm` is a product, unless a variable has that name."""
        if not isinstance(leaf, Name) or len(leaf.family) not in (2, 3) or self.shape.named(leaf):
            return leaf
        first, rest = Name(leaf.family[0]), Name(leaf.family[1:], leaf.indices)
        others = self._as_product(rest)
        if self.shape.named(first) and (others != rest or self.shape.named(rest)):
            return Operation("*", (first, others))
        return leaf

    def _use(self, name: Name, variable: Variable, owner: Variable) -> Use:
        """An index that is no part of the variable's name picks an element."""
        indices = _free_indices(name, variable)
        if any(isinstance(each, Operation) and self.has_index(each) for each in indices):
            raise Unread
        fixed = [each for each in indices if self.is_fixed(each)]
        if fixed and len(fixed) == len(indices):
            return Use(variable, tuple(map(self.meaning, fixed)))
        if fixed and fixed[-1] is indices[-1]:
            return Use(variable, (ANY_INDEX, self.meaning(fixed[-1])))
        if fixed or len(set(indices) - {ANY_INDEX}) < len(indices) - indices.count(ANY_INDEX):
            raise Unread  # one row, or the diagonal
        if variable.kind == "text" and len(indices) > bool(variable.column_of):
            return Use(variable, (ANY_INDEX,))
        if variable.is_row and variable is not owner and indices:
            return Use(variable, (_position(ANY_INDEX, owner),))
        return Use(variable)

    def is_fixed(self, index: Expression) -> bool:
        """Whether the index picks one element, and does not run over all."""
        if not isinstance(index, Name):
            return True
        values = [each for each in self.shape.named(index) if each.count is None]
        return not self.is_index(index) and any(
            index.indices or not each.column_of for each in values
        )


def subscripts_in(expression: Expression) -> Iterator[str]:
    for leaf in leaves(expression):
        for index in leaf.indices if isinstance(leaf, Name) else ():
            yield from (each.family for each in leaves(index) if isinstance(each, Name))


def _free_indices(name: Name, variable: Variable) -> list[Expression]:
    if variable.name == key_of(name):
        return []
    own = variable.name.split("_")[1:]
    return [
        each for each in name.indices if not (isinstance(each, Number) and str(each.value) in own)
    ]


def _position(index: Name, owner: Variable) -> Position:
    if owner.count is not None and (index.family != "i" or not owner.column_of):
        return Position(owner)
    if owner.column_of:
        return Position(owner.column_of)
    raise Unread


def _go_together(chosen: dict[Name, Variable], options: dict[Name, list[Variable]]) -> bool:
    """Variables of different queries do not. Nor do `x_1` and `y_2`, for `x_i` and `y_i`."""
    heads = {each.head for each in chosen.values() if each.head}
    for name, variable in chosen.items():
        if not variable.head and any(other.head in heads for other in options[name]):
            return False  # the query has a value of that name itself
    numbers = {
        each.name.partition("_")[2]
        for name, each in chosen.items()
        if "_" in each.name
        and key_of(name) != each.name
        and not any(isinstance(index, Number) for index in name.indices)
    }
    return len(heads) <= 1 and len(numbers) <= 1
