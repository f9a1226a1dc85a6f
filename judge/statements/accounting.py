"""Accounting for every word: what was made of each sentence, and whether a rule is left in it.

Where only rules stand, as under "Constraints" or after "it is guaranteed that", every word must be
claimed or be mere filler. So must every word of a sentence about the input that neither gives a
value nor explains one. In the rest of the input's prose, only words that restrict are looked for.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.statements.claims import ANY_GRAPH, Claim, Figure, Graph, Holds, Remark
from judge.statements.language.passages import Passage
from judge.statements.language.sentences import CUT_SHORT, any_of, pattern
from judge.statements.language.vocabulary import NOT, OVER_INPUT, PROMISE, REST, THAT_IS
from judge.statements.math.expressions import Name
from judge.statements.shape import Shape
from judge.statements.solving.solver import Outcome, Said, Status

_FILLER_WORDS = r"""
    a an the all each every any both is are be and or of in for to with as that such it its then
    it's given inputs? values? numbers? integers? real strings? sequences? characters? letters?
    elements? inclusive(?:ly)? respectively here where denotes? represents? lengths? tests? cases?
    quer(?:y|ies) formats? single file pairs? tuples? points? contains? consists? has have
    consisting there english decimal only either holds? satisf\w+ total will must this these
    following conditions? constraints? words? from on among possibly including additionally also
    always s notation integral whose triples? coordinates? containing representation digits? does
    do which their them arrays? data test-?cases? sets? by they grid whole symbols? lines? long
    note inequalit\w+ true latin provided list alphabet you we please occurs? than moreover
    furthermore besides additional further again indeed problem fulfilled met meets? described
    however safely floating sum written string's maze field map board table matrix
"""
_FILLER = any_of(
    PROMISE,
    OVER_INPUT,
    r"<VE> (?:- )?(?:th|st|nd|rd)|<V>(?! (?:(?:is|are|occurs?|exists?) (?:in|among)|contains?) )",
    r"for (?:each|every|all|any) <V> (?:from|between) <E> (?:to|and) <VE>",
    r"(?:for|in|of) (?:each|every|all|any) [a-z]+|[^\w<>=∈∉≡≢∑!%^/|*+\ue000-\uefff]",
    r"(?<=[a-z] )[!/]",
    *_FILLER_WORDS.split(),
)
_LIKEWISE = r"(?<=[,d] )as (?:is|are|do|does)"  # fillers alone, but they repeat a rule
# In a sentence that shapes a graph, these are fillers too, and so are a few unknown nouns.
_OF_GRAPHS = any_of(
    r"vertex(?:es)?|cit(?:y|ies)|towns?|between|possible|can|one|two|using|along|moving|via",
    r"through|some|connect(?:s|ing|ed(?= by| with| to| directly))?|describ\w*|resulting|weighted",
    r"other|forms?|make|up|structure|valid|directly|going|same|unordered|root(?:ed)?|at|polygon",
    r"corners|order|listed|lie|[a-z]+s|<E>(?= [a-z]+s\b)",
    r"(?:(?<=vertex )|(?<=node )|(?<=root )|(?<=at )(?:(?!most|least)[a-z]+ )?)<E>",
)
_SPARE_NOUNS = 2
_LONGEST_ADJECTIVES = 4  # words; a rule in brackets comes to its point sooner
_MORE_OF_A_GRAPH = r"<FEL>|degree|leaf|connected|exactly|only|reach\w*|cycle|tree|simple|binary"
# These restrict wherever they stand, even in the explanation of a value.
_RESTRICTS = any_of(
    PROMISE,
    CUT_SHORT,
    _LIKEWISE,
    r"always|valid(?!(?: \w+){0,2} graph)",
    r"(?:answer|solution) exists|chosen (?:so|in such a way) that",
    r"^(?:only|exactly)(?! line| one line)|only \w+ (?:when|if)",
    # Values differ, or come from a list:
    r"distinct|pairwise|unique(?:ly)?|disjoint|no (?:two|three)|(?:its|their) own",
    r"(?<=a )different|(?<=two )different|(?<=of )another|(?<=, )which all|appears? in the list",
    # They are in order:
    r"sorted|\S*(?:creasing|scending)|in (?:\S+ )?order|(?<=, )the order",
    r"(?:larg|small)er (?:one )?first",
    # They are of a kind:
    r"cactus|convex|planar|bipartite|strongly|one-way|symmetric\w*|balanced|non-?degenerate",
    r"co-?prime|(?<=the )prime|lowest terms|positive (?:length|area)|(?:letter|digit) followed by",
    r"anagram|rearrangement|parenthesi[sz]ed|on the (?:main )?diagonal",
    r"exactly (?:one of|once|twice)",
    # They have a bound or an exception:
    r"(?<!should be )(?:at (?:least|most)|exceed(?:s|ing)?)(?! <V>| [.,])|up to <E>",
    r"(?<!numbered )between <E> and <E>",
    r"(?:no|not) (?:more|less|greater) than|(?:sum|add)\w* (?:up )?to|(?<!\( )exclusive",
    r"<VE> (?:ones|zeroe?s)(?! and| or)|<LE> (?:if|when) <F>|(?<=\) , )or <E>|(?<=\) )or <E>",
    # A formula is not used, is no name where names are due, or is a picture:
    r"(?:(?<=, )|(?<=then ))<F>(?= \.$)",
    r"(?<!which )<F>(?= holds)|(?<=integers )<E>(?= \( <F>| and <V>)",
    r"picture(?= \) [,;)])|(?<=<V> \( )picture",
)
# These restrict too, but not where a value is being explained.
_QUALIFIES = any_of(
    NOT,
    r"at (?:least|most)|exceed(?:s|ing)?",
    r"none|neither|nor|must(?! be \w+[en]d\b)|may|except|other than",
    r"overlap\w*|intersect\w*|coincid\w+|different|same",
    r"permutation|primes?|divisible|multiple of|even|odd|(?:less|more|greater|smaller|larger) than",
    r"fits? (?:in|on|into)|(?<=<V> )(?!space|and|are|more|contains?|of|with)[a-z]+(?= integers)",
    r"non-(?!empty|negative)\w+|strictly|consecutive|<F>|[<>≡∈]|<=|>=|!=",
)
_EXPLAINS = any_of(
    r"[—–](?! is$)|(?<=\) )-",  # but not as in `n — is even`
    r"if|otherwise|whether|when|then|means?|meaning|denot\w+|indicat\w+",
    r"represent\w*|describ(?:es?|ing)|stands? for|correspond\w*|(?:,|is|are|:) the",
    r"(?:number|amount) of|how many|show(?:s|ing)?",
)
_DEFINES = rf"(?:where|here) (?:, )?<VE> (?:represents?|denotes?|means|is|are|stands for) the{REST}"
_IN_A_CONDITION = r"(?<!only )(?<!even )if(?: [a-z'-]+)+"  # of what a value means
# A sentence that gives no value may still only speak of the layout, or to the reader.
_NARRATES = any_of(
    r"\b(?:lines?|rows?|follow\w*|descri\w+|(?:test ?)?cases?|tests?|formats?|separated|th)\b",
    r"\b(?:quer(?:y|ies)|types?|input|given|numbered|indexed|numerat\w+|(?:the|of) forms?)\b",
    r"\b(?:example|samples?|picture|look|above|you|your|we|note|remember|attention|thus|so)\b",
    r"\b(?:assume|consider|suppose|inclusive)\b",
    rf"(?<!\S){_EXPLAINS}(?!\S)",
    r"^(?!.*(?:<V>|it) (?:is|are|forms?) ).*<V>",  # it tells what a value does
    r"^\"? ?<L>|^<VE>(?: <VEL>)* [\",]? ?[(:-]",  # the form of a query
)


class Understood(NamedTuple):
    wording: str
    words: str
    means: str
    status: Status


class Account(NamedTuple):
    sentence: str
    words: tuple[str, ...]
    unused: frozenset[int]  # the words that may hold a rule, and that nothing answers for
    gives: tuple[str, ...]  # the names of the values that it introduces
    claims: tuple[Understood, ...]


def accounts(
    shape: Shape, passages: Sequence[Passage], outcomes: Mapping[Said, Outcome]
) -> Iterator[Account]:
    """For each sentence about the input, and each other one that was of use."""
    made: dict[int, list[tuple[Claim, Outcome]]] = {}
    for (place, claim), outcome in sorted(outcomes.items(), key=lambda each: each[0][1].core.start):
        made.setdefault(place, []).append((claim, outcome))
    follows_a_rule = False
    for place, passage in enumerate(passages):
        claims = made.get(place, [])
        gives = [each.called for each in shape.variables if each.sentence == passage.position]
        unused = _unused(passage, claims, gives_values=bool(gives), follows_a_rule=follows_a_rule)
        if _only_tells(passage) and any(status == "refuted by a case" for _, (status, _) in claims):
            unused = set()  # then it was not about the input
        told = tuple(_understood(passage, claims))
        follows_a_rule = not unused and any(not each.means.startswith("no rule") for each in told)
        if told or not passage.is_background:
            sentence = passage.sentence
            yield Account(sentence.text, sentence.shown, frozenset(unused), tuple(gives), told)


def _only_tells(passage: Passage) -> bool:
    return passage.section == "story" and not re.search(PROMISE, passage.sentence.words)


def _understood(passage: Passage, claims: list[tuple[Claim, Outcome]]) -> Iterator[Understood]:
    for claim, (status, names) in claims:
        is_idle = status == "not about the input" or claim.fact == ANY_GRAPH
        if not is_idle and not (passage.is_background and isinstance(claim.fact, Remark)):
            words = " ".join(filter(None, (passage.sentence.shown[at] for at in claim.span)))
            yield Understood(claim.wording, words, claim.means(names), status)


def _unused(
    passage: Passage,
    claims: list[tuple[Claim, Outcome]],
    *,
    gives_values: bool,
    follows_a_rule: bool,
) -> set[int]:
    if passage.is_background:
        shapes = (each for each in claims if isinstance(each[0].fact, Graph | Figure))
        return {
            at for claim, (status, _) in shapes if status == "not enforced" for at in claim.core
        }
    words = passage.sentence.words
    enforced = [claim for claim, outcome in claims if outcome.status == "enforced"]
    failed = [
        claim
        for claim, outcome in claims
        if outcome.status in ("not enforced", "refuted by a case")
    ]
    everything = range(len(words.split()))
    left = set(everything).difference(*(claim.span for claim in enforced))
    codes = [claim for claim, _ in claims if claim not in enforced + failed and _is_a_code(claim)]
    left.difference_update(*(claim.core for claim in codes))
    start = passage.rule_start
    if start is None and not (gives_values or codes or pattern(_NARRATES).search(words)):
        start = 0
    strict = set(everything[start:] if start is not None else ())
    strict |= _bracketed_with_bounds(words, enforced)
    strict -= _places(_DEFINES, words)
    unused = _unknown(words, left & strict, enforced)
    qualifiers = {at for at in _places(_QUALIFIES, words) if not _is_explained(words, at)}
    restricting = (_places(_RESTRICTS, words) - _places(_IN_A_CONDITION, words)) | qualifiers
    first = 0 if passage.section == "input" else start or 0
    unused |= {at for at in (left - strict) & restricting if at >= first}
    unused.update(*(claim.core for claim in failed))
    # A rule that was read is often said again, after "that is". Either wording is enough.
    again = min(_places(THAT_IS, words), default=len(everything))
    rules = [claim for claim in enforced if not isinstance(claim.fact, Remark)]
    if any(claim.core.stop <= again for claim in rules) or (again < 2 and follows_a_rule):
        return {at for at in unused if at < again}
    is_one_rule = not re.search(r"\band\b|, .* , ", " ".join(words.split()[:again]))
    if is_one_rule and any(claim.core.start > again for claim in rules):
        return unused if max(unused, default=0) > again else set()
    return unused


def _bracketed_with_bounds(words: str, enforced: list[Claim]) -> set[int]:
    """Brackets that begin with a bound hold only rules, up to an explanation."""
    starts = {claim.core.start for claim in enforced if isinstance(claim.fact, Holds)}
    places: set[int] = set()
    for found in re.finditer(r"(?<=\( )[^()]*", words):
        first = words.count(" ", 0, found.start())
        length = min(_places(f"(?:{_EXPLAINS}|where)", found[0]), default=found[0].count(" "))
        places.update(range(first, first + length) if first in starts else ())
    return places


def _is_explained(words: str, place: int) -> bool:
    """Whether an explanation has begun before that word, or within the brackets around it."""
    before = re.sub(r"\( [^()]*\)", ")", " ".join(words.split()[:place]))
    outside, _, inside = before.rpartition("(")
    is_a_tale = inside.count(" ") > _LONGEST_ADJECTIVES and not pattern("<VEF>").search(inside)
    return bool(_places(_EXPLAINS, f"{outside} {inside}" if is_a_tale else inside))


def _is_a_code(claim: Claim) -> bool:
    """As `t = 1` in `t = 1 for a cat`. But `d_{i,j} = d_{j,i}` defines nothing."""
    if not (isinstance(claim.fact, Holds) and claim.fact.formula.operator == "="):
        return False
    match claim.fact.formula.operands:
        case Name(family, (_, *_)), Name(other, (_, *_)):
            return family != other
    return True


def _unknown(words: str, left: set[int], enforced: list[Claim]) -> set[int]:
    fillers = _places(_FILLER, words) - _places(_LIKEWISE, words)
    unknown = left - fillers - _places(THAT_IS, words)
    shapes = (claim.fact for claim in enforced if isinstance(claim.fact, Graph | Figure))
    if not any(fact != ANY_GRAPH for fact in shapes):
        return unknown
    signs = _places(any_of(_RESTRICTS, NOT, _MORE_OF_A_GRAPH), words)
    unknown -= _places(_OF_GRAPHS, words)
    names = {words.split()[at] for at in unknown}
    return unknown if len(names) > _SPARE_NOUNS or unknown & signs else set()


def _places(source: str, words: str) -> set[int]:
    """Of the words that match."""
    places: set[int] = set()
    for found in pattern(rf"(?<!\S){source}(?!\S)").finditer(words):
        first = words.count(" ", 0, found.start())
        places.update(range(first, first + len(re.findall(r"\S+", found[0]))))
    return places
