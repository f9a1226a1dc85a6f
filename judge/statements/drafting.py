"""From a statement to the text of an input.py, through the stages of this package:

    document    markup, sections, samples and limits
    language    sentences, in which each formula (see `math`) is one word
    layout      the order of the values: several candidates, of which the samples choose
    wordings    what each sentence claims
    solving     the layout with the claims built in: a shape
    writing     the shape as Python
    accounting  the words that no claim answers for

A description is kept only if it accepts every sample. A claim that refuses one is left out, and its
sentence is quoted as unread.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import groupby
from time import process_time
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.runner import own_cpu_limit
from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.statements.accounting import Account, accounts
from judge.statements.claims import ANY_GRAPH, Bound, Graph, Holds, IsA, Letters, Remark
from judge.statements.document import Statement
from judge.statements.judging import Judging, favourites, read_judging
from judge.statements.language.alphabets import literals
from judge.statements.language.passages import (
    Passage,
    is_in_a_known_language,
    passages_of,
    sentences_in,
)
from judge.statements.layout.candidates import layouts
from judge.statements.math.expressions import Unread
from judge.statements.math.printing import quoted
from judge.statements.shape import Shape, Use, Variable
from judge.statements.solving.filling import complete, finish, guess_bounds, has_a_form
from judge.statements.solving.solver import Outcome, Said, promised, solve
from judge.statements.wordings.matching import claims_in
from judge.statements.writing.body import describe_body
from judge.statements.writing.file import file_text
from judge.statements.writing.namespace import Unbounded

UNKNOWN_LANGUAGE = "it is not in English or Chinese, which are the only languages that are read"

_MOST_SECONDS = 4.0
_CHECK_SECONDS = 2.0
_SEARCH_SECONDS = 1.5  # for the claim that a sample refutes


class Draft(NamedTuple):
    body: tuple[str, ...] = ()  # of the function; empty if no description accepts every sample
    unread: tuple[str, ...] = ()
    judging: Judging = Judging()
    failure: str = ""  # why there is no code, or why a bound that no rule gives was guessed
    guessed: bool = False  # some bound comes from the samples; `unread` says which
    accounts: tuple[Account, ...] = ()
    shape: Shape | None = None

    @property
    def code(self) -> str | None:
        return file_text(self.body, self.unread, self.judging) if self.body else None

    def with_unread(self, rule: str) -> "Draft":
        return self._replace(unread=(*self.unread, rule))


def draft(statement: Statement, samples: Sequence[str] = (), hunches: Sequence[str] = ()) -> Draft:
    """`samples` are inputs that it must accept, beside the statement's own."""
    samples = list(dict.fromkeys([*(example.input for example in statement.examples), *samples]))
    judging = Judging()
    try:
        with own_cpu_limit(_MOST_SECONDS):
            passages = passages_of(statement, samples)
            judging = read_judging(statement, passages)
            if judging.interactive:
                return Draft((), (), judging, "the problem is interactive")
            if not is_in_a_known_language(statement):
                return Draft((), (), judging, UNKNOWN_LANGUAGE)
            return _Drafter(statement, passages, samples, judging, hunches).first_sound()
    except TimeoutError:
        return Draft((), (), judging, "its rules are too tangled to work out")
    except OverflowError:
        return Draft((), (), judging, "a bound is too large")
    except RecursionError:
        return Draft((), (), judging, "a formula is nested too deeply")


def judging_of(statement: Statement) -> Judging:
    with suppress(TimeoutError), own_cpu_limit(_MOST_SECONDS):
        return read_judging(statement, passages_of(statement))
    return Judging()


def require_sound(code: str, samples: Sequence[str]) -> None:
    """It accepts the samples, and an input can be generated from it."""
    try:
        description = Description(code, "the draft", cpu_seconds=_CHECK_SECONDS)
        for number, sample in enumerate(samples, 1):
            if fault := description.fault(sample):
                raise Unread(f"its rules refuse sample {number}: {fault}")
        Generator(description).random(0, Scale(4))
    except JudgeError:
        raise Unread("no input could be made that meets its rules") from None


class _Attempt(NamedTuple):
    layout: Shape
    said: list[Said]
    guessing: bool = False


class _Drafter:
    """Looks for the first layout, and the most claims, that the samples allow together."""

    def __init__(
        self,
        statement: Statement,
        passages: list[Passage],
        samples: list[str],
        judging: Judging,
        hunches: Sequence[str],
    ) -> None:
        self._statement, self._passages = statement, passages
        self._samples, self._judging, self._hunches = samples, judging, hunches
        self._claims = [
            claims_in(each.sentence) if each.section == "story" or not each.is_background else []
            for each in passages
        ]
        self._outcomes: dict[Said, Outcome] = {}  # of the latest try

    def first_sound(self) -> Draft:
        """Unless it leaves a formula's names out, and a later layout has them."""
        failures: list[str] = []
        best = None
        for attempt in self._attempts():
            if best and (attempt.guessing or _names(attempt.layout) <= _names(best.shape)):
                continue
            try:
                drafted = self._with_refuted_left_out(attempt)
            except Unread as error:
                failures.append(str(error) or "a rule cannot be built into this layout")
                continue
            if not best or len(drafted.unread) < len(best.unread):
                best = drafted._replace(failure=drafted.failure and failures[0])
                if all(each.status != "not enforced" for each in self._outcomes.values()):
                    break
        failures.append("no layout that it describes fits the samples")
        return best or Draft((), (), self._judging, failures[0])

    def _attempts(self) -> Iterator[_Attempt]:
        """Each layout without guessing. Then the first once more, with guessed bounds."""
        said = list(promised(self._passages, self._claims))
        # Old statements give their bounds in the story.
        told = [
            Said(place, claim)
            for place, passage in enumerate(self._passages)
            for claim in self._claims[place]
            if passage.is_background and isinstance(claim.fact, Holds | Bound | Letters)
        ]
        first = None
        for layout in layouts(self._statement, self._passages, self._samples):
            first = first or layout
            if layout.choices or not first.choices:  # or else it has lost the kinds of queries
                yield _Attempt(layout, said)
                yield from [_Attempt(layout, said + told)] * bool(told)
        if first:
            yield _Attempt(first, said + told, guessing=True)

    def _with_refuted_left_out(self, attempt: _Attempt) -> Draft:
        deadline = process_time() + _SEARCH_SECONDS
        try:
            return self._checked(attempt, [])
        except Unbounded:
            raise
        except Unread:
            for suspects in _suspects(self._outcomes):
                if process_time() > deadline:
                    break
                with suppress(Unread):
                    return self._with_most_restored(attempt, suspects)
            raise

    def _with_most_restored(self, attempt: _Attempt, refuted: list[Said]) -> Draft:
        """Of several claims that were left out together, only some may be at fault."""
        drafted = self._checked(attempt, refuted)
        for restored in refuted.copy() if len(refuted) > 1 else ():
            fewer = [each for each in refuted if each != restored]
            with suppress(Unread):
                drafted, refuted = self._checked(attempt, fewer), fewer
        return drafted

    def _checked(self, attempt: _Attempt, refuted: list[Said]) -> Draft:
        passages, shape = self._passages, deepcopy(attempt.layout)
        self._outcomes = solve(shape, passages, attempt.said, refuted, self._hunches)
        remarks = complete(shape, passages)
        guesses = list(guess_bounds(shape)) if attempt.guessing else []
        finish(shape)
        notes = [f"# The validator wants this too: {each}." for each in self._hunches]
        body = notes + self._favoured(shape) + describe_body(shape)
        require_sound(file_text(body, (), Judging()), self._samples)
        told = tuple(accounts(shape, passages, self._outcomes))
        unread = [each.sentence for each in told if each.unused]
        is_baseless = any(not _is_left_open(shape, variable, told) for variable, _ in guesses)
        unread = list(dict.fromkeys([*unread, *remarks, *(remark for _, remark in guesses)]))
        failure = "a bound is a guess" if is_baseless else ""
        return Draft(
            tuple(body), tuple(unread), self._judging, failure, attempt.guessing, told, shape
        )

    def _favoured(self, shape: Shape) -> list[str]:
        """The story's words that a string of the input can hold, but not those of the output."""
        alphabets = [set(variable.letters) for variable in shape.variables]
        output, story = (sentences_in(self._passages, each) for each in ("output", "story"))
        printed = {word.lower() for word in ("yes", "no", *literals(output))}
        words = [word for word in favourites(story) if word.lower() not in printed]
        words = [word for word in words if any(set(word) <= letters for letters in alphabets)]
        return [f"io.favour({', '.join(map(quoted, words))})"] * bool(words)


def _is_left_open(shape: Shape, variable: Variable, told: Sequence[Account]) -> bool:
    """Whether its bound or its form is in a rule that is unread, or it counts the sub-cases.

    Any other guess shows that the statement was not understood.
    """
    name = rf"(?<![A-Za-z\\]){re.escape(variable.family)}(?![A-Za-z])"
    for account in (each for each in told if each.unused):
        formulas = " ".join(re.findall(r"\$([^$]*)\$", account.sentence))
        if variable.called in account.gives or (variable.name and re.search(name, formulas)):
            return True
    counts_cases = any(loop.cases and loop.count == Use(variable) for loop in shape.loops)
    return counts_cases or has_a_form(variable)


def _names(shape: Shape | None) -> set[str]:
    return {variable.name for variable in shape.variables if variable.name} if shape else set()


def _suspects(outcomes: dict[Said, Outcome]) -> Iterator[list[Said]]:
    """What to leave out if a sample is refused: a claim, a sentence, or all that is in words."""
    active = [
        said
        for said, outcome in outcomes.items()
        if outcome.status != "not about the input" and not isinstance(said.claim.fact, Remark | IsA)
    ]
    active.sort(key=lambda said: said.passage)
    worded = [said for said in active if not isinstance(said.claim.fact, Holds)]
    graphs = [said for said in worded if isinstance(said.claim.fact, Graph)]
    formulas = [said for said in active if said not in worded]
    singles = [said for said in formulas + worded if said.claim.fact != ANY_GRAPH]
    yield from ([said] for said in reversed(singles))
    sentences = [list(group) for _, group in groupby(active, lambda said: said.passage)]
    yield from (group for group in reversed(sentences) if len(group) > 1)
    yield from (graphs, worded)
