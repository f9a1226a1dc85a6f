import pytest

from judge.statements.language.sentences import parse_sentence, split_sentences
from judge.statements.math.tokens import tokenise
from tests.statements.composing import spellings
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


@pytest.mark.parametrize(
    "formula",
    [
        r"$n <<<= ~ \le ~ \leq ~ \leqq ~ \leqslant ~ ≤ ~ ≦ ~ ⩽>> 9$",
        r"$n <<>= ~ \ge ~ \geq ~ \geqq ~ \geqslant ~ ≥ ~ ≧ ~ ⩾>> 9$",
        r"$n <<!= ~ \ne ~ \neq ~ \not= ~ \not = ~ ≠>> 9$",
        r"$n <<< ~ \lt ~ ＜>> 9$ and $m <<> ~ \gt ~ ＞>> 9$",
        r"$n <<∈ ~ \in>> <<\{ ~ \lbrace>> 1, 2 <<\} ~ \rbrace>>$",
        r"$n <<∉ ~ \notin ~ \not\in>> \{1, 2\}$",
        r"$n <<≢ ~ \not\equiv>> 1 <<\pmod 4 ~ \mod 4 ~ (mod 4)>>$",
        r"$a_1, <<… ~ \dots ~ \ldots ~ \cdots ~ \vdots ~ \dotsc ~ \dotsb ~ ⋯ ~ ⋮>>, a_n < 9$",
        r"$a_1, <<… ~ ︙ ~ .. ~ ... ~ . . . ~ ··· ~ \cdot\cdot\cdot>>, a_n < 9$",
        r"$n <<* ~ \times ~ \cdot ~ \ast ~ × ~ · ~ ⋅ ~ ∗>> m <<- ~ −>> 1 < 9$",
        r"$<<| ~ \lvert ~ \vert ~ \mid ~ ∣ ~ \left|>> x <<| ~ \rvert ~ \right|>> < 9$",
        r"$k <<divides ~ \mid>> n$",
        r"$<<∑ ~ \sum ~ \Sigma ~ Σ ~ \sum\limits_{i=1}^n ~ \displaystyle\sum>> a_i < 9$",
        r"$k < <<⌊n/2⌋ ~ \lfloor n/2 \rfloor>> + <<⌈m/2⌉ ~ \lceil m/2 \rceil>>$",
        r"$n <<% ~ \% ~ \bmod>> 2 = 1$",
        r"$i < j <<implies ~ \implies ~ \Rightarrow ~ \Longrightarrow ~ ⇒ ~ ⟹>> a_i \ne a_j$",
        r"$i < j <<implies ~ \rightarrow ~ \to>> a_i \ne a_j$",
        r"$n < 3 <<or ~ \lor ~ \vee>> m < 3 <<and ~ \land ~ \wedge>> k < 3$",
        r"$n < 200<< ~ \, ~ \; ~ \: ~ \! ~ \  ~ ~ ~ {,} ~ , ~ ,  ~ ' ~ ’>>000$",
        r"$n < 9,<< ~ \quad ~ \qquad ~ \enspace ~ \thinspace ~ \hspace{1em} ~ \\>> m < 9$",
        r"$k < 2 <<( ~ \big( ~ \Big( ~ \bigl(>>n + 1<<) ~ \bigr)>>$",
        r"$<<k ~ \mathrm{k} ~ \mathit{k} ~ \mathbf{k} ~ \mathsf{k} ~ \mathcal{k} ~ \bm{k}>> < 9$",
        r"$<<k ~ \text{k} ~ \textrm{k} ~ \textit{k} ~ \textbf{k} ~ \mbox{k} ~ \rm k>> < 9$",
        r"$<<k ~ \operatorname{k} ~ \boldsymbol{k} ~ \underline{k} ~ \it k ~ \bf k>> < 9$",
        r"$n < <<9 ~ \color{red} 9 ~ \color{red}{9} ~ \textcolor{red}{9}>>$",
        r"$s = <<\texttt{ab} ~ \mathtt{ab} ~ \tt{ab}>>$",
        r"<<$n < 9$ ~ \(n < 9\) ~ \[n < 9\] ~ $$n < 9$$ ~ **n < 9**>>",
        r"$k < <<\frac ~ \dfrac ~ \tfrac ~ \cfrac>>{n}{2}$",
        r"$k < <<\binom{n}{2} ~ \dbinom{n}{2} ~ {}_n C_2 ~ {}_{n}\mathrm{C}_{2}>>$",
        r"$<<\min ~ min>>(a, b) + <<\max ~ max>>(a, b) < <<\gcd ~ gcd>>(a, b)$",
        r"$<<\lcm ~ lcm ~ \operatorname{lcm}>>(a, b) < 9$",
        r"$<<x_{i,j} ~ x^{(i)}_j ~ x^i_j ~ x^{i}_{j} ~ x_{i}_{j} ~ x[i][j]>> < 9$",
        r"$<<(x, y) ~ (x; y)>> \ne (0, 0)$",
        r"$n < <<6 ~ \min(6, 7) ~ \max(5, 6) ~ |-6| ~ 13 \bmod 7>>$",
        r"$n < <<100000 ~ 1e5 ~ 1E5>>$",
        r"$x = <<-1 \text{ or } 1 ~ \pm 1>>$",
        r"$a_1 <<< \dots < ~ \dots < ~ < \dots>> a_n$",
        r"$a_1 <<\ge \dots \ge ~ \ge \dots>> a_n$",
        r"$1 \le <<|s|$ ~ $ the length of $s$>>",
        r"$1 \le <<\sum a_i$ ~ $ the sum of $a_i$ ~ $ the sum of all $a_i$>>",
        "$x$ is <<at least $0$ and less than $n$ ~ in the range $[0, n)$>>",
        "$x$ is <<at least $0$ and less than $n$ ~ in the interval $[0, n)$>>",
        "at most <<100 ~ a hundred ~ one hundred ~ `100`>>, or <<1000 ~ a thousand>>",
        "less than <<1000000 ~ 1 million ~ `1000000`>>, or <<1000000000 ~ a billion>>",
        "It does not exceed <<9 ~ `9`>>",
        "The letter is <<`x` ~ \"x\" ~ 'x' ~ “x” ~ ‘x’ ~ «x» ~ \"`x`\" ~ “`x`” ~ '`x`' ~ «`x`»>>",
        "letters <<`L`, `R` and `U` ~ L, R and U>> or <<a-z ~ a–z>>",
        "characters <<`L` or `R` ~ L or R>>",
        "a string of <<`0` ~ $0$s ~ $0$'s ~ 0s ~ 0's ~ `0`s>> and <<`1` ~ $1$s ~ 1s>>",
        r"$c \in <<\{`?`, `*`\} ~ \{?, *\}>>$",
        r"the <<$i$-th ~ $i^{th}$ ~ $i^\text{th}$ ~ $i$th>> of $n$",
    ],
)
def test_every_spelling_of_a_sign_means_the_same(formula):
    usual, *others = spellings(formula)
    assert pieces(usual)
    assert [each for each in others if pieces(each) != pieces(usual)] == []


@pytest.mark.parametrize(
    "name",
    ["ell", "alpha", "beta", "gamma", "delta", "theta", "lambda", "mu", "pi", "sigma", "phi"],
)
def test_a_greek_letter_is_a_name(name):
    assert pieces(f"$\\{name} < 9$") == pieces(f"${name} < 9$") != ()
