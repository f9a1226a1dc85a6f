"""Examples to check by hand, for a search in which nothing could check the answers.

`offering` is the way in. `exploring` runs the solution on many tiny inputs, `traits` says what is
special about each run, and `choosing` takes the few that differ most.
"""

from typing import NamedTuple


class Example(NamedTuple):
    input: str
    output: str


class ExamplesChosen(NamedTuple):
    examples: tuple[Example, ...]  # the shortest first; none if no input was small enough
    is_asking: bool  # the user will be asked which of them is wrong


class Correction(NamedTuple):
    """The user's word that an example's output is wrong."""

    example: Example
    answer: str
