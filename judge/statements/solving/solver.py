"""Gives every claim to the shape, and notes what became of it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from judge.statements import claims
from judge.statements.claims import Claim
from judge.statements.language.passages import Passage
from judge.statements.language.sentences import pattern
from judge.statements.math.expressions import Unread
from judge.statements.shape import Shape
from judge.statements.solving import distinct, formulas, graphs, rows, texts, values
from judge.statements.solving.hunches import hunches_for
from judge.statements.solving.site import NotMeant, Site

Status = Literal["enforced", "not enforced", "refuted by a case", "not about the input"]

# The kinds of claims, in the order in which they are given. Formulas are the surest, so words only
# fill their gaps. A graph comes late, because it is known by the bounds of its vertices.
_STEPS: dict[type, Callable[[Site, Any], None]] = {
    claims.Remark: lambda site, remark: None,
    claims.IsA: texts.set_kind,
    claims.Query: formulas.name_query,
    claims.Holds: formulas.hold,
    claims.Letters: texts.set_letters,
    claims.Bound: values.bound,
    claims.OneOf: values.choose,
    claims.Property: values.give_property,
    claims.Occurs: rows.tally,
    claims.Permutation: rows.permute,
    claims.Numbered: values.number_things,
    claims.Distinct: distinct.keep_apart,
    claims.Sorted: rows.sort,
    claims.Graph: graphs.shape_graph,
    claims.Figure: graphs.shape_figure,
    claims.Avoided: graphs.avoid_places,
}
# What a story can tell without promising it, unless the sentence is about what is to be done.
_BACKGROUND = (claims.Graph, claims.Figure)
_A_TASK = (
    r"\b(?:want\w*|needs?|must|task|find|should|make|after|choose|remov\w+|delet\w+|add|called"
    r"|decid\w+|plan\w*|call|become\w*|remain\w*|such|so that|determine|check|count|how many"
    r"|sub\w+|is a connected)\b"
)
_GIVEN_DISTINCT = (
    r"(?:given|there are) <V> (?:pairwise )?distinct (?:\S+ ){0,3}?(?:point|integer|number|string)s"
)


class Said(NamedTuple):
    """A claim, where it was made."""

    passage: int
    claim: Claim


class Outcome(NamedTuple):
    status: Status
    names: str = ""  # of the variables that the claim's subject turned out to mean


def solve(
    shape: Shape,
    passages: Sequence[Passage],
    said: Sequence[Said],
    refuted: Collection[Said],
    hunches: Collection[str] = (),
) -> dict[Said, Outcome]:
    """Fills in the shape. The order of `said` does not matter."""
    sites = {each: Site(shape, passages, each.passage, each.claim) for each in said}
    kept = sorted((each for each in said if each not in refuted), key=_turn)
    for each in kept:
        texts.mark_strings(sites[each])
    for each in kept:
        texts.name_length(sites[each])
    outcomes = dict.fromkeys(refuted, Outcome("refuted by a case"))
    heads: dict[int, list[str]] = {}  # of the queries that a passage is about
    allows_repeats = any(each.claim.fact == claims.REPEATS_ALLOWED for each in said)
    for each in kept:
        site = sites[each]
        site.heads = heads.setdefault(each.passage, [])
        is_doubtful = allows_repeats and isinstance(each.claim.fact, claims.Permutation)
        if not (is_doubtful and site.passage.is_background):
            outcomes[each] = Outcome(_give(site), site.names)
        if isinstance(each.claim.fact, claims.Holds | claims.Distinct):
            graphs.note_unordered_pairs(site)
    for hunch, follow in hunches_for(shape):
        if hunch in hunches:
            follow()
    graphs.settle_graphs(shape, passages)
    return outcomes


def promised(passages: Sequence[Passage], found: Sequence[list[Claim]]) -> Iterator[Said]:
    """The claims that are about the input. `found` has those of each passage."""
    for place, passage in enumerate(passages):
        for claim in found[place]:
            is_firm = passage.section == "input" or passage.is_firm(claim.core)
            if is_firm or (passage.section == "story" and _is_background(claim, passage)):
                yield Said(place, claim)


def _is_background(claim: Claim, passage: Passage) -> bool:
    match claim.fact:
        case claims.Graph(("edges",) | ("tree",) | ("undirected",)):
            return True
        case claims.Graph() if "tree" in passage.sentence.words:
            return "tree" in claim.fact.traits  # the others only say what a tree is
        case claims.Distinct():
            return bool(pattern(_GIVEN_DISTINCT).search(passage.sentence.words))
        case claims.REPEATS_ALLOWED | claims.Numbered() | claims.Permutation():
            return True
    return isinstance(claim.fact, _BACKGROUND) and not re.search(_A_TASK, passage.sentence.words)


def _turn(said: Said) -> tuple[int, bool, int, int]:
    fact = said.claim.fact
    gives_way = (isinstance(fact, claims.Bound) and (fact.is_sign or fact.low == claims.IT)) or (
        isinstance(fact, claims.Numbered) and not fact.high
    )
    return list(_STEPS).index(type(fact)), gives_way, said.passage, said.claim.core.start


def _give(site: Site) -> Status:
    try:
        _STEPS[type(site.claim.fact)](site, site.claim.fact)
    except NotMeant:
        return "not about the input"
    except Unread:
        is_of_the_whole = isinstance(site.claim.fact, claims.Graph | claims.Figure)
        is_aside = site.only_explains and not is_of_the_whole
        return "not about the input" if is_aside else "not enforced"
    return "enforced"
