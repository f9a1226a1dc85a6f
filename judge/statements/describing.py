"""All that can be learnt of a problem from its statement or, failing that, from its samples."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from judge.inputs.inference import guess_from_samples
from judge.problems.config import RULES
from judge.settings import Table
from judge.statements.accounting import Account
from judge.statements.document import Statement
from judge.statements.document.sections import Example
from judge.statements.drafting import judging_of, require_sound
from judge.statements.judging import Judging
from judge.statements.math.expressions import Unread
from judge.statements.refuting import Evidence, tested_draft

GUESSED = "The bounds are guesses from the samples, and no rule of the statement is known."
_GUESSED_HEADER = (
    "# Put in the statement's bounds and rules, then delete this list.\n"
    f'UNREAD = ["{GUESSED}"]\n\n\n'
)


class Described(NamedTuple):
    code: str | None = None  # the text of an input.py
    unread: tuple[str, ...] = ()
    source: Literal["statement", "samples", ""] = ""  # of the code
    failure: str = ""  # why the statement gave none
    settings: Mapping[str, object] = {}  # keys of problem.toml
    examples: tuple[Example, ...] = ()
    interactive: bool = False
    guessed: bool = False  # some bound of the statement's code comes from the samples
    accounts: tuple[Account, ...] = ()  # what was made of each sentence

    @property
    def description(self) -> str | None:
        """Guesses do for a search. They are not what was asked for when a statement was given."""
        return None if self.failure else self.code


def without_draft(statement: Statement | None) -> Described:
    """Only the samples and the settings, for a problem that has a description."""
    return _stated(statement, judging_of(statement)) if statement else Described()


def describe(
    statement: Statement | None, samples: Sequence[str], evidence: Evidence | None = None
) -> Described:
    """`samples` are inputs that the description must accept, beside the statement's own."""
    described = Described()
    if statement:
        drafted = tested_draft(statement, samples, evidence or Evidence())
        described = _stated(statement, drafted.judging)._replace(
            code=drafted.code,
            unread=drafted.unread,
            source="statement" if drafted.code else "",
            failure=drafted.failure,
            guessed=drafted.guessed,
            accounts=drafted.accounts,
        )
    if described.code or described.interactive:
        return described
    samples = list(dict.fromkeys([*(example.input for example in described.examples), *samples]))
    if code := guess_from_samples(samples):
        with suppress(Unread):
            require_sound(code, samples)
            code = _GUESSED_HEADER + code
            return described._replace(code=code, unread=(GUESSED,), source="samples")
    return described


def _stated(statement: Statement, judging: Judging) -> Described:
    return Described(
        settings=_settings(statement, judging),
        examples=() if judging.interactive else statement.examples,  # those would be conversations
        interactive=judging.interactive,
    )


def _settings(statement: Statement, judging: Judging) -> Table:
    offered = {
        "time_limit": statement.seconds,
        "memory_limit": statement.memory_mib,
        "compare": statement.compare,
        "float_tolerance": judging.tolerance,
        "ignore_case": judging.any_case,
        "several_answers": judging.several_answers,
    }
    values = {}
    for key, value in offered.items():
        with suppress(ValueError):
            if value:
                RULES[key](value)
                values[key] = int(value) if isinstance(value, float) and value % 1 == 0 else value
    return values
