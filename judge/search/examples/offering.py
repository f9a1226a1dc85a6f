"""From a search that checked no answer to its examples, and to the find that one may become."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from time import monotonic

from judge.events import Notice
from judge.inputs.files import encoded
from judge.model import Verdict
from judge.search.examples import Correction, Example, ExamplesChosen
from judge.search.examples.choosing import most_different_first
from judge.search.examples.exploring import Explorer
from judge.search.examples.watching import Watcher
from judge.search.finding import Find
from judge.search.trying import Trier

Corrector = Callable[[Sequence[Example]], Correction | None]

MOST_EXAMPLES = 12
_SECONDS, _SHARE_OF_SEARCH = 1.0, 0.25
_SHARE_FOR_EXPLORING = 0.85  # the rest is for choosing and validating
_BY_HAND = "by hand"  # in place of an oracle's name


class Examples:
    """Make it before the search, so that what it builds is ready in time."""

    def __init__(self, trier: Trier, search_seconds: float | None) -> None:
        self.seconds = min(_SECONDS, _SHARE_OF_SEARCH * search_seconds if search_seconds else 1)
        self._trier, self._judge, self._watcher = trier, trier.judge, Watcher(trier)

    def offer(self, corrector: Corrector | None) -> Find | None:
        """A find, if the user corrects an example, or if the solution fails on a tiny input."""
        deadline = monotonic() + self.seconds
        explorer = Explorer(self._trier, self._watcher)
        explorer.explore(_SHARE_FOR_EXPLORING * self.seconds)
        if explorer.find:
            return explorer.find
        chosen = islice(self._valid_examples(explorer, deadline), MOST_EXAMPLES)
        examples = tuple(sorted(chosen, key=lambda example: (len(example.input), example.input)))
        self._judge.session.emit(ExamplesChosen(examples, corrector is not None))
        while examples and corrector and (correction := corrector(examples)):
            if find := self._corrected(correction):
                return find
        return None

    def _valid_examples(self, explorer: Explorer, deadline: float) -> Iterator[Example]:
        for example in most_different_first(explorer.runs, explorer.samples):
            is_invalid = self._judge.fault(example.input, is_described=True)
            if is_invalid and monotonic() > deadline:
                return
            if not is_invalid and (confirmed := self._watcher.confirmed(example)):
                yield confirmed

    def _corrected(self, correction: Correction) -> Find | None:
        judged = self._judge.judge(correction.example.input, encoded(correction.answer))
        result = judged.result
        if result.verdict is Verdict.UNCHECKED:  # several are right, and the user knows best
            result = result._replace(verdict=Verdict.WA, message="you have marked it as wrong")
        if result.verdict.failed and result.verdict is not Verdict.JE:
            return Find(judged._replace(result=result), _BY_HAND)
        why = result.message if result.verdict.failed else "the solution passes with that answer"
        self._judge.session.emit(Notice(f"nothing is saved: {why}", "caution"))
        return None
