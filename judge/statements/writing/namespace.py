"""The Python names of a shape's variables, and expressions written with them."""

from collections.abc import Iterable, Iterator

from judge.statements.math.expressions import (
    Expression,
    Operation,
    Position,
    Recall,
    Text,
    Use,
    leaves,
    minus,
)
from judge.statements.math.printing import identifier, quoted, spell
from judge.statements.shape import Loop, Shape, Unsuitable, Variable
from judge.statements.solving.bounds import usable_bound

NEWLINE = "io.newline()"
_INDICES = ("i", "j", "i3", "i4", "i5", "i6")
_LONGEST_LABEL = 20
_MEMORIES = {"by index": "{}_at", "set": "all_{}", "list": "all_{}"}


class Unbounded(Unsuitable):
    def __init__(self, variable: Variable) -> None:
        super().__init__(f"{variable.called} has no bounds")


class Namespace:
    def __init__(self, shape: Shape) -> None:
        self.names: dict[Variable, str] = {}
        self.indices: dict[Loop | Variable, str] = {}
        self._taken: set[str] = set()
        for variable in shape.variables:
            self.names[variable] = self._reusable(variable) or self.fresh(variable.name)
        self._own_names = dict(self.names)  # `names` comes to mean a row once that is finished

    def fresh(self, name: str) -> str:
        fresh = identifier(name, self._taken)
        self._taken.add(fresh)
        return fresh

    def code(self, expression: Expression, tightness: int = 0) -> str:
        return spell(expression, self._leaf, tightness)

    def ends(self, variable: Variable) -> list[str]:
        return list(map(self.code, bounds_of(variable)))

    def memory(self, variable: Variable, what: str) -> str:
        """The name under which some of the variable's earlier values are kept."""
        return _MEMORIES[what].format(self._own_names[variable])

    def index(self, variable: Variable) -> str:
        assert variable.run
        return self.indices[variable.run]

    def for_line(self, over: Loop | Variable, stop: Expression, depth: int) -> str:
        index = self.indices[over] = _INDICES[min(depth, len(_INDICES) - 1)]
        return f"for {index} in range({over.first}, {self.code(stop)}):"

    def _reusable(self, variable: Variable) -> str | None:
        """In different queries one name can serve twice."""
        for other, name in self.names.items():
            if variable.name and other.name == variable.name and not variable.can_see(Use(other)):
                return name
        return None

    def _leaf(self, expression: Expression) -> str | None:
        match expression:
            case Operation("abs", (Use(Variable(kind="text") as variable, ()),)):
                return f"len({self.names[variable]})"
            case Use(variable, (index,)) if variable.column_of and variable.dimensions == 1:
                return f"{self.memory(variable, 'by index')}[{self.code(index)}]"
            case Use(variable, element):
                loop = variable.column_of
                starts = [loop.first] if loop and len(element) > 1 else []
                places = map(minus, element, [*starts, variable.first])
                return self.names[variable] + "".join(f"[{self.code(each)}]" for each in places)
            case Position(of):
                return self.indices.get(of)
            case Recall("every", variable):
                return self._every(variable)
            case Recall("set", variable):
                return self.memory(variable, "set")
            case Recall("previous", variable):
                return f"{self.memory(variable, 'by index')}[{self.index(variable)} - 1]"
            case Operation("over", (Text(function), term, Recall(_, variable))):
                return self._over(function, term, variable)
        return None

    def _every(self, variable: Variable) -> str:
        name = self.names[variable]
        if variable.dimensions == 2:
            return f'"".join({name})' if variable.kind == "text" else f"sum({name}, [])"
        return f"{self.memory(variable, 'by index')}.values()" if variable.column_of else name

    def _over(self, function: str, term: Expression, variable: Variable) -> str:
        values = self._every(variable)
        if term == Use(variable):
            return f"{function}({'*' if function == 'gcd' else ''}{values})"
        each = spell(term, lambda leaf: "each" if leaf == Use(variable) else self._leaf(leaf))
        return f"{function}({each} for each in {values})"


def bounds_of(variable: Variable) -> tuple[Expression, Expression]:
    low, high = usable_bound(variable, upper=False), usable_bound(variable, upper=True)
    if low is None or high is None:
        raise Unbounded(variable)
    return low, high


def depends_on(variable: Variable) -> Iterator[Expression]:
    """The values and the positions that are needed to choose it."""
    ends = [usable_bound(variable, upper=upper) for upper in (False, True)]
    counts = [end for pair in variable.counts.values() for end in pair]
    for expression in filter(None, [*ends, *counts, variable.count, *variable.tests]):
        yield from _all_leaves(expression)


def _all_leaves(expression: Expression) -> Iterator[Expression]:
    for leaf in leaves(expression):
        yield leaf
        for index in leaf.element if isinstance(leaf, Use) else ():
            yield from _all_leaves(index)


def label(variable: Variable) -> str | None:
    return quoted(variable.name[:_LONGEST_LABEL]) if variable.name else None


def call(method: str, *arguments: str, **options: object) -> str:
    """An option that is None or False is left out."""
    given = [
        f"{name}={value}"
        for name, value in options.items()
        if value is not None and value is not False
    ]
    return f"io.{method}({', '.join([*arguments, *given])})"


def require(condition: str) -> str:
    return call("require", condition, quoted(condition))


def refuse(*rules: object) -> None:
    """For the rules that the call being written has no way to state."""
    if any(rules):
        raise Unsuitable("a rule cannot be built into this part of the input")


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
