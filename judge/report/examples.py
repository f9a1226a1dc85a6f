"""The examples that end a search which could check no answer, side by side where they fit."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from judge.report.text import GAP, visible
from judge.search.examples import Example

_BETWEEN_CARDS = " " * 5


def example_lines(examples: tuple[Example, ...], width: int) -> Iterator[Text]:
    """Nothing is cut short, since the user is to check it."""
    cards = [_card(number, example) for number, example in enumerate(examples, 1)]
    card_width = max(line.cell_len for card in cards for line in card)
    across = max(1, (width + len(_BETWEEN_CARDS)) // (card_width + len(_BETWEEN_CARDS)))
    for start in range(0, len(cards), across):
        yield Text()
        for parts in zip_longest(*cards[start : start + across], fillvalue=Text()):
            padded = (part + " " * (card_width - part.cell_len) for part in parts)
            line = Text(_BETWEEN_CARDS).join(padded)
            line.rstrip()
            yield line
    yield Text()


def _card(number: int, example: Example) -> list[Text]:
    given = [visible(line) for line in example.input.splitlines()]
    printed = [visible(line.rstrip()) for line in example.output.splitlines()] or ["(nothing)"]
    title = f"input {number}"
    width = max(map(cell_len, [title, *given]))

    def line(left: str, right: str, styles: tuple[str, str]) -> Text:
        padding = " " * (width - cell_len(left))
        return Text.assemble((left, styles[0]), padding, (f"{GAP}│ ", "dim"), (right, styles[1]))

    rows = zip_longest(given, printed, fillvalue="")
    return [line(title, "output", ("dim", "dim")), *(line(*row, ("", "bold")) for row in rows)]
