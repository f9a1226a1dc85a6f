"""What browsers and setters do to a statement. The shapes are real, and the statements our own."""

# ruff: noqa: RUF001

import pytest

from judge.errors import JudgeError
from judge.statements.document import Example, read_statement
from judge.statements.language.chinese import translated
from tests.statements.composing import accepts, described

LOW = "\n\u200b\n "  # what closes an index that KaTeX drew
HIGH = "\n "


def drawn(symbols, text):
    return "".join(f"{symbol}\n" for symbol in symbols.split()) + text


def examples(text):
    return read_statement(text, "statement").examples


def chinese(given, sample, hints=""):
    return (
        f"## 输入格式\n{given}\n## 输出格式\n一个整数。\n"
        f"## 样例输入\n```\n{sample}\n```\n## 样例输出\n```\n1\n```\n## 提示\n{hints}"
    )


COPIED_FROM_ATCODER = "\n".join(
    [
        "Problem Statement",
        "There are ",
        drawn("N", "N kites."),
        "Constraints",
        drawn("1 ≤ N ≤ 105", "1≤N≤105"),
        drawn("1 ≤ H i ≤ 10 9", f"1≤H \ni{LOW}≤10 \n9{HIGH}"),
        drawn("H i ≠ 7", f"H \ni{LOW}\n\ue020\n=7"),
        "Input",
        "The input is given in the following format:\n",
        drawn("N", "N"),
        drawn("H 1", f"H \n1{LOW} "),
        drawn("…", "… "),
        drawn("H N", f"H \nN{LOW}"),
        "Output\nPrint the answer.\n",
        "Sample Input 1 Copy\nCopy\n2\n4 4\nSample Output 1 Copy\nCopy\n4\n4",
        drawn("4", "4 is the height of both kites.\n"),
        "Sample Input 2 Copy\nCopy\n1\n3\nSample Output 2 Copy\nCopy\n3",
        "The only kite flies low.\n",
        "Sample Input 3 Copy\nCopy\n1\n5\nSample Output 3 Copy\nCopy\n5\nRule\nGlossary",
    ]
)


def test_formulas_that_katex_doubled_lose_nothing():
    description = described(COPIED_FROM_ATCODER)
    assert accepts(description, "2\n1 1000000000")
    assert not accepts(description, "1\n7")
    assert not accepts(description, "106\n" + " ".join(["1"] * 106))


def test_a_remark_or_a_footer_right_after_an_output_is_no_part_of_it():
    assert [each.answer for each in examples(COPIED_FROM_ATCODER)] == ["4\n4\n", "3\n", "5\n"]


def test_an_exponent_at_the_very_end_of_a_copy_is_kept():
    text = (
        f"题目描述\n求 a \ni{LOW} 的和。\n输入格式\n一个整数 n。\n输入输出样例\n"
        "输入 #1复制\n3\n输出 #1复制\n6\n说明/提示\n1≤n≤10 \n7"
    )
    assert accepts(described(text), "10000000")


def test_a_copied_list_of_formulas_stays_a_list():
    text = "Input\nOne line.\nConstraints\n$1 \\le n \\le 9$\n$1 \\le k \\le n$\n"
    assert len(read_statement(text, "statement").constraints.splitlines()) == 2


def test_a_page_drawn_by_mathjax_3_keeps_its_formulas():
    formula = (
        '<mjx-container class="MathJax"><mjx-math><mjx-c></mjx-c></mjx-math><mjx-assistive-mml>'
        "<math><mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>4</mn></msup></math>"
        "</mjx-assistive-mml></mjx-container>"
    )
    page = f"<body><h2>Input</h2><p>An integer {formula}.</p>"
    assert read_statement(page, "page").input == "An integer $n≤10^{4}$.\n"


def test_a_copy_that_lost_its_formulas_says_so():
    with pytest.raises(JudgeError, match="formulas were lost"):
        examples("Input\nThe first line has \n integers, each at most \n.\n\nOutput\nTheir sum.")


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ("Output a single integer, the sum.", (Example("2\n5 6\n", "11\n"),)),
        ("For each row, output a single integer.", ()),
    ],
)
def test_samples_side_by_side_are_taken_only_if_the_output_is_one_line(wanted, expected):
    text = f"Input\nRows.\n\nOutput\n{wanted}\n\nSample Input 1\tSample Output 1\n2\n5 6\n11\n"
    assert examples(text) == expected
    assert read_statement(text, "statement").output == f"{wanted}\n"


@pytest.mark.parametrize(
    ("copied", "answer"),
    [
        ("Day 1: 4\n\nDay 2: 5", "Day 1: 4\n\nDay 2: 5\n"),
        ("4\n\nFour kites are left.", "4\n"),
        ("4\n查看\n提交\n统计", "4\n"),
        ("4\nGraph Algorithms\n...\nKite Routes", "4\n"),
        ("\t4\n\t 5", "4\n 5\n"),
    ],
)
def test_where_an_output_without_a_box_ends(copied, answer):
    assert examples(f"样例输入\n1\n样例输出\n{copied}\n") == (Example("1\n", answer),)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("样例1：\n1\n\n样例2：\n3", "样例1：\n2\n解释：加一。\n样例2：\n4"),
        ("Sample1 in:\n1\n\nSample1 out:\n2", "Sample2 in:\n3\n\nSample2 out:\n4"),
    ],
)
def test_labelled_samples_that_share_two_boxes(first, second):
    page = f"<body><dt>样例输入</dt><pre>{first}</pre><dt>样例输出</dt><pre>{second}</pre>"
    assert examples(page) == (Example("1\n", "2\n"), Example("3\n", "4\n"))


def test_a_translation_after_the_samples_is_no_sample():
    text = chinese("一个整数。", "3", "## 题目翻译\n### 输入格式\n一行。\n### 输出格式\n答案。")
    assert examples(text) == (Example("3\n", "1\n"),)


@pytest.mark.parametrize(
    "subtask",
    [
        "- Subtask 1（20 pts）：$n \\le 6$。",
        "$30\\%$ 的数据：$k \\le 2$；$n \\le 6$。",
        "| 测试点编号 | $n \\le$ |\n| :-: | :-: |\n| $1$ | $6$ |",
        "子任务\t限制\n1\t$n \\le 6$",
    ],
)
def test_the_limits_of_a_subtask_are_not_rules(subtask):
    whole = "对于 $100\\%$ 的数据，$1 \\le n \\le 50$。\n"
    text = chinese("一个整数 $n$。", "3", f"{subtask}\n\n{whole}")
    assert read_statement(text, "statement").hints == whole


def test_formulas_typed_as_plain_text():
    given = (
        "第一行一个正奇数n（1＜＝n＜＝10**3），为风筝的个数。\n"
        "第二行n个整数H1,H2,…,Hn（－1,000 <= Hi <= 1,000）。"
    )
    description = described(chinese(given, "1\n5"))
    assert accepts(description, "999\n" + " ".join(["-1000"] * 999))
    assert not accepts(description, "2\n5 5")


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("第 $2 \\sim N$ 行", "next $N-1$ lines"),
        ("第 $n+2$ 至 $n+1+k$ 行", "next $k$ lines"),
        ("第二行到第m+1行", "next $m$ lines"),
        ("第 $n+2$ 行有", "the next line contains"),
        ("余下有row行", "next $row$ lines"),
        ("所有元素均在[0,9]之间", "each integer is between 0 and 9"),
    ],
)
def test_chinese_ways_to_count_lines_and_bound_values(text, english):
    assert " ".join(translated(text).split()) == english


def test_the_edges_of_a_tree_in_chinese():
    given = "第一行一个整数 $n$。\n接下来 $n-1$ 行，每行两个整数 $x,y$，表示一条树边。"
    description = described(chinese(given, "3\n1 2\n2 3", "$1 \\le x,y \\le n \\le 9$。"))
    assert not accepts(description, "3\n1 2\n2 1")


def test_limits_in_a_page_that_was_indented():
    gap = "\n" + " " * 40
    page = f"<body><div>time limit per test{gap}3 seconds</div><h2>Input</h2>"
    assert read_statement(page, "page").seconds == 3
