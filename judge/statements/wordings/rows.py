"""Wordings for a row or a column as a whole: distinct values, their order, and permutations."""

import re

from judge.statements.claims import (
    PLACE,
    TIME,
    Distinct,
    Fact,
    Occurs,
    Permutation,
    Sorted,
    Subject,
)
from judge.statements.language.sentences import any_of, pattern
from judge.statements.language.vocabulary import LETTER, NOT, ORDER_OF_THE_LINES
from judge.statements.math.expressions import ONE, Operation
from judge.statements.wordings.texts import HOW_OFTEN, how_often
from judge.statements.wordings.wording import Found, predicate, wording

_PLACE = r"(?:point|coordinate|cell|location|position|square|place|spot)s?"
_VALUE = r"(?:number|integer|value|height|weight|size|score|name|string|word|element)s?"
_THINGS = r"(?P<things>(?:(?!adjacent|consecutive|neighbo)[a-z]+ |<V> ){1,4}?)"
_KEY = rf"(?P<key>{_PLACE}|[a-z]+(?: of [a-z]+| [a-z]+)??(?= [.,;)]|$| and))"
_NEIGHBOURS = r"(?:adjacent|consecutive|neighbo\w+) (?:\S+ ){1,4}"
_OCCURS = (
    r"(?:occurs?|appears?|(?:is|are|be) (?:listed|given|mentioned|present|used|contained))"
    r"(?: in(?: the| this)?(?: [a-z]+| <V>))?"
)
_REPEATEDLY = r"(?:twice|more than once|multiple times)"
_ARE_EQUAL = r"(?:(?:are|be) (?:the )?(?:same|equal|identical)|coincide)(?= [.,;)]| and|$)"


def _distinct_among(found: Found, words: str) -> Fact:
    if re.match(rf"(?:\w+ two )?{_NEIGHBOURS}", found.words):
        return Distinct("neighbours")
    if "letters" in found.subject.measures or re.search(rf"{LETTER}s?\b", words):
        return Distinct("letters")
    is_of_one_axis = pattern("<V> - ?coordinate").search(found.sentence.words)
    is_of_places = re.search(rf"\b(?:{_PLACE}|coincide)\b", words) and not is_of_one_axis
    things = re.sub(r"[^a-z ]|\b(?:the|them|of|is|are|will)\b", "", found.group("things")).split()
    key = "" if re.fullmatch(_PLACE, found.group("key")) and is_of_places else found.group("key")
    return Distinct("places" if is_of_places else "values", " ".join(things[:2]), key)


@predicate(
    rf"(?:(?:in|at) )?(?:pairwise |mutually )?(?:distinct|different|unique)"
    rf"(?: from (?:each other|one another)| {_PLACE})?(?! from)",
    rf"(?:at|in|on|ha[sv]e?) (?:an? |pairwise )?(?:distinct|different|unique) {_KEY}",
    r"(?:do not|don't|never) (?:coincide|repeat)(?! with)",
    rf"(?:ha[sv]e?|contains?|with) no (?:duplicate|repeated|equal)s?(?: {_VALUE})?(?= [.,;)]|$)",
    rf"(?:(?:does|do|will) )?{NOT} (?:contain|have) (?:the same [a-z]+ {_REPEATEDLY}|duplicates)",
    rf"{_OCCURS} (?:at most|no more than|not more than|only) once",
    examples={
        "All heights are pairwise distinct.": "heights: distinct values",
        "The line has $n$ different integers $a_i$.": "a_i: distinct values",
        "All lamps are at different positions.": "lamps: distinct places",
        "The letters of $S$ are distinct.": "letters of S: distinct letters",
    },
    but_not=[
        "The first two of them are distinct.",
        "The differences of the $a_i$ are distinct.",
        "The heights are not necessarily distinct.",
        "All $a_i$ are distinct, except for zeros.",
        "$k$ is the number of distinct colours.",
        "There are at most $5$ different values.",
        "They are the prices for different days.",
    ],
)
def _distinct(found: Found) -> Fact | None:
    if re.search(r"\bfor $", found.before):
        return None
    following = re.match(r"(?: (?!and )[a-z]+){0,3}", found.after)
    return _distinct_among(found, f"{found.subject.noun} {found.words}{following and following[0]}")


@wording(
    rf"no two (?:of )?(?:{_THINGS})?{_ARE_EQUAL}",
    rf"no two (?:of )?{_THINGS}(?:at|in|on|have|has|share|occupy|\w+ed) (?:exactly )?"
    rf"(?:the same|an?|one|equal) {_KEY}",
    rf"no (?:two )?(?:equal|identical|duplicate|repeated) (?:{_PLACE}|{_VALUE}|pairs)",
    rf"no (?P<things>[a-z]+) (?:will )?(?:{_OCCURS} {_REPEATEDLY}|(?:is|be) repeated|repeats)",
    rf"no two {_NEIGHBOURS}are (?:the same|equal)",
    rf"(?:any two )?{_NEIGHBOURS}are (?:different|distinct)",
    examples={
        "No two adjacent letters are the same.": "distinct neighbours",
        "No two lamps stand at the same point.": "distinct places of lamps stand",
        "No two teams have the same score.": "distinct score of teams",
        "No card is repeated.": "distinct values of card",
    },
    but_not=[
        "Two adjacent letters may be the same.",
        "No two lamps have the same sum of digits on them.",
    ],
)
def _no_two_are_equal(found: Found) -> Fact:
    return _distinct_among(found, found.words)


_ALONG = r"(?:left to right|west to east)"
_DIRECTION = r"(?:strict(?:ly)?[ -]|non-? ?)?(?:increasing|decreasing|ascending|descending)"


@predicate(
    rf"(?:(?:sorted|ordered|arranged) )?(?:in )?(?:the |an? )?{_DIRECTION}(?: order)?"
    r"(?! (?:of|by|the))",
    rf"(?:(?:sorted|ordered) )?(?:in|by) (?:the )?(?:order of )?{_DIRECTION}(?: order)?(?: of| by)?"
    r"(?: their| the)?(?:(?: [a-z]+)? (?P<key><V>)(?: -)?(?: coordinates?)?"
    r"|(?P<noun>(?: (?!order|sequence)[a-z]+){1,2})(?= [.,)]))",
    r"(?:sorted |ordered )?in (?:the )?order (?:of|by)(?: their| the)?"
    r"(?P<noun>(?: [a-z]+){1,2})(?= [.,)])",
    r"in (?:the )?chronological order|chronologically",
    r"(?:sorted |ordered )?from (?:the )?\w+est to (?:the )?\w+est",
    rf"(?:sorted |ordered |in order )?from {_ALONG}",
    r"sorted(?! in| by)|(?:sorted|ordered) by (?P<key><V>)",
    examples={
        "The values are given in strictly increasing order.": "values: strictly rising",
        "The lamps are in increasing order of $x_i$.": "lamps: rising by x_i",
        "They come in descending order of their cost.": "it: falling by cost",
        "The bottles go from largest to smallest.": "bottles: weakly falling",
        "The calls are given in order of starting time.": "calls: weakly rising by starting time",
        "The sequence is non-increasing.": "sequence: weakly falling",
    },
    but_not=[
        "The values are not sorted.",
        "The lamps are in increasing order of the sum of their costs.",
    ],
)
def _sorted(found: Found) -> Fact | None:
    words = found.words
    implied = TIME if "chrono" in words else PLACE if re.search(_ALONG, words) else ""
    key = Subject(found.items("key"), implied or found.group("noun").strip())
    has_other_key = not key.is_stated and re.match(r"(?: order)? (?:of|by)\b", found.after)
    is_of_the_lines = re.search(ORDER_OF_THE_LINES, key.noun) and "time" not in key.noun
    if has_other_key or "numbered" in found.before or is_of_the_lines:
        return None
    goes_down = bool(
        re.search("decreas|descend|from (?:the )?(?:larg|bigg|high|long|lat|heav|tall)", words)
    )
    falling = goes_down != ("non" in words)
    if "strict" in words or "non" in words:
        return Sorted(falling, "strict" in words, key)
    return Sorted(falling, None if re.search(_DIRECTION, words) else False, key)


@predicate(
    r"(?:permutations?|(?:rearrangement|anagram)(?= of))"
    r"(?: of(?: the)?(?: integers| numbers| size| length| string| sequence)?(?: from)?"
    r" (?P<of><VEL>)(?: to (?P<last><VE>))?(?: elements| integers| numbers)?)?",
    r"obtained by (?:permuting|rearranging) (?P<of><VEL>)",
    r"the (?:integers|numbers)(?: from)? (?P<of><E>) (?:to|through) (?P<last><VE>)(?: ,)?"
    r" in (?:some|any|arbitrary) order",
    examples={
        r"$p$ is a permutation of $(1, \dots, n)$.": "p: a permutation of (1, …, n)",
        "$p$ is a permutation of the integers from $1$ to $n$.": "p: a permutation of 1, …, n",
        "$T$ is an anagram of $S$.": "T: a permutation of S",
    },
    but_not=["$n$ is the size of the permutation.", "$p$ need not be a permutation."],
)
def _permutation(found: Found) -> Fact | None:
    if re.search(r"(?:(?:size|length|number) of|\b(?:in|to|all)) (?:\w+ ){0,2}$", found.before):
        return None
    if re.match("anagram|rearrangement", found.words) and not found.group("of"):
        return None  # of something that may repeat a value
    if found.group("last"):
        return Permutation((Operation("series", found.amount("of"), found.amount("last")),))
    return Permutation(found.items("of"))


_EACH = r"(?:each|every|all|any)(?: of)?(?: the)?(?: integer)?(?P<things> [a-z]+)??"
_OF_RANGE = any_of(
    r"(?: <V>)? (?:from|between) (?P<low><VE>) (?:to|and|through) (?P<high><VE>)(?: \( \w+ \))?",
    r" (?P<listed><E>)",
)
_TIMES = rf"{HOW_OFTEN}(?: times?)?"
_WHERE = r"(?: (?:in|among)(?: the| this)?(?: [a-z]+)?(?: (?:<V>))?)?"


@wording(
    rf"{_EACH}(?:{_OF_RANGE}| of the alphabet)? (?:will )?{_OCCURS}{_WHERE}"
    rf" {_TIMES}{_WHERE}",
    rf"(?:<V> )?contains?(?: {_EACH})?{_OF_RANGE} {_TIMES}(?: each)?",
    rf"for {_EACH} ?(?:<V> )?(?:\( )?(?P<range><F>) (?:\) )?(?:, )?there (?:is|are|exists?)"
    rf" (?:{HOW_OFTEN} |an? )?(?:[a-z]+ )?<VF> (?:\( <F> \) )?such that (?P<equal><F>)",
    examples={
        r"For every $1 \le k \le m$ there is $j$ such that $b_j = k$.": "has 1, …, m 1.. times",
        "Each integer from $1$ to $n$ appears exactly twice in $A$.": "has 1, …, n 2 times",
        "Every letter occurs at most $3$ times.": "has each value ..3 times",
        "Each match is listed at most once.": "distinct values of match",
    },
    but_not=["Each integer from $1$ to $n$ may appear at most twice."],
)
def _each_value_occurs(found: Found) -> Fact | None:
    values = found.items("listed")
    if found.group("low"):
        values = (Operation("series", found.amount("low"), found.amount("high")),)
    match found.items("range"), found.items("equal"):
        case (), () if not values and how_often(found) == (None, ONE):
            return _distinct_among(found, found.words)
        case (), ():
            return Occurs(*how_often(found), values)
        case (Operation("<=", (low, k)), Operation("<=", (_, high))), (
            Operation("=", (row, value)),
        ) if value == k:
            return Occurs(*how_often(found), (Operation("series", low, high),), row)
    return None
