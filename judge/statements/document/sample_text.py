"""Telling a sample from the labels and remarks that share its place."""

import re
from itertools import takewhile

_PAGE_AFTER_SAMPLES = (  # of AtCoder, OpenJudge, Codeforces and CSES
    r"\n(?:Language\n|Rule\nGlossary|查看\s*提交|Codeforces \(c\)|(?:Mathematics|Geometry)\n"
    r"|[A-Z][A-Za-z ]{1,20} (?:Problems|Algorithms|Techniques|Queries|Searching|Programming))"
)
_WORD = r"[^\W\d]+|[^\w\s.,-]+"
_SIDE = r"(?:输[入出]|(?:in|out)(?:put)?)"
_LABEL = (
    rf"(?im)^([#/ 【]*+(?:(?:sample|example|[样示]例|{_SIDE}) *+){{1,2}}"
    rf"#?(?:\d{{1,2}}|I{{1,3}}\b) *+{_SIDE}?)[ :：】]*+\n"
)
_REMARK = r"\n(?:[-=]{4,}\n*\Z|(?:样例)?(?:解释|说明)|[#/].{0,40}[\u4e00-\u9fff]|# \w|在此样例)"


def without_remark(output: str) -> str:
    """After an empty line, an output goes on with a number or with words that it has had."""
    first, *others = re.split(_PAGE_AFTER_SAMPLES, output)[0].split("\n\n")
    known = set(re.findall(_WORD, first))

    def goes_on(paragraph: str) -> bool:
        return set(re.findall(_WORD, paragraph.strip().partition("\n")[0])) <= known

    return "\n\n".join([first, *takewhile(goes_on, others)]).rstrip("\n")


def unpacked(given: str, answer: str) -> list[tuple[str, str]]:
    """OpenJudge has only two boxes, so setters put several labelled samples in them."""
    if not re.match(_LABEL, given):
        return [(given, re.sub(r"(?s)\n+(?:样例)?解释[:：].*", "\n", answer))]
    if not re.match(_LABEL, answer):
        return []
    inputs: list[str] = []
    answers: list[str] = []
    for box, usual in ((given, inputs), (answer, answers)):
        parts = re.split(_LABEL, box)
        for label, text in zip(parts[1::2], parts[2::2], strict=True):
            side = answers if re.search("(?i)out|出", label) else usual
            side = inputs if re.search("(?i)in|入", label) else side
            side.append(re.split(_REMARK, text)[0].strip("\n") + "\n")
    return list(zip(inputs, answers, strict=True)) if len(inputs) == len(answers) else []
