"""The ways to tell that a solution is wrong. A search uses every one that applies."""

from judge.search.brief import Brief
from judge.search.judging import InputJudge
from judge.search.oracles import (
    checker,
    form,
    reference,
    repeatable,
    running,
    sanitizer,
    subcases,
    votes,
)
from judge.search.trial import Oracle


def all_for(
    judge: InputJudge, brief: Brief, output_form: form.OutputForm, *, doubtful: bool
) -> list[Oracle]:
    """In the order in which they look. `doubtful` says that an input may break an unread rule."""
    offered = (
        reference.oracle(judge, output_form, doubtful=doubtful),
        running.CRASHES,
        running.LIMITS,
        checker.oracle(judge),
        form.oracle(judge, output_form),
        votes.oracle(judge, brief.voices),
        sanitizer.ORACLE if brief.sanitizes else None,
        repeatable.oracle(judge),
        subcases.oracle(judge) if output_form.has_subcases else None,
    )
    return [oracle for oracle in offered if oracle]
