"""Filling in what a statement leaves unsaid, from its other rules, the samples and custom."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from judge.statements.language.alphabets import literals, spelled
from judge.statements.language.passages import Passage, sentences_in
from judge.statements.language.sentences import Sentence
from judge.statements.math.expressions import Number, Operation
from judge.statements.shape import End, Shape, Use, Variable
from judge.statements.solving.borrowing import borrow_rules, repeat_formats
from judge.statements.solving.bounds import bound_of, high_of, low_of
from judge.statements.solving.counts import allow
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.room import (
    add_implied_bounds,
    add_room_for_distinct,
    add_room_for_later_turns,
    spell_out_options,
    use_ceilings,
)
from judge.statements.solving.spelling import complete_length, complete_letters, letters_like

_NEARBY = 3  # sentences, from the one that introduces a value


def complete(shape: Shape, passages: Sequence[Passage]) -> list[str]:
    """Returns a remark for each guess that the user should check."""
    about_input = sentences_in(passages, "input", "constraints")
    remarks = [f"{shape.doubt}, so the layout is a guess."] * bool(shape.doubt)
    repeat_formats(shape, passages)
    for text in shape.texts:
        complete_length(text, shape)
    remarks += borrow_rules(shape)
    for counter in shape.counters:
        if not low_of(counter):
            counter.lows.append(End(Number(_least_seen(counter))))
    add_implied_bounds(shape)
    use_ceilings(shape)
    for number in (each for each in shape.variables if not each.is_text):
        if number.kind == "real":
            remarks += _complete_real(number)
        else:
            _complete_codes(number, about_input)
        if high_of(number) and not low_of(number) and _least_seen(number) >= 0:
            number.lows.append(End(Number(_least_seen(number))))
    add_room_for_distinct(shape)
    use_ceilings(shape)
    for text in shape.texts:
        remarks += complete_letters(text, [about_input, sentences_in(passages, "story")])
    return remarks


def finish(shape: Shape) -> None:
    """Once every value has its bounds."""
    for variable in shape.variables:
        spell_out_options(variable)
    for variable in shape.variables:
        add_room_for_later_turns(variable, rising=True)
        add_room_for_later_turns(variable, rising=False)


def guess_bounds(shape: Shape) -> Iterator[tuple[Variable, str]]:
    """For what has none. A guess goes no further than the samples, so it should be allowed."""
    for variable in shape.variables:
        ending = f"of {variable.identified} is a guess from the samples."
        if has_a_form(variable) and not (variable.words or high_of(variable)):
            variable.words, variable.options = sorted(set(variable.seen)), {}
            variable.tests.clear()
            yield (
                variable,
                f"The form of {variable.identified} is not read. It is as in the samples.",
            )
        if variable.is_text and not (variable.letters or variable.words):
            allow(variable, letters_like(variable))
            yield variable, f"The letters {ending.replace(' is ', ' are ')}"
        sizes = [1, *(len(each) if variable.is_text else Fraction(each) for each in variable.seen)]
        missing = [upper for upper in (False, True) if not bound_of(variable, upper=upper)]
        if missing and not (variable.joined or variable.words):
            for upper in missing:
                end = ceil(max(sizes)) if upper else floor(min(sizes))
                variable.ends(upper=upper).append(End(Number(end)))
            yield variable, f"The {'length' if variable.is_text else 'range'} {ending}"


def has_a_form(text: Variable) -> bool:
    """As a date or a code has. Its letters in any other order would be invalid."""
    is_mixed = not any(token.isalpha() or token.isdecimal() for token in text.seen)
    return text.is_text and is_mixed and text.is_string and not text.joined


def _least_seen(variable: Variable) -> int:
    """Or 1, if the samples show nothing smaller."""
    return int(min([Fraction(1), *map(Fraction, variable.seen)]))


def _complete_real(real: Variable) -> Iterator[str]:
    """Its bounds get no more decimals than it has, so `x < 100` is written as 99.999."""
    if "digits" not in real.options:
        real.options["digits"] = max([1, *(len(each.partition(".")[2]) for each in real.seen)])
        yield f"The number of decimals of {real.identified} is a guess from the samples."
    step = Fraction(1, 10 ** real.options["digits"])
    for bounds, inwards in ((real.lows, ceil), (real.highs, floor)):
        for place, (end, when) in enumerate(bounds):
            if end.value is not None:
                bounds[place] = End(Number(inwards(end.value / step) * step), when)


def _complete_codes(variable: Variable, sentences: Sequence[Sentence]) -> None:
    """Prose may allow a few numbers, such as 0 and 1, only by saying what each of them means."""
    if variable.highs or len(set(variable.seen)) < 2:
        return
    nearby = sentences[max(variable.sentence, 0) :][:_NEARBY]
    items = [item for sentence in nearby for item in sentence.items(sentence.words)]
    numbers = (each for item in items if "<" not in item.operator for each in item.find(Number))
    said = {*spelled([each for each in numbers if abs(each.value) < 10]), *literals(nearby)}
    if set(variable.seen) <= said:
        codes = sorted(map(int, set(variable.seen)))
        enforce(Operation("∈", Use(variable), Operation("tuple", *codes)))
