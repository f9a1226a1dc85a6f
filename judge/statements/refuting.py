"""Testing a draft on what else a problem has: its real cases and its validators.

A real case shows a draft that is too tight. It becomes one more sample, so the claim that refuses
it is left out. A validator shows a draft that is too loose. Then some usual rules are tried. What
cannot be corrected is added to the unread rules.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator, NoValidInput
from judge.statements.document import Statement
from judge.statements.drafting import Draft, draft
from judge.statements.solving.hunches import hunches_for

Validate = Callable[[str], str]
"""Why an input is invalid. Empty if it is valid."""

_MOST_CORRECTIONS = 3  # by real cases
_LARGEST_SAMPLE = 100_000  # letters
_MOST_HUNCHES = 12
_GENERATED = 24
_SIZES = (2, 3, 5, 8, 20, 100)
_LONGEST_OBJECTION = 200


class Evidence(NamedTuple):
    cases: Mapping[str, str] = {}  # real inputs, by their names
    validate: Validate | None = None


def tested_draft(statement: Statement, samples: Sequence[str], evidence: Evidence) -> Draft:
    drafted, samples = draft(statement, samples), list(samples)
    for _ in range(_MOST_CORRECTIONS):
        name, _ = _first_refused(drafted, evidence)
        if not name or len(evidence.cases[name]) > _LARGEST_SAMPLE:
            break
        corrected = draft(statement, [*samples, evidence.cases[name]])
        if corrected.failure:
            break
        drafted, samples = corrected, [*samples, evidence.cases[name]]
    if _objection(drafted, evidence):
        drafted = _with_hunches(drafted, statement, samples, evidence)
    if (refusal := _first_refused(drafted, evidence))[0]:
        drafted = drafted.with_unread("The draft refuses the case {}: {}".format(*refusal))
    if objection := _objection(drafted, evidence):
        drafted = drafted.with_unread(f"The validator refuses a generated input: {objection}")
    return drafted


def first_objection(description: Description, validate: Validate, tries: int = _GENERATED) -> str:
    generator = Generator(description)
    for seed in range(tries):
        with suppress(NoValidInput):
            if objection := validate(
                generator.random(seed, Scale(_SIZES[seed % len(_SIZES)])).text
            ):
                return " ".join(objection.split())[-_LONGEST_OBJECTION:]
    return ""


def _objection(drafted: Draft, evidence: Evidence) -> str:
    if not (drafted.code and evidence.validate):
        return ""
    return first_objection(Description(drafted.code, "the draft"), evidence.validate)


def _first_refused(drafted: Draft, evidence: Evidence) -> tuple[str, str]:
    """The name of the smallest such case, and why. Both are empty if there is none."""
    if drafted.code and evidence.cases:
        description = Description(drafted.code, "the draft")
        for name in sorted(evidence.cases, key=lambda each: len(evidence.cases[each])):
            if fault := description.fault(evidence.cases[name]):
                return name, fault
    return "", ""


def _with_hunches(
    drafted: Draft, statement: Statement, samples: Sequence[str], evidence: Evidence
) -> Draft:
    """With the fewest usual rules that satisfy the validator, if the real cases keep to them."""

    def tried(hunches: Sequence[str]) -> Draft | None:
        result = draft(statement, samples, hunches)
        is_sound = (result.failure, result.unread) == (drafted.failure, drafted.unread)
        return result if is_sound and not _first_refused(result, evidence)[0] else None

    kept: list[str] = []
    for hunch, _ in islice(hunches_for(drafted.shape), _MOST_HUNCHES) if drafted.shape else ():
        if best := tried([*kept, hunch]):
            kept.append(hunch)
            if not _objection(best, evidence):
                break
    else:
        return drafted
    for hunch in kept[:-1]:
        fewer = [each for each in kept if each != hunch]
        if (result := tried(fewer)) and not _objection(result, evidence):
            best, kept = result, fewer
    return best
