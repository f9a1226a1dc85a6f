"""Which letter stands for a thing, such as `#` for a wall."""

import re
from collections.abc import Iterator

from judge.statements.language.alphabets import spelled
from judge.statements.language.passages import sentences_in
from judge.statements.language.sentences import Sentence, pattern
from judge.statements.language.vocabulary import NOT
from judge.statements.math.expressions import Text
from judge.statements.shape import Variable
from judge.statements.solving.site import NotMeant, Site, stem_of

_SAYS_NOTHING = r"(?:cell|square|pixel|tile|position|segment)s?"


def letter_for(site: Site, thing: str) -> tuple[Variable, Text]:
    """The only string or grid, and the only letter that is explained by those words."""
    texts = [each for each in site.shape.texts if each.is_string]
    stems = [stem_of(word) for word in thing.split() if not re.fullmatch(_SAYS_NOTHING, word)]
    if len(texts) != 1 or not stems:
        raise NotMeant
    entries = {
        (letter, meaning)
        for sentence in sentences_in(site.passages, "input", "story")
        for letter, meaning in _legend(sentence)
        if all(re.search(stem, meaning) for stem in stems)
        and not (sentence is site.sentence and letter.isdecimal())  # the 2 in `at most 2 walls`
    }
    letters = {letter for letter, _ in entries}
    is_negated = any(re.search(rf"\b{NOT} ", meaning) for _, meaning in entries)
    if len(letters) != 1 or is_negated or not letters <= texts[0].letters_seen:
        raise NotMeant
    return texts[0], Text(letters.pop())


def _legend(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Each quoted letter, with the words around it as far as the joints of their list."""
    stretches = pattern("(<LE>)").split(sentence.words)
    for at in range(1, len(stretches), 2):
        before, piece, after = stretches[at - 1 : at + 2]
        letters = spelled(sentence.piece(piece))
        if len(letters) == 1 and len(letters[0]) == 1:
            after = _parted(after)[0] if at + 2 < len(stretches) else after
            yield letters[0], f"{_parted(before)[1]} {after}"


def _parted(between: str) -> tuple[str, str]:
    """What belongs to the letter before, and what to the next. With no joint, that is unknown."""
    for joint in (r" (?:and|or|while|whereas|otherwise|where|either|[;:]) ", " , "):
        if joints := list(re.finditer(joint, between)):
            return between[: joints[-1].start()], between[joints[-1].end() :]
    return between, between
