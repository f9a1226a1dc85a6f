"""Which shapes of the largest input are worth making, for one description and one solution."""

import re
from collections import Counter
from collections.abc import Iterator

from judge.errors import JudgeError
from judge.inputs import hacks, styles
from judge.inputs.description import Description
from judge.inputs.extremes import Shape, shaped_input
from judge.inputs.fields import Draw, Edges, Values
from judge.inputs.structure import Structure, is_integer

_MOST_NARROWED = 3
_TRIAL_SIZE = 24
_OPENING = 30  # draws, among which the parameters of an input are looked for
_LEAST_HACKED = 10_000  # values; on fewer, quadratic time is no harm

SHAPES = (
    Shape("random"),
    Shape("sorted", order="up"),
    Shape("reversed", order="down"),
    Shape("all equal, largest", styles.highest),
    Shape("all equal, least", styles.lowest),
    Shape("path", tree="path"),
    Shape("star", tree="star"),
    Shape("many sub-cases", many_cases=True),
)
_IN_PYTHON = r"(?s)(?=.*\b(?:input|stdin|open)\b)(?!.*(?:#include|\bvoid\b|\bfn\b)).*"
_OWN_SORT = r"(?is).*(?:pivot|partition|(?:def|void|procedure|fn|func) +\w*(?:sort|qs))"
# Each with what the code of a solution must hold for the hack to be worth its time.
_HACKS = (
    (Shape("against unordered_map", hacks.against_buckets), r"(?s).*unordered_"),
    (Shape("against dict", hacks.against_dict), _IN_PYTHON + r"(?:dict|Counter|\{)"),
    (Shape("against set", hacks.against_set), _IN_PYTHON + r"(?:set\(|\{[^:}]+ for )"),
    (Shape("against a middle pivot", hacks.against_middle_pivot), _OWN_SORT),
    (Shape("against a median of 3", hacks.against_median_of_three), _OWN_SORT),
    (Shape("rising, then falling", hacks.rising_then_falling), _OWN_SORT),
)


def shapes_for(description: Description, structure: Structure, code: str = "") -> list[Shape]:
    """The first is the random one. Failing at full size takes minutes, so each is tried small."""
    draws = _small(description, structure, SHAPES[0])
    is_telling = draws is not None
    if draws is None:
        draws = shaped_input(description, structure, 0, SHAPES[0], divisions=30)[0].draws
    shapes = [*_hacks(draws, structure, code)] if code else []
    shapes += (shape for shape in SHAPES[1:] if _applies(shape, draws, structure))
    shapes += _narrow_shapes(draws, structure) + _halfway_shapes(draws, structure)
    if is_telling:
        shapes = [shape for shape in shapes if _small(description, structure, shape) is not None]
    return [SHAPES[0], *shapes]


def _small(description: Description, structure: Structure, shape: Shape) -> list[Draw] | None:
    small = shape._replace(most=dict.fromkeys(structure.sizes, _TRIAL_SIZE))
    try:
        return shaped_input(description, structure, 0, small, divisions=1)[0].draws
    except JudgeError:
        return None


def _applies(shape: Shape, draws: list[Draw], structure: Structure) -> bool:
    if shape.tree != "random":
        return any(isinstance(draw.field, Edges) for draw in draws)
    if shape.order:
        return any(draw.field.extent for draw in draws)
    return not shape.many_cases or structure.cases_to_fill is not None


def _hacks(draws: list[Draw], structure: Structure, code: str) -> Iterator[Shape]:
    numbers = [(site, f) for site, f, _ in draws if isinstance(f, Values) and not f.options]
    if not any(site in structure.sizes and field.high >= _LEAST_HACKED for site, field in numbers):
        return
    if any(site not in structure.sizes for site, _ in numbers):
        for shape, sign in _HACKS:
            if re.match(sign, code):
                yield shape._replace(is_hack=True)
    for site, field, _ in draws:
        if isinstance(field, Edges) and field.weights and not field.tree:
            counts = (place for place, size in structure.sizes.items() if (site, 0) in size.extents)
            # With as many vertices as edges, a connected graph would be nearly a tree.
            vertices = next(counts, None) if field.connected else None
            yield Shape("against SPFA", tree="shortcuts", halved=vertices)
            return


def _narrow_shapes(draws: list[Draw], structure: Structure) -> list[Shape]:
    """With several sizes, such as the two sides of a grid, each in turn is the least."""
    sizes = {
        site: field.name
        for site, field, _ in draws
        if site in structure.sizes and isinstance(field, Values) and not field.cases
    }
    shapes = [Shape(f"least {name}", least=site) for site, name in sizes.items()]
    return shapes[:_MOST_NARROWED] if len(shapes) > 1 else []


def _halfway_shapes(draws: list[Draw], structure: Structure) -> list[Shape]:
    """With k up to n, such as the length of a window, the work is often greatest at half of n."""
    opening = draws[:_OPENING]
    sizes = {values[0] for site, _, values in opening if site in structure.sizes}
    uses = Counter(draw.site for draw in opening)
    return [
        Shape(f"{field.name} halfway", halved=site)
        for site, field, values in opening
        if is_integer(field) and site in structure.plain and uses[site] == 1
        if values[0] in sizes and values[0] >= _TRIAL_SIZE
    ][:1]
