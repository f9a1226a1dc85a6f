"""Running the solution on as many tiny inputs as the time allows."""

from collections.abc import Iterator
from itertools import islice
from time import monotonic

from judge.inputs.fields import RecordedInput
from judge.inputs.files import encoded
from judge.search.examples import Example, inventing
from judge.search.examples.choosing import Run
from judge.search.examples.effort import is_easy_input, is_easy_output
from judge.search.examples.traits import Trait, traits_of
from judge.search.examples.watching import Behaviour, Watcher
from judge.search.finding import Find
from judge.search.trial import Failed, Question
from judge.search.trying import Trier

_MOST_ATTEMPTS, _MOST_RUNS = 1500, 400
_LONGEST_SAMPLE = 300  # characters; a longer one says little about tiny inputs
_SHARE_FOR_SAMPLES = 0.2  # of the time


class Explorer:
    """An input that reaches something new is varied, since its neighbours may reach more."""

    def __init__(self, trier: Trier, watcher: Watcher) -> None:
        self.samples: list[Run] = []
        self.runs: list[Run] = []
        self.find: Find | None = None  # a failure that the search has missed
        self._trier, self._watcher = trier, watcher
        self._parents: list[RecordedInput] = []
        self._reached: set[Trait] = set()
        known = (sample for sample in trier.samples if sample.answer is not None)
        self._tried = {tuple(sample.input.split()) for sample in known}

    def explore(self, seconds: float) -> None:
        started = monotonic()
        for sample in self._trier.samples:
            if sample.answer is not None and len(sample.input) <= _LONGEST_SAMPLE:
                self._watch_sample(inventing.recorded(self._trier.description, sample.input))
            if monotonic() - started > _SHARE_FOR_SAMPLES * seconds:
                break
        for record in islice(self._inputs(), _MOST_ATTEMPTS):
            if record and is_easy_input(record.text) and self._is_new(record.text):
                self._watch(record)
            if self.find or len(self.runs) >= _MOST_RUNS or monotonic() - started > seconds:
                return

    def _inputs(self) -> Iterator[RecordedInput | None]:
        generator, seed = self._trier.generator, self._trier.brief.seed
        if generator:
            return inventing.described_inputs(generator, seed, self._parents)
        assert self._trier.generator_program
        return inventing.generated_inputs(self._trier.generator_program, seed)

    def _is_new(self, text: str) -> bool:
        tokens = tuple(text.split())
        is_new = tokens not in self._tried
        self._tried.add(tokens)
        return is_new

    def _watch_sample(self, record: RecordedInput) -> None:
        if behaviour := self._watcher.watch(record.text):
            self.samples.append(self._noted(record, behaviour))

    def _watch(self, record: RecordedInput) -> None:
        behaviour = self._watcher.watch(record.text)
        if behaviour and is_easy_output(record.text, behaviour.output):
            self.runs.append(self._noted(record, behaviour))
        elif not behaviour:
            outcome = self._trier.try_input(Question(record.text))
            if isinstance(outcome, Failed):
                self.find = self._trier.find_of(outcome)

    def _noted(self, record: RecordedInput, behaviour: Behaviour) -> Run:
        traits = traits_of(record, behaviour)
        # Where no places can be seen, a new output stands for a new place.
        telling = "count" if behaviour.places else "output"
        reached = {trait for trait in traits if trait.family == telling}
        if record.draws and is_easy_input(record.text) and reached - self._reached:
            self._parents.append(record)
            self._reached |= reached
        oddities = self._trier.oddities(record.text, encoded(behaviour.output))
        return Run(Example(record.text, behaviour.output), traits, len(oddities))
