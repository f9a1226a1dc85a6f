"""Whether the words that no phrase took hold a rule."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from judge.statements.language.sentences import any_of, pattern
from judge.statements.rules.vocabulary import NOT
from judge.statements.rules.wording import Phrase, Wording

# Words that may be left of a rule without changing its meaning.
_FILLER_TEXT = """
    a an the all each every any both is are be and or of in for to with as that such it its if then
    given input inputs value values number numbers integer integers real string strings sequence
    sequences character characters letter letters element elements inclusive inclusively
    respectively here where denotes denote represents length lengths test tests case cases query
    queries type types format formats kind th st nd rd first second third fourth single one file
    over across per pair pairs tuple tuples point points contains contain consists has have
    consisting there english graph undirected directed decimal only either holds hold satisfy
    satisfies satisfying satisfied total will must when this these operation operations event
    events other word words i e guaranteed from on among at exists occurrence occurrences possibly
    including additionally also always s notation integral than whose triple triples coordinates
    containing representation digits does do occur formed which their them array arrays data
    testcases testcase sets set absolute by they grid whole symbols line lines long following
    condition conditions constraints constraint note inequality true numerical latin
    coordinate includes except provided list alphabet vertex vertices
"""
_FILLER = frozenset(_FILLER_TEXT.split())
# Words that show a rule in prose, most of which only says what the values mean.
_SIGNS_OF_A_RULE = any_of(
    r"guarantee|\bdistinct|pairwise|all different|\bno (?:two|three)",
    r"cactus|convex|planar|bipartite|(?:is|forms?) a forest|coprime|\bvalid\b",
    r"at least|at most|exactly (?:one|once|two|twice)",
    rf"{NOT} (?:exceed|contain|coincide|intersect|overlap|have|equal|lie|appear|occur)",
    r"\balways\b|\bunique|there (?:is|are|will be) no|\bsorted|in \w+ order",
    r"(?:can|may) assume \w|additional constraint|(?:no|not) (?:more|less|greater) than",
    r"\( [^()]*(?:<=|!=|<)",
)
_HARMLESS = any_of(
    rf"(?:without|{NOT})(?: \w+){{0,3}} spaces?",
    rf"{NOT} (?:contain|have) (?:any )?other \w+",
    r"(?:exactly )?one space|at least \S+ (?:- )?bit\b",
    r"in (?:arbitrary|any|random|some|chronological|the|this|that|which) order",
    r"(?:at least|exactly) one (?:line|test)",
    r"exactly (?:one|two) (?:\w+ )?(?:integer|line|number|string)s?",
    r"(?:(?:number|amount) of|how many) (?:\w+ )?(?:distinct|unique)",
    r"guaranteed,? that :$",
    r"(?:you are|we are|make a) guaranteed",
    r"\bfor (?:\w+ )?[a-z] = <E>",
    r"\( [^()]{0,30}obtained by rearranging[^()]*\)",
    r"\( (?:fixed|added|updated|corrected)[^()]*\)",
    r"\( = <E> \)|\( (?:see|here ,) [^()]*\)",
    r"(?:given|written) in (?:base ten|decimal)",
    r"(?:under (?:the|these) (?:given )?constraints , )?it can be (?:shown|prove[dn]) that.*",
    r"it is possible to (?:show|prove) that.*|^(?:note|pay attention) that .*\balways\b.*",
    r"^note that .*\bbit integer.*",
    r", (?:so|thus|hence) (?:the|an?) (?:answer|solution) (?:always )?exists",
    r"in (?:this|the (?:easy|hard)) version(?: of the problem)?",
    r"in (?:their|consecutive|chronological|the chronological|the given|the same) order",
    r"\bassume that [^,]* (?:are|is) (?:numbered|indexed)\b.*",
    r"\( greater than zero \)",
)
_MATHEMATICS = any_of(
    r"<F>|[<>=∈∉≡≢∑]|\\[a-z]",
    r"(?<!type )(?<!format )(?<!query )<L>(?! quer)",
    r"<VE> (?:is|are|occurs?|exists?) (?:in|among|at) <VE>|<VE> (?:contains?|has) (?:an? )?<VE>",
)
# `If it is 0, then there is no door` says what a value means.
_EXPLANATION = r"\b(?:if|otherwise|means?|meaning|denot(?:es|ing)|indicat(?:es|ing)|whether)\b.*"
_THAT_IS = r"that is ,|in other words|namely|(?:more )?formally|equivalently|(?:it|which) means"
_SAID_AGAIN = rf"(?:^|[,(—] )(?:{_THAT_IS}).*"

_ALLOWED = r"(?:self|loops|multi|parallel|duplicate|repeated|equal|the same|empty|disconnected)"
_NO_RULE = any_of(
    rf"{NOT} guaranteed.*",
    rf"(?:does |do )?\w*{NOT} (?:necessarily|have to be)(?: [a-z-]+){{1,3}}",
    r"^(?:multiple|several|two or more) [a-z ]{1,30} may (?!not)[a-z -]*\.?$",
    r"^.*\b(?:may|might) not be (?:connected|simple|distinct|different|unique|sorted)[a-z ]*\.?$",
    rf"^[^,;]*\b(?:may|might|can) (?:also )?(?:contain|have|be) {_ALLOWED}[a-z -]*\.?$",
    r"(?:possibly with|(?:may|can) (?:have|contain)) leading (?:zero\w*|<LE>)",
    r"\( (?:here , |for [a-z ]+ )?(?:<V> , )?<VE> (?:represents|denotes|means) [^()]*\)",
    r"there (?:is|are) no (?:\w+ )?(?:limit|bound|constraint|restriction)s? on.*",
)
DISCLAIMER = Phrase(_NO_RULE, lambda wording, found: True)
"""Takes out the words that say what is not promised, before they are mistaken for a rule."""


def with_unread_rules(wordings: Sequence[Wording]) -> Iterator[Wording]:
    """A rule that was read is often said again, after "that is". Either wording is enough."""
    follows_read_rule = False
    for wording, following in zip_longest(wordings, wordings[1:]):
        again = re.search(_SAID_AGAIN, wording.words)
        if again and again.start() > 2:
            follows_read_rule = wording.left[: again.start()] != wording.words[: again.start()]
        if again and follows_read_rule:
            wording.take(*again.span())
        is_unread = _holds_unread_rule(wording)
        if is_unread and (
            pattern("<F>").search(wording.words) or not _says_it_as_formula(following)
        ):
            yield wording
        follows_read_rule = not is_unread and wording.left != wording.words


def _says_it_as_formula(wording: Wording | None) -> bool:
    """After a rule in words, `That is, …` may say the same in a form that was read."""
    if not (wording and wording.listed and pattern(rf"(?:{_THAT_IS}).*<F>").match(wording.words)):
        return False
    return not (wording.failed or says_something(wording.without(_THAT_IS)))


def _holds_unread_rule(wording: Wording) -> bool:
    if wording.failed:
        return True
    left = wording.without(_HARMLESS)
    if wording.listed:
        return says_something(left)
    left = re.sub(r"additional constraints? on the input :", "guaranteed that", left)
    if "guarantee" not in left:
        left = re.sub(_EXPLANATION, "", left)
    elif left != wording.words:
        lead, _, claim = left.partition("guarantee")
        if not says_something(claim.partition(" ")[2], spare_words=1):
            left = lead
    return bool(re.search(_SIGNS_OF_A_RULE, left))


def says_something(left: str, *, spare_words: int = 0) -> bool:
    """`spare_words` may be unknown, such as the story's own noun for what was just read."""
    return len(unknown_words(left)) > spare_words or bool(pattern(_MATHEMATICS).search(left))


def unknown_words(words: str) -> set[str]:
    return set(re.findall(r"[a-z]+|[\u4e00-\u9fff]+", words)) - _FILLER
