"""Asking the user which of a search's examples is wrong, and what its right answer is."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from judge.cli.prompts import ask
from judge.errors import JudgeError
from judge.search.examples import Correction, Example


def ask_for_correction(examples: Sequence[Example]) -> Correction | None:
    """None if all are right, or if the input ends."""
    numbered = {str(number): example for number, example in enumerate(examples, 1)}
    with suppress(JudgeError):
        while reply := ask("Which output is wrong? Its number, or Enter for none: ", "").strip():
            if reply not in numbered:
                print(f"Give a number from 1 to {len(examples)}.", file=sys.stderr)
            elif answer := _typed_answer():
                return Correction(numbered[reply], answer)
    return None


def _typed_answer() -> str:
    lines = []
    prompt = "Type the right answer, and then an empty line:\n"
    with suppress(JudgeError):  # Ctrl-D ends it too
        while line := ask(prompt, "").rstrip():
            lines.append(line + "\n")
            prompt = ""
    return "".join(lines)
