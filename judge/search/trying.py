"""`try_input`: the one way from an input to an outcome, for searching, measuring and shrinking."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property

from judge.engine.building import build_helper
from judge.engine.session import Session
from judge.inputs.description import Notes
from judge.inputs.extremes import Shape
from judge.inputs.generation import Generator
from judge.inputs.shapes import shapes_for
from judge.model import Verdict
from judge.search import oracles
from judge.search.brief import Brief
from judge.search.finding import Find
from judge.search.judging import OVER_LIMIT, InputJudge
from judge.search.likeness import Likeness, Trait
from judge.search.oracles.form import OutputForm
from judge.search.providers.constants import constants_in, source_text
from judge.search.providers.generated import GeneratorProgram
from judge.search.providers.large import SELDOM_TELLING
from judge.search.samples import samples_of
from judge.search.trial import Failed, Invalid, Oracle, Outcome, Passed, Question, Trial, Undecided

LONG = 20_000  # characters; on more, the start of a program is no great part of its time
_MOST_FALSE_ALARMS, _FALSE_ALARM_SHARE = 3, 0.1  # beyond both, screening does not suit the programs
_UNASKED_PATIENCE = 0.3  # seconds for a witness on a failing input that seemed beyond it
_ORDINARY_FACTOR, _ORDINARY_EXTRA = 3, 1.0  # a witness gets longer when it must start afresh


class Trier:
    """Thread-safe."""

    def __init__(self, session: Session, brief: Brief) -> None:
        self.brief, problem = brief, brief.target.problem
        self.judge = InputJudge(session, brief.target, brief.reference, brief.like, brief.peers)
        self.samples = samples_of(problem)
        validator = self.judge.validator
        self.description = validator.description
        programs = [*(each.source for each in self.judge.witnesses), brief.target.solution]
        self.generator = self.description and Generator(self.description, constants_in(programs))
        notes = self.description.notes if self.description else Notes()
        is_validated = problem.validators and not validator.skipped
        self.unread = () if is_validated else notes.unread  # why a described input may be invalid
        answers = [sample.answer for sample in self.samples if sample.answer is not None]
        tolerant = problem.comparison.absolute_tolerance is not None
        form = OutputForm.of(notes, answers, tolerant=tolerant)
        if self.generator and self.generator.structure.has_subcases:
            form = form._replace(has_subcases=True)
        self.oracles = oracles.all_for(self.judge, brief, form, doubtful=bool(self.unread))
        self.quick = self.judge.screening()
        self._screened = self._false_alarms = 0

    @cached_property
    def generator_program(self) -> GeneratorProgram | None:
        """The user's own. A search uses it beside `generator`, which runs the description."""
        session, problem = self.judge.session, self.judge.problem
        if not problem.generator:
            return None
        built = build_helper(session, problem.generator, self.brief.target.workspace)
        return GeneratorProgram(session, built, problem.limits, self.brief.generator_args)

    @cached_property
    def shapes(self) -> list[Shape]:
        """Of the largest inputs, with the likeliest to tell first."""
        if not self.generator:
            return []
        code = source_text([self.brief.target.solution])
        shapes = shapes_for(self.generator.description, self.generator.structure, code)
        return sorted(shapes, key=lambda shape: shape.name in SELDOM_TELLING)

    def cheap_oracles_and(self, name: str) -> list[Oracle]:
        return [each for each in self.oracles if each.name == name or not each.is_costly]

    def oddities(self, text: str, answer: bytes | None) -> frozenset[Trait]:
        """How an input is unlike the samples. That matters only while a rule is unread."""
        return self._likeness.oddities(text, answer) if self.unread else frozenset()

    def find_of(self, failed: Failed) -> Find:
        """For an input that the description wrote."""
        find = Find.of(failed)
        oddities = self.oddities(failed.trial.text, find.expected)
        return find._replace(unread=self.unread, oddities=oddities)

    @cached_property
    def _likeness(self) -> Likeness:
        assert self.description
        return Likeness(self.description, self.samples)

    def try_input(
        self,
        question: Question,
        chosen: Sequence[Oracle] | None = None,
        is_wanted: Callable[[Failed], bool] | None = None,
    ) -> Outcome:
        """A failure rests on ordinary runs and a valid input. An unwanted one is undecided."""
        outcome = self.screen(question, chosen)
        if isinstance(outcome, Failed) and is_wanted and not is_wanted(outcome):
            return Undecided(outcome.trial)
        if isinstance(outcome, Failed):
            outcome = self.validated(outcome)
        if isinstance(outcome, Failed) and not outcome.trial.judge.is_ordinary:
            outcome = self.confirm(outcome)
            self._false_alarms += isinstance(outcome, Passed | Undecided)
        return _with_checker_blamed(outcome)

    def try_ordinarily(self, question: Question, chosen: Sequence[Oracle] | None = None) -> Outcome:
        """With no screening."""
        outcome = _examined(Trial(self.judge, question), chosen or self.oracles)
        if isinstance(outcome, Failed):
            outcome = self.validated(outcome)
        return _with_checker_blamed(outcome)

    def screen(self, question: Question, chosen: Sequence[Oracle] | None = None) -> Outcome:
        """As quickly as possible. A failure is only a suspicion, unless its judge is ordinary."""
        self._screened += 1
        misleads = self._false_alarms > _MOST_FALSE_ALARMS + _FALSE_ALARM_SHARE * self._screened
        is_slow = question.may_be_slow or len(question.text) > LONG
        quick = None if misleads or is_slow else self.quick
        return _examined(Trial(quick or self.judge, question), chosen or self.oracles)

    def confirm(self, suspect: Failed) -> Outcome:
        """With ordinary runs of all programs. Of the costly oracles, only its own looks."""
        question = suspect.trial.question._replace(seconds=None)
        patience = {
            source: _ORDINARY_FACTOR * solved.seconds + _ORDINARY_EXTRA
            for source, solved in suspect.trial.solved.items()
            if solved.result.verdict not in OVER_LIMIT
        }
        for witness in self.judge.witnesses if question.answer is None else ():
            patience.setdefault(witness.source, _UNASKED_PATIENCE)
        trial = Trial(self.judge, question._replace(patience=patience))
        return _examined(trial, self.cheap_oracles_and(suspect.oracle))

    def validated(self, failed: Failed) -> Failed | Invalid:
        """Asked only after a failure: an invalid input that does no harm costs nothing."""
        question = failed.trial.question
        if question.answer is not None:  # it is one of the problem's cases
            return failed
        fault = self.judge.fault(question.text, is_described=question.is_described)
        return Invalid(failed.trial, "validator", str(fault)) if fault else failed


def _with_checker_blamed(outcome: Outcome) -> Outcome:
    if isinstance(outcome, Failed) and outcome.judged.result.verdict is Verdict.JE:
        return Invalid(outcome.trial, "checker", outcome.judged.result.message)
    return outcome


def _examined(trial: Trial, chosen: Sequence[Oracle]) -> Outcome:
    """The oracles look in turn, until one finds a fault in the solution or in the input."""
    for oracle in chosen:
        if oracle.is_fallback and trial.is_vouched_for:
            continue
        started = time.monotonic()
        outcome = oracle.examine(trial)
        trial.spent[oracle.name] = time.monotonic() - started
        if isinstance(outcome, Passed):
            trial.is_vouched_for = True
        elif outcome:
            return outcome
    return Passed(trial) if trial.is_vouched_for else Undecided(trial)
