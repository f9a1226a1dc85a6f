"""The length and the letters of a text, where no rule gave them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from judge.statements.language.alphabets import CLASS_WORDS, compared_letters, letters_in, literals
from judge.statements.language.sentences import Sentence, pattern
from judge.statements.math.expressions import ONE, Expression, Text, Use, number, plus
from judge.statements.shape import End, Shape, Variable
from judge.statements.solving.bounds import usable_bound
from judge.statements.solving.limits import size_of

_MOST_WORDS = 8
_TELLING_LENGTHS = 3  # so many different lengths do not agree with a value by chance
_TELLING_BITS = 16  # so many zeros and ones would show any other letter
# So many different letters of a class are taken to stand for the whole class.
_TELLING_LETTERS = {ascii_lowercase: 5, ascii_uppercase: 7, digits: 4}


def complete_length(variable: Variable, shape: Shape) -> None:
    if variable.count is not None or not variable.is_string:
        return
    if variable.words and any(len(word) > 1 for word in variable.words):
        return
    is_bounded = bool(variable.total or usable_bound(variable, upper=True))
    lengths = [len(token) for token in variable.seen]
    length = None if is_bounded else _from_counts(variable)
    if variable.rearranges:
        length = variable.rearranges.count or size_of(variable.rearranges)
    if length is None and (not is_bounded or len(set(lengths)) >= _TELLING_LENGTHS):
        length = _from_earlier_value(variable, shape, lengths)
    if length is not None and not (is_bounded and set(variable.lows) & set(variable.highs)):
        variable.lows.append(End(length))
        variable.highs.append(End(length))


def complete_letters(variable: Variable, parts: list[Sequence[Sentence]]) -> Iterator[str]:
    """`parts` of the statement are searched in turn. Yields a remark if it must guess."""
    has_length = variable.joined or usable_bound(variable, upper=True) is not None
    if variable.rearranges and not variable.letters:
        variable.letters = variable.rearranges.letters
    if not variable.letters and _has_only_fixed_places(variable):
        variable.letters = next(iter(variable.only_at.values()))
    if "numeral" in variable.traits:
        yield from _complete_numeral(variable)
    if not _is_spelled(variable):
        quoted = [
            *map(literals, parts),
            *([*literals(part), *compared_letters(part)] for part in parts),
        ]
        is_found = any(_take_quoted(variable, texts, has_length) for texts in quoted)
        is_found = is_found or (has_length and any(_take_class(variable, part) for part in parts))
        if not is_found and variable.seen and has_length:
            variable.letters = list(dict.fromkeys(variable.letters + letters_like(variable)))
            is_binary = (
                variable.letters == ["0", "1"] and sum(map(len, variable.seen)) >= _TELLING_BITS
            )
            if not is_binary:
                yield f"The letters of {variable.called} are a guess from the samples."
    if " " in variable.letters:
        yield f"A generated {variable.name or 'text'} may have spaces side by side, or at its ends."
    if not has_length or variable.joined:
        return
    are_letters = variable.words and all(len(word) == 1 for word in variable.words)
    if are_letters and usable_bound(variable, upper=True) != ONE:
        variable.letters, variable.words = variable.words, []
    if usable_bound(variable, upper=False) is None:
        variable.lows.append(End(ONE))


def letters_like(variable: Variable) -> list[str]:
    letters = set("".join(variable.seen))
    for known, telling in _TELLING_LETTERS.items():
        if len(letters & set(known)) >= telling:
            letters |= set(known)
    return sorted(letters)


def _has_only_fixed_places(variable: Variable) -> bool:
    return usable_bound(variable, upper=True) == number(len(variable.only_at)) != number(0)


def _from_counts(variable: Variable) -> Expression | None:
    """Each letter may have an exact count."""
    exact = [low for low, high in variable.counts.values() if low and low == high]
    has_all = set("".join(variable.seen)) | set(variable.letters) <= set(variable.counts)
    return reduce(plus, exact) if has_all and len(exact) == len(variable.counts) > 0 else None


def _from_earlier_value(variable: Variable, shape: Shape, lengths: list[int]) -> Expression | None:
    """A number, or the length of another string, that gives its length in every sample."""
    for other in reversed(shape.variables):
        if not variable.can_see(Use(other)) or other.is_row or other.kind == "real":
            continue
        values = [len(token) if other.kind == "text" else int(token[:20]) for token in other.seen]
        for extra in (0, 1, -1) if len(set(lengths)) >= _TELLING_LENGTHS else (0,):
            if _runs([value + extra for value in values]) == _runs(lengths):
                return plus(other.count or size_of(other), extra)
    return None


def _runs(values: list[int]) -> list[int]:
    """One value may serve for several strings in a row."""
    return [value for value, _ in groupby(values)]


def _complete_numeral(variable: Variable) -> Iterator[str]:
    variable.letters = variable.letters or list(digits)
    if not any(token.startswith("0") for token in variable.seen):
        variable.never_at[0] = ["0"]
    elif not any(token.startswith("0") and len(token) > 1 for token in variable.seen):
        yield f"A generated {variable.name or 'number'} may have leading zeros."


def _is_spelled(variable: Variable) -> bool:
    """Whether its words or letters cover the samples."""
    if variable.words or any(len(letter) > 1 for letter in variable.letters):
        return True
    at_ends = [letter for letters in variable.only_at.values() for letter in letters]
    if isinstance(variable.diagonal, Text):
        at_ends.append(variable.diagonal.text)
    return bool(variable.letters) and set("".join(variable.seen)) <= {*variable.letters, *at_ends}


def _take_class(variable: Variable, sentences: Sequence[Sentence]) -> bool:
    """Only the story may say that the strings are binary, or that they hold small letters."""
    seen = set("".join(variable.seen))
    phrase = pattern(rf"\b(?:{CLASS_WORDS})(?: (?:[a-z]+ )?<L>)?")
    named = (letters_in(each, words) for each in sentences for words in phrase.findall(each.words))
    fitting = [letters for letters in named if seen and seen <= {*letters, *variable.letters}]
    if fitting:
        variable.allow(min(fitting, key=len), as_letters=True)
    return bool(fitting)


def _take_quoted(variable: Variable, texts: list[str], has_length: bool) -> bool:
    """Prose often gives an alphabet only by saying what each letter means."""
    seen, tokens = set("".join(variable.seen)), set(variable.seen)
    letters = [*variable.letters, *(text for text in texts if len(text) == 1)]
    if seen and seen <= set(letters) and (has_length or not variable.is_string):
        variable.letters = []
        variable.allow(letters)
    elif tokens and tokens <= set(texts) and not has_length and len(texts) <= _MOST_WORDS:
        variable.words = [text for text in texts if " " not in text]
    else:
        return False
    return True
