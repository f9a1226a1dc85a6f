"""Listed constraints and a format block. A row of listed/*.txt is:

    RULES @ FORMAT BLOCK @ SAMPLE @ AN INVALID INPUT @ ...

`; ` parts the rules, and `/` the lines. The &rules and the named blocks are defined below.
An input after `ok ` is valid too, although the draft has not seen it.
A row that begins with `? ` has a rule that is beyond the reader, which must quote it.
"""

import re

import pytest

from tests.statements.composing import rows_in
from tests.statements.test_rules import ENDS, LINES, PAIRS, ROW, TREE, A, N, S, check, listed

STORY = "A cell is empty if it is `.`, and is a wall if it is `#`."
RULES = {
    "N": N,
    "A": A,
    "S": S,
    "ENDS": ENDS,
    "HW": r"$1 \le H, W \le 30$",
    "XY": rf"{N}; $-99 \le X_i, Y_i \le 99$",
    "AB": rf"{N}; $1 \le A_i, B_i \le 99$",
}
BLOCKS = {
    "ROW": ROW,
    "PAIRS": PAIRS,
    "TREE": TREE,
    "LINES": LINES,
    "ROW2": rf"{ROW}/$B_1$ $B_2$ $\ldots$ $B_N$",
    "GRID": r"$H$ $W$/$S_{1,1}S_{1,2}\dots S_{1,W}$/$\vdots$/$S_{H,1}S_{H,2}\dots S_{H,W}$",
    "ROWS": r"$H$ $W$/$S_1$/$\vdots$/$S_H$",
    "MAT": r"$N$/$A_{1,1}$ $\ldots$ $A_{1,N}$/$\vdots$/$A_{N,1}$ $\ldots$ $A_{N,N}$",
    "XY": r"$N$/$X_1$ $Y_1$/$\vdots$/$X_N$ $Y_N$",
    "ST": "$S$/$T$",
    "NS": "$N$/$S$",
}


@pytest.mark.parametrize("case", rows_in("listed"))
def test_a_rule_is_enforced_or_quoted(case):
    rules, block, valid, *invalid = case
    rules = re.sub(r"&(\w+)", lambda name: RULES[name[1]], rules)
    story = STORY + " The graph is directed." * ("from vertex" in rules or "directed" in rules)
    drafted = listed(rules.removeprefix("? "), BLOCKS.get(block, block), valid, story)
    if rules.startswith("? "):
        assert drafted.unread
    else:
        check(drafted, *invalid)
