"""The examples that end a search which could check no answer, side by side where they fit."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from judge.report.text import GAP, visible
from judge.search.examples import Example

_COLUMN = 26

Card = list[Text]  # the lines of one example


def example_lines(examples: tuple[Example, ...], width: int) -> Iterator[Text]:
    """Nothing is cut short, since the user is to check it."""
    cards = [_card(number, example) for number, example in enumerate(examples, 1)]
    for row in _rows(cards, width):
        yield Text()
        for parts in zip_longest(*row, fillvalue=Text()):
            line = Text()
            for part, card in zip(parts, row, strict=True):
                line += part + " " * (_room_for(card) - part.cell_len)
            line.rstrip()
            yield line
    yield Text()


def _rows(cards: list[Card], width: int) -> list[list[Card]]:
    rows: list[list[Card]] = []
    for card in cards:
        if rows and sum(map(_room_for, [*rows[-1], card])) <= width:
            rows[-1].append(card)
        else:
            rows.append([card])
    return rows


def _room_for(card: Card) -> int:
    """A whole number of columns, so that the cards line up."""
    widest = max(line.cell_len for line in card)
    return ceil((widest + len(GAP)) / _COLUMN) * _COLUMN


def _card(number: int, example: Example) -> Card:
    given = [visible(line) for line in example.input.splitlines()]
    printed = [visible(line.rstrip()) for line in example.output.splitlines()] or ["(nothing)"]
    title = f"input {number}"
    width = max(map(cell_len, [title, *given]))

    def line(left: str, right: str, styles: tuple[str, str]) -> Text:
        padding = " " * (width - cell_len(left))
        return Text.assemble((left, styles[0]), padding, (f"{GAP}│ ", "dim"), (right, styles[1]))

    rows = zip_longest(given, printed, fillvalue="")
    return [line(title, "output", ("dim", "dim")), *(line(*row, ("", "bold")) for row in rows)]
