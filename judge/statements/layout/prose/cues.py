"""The wording that shows what a clause does. <V>, <E>, <F> and <L> are as in `sentences`."""

from judge.statements.language.sentences import any_of
from judge.statements.language.vocabulary import ORDINALS
from judge.statements.layout.prose.vocabulary import ADJECTIVE, NOUN, SEVERAL

_LINE = r"(?:input )?(?:line|row|string)"
_ORDINAL = any_of(*ORDINALS, "last")
_LATER = any_of(*ORDINALS[1:], "next", "following", "last", "final")
_ONWARD = any_of(
    "more",
    "next",
    "following",
    "subsequent",
    "remaining",
    "further",
    "additional",
    "input",
    "non-empty",
)
_THINGS = rf"(?:[a-z-]+ ){{0,3}}?(?!{NOUN}s )[a-z-]+s"

NEW_CLAUSE = any_of(
    rf"(?:[,;] (?:and |while )?|(?<!first )(?<!second )(?<!third )and )(?=(?:then |in |on )?"
    rf"(?:the |each of the )?{_LATER} (?:<VE> )?(?:lines?|(?:one )?contains)\b)",
    r", (?:and is )?(?=followed by <VE> lines)",
)
REMARK = r"guarantee|\bsums? of\b.*\b(?:over|across)|^(?:please )?note\b|^for example|\bhacks?\b"
LINE_CONTAINS = r"line (?:\S+ ){0,5}(?:contain|has\b|holds)"
UNTIL_THE_END = r"(?:until|to) (?:the )?(?:end of (?:the )?(?:input|file)|eof)"

LINES = any_of(
    rf"(?<!\S)(?<!most )(?<!than )(?P<lines>{SEVERAL}) (?:{_ONWARD} )?(?:lines|rows)\b",
    rf"(?:next|following|follows?|followed by) (?P<line><VE>) {_LINE}\b",
    r"(?:next|following) (?P<strings><VE>) strings (?=contain|describe)",
)
THINGS_FOLLOW = any_of(
    r"^(?P<item><VE>) [a-z]+s (?:[a-z]+ ){0,3}, each\b",
    rf"(?<!\S)(?P<before><VE>) (?!th ){_THINGS} (?:(?:of|with) (?:[a-z-]+ ){{1,3}})?"
    r"(?:follow|are given|are described|are listed)",
    r"(?:follows?|followed by|comes?|go(?:es)?|next|following) (?:the )?"
    r"(?:descriptions? of (?:the )?)?"
    rf"(?P<after><VE>) (?!th |{ADJECTIVE}{{0,3}}(?:{NOUN}s?|pairs of)\b)",
)
TWO_LINES = rf"{_ORDINAL} (?:line )?and (?:the )?{_LATER} (?:input )?lines?"
CASES = r"(?:number|amount) of (?:\w+ )?" + any_of(
    "test[- ]?cases?", "tests", "cases", "sets of (?:input|test)", "data ?sets", "input sets"
)
CASES_FOLLOW = r"test[- ]?cases|\btests\b|data ?sets|scenarios"
EACH_BLOCK = any_of(
    r"(?:first|1 st) (?:line|of) .{0,25}\b(?:each|every|th|description|a test|the test|them)\b",
    rf"\b(?:each|every|th) .{{0,40}}(?:(?:start|begin)s? with|first line|{SEVERAL} lines)",
    r"^(?:then ,? ?)?for (?:each|every) (?:\S+ ){1,7}[:,]",
    rf"described (?:by|using|on|in) {SEVERAL} lines",
)
EACH_LINE = r"\b(?:each|every|th|lines|per line)\b.*\b(?:line|row)|\blines\b|(?:per|th) line"
EACH_OF_THE_LINES = r"each (?:line|of the|contain)|lines (?:, )?each (?!:)|lines contain.* each"
MADE_OF = (
    r"consists? of|\bhas\b|described|represented|given|^in the first|contains? \S+ lines|takes"
)

OPENS_LINE = any_of(
    rf"(?:{_ORDINAL}|{_LATER}|only|single|one|sole|a) (?:\w+ )?{_LINE}\b",
    rf"{_LATER} (?:one|contains)\b",
    r"^(?:then|next|finally|after th\w+)\b.{0,12}(?:follow|there are|come)",
)
TABLE = "matrix|table|grid|field|board"
STATES = any_of(
    *(r"\blines?\b", "contain", "consist", r"\bfollow", r"\bgiven\b", r"\bhas\b", r"\bholds?\b"),
    *(r"\binput\b", "described", "represented", "characteri[sz]ed", "specified", "defined by"),
    *(r"\bform(?:at)?\b", "there (?:is|are)", "(?:start|begin)s? with", r"\bcomes?\b"),
    *(
        "denoted by",
        r"\blists\b",
        r"\brow\b",
        "determined by",
        r"\bgo(?:es)?\b",
        "^(?:first|then|next) ,",
        "is a pair",
        "^<V> :",
    ),
)
VERB = r"contain\w*|\blists\b|consists? of|\bholds?\b"

BARE_COUNT = rf"(?:{VERB}) the number of [a-z ]+(?:\.|$)"
OTHERWISE = r"^otherwise\b"
_TYPE = r"(?:type|kind)"
CONDITION = r"^(?:[a-z]+ ,? ?)?" + any_of(
    r"(?:if|when|for|in case(?: of)?) (?P<equation><F>)(?: or (?P<alternative><F>))?",
    r"if (?:the )?(?:[a-z]+ )?(?P<selector><V>) (?:is|equals)(?: [a-z]+){0,2} (?P<head><EL>)",
    rf"(?:[a-z]+ |<V> (?=th )){{0,8}}{_TYPE} (?:is |equals )?(?P<numbered><E>)",
    rf"(?:[a-z]+ ){{0,6}}(?P<ordinal>{any_of(*ORDINALS)}) {_TYPE}",
)
HEAD = (
    rf"(?:^the|{VERB}|(?:start|begin)\w* with)(?: {SEVERAL} \w+ :)?(?: [a-z-]+){{0,3}}"
    r" (?P<head><L>|(?<=: )<E>|(?<=number )<E>|(?<=integer )<E>) (?:, )?(?:followed by|and|,)(?= )"
)
