"""The values that one clause speaks of: `two integers n and k`, `an array a of n numbers`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from judge.statements.language.sentences import Sentence, any_of, pattern
from judge.statements.language.vocabulary import COUNTING
from judge.statements.layout.prose.naming import names_of_format
from judge.statements.layout.prose.steps import Tuples, Value, plain_name
from judge.statements.layout.prose.vocabulary import (
    ADJECTIVE,
    AMOUNT,
    COLLECTIONS,
    LETTERS,
    NOUN,
    NOUNS,
    STRINGS,
    amount_of,
)
from judge.statements.math.expressions import ANY_INDEX, ONE, Expression, Name, Number, Operation
from judge.statements.shape import Kind

_MOST_UNNAMED = 6  # more than these are a row
_NAME = rf"<V>(?! th\b| {ADJECTIVE}{{0,3}}(?:{NOUN}s|pairs)\b)"
_NAMES = rf"(?P<names>{_NAME}(?: (?:[,;] )?(?:and |и )?{_NAME})*)"
_NO_BOUND = r"(?<!\S)(?<!most )(?<!least )(?<!than )(?<!up to )(?<!<E> to )(?<!between <E> and )"
_COUNTED = (
    rf"{_NO_BOUND}(?P<amount>{AMOUNT}) (?:(?P<pairs>{ADJECTIVE}{{0,2}}pairs of )|(?<=pair )of )?"
)
_OF_VALUES = rf"{ADJECTIVE}{{0,3}}(?:<VE>|an? |length|size|between|{NOUN}|{AMOUNT} )"
_NOUN_PHRASE = (
    rf"(?:{_COUNTED}{ADJECTIVE}{{0,4}}?)?(?<!\S)(?P<noun>{NOUN})(?P<plural>s)?"
    rf"(?: {NOUN}(?P<also_plural>s)?)?(?!\S)(?!(?<!name) of (?!{_OF_VALUES}))"
)
_OTHER_NOUN = (
    rf"{_NO_BOUND}(?P<things><VE>|{any_of(*COUNTING[2:])}) (?:distinct |different )?"
    r"(?!lines |rows |contains |follows )[a-z-]{3,}s\b"
)
_PHRASE = any_of(_NOUN_PHRASE, _OTHER_NOUN, _NAMES, "(?P<bounds><F>)")
_EXPLAINS = " {}(?= |$)".format(
    any_of(
        *("[—–―-]", "where", "which", "that", "such", "if", "whose", "[,:] the", "for the"),
        r": (?!an? )[a-z]+(?= of )",
        *(r"denot\w+", "describing", r"represent\w+", r"indicat\w+", "meaning", "means?"),
        *("specifying", "corresponding", "stands?", "showing", "giving", "signifying"),
        *("consisting", "composed", "comprised", "(?<!of )between", "without", "each of which"),
        r", each(?= an? | either | is | being )",
    )
)
_RESUMES = any_of(
    r"followed by|proceeded by|\bthen\b|(?<!as )\bfollows?\b",
    rf"and (?:also )?{AMOUNT} {ADJECTIVE}{{0,3}}{NOUN}",
    r"(?:line|each|them) (?:\w+ )?contain",
    r"[,;] and (?=<V>)|(?:[,;]|and) (?=<V> [—–-])",
)
_REFERS = r"\b(?:length|size|of|to|than|in|from|type|most|least|modulo|between|the set) $"
_INTRODUCES = r"(?:number of (?:\w+ ){0,3}|consists? of )$"

IsKnown = Callable[[Name], bool]


@dataclass
class _Mention:
    noun: str = ""
    kind: Kind = ""
    amount: Expression | None = None
    plural: bool = False
    pairs: bool = False
    listed: list[Expression] = field(default_factory=list)

    @property
    def lacks_names(self) -> bool:
        is_short = isinstance(self.amount, Number) and len(self.listed) < self.amount.value
        return not self.listed or (is_short and _is_few(self.amount))


def stated_values(sentence: Sentence, words: str, is_known: IsKnown) -> list[Value | Tuples]:
    """Those that the clause brings in, apart from its explanations."""
    match [names_of_format(each) for each in sentence.items(words, "<L>")]:
        case [[_, *_] as names] if not any(map(is_known, names)):
            return [Value(plain_name(name)) for name in names]
    mentions: list[_Mention] = []
    for part in _stated_parts(words):
        _add_mentions(mentions, sentence, part)
    return _without_repeats([value for each in mentions for value in _values(each, is_known)])


def _without_repeats(values: list[Value | Tuples]) -> list[Value | Tuples]:
    """A name that comes again is being explained."""
    names = [value.name if isinstance(value, Value) else "" for value in values]
    return [each for at, each in enumerate(values) if not names[at] or names[at] not in names[:at]]


def named_values(sentence: Sentence, words: str, is_known: IsKnown) -> list[Value | Tuples]:
    """Every new name of the clause, even in an explanation."""
    mentions: list[_Mention] = []
    _add_mentions(mentions, sentence, words)
    values = (value for each in mentions for value in _values(each, is_known))
    named = {value.name: value for value in values if isinstance(value, Value) and value.name}
    return list(named.values())


def _stated_parts(words: str) -> Iterator[str]:
    while words:
        phrase = pattern(_PHRASE).search(words)
        cut = pattern(_EXPLAINS).search(words, phrase.end()) if phrase else None
        while cut and _announces_names(words, cut):
            cut = pattern(_EXPLAINS).search(words, cut.end())
        if not cut:
            yield words
            return
        yield words[: cut.start()]
        resumed = pattern(_RESUMES).search(words, cut.end())
        words = words[resumed.start() :] if resumed else ""


def _announces_names(words: str, cut: re.Match[str]) -> bool:
    """As the dash in `two integers — n and m`."""
    after_names = pattern("<V>$").search(words, 0, cut.start())
    names_follow = pattern(rf" [—–―-] (?:{NOUN} )?{_NAME}").match(words, cut.start())
    return bool(names_follow and not after_names)


def _add_mentions(mentions: list[_Mention], sentence: Sentence, words: str) -> None:
    current: _Mention | None = None
    end = 0
    for phrase in pattern(_PHRASE).finditer(words):
        between, end = words[end : phrase.start()], phrase.end()
        if phrase["bounds"]:
            if current and not current.listed and between == " ":
                current.listed = _bounded(sentence.piece(phrase[0]))
        elif phrase["names"] and not _only_refers(between):
            if not (current and current.lacks_names):
                mentions.append(current := _Mention())
            current.listed += _listed(sentence, phrase["names"])
        elif not phrase["names"]:
            mention = _noun_mention(sentence, phrase)
            if current and _elaborates(current, between, mention):
                _merge(current, mention)
            else:
                mentions += [*_names_before_amount(sentence, phrase), current := mention]


def _only_refers(before: str) -> bool:
    return bool(re.search(_REFERS, before)) and not re.search(_INTRODUCES, before)


def _noun_mention(sentence: Sentence, phrase: re.Match[str]) -> _Mention:
    noun, amount = phrase["noun"] or "", phrase["amount"] or phrase["things"]
    kind = "int" if "integer" in phrase[0] else NOUNS.get(noun, "")
    return _Mention(
        noun,
        "real" if re.search(r"\breal|float", phrase[0]) else kind,
        amount_of(sentence, amount) if amount else None,
        plural=bool(phrase["plural"] or phrase["also_plural"]) or noun in COLLECTIONS,
        pairs=bool(phrase["pairs"]),
    )


def _names_before_amount(sentence: Sentence, phrase: re.Match[str]) -> list[_Mention]:
    """In `k and k integers`, both are in one piece."""
    amount = phrase["amount"]
    earlier = sentence.piece(amount)[:-1] if amount and not amount.isascii() else ()
    return [_Mention(listed=list(earlier))] if earlier else []


def _elaborates(mention: _Mention, between: str, following: _Mention) -> bool:
    """Whether both are about the same values, as in `an array a of n integers`."""
    is_a_length = following.noun in LETTERS and following.amount is None
    if mention.noun in COLLECTIONS + STRINGS or is_a_length:
        joins = r" (?:, )?(?:of|as|with|from|containing|made of) (?:[a-z-]+ |<VE> ){0,8}"
        is_another = following.kind != "text" and re.search(r" and (?:the |$)", between)
        if pattern(joins).fullmatch(between) and not is_another:
            return True
    are_texts = mention.noun in STRINGS and following.kind == "text"
    return not mention.listed and (following.amount is None or are_texts) and "and" not in between


def _merge(mention: _Mention, following: _Mention) -> None:
    if mention.noun in STRINGS:
        return
    if following.amount is not None or (mention.amount == ONE and mention.noun in COLLECTIONS):
        mention.amount, mention.pairs = following.amount, following.pairs
        mention.noun, mention.kind = following.noun, following.kind


def _listed(sentence: Sentence, names: str) -> list[Expression]:
    listed: list[Expression] = []
    for piece in pattern("<V>").findall(names):
        for item in sentence.piece(piece):
            is_tuple = item.operator == "tuple"
            listed += item.operands if isinstance(item, Operation) and is_tuple else (item,)
    return listed


def _bounded(relations: tuple[Expression, ...]) -> list[Expression]:
    """`An integer 1 ≤ n ≤ 9` names n."""
    return list({name.family: name for name in _names(list(relations))}.values())


def _values(mention: _Mention, is_known: IsKnown) -> list[Value | Tuples]:
    amount = None if mention.amount == ONE else mention.amount
    if mention.noun == "coordinate" and isinstance(amount, Name) and not is_known(amount):
        return [Value(plain_name(amount))]  # as in `the x and y coordinates`
    is_announced = bool(mention.noun) and mention.amount == Number(len(mention.listed))
    is_announced |= mention.kind == "int" and mention.listed == [Name("i")] and _is_few(amount)
    listed = list(dict.fromkeys(mention.listed))
    if not (is_announced or {Name("i"), Name("j")} <= set(listed)):
        listed = [each for each in listed if not (isinstance(each, Name) and is_known(each))]
    if mention.pairs and amount is not None:
        names = dict.fromkeys(name.family for name in _names(listed))
        return [Tuples(amount, tuple(names) if len(names) == 2 else ("", ""))]
    if any(each.operator == "series" for each in listed):
        return _with_series(listed, amount, mention.kind)
    if not listed:
        return [] if mention.listed and amount is None else _unnamed(mention, amount)
    return _named(_names(listed), amount, mention)


def _named(names: list[Name], amount: Expression | None, mention: _Mention) -> list[Value | Tuples]:
    if len(names) != 1:  # `integers v and c` is said even if c is a letter
        kind = "" if mention.kind == "int" else mention.kind
        return [Value(plain_name(name), kind=kind) for name in names]
    [name] = names
    is_first_of_few = amount in (Number(2), Number(3)) and not name.indices
    is_first_of_few &= mention.kind != "text"
    if amount is None or is_first_of_few:
        return [Value(plain_name(name), kind=mention.kind, plural=mention.plural)]
    return [Value(name.family, amount, kind=mention.kind)]


def _is_few(amount: Expression | None) -> bool:
    return isinstance(amount, Number) and amount.value <= _MOST_UNNAMED


def _unnamed(mention: _Mention, amount: Expression | None) -> list[Value | Tuples]:
    if mention.amount is None and mention.kind != "text":
        return []
    if isinstance(amount, Number) and _is_few(amount) and mention.noun not in LETTERS:
        return [Value(kind=mention.kind)] * int(amount.value)
    return [Value("", amount, kind=mention.kind, plural=mention.plural)]


def _names(listed: list[Expression]) -> list[Name]:
    return [leaf for each in listed for leaf in each.find(Name)]


def _with_series(
    listed: list[Expression], amount: Expression | None, kind: Kind
) -> list[Value | Tuples]:
    """A series takes in the names of its family, as `a_1` in `a_1 a_2 … a_n`."""
    names = _names(listed)
    series = [_names([each]) for each in listed if each.operator == "series"]
    if _are_interleaved(names, series):
        size = _row(names[0], names[-1], None, kind).size
        return [Tuples(size, tuple(dict.fromkeys(name.family for name in names)))] if size else []
    in_series = {name.family for ends in series for name in ends}
    rows: dict[Name, list[Name]] = {}
    for name in names:
        is_element = name.family in in_series and name.indices
        rows.setdefault(Name(name.family, (ANY_INDEX,)) if is_element else name, []).append(name)
    stated = amount if len(rows) == 1 else None
    return [_row(row[0], row[-1], stated, kind) for row in rows.values()]


def _are_interleaved(names: list[Name], series: list[list[Name]]) -> bool:
    """As in `x_1, y_1, x_2, y_2, …, x_n, y_n`."""
    families = [name.family for name in names if name.indices]
    alternate = families[:2] == families[2:4] and len(set(families[:2])) == 2
    return alternate or any(len({name.family for name in ends}) > 1 for ends in series)


def _row(first: Name, last: Name, amount: Expression | None, kind: Kind) -> Value:
    if first == last or not (first.indices and last.indices):
        return Value(plain_name(first), amount, kind=kind)
    pairs = list(zip(first.indices, last.indices, strict=False))
    low, high = next((pair for pair in pairs[::-1] if pair[0] != pair[1]), pairs[-1])
    start = int(low.value) if isinstance(low, Number) and low.value < 10 else 1
    labels = tuple(a for a, b in pairs if a == b and isinstance(a, Number))
    size = high - low + 1 if amount is None else amount
    return Value(plain_name(Name(first.family, labels)), size, start, kind)
