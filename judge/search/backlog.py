"""Inputs that have missed a check. No input is invented twice, so they are kept here."""

from bisect import insort
from collections import deque

from judge.search.providers import Candidate, Share

_LONGEST = 100  # characters; longer inputs are so many that no single one matters
_MOST_UNANSWERED, _MOST_UNSANITIZED = 300, 5000


class Backlog:
    def __init__(self) -> None:
        self.slow: Candidate | None = None  # the shortest on which the solution was cut short
        self._was_slow_last = False
        self._unanswered: list[Candidate] = []  # the smallest comes first
        self._unsanitized: deque[Candidate] = deque(maxlen=_MOST_UNSANITIZED)

    @property
    def smallest_unanswered(self) -> Candidate | None:
        return self._unanswered[0] if self._unanswered else None

    def add_slow(self, candidate: Candidate) -> None:
        if not self.slow or len(candidate.text) < len(self.slow.text):
            self.slow = _kept(candidate)

    def add_unanswered(self, candidate: Candidate) -> None:
        if len(candidate.text) <= _LONGEST:
            insort(self._unanswered, _kept(candidate), key=lambda each: sum(each.peaks.values()))
            del self._unanswered[_MOST_UNANSWERED:]

    def add_unsanitized(self, candidate: Candidate) -> None:
        if len(candidate.text) <= _LONGEST:
            self._unsanitized.append(_kept(candidate))

    def next_slow(self, *, in_any_case: bool) -> Candidate | None:
        """Otherwise only every second time, so that the large inputs get their turns."""
        self._was_slow_last = bool(self.slow) and (in_any_case or not self._was_slow_last)
        if not self._was_slow_last:
            return None
        slow, self.slow = self.slow, None
        return slow

    def next_unanswered(self) -> Candidate:
        return self._unanswered.pop(0)

    def next_unsanitized(self) -> Candidate | None:
        return self._unsanitized.pop() if self._unsanitized else None

    def drop_unanswered(self) -> None:
        self._unanswered.clear()

    def keep_share(self, share: Share) -> None:
        mine = slice(share.number, None, share.workers)
        self._unanswered = self._unanswered[mine]
        self._unsanitized = deque(list(self._unsanitized)[mine], maxlen=_MOST_UNSANITIZED)
        self.slow = self.slow if share.number == share.workers - 1 else None


def _kept(candidate: Candidate) -> Candidate:
    """A record holds functions of the description, which cannot be sent to a worker."""
    return candidate._replace(record=None, is_repeated=True)
