"""One search from start to find: the samples first, then every check that the problem allows."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from judge.engine.session import Session
from judge.events import Notice
from judge.execution.compilation import CompileError
from judge.inputs.description import Notes
from judge.inputs.generation import Generator
from judge.model import Target
from judge.search.budget import Budget
from judge.search.events import Checked, StressEnded, StressProgress
from judge.search.judging import InputJudge, JudgedInput
from judge.search.largest import judge_largest
from judge.search.output_form import OutputForm
from judge.search.providers import InputProvider
from judge.search.providers.constants import constants_in
from judge.search.providers.described import DescribedInputs
from judge.search.providers.generated import GeneratorInputs
from judge.search.samples import first_failing, samples_of
from judge.search.self_checks import SelfCheckingJudge
from judge.search.stress import Stress

REFUSED = "The reference crashed on other inputs, so the description may allow invalid ones."


class Find(NamedTuple):
    judge: InputJudge  # with the build that failed
    failure: JudgedInput
    runs: int = 0
    seconds: float = 0
    is_sample: bool = False


class Hunt:
    def __init__(
        self, session: Session, target: Target, reference: Path | None, seed: int, *, drafted: bool
    ) -> None:
        problem = target.problem
        compares = reference and not problem.comparison.several_answers
        alone = not (compares or problem.checker or problem.interactor)
        self.judge = (SelfCheckingJudge if alone else InputJudge)(session, target, reference)
        self._seed, self._samples = seed, samples_of(problem)
        self._description = self.judge.validator.description
        notes = self._description.notes if self._description else Notes()
        self._trusted = bool(problem.generator) or not (drafted or notes.unread)
        validated = problem.generator or (problem.validators and not self.judge.validator.skipped)
        self.doubts = () if validated else notes.unread  # why an input may be invalid
        answers = [sample.answer for sample in self._samples if sample.answer is not None]
        tolerant = problem.comparison.absolute_tolerance is not None
        self._form = OutputForm.of(notes, answers, tolerant=tolerant)
        if isinstance(self.judge, SelfCheckingJudge):
            self.judge.form, self.judge.no_answer = self._form, notes.no_answer
            self.judge.has_subcases = (
                bool(self._description) and self._generator.structure.has_subcases
            )

    def among_largest(self) -> Find | None:
        assert self._description
        if self.judge.reference:
            self.judge.reference.require_right()
        failure = judge_largest(self.judge, Generator(self._description), self._seed)
        return failure and Find(self.judge, failure)

    def anywhere(self, runs: int | None, seconds: float | None) -> Find | None:
        judge = self.judge
        others = self._sanitized()
        budget = Budget(judge.problem.limits.cpu_seconds, seconds, judge.session.jobs)
        if find := self._among_samples(budget):
            return find
        if isinstance(judge, SelfCheckingJudge):
            judge.session.emit(Checked(tuple(self._checks(judge, sanitized=bool(others)))))
        form = self._form if self.doubts else None
        provider = self._provider(budget)
        search = Stress(judge, provider, budget, others, trusted=self._trusted, form=form)
        trial = search.search(runs)
        if search.refused and not self.doubts:
            self.doubts = (REFUSED,)
        if trial and trial.judged:
            if judge.reference:  # only now does anything rest on it
                judge.reference.require_right()
            return Find(trial.judge, trial.judged, search.progress.runs, search.progress.seconds)
        return None

    def _among_samples(self, budget: Budget) -> Find | None:
        if not (failed := first_failing(self.judge, self._samples)):
            return None
        index, failure = failed
        progress = StressProgress(index + 1, budget.elapsed, len(failure.text))
        self.judge.session.emit(StressEnded(progress, failure, self._samples[index].name))
        return Find(self.judge, failure, progress.runs, progress.seconds, is_sample=True)

    @cached_property
    def _generator(self) -> Generator:
        assert self._description
        judge = self.judge
        sources = [*([judge.reference.source] if judge.reference else []), judge.target.solution]
        return Generator(self._description, constants_in(sources))

    def _provider(self, budget: Budget) -> InputProvider:
        judge = self.judge
        if judge.problem.generator or not self._description:
            return GeneratorInputs(self._seed)
        return DescribedInputs(
            self._generator,
            self._seed,
            budget,
            [sample.input for sample in self._samples],
            largest_first=not judge.can_check,
        )

    def _sanitized(self) -> list[InputJudge]:
        """With a reference, an overflow shows in the output. Without, only a sanitizer sees it."""
        judge, program = self.judge, self.judge.built.program
        if not isinstance(judge, SelfCheckingJudge) or not program.could_be_sanitized:
            return []
        target = judge.target._replace(options=judge.target.options._replace(debug=True))
        try:
            sanitized = InputJudge(judge.session, target, None)
        except CompileError:
            judge.session.emit(Notice("it cannot be built with sanitizers here", "caution"))
            return []
        return [sanitized]

    def _checks(self, judge: SelfCheckingJudge, *, sanitized: bool) -> Iterator[str]:
        if self._samples:
            yield "the samples"
        yield "crashes"
        yield "limits"
        if sanitized or judge.built.program.debug:
            yield "sanitizers"
        if any(judge.form) or judge.form.words is not None:
            yield "the form of the output"
        if judge.no_answer and judge.knows_answers:
            yield "whether there is an answer"
        if judge.has_one_answer and not judge.knows_answers:
            yield "the same output twice"
            if judge.has_subcases:
                yield "sub-cases apart"
