import pytest

from judge.statements.language.sentences import parse_sentence, split_sentences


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
    ],
)
def test_a_chain_is_its_relations(chain, parts):
    assert set(pieces(chain)[0]) == {pieces(part)[0][0] for part in parts}


def test_a_tower_of_powers_is_not_computed():
    assert "<=" in parse_sentence("", r"$n \le 10^{10^{10}}$").words


def test_only_a_real_full_stop_ends_a_sentence():
    text = "A cell is `.` or `#`, i. e. free or not. It weighs $0.5$. Go on."
    assert len(list(split_sentences(text))) == 3
