"""Which variables a formula's names stand for."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from judge.statements.math.chains import each_of
from judge.statements.math.expressions import ANY_INDEX, Expression, Name, Number, Operation, Unread
from judge.statements.shape import Position, Shape, Use, Variable

_MOST_MEANINGS = 64


class Scope(NamedTuple):
    """The place of a sentence. There, a name means what was introduced last."""

    shape: Shape
    sentence: int
    subscripts: set[str]  # the letters that the sentence uses as indices
    may_name: bool  # its formulas may give names to values that have none
    head: str = ""  # of the only kind of query that is meant

    def variables(self, name: Name) -> list[Variable]:
        found = [
            each for each in self.shape.named(name) if self.head in ("", each.head or self.head)
        ]
        if not found and self.may_name and (unnamed := self._unnamed(name)):
            unnamed.name = name.family
            return [unnamed]
        if own := [each for each in found if each.sentence == self.sentence]:
            return own
        latest = {each.name: each.sentence for each in found if each.sentence < self.sentence}
        earlier = [each for each in found if each.sentence == latest.get(each.name)]
        return found if any(each.head for each in found) else earlier or found

    def listed(self, items: Sequence[Expression]) -> list[Variable]:
        """The variables in a list such as `n, a_1, …, a_n` or `(x_i, y_i)`."""
        found: list[Variable] = []
        for item in items:
            match item:
                case Operation("series", (first, _)) if not isinstance(first, Number):
                    found += self.listed([each_of(item)])
                case Operation("tuple", parts):
                    found += self.listed(parts)
                case Name() if self.shape.named(item):
                    found += self.variables(item)
        return list(dict.fromkeys(found))

    def is_index(self, leaf: Expression) -> bool:
        if not isinstance(leaf, Name) or leaf.family in self.shape.lengths:
            return False
        letter = leaf.family.rstrip("'")
        # A query may have a value that is called i. Outside that query, i is still an index.
        here = [each for each in self.shape.variables if each.sentence == self.sentence]
        is_outside = not all(each.head for each in here) if here else letter in self.subscripts
        if any(
            each.name == leaf.family and not (each.head and is_outside)
            for each in self.shape.variables
        ):
            return False
        if leaf.indices:  # such as i_1
            return letter in ("i", "j") and not self.shape.named(leaf)
        if letter in self.subscripts and letter.islower():
            return letter == "i" or all(each.family != letter for each in self.shape.variables)
        may_be_a_value = letter in ("k", "q", "l") and not all(each.name for each in here)
        is_usual = letter in ("j", "k", "q", "l", "*") and not self.shape.named(leaf)
        return letter == "i" or (is_usual and not may_be_a_value)

    def indices_in(self, expression: Expression) -> list[Name]:
        return list(filter(self.is_index, expression.find(Name)))

    def is_fixed(self, index: Expression) -> bool:
        """Whether the index picks one element, and does not run over all."""
        if not isinstance(index, Name):
            return not self.indices_in(index)
        values = [each for each in self.shape.named(index) if each.count is None]
        is_one_value = any(index.indices or not each.column_of for each in values)
        return is_one_value and not self.is_index(index)

    def is_whole(self, name: Name) -> bool:
        """Whether its indices are only a part of a variable's name, as in `x_1` or `x_s`."""
        return any(each.name == name.key for each in self.shape.variables)

    def is_about_indices(self, formula: Expression) -> bool:
        """Such as `1 ≤ i ≤ N` or `i ≠ j`, which say only for which elements a rule holds."""
        if formula.operator in ("and", "or"):
            return all(map(self.is_about_indices, formula.operands))
        sides = [
            each.operands[0] if each.operator == "tuple" else each for each in formula.operands
        ]
        match sides:
            case [Name() as value, Name("i", ())] if self._is_a_new_column(value):
                return False  # such as `p < i`, where p is on the i-th line
            case [Name(letter) as index, count] if "<" in formula.operator and self.is_index(index):
                if letter not in subscripts_in(count):
                    return True  # such as `j ≤ L_i`
        names = [name for side in sides for name in side.find(Name)]
        if not sides or any(name.indices and not self.is_index(name) for name in names):
            return False
        return not names or any(map(self.is_index, sides))

    def _is_a_new_column(self, name: Name) -> bool:
        variables = self.shape.named(name)
        return any(each.sentence == self.sentence and each.column_of for each in variables)

    def meaning(self, expression: Expression) -> Expression:
        return self.meanings(expression)[0]

    def meanings(self, expression: Expression) -> list[Expression]:
        """With each name replaced by a variable. `x_i` may mean both `x_1` and `x_2`."""
        expression = expression.replaced(self._written_out)
        names = [name for name in expression.find(Name) if not self.is_index(name)]
        options = {name: self.variables(name) for name in names}
        choices = list(islice(product(*options.values()), _MOST_MEANINGS))
        meanings = [
            expression.replaced(partial(self._resolved, chosen))
            for chosen in (dict(zip(options, each, strict=True)) for each in choices)
            if _go_together(chosen, options)
        ]
        if not meanings or len(choices) == _MOST_MEANINGS:
            raise Unread
        return meanings

    def _written_out(self, leaf: Expression) -> Expression:
        """A name may stand for a length. `nm` is a product, unless a variable has that name."""
        if not isinstance(leaf, Name):
            return leaf
        if leaf.key in self.shape.lengths:
            return self.shape.lengths[leaf.key]
        if len(leaf.family) not in (2, 3) or self.shape.named(leaf):
            return leaf
        first, rest = Name(leaf.family[0]), Name(leaf.family[1:], leaf.indices)
        others = self._written_out(rest)
        are_known = self.shape.named(first) and (others != rest or self.shape.named(rest))
        return first * others if are_known else leaf

    def _unnamed(self, name: Name) -> Variable | None:
        """In `contains n integers (1 ≤ a_i ≤ 9)`, only the bound names the row."""
        unnamed = [each for each in self.shape.variables if not each.name]
        here = [each for each in unnamed if each.sentence == self.sentence]
        earlier = [each for each in unnamed if each.sentence < self.sentence]
        return None if name.family in ("i", "j") else next(iter(here + earlier[-1:]), None)

    def _resolved(self, chosen: dict[Name, Variable], leaf: Expression) -> Expression:
        if not isinstance(leaf, Name):
            return leaf
        if not chosen:
            raise Unread
        if leaf not in chosen and leaf.family not in (*self.subscripts, "i", "j"):
            raise Unread  # it only looks like an index
        owner = max(chosen.values(), key=lambda each: each.order)
        return self._use(leaf, chosen[leaf], owner) if leaf in chosen else _position(leaf, owner)

    def _use(self, name: Name, variable: Variable, owner: Variable) -> Use:
        """An index that is no part of the variable's name picks an element."""
        labels = variable.name.split("_")[1:]
        indices = [each for each in name.indices if str(each.value) not in labels]
        if variable.name == name.key:
            return Use(variable)
        if all(map(self.is_fixed, indices)):
            return Use(variable, tuple(map(self.meaning, indices)))
        letters = [each for each in indices if each != ANY_INDEX]
        if any(map(self.is_fixed, indices)) or len(set(letters)) < len(letters):
            raise Unread  # one row, or the diagonal
        if not all(isinstance(each, Name) for each in indices):  # as in `A_{i-1}`
            step = (indices[0] - self.indices_in(indices[0])[0]).value if len(indices) == 1 else 0
            is_of_a_line = variable.dimensions == 2 and (variable.count or variable.is_string)
            if not step or step > 0 or is_of_a_line or variable.head or not variable.run:
                raise Unread
            return Use(variable, (_position(ANY_INDEX, owner) + step,))
        if variable.is_text and len(indices) > bool(variable.run):
            return Use(variable, (ANY_INDEX,))
        is_other_row = variable.is_row and variable is not owner
        return Use(variable, (_position(ANY_INDEX, owner),) if is_other_row else ())


def subscripts_in(expression: Expression) -> Iterator[str]:
    for name in expression.find(Name):
        yield from (each.family for index in name.indices for each in index.find(Name))


def _position(index: Name, owner: Variable) -> Position:
    if owner.count is not None and (index.family != "i" or not owner.column_of):
        return Position(owner)
    if owner.column_of:
        return Position(owner.column_of)
    raise Unread


def _go_together(chosen: dict[Name, Variable], options: dict[Name, list[Variable]]) -> bool:
    """Namesakes in different queries or loops do not. Nor do `x_1` and `y_2`, for `x_i`, `y_i`."""
    heads = {each.head for each in chosen.values() if each.head}
    labels = set()
    for name, variable in chosen.items():
        if not variable.head and any(other.head in heads for other in options[name]):
            return False  # the query has a value of that name itself
        is_numbered = any(isinstance(index, Number) for index in name.indices)
        if "_" in variable.name and name.key != variable.name and not is_numbered:
            labels.add(variable.name.partition("_")[2])
    loops = {each.column_of for name, each in chosen.items() if len(options[name]) > 1}
    return len(heads) <= 1 and len(labels) <= 1 and len(loops - {None}) <= 1
