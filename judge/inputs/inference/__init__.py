"""Writing a description for inputs that have none: to shrink one, or to vary the samples.

Nothing is known of the real bounds, so values stay within those that the inputs show.

layouts   which numbers count what
patterns  what the values have in common, such as being distinct
author    both as the lines of a description
"""

from collections.abc import Sequence
from typing import NamedTuple

from judge.inputs.description import Description
from judge.inputs.inference.author import Author
from judge.inputs.inference.layouts import Lines, likeliest, likeliest_for_all


class Guess(NamedTuple):
    description: Description
    summary: str  # such as "n; n values"


def guess(text: str, *, cautious: bool) -> Guess:
    """`cautious` keeps every pattern that the input shows: sorted, distinct, a tree, positions."""
    lines = _lines(text)
    author = Author(likeliest(lines), cautious)
    body = list(author.body(lines)) or ["pass"]
    code = "\n    ".join(["def describe(io):", *body])
    return Guess(Description(code, "the inferred description", author.constants), author.summary())


def guess_from_samples(samples: Sequence[str]) -> str | None:
    """The text of an input.py, if the samples have a layout in common."""
    inputs = [lines for text in samples if (lines := _lines(text))]
    if not (inputs and (layout := likeliest_for_all(inputs))):
        return None
    author = Author(layout, cautious=True)
    body = "".join(f"    {line}\n" for line in author.body([]))
    constants = "".join(f"{name} = {options!r}\n" for name, options in author.constants.items())
    return "\n\n".join(filter(None, [constants, f"def describe(io):\n{body}"]))


def _lines(text: str) -> Lines:
    return [tokens for line in text.split("\n") if (tokens := line.split())]
