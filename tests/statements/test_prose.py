"""Input sections in prose. A row of prose/*.txt is: TEXT @ SAMPLES @ AN INVALID INPUT @ ...

In the text, ` || ` ends the story, ` * ` begins an item of a list, and `&n` is an n from 1 to 50.
`<<a ~ b>>` lists words that mean the same, and each is tried.
`/` parts the lines of an input, and ` ;; ` parts several samples.
An input after `ok ` is valid too, although the draft has not seen it.
In place of the inputs, `?` means that a rule is quoted, and `??` that a bound is a listed guess.
"""

import re

import pytest

from judge.statements.document import read_statement
from judge.statements.drafting import draft
from tests.statements.composing import rows_in, spellings
from tests.statements.test_rules import check


def drafted(text, samples):
    story, _, given = text.rpartition(" || ")
    given = re.sub(r"&(\w)", r"$\1$ ($1 \\le \1 \\le \\most$)", given).replace(" * ", "\n\\item ")
    tex = (
        f"\\problemname{{Lamps}}\n\\newcommand{{\\most}}{{50}}\n{story}\n"
        f"\\begin{{Input}}\n{given}\n\\end{{Input}}\n\\begin{{Output}}\nOutput the cost.\n\\end{{Output}}"
    )
    inputs = [sample.replace("/", "\n") + "\n" for sample in samples.split(" ;; ")]
    return draft(read_statement(tex, "problem.tex"), inputs)


@pytest.mark.parametrize("case", rows_in("prose"))
def test_a_rule_is_enforced_or_quoted(case):
    text, valid, *invalid = case
    checked = set()
    for spelling in spellings(text):
        result = drafted(spelling, valid)
        print(spelling)  # shown if it fails
        if invalid == ["?"]:
            assert result.unread and not result.guessed
        elif invalid == ["??"]:
            assert result.unread and result.guessed and not result.failure
        elif result.code not in checked:
            check(result, *invalid)
            checked.add(result.code)
