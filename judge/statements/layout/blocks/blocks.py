"""Finding the format blocks of a section, and putting them together."""

import re
from collections.abc import Iterator
from itertools import groupby

from judge.statements.language.sentences import LONGEST
from judge.statements.layout.blocks.queries import MOST_LINES, head_of, query_forms
from judge.statements.layout.blocks.runs import block_items, parse_line
from judge.statements.math.expressions import Name, Unread
from judge.statements.math.tokens import Token, tokenise
from judge.statements.shape import Choice, Item, Loop, Variable

_PLACEHOLDER = r"(?i)quer|case|test|event|operation|action|instruction|request|q$"
_PROSE = r"[A-Za-z]{2} +[A-Za-z]{2}|[\u3000-\u9fff]|[=≤<,:]\W{0,9}$|^[-*] "
_LONGEST_BLOCK = 60

Block = list[list[Token]]


def block_layouts(input_section: str, story: str) -> Iterator[list[Item]]:
    blocks = _blocks(_with_index_commas(input_section))
    if not blocks:
        return
    main, *others = blocks
    try:
        items = _items(main)
        if others and len(items) == 1 and isinstance(items[0], Variable):
            items.append(Loop(Name(items[0].name), [Variable("case")]))
        if inner := _placeholder(items):
            is_whole = len(items) == 2 and inner is items[1]
            inner.cases = is_whole and bool(re.search("(?i)case|test", input_section))
            if is_whole and isinstance(items[0], Variable):
                inner.count = Name(items[0].name)  # the block may misname the last case
            _fill(inner, others, query_forms(input_section) or query_forms(story))
    except Unread:
        return
    yield items


def _items(block: Block) -> list[Item]:
    return block_items(list(map(parse_line, block)))


def _placeholder(items: list[Item]) -> Loop | None:
    """A loop over `query_i` or `case_i`, whose lines are shown elsewhere."""
    for item in items:
        match item:
            case Loop(body=[Variable(name)]) if re.match(_PLACEHOLDER, name):
                return item
    return None


def _fill(placeholder: Loop, others: list[Block], forms: Choice | None) -> None:
    if others and not head_of(others[0][0]):
        placeholder.body = _items(others[0])
    elif forms:
        placeholder.body, placeholder.cases = [forms], False


def _with_index_commas(section: str) -> str:
    """Where a table begins with `a_{11}`, `a_{HW}` has two indices too."""
    section = re.sub(" _ ?", "_", section)
    for family in set(re.findall(r"([A-Za-z])_\{(?:11|00)\}", section)):
        if not re.search(rf"{family}_(?:\d|\{{\d\}})", section):
            section = re.sub(rf"({family}_\{{\w)(?=[\w{{])", r"\1,", section)
    return section


def _blocks(section: str) -> list[Block]:
    lines = [_format_tokens(text[:LONGEST]) for text in section.splitlines()[:MOST_LINES]]
    blocks = [list(run) for is_block, run in groupby(lines, bool) if is_block]
    return [block for block in blocks if len(block) <= _LONGEST_BLOCK]


def _format_tokens(text: str) -> list[Token]:
    """Nothing unless the line holds only names, numbers and dots."""
    is_marked, text = text.startswith(">"), text.lstrip("> ")
    if not is_marked and re.search(_PROSE, re.sub(r"\\[a-z]+|^\W{0,9}:\W{0,9}$", "", text)):
        return []
    tokens = tokenise(text, math=True)
    if any(token.text in ("<=", "<", "=") for token in tokens):
        return []
    is_dots = tokens and all(token.text in ":.…{}|*" for token in tokens)
    return [Token("dots", "…")] if is_dots else tokens
