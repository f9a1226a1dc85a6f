"""Wordings that speak of a grid's letters by what they stand for, such as a wall."""

import re

from judge.statements.claims import LAST, Cells, Fact, Occurs
from judge.statements.language.sentences import any_of
from judge.statements.language.vocabulary import CASES, LETTER
from judge.statements.math.expressions import ONE, Operation
from judge.statements.wordings.graphs import EDGE
from judge.statements.wordings.texts import HOW_OFTEN, how_often
from judge.statements.wordings.wording import Found, wording

_CELL = r"(?:cell|square|pixel|tile|corner|position)s?"
_NO_THING = any_of(
    LETTER,
    EDGE,
    CASES,
    "line|integer|number|quer|space|of |time|element|value|other",
    "distinct|different|pairwise|unique|decimal",
)
_THING = rf"(?P<thing>(?!{_NO_THING})[a-z-]+(?: (?!{_NO_THING})[a-z]+)??)"
_IN_THE_GRID = r"(?: (?:on|in|of) (?:the|a|each) [a-z]+)?"
_GRID = r"\b(?:grid|map|maze|board|field) $"
_ENDS = r"(?= [.,;)]|$| and)"
_IS = rf"(?:is|are|will be|contains?) (?:always |both )?(?:an? )?{_THING}{_ENDS}"
_CORNERS = {
    r"(?:upper|top)[- ]left": Operation("tuple", ONE, ONE),
    r"(?:lower|bottom)[- ]right": Operation("tuple", LAST, LAST),
}
_PLACE = rf"(?:the )?(?:{_CELL} )?(?:<VE>|{'|'.join(_CORNERS)})(?: {_CELL})?"


@wording(
    rf"(?:there (?:is|are|exists?|will be)|(?:the [a-z]+ )?(?:has|contains)) {HOW_OFTEN} {_THING}"
    rf"{_IN_THE_GRID}{_ENDS}",
    rf"{HOW_OFTEN} {_CELL}{_IN_THE_GRID} {_IS}",
    examples={
        "There are exactly two exits in the maze.": "has exits 2 times",
        "At least one cell is dry.": "has dry 1.. times",
    },
    but_not=["There is at least one wall in each row next to a door.", "It has at most one road."],
)
def _so_many_of_a_thing(found: Found) -> Fact:
    return Occurs(*how_often(found), thing=found.group("thing"))


@wording(
    rf"(?P<places>{_PLACE}(?: and {_PLACE})?){_IN_THE_GRID} {_IS}",
    examples={
        "The cells $(1, 1)$ and $(n, m)$ are dry.": "(1, 1), (n, m): dry",
        "The top left and bottom right squares are free.": "(1, 1), (last, last): free",
    },
    but_not=["The numbers $n$ and $m$ are small."],
)
def _what_a_cell_holds(found: Found) -> Fact | None:
    corners = [place for words, place in _CORNERS.items() if re.search(words, found.words)]
    places = (*corners, *found.items("places"))
    are_pairs = all(each.operator == "tuple" and len(each.operands) == 2 for each in places)
    return Cells(places, found.group("thing")) if are_pairs else None


@wording(
    rf"(?:all|every) (?:the )?(?:{_CELL} on the (?:border|boundary)|(?:border|boundary) {_CELL})"
    rf"{_IN_THE_GRID} {_IS}",
    rf"(?:is|are) (?:\w+ly )?(?:surrounded|enclosed) by {_THING}{_ENDS}",
    examples={"All cells on the border are water.": "the border: water"},
    but_not=["Some cells on the border are water."],
)
def _what_the_border_holds(found: Found) -> Fact | None:
    is_of_the_grid = "surrounded" not in found.words or re.search(_GRID, found.before)
    return Cells((), found.group("thing")) if is_of_the_grid else None
