"""Every sentence of a statement, with what its place says of it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from judge.statements.document import Statement
from judge.statements.language import chinese
from judge.statements.language.sentences import (
    CUT_SHORT,
    Sentence,
    any_of,
    parse_sentence,
    pattern,
    split_sentences,
)
from judge.statements.language.vocabulary import PROMISE

Section = Literal["input", "constraints", "story", "output", "hints", "notes"]
AFTER_THE_INPUT = 10**6  # the position of a sentence of any other section

_MOST_IN_FULL = 150  # sentences of a story; after these, and in notes, only rules are looked for
_LONGEST_QUOTE = 300
_MAY_BE_A_RULE = rf"(?i){PROMISE}|\bno two\b|distinct|保证"
# A story speaks of its world, and of what the answer must satisfy. These openings seldom do.
_UNIVERSAL = (
    r"^(?:(?:also|moreover|besides|furthermore|additionally|however) ,? ?|"
    r"(?:note|it is known|we know|it turns out|it turned out) ,? ?that )*"
    r"(?![^;]*\b(?:if|must|should|can't|cannot|want\w*|needs?|may|after|such)\b)"
) + any_of(
    r"no (?:two|three|pair of) (?!adjacent|consecutive)(?:\S+ ){2,6}",
    r".*(?:,|\band|\bbut) no two (?!adjacent|consecutive)(?:(?!can )\S+ ){1,3}"
    r"(?:have|are) the same",
    r"(?:each|every\w*) (?:\w+ )?has at most \S+ \w+",
    r"(?:all (?:\S+ ){1,7}?(?:are|have)|the \S+ (?:all have|are all)) (?:pairwise )?"
    r"(?:distinct|different|unique)\b",
    r"(?:each|every) (?:\S+ ){1,3}?(?:has|is) (?:an? |its own )?(?:distinct|different|unique)\b",
    r".*<V> .*, (?:all|each) (?:of which \w+ )?(?:at|in|on|of|with) (?:a )?(?:distinct|different"
    r"|unique)\b",
    r".* is (?:\w+ly )?(?:surrounded|enclosed) by walls",
    r"none of (?:\S+ ){1,4}?(?:overlap|intersect|touch|coincide|cross)",
    r"(?:\S+ ){1,4}?(?:do not|don't|never) (?:overlap|intersect|touch|coincide|cross)",
    r"(?:each|every|all) (?:\S+ ){1,2}?(?:can be reached|(?:is|are) reachable)",
    r"there (?:is|are) (?:at most|no more than) one \S+ between",
)
# Most of what a story lets the reader assume is about its world, not about the input.
_ABOUT_THE_INPUT = (
    r"<F>|distinct|unique|no two|exist|at (?:least|most) one|always|it(?: is|'s) possible"
    r"|input|there (?:is|are|will be) (?:no|exactly)|connected|reach|exceed|overlap|intersect"
)
_NO_PROMISE = any_of(
    r"(?:\bif|whether|\bnot?|n't|\bto|\bcan|cannot|\bmust|\bthat) (?:it is |be )?guarant",
    r"guaranteed (?:to (?!be\b|exist|have|fit|contain|form)|win|profit|victory)",
    r"\b(?:an?|the) guaranteed|\b(?:example|sample|first test)\b.* guarant",
    r"constraints (?:of (?:this|the) problem )?guarantee",
    r"(?<!we )(?<!input )(?<!tests )(?<!jury )(?<!is )(?<!'s )\bguarantee(?:s(?! that))?\b",
)
_ENGLISH = frozenset(("the", "of", "and", "is", "are", "to", "that", "with", "line", "each", "an"))
_LEAST_TELLING = 20  # words
_LEAST_ENGLISH = 0.05  # the share of those words; in English it is near 0.25
_DOTTED_THOUSANDS = r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?!\.?\d)"


class Passage(NamedTuple):
    sentence: Sentence
    section: Section
    position: int  # in the input's prose, as `Variable.sentence` counts
    rule_start: int | None  # from this word on, it surely restricts the input

    @property
    def is_background(self) -> bool:
        """It may tell what the values stand for, but it promises nothing."""
        return self.section != "input" and self.rule_start is None

    def is_firm(self, words: range) -> bool:
        """Whether those words reach a place where only rules stand."""
        if self.rule_start is not None and words.stop > self.rule_start:
            return True
        before = self.sentence.words.split()[: words.start]
        return self.section == "input" and before.count("(") > before.count(")")


def passages_of(statement: Statement, samples: Sequence[str] = ()) -> list[Passage]:
    """Those of the input come first, so that a position is also an index."""
    has_reals = any(re.search(r"\d\.\d", sample[:10_000]) for sample in samples)
    sections: dict[Section, str] = {
        "input": statement.input,
        "constraints": statement.constraints,
        "story": statement.story,
        "output": statement.output,
        "hints": statement.hints,
        "notes": statement.notes,
    }
    passages: list[Passage] = []
    promised: set[str] = set()
    for section, text in sections.items():
        for place, sentence in enumerate(_sentences(text, section, has_reals=has_reals)):
            # Away from its place, a repeated rule could be misread.
            is_of_the_output = section == "story" and sentence.text in statement.output
            if is_of_the_output or (sentence.text in promised and section != "constraints"):
                continue
            start = _rule_start(sentence, section)
            if start is None and section == "story" and _is_universal(sentence, statement):
                start = 0
            position = place if section == "input" else AFTER_THE_INPUT
            passages.append(Passage(sentence, section, position, start))
        promised |= {each.sentence.text for each in passages if not each.is_background}
    return passages


def sentences_in(passages: Sequence[Passage], *sections: Section) -> list[Sentence]:
    return [each.sentence for section in sections for each in passages if each.section == section]


def is_in_a_known_language(statement: Statement) -> bool:
    """English is known by its commonest words."""
    text = re.sub(r"\$[^$]*\$|`[^`]*`|(?m:^>.*)", " ", statement.input + statement.story)
    if len(re.findall("[\u3040-\u30ff\uac00-\ud7af]", text)) > _LEAST_TELLING:
        return False  # Japanese shares its other letters with Chinese
    words = re.findall(r"[^\W\d_]{2,}", text.lower())
    english = sum(word in _ENGLISH for word in words)
    is_short = len(words) < _LEAST_TELLING
    return is_short or chinese.is_chinese(text) or english >= _LEAST_ENGLISH * len(words)


def _sentences(text: str, section: Section, *, has_reals: bool) -> Iterator[Sentence]:
    lines = (line for line in split_sentences(text) if not line.startswith(">"))
    for place, line in enumerate(lines):
        is_needed = section in ("input", "constraints") or (
            place < _MOST_IN_FULL and section != "notes"
        )
        if is_needed or re.search(_MAY_BE_A_RULE, line):
            english = _without_dots_in_integers(chinese.translated(line), has_reals=has_reals)
            yield parse_sentence(line[:_LONGEST_QUOTE], english)


def _without_dots_in_integers(text: str, *, has_reals: bool) -> str:
    """`100.000` is a hundred thousand, unless it can be the bound of a real number."""

    def plain(found: re.Match[str]) -> str:
        around = text[max(0, found.start() - 30) : found.end() + 30].replace(found[0], "")
        is_real = has_reals and found[0].count(".") == 1
        if is_real and not re.search(r"\d\.\d", around):
            return f"{found[0]} {CUT_SHORT}"  # either is possible, so the sentence is left unread
        return found[0] if is_real else found[0].replace(".", "")

    return re.sub(_DOTTED_THOUSANDS, plain, text)


def _is_universal(sentence: Sentence, statement: Statement) -> bool:
    """It is about things that the input names, and is not in a list of what an answer needs."""
    found = pattern(_UNIVERSAL).search(sentence.words)
    if not found or re.search(
        rf"(?m)^\s*(?:[-*•]|\d\.) +{re.escape(sentence.text[:20])}", statement.story
    ):
        return False
    words = re.sub(r"^.{0,20}\bthat ", "", found[0])
    nouns = re.findall(r"\b(?!none|each|every|there|have|than|most|more)[a-z]{4,}", words)
    given = statement.input + statement.constraints
    return " of them " in found[0] or any(noun[:4] in given for noun in nouns[:3])


def _rule_start(sentence: Sentence, section: Section) -> int | None:
    words = sentence.words
    if section == "constraints" or (section == "hints" and pattern("<F>").match(words)):
        return 0
    promise = re.search(PROMISE, words)
    if not promise:
        return None
    is_assumed = "assume" in promise[0] and pattern(_ABOUT_THE_INPUT).search(words)
    is_strong = is_assumed or re.match("guar|in all|it is (?!.*known)", promise[0])
    if section != "input" and (not is_strong or re.search(_NO_PROMISE, words)):
        return None
    is_passive = words[promise.end() :].startswith(" to ")  # the subject came before
    clause = re.split(r"(?<=[,;(—] )", words[: promise.start()])[-1] if is_passive else ""
    return words.count(" ", 0, promise.start() - len(clause))
