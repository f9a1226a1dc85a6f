"""From a statement to the text of an input.py, through the stages of this package:

    document   markup, sections, samples and limits
    sentences  words, with each formula parsed
    layout     from a format block, or from prose; several candidates
    fitting    the first layout that the samples fit
    rules      bounds and other rules, sentence by sentence
    completing what the rules imply, and what only the samples show
    writing    Python

A description is kept only if it accepts every sample. If a rule refuses a sample, that rule is
left out, and its sentence is quoted as unread.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import chain, islice
from time import process_time
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.runner import own_cpu_limit
from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.statements.completing.filling import complete
from judge.statements.completing.guessing import guess_bounds
from judge.statements.document import Statement
from judge.statements.judging import Judging, favourites, read_judging
from judge.statements.language import chinese
from judge.statements.language.alphabets import literals
from judge.statements.language.sentences import MOST, Sentence, parse_sentence, split_sentences
from judge.statements.layout.blocks import block_layouts, query_forms
from judge.statements.layout.fitting import fitted
from judge.statements.layout.prose import prose_layouts
from judge.statements.layout.repetition import (
    closing_marker,
    mark_independent_queries,
    until_marker,
)
from judge.statements.rules.passages import Passage, rule_passages, story_passages
from judge.statements.rules.reading import read_rules, suspect_groups
from judge.statements.rules.wording import Spot
from judge.statements.shape import Loop, Shape, Unsuitable
from judge.statements.writing.body import describe_body
from judge.statements.writing.namespace import Unbounded
from judge.statements.writing.python_text import imports_for, quoted

_MOST_FITS = 4
_MOST_SECONDS = 4.0
_CHECK_SECONDS = 2.0
_LONGEST_QUOTE = 300
_SEARCH_SECONDS = 1.5  # for the rule that a sample refutes
_EMPTY_INPUT = r"(?i)\ban empty input\b|\binput (?:may|can) be empty"
_UNREAD_ADVICE = (
    "# Not enforced below, so a generated input may break them. Add a rule, then delete its line."
)


class Draft(NamedTuple):
    code: str | None  # None: no description accepts every sample
    unread: tuple[str, ...] = ()
    judging: Judging = Judging()
    failure: str = ""  # why there is no code, or why a bound that no rule gives was guessed
    guessed: bool = False  # some bound comes from the samples; `unread` says which


def draft(statement: Statement, samples: Sequence[str] = ()) -> Draft:
    """`samples` are inputs that it must accept, beside the statement's own."""
    samples = list(dict.fromkeys([*(example.input for example in statement.examples), *samples]))
    judging = Judging()
    try:
        with own_cpu_limit(_MOST_SECONDS):
            sections = _Sections(statement)
            judging = read_judging(statement, sections.output, sections.story)
            if judging.interactive:
                return Draft(None, (), judging, "the problem is interactive")
            return _first_sound(sections, samples, judging)
    except TimeoutError:
        return Draft(None, (), judging, "its rules are too tangled to work out")
    except OverflowError:
        return Draft(None, (), judging, "a bound is too large")
    except RecursionError:
        return Draft(None, (), judging, "a formula is nested too deeply")


def judging_of(statement: Statement) -> Judging:
    with suppress(TimeoutError), own_cpu_limit(_MOST_SECONDS):
        return read_judging(statement, _sentences(statement.output), _sentences(statement.story))
    return Judging()


def _first_sound(sections: "_Sections", samples: Sequence[str], judging: Judging) -> Draft:
    failures = []
    for shape, guessing in _attempts(islice(sections.shapes(samples), _MOST_FITS)):
        try:
            lines, unread, baseless = _Describer(sections, shape, samples, guessing=guessing).body()
        except Unsuitable as error:
            failures.append(str(error))
        else:
            code = file_text(lines, unread, judging)
            return Draft(code, tuple(unread), judging, failures[0] if baseless else "", guessing)
    failures.append("no layout that it describes fits the samples")
    return Draft(None, (), judging, failures[0])


def _attempts(shapes: Iterator[Shape]) -> Iterator[tuple[Shape, bool]]:
    """Each shape without guessing. If none will do, the first once more with guessed bounds."""
    first = None
    for shape in shapes:
        first = first or shape
        if shape.choices or not first.choices:  # or else it has lost the kinds of queries
            yield shape, False
    if first:
        yield first, True


def file_text(body: list[str], unread: Sequence[str], judging: Judging) -> str:
    imports = imports_for("\n".join(body))
    header = "\n".join(filter(None, [imports, _unread_text(unread), _constants_text(judging)]))
    function = "def describe(io):\n" + "".join(f"    {line}\n" for line in body)
    return f"{header}\n\n{function}" if header else function


def _unread_text(unread: Sequence[str]) -> str:
    quotes = "".join(f"    {quoted(rule)},\n" for rule in unread)
    return f"{_UNREAD_ADVICE}\nUNREAD = [\n{quotes}]\n" if unread else ""


def _constants_text(judging: Judging) -> str:
    text = f"MODULUS = {judging.modulus}\n" if judging.modulus else ""
    if judging.words is not None:
        words = ", ".join(map(quoted, judging.words))
        text += f"OUTPUT_WORDS = [{words}]  # all that an output holds beside numbers\n"
    if judging.tokens:
        text += f"OUTPUT_TOKENS = {judging.tokens}\n"
    if judging.no_answer:
        text += f"NO_ANSWER = {quoted(judging.no_answer)}\n"
    return text


def _sentences(section: str) -> list[Sentence]:
    texts = (text for text in split_sentences(section) if not text.startswith(">"))
    return [
        parse_sentence(text[:_LONGEST_QUOTE], chinese.translated(text))
        for text in islice(texts, MOST)
    ]


class _Sections:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.story = _sentences(statement.story)
        self.output = _sentences(statement.output)
        self.input = _sentences(statement.input)
        self.listed = _sentences(statement.constraints)
        self.hints = _sentences(statement.hints)
        self.text = statement.story + statement.input
        if chinese.is_chinese(self.text):
            self.text += " ".join(each.words for each in (*self.story, *self.input))

    def shapes(self, samples: Sequence[str]) -> Iterator[Shape]:
        statement = self.statement
        forms = query_forms(statement.input) or query_forms(statement.story)
        may_be_empty = re.search(_EMPTY_INPUT, statement.input)
        marker = closing_marker(statement.input, samples)
        for items in chain(
            block_layouts(statement.input, statement.story), prose_layouts(self.input, forms)
        ):
            mark_independent_queries(items, statement.story)
            if marker:
                with suppress(Unsuitable):
                    yield fitted(until_marker(deepcopy(items), marker), samples)
            optional = Loop(None, items, cases=True, is_optional=True)
            with suppress(Unsuitable):
                yield fitted([optional] if may_be_empty else items, samples)

    def passages(self) -> list[Passage]:
        # A site that draws its format as a block also lists every rule under "Constraints".
        is_complete = bool(self.listed) and "\n>" in "\n" + self.statement.input
        others = [*self.story, *self.output]
        return rule_passages(
            self.input, self.listed, self.hints, others, is_list_complete=is_complete
        )

    def favoured(self, shape: Shape) -> list[str]:
        """The story's words that a string of the input can hold, but not those of the output."""
        alphabets = [set(variable.letters) for variable in shape.variables]
        printed = {word.lower() for word in ("yes", "no", *literals(self.output))}
        words = [word for word in map(str, favourites(self.story)) if word.lower() not in printed]
        return [word for word in words if any(set(word) <= letters for letters in alphabets)]


class _Body(NamedTuple):
    lines: list[str]
    unread: list[str]
    has_baseless_guess: bool


class _Describer:
    """Looks for the most rules that one shape and the samples allow together."""

    def __init__(
        self, sections: _Sections, shape: Shape, samples: Sequence[str], *, guessing: bool
    ) -> None:
        self._sections, self._shape, self._samples = sections, shape, samples
        self._guessing = guessing
        self._passages = sections.passages()
        self._spots: list[Spot] = []
        self._deadline = process_time() + _SEARCH_SECONDS

    def body(self) -> _Body:
        try:
            return self._with_refuted_left_out()
        except Unbounded:
            self._passages += story_passages(self._sections.story)
            return self._with_refuted_left_out()

    def _with_refuted_left_out(self) -> _Body:
        try:
            return self._checked(())
        except Unbounded:
            raise
        except Unsuitable:
            for suspects in suspect_groups(self._spots):
                if process_time() > self._deadline:
                    break
                with suppress(Unsuitable):
                    return self._with_most_restored(suspects)
            raise

    def _with_most_restored(self, refuted: list[Spot]) -> _Body:
        """Of several sentences that were left out together, only some may be at fault."""
        body = self._checked(refuted)
        passages = sorted({spot.passage for spot in refuted})
        for passage in passages if len(passages) > 1 else ():
            fewer = [spot for spot in refuted if spot.passage != passage]
            with suppress(Unsuitable):
                body, refuted = self._checked(fewer), fewer
        return body

    def _checked(self, refuted: Collection[Spot]) -> _Body:
        sections, shape = self._sections, deepcopy(self._shape)
        context = [*sections.story, *sections.input, *sections.listed]
        unread, self._spots = read_rules(shape, self._passages, sections.text, context, refuted)
        remarks = complete(shape, [*sections.input, *sections.listed], sections.story)
        guesses = guess_bounds(shape) if self._guessing else []
        is_baseless = any(guess.is_baseless(shape, unread) for guess in guesses)
        unread += [*remarks, *(guess.remark for guess in guesses)]
        lines = describe_body(shape)
        if words := sections.favoured(shape):
            lines.insert(0, f"io.favour({', '.join(map(quoted, words))})")
        require_sound(file_text(lines, (), Judging()), self._samples)
        return _Body(lines, list(dict.fromkeys(unread)), is_baseless)


def require_sound(code: str, samples: Sequence[str]) -> None:
    """It accepts the samples, and an input can be generated from it."""
    try:
        description = Description(code, "the draft", cpu_seconds=_CHECK_SECONDS)
        for number, sample in enumerate(samples, 1):
            if fault := description.fault(sample):
                raise Unsuitable(f"its rules refuse sample {number}: {fault}")
        Generator(description).random(0, Scale(4))
    except JudgeError:
        raise Unsuitable("no input could be made that meets its rules") from None
