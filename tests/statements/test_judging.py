import pytest

from judge.statements.describing import describe, without_draft
from judge.statements.document import read_statement
from judge.statements.drafting import draft
from tests.statements.composing import markdown


def judging(output, answer="1", story=""):
    text = markdown(
        r"An integer $n$ ($1 \le n \le 9$).", "1", output=output, answer=answer, story=story
    )
    return draft(read_statement(text, "statement")).judging


@pytest.mark.parametrize(
    ("output", "story", "several"),
    [
        ("If there are several routes, print any of them.", "", True),
        ("Print the towns in any order.", "", True),
        ("Print a route. Any shortest route will be accepted.", "", True),
        ("Print `YES` and any route.", "", True),
        ("Print a route.", "Decide whether there is a route, and print one such route.", True),
        ("Print a route.", "Your task is to find any route that is short enough.", True),
        ("Print `YES` if there is a route and any town is on it.", "", False),
        ("Print a pair.", "Find a pair of towns that satisfies the rules.", True),
        ("Print a pair.", "Find a pair that satisfies the rules. The pair is unique.", False),
        ("Print a town. For the sample, `2` would also be accepted.", "", True),
        ("Print the area, with an error of $10^{-6}$. `1.0` would also be accepted.", "", False),
        ("如果有多种方案，输出任意一种。", "", True),
        ("If there are several routes, print the first by name.", "", False),
        ("Print the cost.", "Choose any town, and visit the rest in any order.", False),
        ("Print `yes` or `no`, in any case.", "", False),
        ("Print `yes` or `no`. Any letter case is accepted.", "", False),
        ("Print a route. If there are several, print any of them.", "", True),
        ("Do not print any spaces.", "", False),
    ],
)
def test_several_answers(output, story, several):
    assert judging(output, story=story).several_answers == several


def test_tolerance_and_letter_case():
    assert judging("Print the area, with an error of at most $10^{-7}$.").tolerance == 1e-7
    assert judging("Print `yes` or `no`, in any (upper or lower) case.", "yes").any_case
    assert judging("Print `Yes` or `No`. `yEs` is accepted too.", "Yes").any_case
    assert judging("Print the area.")[:2] == (None, False)
    assert not judging("Print `iPod` or `radio`.", "radio").any_case
    assert judging("Print the difference between the $2$ piles.").tolerance is None


def test_the_settings_need_no_draft():
    output = "Print the area, with an error of at most $10^{-4}$."
    text = markdown("A shape.", "1", output=output, story="Time limit: 1.5 s, memory limit: 64 MB")
    settings = without_draft(read_statement(text, "statement")).settings
    assert settings == {"time_limit": 1.5, "memory_limit": 64, "float_tolerance": 1e-4}
    assert isinstance(settings["memory_limit"], int)
    assert without_draft(None).settings == {}


@pytest.mark.parametrize(
    ("output", "answer", "word"),
    [
        ("Print any route. If there is none, print `-1`.", "1 2", "-1"),
        ("Print `YES` and any route, or print `NO` if there is no route.", "NO", "NO"),
        ("Print any route. If there is none, print `No route`.", "No route", "No route"),
        ("Print any values, or print $-1$ if there are none.", "-1 2", None),
        ("Print any route, or `-1` if there is none.", "-1", "-1"),
        ("Print any $n-1$ towns that are not joined.", "1 2", None),
        ("Print the first route. If there is none, print `-1`.", "1 2", None),
    ],
)
def test_the_word_for_no_answer(output, answer, word):
    assert judging(output, answer).no_answer == word


@pytest.mark.parametrize(
    ("output", "answer", "count"),
    [
        ("Print the answer.", "3", 1),
        ("Print two integers: the cost and the time.", "3 4", 2),
        ("Print two integers, or `-1` if there is no way.", "3 4", None),
        ("Print the answer for each town.", "3", None),
        ("Print the numbers of the towns.", "3", None),
        ("Print the answer.", "3 4", None),
        ("Print the answer, or `-1` if there is none.", "3", 1),
        ("Print the towns that Ann visits.", "3", None),
    ],
)
def test_the_number_of_values_in_an_output(output, answer, count):
    second_sample = f"```input\n2\n```\n\n```output\n{answer}\n```\n"
    text = markdown(r"An integer $n$ ($1 \le n \le 9$).", "1", output=output, answer=answer)
    assert draft(read_statement(text + second_sample, "statement")).judging.tokens == count
    assert judging(output, answer).tokens is None  # one sample may agree by chance


def test_interaction():
    assert judging("Print a guess.", story="This is an interactive task.").interactive
    assert not judging("Print the best hand.", story="A flush beats a straight.").interactive


def test_an_interactive_problem_gets_no_description_and_no_samples():
    text = markdown(r"An integer $n$ ($1 \le n \le 9$).", "1") + "## Interaction\nAsk for a card."
    result = describe(read_statement(text, "statement"), ["2\n"])
    assert result.interactive and "interactive" in result.failure
    assert (result.code, result.examples) == (None, ())


@pytest.mark.parametrize(
    ("output", "answer", "modulus"),
    [
        ("Print the count modulo $10^9+7$.", "5", 10**9 + 7),
        ("Print the count modulo $10007$.", "20000", None),
        ("Print two integers: the length, and the count modulo $10007$.", "1 1", None),
        ("Print the counts for $1$ and $2$ dice, modulo $10007$.", "1 2", 10007),
        ("Print the counts modulo $10007$.", "5 20000", None),
        ("Print the count of years after $2000$.", "5", None),
        ("Take each count modulo $10007$, and print their XOR.", "1", None),
    ],
)
def test_a_modulus_must_bound_every_number(output, answer, modulus):
    assert judging(output, answer).modulus == modulus


@pytest.mark.parametrize(
    ("story", "answer", "modulus"),
    [
        ("Find the number of routes, modulo $998244353$.", "5", 998244353),
        ("How many routes are there? Print it modulo $10007$.", "5", 10007),
        ("Find the number of routes, modulo $10007$.", "20000", None),
        ("A lamp's code is its height modulo $10007$. Find the sum of the codes.", "5", None),
        ("Type 1: print the sum modulo $10007$. Type 2: print the largest height.", "5", None),
        ("Find each count modulo $10007$, and print their XOR.", "5", None),
        ("Find each count modulo $10007$. Then find their XOR.", "5", None),
    ],
)
def test_only_the_story_may_ask_for_a_remainder(story, answer, modulus):
    assert judging("Print the answer.", answer, story).modulus == modulus


@pytest.mark.parametrize(
    ("output", "answer", "words"),
    [
        ("Print the cost.", "3", ()),
        ("Print the cost, or `Stuck` if there is no way.", "3", ("Stuck",)),
        ("Print the cost. If there is no way, print Stuck.", "3", None),
        ("Print the winner's name, or `draw`.", "draw", None),
        ("Print who wins.", "Ann", None),
        ("Print the cost, or `-1` if there is no way.", "3", ()),
        ("Print `Win` or `Lose`.", "Win", ("Lose", "Win")),
        (
            "Print `Win` or `Lose`. For example, the word `wIN` will do.",
            "Win",
            ("Lose", "Win", "wIN"),
        ),
        ("Print the cost, or a name such as `Ann`.", "3", None),
        ("Print any route, or `Stuck` if there is none.", "3", None),
        ("Print the cost.", "", None),
        ("", "3", None),
    ],
)
def test_output_words_are_known_only_if_all_are_quoted(output, answer, words):
    assert judging(output, answer).words == words


@pytest.mark.parametrize(
    ("story", "answer", "words"),
    [
        ("A cell with `#` is a wall.", "3", ()),
        ("A cell with `#` is a wall. If there is no way, print `Stuck`.", "3", ("Stuck",)),
        ("The result is `Win` or `Lose`.", "Win", ("Lose", "Win")),
    ],
)
def test_the_story_may_quote_the_output_words(story, answer, words):
    assert judging("Print the result.", answer, story).words == words


def test_an_output_is_read_although_the_story_says_the_same():
    order = "Print the count modulo $10007$."
    assert judging(order, story=f"{order} Then go home.").modulus == 10007
    remainder = "The result is the remainder of the count by $10007$."
    assert judging(remainder, story=remainder).modulus == 10007
