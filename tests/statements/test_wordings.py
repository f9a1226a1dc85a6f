"""Each wording is tested by its own examples and counter-examples, among all the others."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.statements.language.sentences import parse_sentence
from judge.statements.wordings import WORDINGS
from judge.statements.wordings.matching import claims_in

EXAMPLES = [(each.name, *example) for each in WORDINGS for example in each.examples.items()]
COUNTER_EXAMPLES = [(each.name, text) for each in WORDINGS for text in each.counter_examples]


def made_by(name, text):
    claims = claims_in(parse_sentence(text, text))
    return "; ".join(claim.means() for claim in claims if claim.wording == name)


@pytest.mark.parametrize(("name", "text", "means"), EXAMPLES)
def test_an_example(name, text, means):
    assert made_by(name, text) == means


@pytest.mark.parametrize(("name", "text"), COUNTER_EXAMPLES)
def test_a_counter_example(name, text):
    assert made_by(name, text) == ""


def test_every_wording_has_its_own_name_and_both_kinds_of_example():
    assert len({each.name for each in WORDINGS}) == len(WORDINGS)
    assert all(each.examples and each.counter_examples for each in WORDINGS)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(EXAMPLES), min_size=1, max_size=3), st.permutations(WORDINGS))
def test_the_order_of_the_wordings_does_not_matter(examples, shuffled):
    text = ", and ".join(text.rstrip(".") for _, text, _ in examples)
    sentence = parse_sentence(text, text)
    assert claims_in(sentence, shuffled) == claims_in(sentence)
