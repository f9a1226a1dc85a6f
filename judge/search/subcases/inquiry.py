"""Which sub-case of a failing input is at fault?

Outputs have no markers between sub-cases, so the boundaries are found by running programs on
the first few sub-cases alone.
"""

import time
from collections.abc import Callable
from functools import cache
from math import ceil
from typing import NamedTuple

from judge.checking import excerpts
from judge.checking.compare import compare
from judge.checking.diagnosis import explain
from judge.engine.passes import comparison_rule
from judge.files import clean_chunks
from judge.inputs.files import decoded
from judge.model import CaseResult, Evidence, Excerpt, SubCase, Verdict
from judge.search.judging import InputJudge, JudgedInput
from judge.search.subcases.splitting import Split

SECONDS = 5.0  # no new run starts after this
_BRUTE_SECONDS = 1.0

Lines = list[bytes]


class CannotTell(Exception):
    pass


class _Located(NamedTuple):
    number: int
    expected: range | None  # lines of the answer, from 0
    got: range


class Inquiry:
    def __init__(
        self, judge: InputJudge, split: Split, result: CaseResult, deadline: float
    ) -> None:
        self._judge, self._split, self._result, self._deadline = judge, split, result, deadline
        answer = result.case.answer
        self._answer = _lines(b"".join(clean_chunks(answer))) if answer else []
        self._rule = comparison_rule(judge.problem, result.case)
        self._brute_helps = judge.knows_answers
        self._output = cache(self._run_first)
        self._truth = cache(self._solve_first)

    def subcase(self) -> SubCase:
        if self._result.verdict is Verdict.RE:
            number = self._first(lambda count: self._output(count).result.verdict is Verdict.RE)
            evidence = Evidence(self._split.excerpt(number))
            return SubCase(number, self._split.total, evidence, self._passes_alone(number))
        try:
            number, expected, got = self._by_brute()
            answer = self._truth(number) if self._judge.problem.checker else self._answer
        except CannotTell:
            self._brute_helps = False
            number, expected, got = self._by_lines() if self._has_mismatch else self._by_checker()
            answer = self._answer
        wanted = None if expected is None else answer[expected.start : expected.stop]
        printed = _lines(self._output(number).output)[got.start : got.stop]
        evidence = self._evidence(wanted, printed, got.start)
        alone = self._passes_alone(number, wanted, printed)
        evidence = evidence._replace(input=self._split.excerpt(number))
        return SubCase(number, self._split.total, evidence, alone)

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise CannotTell

    def _run_first(self, count: int) -> JudgedInput:
        self._check_time()
        return self._judge.run(self._split.only(0, count))

    def _solve_first(self, count: int) -> Lines:
        if not count:
            return []
        if not self._brute_helps or time.monotonic() > self._deadline - SECONDS / 2:
            raise CannotTell
        brute = self._judge.solve(self._split.only(0, count), _BRUTE_SECONDS)
        lines = _lines(brute.output)
        stored = self._answer[: len(lines)]
        if not (brute.passed and (self._judge.problem.checker or self._agree(stored, lines))):
            raise CannotTell
        return lines

    def _printed(self, count: int) -> int:
        return len(_lines(self._output(count).output)) if count else 0

    def _first(self, reached: Callable[[int], bool]) -> int:
        """The fewest leading sub-cases for which this holds."""
        before, total = 0, self._split.total
        mismatch = self._result.check and self._result.check.mismatch
        hunch = 0
        if mismatch:  # right, if every sub-case prints the same number of lines
            hunch = ceil(mismatch.expected.line * total / max(len(self._answer), 1))
        after = total + 1
        while after - before > 1:
            hunches = [each for each in (hunch, hunch - 1) if before < each < after]
            middle = hunches[0] if hunches else (before + after) // 2
            if reached(middle):
                after = middle
            else:
                before = middle
        if after > total:
            raise CannotTell
        return after

    def _by_brute(self) -> _Located:
        def fails(count: int) -> bool:
            truth = self._truth(count)
            if self._judge.problem.checker:
                verdict = self._judge.judge(self._split.only(0, count), _text(truth)).result.verdict
                return verdict is self._result.verdict
            got = _lines(self._output(count).output)
            return not self._agree(truth, got, layout=self._result.verdict is Verdict.PE)

        number = self._first(fails)
        expected = range(len(self._truth(number - 1)), len(self._truth(number)))
        return _Located(number, expected, range(self._printed(number - 1), self._printed(number)))

    @property
    def _has_mismatch(self) -> bool:
        return bool(self._result.check and self._result.check.mismatch)

    def _by_checker(self) -> _Located:
        """A checker can reject the first few sub-cases with no answer to go by."""
        if not self._judge.problem.checker:
            raise CannotTell

        def fails(count: int) -> bool:
            check = self._judge.check(self._split.only(0, count), self._output(count).output, None)
            return check.verdict is self._result.verdict

        number = self._first(fails)
        return _Located(number, None, range(self._printed(number - 1), self._printed(number)))

    def _by_lines(self) -> _Located:
        """With no brute force, only the solution shows where its sub-cases end."""
        mismatch = self._result.check and self._result.check.mismatch
        if not mismatch:
            raise CannotTell
        output, total = _lines(self._output(self._split.total).output), self._split.total
        line = min(mismatch.expected.line, mismatch.got.line if mismatch.got.text else 1 << 60)
        if not self._agree(self._answer[: line - 1], output[: line - 1], layout=False):
            raise CannotTell  # the lines do not pair up
        number = self._first(lambda count: count == total or self._printed(count) >= line)
        if len(output) < len(self._answer) and self._printed(number - 1) >= line - 1:
            number = self._who_omitted(number, line, output)
        got = range(self._printed(number - 1), self._printed(number))
        if _lines(self._output(number).output) != output[: got.stop]:
            raise CannotTell  # later sub-cases change earlier answers
        return _Located(number, self._expected_lines(number, got, output), got)

    def _who_omitted(self, number: int, line: int, output: Lines) -> int:
        """The first wrong line is on a boundary, and lines are missing: on which side?"""
        own, missing = output[line - 1 : self._printed(number)], len(self._answer) - len(output)
        starts = range(line, line + missing)
        silent_before = number > 1 and self._printed(number - 2) == self._printed(number - 1)
        shifted = any(self._answer[start : start + len(own)] == own for start in starts)
        if not silent_before and (number == 1 or not shifted):
            return number
        each, uneven = divmod(len(self._answer), self._split.total)
        if each and not uneven and self._printed(whole := (line - 1) // each) == whole * each:
            return whole + 1
        raise CannotTell

    def _expected_lines(self, number: int, got: range, output: Lines) -> range | None:
        answer, total = self._answer, self._split.total
        end = len(answer) - (len(output) - got.stop)
        if (
            number == total
            or len(answer) == len(output)
            or (answer[end:] and answer[end:] == output[got.stop :])
        ):
            return range(got.start, max(end, got.start))
        each, uneven = divmod(len(answer), total)
        if not uneven and got.start == (number - 1) * each and number > 2:
            return range(got.start, got.start + each)
        following = output[got.stop : self._printed(number + 1)]
        for end in range(got.start, min(len(answer), got.stop + 1000)) if following else ():
            if answer[end : end + len(following)] == following:
                return range(got.start, end)
        return None

    def _agree(self, expected: Lines, got: Lines, *, layout: bool = False) -> bool:
        if expected == got:
            return True
        mismatch = self._judge.mismatch(_text(expected), _text(got))
        return not mismatch or (mismatch.layout_only and not layout)

    def _evidence(self, expected: Lines | None, got: Lines, skipped: int) -> Evidence:
        with self._judge.case(decoded(_text(got)), _text(expected or [])) as pair:
            assert pair.answer
            evidence = Evidence(got=excerpts.head(pair.input))
            if expected is not None:
                evidence = evidence._replace(expected=excerpts.head(pair.answer))
                if not self._judge.problem.checker:
                    if not (mismatch := compare(pair.answer, pair.input, self._rule)):
                        raise CannotTell
                    evidence = explain(pair.answer, pair.input, self._rule, mismatch)
        return evidence._replace(
            expected=_shifted(evidence.expected, skipped), got=_shifted(evidence.got, skipped)
        )

    def _passes_alone(
        self, number: int, expected: Lines | None = None, got: Lines | None = None
    ) -> bool | None:
        text = self._split.only(number - 1, number)
        brute = self._judge.solve(text, _BRUTE_SECONDS) if self._brute_helps else None
        if brute and brute.passed:
            return self._judge.judge(text, brute.output).passed
        if self._judge.problem.checker:
            verdict = self._judge.judge(text, None).result.verdict
            return None if verdict is Verdict.UNCHECKED else not verdict.failed
        alone = self._judge.run(text)
        if not alone.passed or got is None:
            return alone.passed
        if expected is not None and self._agree(expected, _lines(alone.output), layout=True):
            return True
        # Any other output proves nothing: "Case #7" becomes "Case #1".
        return False if _lines(alone.output) == got else None


def _lines(text: bytes) -> Lines:
    lines = text.replace(b"\r\n", b"\n").split(b"\n")
    return lines if lines[-1] else lines[:-1]


def _text(lines: Lines) -> bytes:
    return b"\n".join([*lines, b""])


def _shifted(excerpt: Excerpt | None, lines: int) -> Excerpt | None:
    if excerpt is None:
        return None
    return excerpt._replace(
        lines=tuple(line._replace(number=line.number + lines) for line in excerpt.lines)
    )
