"""One line of a format block as names, and runs of names with dots."""

from functools import partial, reduce
from typing import NamedTuple

from judge.statements.math.chains import NotAFormula
from judge.statements.math.expressions import Expression, Name, Number, minus, operation, plus
from judge.statements.math.formulas import Parser
from judge.statements.math.tokens import Token
from judge.statements.shape import Item, Loop, Unsuitable, Variable, key_of


class Run(NamedTuple):
    """`A_1 A_2 … A_N`, or with several names to a step, `x_1 y_1 … x_N y_N`."""

    firsts: tuple[Name, ...]
    last: Name
    joined: bool = False


class Extent(NamedTuple):
    axis: int  # which index runs
    start: int
    size: Expression


Entry = Name | Run
Line = list[Entry]  # empty: a line of dots


def parse_line(tokens: list[Token]) -> Line:
    parser = Parser(list(tokens))
    names: list[Name] = []
    dots: list[int] = []  # how many names come before each
    joined = False
    while parser.at < len(parser.tokens):
        token, before = parser.tokens[parser.at], parser.tokens[parser.at - 1]
        if token.kind == "name":
            joined |= bool(names) and not token.spaced and before.text not in ("…", ",", "{")
            names.append(parser.name())
            continue
        if token.kind == "dots" or token.text == ":":
            dots.append(len(names))
        elif token.text not in ("{", "}", ",", "\\"):
            raise NotAFormula
        parser.at += 1
    if not dots and len({name.family for name in names}) == 1 and (joined or _skips_to_last(names)):
        dots = [len(names) - 1]
    return _with_runs(names, dots, joined) if names else []


def _skips_to_last(names: list[Name]) -> bool:
    """As `A_1 A_2 A_N`, which has lost its dots."""
    match names:
        case [_, *_, Name(_, (Number(),)), Name(_, (Name(),))]:
            return True
    return False


def line_items(line: Line) -> list[Item]:
    items = [
        Variable(key_of(entry), ends_line=False) if isinstance(entry, Name) else _run_item(entry)
        for entry in line
    ]
    if items and isinstance(items[-1], Variable):
        items[-1].ends_line = True
    return items


def extent(first: Name, last: Name) -> Extent:
    for axis, (low, high) in enumerate(zip(first.indices, last.indices, strict=False)):
        if low != high:
            if isinstance(high, Number) and not isinstance(low, Number):  # it counts down
                low, high = high, low
            start = int(low.value) if isinstance(low, Number) else 1
            return Extent(axis, start, plus(minus(high, low), 1))
    raise Unsuitable("no index runs")


def volume(first: Name, last: Name) -> Expression:
    """How many names there are from one to the other, where several indices may run."""
    pairs = zip(first.indices, last.indices, strict=False)
    sizes = (extent(Name("", (low,)), Name("", (high,))).size for low, high in pairs if low != high)
    return reduce(partial(operation, "*"), sizes)


def families_of(line: Line) -> list[str]:
    families = (name.family for name in _names(line))
    return list(dict.fromkeys(each.lower() if len(each) > 2 else each for each in families))


def first_name(line: Line) -> Name:
    names = _names(line)
    return next((name for name in names if name.indices), names[0])


def _names(line: Line) -> list[Name]:
    return [entry if isinstance(entry, Name) else entry.firsts[0] for entry in line]


def _run_item(run: Run) -> Item:
    axis, start, _ = extent(run.firsts[0], run.last)
    size = volume(run.firsts[0], run.last)
    names = [key_of(name._replace(indices=name.indices[:axis])) for name in run.firsts]
    if len(names) == 1:
        return Variable(names[0], size, start, ends_line=False, joined=run.joined)
    return Loop(size, [Variable(name, ends_line=False) for name in names], start)


def _with_runs(names: list[Name], dots: list[int], joined: bool) -> Line:
    line: Line = []
    done = 0
    for at in dots:
        if at <= done:
            continue
        before = [name.family for name in names[done:at]]
        if at == len(names) or names[at].family not in before:
            raise NotAFormula
        period = before[::-1].index(names[at].family) + 1
        step = names[at - period : at]
        start, stop = at - period, at + period
        while start - period >= done and _are_alike(names[start - period : start], step):
            start -= period
        while _are_alike(names[stop : stop + period], step):
            stop += period
        run = Run(tuple(names[start : start + period]), names[stop - period], joined)
        line += [*names[done:start], run]
        done = stop
    return [*line, *names[done:]]


def _are_alike(names: list[Name], others: list[Name]) -> bool:
    def outline(name: Name) -> tuple[str, int]:
        return name.family, len(name.indices)

    return list(map(outline, names)) == list(map(outline, others))
