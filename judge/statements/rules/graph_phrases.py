"""Phrases that say what kind of graph the input holds."""

import re

from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import ONE
from judge.statements.rules.graphs import (
    add_traits,
    edge_loop,
    is_called_directed,
    parent_row,
    vertices_of,
)
from judge.statements.rules.leftovers import says_something
from judge.statements.rules.vocabulary import AT_MOST
from judge.statements.rules.wording import Found, Phrase, Wording

_EDGE = r"(?:edge|road|bridge|flight|route|channel|tunnel|link|street|wire|corridor|track|passage)"
_NONE = r"(?:\bno|\bnot|without|neither|n't) [a-z ,-]{0,45}"
_EVERY = r"\b(?:any|every|each|all)"
_EVERY_TWO = rf"{_EVERY} (?:other|two|pairs?)"
_TRAVEL = r"\b(?:reach\w*|travel\w*|get|go|move|pass|walk|drive|path|route|way)\b"
_ONE_PATH = r"(?:exactly one|a unique|only one|a single) (?:simple )?(?:path|way|route)"
_FORMS = r"(?:forms?|is|are|describes?|represents?|defines?|makes?|constitutes?|specifies|be|of)"
_NAMES_A_TREE = r"(?:denotes?|represented by|are given)(?: [a-z]+){0,3} tree\b"
_ONCE = r"(?:at most|more than|exactly) (?:once|one time)"
_NOT_OF_THE_GRAPH = r"(?! (?:by|with|to|directly|components?))"

_TRAITS = {
    "tree": any_of(
        rf"{_FORMS} (?:up |indeed )?(?:an? (?:[a-z]+ ){{0,3}})?trees?\b",
        r"tree (?:is|structure)",
        _NAMES_A_TREE,
        rf"{_ONE_PATH}(?: , [^,]* ,)? between {_EVERY_TWO}|{_EVERY_TWO}.{{0,40}} {_ONE_PATH}",
    ),
    "connected": any_of(
        rf"(?:\b(?:is|are|an?|to be|simple|\w+ted|and)|,) connected\b{_NOT_OF_THE_GRAPH}",
        rf"{_TRAVEL} .{{0,60}}{_EVERY_TWO}",
        rf"{_EVERY_TWO} .{{0,40}} are connected (?:to each other )?by a (?:sequence|path)",
        rf"{_EVERY_TWO} .{{0,60}}(?:reach\w*|travel|path|route|(?:can|to) get)",
        rf"{_EVERY} \w+ .{{0,30}}(?:reach\w* from|{_TRAVEL} to {_EVERY} other)",
    ),
    "simple": r"\bsimple\b(?! (?:path|cycle|polygon))",
    "no loops": any_of(
        rf"{_NONE}\b(?:self[- ]?)?loops?",
        r"(?:\bno|\bnot|n't) .{0,50}(?:to|with|and) itself",
        rf"{_EVERY} {_EDGE} (?:connects|joins|is between) two (?:distinct|different) [a-z]+",
    ),
    "no repeats": any_of(
        rf"{_NONE}(?:multi\w*|double|duplicate|parallel|repeated)[- ]?{_EDGE}s",
        rf"(?:at most|no more than|not more than) one (?:\w+ )?{_EDGE}",
        rf"(?:pair|tuple|relationship|{_EDGE}) .{{0,40}}{_ONCE}",
        r"\bno (?:[a-z]+ ){1,4}(?:connect(?:s|ing)?|shares?) (?:the )?same (?:pair|endpoints|two)",
        rf"(?:at most|no more than) one [a-z]+ between {_EVERY_TWO}",
        rf"{_EVERY} pair .{{0,30}}(?:at most|no more than) one [a-z]+",
        r"\bno pair (?:\S )?(?:will )?(?:repeats?|(?:occurs|appears) (?:\w+ ){0,3}twice)",
        r"for each (?:pair )?\S (?:there are no other pairs|neither extra).*",
        rf"\bno (?:two|pair of) .{{0,50}}(?:more than one|two or more) {_EDGE}",
    ),
    "forest": r"\b(?:is|forms?) a forest",
    "acyclic": any_of(
        r"\bacyclic|\bdag\b",
        r"(?:\bno|\bnot|without|n't) (?:\w+ ){0,3}(?<!negative )cycles?\b(?! of| with)",
    ),
}
_PERMITS = r"\b(?:may|can|possible|might|could)\b|(?:not|n't) (?:necessarily|guaranteed|have to)"
_DEMANDS = rf"\bno\b|(?<!not )guarantee|{_TRAVEL}"
_SAYS_MORE = any_of(
    r"degree|cycle|planar|bipartite|strongly|cactus|path from|\broot\b|\bleaf|binary",
    r"exactly|at (?:least|most)|exceed|\bsum\b|distinct|different (?!cities|vert)|\bno\b",
)
_ABOUT_GRAPHS = (
    rf"\b(?:at least one {_EDGE}s|unordered|{_EDGE}s?|vertex(?:es)?|vertices|nodes?"
    r"|cit(?:y|ies)|towns?|between|possible|can|one|you|two|using|along|moving|via|through|some"
    r"|connect\w*|describe\w*|resulting|weighted)\b"
)
_UNEQUAL_SETS = any_of(
    r"(?:\\\}|\\rbrace) *(?:\\neq?|≠) *\\(?:\{|lbrace) *\w_\{?j",
    r"(?:_\{?i\}? *(?:\\\}|\\rbrace) *\$|unordered pairs.*) are (?:\w+ )?(?:distinct|different)",
)
_ROOTED_AT = r"(?:with (?:an? |the )?root|rooted|the root is)(?: (?:at|is|in|the|vertex|node))* <E>"
_SPARE_WORDS = 3


def is_called_connected(text: str) -> bool:
    return bool(re.search(any_of(r"\btree", _TRAITS["tree"], _TRAITS["connected"]), text))


def _graph(wording: Wording, found: Found) -> bool:
    words = wording.words
    if re.search(_UNEQUAL_SETS, wording.sentence.text):  # the formula was read as one on pairs
        if at := re.search("unordered", wording.left):
            wording.take(*at.span())
        return add_traits(wording.shape, {"no repeats", "undirected"}, wording.passage.position)
    if wording.left != words and not wording.left.strip():
        return False
    matches = {name: re.search(source, words) for name, source in _TRAITS.items()}
    traits = {name for name, match in matches.items() if match}
    if not traits or (re.search(_PERMITS, words) and not re.search(_DEMANDS, words)):
        return False
    if not add_traits(wording.shape, traits, wording.passage.position):
        return False
    story = " ".join(each.words for each in wording.context)
    if "connected" in traits and "connected" not in words and is_called_directed(story):
        return False  # to travel between any two, it must be strongly connected
    for match in filter(None, matches.values()):
        wording.take(match.start(), match.end())
    if parent_row(wording.shape) and (root := pattern(_ROOTED_AT).search(words)):
        wording.take(*root.span())  # the samples show whether that is vertex 1
    _take_the_rest(wording)
    return True


def _take_the_rest(wording: Wording) -> None:
    left = wording.without(_ABOUT_GRAPHS)
    if not (re.search(_SAYS_MORE, left) or says_something(left, spare_words=_SPARE_WORDS)):
        wording.take(0, len(wording.words))


def _degree(wording: Wording, found: Found) -> bool:
    loop = edge_loop(wording.shape, wording.passage.position)
    if loop:
        loop.degree = wording.amount(found["limit"], 0)
        loop.graph.add("degree")
    return loop is not None


def _from_the_first(wording: Wording, found: Found) -> bool:
    """`There is a path from vertex 1 to vertex N`, or to every vertex."""
    loop = edge_loop(wording.shape, wording.passage.position)
    if not (loop and wording.states_a_rule(found)) or re.search(
        r"\b(?:no|not|if)\b", wording.words
    ):
        return False
    if wording.piece(found["start"]) != (ONE,):
        return False
    if found["goal"] and wording.amount(found["goal"], 0) != vertices_of(loop):
        return False
    loop.graph.add("reaches the last" if found["goal"] else "reaches all")
    wording.take(*found.span())
    _take_the_rest(wording)
    return True


_VERTEX = r"(?:[a-z]+ )?"
_START = rf"from {_VERTEX}(?P<start><E>)"
_GOAL = rf"(?:{_VERTEX}(?P<goal><V>)|{_EVERY}(?: [a-z]+){{1,3}}?(?: <F>)?)"
_CAN_GO = rf"(?:(?:there (?:is|exists) (?:an? |at least one )|possible to |can )(?:\w+ )?{_TRAVEL})"
_DEGREE_IS = rf"degrees? (?:of {_EVERY} vert\w+ (?:[a-z]+ ){{0,4}})?(?:<V> )?(?:is |are |of )?"

WITH_NUMBERS = (
    Phrase(rf"{_DEGREE_IS}{AT_MOST} (?P<limit><VE>)", _degree),
    Phrase(rf"{_CAN_GO} {_START} to {_GOAL}", _from_the_first),
    Phrase(rf"{_CAN_GO} (?:to )?{_GOAL} {_START}", _from_the_first),
    Phrase(rf"{_GOAL} (?:is|are|can be) reach\w+ {_START}", _from_the_first),
)
PHRASES = (Phrase(r"\Z", _graph),)  # once for each sentence
