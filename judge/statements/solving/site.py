"""A claim at its place in the statement, and the variables that its subject means there."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

from judge.statements.claims import Claim, Subject
from judge.statements.language.passages import Passage
from judge.statements.language.sentences import pattern
from judge.statements.math.chains import each_of
from judge.statements.math.expressions import Expression, Name, Operation, Use, leaves
from judge.statements.shape import Shape, Variable
from judge.statements.solving.names import Scope, Unread, subscripts_in

Fits: TypeAlias = Callable[[Variable], bool]

GENERAL_NOUN = r"(?:number|integer|value|element|coordinate|string|word|entr(?:y|ie))s?"
_GLOSS = r"[—–]|\) -|\b(?:denot|represent|mean|indicat)(?:ing|e?s)\b"
_VERB = r"\b(?:is|are|be|do|does|will|has|have|consists?|occurs?|appears?|\w+n't)\b"
_STEM = 5  # letters, so that "wall" is found in "walls"


class NotMeant(Exception):
    """The claim's words say something, but not of this input."""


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

    @cached_property
    def scope(self) -> Scope:
        items = self.sentence.items(self.sentence.words)
        subscripts = {letter for item in items for letter in subscripts_in(item)}
        return Scope(self.shape, self.passage.position, subscripts, "".join(self.heads[:1]))

    @cached_property
    def is_firm(self) -> bool:
        return self.passage.is_firm(self.claim.core)

    @property
    def only_explains(self) -> bool:
        """As in a story, or after the dash in `n — the length of the shortest path`."""
        in_gloss = self.passage.section != "input" or re.search(_GLOSS, self.before)
        return bool(in_gloss) and not self.is_firm

    @property
    def is_a_statement(self) -> bool:
        """It has a subject and a verb of its own, or it stands among rules."""
        has_verb = re.search(_VERB, f"{self.before} {self.words}")
        return self.is_firm or bool(
            (self.subject.is_stated or self.subject.quantifier)
            and has_verb
            and not self.only_explains
        )

    def introduces(self, variable: Variable) -> bool:
        return variable.sentence == self.passage.position

    def values(self, fits: Fits) -> list[Expression]:
        """The subject as values. A named one may be an expression, or one element."""
        if not self.subject.named:
            return list(map(Use, self.variables(fits)))
        items = map(each_of, self.subject.named)
        return [meaning for item in items for meaning in self.scope.meanings(item)]

    def variables(self, fits: Fits) -> list[Variable]:
        found = self._variables(fits)
        if not found:
            raise Unread if self.is_a_statement else NotMeant
        self.names = ", ".join(dict.fromkeys(each.called for each in found))
        return found

    def _variables(self, fits: Fits) -> list[Variable]:
        if self.subject.named:
            return list(filter(fits, self.scope.listed(self.subject.named)))
        position = self.passage.position
        known = [each for each in self.shape.variables if each.sentence <= position and fits(each)]
        if re.search(r"\b(?:name|word|string)", self.subject.noun):
            known = list(filter(is_text, known)) or known
        if called := self.called(self.subject.noun, known):
            return called
        if nearest := self._nearest_names(fits):
            return nearest
        is_general = re.fullmatch(f"(?:\\w+ )?{GENERAL_NOUN}|names|", self.subject.noun)
        if self.subject.quantifier == "all" and is_general and not any(map(self.introduces, known)):
            return known
        if any(map(self.introduces, self.shape.variables)):
            return list(filter(self.introduces, known))
        latest = [each for each in known if each.sentence == known[-1].sentence]
        is_far = self.passage.section != "input" and not is_general
        return [] if is_far and latest != known else latest

    def _nearest_names(self, fits: Fits) -> list[Variable]:
        names = pattern("<V>(?! th)")
        has_own = any(self.introduces(each) and fits(each) for each in self.shape.variables)
        later = f"{self.words} {self.after}".partition(";")[0]
        own = pattern(r"(?:of|in|among) (?:the )?(?:[a-z]+ )?(<V>)").findall(self.words)
        is_limit = self.claim.subject is not None  # a name in a predicate is no subject
        pieces = [*own, *names.findall(self.before)[::-1]]
        for piece in pieces + names.findall(self.after.partition(";")[0] if is_limit else later):
            named = list(filter(fits, self.scope.listed(self.sentence.piece(piece))))
            if named and (not has_own or any(map(self.introduces, named))):
                return named
        return []

    def called(self, noun: str, variables: list[Variable]) -> list[Variable]:
        """The latest of them that the input's prose calls by this noun."""
        words = [word for word in noun.split() if not re.fullmatch(GENERAL_NOUN, word)]
        stems = [rf"\b{word.removesuffix('s')[:_STEM]}" for word in words]
        groups = (
            [each for each in variables if re.search(stem, self.gloss(each))] for stem in stems
        )
        found = min(filter(None, groups), key=len, default=[])
        return [each for each in found if each.sentence == found[-1].sentence]

    def gloss(self, variable: Variable) -> str:
        """The words that say what it stands for, in the sentence that introduces it."""
        if variable.sentence < 0:
            return ""
        sentence = self.passages[variable.sentence].sentence
        words = re.sub(
            r" \( [^()]*\)| and (?=the|an? )",
            lambda cut: "" if "(" in cut[0] else " , ",
            sentence.words,
        )
        stretches = pattern("(<V>)(?! th| lines)").split(words)
        glosses = []
        for at in range(1, len(stretches), 2):
            families = list(dict.fromkeys(_families(sentence.piece(stretches[at]))))
            if variable.family in families:
                parts = re.split(r" , | and ", stretches[at + 1].strip(" ,"))
                is_listed = 1 < len(families) <= len(parts)
                leading = re.split(r"[,:]|\band\b|contains?", stretches[at - 1])[-1]
                place = families.index(variable.family)
                glosses += [leading, parts[place] if is_listed else stretches[at + 1]]
        starts = (
            each.sentence for each in self.shape.variables if each.sentence > variable.sentence
        )
        following = self.passages[
            variable.sentence + 1 : min(starts, default=variable.sentence + 2)
        ]
        remarks = [
            each.sentence.words
            for each in following
            if each.rule_start is None and each != self.passage
        ]
        return " ".join([*(glosses or [words]), *remarks[:1]])


def _families(items: tuple[Expression, ...]) -> Iterator[str]:
    for leaf in leaves(Operation("tuple", items)):
        if isinstance(leaf, Name):
            yield leaf.family


def is_text(variable: Variable) -> bool:
    return variable.kind == "text"


def is_number(variable: Variable) -> bool:
    return variable.kind != "text"
