"""Names for values that came without: `n integers follow. The i-th is a_i (1 ≤ a_i ≤ 9)`."""

import re
from collections.abc import Sequence
from itertools import groupby

from judge.statements.language.sentences import Sentence, parse_sentence, pattern
from judge.statements.language.vocabulary import LETTER, LETTER_ADJECTIVES
from judge.statements.layout.prose.steps import plain_name
from judge.statements.math.expressions import Expression, Name, Text
from judge.statements.shape import Item, Loop, Variable, walk

_NAME = r"[A-Za-z](?:_\w)?"


def names_in(sentence: Sentence) -> list[Name]:
    """In order. Indices are left out."""
    pieces = pattern("<VEFL>(?! th)").findall(sentence.words)
    found = (name for piece in pieces for item in sentence.piece(piece) for name in item.find(Name))
    return [name for name in found if name.indices or name.family not in ("i", "j")]


def names_of_values(sentence: Sentence) -> list[Name]:
    """Not the n of `a string of n letters`."""
    lengths = pattern(rf"(?<=of )<V>(?= (?:\( <F> \) )?{LETTER_ADJECTIVES}{LETTER}s)")
    counting = sentence.items(" ".join(lengths.findall(sentence.words)))
    return [name for name in names_in(sentence) if name not in counting]


def names_of_format(item: Expression) -> list[Name]:
    """Those of a quoted format such as `x y r`."""
    if isinstance(item, Text) and re.fullmatch(rf"{_NAME}(?: {_NAME})+", item.text):
        return names_in(parse_sentence(item.text, f"${item.text}$"))
    return []


def name_values(items: list[Item], spoken: Sequence[list[Name]]) -> None:
    """`spoken` has the names in each sentence."""
    variables = [item for item in walk(items) if isinstance(item, Variable)]
    for sentence, run in groupby(variables, lambda variable: variable.sentence):
        unnamed = [variable for variable in run if not variable.name]
        if not unnamed:
            continue
        later = (each.sentence for each in variables if each.sentence > sentence)
        nearby = [name for names in spoken[sentence : min(later, default=None)] for name in names]
        free = _free_names(nearby, variables, indexed=any(each.count for each in unnamed))
        if len(free) == len(unnamed) or len(unnamed) == 1:
            for variable, name in zip(unnamed, free, strict=False):
                variable.name = name
    _name_count_of_cases(items)


def _free_names(names: list[Name], variables: list[Variable], *, indexed: bool) -> list[str]:
    taken = {each.name.lower() for each in variables}
    free = [
        name
        for name in names
        if not {plain_name(name).lower(), name.family.lower()} & taken
        and (name.indices or not indexed)
    ]
    return list(dict.fromkeys(name.family if indexed else plain_name(name) for name in free))


def _name_count_of_cases(items: list[Item]) -> None:
    match items:
        case [Variable() as count, Loop(cases=True) as cases]:
            count.name = count.name or "t"
            cases.count = Name(count.name)
