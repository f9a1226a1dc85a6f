"""Bounds from the samples, for the values that the statement does not bound."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from judge.statements.math.expressions import Use, number
from judge.statements.shape import End, Shape, Variable
from judge.statements.solving.bounds import usable_bound
from judge.statements.solving.completing.texts import letters_like


class Guess(NamedTuple):
    variable: Variable
    remark: str

    def is_baseless(self, shape: Shape, unread: Sequence[str]) -> bool:
        """It shows that the statement was not understood. Many leave the number of cases open."""
        counts_cases = any(loop.cases and loop.count == Use(self.variable) for loop in shape.loops)
        return not (counts_cases or _is_spoken_of(self.variable, unread))


def guess_bounds(shape: Shape) -> list[Guess]:
    guesses = []
    for variable in shape.variables:
        is_text, ending = variable.kind == "text", "a guess from the samples."
        if is_text and not (variable.letters or variable.words):
            variable.allow(letters_like(variable))
            guesses.append(Guess(variable, f"The letters of {variable.called} are {ending}"))
        if not (variable.joined or variable.words) and _guess_range(variable):
            what = "length" if is_text else "range"
            guesses.append(Guess(variable, f"The {what} of {variable.called} is {ending}"))
    return guesses


def _is_spoken_of(variable: Variable, rules: Sequence[str]) -> bool:
    """As in `K is at most the number of lucky pairs`: there is a bound, but it is unread."""
    name = rf"(?<![A-Za-z\\]){re.escape(variable.family)}(?![A-Za-z])"
    formulas = (formula for rule in rules for formula in re.findall(r"\$([^$]*)\$", rule))
    return bool(variable.name) and any(re.search(name, formula) for formula in formulas)


def _guess_range(variable: Variable) -> bool:
    """The guess goes no further than the samples do, so it is likely to be allowed."""
    sizes = [Fraction(len(each) if variable.kind == "text" else each) for each in variable.seen]
    low, high = (usable_bound(variable, upper=upper) for upper in (False, True))
    if low is None:
        variable.lows.append(End(number(floor(min([1, *sizes])))))
    if high is None:
        variable.highs.append(End(number(ceil(max([1, *sizes])))))
    return low is None or high is None
