"""Each usual rule is added for a validator that wants it, and the others are not."""

import pytest

from judge.inputs.description import Description
from judge.statements.describing import describe
from judge.statements.document import read_statement
from judge.statements.refuting import Evidence
from tests.statements.composing import accepts, markdown

COUNT = r"The first line contains an integer $n$ ($1 \le n \le 9$)."
ROW = rf"{COUNT} The second line contains $n$ integers $a_i$ ($1 \le a_i \le 20$)."
PAIRS = rf"{COUNT} Each of the next $n$ lines has two integers $x$ and $y$ ($1 \le x, y \le 9$)."
WORDS = (
    rf"{COUNT} Each of the next $n$ lines contains a string $s$ ($1 \le |s| \le 4$) "
    "of the letters `a` and `b`."
)
ROADS = (
    r"The first line contains two integers $n$ and $m$ ($2 \le n \le 6$, $1 \le m \le 9$). "
    r"Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$), "
    "meaning that a road connects the towns $u$ and $v$."
)


def are_distinct(values):
    return len(set(values)) == len(values)


def is_sorted(values):
    return list(values) == sorted(values, key=int)


def is_connected(header, roads):
    reached = {"1"}
    for _ in roads:
        reached.update(*(road for road in roads if reached & set(road)))
    return len(reached) == int(header[0])


# The input's section, a sample, and what the validator wants of the first line and of the others.
# Then an input that breaks only that rule, and one that keeps to it but breaks other usual rules.
WANTED = {
    "distinct values": (
        ROW,
        "3/1 4 6",
        lambda _, lines: are_distinct(lines[0]),
        "2/4 4",
        "2/5 4",
    ),
    "sorted values": (ROW, "3/1 4 6", lambda _, lines: is_sorted(lines[0]), "2/5 4", "2/4 4"),
    "a distinct column": (
        PAIRS,
        "2/1 2/3 4",
        lambda _, lines: are_distinct([y for _, y in lines]),
        "2/1 3/2 3",
        "2/2 2/2 1",
    ),
    "two values of a line differ": (
        PAIRS,
        "2/1 2/3 4",
        lambda _, lines: all(map(are_distinct, lines)),
        "1/3 3",
        "3/5 4/5 4/1 2",
    ),
    "different lines": (
        PAIRS,
        "2/1 2/3 4",
        lambda _, lines: are_distinct(lines),
        "2/1 2/1 2",
        "3/2 2/2 1/1 2",
    ),
    "different words": (WORDS, "2/ab/b", lambda _, lines: are_distinct(lines), "2/a/a", "2/bb/a"),
    "no road from a town to itself": (
        ROADS,
        "3 2/1 2/2 3",
        lambda _, roads: all(map(are_distinct, roads)),
        "2 2/1 2/2 2",
        "4 2/1 2/1 2",
    ),
    "no road twice": (
        ROADS,
        "3 2/1 2/2 3",
        lambda _, roads: are_distinct(list(map(frozenset, roads))),
        "2 2/1 2/2 1",
        "4 2/2 2/1 2",
    ),
    "connected towns": (ROADS, "3 2/1 2/2 3", is_connected, "3 1/1 2", "2 2/1 2/1 2"),
}


@pytest.mark.parametrize("name", WANTED)
def test_only_the_wanted_rule_is_added(name):
    given, sample, is_valid, invalid, valid = WANTED[name]

    def validate(text):
        header, *lines = (tuple(line.split()) for line in text.splitlines())
        return "" if is_valid(header, lines) else "refused"

    statement = read_statement(markdown(given, sample.replace("/", "\n")), "statement")
    result = describe(statement, (), Evidence(validate=validate))
    assert result.unread == ()
    description = Description(result.code, "input.py")
    assert not accepts(description, invalid.replace("/", "\n")), result.code
    assert accepts(description, valid.replace("/", "\n")), result.code
