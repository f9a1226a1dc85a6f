"""All the wordings on one sentence.

Each sees the whole sentence, and none sees another's result. Where two want the same word, the
longer one gets it. A claim is then withheld if a word that nothing took may change its meaning.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.statements.claims import (
    ANY_GRAPH,
    Claim,
    Fact,
    Graph,
    Holds,
    Letters,
    OneOf,
    Remark,
    Subject,
    opposite,
)
from judge.statements.language.sentences import Sentence, any_of, pattern
from judge.statements.language.vocabulary import NOT
from judge.statements.math.expressions import Unread
from judge.statements.wordings import WORDINGS
from judge.statements.wordings.subjects import Stated, subject_of
from judge.statements.wordings.wording import Found, Wording

_CONDITION = any_of(
    r"\b(?:if|when|whenever|unless|whether|otherwise|until|so that|in case|not guaranteed)\b",
    r"\b(?:there (?:is|are|exists?)|exists?|no|at most|for (?:each|all|every|any)) .*"
    r"\b(?:such that|for which|with|where|that ha[sv]e?)\b[^,]*$",
)
_DOUBT = any_of(
    rf"\b(?:{NOT}|may|might|could|can(?! (?:\w+ )?assume)|possibly|some|except|either|neither)\b",
    r"\b(?:at most|at least|(?:more|less) than|(?:number|amount) of|how many) (?:\S+ )?$",
)
_VERB = r"is|are|be|does|do|has|have|equals|contains?|consists?|(?:begin|start|end)s"
_EXCEPTION = r"(?:, |\( )?(?:except|unless|other than|apart from|only (?:if|when|for)|if|when)\b"


def claims_in(sentence: Sentence, wordings: Sequence[Wording] = WORDINGS) -> list[Claim]:
    """In the order of the sentence."""
    matches = [claims for each in wordings for claims in _matches(each, sentence)]
    matches.sort(key=lambda claims: (-len(claims[0].core), claims[0].core[0], claims[0].wording))
    taken: set[int] = set()
    chosen: list[Claim] = []
    for claims in matches:
        if taken.isdisjoint(claims[0].core):
            taken.update(claims[0].core)
            chosen += claims
    taken.update(place for claim in chosen for place in claim.span)
    words = sentence.words.split()
    left = ["_" if at in taken else word for at, word in enumerate(words)]
    sure = (claim for claim in chosen if not _is_hedged(claim, words, left))
    return sorted(sure, key=lambda claim: claim.core[0])


def _matches(wording: Wording, sentence: Sentence) -> Iterator[list[Claim]]:
    """The claims of each match. A formula such as `1 ≤ n ≤ 9` makes several."""
    for source in wording.patterns:
        for match in pattern(rf"(?<!\S)(?:{source})(?!\S)").finditer(sentence.words):
            stated = Stated(Subject(), match.start())
            if wording.is_predicate:
                if not (found := subject_of(sentence, match)):
                    continue
                stated = found
            core = _words_between(sentence, match.start(), match.end())
            span = _words_between(sentence, stated.start, match.end())
            subject = stated.subject if wording.is_predicate else None
            with suppress(Unread):
                meant = wording.meaning(Found(sentence, match, stated.subject))
                if facts := _facts(meant, negated=stated.negated):
                    yield [Claim(wording.name, fact, subject, span, core) for fact in facts]


def _facts(meant: Fact | list[Fact] | None, *, negated: bool) -> list[Fact]:
    facts = meant if isinstance(meant, list) else [meant] if meant else []
    if not negated:
        return facts
    other = opposite(facts[0]) if len(facts) == 1 else None
    return [other] if other else []


def _words_between(sentence: Sentence, start: int, stop: int) -> range:
    return range(sentence.words.count(" ", 0, start), sentence.words.count(" ", 0, stop) + 1)


def _is_hedged(claim: Claim, words: list[str], left: list[str]) -> bool:
    """`left` has the words that no claim took."""
    if isinstance(claim.fact, Remark) or claim.fact == ANY_GRAPH:
        return False
    before = "".join(f"{word} " for word in left[: claim.span.start])
    after = " ".join(left[claim.span.stop :])
    clause = re.split(r"[(;] ", re.sub(r"\( [^()]*\) ", "", before))[-1]
    nearby = re.split(r"(?:[,:—]|\b(?:and|but|that|contains?)) ", clause)[-1]
    # `If t = 1, two distinct integers follow` is about those integers only.
    is_a_clause = not claim.subject or any(re.fullmatch(_VERB, words[at]) for at in claim.span)
    is_conditional = is_a_clause and re.search(_CONDITION, clause)
    # An alphabet may come in several claims, but half of any other choice is no rule.
    goes_on = re.match(r"(?:, )?or\b", after) and not isinstance(claim.fact, Holds)
    is_one_option = goes_on or re.search(r"\bor\b", nearby)
    if is_one_option and not isinstance(claim.fact, Letters | OneOf | Graph):
        return True
    return bool(is_conditional or re.search(_DOUBT, nearby) or re.match(_EXCEPTION, after))
