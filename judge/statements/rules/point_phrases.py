"""Phrases about points in the plane: convex polygons, and no three on a line."""

import re

from judge.statements.language.sentences import any_of
from judge.statements.math.expressions import Expression, Operation, Use
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.leftovers import says_something
from judge.statements.rules.names import Unread
from judge.statements.rules.vocabulary import NOT
from judge.statements.rules.wording import Found, Phrase, Wording
from judge.statements.shape import Loop, Variable

_ON_A_LINE = r"col?linear|on (?:the same|a single|one|a common|a) (?:straight )?line"
_ORDER = r"(?:counter|anti)?[- ]?clockwise"
_ABOUT_POINTS = any_of(
    r"\b(?:no|not|three|two|lies?|are|distinct|different|coincide|vertices|polygon|gon|forms?)\b",
    r"\b(?:strictly|convex|order|listed|non-degenerate|triangle|in particular|same)\b",
    _ON_A_LINE,
    _ORDER,
    "<VE>",
)


def _point_loop(wording: Wording) -> Loop | None:
    loops = (loop for loop in wording.shape.loops if not loop.cases)
    return next((loop for loop in loops if _are_coordinates(loop.columns, len(loop.body))), None)


def _are_coordinates(variables: list[Variable], wanted: int) -> bool:
    are_numbers = all(each.kind == "int" and not each.is_row for each in variables)
    return are_numbers and len(variables) == wanted == 2


def _take_the_rest(wording: Wording) -> None:
    if not says_something(wording.without(_ABOUT_POINTS), spare_words=1):
        wording.take(0, len(wording.words))


def _polygon(wording: Wording, found: Found) -> bool:
    """One sentence may call it convex, and another give the order."""
    loop, text = _point_loop(wording), " ".join(each.words for each in wording.context)
    order = re.search(_ORDER, wording.words) or re.search(_ORDER, text)
    if not (loop and order and re.search(r"(?<!not )(?<!necessarily )convex", text)):
        return False
    loop.figure = "clockwise polygon" if order[0].strip() == "clockwise" else "polygon"
    _take_the_rest(wording)
    return True


def _not_in_line(wording: Wording, found: Found) -> None:
    singles = [each for each in wording.shape.variables if not each.dimensions]
    if (loop := _point_loop(wording)) and "three" in wording.words:
        loop.figure = loop.figure or "points"
    elif len(singles) == 6 and len(wording.shape.variables) <= 7:
        x1, y1, x2, y2, x3, y3 = map(Use, singles)
        enforce(Operation("!=", (_product((x2, x1), (y3, y1)), _product((x3, x1), (y2, y1)))))
    else:
        raise Unread
    _take_the_rest(wording)


def _product(*differences: tuple[Expression, Expression]) -> Expression:
    return Operation("*", tuple(Operation("-", pair) for pair in differences))


PHRASES = (
    Phrase(rf"\bconvex\b|in (?:the |a )?{_ORDER} order", _polygon),
    Phrase(rf"{NOT} .{{0,50}}(?:{_ON_A_LINE})", _not_in_line),
)
