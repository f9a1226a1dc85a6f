"""Taking out of the written lines what a reader does not need."""

import re

from judge.statements.math.printing import without_strings
from judge.statements.writing.namespace import NEWLINE


def without_last_newline(lines: list[str]) -> list[str]:
    """The loop, or the end of the input, ends that line anyway."""
    return lines[:-1] if len(lines) > 1 and lines[-1] == NEWLINE else lines


def without_unused_names(lines: list[str]) -> list[str]:
    for _ in range(2):  # when a list goes, the name of its elements may be unused too
        for name in {found[1] for line in lines if (found := re.match(r" *(\w+) = ", line))}:
            if not any(_reads(line, name) for line in lines):
                fills_list = re.compile(rf" *{name}(?: = \[\]$|\.append\()").match
                kept = (line for line in lines if not fills_list(line))
                lines = [re.sub(rf"^( *){name} = ", r"\1", line) for line in kept]
    return lines


def _reads(line: str, name: str) -> bool:
    code = without_strings(line)
    code = re.sub(rf"^ *{name} = |^ *{name}\.append\(|\b{name}=|lambda {name}: .*", "", code)
    return bool(re.search(rf"(?<![\w.]){name}\b", code))
