"""Which integers of a description are sizes, and of what.

A description is plain Python, so this is found by experiment: raise one integer in a small
input, and see what grows.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from judge.inputs.description import Description
from judge.inputs.fields import CallSite, Draw, Edges, Field, InvalidInput, Values
from judge.inputs.writing import Replay

_EXPERIMENTS = 24
_VALUE_BUDGET = 300_000  # ends the experiments early when even the least input is large


class Size(NamedTuple):
    loops: set[CallSite]  # asked for more often as it grows
    extents: set[tuple[CallSite, int]]  # longer along this axis


class Structure(NamedTuple):
    sizes: dict[CallSite, Size]
    plain: set[CallSite]  # integers that were seen to size nothing
    cases_to_fill: int | None  # how few sub-cases use up their total; None without a total
    has_subcases: bool
    favoured: tuple[int | str, ...]

    def may_be_size(self, site: CallSite, field: Values) -> bool:
        return is_integer(field) and site not in self.plain


class _Probe(Replay):
    """Keeps the recorded values, makes up small new ones, and minds only the shape."""

    def __init__(self, draws: list[Draw], random: Random | None = None) -> None:
        super().__init__(draws)
        self._inventing = random

    def choose(self, site: CallSite, field: Field) -> list[int]:
        if isinstance(field, Edges):
            pairs = ((0, (edge + 1) % max(field.vertices, 1)) for edge in range(field.length))
            weights = [weight.low for weight in field.weights]
            return [v for a, b in pairs for v in (a + field.first, b + field.first, *weights)]
        if self._inventing and field.length is None:
            reach = field.high if field.options else 3
            return field.fit([field.simplest + self._inventing.randint(0, max(reach, 0))])
        return super().choose(site, field)

    def _choose_allowed(self, site: CallSite, field: Values) -> list[int]:
        return self.choose(site, field)

    def take_block(self, site: CallSite, whole: Values, rows: int) -> list[list[int]]:
        return super().take_block(site, whole._replace(restrictions=(), distinct=False), rows)

    def reject(self, message: str) -> None:
        pass


def is_integer(field: Field) -> bool:
    return isinstance(field, Values) and not (field.extent or field.options or field.digits)


def learn(description: Description) -> Structure:
    sizes: dict[CallSite, Size] = {}
    tried: set[CallSite] = set()
    to_fill: list[int] = []
    random, spent, has_subcases = Random(0), 0, False
    for _ in range(_EXPERIMENTS):
        base = _run(description, probe := _Probe([], random))
        has_subcases |= any(isinstance(draw.field, Values) and draw.field.cases for draw in base)
        latest = {draw.site: at for at, draw in enumerate(base) if is_integer(draw.field)}
        for site, at in latest.items():
            _, field, [value] = base[at]
            assert isinstance(field, Values)
            if field.total is not None:
                most = max((field.cost or int)(field.high), 1)
                to_fill.append((field.total + most - 1) // most)
            edited = [*base[:at], Draw(site, field, [value + 1]), *base[at + 1 :]]
            if value < field.high and (raised := _run(description, _Probe(edited))):
                tried.add(site)
                if growth := _growth(base, raised):
                    size = sizes.setdefault(site, Size(set(), set()))
                    size.loops.update(growth.loops)
                    size.extents.update(growth.extents)
        spent += sum(len(draw.values) for draw in base) * (len(latest) + 1)
        if spent > _VALUE_BUDGET:
            break
    return Structure(
        sizes, tried - sizes.keys(), max(to_fill, default=None), has_subcases, probe.favoured
    )


def _run(description: Description, probe: _Probe) -> list[Draw]:
    try:
        description.run(probe)
    except InvalidInput:
        return []
    return probe.draws


def _growth(base: list[Draw], raised: list[Draw]) -> Size | None:
    before, after = _extents(base), _extents(raised)
    if any(len(after[site]) < len(extents) for site, extents in before.items()):
        return None  # it chose another branch, as a query's type does
    growth = Size({site for site in after if len(after[site]) > len(before[site])}, set())
    for site, extents in before.items():
        for old, new in zip(extents, after[site], strict=False):
            growth.extents.update((site, axis) for axis in range(len(old)) if new[axis] > old[axis])
    return growth if any(growth) else None


def _extents(draws: list[Draw]) -> defaultdict[CallSite, list[tuple[int, ...]]]:
    extents = defaultdict(list)
    for draw in draws:
        extents[draw.site].append(draw.field.extent)
    return extents
