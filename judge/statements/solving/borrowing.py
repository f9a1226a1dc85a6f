"""Rules for a value that has none of its own, from another value that is like it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from judge.statements.language.passages import Passage
from judge.statements.math.expressions import Expression, Number
from judge.statements.shape import End, Shape, Use, Variable
from judge.statements.solving.bounds import extreme

_SAME_FORMAT = r"(?:same|similar|analogous) (?:format|form|way|manner)|format ,? ?similar"


def repeat_formats(shape: Shape, passages: Sequence[Passage]) -> None:
    """For values that are given "in the same format" as those before them."""
    lines = [list(line) for _, line in groupby(shape.variables, lambda each: each.sentence)]
    for models, copies in pairwise(lines):
        is_said = re.search(_SAME_FORMAT, passages[copies[0].sentence].sentence.words)
        are_alike = [each.kind for each in models[-len(copies) :]] == [each.kind for each in copies]
        if is_said and are_alike and not any(map(_has_rules, copies)):
            _copy(dict(zip(models[-len(copies) :], copies, strict=True)))


def borrow_rules(shape: Shape) -> Iterator[str]:
    """Yields a remark where nothing shows that the values are alike."""
    for copy in (each for each in shape.variables if not _has_rules(each)):
        for model in filter(_has_rules, shape.variables):
            if model.name == copy.family != copy.name and model.kind == copy.kind == "int":
                _take_extremes(model, copy)  # for `m_1`, from the `m_i` of the lines that follow
            elif not _has_rules(copy) and _may_be_spelled_as(model, copy):
                _take_extremes(model, copy)
                copy.letters = model.letters
                yield f"The rules of {copy.identified} are borrowed from another string."


def _has_rules(variable: Variable) -> bool:
    return bool(variable.highs or variable.ceilings or variable.letters or variable.words)


def _may_be_spelled_as(model: Variable, copy: Variable) -> bool:
    longest = extreme(model.size, upper=True) or 0
    fits = copy.letters_seen <= set(model.letters) and all(
        len(each) <= longest for each in copy.seen
    )
    return copy.is_text and copy.is_string and not copy.joined and fits


def _take_extremes(model: Variable, copy: Variable) -> None:
    for upper in (False, True):
        if (limit := extreme(model.size, upper=upper)) is not None:
            copy.ends(upper=upper).append(End(Number(limit)))


def _copy(twins: dict[Variable, Variable]) -> None:
    """The rules between the models come to hold between their copies."""

    def twin(leaf: Expression) -> Expression:
        if isinstance(leaf, Use):
            return Use(twins.get(leaf.variable, leaf.variable), leaf.element)
        return leaf

    for model, copy in twins.items():
        for upper in (False, True):
            ends = model.ends(upper=upper)
            copy.ends(upper=upper).extend(End(end.replaced(twin), when) for end, when in ends)
        copy.tests = [test.replaced(twin) for test in model.tests]
        copy.letters, copy.words, copy.options = model.letters, model.words, model.options.copy()
