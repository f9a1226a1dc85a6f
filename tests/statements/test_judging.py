import pytest

from judge.statements.describing import describe, without_draft
from judge.statements.document import read_statement
from judge.statements.drafting import draft, judging_of
from tests.statements.composing import markdown, spellings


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


def misjudged(text, finding, expected, answer="1"):
    """The spellings that give something else. In the text, ` || ` ends the story."""

    def found(spelling):
        story, _, output = spelling.rpartition(" || ")
        page = markdown("An integer $n$.", "1", output=output, answer=answer, story=story)
        page += f"```input\n2\n```\n```output\n{answer}\n```\n"
        return getattr(judging_of(read_statement(page, "statement")), finding)

    return [each for each in spellings(text) if found(each) != expected]


@pytest.mark.parametrize(
    "text",
    [
        "<<Print ~ Output ~ Print out>> <<any ~ an arbitrary ~ whichever>> route.",
        "Any route <<will be ~ would be ~ is ~ shall be>> <<accepted ~ acceptable>>.",
        "Any <<valid route ~ such route ~ one ~ of them>> is "
        "<<considered ~ judged ~ regarded as>> correct.",
        "<<If ~ In case ~ When>> there are <<multiple ~ several ~ many ~ two or more>> routes, "
        "give <<any of them ~ any one ~ any>>. || Print a route.",
        "If <<there is more than one route ~ the route is not unique>>, give any of them.",
        "Print the towns in <<arbitrary ~ an arbitrary>> order.",
        "<<Output ~ Construct ~ Provide ~ Show>> <<one way ~ one method ~ one example ~ an example>>.",
        "<<Construct ~ Provide ~ You have to find ~ You need to find ~ We want to find>> any route.",
        "<<Find an example ~ Construct a route and print it>>. || Print a route.",
        "If multiple <<solutions ~ answers>> exist, print one of them. || Print a route.",
        "<<输出其中任意一个 ~ 任意输出一个 ~ 按任意顺序输出 ~ 任意一组解即可 ~ 本题有 Special Judge>>。",
        "Print one line<<: ~  — ~  and>> any shortest route.",
        "<<If ~ In case>> there are several, give <<an arbitrary one ~ one of them ~ any route>>.",
        "The towns <<can ~ may>> <<be ~ go ~ come ~ follow ~ be listed ~ be arranged>> in any order.",
        "The order <<does not ~ doesn't ~ of the lines does not ~ of output does not>> matter.",
        "<<You do not need ~ You don't have ~ There is no need>> to <<minimize ~ minimise>> it.",
        "<<Find any route ~ Give any such route if many exist ~ Give the coordinates of any point>>.",
        "<<Find ~ Construct ~ Given a map, find>> a pair such that both are lit. || Print a pair.",
        "Print a town. Here <<there are other acceptable outputs ~ `2` is also a valid output>>.",
    ],
)
def test_the_wordings_that_allow_any_answer(text):
    assert misjudged(text, "several_answers", True) == []


@pytest.mark.parametrize(
    "text",
    [
        "Find a pair such that both are lit. || Print a pair. The answer is unique.",
        "Find a pair such that both are lit. There is <<only one ~ exactly one>>. || Print it.",
        "Find a pair such that both are lit. || Print the <<lexicographically first ~ minimum "
        "~ maximum ~ smallest ~ largest ~ shortest ~ longest>> one.",
        "Avoid printing any <<extra ~ leading ~ trailing ~ other ~ more ~ blank>> lines.",
        "Never print any <<spaces ~ letters>>.",
        "<<Do not ~ Don't>> print any zeros.",
        "If there are several <<tests ~ queries>>, do not skip any of them.",
    ],
)
def test_the_wordings_that_leave_one_answer(text):
    assert misjudged(text, "several_answers", False) == []


@pytest.mark.parametrize(
    ("finding", "expected", "text"),
    [
        ("any_case", True, "Answer in <<any ~ arbitrary>> <<case ~ register ~ letter case>>."),
        ("any_case", True, "The <<case ~ capitalization ~ capitalisation>> does not matter."),
        ("any_case", True, "<<The check is case-insensitive ~ Either case will do>>."),
        ("any_case", True, "<<Any letter case will do ~ It counts regardless of case>>."),
        ("any_case", True, "You can choose the case (lower or upper) of each letter."),
        ("any_case", True, "答案<<不区分大小写 ~ 大小写不敏感>>。"),
        ("any_case", True, "The word `yEs` is also <<recognized ~ recognised ~ correct>>."),
        ("interactive", True, "<<The judge is an interactive one ~ In this interactive game>>."),
        ("interactive", True, "<<Interactive problem ~ Interactive task ~ Remember to flush>>."),
        ("interactive", True, "这是一道交互题。"),
        ("tolerance", 1e-6, "The <<error ~ tolerance ~ precision ~ accuracy>> is $10^{-6}$."),
        ("tolerance", 1e-6, "It may differ by <<0.000001 ~ 1e-6 ~ 1E-6 ~ 1e−6>>."),
        ("tolerance", 1e-6, "Give enough <<digits after the point ~ decimal places>> for 1e-6."),
        ("tolerance", 1e-6, "误差不超过 $10^{-6}$。"),
        ("tolerance", 1e-6, "Find the area, with an error of $10^{-6}$. || Print the area."),
        ("tolerance", 1e-6, "Print the area.\n## Constraints\nThe tolerance is $10^{-6}$."),
        ("tolerance", 1e-4, "A ruler has an error of $0.01$. || The error may be $10^{-4}$."),
        ("tolerance", 1e-12, "The error may be 1e-12."),
        ("tolerance", 0.1, "The error may be $0.1$."),
        ("tolerance", None, "The two heights differ by $0.5$."),
        ("modulus", 1009, r"Print the count <<mod $1009$ ~ $\pmod{1009}$>>."),
        ("modulus", 1009, "答案对 $1009$ 取模。"),
        (
            "modulus",
            1009,
            "<<Output ~ Count ~ Compute ~ Calculate ~ Determine ~ Report ~ Answer ~ So find "
            "~ Just find ~ Please find ~ You should find ~ You are to find ~ Go and find "
            "~ It is large, find>> it modulo $1009$. || Print the answer.",
        ),
        ("modulus", None, "Print <<two ~ three>> <<numbers ~ lines ~ values>>, one modulo $1009$."),
        ("modulus", None, "The second <<line ~ number ~ integer>> is the count modulo $1009$."),
        (
            "modulus",
            None,
            r"Take them modulo $1009$, and <<use $\oplus$ ~ use exclusive or ~ multiply>>.",
        ),
        ("modulus", None, "Print it<<, not taken ~  without taking it>> modulo $1009$."),
        ("tokens", 1, "Print <<an integer ~ one number ~ a single word ~ the least number>>."),
        (
            "tokens",
            None,
            "Print a number for <<every town ~ all towns ~ the list ~ the sequence>>.",
        ),
        ("tokens", None, "Print a number, <<then ~ followed by ~ next ~ second>> the towns."),
        (
            "no_answer",
            "-1",
            "Print any route. <<Otherwise ~ If you cannot ~ If you can't>>, output -1.",
        ),
        ("no_answer", "-1", "Print any route. If it is <<impossible ~ not possible>>, print -1."),
        ("no_answer", "-1", "If there is no route, print -1. || Print any route."),
        ("no_answer", "Impossible", "Print any route. If there is none, print `Impossible`."),
        ("words", None, "Print the <<string ~ word ~ characters ~ letter ~ grid ~ fraction>>."),
        ("words", None, "Print the cost, or <<output ~ print the word ~ print just>> Stuck."),
        ("words", None, "Print the cost, or print <<yes ~ no ~ impossible ~ none ~ infinity>>."),
        ("words", None, "If there is no way, print Stuck. || Print the cost."),
    ],
)
def test_the_wordings_of_each_finding(finding, expected, text):
    assert misjudged(text, finding, expected) == []


def test_three_values_are_counted():
    assert misjudged("Print three <<integers ~ real numbers>>.", "tokens", 3, "1 2 3") == []
    otherwise = "Print three numbers<< if you can ~ ; otherwise give up>>."
    assert misjudged(otherwise, "tokens", None, "1 2 3") == []


def test_free_case_and_several_answers_are_settings():
    text = markdown("A map.", "1", output="Print any route. Write `yes` in any case.")
    settings = without_draft(read_statement(text, "statement")).settings
    assert settings == {"ignore_case": True, "several_answers": True}
