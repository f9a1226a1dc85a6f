"""Wordings for graphs, and for points in the plane."""

import re

from judge.statements.claims import ANY_GRAPH, Avoided, Fact, Figure, Graph, GraphTrait
from judge.statements.language.sentences import any_of
from judge.statements.language.vocabulary import NOT
from judge.statements.math.expressions import ONE
from judge.statements.wordings.wording import Found, wording

EDGE = any_of(
    r"edge|arc|road|bridge|flight|route|channel|tunnel|link|street|wire|corridor|track|passage",
    r"trail|pipe|cable|connection|railway|highway|friendship",
)
_EVERY = r"(?:any|every|each|all)"
_EVERY_TWO = rf"{_EVERY} (?:other|two|pairs?)"
_TRAVEL = r"(?:reach\w*|travel\w*|get|go|move|pass|walk|drive|path|route|way)"
_ONE_PATH = r"(?:exactly one|a unique|only one|a single) (?:simple )?(?:path|way|route)"
# Words that can be skipped, since none of them can turn or narrow a claim.
_GAP = rf"(?: (?!(?:{NOT}|most|least|exactly|only|than|if|except|without)\b)(?:[a-z-]+|<V>|,))"


@wording(
    rf"graphs?|(?<!is a )(?<!exists a ){EDGE}s?|vertices|nodes",
    examples={"The next $m$ lines describe the roads.": "graph: edges"},
    but_not=["The next $m$ lines describe the lamps."],
)
def _edges(found: Found) -> Fact:
    return ANY_GRAPH


@wording(
    r"(?P<both>undirected|non-directed|non-?oriented|bi-?direct(?:ional|ed)|two-ways?|both ways)",
    r"(?P<both>(?:both|either) directions?)",
    r"directed|one-way|uni-?directional|oriented|one-directional|(?:only )?in one direction"
    r"(?: only)?",
    examples={"The roads are one-way.": "graph: directed", "It is two-way.": "graph: undirected"},
    but_not=["The roads are not directed."],
)
def _direction(found: Found) -> Fact:
    return Graph(("undirected" if found.group("both") else "directed",))


@wording(
    r"forms? a spanning tree",
    r"(?<!spanning )(?<!segment )(?:valid |correct )?trees?",
    rf"{_ONE_PATH}(?: , [^,]* ,|{_GAP}{{0,9}}) (?:between|connecting|from) {_EVERY_TWO}"
    rf"|{_EVERY_TWO}{_GAP}{{0,9}} {_ONE_PATH}",
    r"(?P<rooted>rooted|parent|child of|(?:direct|immediate) (?:superior|ancestor|boss|supervisor"
    r"|manager))",
    examples={
        "The edges form a tree.": "graph: tree",
        "There is exactly one path between any two towns.": "graph: tree",
        "$a$ is the parent of $b$.": "graph: tree, rooted",
    },
    but_not=["Find a spanning tree.", "Decide if the graph is a tree."],
)
def _tree(found: Found) -> Fact:
    return Graph(("tree", "rooted") if found.group("rooted") else ("tree",))


@wording(
    r"(?<!strongly )(?<!directly )(?P<word>connected)"
    r"(?! (?:by|with|to|directly|components?|via|through|if|in|sub\w+|sets?|<V>)\b| \w+s\b)",
    rf"(?:(?:can|possible to|able to) (?:\w+ )?)?{_TRAVEL}{_GAP}{{0,8}} {_EVERY_TWO}",
    rf"(?:can|possible to) {_TRAVEL}(?: from| to)? {_EVERY}{_GAP}{{1,3}} (?:from|to) {_EVERY}",
    rf"{_EVERY_TWO}{_GAP}{{0,9}} (?:reach\w*|travel|path|route|get|connected (?:by|via) a \w+ of)",
    rf"{_EVERY}{_GAP}{{1,3}} (?:can be reached|reachable)(?: from {_EVERY}(?: other)?|(?! from))",
    rf"all [a-z]+ are (?P<word>connected) (?:by|via|through) (?:the )?{EDGE}s",
    rf"possible from one{_GAP}{{1,5}} {_EVERY_TWO}",
    examples={
        "The graph is connected.": "graph: connected",
        "You can walk from any town to any other.": "graph: travel",
        "Every town can be reached.": "graph: travel",
    },
    but_not=["Towns $u$ and $v$ are connected by a road.", "The graph may not be connected."],
)
def _connected(found: Found) -> Fact:
    return Graph(("connected" if found.group("word") else "travel",))


_DEFECTS: dict[GraphTrait, str] = {
    "no loops": r"(?:self[- ]?)?loops?|self-edges",
    "no repeats": rf"(?:multi\w*|double|duplicated?|parallel|repeated|repeating)[- ]?{EDGE}s?",
    "acyclic": r"(?:directed )?cycles?(?! of| with)|(?:cyclic|circular) dependencies",
}
_DEFECT = any_of(*_DEFECTS.values())


@wording(
    rf"(?:{NOT}|without|neither)(?: (?:contain|have|any|an?|be))* {_DEFECT}"
    rf"(?:(?: (?:,|and|or|nor|no))+ {_DEFECT})*",
    examples={"It has no self-loops or multiple edges.": "graph: no loops, no repeats"},
    but_not=["It can have self-loops.", "It has no cycles of odd length."],
)
def _without_defects(found: Found) -> Fact:
    return Graph(tuple(name for name, each in _DEFECTS.items() if re.search(each, found.words)))


_ADJECTIVES: dict[str, tuple[GraphTrait, ...]] = {
    r"simple(?= [.,:(]|$| and| graph| connected| \w*directed| weighted)": (
        "no loops",
        "no repeats",
    ),
    r"acyclic|dag": ("acyclic",),
    r"symmetric(?:al)?(?= [.,]|$| matrix| and)": ("symmetric",),
    r"(?:is|forms?) a forest": ("acyclic", "undirected", "no loops", "no repeats"),
}


@wording(
    *_ADJECTIVES,
    examples={
        "The graph is simple.": "graph: no loops, no repeats",
        "It is an acyclic graph.": "graph: acyclic",
    },
    but_not=["Find a simple path."],
)
def _kind_of_graph(found: Found) -> Fact:
    words = found.words + found.after
    return next(Graph(traits) for each, traits in _ADJECTIVES.items() if re.match(each, words))


@wording(
    rf"{NOT}{_GAP}{{0,9}} (?:to|with|and|against|on) (?:itself|himself|themselves)",
    rf"{_EVERY} {EDGE} (?:connects|joins|is between)(?: exactly)?(?: two| a pair of)? (?:distinct"
    r"|different)",
    examples={"No road leads from a town to itself.": "graph: no loops"},
    but_not=["A road can lead from a town to itself."],
)
def _no_loops(found: Found) -> Fact:
    return Graph(("no loops",))


_ONE_AT_MOST = r"(?:(?:can be )?(?:at most|no more than|not more than)|can't be more than) one"


@wording(
    rf"{_ONE_AT_MOST} (?:[a-z-]+ ){{0,2}}?{EDGE}"
    r"(?= [.,;)]|$| and| between| connect| from| direct| in each direction)",
    rf"{_ONE_AT_MOST}(?: [a-z-]+){{1,2}} between {_EVERY_TWO}",
    rf"(?:{_EVERY} )?(?:(?:un)?ordered )?(?:pair|relationship|{EDGE}){_GAP}{{0,9}} (?:at most"
    r"|not? more than|only|exactly) once",
    rf"no (?:\( unordered \) |unordered )?(?:two|pairs?|{EDGE}){_GAP}{{0,9}}"
    rf" (?:more than (?:one {EDGE}|once)|twice|repeats?|repeated|two or more {EDGE}s)",
    rf"no{_GAP}{{1,4}} (?:connect\w*|shares?|joins?)(?: the)? same (?:pair|endpoints|two)",
    r"for each (?:pair )?<V> there (?:is|are) no other pairs? <V>",
    examples={
        "There is at most one road between any two towns.": "graph: no repeats",
        "No pair of friends is listed twice.": "graph: no repeats",
    },
    but_not=["Each town has at most one road out of it.", "Each town has at most one road."],
)
def _no_repeats(found: Found) -> Fact | None:
    is_of_a_pair = re.search(r"pair|two|between|once|twice|from .* to ", found.sentence.words)
    if re.search(r"\bordered pair|in each direction", found.sentence.words):
        return Graph(("no repeats", "directed"))
    return Graph(("no repeats",)) if is_of_a_pair else None


_START = r"from (?:the )?(?:[a-z]+ )?(?P<start><E>|first(?: [a-z]+)?)"
_GOAL = rf"(?:(?:[a-z]+ )?(?P<goal><V>)|{_EVERY}(?: [a-z]+){{1,3}}?)"
_CAN_GO = rf"(?:there (?:is|exists) (?:an? |at least one )|possible to |can )(?:\w+ )?{_TRAVEL}"


@wording(
    rf"{_CAN_GO} {_START} to {_GOAL}",
    rf"{_CAN_GO} (?:to )?{_GOAL} {_START}",
    rf"{_GOAL} (?:is|are|can be) reach\w+ {_START}",
    examples={
        "There is a path from town $1$ to town $n$.": "graph: reaches the last",
        "Every town can be reached from town $1$.": "graph: reaches all",
    },
    but_not=["There is a path from town $2$ to town $n$."],
)
def _reached_from_the_first(found: Found) -> Fact | None:
    if found.items("start") not in ((ONE,), ()):
        return None
    if found.group("goal"):
        return Graph(("reaches the last",), goal=found.amount("goal"))
    return Graph(("reaches all",))


@wording(
    r"(?:strictly )?convex(?! hull)(?: polygon)?|polygon",
    r"(?:in (?:the |a )?)?(?P<counter>counter|anti)?[- ]?clockwise(?: order)?",
    examples={
        "They form a convex polygon, in clockwise order.": "points: convex; points: clockwise",
        "They are the corners of a polygon.": "points: polygon",
    },
    but_not=["The polygon is not necessarily convex."],
)
def _convex_polygon(found: Found) -> Fact:
    if "convex" in found.words:
        return Figure("convex")
    if found.words == "polygon":
        return Figure("polygon")
    return Figure("counterclockwise" if found.group("counter") else "clockwise")


@wording(
    rf"no three{_GAP}{{0,6}} (?:col?linear|on (?:the same|a single|one|a common|a) "
    r"(?:straight )?line)",
    examples={"No three posts lie on one line.": "points: no three in line"},
    but_not=["Three posts may lie on one line."],
)
def _no_three_in_line(found: Found) -> Fact:
    return Figure("no three in line")


@wording(
    r"(?:lower|bottom|upper|top)[- ]left(?= (?:\S+ ){1,12}(?:lower|bottom|upper|top)[- ]right)",
    examples={"They are the lower left and upper right corners.": "points: corners"},
    but_not=["The top left cell is free."],
)
def _corners_of_a_rectangle(found: Found) -> Fact:
    return Figure("corners")


@wording(
    rf"(?:no|none of){_GAP}{{1,5}} (?:at|in|on)(?: the)?(?: [a-z]+)? (?P<places><E>)",
    rf"(?:the )?(?:point|cell)s? (?P<places><E>) (?:is |are |do |does )?{NOT}(?: appears?)?"
    r" (?:in|among)(?: [a-z]+){1,3}(?= [.,]|$)",
    examples={
        "No tree stands at the point $(0, 0)$.": "no point is at (0, 0)",
        "The cell $(1, 1)$ is not among them.": "no point is at (1, 1)",
    },
    but_not=["No road leads to town $1$.", "No tree stands at $5$."],
)
def _not_at_a_place(found: Found) -> Fact | None:
    places = found.items("places")
    return Avoided(places) if all(each.operator == "tuple" for each in places) else None
