"""With no reference, a solution can still be caught: by its output's form, and by itself."""

import re
from collections.abc import Iterator
from contextlib import suppress

from judge.checking import excerpts
from judge.inputs.fields import InvalidInput
from judge.inputs.files import decoded
from judge.model import Evidence, Verdict
from judge.search.judging import InputJudge, JudgedInput
from judge.search.output_form import OutputForm
from judge.search.subcases.splitting import Split

_LONGEST = 20_000  # characters; a longer input is run only once
_FRESH_EVERY = 8
_CASE_NUMBER = re.compile(rb"(?im)^([a-z][a-z ]{2,20}#? ?)\d+")  # "Case #7" starts again at 1
_TWICE = "the output changes when the same input is run again"
_APART = "the output changes when the sub-cases are run apart, so state leaks between them"


class SelfCheckingJudge(InputJudge):
    """For problems that have no checker and no interactor."""

    form = OutputForm()
    has_subcases = False
    no_answer: str | None = None

    @property
    def has_one_answer(self) -> bool:
        return not self.problem.comparison.several_answers

    def judge(self, text: str, answer: bytes | None) -> JudgedInput:
        judged = super().judge(text, answer)
        if not judged.passed:
            return judged
        output = decoded(judged.output)
        if fault := self.form.fault(output) or self._dispute(output, answer):
            return self._convicted(judged, fault)
        if self.has_one_answer and answer is None and len(text) <= _LONGEST:
            for fault, other in self._other_outputs(text):
                if other is not None and self._differ(judged.output, other):
                    return self._convicted(judged, fault, other)
        return judged

    def _dispute(self, output: str, answer: bytes | None) -> str:
        """Right outputs may differ, but they all agree on whether there is an answer."""
        if not (word := self.no_answer) or answer is None:
            return ""
        surplus = self._refusals(output, word) - self._refusals(decoded(answer), word)
        if surplus > 0:
            return f"it prints '{word}', but there is an answer"
        return f"there is no answer, so it must print '{word}'" if surplus else ""

    def _refusals(self, output: str, word: str) -> int:
        parts = output.splitlines() if self.has_subcases else [output]
        return sum(part.strip().lower() == word.lower() for part in parts)

    def _other_outputs(self, text: str) -> Iterator[tuple[str, bytes | None]]:
        built = self.built
        if len(text) % _FRESH_EVERY == 0:  # warm runs share a hash seed, which hides set order
            built = built._replace(program=built.program._replace(warm=None))
        yield _TWICE, self.running(built)._output(text)
        if self.has_subcases and (description := self.validator.description):
            with suppress(InvalidInput):
                split = Split(text, description.read(text).loops)
                half = split.total // 2
                parts = (split.only(0, half), split.only(half, split.total)) if half else ()
                if parts and not any(map(description.fault, parts)):
                    yield _APART, self._output(*parts)

    def _output(self, *texts: str) -> bytes | None:
        runs = [self.run(text) for text in texts]
        if not all(run.passed for run in runs):
            return None
        return b"".join(run.output.rstrip() + b"\n" for run in runs)

    def _differ(self, output: bytes, other: bytes) -> bool:
        output, other = (_CASE_NUMBER.sub(rb"\1", each) for each in (output, other))
        if output.split() == other.split():
            return False
        mismatch = self.mismatch(other, output)
        return mismatch is not None and not mismatch.layout_only

    def _convicted(self, judged: JudgedInput, fault: str, other: bytes = b"") -> JudgedInput:
        with self.case(decoded(judged.output), judged.answer) as printed:
            expected = excerpts.head(printed.answer) if printed.answer else None
            evidence = Evidence(expected=expected, got=excerpts.head(printed.input))
        if other:
            fault += f"\nthe other time it printed: {' '.join(decoded(other[:200]).split())}"
        result = judged.result._replace(verdict=Verdict.WA, message=fault, evidence=evidence)
        return judged._replace(result=result)
