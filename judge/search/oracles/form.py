"""The output is not what any right one looks like, by the statement and the samples' answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.checking.several_answers import wrong_about_existence
from judge.inputs.description import Notes
from judge.inputs.fields import counted
from judge.inputs.files import decoded
from judge.search.judging import InputJudge
from judge.search.oracles.convicting import convicted
from judge.search.trial import Failed, Oracle, Trial

NAME = "the form of the output"
_INTEGER = re.compile(r"[-+]?\d+")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_PRINTED_LIST = re.compile(r"^[\[({](?:[\])}]$|['\"]?[\w.-]+['\"]?[,\])}:])", re.MULTILINE)
_TOKENS = 100_000  # that are looked at
_TELLING = 3  # so many samples seldom agree by chance


class OutputForm(NamedTuple):
    modulus: int | None = None
    words: frozenset[str] | None = None  # in lower case
    plain: bool = False  # no brackets
    integers: bool = False  # no fractions
    never_empty: bool = False
    tokens: int | None = None
    no_answer: str | None = None  # the line that says that there is none
    has_subcases: bool = False

    @classmethod
    def of(cls, notes: Notes, answers: Sequence[str], *, tolerant: bool) -> "OutputForm":
        tokens = [answer.split() for answer in answers]
        whole = [all(map(_INTEGER.fullmatch, each)) for each in tokens]
        words = notes.output_words
        return cls(
            notes.modulus,
            None if words is None else frozenset(word.lower() for word in words),
            plain=bool(answers) and not re.search(r"[][(){}]", "".join(answers)),
            integers=words is not None and bool(whole) and all(whole) and not tolerant,
            never_empty=len(tokens) >= _TELLING and all(len(each) == 1 for each in tokens),
            tokens=notes.output_tokens,
            no_answer=notes.no_answer,
        )

    def fault(self, output: str) -> str:
        if self.plain and _PRINTED_LIST.search(output):
            return "the output looks like a printed list, and no sample's answer does"
        tokens = output.split(None, _TOKENS)[:_TOKENS]
        if self.never_empty and not tokens:
            return "the output is empty, and no sample's answer is"
        if self.tokens not in (None, len(tokens)):
            found = counted(len(tokens), "token")
            return f"the output has {found}, but the statement asks for {self.tokens}"
        return next(filter(None, map(self._token_fault, tokens)), "")

    def _token_fault(self, token: str) -> str:
        quoted = f"'{token}'" if len(token) <= 40 else f"'{token[:40]}…'"
        if _INTEGER.fullmatch(token):
            if self.modulus and (len(token) > 30 or not -1 <= int(token) < self.modulus):
                return f"{quoted} is not reduced modulo {self.modulus}"
        elif _NUMBER.fullmatch(token):
            if self.integers:
                return f"{quoted} is not a whole number, as those in the samples' answers are"
        elif self.words is not None and token.lower() not in self.words:
            return f"{quoted} is neither a number nor a word that the statement asks for"
        return ""


def oracle(judge: InputJudge, form: OutputForm) -> Oracle | None:
    if judge.problem.interactor or form._replace(has_subcases=False) == OutputForm():
        return None

    def examine(trial: Trial) -> Failed | None:
        output, answer = trial.judged.output, trial.answer
        fault = form.fault(decoded(output))
        if not fault and answer is not None and form.no_answer:
            fault = wrong_about_existence(answer, output, form.no_answer, by_line=form.has_subcases)
        is_like_the_answer = answer is not None and answer.split() == output.split()
        return convicted(trial, NAME, fault) if fault and not is_like_the_answer else None

    return Oracle(NAME, examine, is_fallback=True)
