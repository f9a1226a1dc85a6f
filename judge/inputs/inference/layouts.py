"""Guessing how an undescribed input is laid out: which numbers count what."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

Lines = list[list[str]]

_MOST_STEPS = 8
_MOST_GUESSES = 1500
_WIDEST_HEADER = 6
_MOST_VARIABLES = 8
_MOST_FIXED = 100  # tokens


class Count(NamedTuple):
    """A number from a header line, which may be one more than what it counts, or half of it."""

    variable: int
    less: int = 0
    times: int = 1


class Step(NamedTuple):
    # header: single values; row: a line of `length` tokens; string: a token of `length` letters;
    # listed: a line that begins with its own count; lines: `length` lines
    kind: Literal["header", "row", "string", "listed", "lines"]
    length: Count | None = None
    width: int | Count | None = None  # of a header; of lines: their tokens, if they agree
    letters: Count | None = None  # of lines that make a grid


class Block(NamedTuple):
    """What the steps matched in one sub-case."""

    variables: list[str]
    parts: list[Lines]


class Layout(NamedTuple):
    steps: tuple[Step, ...]
    blocks: list[Block]
    repeats: Literal["", "counted", "to the end"] = ""

    def doubt(self, total: int | None) -> float:
        """How much is left unexplained: the likeliest layout leaves the least."""
        counts = [each for step in self.steps for each in step[1:] if isinstance(each, Count)]
        loose = len(self.blocks[0].variables) - len({count.variable for count in counts})
        ragged = sum(step.kind == "lines" and step.width is None for step in self.steps)
        repeats = {"": 0, "counted": -0.5 if total == 1 else 0.5, "to the end": 3}
        offsets = sum(count.less + 1.2 * (count.times - 1) for count in counts)
        return len(self.steps) + loose + 1.5 * ragged + 1.2 * offsets + repeats[self.repeats]


def number(token: str) -> int | None:
    return int(token) if token.isascii() and token.isdecimal() and len(token) < 10 else None


def value(count: Count, variables: list[str]) -> int:
    """-1 if that variable is no count."""
    found = number(variables[count.variable])
    return -1 if found is None else found * count.times - count.less


def likeliest(lines: Lines) -> Layout | None:
    """The best layout in which something is counted, if any fits these non-blank lines."""
    total = _total(lines)
    effort = 4 * len(lines) + 20_000  # lines that wrong guesses may read
    # Checking a guess on the whole input is the slow part, so the likeliest go first.
    for layout in sorted(_plausible(lines, total), key=lambda layout: layout.doubt(total)):
        if not layout.repeats:
            return layout
        if effort > 0:
            counted = layout.repeats == "counted"
            blocks, end = _repeated(layout.steps, lines, int(counted), total if counted else None)
            if end == len(lines) and (len(blocks) == total or not counted):
                return layout._replace(blocks=blocks)
            effort -= end
    return None


def likeliest_for_all(inputs: list[Lines]) -> Layout | None:
    """The best layout that every one of these small inputs has, with the blocks of them all."""
    lines = max(inputs, key=lambda each: sum(map(len, each)))
    layouts = [*_plausible(lines, _total(lines)), *_fixed(lines)]
    for layout in sorted(layouts, key=lambda layout: layout.doubt(None)):
        blocks = [_blocks(layout, each) for each in inputs]
        if all(blocks):
            return layout._replace(blocks=[block for each in blocks for block in each])
    return None


def _total(lines: Lines) -> int | None:
    """The number of sub-cases, if the first line can be that."""
    return number(lines[0][0]) if lines and len(lines[0]) == 1 else None


def _fixed(lines: Lines) -> Iterator[Layout]:
    """The layout in which nothing is counted."""
    if sum(map(len, lines)) <= _MOST_FIXED:
        steps = tuple(Step("header", width=len(line)) for line in lines)
        yield Layout(steps, _repeated(steps, lines, 0, 1)[0])


def _blocks(layout: Layout, lines: Lines) -> list[Block]:
    """Empty unless the lines have this layout."""
    counted = layout.repeats == "counted"
    wanted = {"": 1, "counted": _total(lines) or 0, "to the end": None}[layout.repeats]
    blocks, end = _repeated(layout.steps, lines, int(counted), wanted)
    return blocks if end == len(lines) and wanted in (None, len(blocks)) else []


def _plausible(lines: Lines, total: int | None) -> Iterator[Layout]:
    """Layouts that fit the first block, at least."""
    for steps, block, end in islice(_guesses(lines, 0), _MOST_GUESSES):
        if any(step.kind != "header" for step in steps):
            if end == len(lines):
                yield Layout(steps, [block])
            elif len(steps) <= 4:
                yield Layout(steps, [block], "to the end")
    for steps, block, end in islice(_guesses(lines, 1), _MOST_GUESSES if total else 0):
        if (end == len(lines)) == (total == 1):
            yield Layout(steps, [block], "counted")


def _guesses(lines: Lines, start: int) -> Iterator[tuple[tuple[Step, ...], Block, int]]:
    """Every run of steps that fits from this line on, shortest first."""
    queue: list[tuple[tuple[Step, ...], Block, int]] = [((), Block([], []), start)]
    for steps, block, at in queue:
        if at < len(lines) and len(steps) < _MOST_STEPS and len(block.variables) <= _MOST_VARIABLES:
            for step in _next_steps(lines, at, block.variables):
                longer = Block(block.variables.copy(), block.parts.copy())
                if (end := _match(step, lines, at, longer)) is not None:
                    queue.append(((*steps, step), longer, end))
                    yield queue[-1]


def _next_steps(lines: Lines, at: int, variables: list[str]) -> Iterator[Step]:
    line = lines[at]
    counts = [Count(variable, less) for less in (0, 1) for variable in range(len(variables))]
    counts = [count for count in counts if value(count, variables) > 0]
    exact = [count for count in counts if not count.less]
    for count in counts:
        yield Step("row", count)
        yield from (Step("lines", count, 1, letters) for letters in exact)
        yield from (Step("lines", count, width) for width in exact)
    if len(line) <= _WIDEST_HEADER:
        like_edges = len(line) in (2, 3)  # in "n m", where the two are equal, m counts the edges
        for count in reversed(counts) if like_edges else counts:
            yield Step("lines", count, len(line))
    yield from (Step("string", count) for count in exact)
    yield from (Step("lines", count) for count in exact)
    for twice in (count._replace(times=2) for count in exact[:2]):
        yield Step("row", twice)
        yield Step("lines", twice, len(line))
    if len(line) > 2:
        yield Step("listed")
    if len(line) <= _WIDEST_HEADER:
        yield Step("header", width=len(line))


def _match(step: Step, lines: Lines, at: int, block: Block) -> int | None:
    """Add what the step takes to the block, and say where it ends."""
    amount = value(step.length, block.variables) if step.length else 1
    height = amount if step.kind == "lines" else min(amount, 1)
    if amount < 0 or at + height > len(lines):
        return None
    # The first line alone refutes most guesses, and saves copying the rest.
    if height > 1 and not _agrees(step, lines[at : at + 1], amount, block.variables):
        return None
    part = lines[at : at + height]
    if not _agrees(step, part, amount, block.variables):
        return None
    block.parts.append(part)
    if step.kind == "header":
        block.variables.extend(part[0])
    return at + height


def _agrees(step: Step, part: Lines, amount: int, variables: list[str]) -> bool:
    if step.kind == "listed":
        return number(part[0][0]) == len(part[0]) - 1
    width = value(step.width, variables) if isinstance(step.width, Count) else step.width
    letters = value(step.letters, variables) if step.letters else None
    if step.kind == "row":
        width = amount
    elif step.kind == "string":
        width, letters = 1, amount
    if width is not None and not (_glance(part, width) and {width} >= set(map(len, part))):
        return False
    return letters is None or all(len(line[0]) == letters for line in part)


def _glance(part: Lines, width: int) -> bool:
    return not part or len(part[0]) == len(part[-1]) == width


def _repeated(
    steps: tuple[Step, ...], lines: Lines, start: int, most: int | None
) -> tuple[list[Block], int]:
    """The whole blocks that follow one another from this line, and where they end."""
    blocks: list[Block] = []
    while start < len(lines) and len(blocks) != most:
        block, at = Block([], []), start
        for step in steps:
            if (end := _match(step, lines, at, block)) is None:
                return blocks, start
            at = end
        blocks.append(block)
        start = at
    return blocks, start
