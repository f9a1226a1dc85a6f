"""A wording: some patterns, the fact that they state, and examples, which are its tests."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from judge.statements.claims import Fact, Subject
from judge.statements.language.sentences import Sentence
from judge.statements.language.vocabulary import AMOUNTS
from judge.statements.math.expressions import Expression, Number, Operation


class Found(NamedTuple):
    """A match of a wording's pattern in a sentence."""

    sentence: Sentence
    match: re.Match[str]
    subject: Subject

    @property
    def words(self) -> str:
        return self.match[0]

    @property
    def before(self) -> str:
        return self.sentence.words[: self.match.start()]

    @property
    def after(self) -> str:
        return self.sentence.words[self.match.end() :]

    def group(self, name: str) -> str:
        """Empty if it did not match, or if only another of the patterns has it."""
        return self.match.groupdict().get(name) or ""

    def items(self, name: str) -> tuple[Expression, ...]:
        return tuple(self.sentence.items(self.group(name)))

    def amount(self, name: str, end: int = 0) -> Expression:
        """A piece may be a list, of which only one end belongs to the wording."""
        words = self.group(name)
        if words in AMOUNTS:
            return Number(AMOUNTS[words])
        item = self.items(name)[end]
        return Operation("abs", item) if "length" in words else item


Meaning: TypeAlias = Callable[[Found], Fact | list[Fact] | None]


class Wording(NamedTuple):
    name: str
    patterns: Sequence[str]  # each matches whole words
    meaning: Meaning  # None if the words turn out to say something else
    examples: Mapping[str, str]  # sentences, and what it makes of them
    counter_examples: Sequence[str]  # sentences of which it must make nothing
    is_predicate: bool = False  # it is about a subject


def wording(
    *patterns: str, examples: Mapping[str, str], but_not: Sequence[str], is_predicate: bool = False
) -> Callable[[Meaning], Wording]:
    """Makes a wording of a function, whose name it takes."""

    def named(meaning: Meaning) -> Wording:
        name = meaning.__name__.strip("_").replace("_", " ")
        return Wording(name, patterns, meaning, examples, but_not, is_predicate)

    return named


def predicate(
    *patterns: str, examples: Mapping[str, str], but_not: Sequence[str]
) -> Callable[[Meaning], Wording]:
    """A wording for what follows "is", "are" or a noun. `subjects` finds what it is about."""
    return wording(*patterns, examples=examples, but_not=but_not, is_predicate=True)
