"""A claim at its place in the statement, and the variables that its subject means there."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TypeAlias

from judge.statements.claims import Bound, Claim, Letters, Subject
from judge.statements.language.alphabets import spelled
from judge.statements.language.passages import Passage, Section, sentences_in
from judge.statements.language.sentences import pattern
from judge.statements.layout.prose.vocabulary import ADJECTIVE, NOUN
from judge.statements.math.expressions import Name, Operation, Unread
from judge.statements.shape import Shape, Use, Variable
from judge.statements.solving.names import Scope, subscripts_in

Fits: TypeAlias = Callable[[Variable], object]

_ANY_VALUE = r"(?:number|integer|value|element|string|word|entr(?:y|ie))s?|of"
GENERAL_NOUN = r"(?:number|integer|value|element|coordinate|string|word|entr(?:y|ie))s?"
_GLOSS = r"[—–]|\) -|\b(?:denot|represent|mean|indicat)(?:ing|e?s)\b"
_VERB = (
    r"\b(?:is|are|be|do|does|will|has|have|consists?|occurs?|appears?|lies?|adds?|exceeds|\w+n't)\b"
)
_A_VALUE = rf"\b(?:an?|one) {ADJECTIVE}{{0,3}}{NOUN}\b"
_LONGEST_STEM = 5


class NotMeant(Exception):
    """The claim's words say something, but not of this input."""


def stem_of(noun: str) -> str:
    """A pattern that finds both its singular and its plural."""
    return r"\b" + re.sub(r"(?<=...)(?:ices|ies|es|s|ex|y|e)$", "", noun)[:_LONGEST_STEM]


class Site:
    def __init__(self, shape: Shape, passages: Sequence[Passage], place: int, claim: Claim) -> None:
        self.shape, self.passages, self.claim = shape, passages, claim
        self.passage = passages[place]
        self.sentence = self.passage.sentence
        self.subject = claim.subject or Subject()
        self.heads: list[str] = []  # of the only kinds of query that its sentence is about
        self.names = ""  # of the variables that were found
        words = self.sentence.words.split()
        self.before = " ".join(words[: claim.core.start])
        self.words = " ".join(words[claim.core.start : claim.core.stop])
        self.after = " ".join(words[claim.core.stop :])
        self.is_firm = self.passage.is_firm(claim.core)
        # As in a story, or after the dash in `n — the length of the shortest path`.
        in_gloss = self.passage.section != "input" or re.search(_GLOSS, self.before)
        self.only_explains = bool(in_gloss) and not self.is_firm

    @cached_property
    def scope(self) -> Scope:
        items = [*self.sentence.items(self.sentence.words, "<F>"), *self.subject.named]
        subscripts = {letter for item in items for letter in subscripts_in(item)}
        for form in spelled(self.sentence.items(self.sentence.words, "<L>")):
            subscripts -= set(form.split()[1:])  # in `1 i x`, i is a value
        may_name = not self.passage.is_background
        return Scope(
            self.shape, self.passage.position, subscripts, may_name, "".join(self.heads[:1])
        )

    @property
    def named(self) -> list[Variable]:
        """The variables that the subject names."""
        return self.scope.listed(self.subject.named)

    @property
    def introduced(self) -> list[Variable]:
        return [each for each in self.shape.variables if each.sentence == self.passage.position]

    @property
    def is_a_statement(self) -> bool:
        """It has a subject and a verb of its own, or it stands among rules."""
        has_subject = self.subject.is_stated or self.subject.quantifier
        has_verb = re.search(_VERB, f"{self.before} {self.words}")
        return self.is_firm or bool(has_subject and has_verb and not self.only_explains)

    def mentioned(self, words: str) -> list[Variable]:
        return self.scope.listed(self.sentence.items(words, "<V>"))

    def texts(self) -> list[Variable]:
        return self.variables(lambda each: each.is_text)

    def variables(self, fits: Fits) -> list[Variable]:
        """The subject, among the variables that the claim could be true of."""
        found = list(filter(fits, self.named)) if self.subject.named else self._unnamed(fits)
        if not found:
            raise Unread if self.is_a_statement else NotMeant
        self.names = ", ".join(dict.fromkeys(each.called for each in found))
        return found

    def _unnamed(self, fits: Fits) -> list[Variable]:
        noun, position = self.subject.noun, self.passage.position
        known = [each for each in self.shape.variables if each.sentence <= position and fits(each)]
        if re.search(r"\b(?:name|word|string)", noun):
            known = [each for each in known if each.is_text] or known
        own = [each for each in known if each.sentence == position]
        is_of_all = self.subject.quantifier == "all" and isinstance(
            self.claim.fact, Bound | Letters
        )
        called = self.called(re.sub(GENERAL_NOUN, "", noun), known, all_of_them=is_of_all)
        if called and isinstance(self.claim.fact, Bound | Letters):  # it serves any that needs it
            has_rule = attrgetter("highs" if isinstance(self.claim.fact, Bound) else "letters")
            needy = [each for each in known if not has_rule(each)]
            namesakes = (self.called(word, needy, all_of_them=True) for word in noun.split())
            called = list(dict.fromkeys(chain(*namesakes, called)))
        if found := called or self._nearest_names(fits, own):
            return found
        is_general = re.fullmatch(f"(?:\\w+ )?{GENERAL_NOUN}|names|lists|arrays|sequences|", noun)
        if self.subject.quantifier == "all" and is_general and not own:
            return list(filter(fits, self._antecedents())) or known
        if self.introduced:
            return [each for each in self._mentioned_last() if each in own] or own
        latest = [each for each in known if each.sentence == known[-1].sentence]
        is_far = self.passage.section != "input" and not is_general
        return [] if is_far and latest != known else latest

    def _antecedents(self) -> list[Variable]:
        """What `they` means: the values that the sentence before it gives or names."""
        if self.passage.section != "input" or not re.search(r"\b(?:they|them)\b", self.before):
            return []
        place = max(self.passage.position - 1, 0)
        sentence = self.passages[place].sentence
        given = [each for each in self.shape.variables if each.sentence == place]
        return given or self.scope.listed(sentence.items(sentence.words, "<V>"))

    def _mentioned_last(self) -> list[Variable]:
        """In `a word and an integer below 9`, the value whose phrase the claim is in."""
        for opening in (_A_VALUE, r"\("):
            starts = [found.start() for found in re.finditer(opening, self.sentence.words)]
            if len(starts) == len(self.introduced):
                return self.introduced[: sum(start <= len(self.before) for start in starts)][-1:]
        return []

    def _nearest_names(self, fits: Fits, own: list[Variable]) -> list[Variable]:
        if rows := self._counted_just_before(own):
            return rows
        names = pattern("<V>(?! th)")
        within = pattern(r"(?:of|in|among) (?:the )?(?:[a-z]+ )?(<V>)").findall(self.words)
        # A name in a predicate is a limit, and no subject.
        later = self.after if self.claim.subject else f"{self.words} {self.after}"
        for piece in within + names.findall(self.before)[::-1] + names.findall(later.split(";")[0]):
            named = list(filter(fits, self.mentioned(piece)))
            if named and (not own or set(own) & set(named)):
                return named
        return []

    def _counted_just_before(self, own: list[Variable]) -> list[Variable]:
        """In `k distinct integers below 9`, k only counts the subject."""
        start = max((each.start() for each in pattern("<V>").finditer(self.before)), default=0)
        counting = pattern(rf"<V> {ADJECTIVE}{{0,3}}[a-z]+s ")
        found = counting.match(self.sentence.words, start)
        counts = list(map(Use, self.mentioned(found[0]))) if found else []
        return [each for each in own if not each.name and each.count in counts]

    def called(
        self, noun: str, variables: list[Variable], *, all_of_them: bool = False
    ) -> list[Variable]:
        """Those that the input's prose calls by this noun, or only the latest of them."""
        stems = [stem_of(word) for word in noun.split() if not re.fullmatch(_ANY_VALUE, word)]
        groups = (
            [each for each in variables if re.search(stem, self.gloss(each))] for stem in stems
        )
        found = min(filter(None, groups), key=len, default=[])
        return [each for each in found if all_of_them or each.sentence == found[-1].sentence]

    def count_of(self, things: str) -> Variable | None:
        """The number that is given of them, or that the story puts before them."""
        sizes = [
            each for each in self.shape.variables if each.kind == "int" and not each.dimensions
        ]
        named = self.named_by(rf"(<V>) (?:[a-z-]+ )?{things[:3]}", "input", "story")
        return next(chain(self.called(things, sizes), filter(sizes.__contains__, named)), None)

    def named_by(self, phrase: str, *sections: Section) -> list[Variable]:
        """The variables whose names stand in the phrase's group, anywhere in those sections."""
        names = [
            name
            for sentence in sentences_in(self.passages, *sections)
            for piece in pattern(phrase).findall(sentence.words)
            for name in sentence.piece(piece)
        ]
        return [each for name in names if isinstance(name, Name) for each in self.shape.named(name)]

    def gloss(self, variable: Variable) -> str:
        """The words that say what it stands for: beside its name, and in the next remark."""
        place = variable.sentence
        if place < 0:
            return ""
        sentence = self.passages[place].sentence
        words = re.sub(r" and (?=the|an? )", " , ", re.sub(r" \( [^()]*\)", "", sentence.words))
        stretches = pattern("(<V>(?: (?:, |and )+<V>)*)(?! th| lines)").split(words)
        together = [each for each in self.shape.variables if each.sentence == place]
        glosses = []
        for before, piece, after in zip(*(stretches[at::2] for at in range(3)), strict=False):
            names = Operation("tuple", *sentence.items(piece)).find(Name)
            families = list(dict.fromkeys(name.family for name in names))
            if variable.family in families:
                parts = re.split(r" , | and ", after.strip(" ,"))
                is_listed = 1 < len(families) <= len(parts)
                glosses.append(re.split(r"[,:]|\band\b|contains?", before)[-1])
                glosses.append(parts[families.index(variable.family)] if is_listed else after)
        # As in `a word s and an integer t, the name and the age of a guest`.
        closing = re.split(r" , (?:and )?| and ", stretches[-1].strip(" ,"))
        if glosses and 1 < len(together) == len(closing) and stretches[-1].startswith(" , the "):
            glosses = [glosses[0], closing[together.index(variable)]]
        listed = re.split(r"(?:, and|[,:—–]|and) (?=the |its |their |an? )", words)[1:]
        if not glosses and len(together) > 1:  # as in `two integers, the width and the height`
            phrases = re.split(f"(?={_A_VALUE})", words)[1:]
            fitting = (each for each in (listed, phrases) if len(each) == len(together))
            glosses = [each[together.index(variable)] for each in fitting]
        starts = (each.sentence for each in self.shape.variables if each.sentence > place)
        following = self.passages[place + 1 : min(starts, default=place + 2)]
        remarks = [each for each in following if each.rule_start is None and each != self.passage]
        return " ".join([*(glosses or [words]), *(each.sentence.words for each in remarks[:1])])
