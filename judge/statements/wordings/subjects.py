"""The subject of a predicate. Every word of it must be understood, or no claim is made.

So `all the heights are distinct` is a claim, and `the first two of them are distinct` is none.
"""

import re
from typing import NamedTuple

from judge.statements.claims import Measure, Quantifier, Subject
from judge.statements.language.sentences import Sentence, any_of, pattern
from judge.statements.language.vocabulary import COUNTING, LETTER, NOT, ORDINALS, OVER_INPUT
from judge.statements.math.expressions import Name

_IS = (
    r"is|are|be|being|isn't|aren't|lies?|forms?|does|do|will|must|should|go|comes?|follow|ranges?"
    r"|var(?:y|ies)"
)
_HAS = r"has|have|contains?|consists? of|holds?"
# What may stand between a subject and its predicate, as in `are all non-empty strings of …`.
_LINK = any_of(
    _IS,
    _HAS,
    r"can|may|not|neither|nor|to|either|each|all|both|also|always|only|guaranteed|an?|given|listed"
    r"|written|located|strictly",
    r"positive|non-?negative|non-?empty|real|integers?|numbers?|strings?|sequences?|distinct",
)
_IS_A_VERB = (
    any_of(
        r"<=|>=|is|are|do|does|will|can|may|\w+n't|consists?|contains?|ha[sv]e?|lies?|equals?"
        r"|begins?",
        r"exceeds|adds?|starts?|ends?|divides|differs?|appears?|occurs?|fits?|belongs?",
    )
    + r"(?!\S)"
)
_CLAUSE_START = any_of(
    r"^|[,;:(—–-] ",
    r"\b(?:that|and|where|which|but|also|then|here|moreover|guaranteed|assume|while) ",
)
_ASIDE = any_of(
    r"\( (?:(?:where )?<VE> (?:is|denotes|means) the [a-z ]*|(?:the )?length of )(?:<V> )?\) ",
    r"\( (?:(?:<VEFL>|,|;|for|all|each|and) )*\) ",
    r"for (?:all|each) <F> |<F> (?!$)|(?<=<V> )<F> |, <VE> , $",
)
_MEASURES: dict[Measure, str] = {
    "sum": r"(?:(?:total|overall) )?sums?(?: of)?|total|summary|summed|overall|combined",
    "length": rf"lengths?(?: of(?: two)?)?|(?:number|amount) of (?:its )?{LETTER}s(?: in| of)?",
    "absolute value": r"absolute values?(?: of)?",
    "letters": rf"{LETTER}s?(?: of| in)?",
    "number": r"(?:number|amount|count) of",
}
_MEASURE = any_of(*(f"({source})" for source in _MEASURES.values()))
_QUANTIFIERS: dict[str, Quantifier] = {"at least one ": "some", "exactly one ": "one"}
_NONE = r"(?:none|neither) of |no "
_ALL = r"\b(?:all|each|every|any|both|their|they|them)\b(?!(?: of)? th[eo]se)"
_IN_ONE_PLACE = r"(?:in|on|within|for|of) (?:each|every|one|a|a single|the same) [a-z-]+(?: case)?"
_PLAIN = any_of(
    r"(?:(?:the|these|those|all) |(?<=of ))(?:two|three|four)(?= [a-z]+s | $)",
    r"all|each|every|any|both|the|these|those|this|its|their|they|them|it|an?|of|in|on|and",
    r"floating|floating-point|point(?= numbers| values)|real|given|input|following|mentioned"
    r"|described|listed|above|data|ordered|'|’",
    r"(?:decimal )?(?:representations?|notation)(?: of)?",
)
_HOLDERS = r"lines?|rows?|cases?|testcases?|tests?|file|descriptions?|input"
_VALUES = r"values?|elements?|numbers?|integers?|entr(?:y|ies)|array|sequence|strings?|list|members"
# Any of these picks some of the values, or makes something else of them.
_QUALIFIERS = any_of(
    *ORDINALS,
    *COUNTING,
    NOT,
    _IS,
    _HAS,
    r"th|st|nd|rd|last|next|other|some|most|few|several|many|such|same|only|remaining|rest|final",
    r"adjacent|consecutive|neighbo\w+|even|odd|non-\w+|positive|negative|\w+est|m(?:ax|in)im\w+",
    r"with|without|between|from|to|at|by|for|after|before|except|than|or|if|when|there|among|on",
    r"answers?|results?|products?|differences?|distances?|degrees?|ratios?|areas?|remainders?",
    r"gcd|xor|prefix\w*|suffix\w*|sub\w+|average|can|may|so",
)
# `In the list` holds all the values, but `on the border` holds only some.
_WHOLES = rf"{_HOLDERS}|{_VALUES}|grid|matrix|table|set|pair|tree|graph|word|city|map|\w+s"
_SOMEWHERE = rf"\b(?:in|on) (?!(?:(?:{_PLAIN}) )*(?:<VE>|(?:{_WHOLES}) ))"
_POWERS = r"\b(?:squares|cubes) of (?:the|all) "
_A_LINE = r"(?:(?!two|three|\))\S+ ){0,6}(?:lines?|one|test cases?)(?: (?:of|in) (?:\S+ ?){1,4})? ?"
# As in `words with a total length of at most 9`, which has no verb.
_MEASURED_JUST_BEFORE = (
    r"(?<!integer )\b(?:sum|total|absolute value|product|difference|distance|degree|area)s?"
    r" (?:of (?:<VE> )?)?$"
)
_MOST_NOUNS = 4


class Stated(NamedTuple):
    subject: Subject
    start: int  # the first letter of the words that it takes
    negated: bool = False


def subject_of(sentence: Sentence, match: re.Match[str]) -> Stated | None:
    """None if the predicate has a subject which is not understood."""
    before = sentence.words[: match.start()]
    link = re.search(rf"(?:(?<!\S){_LINK} )*$", before)
    assert link
    negated = bool(re.search(rf"\b(?:{NOT}|neither|nor) ", link[0]))
    if re.search(r"\b(?:can|may) ", link[0]) and not {"low", "high"} <= match.groupdict().keys():
        return None  # it is a permission, unless it gives both ends of a range
    verb = re.search(rf"(?<!\S)(?:can|may|{_IS}|(?P<has>{_HAS})) ", link[0])
    if not verb and not re.match(_IS_A_VERB, match[0]):
        stands_alone = re.match(r" (?:[.,;)]|and\b)|$", sentence.words[match.end() :])
        if stands_alone and (shared := _shared_subject(sentence, before, r"(?<!, )\band $")):
            return Stated(shared, link.start(), negated)
        measure = pattern(_MEASURED_JUST_BEFORE).search(before)
        if not measure:
            return Stated(_described_next(sentence, match), link.start(), negated)
        stated = _noun_phrase(sentence, measure[0])
        return stated and stated._replace(start=measure.start())
    # A noun of the link belongs to the subject if it comes before the verb.
    head = before[: link.start() + verb.start()] if verb else before
    head = re.sub(r"(?:\b(?:each|all|both|also|always|only) )+$", "", head)
    if there := re.search(r"\bthere $", head):
        return Stated(Subject(), there.start(), negated)
    starts = [found.end() for found in re.finditer(_CLAUSE_START, _masked(head))]
    while len(starts) > 1 and _joins_two_subjects(sentence, head, starts[-2], starts[-1]):
        starts.pop()
    start = starts[-1]
    if start == len(head) and (shared := _shared_subject(sentence, head, r"(?:\band|\bbut|,) $")):
        return Stated(shared, start, negated)
    if stated := _noun_phrase(sentence, head[start:]):
        return Stated(stated.subject, start, negated != stated.negated)
    is_a_line = pattern(_A_LINE).fullmatch(head[start:])
    if is_a_line or (verb and verb["has"]):
        return Stated(_described_next(sentence, match), len(head), negated)
    return None


def _shared_subject(sentence: Sentence, head: str, joint: str) -> Subject | None:
    """In `the words are short and consist of …`, the second verb has the subject of the first."""
    verbs = list(re.finditer(r"(?<!\S)(?:is|are|consists?|has|have) ", _masked(head)))
    if not (verbs and re.search(joint, head)):
        return None
    stated = subject_of(sentence, verbs[-1])
    return stated.subject if stated else None


def _masked(words: str) -> str:
    return pattern(_ASIDE).sub(lambda aside: "_" * (len(aside[0]) - 1) + " ", words)


def _joins_two_subjects(sentence: Sentence, head: str, first: int, second: int) -> bool:
    """As in `the sum of n and the sum of m`."""
    words = head[first:second]
    if not words.endswith(" and ") or second == len(head) or pattern("<F>").search(words):
        return False
    one, other = _noun_phrase(sentence, words), _noun_phrase(sentence, head[second:])
    return bool(one and other and other.subject.measures in (one.subject.measures, ()))


def _described_next(sentence: Sentence, match: re.Match[str]) -> Subject:
    """As `positive` in `two positive integers n and m`."""
    adjectives = r"(?: (?!of |and |with |an? )[a-z-]+){0,3}?"
    nouns = rf"(?: ,)?{adjectives} (?:{_VALUES}|words?)(?: :)? (<V>)(?! th)"
    following = pattern(nouns).match(sentence.words, match.end())
    return Subject(sentence.piece(following[1]) if following else ())


def _noun_phrase(sentence: Sentence, words: str) -> Stated | None:
    words = _without_index(sentence, pattern(_ASIDE).sub("", words))
    quantifier: Quantifier = "all" if re.search(_ALL, words) else ""
    for opening, meaning in _QUANTIFIERS.items():
        if words.startswith(opening):
            quantifier, words = meaning, words.removeprefix(opening)
    if none := re.match(_NONE, words):
        quantifier, words = "all", words[none.end() :]
    words = pattern(any_of(OVER_INPUT, rf"\b{_IN_ONE_PLACE}")).sub("", words)
    if pattern(_SOMEWHERE).search(words) or re.search(_POWERS, words):
        return None
    measured = pattern(rf"(?<!\S){_MEASURE} ")
    kinds = list(_MEASURES)
    measures = [kinds[(found.lastindex or 1) - 1] for found in measured.finditer(words)]
    words = pattern(
        r"(?<=all )<VE> (?=values )|(?<!\S)<VE> (?=(?!is |values )[a-z-]+s |(?!th |and )[a-z]+"
        r" [a-z]+s )"
    ).sub("", measured.sub("", words))  # a count
    rest = pattern(rf"(?<!\S){_PLAIN}(?!\S)").sub("", words).split()
    nouns = [word for word in rest if not pattern("<VE>").match(word)]
    if len(nouns) > _MOST_NOUNS or any(map(_is_no_noun, nouns)):
        return None
    named = tuple(sentence.items(" ".join(rest)))
    if named and pattern(rf"\b(?!(?:{_VALUES}|{_PLAIN}) )[a-z]+ of <VE>").search(words):
        return None  # as `the weight of x`
    noun = "" if named else " ".join(each for each in nouns if not re.fullmatch(_HOLDERS, each))
    subject = Subject(named, noun, tuple(dict.fromkeys(measures)), quantifier)
    return Stated(subject, 0, negated=bool(none))


def _without_index(sentence: Sentence, words: str) -> str:
    """`The i-th string` is any of them, but `the N-th` is not, nor `the i-th letter of S_i`."""
    found = pattern("(<V>) th ").search(words)
    index = sentence.piece(found[1])[0] if found else None
    if not found or index not in (Name("i"), Name("j")):
        return words
    names = [item for item in sentence.items(words) if isinstance(item, Name)]
    is_diagonal = re.search(LETTER, words) and any(index in each.indices for each in names)
    return words if is_diagonal else words.replace(found[0], "")


def _is_no_noun(word: str) -> bool:
    return bool(re.fullmatch(_QUALIFIERS, word)) or not re.fullmatch(r"[a-z'’-]+", word)
