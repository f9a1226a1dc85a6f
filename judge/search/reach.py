"""Learning which inputs a program can answer in good time.

A naive program may be exponential in a size, or linear in a value, and nothing says in which.
So an input is known by its peaks: the largest number at each place of the description. When a
run is too slow, the place whose peak is the most unusual among the quick runs is blamed, and it
gets a cap. New inputs keep under the caps. A cap that is far below the blamed peak is lifted
halfway there. Now and then one is lifted further, to see whether it was needed at all, but ever
more seldom for a place that proves guilty again.

There are two gears, each with caps of its own. The quick one gives thousands of answers. The
patient one gives a few, on inputs that are a little larger.
"""

from collections import Counter, deque
from collections.abc import Mapping
from enum import IntEnum
from math import inf, isqrt, log
from random import Random

from judge.inputs.fields import CallSite

Peaks = Mapping[CallSite, int]
Caps = dict[CallSite, int]

_QUICK_SECONDS = 0.004  # beyond twice the quickest run
_PATIENT_SECONDS, _PATIENT_SHARE, _MOST_PATIENT_SECONDS = 0.1, 1 / 15, 2.0  # of the time so far
_GRACE = 3  # a run is stopped only when it has taken so many times as long as it should
_USUAL_MISSES = 4  # in a row; after more, the program may be slow on everything
_LEAST_SECONDS, _MOST_SECONDS = 0.025, 20.0
_NOISE_SECONDS = 0.005
_REMEMBERED = 300  # quick runs
_WASTE_SHARE = 0.4  # slow runs are put up with, to this share of the time of the quick ones
_FIRST_CREDIT, _MOST_CREDIT = 0.025, 0.06  # seconds
_LIFTED_SHARE = 0.6
_FIRST_LARGE_SECONDS = 0.5


class Gear(IntEnum):
    QUICK = 0
    PATIENT = 1


class _Limits:
    """The caps of one gear."""

    def __init__(self) -> None:
        self.caps: Caps = {}
        self.too_much: Caps = {}  # the least peaks that were blamed
        self.strikes: Counter[CallSite] = Counter()
        self.quick: deque[Peaks] = deque(maxlen=_REMEMBERED)
        self._credit = _FIRST_CREDIT  # seconds

    def note_quick(self, peaks: Peaks, seconds: float) -> None:
        self.quick.append(peaks)
        self._credit = min(self._credit + _WASTE_SHARE * seconds, _MOST_CREDIT)
        for site, cap in self.caps.items():
            self.caps[site] = max(cap, peaks.get(site, 0))

    def note_slow(self, peaks: Peaks, seconds: float) -> list[CallSite]:
        """The places that are blamed."""
        self._credit -= seconds
        if self._credit >= 0:
            return []
        self._credit = 0
        support = {
            site: sum(earlier.get(site, 0) >= peak for earlier in self.quick)
            for site, peak in peaks.items()
            if peak > 1
        }
        least = min(support.values(), default=0)
        culprits = [site for site, count in support.items() if count == least]
        for site in culprits:
            peak = peaks[site]
            below = max((p for each in self.quick if (p := each.get(site, 0)) < peak), default=1)
            lowered = peak // 8 if peak > 1000 else peak * 3 // 4
            self.caps[site] = max(1, min(below, lowered, self.caps.get(site, peak)))
            self.too_much[site] = min(peak, self.too_much.get(site, peak))
            self.strikes[site] += len(culprits) == 1
        return culprits


class Reach:
    """Of one program."""

    def __init__(self) -> None:
        self.quickest: float | None = None  # None: it has never answered
        self._gears = _Limits(), _Limits()
        self._misses = 0
        self._in_vain = 0.0  # seconds, before its first answer
        self._floor = 0.0  # seconds that it has been seen to need on inputs of every kind
        self._large: list[tuple[int, float]] = []  # lengths that it has managed, and the seconds
        self._too_long = inf
        self._stoppers: Caps = {}  # the least peaks that were blamed for a run with no answer

    @property
    def is_limited(self) -> bool:
        return self.quickest is None or bool(self._gears[Gear.QUICK].caps)

    def caps(self, gear: Gear, random: Random) -> Caps:
        """For the next input."""
        limits = self._gears[gear]
        caps = limits.caps.copy()
        if not caps:
            return caps
        site = random.choice(list(caps))
        cap, too_much = caps[site], limits.too_much.get(site, 0)
        step = cap + 1 + cap // 4
        is_daring = random.random() < _LIFTED_SHARE / (1 + limits.strikes[site]) ** 1.5
        if is_daring and gear is Gear.QUICK and random.random() < 0.5:
            del caps[site]
        elif is_daring:
            caps[site] = random.choice((step, cap * 8 if cap > 30 else cap + 2))
        elif too_much > step + 1 and random.random() < _LIFTED_SHARE:
            caps[site] = max(isqrt(cap * too_much), step)
        return caps

    @property
    def quick_seconds(self) -> float:
        return self._slow_from(Gear.QUICK, 0)

    def allows(self, gear: Gear, peaks: Peaks, random: Random) -> bool:
        """For an input that was made without regard to the caps."""
        return all(peaks.get(site, 0) <= cap for site, cap in self.caps(gear, random).items())

    def has_been_quick_on(self, peaks: Peaks) -> bool:
        """Whether a quick run had an input that was at least as large in every way."""
        quick = self._gears[Gear.QUICK].quick
        return any(all(each.get(site, 0) >= peak for site, peak in peaks.items()) for each in quick)

    def has_come_as_far(self, peaks: Peaks) -> bool:
        """In the patient gear."""
        if self.quickest is None:
            return False
        return all(
            peaks.get(site, 0) <= cap for site, cap in self._gears[Gear.PATIENT].caps.items()
        )

    def is_worth_asking(self, elapsed: float) -> bool:
        """One that has never answered gets only a share of the time."""
        return self.quickest is not None or self._in_vain < 1 + _WASTE_SHARE * elapsed

    def patience(self, gear: Gear, elapsed: float) -> float:
        """After how many seconds a run is stopped. A program may build tables before it reads."""
        doublings = self._misses - (0 if self.quickest is None else _USUAL_MISSES)
        seconds = max(_GRACE * self._slow_from(gear, elapsed), _LEAST_SECONDS)
        seconds *= 2.0 ** min(max(doublings, 0), 12)
        return min(seconds, _MOST_SECONDS)

    def learn(self, peaks: Peaks, seconds: float, answered: bool, elapsed: float) -> None:
        if answered:
            self.quickest = seconds if self.quickest is None else min(self.quickest, seconds)
            if self._misses > _USUAL_MISSES:
                self._floor = max(self._floor, seconds)
        self._misses = 0 if answered else self._misses + 1
        if self.quickest is None:
            self._in_vain += seconds
            return
        quick, patient = self._gears
        for gear, limits in zip(Gear, self._gears, strict=True):
            is_slow = seconds > self._slow_from(gear, elapsed)
            if answered and is_slow:
                limits.note_slow(peaks, seconds)
            elif answered:
                limits.note_quick(peaks, seconds)
            elif is_slow or gear is Gear.QUICK:  # it may also have run out of memory or of stack
                culprits = limits.note_slow(peaks, max(seconds, _LEAST_SECONDS))
                for site in culprits if len(culprits) == 1 else ():
                    self._stoppers[site] = min(peaks[site], self._stoppers.get(site, peaks[site]))
        if answered:  # so the blame was wrong, at least for these peaks
            self._stoppers = {
                s: most for s, most in self._stoppers.items() if peaks.get(s, 0) < 2 * most
            }
        for site, cap in quick.caps.items():
            if site in patient.caps or not answered:  # it may be far slower, so feel the way
                patient.caps[site] = max(patient.caps.get(site, cap), cap)

    def patience_for_large(self, length: int, peaks: Peaks, longest: float) -> float | None:
        """None if it would not finish. Its time is predicted from the shorter inputs before."""
        if self.quickest is None or 2 * length > self._too_long:
            return None
        # What has stopped it on a small input will surely stop it on one that is far larger.
        if any(
            peaks.get(site, 0) > 2 * peak * isqrt(peak) for site, peak in self._stoppers.items()
        ):
            return None
        if self._too_long < inf and not (self._large or self.has_come_as_far(peaks)):
            return None
        start_up = _GRACE * self.quickest
        if not self._large:
            return start_up + _FIRST_LARGE_SECONDS * (1 if self.is_limited else _GRACE)
        expected = self._predicted(length)
        if expected > longest:
            return None
        return start_up + min(_FIRST_LARGE_SECONDS + _GRACE * expected, 1.5 * longest)

    def learn_large(self, length: int, seconds: float, answered: bool) -> None:
        if not answered:
            self._too_long = min(self._too_long, length)
        elif not self._large or length > 2 * self._large[-1][0]:
            own = max(seconds - (self.quickest or 0), _NOISE_SECONDS)
            self._large.append((length, own))

    def _predicted(self, length: int) -> float:
        """Between linear and quadratic, as the last two inputs suggest."""
        (last, seconds), exponent = self._large[-1], 1.0
        if len(self._large) > 1 and seconds > 10 * _NOISE_SECONDS and length > last:
            before, earlier = self._large[-2]
            exponent = min(max(log(seconds / earlier) / log(last / before), 1), 2)
        elif seconds < 10 * _NOISE_SECONDS:  # mostly the cost of a start
            seconds /= 4
        return float(seconds * (length / last) ** exponent)

    def _slow_from(self, gear: Gear, elapsed: float) -> float:
        usual = max(2 * (self.quickest or 0), 1.5 * self._floor)
        if gear is Gear.QUICK:
            return usual + _QUICK_SECONDS
        return usual + min(max(_PATIENT_SECONDS, _PATIENT_SHARE * elapsed), _MOST_PATIENT_SECONDS)
