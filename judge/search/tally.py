"""What a search has really done, counted input by input."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.inputs.fields import CallSite
from judge.model import Verdict
from judge.search.providers import Candidate
from judge.search.reach import Peaks
from judge.search.trial import Invalid, Outcome, Passed

_SHOWN = 2000  # bytes of an output
_SUMMED = (
    *("runs", "compared", "refused", "tiny_refused", "repeated"),
    *("silent", "differing", "looks", "shapes"),
)


class Difference(NamedTuple):
    """Two outputs that differ, where several are right and nothing can tell which."""

    text: str
    output: bytes
    answer: bytes


@dataclass
class Tally:
    runs: int = 0
    compared: int = 0  # the answer was really checked
    refused: int = 0  # left out, since the reference or a validator objected
    tiny_refused: int = 0  # such inputs cannot have been too much for the reference
    repeated: int = 0  # seeds for which the generator program printed nothing new
    silent: int = 0  # the reference printed nothing
    differing: int = 0
    shortest_difference: Difference | None = None
    longest: int = 0  # characters
    longest_compared: int = 0
    peaks: dict[CallSite, int] = field(default_factory=dict)
    compared_peaks: dict[CallSite, int] = field(default_factory=dict)
    names: dict[CallSite, str] = field(default_factory=dict)
    looks: Counter[str] = field(default_factory=Counter)  # by each oracle
    shapes: list[str] = field(default_factory=list)  # of the largest inputs that were tried
    most_seconds: float = 0
    most_memory: int = 0
    remarks: set[str] = field(default_factory=set)

    def count(self, outcome: Outcome, candidate: Candidate) -> None:
        trial, peaks, is_new = outcome.trial, candidate.peaks, not candidate.is_repeated
        if candidate.record and not self.names.keys() >= peaks.keys():
            self.names |= dict.fromkeys(peaks, "")  # the weights of edges have no name
            self.names |= {site: field.name for site, field, _ in candidate.record.draws}
        self.runs += is_new
        if isinstance(outcome, Invalid):
            self.refused += 1
            return
        length, judged = len(trial.text), trial.judged
        self.longest = max(self.longest, length)
        _raise(self.peaks, peaks)
        for name in trial.spent:
            self.looks[name] += is_new
        if execution := judged.result.execution:
            self.most_seconds = max(self.most_seconds, execution.cpu_seconds)
            self.most_memory = max(self.most_memory, execution.memory_bytes)
        if isinstance(outcome, Passed) or trial.is_vouched_for:
            self.compared += 1
            self.longest_compared = max(self.longest_compared, length)
            _raise(self.compared_peaks, peaks)
        elif judged.answer is not None and judged.result.verdict is Verdict.UNCHECKED:
            self.differing += 1
            self._keep(Difference(trial.text, judged.output[:_SHOWN], judged.answer[:_SHOWN]))
        elif judged.answer is not None and not judged.answer.strip():
            self.silent += 1

    def _keep(self, difference: Difference | None) -> None:
        known = self.shortest_difference
        if difference and (not known or len(difference.text) < len(known.text)):
            self.shortest_difference = difference

    @classmethod
    def of_all(cls, parts: Iterable["Tally"]) -> "Tally":
        whole = cls()
        for part in parts:
            for name in _SUMMED:
                setattr(whole, name, getattr(whole, name) + getattr(part, name))
            for name in ("longest", "longest_compared", "most_seconds", "most_memory"):
                setattr(whole, name, max(getattr(whole, name), getattr(part, name)))
            _raise(whole.peaks, part.peaks)
            _raise(whole.compared_peaks, part.compared_peaks)
            whole.names |= part.names
            whole._keep(part.shortest_difference)
            whole.remarks |= part.remarks
        return whole


def _raise(highest: dict[CallSite, int], peaks: Peaks) -> None:
    for site, peak in peaks.items():
        if peak > highest.get(site, -1):
            highest[site] = peak
