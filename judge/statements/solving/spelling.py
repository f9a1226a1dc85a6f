"""The length and the letters of a text, where no rule gave them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from judge.statements.language.alphabets import (
    CLASS_WORDS,
    compared_letters,
    letters_in,
    literals,
    spelled,
)
from judge.statements.language.sentences import Sentence, pattern
from judge.statements.math.expressions import ONE, ZERO, Expression, Number, Text
from judge.statements.shape import End, Shape, Use, Variable
from judge.statements.solving.bounds import high_of, low_of
from judge.statements.solving.counts import allow

_MOST_WORDS = 8
_TELLING_LENGTHS = 3  # so many different lengths do not agree with a value by chance
_TELLING_BITS = 12  # so many zeros and ones would show any other letter
# So many different letters of a class are taken to stand for the whole class.
_TELLING_LETTERS = {ascii_lowercase: 5, ascii_uppercase: 7, digits: 4}


def complete_length(text: Variable, shape: Shape) -> None:
    if text.count or not text.is_string or any(len(word) > 1 for word in text.words):
        return
    lengths = [len(token) for token in text.seen]
    is_bounded = text.ceilings or high_of(text)
    if set(text.lows) & set(text.highs) or (is_bounded and len(set(lengths)) < _TELLING_LENGTHS):
        return
    if length := _from_counts(text) or _from_earlier_value(text, shape, lengths):
        text.limit(length, length)
    elif "distinct" in text.options and text.letters and len(set(lengths)) > 1:
        text.ceilings.append(Number(len(text.letters)))


def _from_counts(text: Variable) -> Expression | None:
    """If each letter has a count, they give its length, or the most that it can be."""
    counts, letters = text.options.get("counts"), {*text.letters, *text.letters_seen}
    if not isinstance(counts, dict) or set(map(Text, letters)) != set(counts):
        return None
    text.letters = spelled(list(counts))
    spans = list(counts.values())
    most = sum((high for _, high in spans if high), ZERO)
    if all(high for _, high in spans):
        text.ceilings.append(most)
    return most if all(low == high for low, high in spans) else None


def _from_earlier_value(text: Variable, shape: Shape, lengths: list[int]) -> Expression | None:
    """A number, or the length of another string, that gives its length in every sample."""
    for other in reversed(shape.variables):
        if not text.can_see(Use(other)) or other.is_row or other.kind == "real":
            continue
        values = [len(token) if other.is_text else int(token[:20]) for token in other.seen]
        for extra in (0, 1, -1) if len(set(lengths)) >= _TELLING_LENGTHS else (0,):
            # One value may serve for several strings in a row.
            if [value + extra for value, _ in groupby(values)] == [n for n, _ in groupby(lengths)]:
                return other.size + extra
    return None


def complete_letters(text: Variable, parts: list[Sequence[Sentence]]) -> Iterator[str]:
    """`parts` of the statement are searched in turn. Yields a remark if it must guess."""
    has_length = bool(text.joined or high_of(text))
    if not _is_spelled(text):
        quoted = [
            *map(literals, parts),
            *(literals(part) + compared_letters(part) for part in parts),
        ]
        is_found = any(_take_quoted(text, each, has_length) for each in quoted)
        if (
            not is_found
            and has_length
            and text.seen
            and not any(_take_class(text, each) for each in parts)
        ):
            text.letters = list(dict.fromkeys(text.letters + letters_like(text)))
            if text.letters != ["0", "1"] or sum(map(len, text.seen)) < _TELLING_BITS:
                yield f"The letters of {text.identified} are a guess from the samples."
    if " " in text.letters:
        yield f"A generated {text.name or 'text'} may have spaces side by side, or at its ends."
    if has_length and not text.joined:
        if text.words and all(len(word) == 1 for word in text.words):
            text.letters, text.words = text.words, []
        if not low_of(text):
            text.lows.append(End(ONE))


def letters_like(text: Variable) -> list[str]:
    letters = text.letters_seen
    for known, telling in _TELLING_LETTERS.items():
        if len(letters & set(known)) >= telling:
            letters |= set(known)
    return sorted(letters)


def _is_spelled(text: Variable) -> bool:
    """Whether its words or letters cover the samples."""
    if text.words or any(len(letter) > 1 for letter in text.letters):
        return True
    diagonal = text.column_of and text.column_of.options.get("diagonal")
    special = [*text.options.get("at", {}).values(), diagonal]
    known = "".join([*text.letters, *(each.text for each in special if isinstance(each, Text))])
    return bool(text.letters) and text.letters_seen <= set(known)


def _take_class(text: Variable, sentences: Sequence[Sentence]) -> bool:
    """Only the story may say that the strings are binary, or that they hold small letters."""
    phrase = pattern(rf"\b(?:{CLASS_WORDS})(?: (?:[a-z]+ )?<L>)?")
    named = (letters_in(each, words) for each in sentences for words in phrase.findall(each.words))
    fitting = [letters for letters in named if text.letters_seen <= {*letters, *text.letters}]
    if fitting:
        allow(text, min(fitting, key=len), as_letters=True)
    return bool(fitting)


def _take_quoted(text: Variable, quoted: list[str], has_length: bool) -> bool:
    """Prose often gives an alphabet only by saying what each letter means."""
    letters = [*text.letters, *(each for each in quoted if len(each) == 1)]
    if text.seen and text.letters_seen <= set(letters) and (has_length or not text.is_string):
        text.letters = []
        allow(text, letters)
    elif (
        text.seen
        and set(text.seen) <= set(quoted)
        and not has_length
        and len(quoted) <= _MOST_WORDS
    ):
        text.words = [each for each in quoted if " " not in each]
    else:
        return False
    return True
