"""When an input that was left out shows that one of the user's other programs is at fault."""

import re
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files import shown
from judge.search.judging import quoted_input
from judge.search.providers import Candidate
from judge.search.trial import Invalid
from judge.search.trying import Trier

_LONG_NUMBER = re.compile(r"\d{3}")
_UNJUDGED = "the model's program could not judge some outputs, so they were left out: "


class Complaint(NamedTuple):
    message: str
    is_fatal: bool = True  # it ends the search with an error, unless a find comes soon


def is_tiny(text: str) -> bool:
    """A naive program that crashes on any other input may only have outgrown an array."""
    return not _LONG_NUMBER.search(text)


def complaint_about(
    trier: Trier, invalid: Invalid, candidate: Candidate, *, never_answers: bool
) -> Complaint | None:
    """Only the user's own description or generator is trusted to give valid inputs."""
    judge, seed, where = trier.judge, candidate.seed, quoted_input(candidate.text)
    is_trusted = candidate.is_generated or not (trier.brief.drafted or trier.unread)
    if invalid.said_by == "checker":
        fault = f"{invalid.reason}\nwith seed {seed}, {where}"
        if trier.brief.has_models_judge:
            return Complaint(_UNJUDGED + fault, is_fatal=False)
        return Complaint(fault)
    fault = invalid.reason
    if invalid.said_by == "reference":
        fault = str(judge.fault(candidate.text, is_described=not candidate.is_generated) or "")
    if fault and is_trusted:
        author = judge.problem.generator if candidate.is_generated else judge.problem.description
        assert author
        raise JudgeError(
            f"{shown(author)}: the generator's input for seed {seed} is invalid: {fault}"
        )
    reference = judge.reference
    if fault or not reference or not (never_answers or (is_trusted and is_tiny(candidate.text))):
        return None
    return Complaint(
        f"{shown(reference.source)}: the {reference.role} failed with seed {seed}: "
        f"RE, {invalid.reason}\n{where}"
    )
