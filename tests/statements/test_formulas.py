import pytest

from judge.statements.language.sentences import parse_sentence, split_sentences
from judge.statements.math.tokens import tokenise
from tests.statements.test_rules import VALUES, in_prose


def pieces(text):
    return parse_sentence(text, text).pieces


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"$1 \leqslant n \leq 2 \cdot 10^5$", "1 <= n <= 200000"),
        (r"$n \le 200\,000$", "n ≤ 200,000"),
        (r"$n \le 1$ $000$", "n <= 1000"),
        (r"$n \geq 3$", "3 <= n"),
        (r"$m \le \dfrac{n (n-1)}2$", "m <= n*(n-1)/2"),
        (r"$k \le H W$", "k <= H*W"),
        (r"$k \le \lceil \frac{n}{2} \rceil$", r"$k \le \lfloor (n+1)/2 \rfloor$"),
        (r"$a_{ij} < 5$", "$a_{i,j} < 5$"),
        (r"$(b_i)_j < 5$", "$b_{i,j} < 5$"),
        (r"$$$x\_i < 5$$$", "x[i] < 5"),
        (r"${\rm top}_i < 5$", r"$\mathrm{top}_i < 5$"),
        (r"$x \le \frac12 n$", r"$x \le \frac{1}{2} n$"),
        (r"$x \le \frac nk + 1$", "x <= n/k + 1"),
        ("x >= 10^-6", "x >= 0.000001"),
        (r"$k \le \min a_i$", r"$k \le \min(a_i)$"),
        (r"$n \equiv 1 \bmod 4$", r"$n \equiv 1 \pmod{4}$"),
        (r"$a_1 < a_2 < \dots a_n$", r"$a_1 < a_2 < \dots < a_n$"),
        ("if |x| <= 5", r"if $|x| \le 5$"),
        ("x < a holds", "$x < a$ holds"),
        (r"$k \le n$ $(k \ne 2)$", r"$k \le n$ ($k \ne 2$)"),
        ('"$x$ $y$"', "$x$ $y$"),
        (r"$s = \texttt{ab}$", r"$s = {\tt ab}$"),
    ],
)
def test_spellings_of_one_formula_agree(written, plain):
    assert pieces(written) == pieces(plain) != ()


@pytest.mark.parametrize(
    ("chain", "parts"),
    [
        ("1 <= a, b <= 9", ["1 <= a", "1 <= b", "a <= 9", "b <= 9"]),
        ("1 <= a <= 9, b <= a", ["1 <= a", "a <= 9", "b <= a"]),
        ("0 <= u != v < n", ["u != v", "0 <= u", "0 <= v", "u < n", "v < n"]),
        ("1 = a != b <= 9", ["1 = a", "a != b", "b <= 9"]),
    ],
)
def test_a_chain_is_its_relations(chain, parts):
    assert set(pieces(chain)[0]) == {pieces(part)[0][0] for part in parts}


@pytest.mark.parametrize(
    "formula",
    [
        r"$n \le 9^{0.5}$",
        r"$n \le \sum_{i=1$",
        r"$n \equiv 1 \pm 2$",
        r"$a_1 + \dots + b_n \le 9$",
        r"$a_1 + \dots + 9 \le 20$",
        r"$|a_1| + \dots + a_n \le 9$",
        f"n <= {'7' * 5000}",
        f"$n < {'(' * 200}9{')' * 200}$",
    ],
    ids=lambda formula: formula[:30],
)
def test_a_formula_that_cannot_be_worked_out_is_quoted(formula):
    prose = f"{VALUES} ($1 \\le a_i \\le 99$). It is guaranteed that {formula}."
    result = in_prose(prose, "1/1")
    assert result.code and len(result.unread) == 1


@pytest.mark.parametrize("text", ["$H$ $W$", "$1009$ $(10^3 + 9)$"])
def test_neighbours_are_not_one_formula(text):
    assert len(pieces(text)) == 2


def test_a_bound_too_long_to_write_is_not_written():
    assert in_prose(r"The only line has an integer $n$ ($1 \le n \le 3^{20000}$).", "1").guessed


def test_a_tower_of_powers_is_not_computed():
    assert "<=" in parse_sentence("", r"$n \le 10^{10^{10}}$").words


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (r"`\texttt{ab}` ` `", [("literal", "ab"), ("literal", " ")]),
        ('"x$k$y"', [("literal", "xky")]),
        ("len < lanterns", [("name", "len"), ("sign", "<"), ("word", "lanterns")]),
        ("lamp $|s|$", [("word", "lamp"), ("sign", "|"), ("name", "s"), ("sign", "|")]),
    ],
)
def test_words_names_and_quotations_are_told_apart(text, tokens):
    assert [token[:2] for token in tokenise(text)] == tokens


def test_only_a_real_full_stop_ends_a_sentence():
    text = "A cell is `.` or `#`, i. e. free or not. It weighs $0.5$. Go on."
    assert len(list(split_sentences(text))) == 3
