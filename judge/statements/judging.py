"""What a statement says of the output: how to compare it, and what form it has.

Each finding errs on the side of silence: a wrong one hides a wrong answer, or blames a right one.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from judge.statements.document import Statement
from judge.statements.language.alphabets import literals
from judge.statements.language.passages import Passage, sentences_in
from judge.statements.language.sentences import Sentence, any_of
from judge.statements.layout.prose.vocabulary import NUMERALS
from judge.statements.math.expressions import Number

_PRINT = r"\b(?:print|output)(?:s|ed|ing)?"
_NO_ANSWER = r"(?! (?:extra|leading|trailing|spaces?|letters?|other|more|blank|case)\b)"
_MANY = r"\b(?:multiple|several|many|more than one|two or more|not unique)\b(?! test| quer)"
_ANY_ANSWER = any_of(
    rf"(?<!not )(?<!n't ){_PRINT} (?:out )?(?:any|an arbitrary|whichever)\b{_NO_ANSWER}",
    r"\bany\b.{0,90}\b(?:will|would|is|are|shall)(?: be)? (?:\w+ ){0,2}accept(?:ed|able)",
    r"\bany (?:of them|one|such|valid).{0,60}(?:considered|judged|regarded) (?:as )?correct",
    rf"^(?:if|in case|when)\b.{{0,30}}{_MANY}.*(?:any (?:one )?of them|any one|\bany \.|any$)",
    rf"{_PRINT}.{{0,80}} in (?:any|(?:the |an )?arbitrary) order",
    r"\b(?:print|output|construct|provide|show) (?:one (?:such|way|method|example)|an example)\b",
    r"\b(?:construct|provide|(?:task is|have|want|need|allowed|addition ,)(?: to)? find) any\b",
    r"\bfind an example\b|^construct an? .* and print it",
    rf"^if {_MANY} (?:solution|answer)s.*print one of them",
    r"输出(?:其中)?任意|任意输出|任意顺序输出|任意一[个种组].{0,6}即可|special judge",
)
_ANY_ANSWER_IN_OUTPUT = any_of(
    r"(?:[—–:]|line and) any (?!of\b|number of)",
    rf"^(?:if|in case)\b.{{0,30}}{_MANY}.*(?:\bany\b|arbitrary|one of them)",
    r"\b(?:can|may) (?:be|go|come|follow)(?: listed| arranged)? in (?:any|arbitrary) order",
    r"order (?:of (?:the )?(?:lines|output) )?(?:does not|doesn't) matter(?! ,)",
    r"(?:do not|don't|no) (?:need|have) to minimi[sz]e",
    r"^find any\b|\bany such \w+ if many|coordinates of any point",
    rf"{_PRINT} \S+ (?:, )?and any (?!number of)",
)
_ANOTHER_IS_ACCEPTED = r"would also be accepted|other acceptable outputs|also a valid output"
_FIND_ONE = r"(?:^|, )(?:find|construct) an? .{0,80}\b(?:satisf\w+|such that)"
_ONLY_ONE = r"unique|only one|exactly one|lexicograph|m(?:in|ax)im|(?:small|larg|short|long)est"
_ANY_CASE = any_of(
    r"in (?:any|arbitrary) (?:letter |\( [^()]{0,30}\) )?(?:case|register)|case.insensitive",
    r"choose the case \( lower|\b(?:case|capitali[sz]ation)\b.{0,40}(?:does|do) not matter",
    r"any letter case|either case|regardless of (?:letter )?case|不区分大小写|大小写不敏感",
)
_INTERACTIVE = r"(?:is an?|this) interactive|interactive (?:problem|task)|to flush|交互题"
_TOLERANCE = r"error|tolerance|precision|accura|differ|digits after|decimal places|误差"
_MODULO = r"modulo|\\[bp]mod|\bmod\b|remainder|取模"
_ASKS_FOR_A_REMAINDER = (
    r"(?:^|[,:?] |\b(?:and|so|just|please|to|should) )"
    r"(?:find|print|output|count|compute|calculate|determine|report|answer)\b[^()]*\bmodulo\b"
)
_MORE_THAN_RESIDUES = any_of(
    r"\b(?:two|three) (?:\S+ )?(?:integers|numbers|lines|values)|\bsecond (?:line|number|integer)",
    r"\bxor\b|oplus|exclusive|multiply|\bnot (?:\w+ ){0,4}modulo|without .{0,20}mod|异或",
)
_COMPUTES_TEXT = r"\b(?:string|name|word|character|letter|grid|format|fraction)s?\b|[\u4e00-\u9fff]"
_UNQUOTED_WORD = any_of(
    r"(?i:print|output)s?,? (?:the word |an? |just )?[A-Z][A-Za-z]+\b(?!'s)",
    r"(?i:(?:print|output) (?:yes|no|impossible|none|inf\w*)\b)",
)
_REFUSAL = r"(?i:print|output)\b.*?(?<![\w-])(-1|N[Oo](?: \w+(?=[`\"”]))?|I(?i:mpossible))(?![\w^])"
_IF_THERE_IS_NONE = r"\bno\b|\bnone\b|\bnot\b|n't|cannot|impossible|otherwise"
_ONE_VALUE = r"the answer|(?:an?|one|single|the) (?:[a-z-]+ ){0,3}(?:integer|number|word)\b"
_SEVERAL_VALUES = r"\b(two|three) (?:[a-z-]+ )?(?:integers|numbers)"
_A_LIST = any_of(
    r"\b(?:each|every|all|lines|followed|then|next|second|format|sequence|list|order|string)\b",
    r"[\u4e00-\u9fff]",
)
_NUMERAL = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
_LONGEST_WORD = 30
_MOST_FAVOURED = 24
_LEAST_MODULUS = 1000


class Judging(NamedTuple):
    tolerance: float | None = None
    any_case: bool = False
    several_answers: bool = False
    interactive: bool = False
    modulus: int | None = None
    words: tuple[str, ...] | None = None  # all that an output can hold beside numbers, if known
    tokens: int | None = None  # how many every output has
    no_answer: str | None = None  # what is printed if there is none, where several may be right


def read_judging(statement: Statement, passages: list[Passage]) -> Judging:
    output, story = sentences_in(passages, "output"), sentences_in(passages, "story")
    says_interactive = re.search(_INTERACTIVE, statement.markdown.lower())
    if statement.interaction or says_interactive:
        return Judging(interactive=True)
    listed = [each for each in sentences_in(passages, "constraints") if "tolerance" in each.words]
    tolerance = _tolerance([*output, *story, *listed])
    any_case = any(_finds(_ANY_CASE, each) or _shows_other_cases(each) for each in output)
    is_shown = not (tolerance or any_case) and re.search(_ANOTHER_IS_ACCEPTED, statement.markdown)
    several = bool(is_shown) or _allows_any_answer(output, story)
    return Judging(
        tolerance=tolerance,
        any_case=any_case,
        several_answers=several,
        modulus=_modulus(_asking_sentences(output, story), statement),
        words=None if several else _output_words(output, story, statement),
        tokens=_token_count(output, statement),
        no_answer=_no_answer([*output, *story], statement) if several else None,
    )


def favourites(sentences: list[Sentence]) -> list[str]:
    """The story's own words."""
    return [text for text in literals(sentences) if 1 < len(text) <= _LONGEST_WORD][:_MOST_FAVOURED]


def _finds(wording: str, sentence: Sentence) -> bool:
    """Chinese is found in the text, as its translation keeps only what the input needs."""
    chinese = "".join(re.findall("[\u4e00-\u9fff]", sentence.text))
    return any(re.search(wording, text) for text in (sentence.words, chinese))


def _says(wording: str, sentences: list[Sentence]) -> bool:
    return any(_finds(wording, each) and not _finds(_ANY_CASE, each) for each in sentences)


def _allows_any_answer(output: list[Sentence], story: list[Sentence]) -> bool:
    if _says(_ANY_ANSWER, [*output, *story]) or _says(_ANY_ANSWER_IN_OUTPUT, output):
        return True
    return _says(_FIND_ONE, story) and not _says(_ONLY_ONE, [*output, *story])


def _shows_other_cases(sentence: Sentence) -> bool:
    """As in `yes, YES and yEs are accepted too`."""
    is_mixed = any(re.fullmatch(r"[a-z]+[A-Z][A-Za-z]*", word) for word in literals([sentence]))
    return is_mixed and bool(re.search("accept|recogni[sz]|correct", sentence.words))


def _numbers(sentence: Sentence) -> list[Fraction]:
    items = (item for piece in sentence.pieces for item in piece)
    return [leaf.value for item in items for leaf in item.find(Number)]


def _tolerance(sentences: list[Sentence]) -> float | None:
    for sentence in sentences:
        if _finds(_TOLERANCE, sentence):
            powers = re.findall(r"1[eE] ?[-−] ?(\d{1,2})\b", sentence.text)
            stated = [*_numbers(sentence), *(Fraction(1, 10 ** int(each)) for each in powers)]
            if small := [value for value in stated if 1e-30 < value <= Fraction(1, 10)]:
                return float(small[0])
    return None


def _asking_sentences(output: list[Sentence], story: list[Sentence]) -> list[Sentence]:
    """With those of the story, if only it asks for a remainder, and for nothing else."""
    asked = [each for each in story if re.search(_ASKS_FOR_A_REMAINDER, each.words)]
    printed = [each for each in story if re.search(_PRINT, each.words)]
    has_other_values = any("modulo" not in each.words for each in printed)
    is_said = any(_finds(_MODULO, each) for each in output)
    if is_said or has_other_values or not asked:
        return output
    later = story[story.index(asked[-1]) :]
    return (
        output if any(re.search(r"\bxor\b|oplus", each.words) for each in later) else output + asked
    )


def _modulus(output: list[Sentence], statement: Statement) -> int | None:
    """Only if every number of the output is a residue, as far as the samples show."""
    if any(_finds(_MORE_THAN_RESIDUES, sentence) for sentence in output):
        return None
    moduli = {
        int(value)
        for sentence in output
        if _finds(_MODULO, sentence)
        for value in _numbers(sentence)
        if _LEAST_MODULUS < value < 10**18
    }
    if len(moduli) != 1:
        return None
    [modulus] = moduli
    printed = re.findall(r"\d+", " ".join(example.answer for example in statement.examples))
    return modulus if all(int(digits[:20]) < modulus for digits in printed) else None


def _token_count(output: list[Sentence], statement: Statement) -> int | None:
    """Known if the statement asks for so many values, and the samples' answers have as many."""
    text = " ".join(sentence.words for sentence in output)
    several = re.search(_SEVERAL_VALUES, text)
    if re.search(_A_LIST, text) or not (several or re.search(_ONE_VALUE, text)):
        return None
    is_another_count = re.search(r"\b(?:if|otherwise|or)\b" if several else r"s\b.*\bspace", text)
    count = NUMERALS[several[1]] if several else 1
    seen = [len(example.answer.split()) for example in statement.examples]
    return count if len(seen) > 1 and set(seen) == {count} and not is_another_count else None


def _no_answer(sentences: list[Sentence], statement: Statement) -> str | None:
    conditions = (each.text for each in sentences if re.search(_IF_THERE_IS_NONE, each.words))
    words = {word for text in conditions for word in re.findall(_REFUSAL, text)}
    if len(words) != 1:
        return None
    lines = (line.split() for each in statement.examples for line in each.answer.splitlines())
    has_negative_values = any(token[0] == "-" for line in lines if line != ["-1"] for token in line)
    return None if words == {"-1"} and has_negative_values else str(words.pop())


def _output_words(
    output: list[Sentence], story: list[Sentence], statement: Statement
) -> tuple[str, ...] | None:
    """Known if the statement itself quotes every word of the samples' answers."""
    tokens = {token for example in statement.examples for token in example.answer.split()}
    about_answers = [each for each in output if "example" not in each.words]
    if not (tokens and output) or _says(_COMPUTES_TEXT, about_answers):
        return None
    orders = [each for each in story if re.search(_PRINT, each.words)]
    if any(re.search(_UNQUOTED_WORD, each.text) for each in (*output, *orders)):
        return None
    seen = {token for token in tokens if not re.fullmatch(_NUMERAL, token)}
    words = _words_in([*output, *orders]) or (_words_in(story) if seen else set())
    if not {word.lower() for word in seen} <= {word.lower() for word in words}:
        return None
    return tuple(sorted(words | seen))


def _words_in(sentences: list[Sentence]) -> set[str]:
    words = (word for text in literals(sentences) for word in text.strip('"').split())
    return {word for word in words if not re.fullmatch(_NUMERAL, word)}
