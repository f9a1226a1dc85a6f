"""The ways to word a rule. Each has a name, is a pure function, and carries its own examples.

wording   what a wording is
subjects  what the words before a predicate make it about
matching  all the wordings on one sentence; their order does not matter

The other modules hold the wordings. To add one, define it in any of them.
"""

from judge.statements.wordings import formulas, graphs, numbers, remarks, rows, texts
from judge.statements.wordings.wording import Wording

WORDINGS = tuple(
    each
    for module in (formulas, numbers, texts, rows, graphs, remarks)
    for each in vars(module).values()
    if isinstance(each, Wording)
)
