"""The whole text of an input.py: imports, constants and the function."""

from collections.abc import Iterator, Sequence

from judge.statements.judging import Judging
from judge.statements.math.printing import imports_for, quoted

_UNREAD_ADVICE = (
    "# Not enforced below, so a generated input may break them. Add a rule, then delete its line."
)


def file_text(body: Sequence[str], unread: Sequence[str], judging: Judging) -> str:
    quotes = "".join(f"    {quoted(rule)},\n" for rule in unread)
    parts = (
        imports_for("\n".join(body)),
        f"{_UNREAD_ADVICE}\nUNREAD = [\n{quotes}]\n" if unread else "",
        "".join(f"{line}\n" for line in _constants(judging)),
    )
    header = "\n".join(filter(None, parts))
    function = "def describe(io):\n" + "".join(f"    {line}\n" for line in body)
    return f"{header}\n\n{function}" if header else function


def _constants(judging: Judging) -> Iterator[str]:
    if judging.modulus:
        yield f"MODULUS = {judging.modulus}"
    if judging.words is not None:
        words = ", ".join(map(quoted, judging.words))
        yield f"OUTPUT_WORDS = [{words}]  # all that an output holds beside numbers"
    if judging.tokens:
        yield f"OUTPUT_TOKENS = {judging.tokens}"
    if judging.no_answer:
        yield f"NO_ANSWER = {quoted(judging.no_answer)}"
