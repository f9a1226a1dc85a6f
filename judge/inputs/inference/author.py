"""A guessed layout, and the patterns in its values, as the lines of a description."""

from collections.abc import Iterator
from itertools import pairwise

from judge.inputs.arguments import as_weights
from judge.inputs.fields import Edges
from judge.inputs.inference.layouts import Count, Layout, Lines, Step, value
from judge.inputs.inference.patterns import (
    all_differ,
    are_permutations,
    are_positions,
    bounds_of,
    integers,
    is_graph,
    real_arguments,
)

_TELLING = 5  # so many values are seldom sorted, or distinct, by chance


class Author:
    """Users' text reaches the code only as constants."""

    def __init__(self, layout: Layout | None, cautious: bool) -> None:
        self.constants: dict[str, object] = {}
        self._layout, self._cautious = layout, cautious
        self._blocks = layout.blocks if layout else []
        steps = layout.steps if layout else ()
        counts = [each for step in steps for each in step[1:] if isinstance(each, Count)]
        self._sizes = sorted({count.variable for count in counts})
        self._declared = 0

    def body(self, lines: Lines) -> Iterator[str]:
        if not self._layout:
            yield from self._uncounted(lines)
            return
        loops = {"counted": "cases", "to the end": "until_end"}
        if loop := loops.get(self._layout.repeats):
            yield f"for _ in io.{loop}(1, {len(self._blocks)}):"
        for index, step in enumerate(self._layout.steps):
            parts = [block.parts[index] for block in self._blocks]
            yield from (("    " if loop else "") + line for line in self._step(step, parts))

    def summary(self) -> str:
        if not self._layout:
            return "lines with no counts"
        phrases, variable = [], 0
        for step in self._layout.steps:
            if step.kind == "header":
                assert isinstance(step.width, int)
                names = map(self._name, range(variable, variable := variable + step.width))
                phrases.append(" ".join(names))
            elif step.length:
                noun = {"row": "values", "string": "letters", "lines": "lines"}[step.kind]
                variable_name = self._name(step.length.variable)
                phrases.append(f"{_spelled(step.length, variable_name, '')} {noun}")
            else:
                phrases.append("a count with its values")
        start = {"counted": "t, then t times: ", "to the end": "repeated: ", "": ""}
        return start[self._layout.repeats] + ", then ".join(phrases)

    def _name(self, variable: int) -> str:
        return "nmqkpqrs"[self._sizes.index(variable) % 8] if variable in self._sizes else "x"

    def _uncounted(self, lines: Lines) -> Iterator[str]:
        widths = {len(line) for line in lines}
        if len(lines) <= 3:
            for line in lines:
                if len(line) > 3:
                    yield self._row(f"(1, {len(line)})", [line])
                else:
                    yield from (self._single([token]) for token in line)
                    yield "io.newline()"
        else:
            yield f"for _ in io.until_end(1, {len(lines)}):"
            fixed = len(widths) == 1 and len(lines[0]) <= 20
            body = self._columns([lines]) if fixed else [self._whole_line([lines])]
            yield from ("    " + line for line in body)

    def _step(self, step: Step, parts: list[Lines]) -> Iterator[str]:
        lines = [line for part in parts for line in part]
        count = _code(step.length)
        if step.kind == "header":
            for column in zip(*lines, strict=True):
                yield f"v{self._declared} = {self._header_value(list(column))}"
                self._declared += 1
        elif step.kind == "listed":
            yield f"k = io.int({min(len(line) - 1 for line in lines) and 1}, 10**9)"
            yield self._row("k", [line[1:] for line in lines])
        elif step.kind == "row":
            yield self._row(count, lines, step.length)
        elif step.kind == "string":
            yield f"io.string({count}, {self._alphabet([line[0] for line in lines])})"
        elif step.letters:
            alphabet = self._alphabet([line[0] for line in lines])
            yield f"io.grid({count}, {_code(step.letters)}, {alphabet})"
        elif graph := self._cautious and self._graph(step, parts):
            yield graph
        else:
            yield f"for _ in range({count}):"
            if isinstance(step.width, Count):
                yield "    " + self._row(_code(step.width), lines)
            else:
                body = self._columns(parts) if step.width else [self._whole_line(parts)]
                yield from ("    " + line for line in [*body, "io.newline()"])
        yield "io.newline()"

    def _header_value(self, tokens: list[str]) -> str:
        if self._declared in self._sizes:
            sizes = [int(token) for token in tokens]
            return f"io.int({min(*sizes, 1)}, {max(sizes)})"
        return self._single(tokens, self._ceiling([[token] for token in tokens]))

    def _ceiling(self, columns: list[list[str]]) -> str:
        """The count that these values, a list for each block, never exceed."""
        for variable in self._sizes if self._cautious and self._layout else ():
            if variable < self._declared and all(
                are_positions(tokens, int(block.variables[variable]))
                for tokens, block in zip(columns, self._blocks, strict=True)
            ):
                return f"v{variable}"
        return ""

    def _columns(self, parts: list[Lines]) -> Iterator[str]:
        lines = [line for part in parts for line in part]
        earlier: list[int] | None = None
        for index, tokens in enumerate(zip(*lines, strict=True)):
            numbers = integers(list(tokens))
            floor = ""
            if self._cautious and earlier and numbers and len(numbers) >= _TELLING:
                gap = min(b - a for a, b in zip(earlier, numbers, strict=True))
                floor = f"c{index - 1} + {min(gap, 1)}" if gap >= 0 else ""
            ceiling = self._ceiling([[line[index] for line in part] for part in parts])
            yield f"c{index} = {self._single(list(tokens), ceiling, floor)}"
            earlier = numbers

    def _whole_line(self, parts: list[Lines]) -> str:
        lines = {" ".join(line) for part in parts for line in part}
        return f"io.choice({self._constant(lines)})"

    def _single(self, tokens: list[str], ceiling: str = "", floor: str = "") -> str:
        if numbers := integers(tokens):
            low, high = bounds_of(numbers)
            zero_based = ceiling and low == 0 and self._layout and self._below(numbers, ceiling)
            return f"io.int({floor or low}, {ceiling or high}{' - 1' if zero_based else ''})"
        if reals := real_arguments(tokens):
            return f"io.real({reals})"
        lengths = set(map(len, tokens))
        are_codes = max(lengths) <= 2 or (len(tokens) > 1 and len(lengths) == 1 and self._cautious)
        if are_codes or len(set(tokens)) * 2 <= len(tokens):
            return f"io.choice({self._constant(set(tokens))})"
        return f"io.string((1, {max(lengths)}), {self._alphabet(tokens)})"

    def _below(self, numbers: list[int], ceiling: str) -> bool:
        return max(numbers) < min(int(block.variables[int(ceiling[1:])]) for block in self._blocks)

    def _row(self, length: str, rows: Lines, count: Count | None = None) -> str:
        tokens = [token for row in rows for token in row]
        numbers = integers(tokens)
        if not numbers:
            if reals := real_arguments(tokens):
                return f"io.reals({length}, {reals})"
            return f"io.choices({length}, {self._constant(set(tokens))})"
        low, high = bounds_of(numbers)
        if not self._cautious:
            return f"io.ints({length}, {low}, {high})"
        arrays = [numbers] if len(rows) == 1 else [list(map(int, row)) for row in rows]
        if count and len(numbers) > 2 and low in (0, 1) and are_permutations(arrays, low):
            return f"io.permutation({length}, first={low})"
        telling = len(numbers) - len(arrays) + 1 >= _TELLING
        distinct = telling and all(map(all_differ, arrays))
        rising = telling and all(a <= b for array in arrays for a, b in pairwise(array))
        return f"io.ints({length}, {low}, {high}, distinct={distinct}, sorted={rising})"

    def _graph(self, step: Step, parts: list[Lines]) -> str:
        numbers = integers([token for part in parts for line in part for token in line])
        if not numbers or step.width not in (2, 3) or not step.length:
            return ""
        assert isinstance(step.width, int)
        weight = bounds_of(numbers[2::3]) if step.width == 3 else None
        first = min(*numbers[0 :: step.width], *numbers[1 :: step.width], 1)
        for variable in range(self._declared) if first >= 0 else ():
            tree = step.length == Count(variable, 1)
            if variable == step.length.variable and not tree:
                continue
            for connected in (True,) if tree else (True, False):
                field = Edges("", 0, 0, first, as_weights(weight), connected, tree=tree)
                sizes_and_edges = zip(self._vertices(variable), parts, strict=True)
                if all(is_graph(field, edges, size) for size, edges in sizes_and_edges):
                    options = f"weight={weight}, first={first}"
                    if tree:
                        return f"io.tree(v{variable}, {options})"
                    sizes = f"v{variable}, {_code(step.length)}"
                    return f"io.graph({sizes}, connected={connected}, {options})"
        return ""

    def _vertices(self, variable: int) -> list[int]:
        return [value(Count(variable), block.variables) for block in self._blocks]

    def _alphabet(self, tokens: list[str]) -> str:
        return self._constant(set("".join(tokens)))

    def _constant(self, options: set[str]) -> str:
        name = f"OPTIONS{len(self.constants)}"
        self.constants[name] = tuple(sorted(options, key=lambda word: (len(word), word)))
        return name


def _code(count: Count | None) -> str:
    return _spelled(count, f"v{count.variable}", " ") if count else ""


def _spelled(count: Count, name: str, gap: str) -> str:
    factor = "" if count.times == 1 else f"{count.times}{gap and ' * '}"
    return factor + name + (f"{gap}-{gap}{count.less}" if count.less else "")
