"""Which sentences of a statement can hold rules for the input."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.statements.language.sentences import Sentence, any_of, pattern

AFTER_ALL = 10**6  # the index of a sentence that comes after the input's prose

_NOT_FOR_ALL_INPUTS = any_of(
    r"points will be (?:awarded|given)|partial score|(?:test ?set|dataset) (?:satisfying|worth)",
    r"(?:your|the) (?:output|answer) will be|^print\b|line should contain the answer",
    r"\bpretests\b|\b(?:in|for) hacks\b|\bto hack\b",
)
_CONSEQUENCE = any_of(
    r"(?:if|whether) it is guaranteed|it can be (?:shown|prove[dn])|irreducible fraction",
    r"(?:under|within|with) (?:the |these )?(?:given )?(?:constrain|restriction)",
    r"guaranteed to win|\bif there exists any solution",
    r"constraints (?:of (?:this|the) problem )?guarantee",
    r"(?:answer|result|value|number) (?:will |always )*fits? in",
    r"(?:correct|the) answer (?:is|will be) (?:at most|less than|not greater than)",
)
_PROMISE = r"guaranteed|guarantees that|(?:input|tests?|we|jury|author) guarantee"
# Most of what a story lets the reader assume is about its world, not about the input.
_ASSUMED_RULE = (
    r"(?:may|can) assume(?!.* numbered).*"
    r"(?:<F>|distinct|unique|no two|exist|at (?:least|most) one|always"
    r"|(?:it is|it's) possible|input|there (?:is|are) no|connected|reach|exceed)"
)


class Passage(NamedTuple):
    """A sentence, with what its place in the statement says of it."""

    sentence: Sentence
    position: int = AFTER_ALL  # in the input's prose, as `Variable.sentence` counts
    listed: bool = False  # as under "Constraints", where there is nothing but rules
    optional: bool = False  # it is not quoted if it cannot be read


def rule_passages(
    input_: Sequence[Sentence],
    listed: Sequence[Sentence],
    hints: Sequence[Sentence],
    others: Sequence[Sentence],
    *,
    is_list_complete: bool,
) -> list[Passage]:
    """`others` are the story and the output's section. They only repeat a complete list."""
    promises = [each for each in (*others, *hints) if _is_promise(each.words)]
    said = {each.text for each in (*input_, *listed)}  # away from its place, it could be misread
    bounds = [each for each in hints if each not in promises and pattern("<F>").match(each.words)]
    passages = [
        *(Passage(sentence, index) for index, sentence in enumerate(input_)),
        *(Passage(sentence, listed=True) for sentence in (*listed, *bounds)),
        *(
            Passage(sentence, optional=is_list_complete and not _is_about_a_moment(sentence))
            for sentence in promises
            if sentence.text not in said
        ),
    ]
    return [each for each in passages if not re.search(_NOT_FOR_ALL_INPUTS, each.sentence.words)]


def story_passages(story: Sequence[Sentence]) -> list[Passage]:
    """Old statements give their bounds in the story."""
    has_bound = pattern("<F>|exceed|at most|between")
    return [Passage(each, optional=True) for each in story if has_bound.search(each.words)]


def _is_about_a_moment(sentence: Sentence) -> bool:
    """A promise about the state between two queries is one that no bound can have repeated."""
    moment = r"at (?:this|that) (?:point|time|moment)|when (?:this|the|such a) (?:query|operation)"
    return bool(re.search(moment, sentence.words))


def _is_promise(words: str) -> bool:
    promises = pattern(any_of(_PROMISE, _ASSUMED_RULE)).search(words)
    return bool(promises) and not re.search(_CONSEQUENCE, words)
