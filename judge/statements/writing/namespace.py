"""The Python names of a shape's variables, and expressions and calls written with them."""

import builtins
import keyword
import re
from collections.abc import Iterable
from inspect import signature

from judge.inputs.io import IO
from judge.statements.math.expressions import Expression, Operation, Text, Unread
from judge.statements.math.printing import FROM_MATH, Code, options, quoted, spell
from judge.statements.shape import Earlier, Loop, Over, Position, Shape, Use, Variable, walk
from judge.statements.solving.bounds import high_of, low_of, needed_for

NEWLINE = "io.newline()"
_INDICES = ("i", "j", "i3", "i4", "i5", "i6")
_OWN_NAMES = ("io", "each", "string", "kind", "kinds", *_INDICES, *FROM_MATH)
_RESERVED = {*_OWN_NAMES, *keyword.kwlist, *dir(builtins)}
_LONGEST_NAME = 20


class Unbounded(Unread):
    def __init__(self, variable: Variable) -> None:
        super().__init__(f"{variable.identified} has no bounds")


class Namespace:
    def __init__(self, shape: Shape) -> None:
        self.names: dict[Variable, str] = {}
        self.indices: dict[Loop | Variable, str] = {}
        self._taken = set(_RESERVED)
        for variable in shape.variables:
            # In different queries one name can serve twice.
            namesakes = [each for each in self.names if each.name == variable.name != ""]
            hidden = [self.names[each] for each in namesakes if not variable.can_see(Use(each))]
            self.names[variable] = hidden[0] if hidden else self.fresh(variable.name)
        self._needed = [part for each in shape.variables for part in needed_for(each)]
        self._needed += [
            part for each in shape.variables for test in each.tests for part in test.parts()
        ]

    def fresh(self, name: str) -> str:
        stem = (
            re.sub(r"[^a-z0-9]", "", name.lower())[:_LONGEST_NAME].lstrip("0123456789") or "value"
        )
        options = (stem, f"{stem}_", *(f"{stem}_{n}" for n in range(2, len(self._taken))))
        fresh = next(option for option in options if option not in self._taken)
        self._taken.add(fresh)
        return fresh

    def needs_set(self, variable: Variable) -> bool:
        """Whether some rule asks which values it has had."""
        return Earlier(variable) in self._needed

    def needs_elements(self, column: Variable) -> bool:
        """Whether some rule asks for its values of other turns than the present one."""
        for part in self._needed:
            match part:
                case Over(variable=variable) if variable is column and not column.is_row:
                    return True
                case Use(variable, (_, *_)) if variable is column and _picks_a_line(part):
                    return True
        return False

    def for_line(self, over: Loop | Variable, count: Expression) -> str:
        depth = sum(_holds(other, over) for other in self.indices)
        index = self.indices[over] = _INDICES[min(depth, len(_INDICES) - 1)]
        return f"for {index} in range({over.first}, {self.code(count + over.first)}):"

    def code(self, value: object, tightness: int = 0) -> str:
        """A `str` is Python already. A pair is a span, and a list holds letters or words."""
        match value:
            case Expression():
                return spell(value, self._leaf, tightness)
            case tuple((low, high)):
                return self.code(low) if low == high else f"({self.code(low)}, {self.code(high)})"
            case list():
                return options(value)
            case dict():
                return self._table(value)
        return str(value)

    def call(self, method: str, *arguments: object, **options: object) -> str:
        """An option that is None or False is left out."""
        given = {
            key: each for key, each in options.items() if each is not None and each is not False
        }
        known = signature(getattr(IO, method)).parameters
        refuse(given.keys() - known.keys())
        keywords = (f"{key}={self.code(given[key])}" for key in known if key in given)
        return f"io.{method}({', '.join([*map(self.code, arguments), *keywords])})"

    def require(self, test: Expression) -> str:
        return self.call("require", test, quoted(self.code(test)))

    def _table(self, table: dict[object, object]) -> str:
        values = list(dict.fromkeys(map(self.code, table.values())))
        match list(table):
            case [Operation("series", (first, last))]:
                keys = f"range({self.code(first)}, {self.code(last + 1)})"
            case [Text(), _, _, _, _, *_] as letters if len(values) == 1:
                keys = options([each.text for each in letters if isinstance(each, Text)])
            case _:
                pairs = (f"{self.code(key)}: {self.code(value)}" for key, value in table.items())
                return f"{{{', '.join(pairs)}}}"
        return f"dict.fromkeys({keys}, {values[0]})"

    def _leaf(self, expression: Expression) -> str | None:
        match expression:
            case Operation("abs", (Use(Variable(kind="text")) as text,)):
                return f"len({self.code(text)})"
            case Use(variable, element):
                name, starts = self.names[variable], [variable.first]
                if variable.column_of and _picks_a_line(expression):
                    if len(element) == 1:
                        return f"{name}_at[{self.code(element[0])}]"
                    starts.insert(0, variable.column_of.first)
                places = (index - start for index, start in zip(element, starts, strict=False))
                return name + "".join(f"[{self.code(place)}]" for place in places)
            case Position(of):
                return self.indices.get(of)
            case Earlier(variable):
                return f"all_{self.names[variable]}"
            case Over(function, term, variable):
                values = self.names[variable] + "_at.values()" * (
                    variable.run is not variable and bool(variable.run)
                )
                if term == Use(variable):
                    return f"{function}({'*' * (function == 'gcd')}{values})"
                each = self.code(term.swapped(Use(variable), Code("each")))
                return f"{function}({each} for each in {values})"
        return None


def _picks_a_line(use: Use) -> bool:
    """Whether its first index is the turn of a loop, and not a place in the present line."""
    return len(use.element) == use.variable.dimensions or use.is_of_an_earlier_turn


def _holds(outer: Loop | Variable, inner: Loop | Variable) -> bool:
    return isinstance(outer, Loop) and inner in walk(outer.body)


def bounds_of(variable: Variable) -> tuple[Expression, Expression]:
    low, high = low_of(variable), high_of(variable)
    if low is None or high is None:
        raise Unbounded(variable)
    return low, high


def label(variable: Variable) -> str | None:
    return quoted(variable.name[:_LONGEST_NAME]) if variable.name else None


def refuse(*rules: object) -> None:
    """For the rules that the call being written has no way to state."""
    if any(rules):
        raise Unread


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
