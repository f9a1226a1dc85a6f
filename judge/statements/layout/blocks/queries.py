"""The forms of a query, such as `1 l r`: in a block, in code quotes, or at the start of a line."""

import re
from collections.abc import Iterator

from judge.statements.language.sentences import LONGEST
from judge.statements.layout.blocks.runs import Entry, line_items, parse_line
from judge.statements.math.expressions import Name, Number, Unread
from judge.statements.math.tokens import Token, tokenise
from judge.statements.shape import Branch, Choice

MOST_LINES = 200  # of a section
_AFTER_FORM = ':(,."»—–-'


def query_forms(section: str) -> Choice | None:
    branches: dict[str, Branch] = {}
    for text in section.splitlines()[:MOST_LINES]:
        for branch in filter(None, _branches(text[:LONGEST])):
            if branch.head not in branches or not branches[branch.head].body:
                branches[branch.head] = branch
    found = list(branches.values())
    numbered = [branch for branch in found if branch.head.isdigit()]
    are_most = len(numbered) > 1 and len(numbered) * 2 > len(found)
    if are_most or sum(bool(branch.body) for branch in numbered) > 1:
        found = numbered
    return Choice(found) if len(found) > 1 and any(branch.body for branch in found) else None


def head_of(tokens: list[Token]) -> str:
    """The first word, if it can tell one kind of query from another."""
    first = tokens[0]
    is_word = first.kind == "name" and first.text.isupper() and len(first.text) > 2
    is_sign = first.kind == "sign" and first.text in "+-?!*"
    return first.text if is_word or is_sign or first.kind in ("number", "literal") else ""


def _branches(text: str) -> Iterator[Branch | None]:
    tokens = tokenise(re.sub(r"^(?:[-*•>]|\d\.) *", "", text), math=text.startswith(">"))
    literals = [token for token in tokens if token.kind == "literal"]
    quoted = [tokenise(token.text, math=True) for token in literals if " " in token.text]
    for form in quoted:
        if form and _form_length(form) == len(form):
            yield _branch(form[0].text, form[1:])
    for at in range(len(tokens)):
        if at == 0 or _may_begin_form(tokens[at - 1], tokens[at : at + 2]):
            yield _unquoted_branch(tokens[at:])
    for token in literals:
        if token is tokens[0] or quoted:
            yield _branch(token.text, [])


def _may_begin_form(before: Token, start: list[Token]) -> bool:
    if len(start) < 2 or start[1].kind != "name" or not start[1].spaced:
        return False
    is_opened = before.text in (":", '"', "«")
    return is_opened or (start[1].in_math and (before.kind == "word" or before.text == ","))


def _unquoted_branch(tokens: list[Token]) -> Branch | None:
    length = _form_length(tokens)
    for after in tokens[length : length + 1]:
        if not (after.text in _AFTER_FORM or (after.kind == "word" and length > 1)):
            return None
    return _branch(head_of(tokens), tokens[1:length])


def _form_length(tokens: list[Token]) -> int:
    """The head, and the names after it."""
    depth = 0
    for at, token in enumerate(tokens[1:], 1):
        depth += (token.text == "{") - (token.text == "}")
        in_index = depth or token.text in ("_", "}") or tokens[at - 1].text == "_"
        if not (in_index or token.kind in ("name", "dots")):
            return at
    return len(tokens)


def _branch(head: str, arguments: list[Token]) -> Branch | None:
    if not head or " " in head or (arguments and not arguments[0].spaced):
        return None
    try:
        return Branch(head, line_items(list(map(_without_letter_index, parse_line(arguments)))))
    except Unread:
        return None


def _without_letter_index(entry: Entry) -> Entry:
    name = entry.firsts[0]
    numbers = tuple(each for each in name.indices if isinstance(each, Number))
    return entry if entry.last else Entry([Name(name.family, numbers)])
