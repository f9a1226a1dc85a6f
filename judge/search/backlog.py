"""Short inputs that have missed a check. No input is invented twice, so they are kept here."""

from bisect import insort
from collections import deque

from judge.search.providers import Candidate, Share

_LONGEST = 100  # characters; longer inputs are so many that no single one matters
_MOST_UNANSWERED, _MOST_PUT_OFF = 300, 5000


class Backlog:
    def __init__(self) -> None:
        self._unanswered: list[Candidate] = []  # the smallest comes first
        self._put_off: deque[tuple[str, list[str]]] = deque(maxlen=_MOST_PUT_OFF)

    def __bool__(self) -> bool:
        return bool(self._unanswered or self._put_off)

    @property
    def smallest_unanswered(self) -> Candidate | None:
        return self._unanswered[0] if self._unanswered else None

    def add(self, candidate: Candidate, put_off: list[str], *, is_answered: bool) -> None:
        """`put_off` names the oracles that have not looked at it."""
        if len(candidate.text) > _LONGEST:
            return
        if put_off:
            self._put_off.append((candidate.text, put_off))
        if not is_answered:
            # A record holds functions of the description, which cannot be sent to a worker.
            bare = candidate._replace(record=None)
            insort(self._unanswered, bare, key=lambda each: sum(each.peaks.values()))
            del self._unanswered[_MOST_UNANSWERED:]

    def next_unanswered(self) -> Candidate:
        return self._unanswered.pop(0)

    def next_put_off(self) -> tuple[str, list[str]]:
        return self._put_off.pop()

    def drop_unanswered(self) -> None:
        self._unanswered.clear()

    def keep_share(self, share: Share) -> None:
        mine = slice(share.number, None, share.workers)
        self._unanswered = self._unanswered[mine]
        self._put_off = deque(list(self._put_off)[mine], maxlen=_MOST_PUT_OFF)
