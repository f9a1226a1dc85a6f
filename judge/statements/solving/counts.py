"""The rules that are tables: which letters a text may have, and how often a value occurs."""

from judge.statements.math.expressions import Expression, Operation, Unread
from judge.statements.shape import Options, Span, Variable
from judge.statements.solving.bounds import extreme

_MOST_COUNTED = 1_000_000  # different values


def allow(text: Variable, options: list[str], *, as_letters: bool = False) -> None:
    """Its letters, if each option is one and it is longer than that; else its words.

    An alphabet may come in parts, which add up. But one that covers the samples, and is within
    what was said before, only says it more exactly.
    """
    are_letters = (as_letters or text.is_string) and all(len(each) == 1 for each in options)
    known = text.letters if are_letters else text.words
    seen = text.letters_seen if are_letters else set(text.seen)
    if len(options) > 1 and seen <= set(options) < set(known):
        known.clear()
    known += [each for each in dict.fromkeys(options) if each not in known]


def add_count(options: Options, value: Expression, span: Span) -> None:
    counts = options.setdefault("counts", {})
    if not isinstance(counts, dict):
        raise Unread
    least, most = counts.get(value, (None, None))
    counts[value] = (span[0] or least, span[1] or most)


def count_each(
    row: Variable, first: Expression | None, last: Expression | None, span: Span
) -> None:
    """How often each number from `first` to `last` occurs."""
    if not (first and last) or "counts" in row.overall:
        raise Unread
    width = extreme(last - first, upper=True)
    if width is None or width > _MOST_COUNTED:
        raise Unread
    add_count(row.overall, first if first == last else Operation("series", first, last), span)
