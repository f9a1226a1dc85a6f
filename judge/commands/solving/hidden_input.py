"""The input of an interactive problem, which only its interactor sees."""

import re

from judge.inputs.description import Description
from judge.inputs.files import read_input
from judge.model import Problem
from judge.statements.describing import Described, describe
from judge.statements.document import Statement, read_statement

_UNTESTED = "No sample shows a hidden input, so this reading of the format of hacks is untested."
_HEADING = r"(?im)^[#* ]*(?:(?:input )?format (?:for|of) )?hack(?:s|ing)?(?: format)?[:.* ]*$"
_END = r"(?im)^(?:#{1,6} |```input|\W*(?:input|output|examples?|notes?|interaction)\W*$)"
# Such sentences say what a hack is, and give no rule.
_PREAMBLE = (
    r"(?im)^[^$\n]*\bhack[^$\n]*\bformat[^$\n]*$|^(?:to|for) [^$,\n]*hack[^$,\n]*, |^The hacked.*"
)
_ORDERS = {
    r"\b(?:should|must) contains?\b": "contains",
    r"\b(?:in|on) the (\w+ line),? (?:print|output|enter)\b": r"The \1 contains",
    r"^(?:print|output)\b": "The first line contains",
}


def described_by_hacks(statement: Statement) -> Described | None:
    """Codeforces gives the format under "Hacks", as orders to the one who writes a test."""
    heading = re.search(_HEADING, statement.markdown)
    if not heading:
        return None
    section = re.split(_END, statement.markdown[heading.end() :])[0]
    section = re.sub(_PREAMBLE, "", section)
    for order, fact in _ORDERS.items():
        section = re.sub(order, fact, section, flags=re.IGNORECASE | re.MULTILINE)
    section = re.sub(r"(?i)interactive", "", section)  # or the reader would give up
    described = describe(read_statement(f"## Input\n{section}", "the format of hacks"), ())
    if not described.description or described.guessed:
        return None
    unread = (*described.unread, _UNTESTED)
    code = f"{described.code}\n\nUNREAD = {list(unread)!r}\n"
    return described._replace(code=code, unread=unread, settings={})


def without_dialogues(problem: Problem, draft: str | None) -> Problem:
    """Its samples may be one side of a dialogue, which no interactor could read."""
    if not draft:
        return problem
    fault = Description(draft, "the draft").fault
    cases = (case for case in problem.cases if case.fault or not fault(read_input(case.input)))
    return problem._replace(cases=tuple(cases))
