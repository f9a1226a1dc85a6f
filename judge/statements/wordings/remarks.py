"""Wordings that look like rules and restrict nothing. They keep other wordings off their words."""

import re

from judge.statements.claims import REPEATS_ALLOWED, Fact, Remark
from judge.statements.language.sentences import any_of
from judge.statements.language.vocabulary import NOT, ORDER_OF_THE_LINES, REST
from judge.statements.wordings.wording import Found, wording

_SUBJECT = (
    r"(?:(?!(?:and|that|which|but|no|only|contains?|of length|integers) )(?:[a-z'-]+|<VE>) ){0,8}"
)
_ALIKE = (
    r"differ|same|equal|coincide|repeat\w*|duplicate\w*|identical|distinct|different|unique|twice"
)
_MAY = r"(?:may|might|can|could)(?! (?:\w+ )?assume| only| not| never| be (?:no|at|reached|only))"
_FREEDOM = any_of(
    _ALIKE,
    r"(?:self-?)?loops?|multi\S+|parallel|several|many|more than onc?e|itself|empty|disconnected",
    r"intersect\w*|overlap\w*|touch|cycles|leading|negative|arbitrar\w+|any order|large|zero"
    r"|exceed|\S*huge",
)


@wording(
    rf"{_SUBJECT}{_MAY}(?: (?!{NOT} |at |only )[a-z-]+| ,){{0,7}}? {_FREEDOM}{REST}",
    rf"(?:several|multiple|some|two or more|more than one)(?: \S+){{1,5}}? {_MAY}{REST}",
    rf"{_SUBJECT}(?:{NOT} (?:necessar\w+|guaranteed|have to|need to|required)|need not"
    r"|m(?:ay|ight) not be"
    rf"|possibly|it(?: is|'s) (?:possible|allowed|acceptable) (?:that|for)|no guarantee){REST}",
    rf"{_SUBJECT}(?:may|might) (?:also )?be (?!(?:{NOT}|only|at|reached) )(?:[a-z-]+ )+\.",
    rf"{_SUBJECT}(?:is|are) (?:allowed|possible(?= \.|$)){REST}",
    rf"there (?:is|are) no (?:\w+ )?(?:limit|bound|constraint|restriction)s? on{REST}",
    examples={
        "Two stalls may serve the same dish.": "no rule: values may repeat",
        "The graph is not necessarily connected.": "no rule: a permission",
    },
    but_not=[
        "A stall may serve at most one dish.",
        "Equal values are not allowed.",
        "You can make all values equal.",
        "No stall may have several owners.",
    ],
)
def _permission(found: Found) -> Fact | None:
    if re.search(r"\b(?:no|only) (?:\S+ ){0,6}$", found.before) or re.search(
        r"allowed .*only", found.words
    ):
        return None
    if re.search(r"(?:you|we|one|always) can |can always", found.words):
        return None  # it promises that something can be done
    return REPEATS_ALLOWED if re.search(_ALIKE, found.words) else Remark("a permission")


@wording(
    rf"(?:without|{NOT})(?: \w+){{0,3}} (?:spaces?|whitespaces?|quotes|separators|delimiters)",
    r"(?:exactly|at least) one (?:space|line|test)|(?:one|a) single space",
    r"exactly \S+ (?:\S+-separated |integer )?(?:integer|line|number|string)s?"
    r"(?! (?:is|are|equal|of|in|that)\b)",
    rf"{_SUBJECT}{NOT} (?:contain|have) (?:any )?other \w+\b(?! than)",
    r"no other (?:characters|symbols)",
    r"in (?:an? |the |no )?(?:arbitrary|any|random|some|this|that|which|their|given"
    r"|same|particular|consecutive|following)(?: particular)? order|in (?:the )?(?:given )?order"
    rf"(?! (?:of|by) (?!(?:the |their )?{ORDER_OF_THE_LINES}))",
    r"(?:is|are) one of(?: the following)?(?: \w+)?(?= :$)",
    rf"(?:is|are|will) {NOT} (?:be )?(?:given|listed|numbered)(?: in the input)?",
    r"(?:in )?the same (?:format|way|manner|line|form)",
    r"(?:given|written) in (?:base ten|decimal)(?: notation)?",
    examples={"They are separated by exactly one space.": "no rule: the layout"},
    but_not=["They are given in increasing order."],
)
def _layout(found: Found) -> Fact:
    return Remark("the layout")


@wording(
    r"(?:(?:number|amount) of|how many) (?:\w+ )?(?:distinct|unique|different)",
    r"\( (?:here , |for [a-z ]+ )?(?:<V> , )?<VE> (?:represents|denotes|means|is the) [^()]*\)",
    r"\( (?:= <E>|greater than zero|(?:see|fixed|added|updated|corrected) [^()]*) \)",
    r"(?:^|(?<=: ))\( picture \)",
    examples={"$k$ is the number of distinct colours.": "no rule: a definition"},
    but_not=["There are $k$ distinct colours.", "The number of distinct colours is at most $9$."],
)
def _definition(found: Found) -> Fact | None:
    is_bounded = re.search(r"\b(?:exceed|at most|at least)\b", found.after)
    return None if is_bounded and "of" in found.words else Remark("a definition")


@wording(
    r"(?:.* )?(?:it can be|one can|we can|it is possible to) (?:easily )?(?:shown?|prove[dn]?)\b.*",
    r".*(?:under|within|with) (?:the |these )?(?:given |problem's )?(?:constrain|restriction).*",
    r".*(?:irreducible fraction|(?:answer|result)s? (?:will |always )*fits? in).*",
    r"guaranteed (?:, )?that if (?:there (?:is|exists)|(?:we|you) can) .*"
    r"(?:then there (?:is|exists)|can always) .*",  # an answer, if any, may be a small one
    r"(?:so|thus|hence) (?:the|an?) (?:answer|solution) (?:always )?exists",
    examples={"It can be shown that an answer always exists.": "no rule: a consequence"},
    but_not=["It is guaranteed that an answer always exists."],
)
def _consequence(found: Found) -> Fact:
    return Remark("a consequence")


@wording(
    r".*(?:points will be (?:awarded|given)|partial score|(?:test ?set|dataset) (?:satisfying"
    r"|worth)).*",
    r".*\b(?:pretests|(?:in|for) hacks|to hack|test groups?|final score)\b.*",
    r".*(?:\bsubtask <E>|(?:tests|cases) worth <E>|\( <E> points \)).*",
    r"(?:your|the) (?:output|answer) (?:will be|is) (?:accepted|considered|judged).*",
    r"(?:.* )?(?:specif\w+r|pref+er\w+ to use|in (?:pascal|java)|- bit (?:\w+ )?(?:integer"
    r"|type)s?|fast (?:input|i / o))(?: .*)?",
    r"(?:please (?:, )?)?(?:do not|don't) forget .*",
    r"^(?:print|output) .*|.* line should contain .*",
    r"in (?:this|the (?:easy|hard)) version(?: of the problem)?",
    examples={r"$20$ points will be awarded if $N \le 2$.": "no rule: about the contest"},
    but_not=[r"There are $20$ points, and $N \le 2$."],
)
def _about_the_contest(found: Found) -> Fact | None:
    return None if re.search("guarant|assume", found.words) else Remark("about the contest")
