"""Wordings for the letters of a string: which there are, how often, and where."""

import re

from judge.statements.claims import IT, Bound, Fact, Letters, Occurs
from judge.statements.language.alphabets import CLASS_WORDS, LETTER_NAMES, letters_in, spelled
from judge.statements.language.sentences import any_of, pattern
from judge.statements.language.vocabulary import (
    AMOUNT,
    AT_LEAST,
    AT_MOST,
    CASES,
    LETTER,
    LETTER_ADJECTIVES,
    NOT,
    ORDINALS,
)
from judge.statements.math.expressions import ONE, ZERO, Expression
from judge.statements.math.printing import TIMES_OF_DAY, options
from judge.statements.wordings.graphs import EDGE
from judge.statements.wordings.wording import Found, predicate, wording

_NAMED = any_of(*LETTER_NAMES.values(), r"(?:single )?spaces|(?:upper|lower)[- ]?case")
_QUOTED = rf"(?:<L>|<E>(?! (?:{LETTER}|lower|upper|line|integer|number|space|th|if|to )))"
_RUN = (
    r"(?:(?:from|between) )?(?:<LEV>) (?:to|through|-|–|…|(?<=between . )and) (?:<LV>"
    rf"|<E>(?! lines| {LETTER_ADJECTIVES}{LETTER}))"
)
_JOINT = (
    r"(?:\( ascii[^()]*\)|one of|these|,|and|or|/|\(|\)|:|only|the|an?|both|also|following"
    rf"|either|{LETTER}s?|signs?|(?:in|from) the set(?: \{{)?)"
)
_PART = any_of(CLASS_WORDS, _RUN, _QUOTED, rf"{_NAMED}s?(?: \( <L> \))?")
_MORE = rf"(?:(?: {_JOINT})* {_PART})*(?: {LETTER}s| \( ascii[^()]*\))?(?: only)?"
_CONSISTS = any_of(
    r"(?:consist(?:s|ing)?|composed|comprised|made up|made|formed) (?:only |solely |entirely )?of",
    r"contain(?:s|ing)? only|only contain(?:s|ing)?",
    rf"(?:(?:does|do) )?{NOT}(?: contain)?(?: any)?(?: other)? {LETTER}s"
    r" (?:except|other than|than)",
)
_BUT = r"(?: (?:other than|except(?: for)?) (?P<but><L>))?"


@predicate(
    rf"{_CONSISTS}(?P<letters>(?: {_JOINT})* {_PART}{_MORE}){_BUT}",
    rf"(?P<letters>(?:<L> (?:, )?(?:and|or) (?:an? )?)?(?:{CLASS_WORDS}){_MORE}){_BUT}",
    rf"(?P<letters>{LETTER}s? (?:\( |: |from (?=<L> [.,]))?(?:{_RUN}|<L>(?= [.,)]|$)){_MORE})",
    rf"(?:the )?(?:second and subsequent|other|remaining) {LETTER}s (?:(?:of|in) <V> )?are"
    rf" (?P<letters>{_PART})",
    r"(?P<letters>between <L>(?: and <L>)?)",
    rf"either (?:an? )?(?P<letters>{_NAMED}{_MORE}(?: {LETTER})?)",
    examples={
        "$S$ consists of `a`, `b` and `?`.": 'S: letters in "ab?"',
        "A word of digits and dots follows.": 'it: letters in digits + "."',
        "$S$ consists of digits except `0`.": 'S: letters in "123456789"',
    },
    but_not=[
        "The first two strings consist of `a` and `b`.",
        "$S$ may contain digits.",
        "The graph is a binary tree.",
        "The goal is marked with a letter `G`.",
    ],
)
def _alphabet(found: Found) -> Fact | None:
    letters = letters_in(found.sentence, re.sub(r"\( ascii[^()]*\)", "", found.group("letters")))
    is_one_letter = len(letters) == 1 and not re.match(_CONSISTS, found.words)
    names_one = found.before.endswith("the ") and pattern("letter <L>").search(found.words)
    if is_one_letter or names_one or re.match(r" (?:after|in (?:the )?decimal|tree)", found.after):
        return None
    excluded = spelled(found.items("but"))
    return Letters(tuple(each for each in letters if each not in excluded)) if letters else None


@predicate(
    rf"(?:(?:one |consist(?:s|ing)? )?(?:only )?of the )?first (?P<count>{AMOUNT})"
    rf" (?P<letters>{LETTER_ADJECTIVES}letters(?: (?:of|in) (?:the )?(?:\w+ ){{0,2}}alphabet)?)",
    examples={
        "It has the first $k$ small letters.": "it: letters in the first k of ascii_lowercase"
    },
    but_not=["The first $k$ letters are erased."],
)
def _start_of_the_alphabet(found: Found) -> Fact | None:
    letters = letters_in(found.sentence, found.group("letters"))
    return Letters(tuple(letters), used=found.amount("count")) if letters else None


_CODE = r"<E>(?: \( [^()]* \))?"


@wording(
    rf"(?:(?:the |an? )?ascii(?:[- ]+codes?| values?)|codes?)(?: of \w+ {LETTER}s?(?: of <V>)?)?"
    rf"(?: is| are| will be)? (?:between|from) (?P<ends>{_CODE} (?:and|to) {_CODE})"
    r"(?:(?: ,)? inclusive\w*)?",
    examples={"Its characters have ASCII codes from $48$ to $50$.": 'letters in "012"'},
    but_not=["The codes are between $48$ and $50$.", "It has ASCII codes from $1$ to $50$."],
)
def _range_of_ascii(found: Found) -> Fact | None:
    ends = found.sentence.items(found.group("ends"), "<E>")
    low, high = (int(each.value or 0) for each in (ends[0], ends[-1]))
    is_printable = ord(" ") <= low < high <= ord("~") and "ascii" in found.sentence.words
    return Letters(tuple(map(chr, range(low, high + 1)))) if is_printable else None


_NAMING = r" (?:the (?:first|second) is )?(?:the|an?) [a-z]+(?: ,)? (?:one of|from|in)"


@wording(
    rf"(?:an? \w+ (?:is )?)*(?:from )?(?P<first>{_RUN}|<L>) (?:\w+ly )?followed by"
    rf" an? \w+ (?:from )?(?P<second>{_RUN}|<L>)",
    rf"two {LETTER}s :{_NAMING} (?P<first><L>) (?:, )?and{_NAMING} (?P<second><L>)",
    examples={
        "It is two letters: a rank, one of `JK`, and a suit in `H`.": 'letters in ["JH", "KH"]',
        "A square is a letter from `a` to `b` followed by a digit from `1` to `2`.": (
            'letters in ["a1", "a2", "b1", "b2"]'
        ),
        "It has a rank from `JK` followed by a suit from `H`.": 'letters in ["JH", "KH"]',
    },
    but_not=["A letter from `a` to `c` is followed by a space."],
)
def _word_of_two_letters(found: Found) -> Fact | None:
    firsts, seconds = (
        letters_in(found.sentence, f"letters {found.group(each)}") for each in ("first", "second")
    )
    words = tuple(first + second for first in firsts for second in seconds)
    return Letters(words) if words else None


@wording(
    r"hh : mm(?! :)|<L>",
    examples={"It is given as `HH:MM`.": f"letters in {options(TIMES_OF_DAY)}"},
    but_not=["It is given as `hh:mm:ss`."],
)
def _time_of_day(found: Found) -> Fact | None:
    written = "".join(spelled(found.sentence.items(found.words))) or found.words
    return Letters(tuple(TIMES_OF_DAY)) if written.lower().replace(" ", "") == "hh:mm" else None


_CLASS = rf"{CLASS_WORDS}|\w+er-?case"
_ONE_LETTER = rf"(?:an? |the )?(?:{LETTER} )?(?P<letters><LE>(?! to)|{_CLASS}|zero)"
_PLACE = rf"(?P<place>last|leading|{any_of(*ORDINALS)})"
_OF_STRING = r"(?: (?:of|in) (?:(?:the|each|this|given|string|name|word|line|number) ?)*(?:<V>)?)?"
_EQUALS = (
    rf"(?:(?:is|does|will) )?(?:always |guaranteed to )?(?P<not>{NOT} |different from )?"
    r"(?:be |equals? (?:to )?)?"
)


@predicate(
    rf"(?:the |its )?{_PLACE}(?: \( \w+ \))? {LETTER}{_OF_STRING} ?{_EQUALS}{_ONE_LETTER}",
    rf"(?:(?:does|do) )?(?P<not>{NOT} )?(?P<place>begin|start|end)s? with {_ONE_LETTER}",
    examples={
        "The first character of $S$ is not `0`.": 'it: letter [0] not in "0"',
        "The leading digit of $S$ is not a zero.": 'it: letter [0] not in "0"',
        "$S$ ends with `b`.": 'S: letter [-1] in "b"',
    },
    but_not=["If the last character is `b`, the lamp is lit."],
)
def _letter_at_a_place(found: Found) -> Fact | None:
    word, negated = found.group("place"), bool(found.group("not"))
    place = ORDINALS.index(word) if word in ORDINALS else -1 if word in ("last", "end") else 0
    words = found.group("letters")
    letters = ("0",) if words == "zero" else tuple(letters_in(found.sentence, words))
    return Letters(letters, place=place, negated=negated) if letters else None


@wording(
    rf"(?:(?:does |do )?{NOT}|without)(?: \w+){{0,3}} leading (?:zero\w*|<LE>(?: '? ?s)?)",
    examples={"It has no leading zeros.": 'letter [0] not in "0"'},
    but_not=["It may have leading zeros."],
)
def _no_leading_zero(found: Found) -> Fact:
    return Letters(("0",), place=0, negated=True)


HOW_OFTEN = rf"(?:(?P<how>exactly|only|{AT_LEAST}|{AT_MOST}) (?P<times>{AMOUNT})|one or more)"
_THING = rf"(?:{LETTER}|occurrence|square|cell|number|value)s?"
_THING_OF = rf"(?:{_THING} (?:of |represented as |with |marked |equal to )?(?:the {LETTER} )?)?"
_VALUES = r"(?P<values><LE>)(?: '? ?s)?"


def how_often(found: Found) -> tuple[Expression | None, Expression | None]:
    """The least and the most, from a match of HOW_OFTEN."""
    if not found.group("times"):
        return ONE, None
    times, how = found.amount("times"), found.group("how")
    return (
        None if re.fullmatch(AT_MOST, how) else times,
        None if re.fullmatch(AT_LEAST, how) else times,
    )


@predicate(
    rf"{HOW_OFTEN} {_THING_OF}{_VALUES}(?! quer)",
    rf"(?<!than )(?<!most )(?<!least )(?P<times>{AMOUNT}) (?:{LETTER} )?(?P<values><L>)(?: '? ?s)?",
    rf"(?P<times>{AMOUNT}) occurrences? of {_VALUES}",
    rf"{HOW_OFTEN} {_NAMED}s? \( {_VALUES} \)",
    r"contains? both (?P<values><L>)",
    rf"(?:does |do )?(?P<not>{NOT}) contain (?:the |any )?(?:{LETTER}s? )?(?P<values><L>)(?! as)",
    examples={
        "$S$ contains exactly one `A`.": 'S: has "A" 1 times',
        "$S$ does not contain the letter `x`.": 'S: has "x" 0 times',
        "$A$ has at least two values equal to $0$.": "A: has 0 2.. times",
    },
    but_not=["$S$ has at most one `A` if $k$ is odd.", "$S$ does not contain `xy` as a part."],
)
def _so_many_of_a_value(found: Found) -> Fact:
    least, most = (ZERO, ZERO) if found.group("not") else how_often(found)
    are_several = len(spelled(found.items("values"))) > 1 and re.search(f"{LETTER}s", found.words)
    if are_several and most != ZERO:
        return Bound(least, most, "length")  # as in `at most 9 characters `a` and `b``
    return Occurs(least, most, found.items("values"))


@wording(
    rf"(?:(?:each of )?(?:the )?{LETTER}s? )?(?<!to )(?P<values><L>) (?:each )?"
    rf"(?:occur|appear|exist)s?(?: in (?:the )?(?:[a-z]+ )?<V>)? {HOW_OFTEN}(?: times?)?",
    rf"(?:the )?number of {_THING_OF}{_VALUES}{_OF_STRING} ?is {HOW_OFTEN}",
    rf"{HOW_OFTEN} (?:values|elements|numbers) (?:of|in) <V> are (?:equal to )?{_VALUES}",
    examples={
        "`a` occurs in $S$ at most twice.": 'has "a" ..2 times',
        "At least two values of $c_i$ are equal to $1$.": "has 1 2.. times",
    },
    but_not=["`a` occurs in $S$ now and then."],
)
def _a_letter_occurs(found: Found) -> Fact:
    return Occurs(*how_often(found), found.items("values"))


_NO_THING = any_of(
    LETTER,
    EDGE,
    CASES,
    "line|integer|number|quer|space|of |time|element|value|other|distinct|different|decimal",
)
_A_THING = rf"(?P<thing>(?!{_NO_THING})[a-z-]+(?: (?!{_NO_THING})[a-z]+)??)"
_IN_THE_GRID = r"(?: (?:on|in|of) (?:the|a|each) [a-z]+)?"


@wording(
    rf"(?:there (?:is|are|exists?|will be)|(?:the [a-z]+ )?(?:has|contains)) {HOW_OFTEN} {_A_THING}"
    rf"{_IN_THE_GRID}(?= [.,;)]|$| and)",
    rf"{HOW_OFTEN} (?:cell|square|pixel)s?{_IN_THE_GRID} (?:is|are) (?:an? )?{_A_THING}(?= \.|$)",
    examples={
        "There are exactly two exits in the maze.": "has exits 2 times",
        "At least one cell is dry.": "has dry 1.. times",
    },
    but_not=["There is at least one wall in each row next to a door.", "It has at most one road."],
)
def _so_many_of_a_thing(found: Found) -> Fact:
    return Occurs(*how_often(found), thing=found.group("thing"))


@wording(
    r"(?P<values><L>) (?:[,:—–-] )?(?:is|for|marks|denot\w+|represent\w+|indicat\w+)"
    r" (?:your(?: \w+)? (?:position|location)|the (?:start\w*|exit|goal|destination|finish))",
    examples={"`S` is your starting position.": 'has "S" 1 times'},
    but_not=["`E` is an exit."],
)
def _the_only_one(found: Found) -> Fact:
    return Occurs(ONE, ONE, found.items("values"), is_implied=True)


@predicate(
    r"(?:of |ha[sv]e? )(?:the )?(?:same|equal) lengths?",
    r"(?:equal|the same)(?= [.,]| and|$)",
    examples={
        "$s$ and $t$ have the same length.": "s, t: length it",
        "The lengths of $s$ and $t$ are equal.": "length of s, t: length it",
    },
    but_not=["Some words have the same length.", "The words are equal."],
)
def _same_length(found: Found) -> Fact | None:
    is_of_lengths = "length" in found.words or found.subject.measures == ("length",)
    return Bound(IT, IT, "length") if is_of_lengths else None
