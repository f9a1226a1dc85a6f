"""One sentence, as phrases are taken out of it."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from judge.statements.language.sentences import Sentence, any_of, pattern
from judge.statements.math.chains import NotAFormula
from judge.statements.math.expressions import CannotCompute, Expression, number
from judge.statements.rules.names import Scope, Unread, subscripts_in
from judge.statements.rules.paraphrases import paraphrased, with_usual_words
from judge.statements.rules.passages import Passage
from judge.statements.rules.vocabulary import AMOUNTS
from judge.statements.shape import Shape, Variable

Found: TypeAlias = re.Match[str]
Fits: TypeAlias = Callable[[Variable], bool]

FAILURES = (Unread, NotAFormula, CannotCompute)
_STATES_RULES = r"guarantee|satisf|constraint|assume|holds"
_BEFORE_NOUN = r"(?: ,)?(?: [a-z-]+){0,3} (?:integer|number|string|word)s?\b"
_VALUE = r"(?:number|integer|value|element|coordinate|string|word|name|line)"
_ABOUT_ALL = any_of(
    r"\b(?:both|their|they|each of them|strings|words|names)\b|^the lines",
    rf"\b(?:all|each|every) (?:of )?(?:the )?(?:given |input )?{_VALUE}",
)


class Phrase(NamedTuple):
    """`read` enforces the rule. It returns False if the words are no rule, or raises Unread."""

    source: str
    read: Callable[["Wording", Found], bool | None]


class Spot(NamedTuple):
    """Where a rule stands, so that it can be left out if a sample refutes it."""

    passage: int
    start: int
    part: int | None = None  # one relation of a formula; None for a whole phrase


class Wording:
    """`context` is all that the statement says before its output."""

    def __init__(
        self,
        shape: Shape,
        passage: Passage,
        context: Sequence[Sentence],
        place: int,
        refuted: Collection[Spot],
    ) -> None:
        self.shape, self.passage, self.context = shape, passage, context
        self.listed = passage.listed
        self.sentence = passage.sentence
        items = (item for piece in self.sentence.pieces for item in piece)
        subscripts = {letter for item in items for letter in subscripts_in(item)}
        self.scope = Scope(shape, passage.position, subscripts)
        self.sentence = with_usual_words(self.sentence)
        if self.listed or re.search("guarantee|at least one of", self.sentence.words):
            self.sentence = paraphrased(self.sentence, self.scope)
        self.words, self.piece = self.sentence.words, self.sentence.piece
        self.left = self.words  # what no phrase has taken; taken words become blanks
        self.is_refuted = False  # a sample breaks one of its formulas
        self.spots: list[Spot] = []  # of the rules that were tried
        self._failures: list[slice] = []
        self._place = place
        self._refuted = refuted

    @property
    def failed(self) -> bool:
        """Whether a rule could not be enforced, and no later phrase made sense of its words."""
        return self.is_refuted or any(self.left[place].strip() for place in self._failures)

    def without(self, source: str) -> str:
        """What is left, but for the words that match."""
        return pattern(source).sub("", self.left)

    def read(self, phrase: Phrase) -> None:
        for found in list(pattern(phrase.source).finditer(self.left)):
            if self.left[found.start() : found.end()] != found[0]:
                continue  # an earlier match took the whole sentence
            spot = Spot(self._place, found.start())
            try:
                if spot in self._refuted:
                    raise Unread
                if phrase.read(self, found) is False:
                    continue
                self.take(found.start(), found.end())
            except FAILURES:
                if self.states_a_rule(found):
                    self._failures.append(slice(*found.span()))
            self.spots.append(spot)

    def try_part(self, found: Found, part: int) -> None:
        spot = Spot(self._place, found.start(), part)
        self.spots.append(spot)
        if spot in self._refuted:
            self.is_refuted = True
            raise Unread

    def take(self, start: int, stop: int) -> None:
        self.left = self.left[:start] + " " * (stop - start) + self.left[stop:]

    def before(self, found: Found) -> str:
        return self.words[: found.start()]

    def after(self, found: Found) -> str:
        return self.words[found.end() :]

    def in_brackets(self, found: Found) -> bool:
        return self.before(found).count("(") > self.before(found).count(")")

    def states_a_rule(self, found: Found) -> bool:
        """Most of the prose only says what the values mean."""
        return self.listed or self.in_brackets(found) or bool(re.search(_STATES_RULES, self.words))

    def explains(self, found: Found) -> bool:
        """As after the dash in `n — the number of distinct colours`."""
        after_dash = re.search(r"[—–]|\) -|\b(?:denot|represent|mean)(?:ing|s)", self.before(found))
        return bool(after_dash) and not self.states_a_rule(found)

    def amount(self, word: str, end: int = -1) -> Expression:
        """A piece may be a list, of which only one end belongs to the phrase."""
        return (
            number(AMOUNTS[word]) if word.isascii() else self.scope.meaning(self.piece(word)[end])
        )

    def named(self, piece: str) -> list[Variable]:
        return self.scope.listed(self.piece(piece))

    def introduces(self, variable: Variable) -> bool:
        return variable.sentence == self.passage.position

    def named_subjects(self, found: Found, fits: Fits) -> list[Variable]:
        """The nearest names: before the phrase, or after it if it describes the next noun."""
        names = pattern("<V>(?! th)")
        before = names.findall(self.words, 0, found.start())[::-1]
        after = names.findall(self.words[found.start() :].partition(";")[0])
        describes_next = re.match(_BEFORE_NOUN, self.after(found)) and not self.listed
        has_own = any(self.introduces(each) and fits(each) for each in self.shape.variables)
        for piece in after + before if describes_next else before + after:
            named = list(filter(fits, self.named(piece)))
            if named and (not has_own or any(map(self.introduces, named))):
                return named
        return []

    def subjects(self, found: Found, fits: Fits) -> list[Variable]:
        """Those that the sentence names, or else those that were introduced last."""
        if named := self.named_subjects(found, fits):
            return named
        known = [each for each in self.shape.variables if each.sentence <= self.passage.position]
        earlier = list(filter(fits, known))
        if not earlier:
            raise Unread
        if re.search(_ABOUT_ALL, self.words) and not any(map(self.introduces, earlier)):
            return earlier
        return [each for each in earlier if each.sentence == earlier[-1].sentence]


def is_text(variable: Variable) -> bool:
    return variable.kind == "text"


def is_number(variable: Variable) -> bool:
    return variable.kind != "text"
