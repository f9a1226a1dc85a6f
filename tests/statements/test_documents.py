"""One problem in every form that a statement comes in, and text that is no statement."""

import json
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.statements.describing import without_draft
from judge.statements.document import LARGEST, Example, read_statement
from judge.statements.drafting import draft
from tests.statements.composing import accepts, described, markdown, spellings

ROOT = Path(__file__).parents[2]
SAMPLE = "2\n-5 7\n"
PROSE = (
    r"The first line holds an integer $n$ ($1 \le n \le 2 \cdot 10^5$). The second line holds "
    r"$n$ integers $h_1, h_2, \dots, h_n$ ($-10^9 \le h_i \le 10^9$)."
)
CHINESE = "第一行一个整数 $n$。\n\n第二行 $n$ 个整数 $h_i$，表示高度。"
CHINESE_BOUNDS = (
    r"对于 $30\%$ 的数据，$n \le 9$。"
    r"对于 $100\%$ 的数据，$1 \le n \le 2 \times 10^5$，$-10^9 \le h_i \le 10^9$。"
)
LUOGU_PROBLEM = {
    "contenu": {"formatI": CHINESE, "formatO": "一个整数。", "hint": CHINESE_BOUNDS},
    "samples": [[SAMPLE, "2"]],
    "limits": {"time": [1000, 2000], "memory": [131072, 262144]},
}
OLD_LUOGU_PROBLEM = {
    "inputFormat": CHINESE,
    "hint": CHINESE_BOUNDS,
    "samples": LUOGU_PROBLEM["samples"],
    "limits": LUOGU_PROBLEM["limits"],
}


def with_formulas(form):
    parts = PROSE.split("$")
    return "".join(form(part) if place % 2 else part for place, part in enumerate(parts))


def codeforces_page(prose):
    return f"""<html><body><div id="sidebar">Input</div><div class="problem-statement">
<div><div class="property-title">time limit per test</div>2 seconds</div>
<div><div class="property-title">memory limit per test</div>256 megabytes</div>
<div class="section-title">Input</div><p>{prose}</p>
<div class="section-title">Output</div><p>Print the sum.</p>
<div class="section-title">Example</div><div class="sample-test"><div class="input">
<div class="title">Input<div class="input-output-copier">Copy</div></div><pre>
<div class="test-example-line">2</div><div class="test-example-line">-5 7</div></pre></div>
<div class="output"><div class="title">Output</div><pre>2<br></pre></div></div></div>"""


def luogu_page(problem):
    data = json.dumps({"data": {"problem": problem}})
    return f'<html><script id="lentille-context" type="application/json">{data}</script></html>'


def pasted(form):
    count, bound, row, heights = map(form, ("n", "1≤n≤2⋅105", "h1,h2,…,hn", "−109≤hi≤109"))
    return (
        "time limit per test\n2 seconds\nmemory limit per test\n256 megabytes\n"
        "input\nstandard input\noutput\nstandard output\nAdd them up.\nInput\n"
        f"The first line holds an integer {count} ({bound}). "
        f"The second line holds {count} integers {row} ({heights}).\n"
        f"Output\nPrint the sum.\nExample\nInputCopy\n{SAMPLE}OutputCopy\n2\n"
    )


FORMS = {
    "codeforces": codeforces_page(PROSE.replace("$", "$$$")),
    "codeforces, drawn by MathJax": codeforces_page(
        with_formulas(
            lambda tex: f'<span class="MathJax">x</span><script type="math/tex">{tex}</script>'
        )
    ),
    "atcoder": rf"""<body><p>Time Limit: 2 sec / Memory Limit: 256 MiB</p>
<span class="lang-ja"><h3>入力例 1</h3><pre>9</pre></span><span class="lang-en">
<h3>Constraints</h3><ul><li><var>1 \leq N \leq 2 \times 10^5</var></li>
<li><var>|H_i| \leq 10^9</var></li></ul>
<h3>Input</h3><pre><var>N</var>
<var>H_1</var> <var>\ldots</var> <var>H_N</var></pre>
<h3>Sample Input 1 <span class="btn">Copy</span></h3><pre>{SAMPLE}</pre>
<h3>Sample Output 1</h3><pre>2</pre><p>Five below, seven above.</p></span>""",
    "cses": f"""<body><ul><li><b>Time limit:</b> 2.00 s</li><li><b>Memory limit:</b> 256 MB</li>
</ul><h1>Input</h1><p>{with_formulas(lambda tex: f'<span class="math">{tex}</span>')}</p>
<h1>Example</h1><p>Input:</p><pre>{SAMPLE}</pre><p>Output:</p><pre>2</pre>""",
    "kattis": f"""<body><p>CPU Time limit 2 seconds</p><p>Memory limit 256 MB</p>
<h2>Input</h2><p>{PROSE.replace(" ", chr(10) + "    ")}</p><table class="sample">
<tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
<tr><td><pre>{SAMPLE}</pre></td><td><pre>2</pre></td></tr></table>""",
    "luogu page": luogu_page(LUOGU_PROBLEM),
    "older luogu page": '<html><script>window._feInjection = JSON.parse(decodeURIComponent("'
    + quote(json.dumps({"currentData": {"problem": OLD_LUOGU_PROBLEM}}))
    + '"));</script></html>',
    "luogu markdown": f"时间限制：2.00s 内存限制：256MB\n## 输入格式\n{CHINESE}\n## 输入输出样例 #1\n"
    f"### 输入 #1\n```\n{SAMPLE}```\n### 输出 #1\n```\n2\n```\n## 说明/提示\n{CHINESE_BOUNDS}",
    "openjudge": f"""<body><dl><dt>总时间限制: </dt><dd>2000ms</dd>
<dt>内存限制: </dt><dd>262144kB</dd></dl><dl><dt>输入</dt>
<dd>第一行是一个整数n(1 &lt;= n &lt;= 200000)。<br />
第二行包含n个整数，每个整数的绝对值不超过1000000000。</dd>
<dt>样例输入</dt><dd><pre>{SAMPLE}</pre></dd><dt>样例输出</dt><dd><pre>2</pre></dd></dl>""",
    "polygon": "\\begin{problem}{Sum}{standard input}{standard output}{2 seconds}{256 megabytes}\n"
    f"\\InputFile\n{PROSE}\n\\OutputFile\nPrint the sum.\n\\Example\n"
    f"\\begin{{example}}\n\\exmp{{{SAMPLE}}}{{2\n}}%\n\\end{{example}}\n\\end{{problem}}",
    "pasted": pasted(str),
    "pasted with each formula twice": pasted(lambda formula: formula * 2),
    "pasted with line breaks": pasted(lambda formula: formula + "\n"),
}
FORMS["a part of a page"] = FORMS["openjudge"].removeprefix("<body>")


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_problem(text):
    statement = read_statement(text, "statement")
    assert statement.examples == (Example(SAMPLE, "2\n"),)
    assert (statement.seconds, statement.memory_mib) == (2, 256)
    description = described(text)
    assert accepts(description, "200\n" + " ".join(["-1000000000"] * 200))
    assert not accepts(description, "1\n1000000001")


def test_a_library_checker_template_takes_its_parameters():
    task = (
        "## @{keyword.statement}\n@{lang.en}\nHalve it.\n@{lang.ja}\n半分。\n@{lang.end}\n"
        "## @{keyword.constraints}\n- $1 \\leq N \\leq @{param.TOP}$\n"
        "## @{keyword.input}\n~~~\n$N$\n~~~\n@{example.example_00}"
    )
    statement = read_statement(task, "task.md", {"TOP": 77})
    assert statement.story == "Halve it.\n"
    assert "io.int(1, 77" in draft(statement, ["4\n"]).code
    assert read_statement(task, "task.md").story == "Halve it.\n"


def test_a_luogu_page_may_have_no_samples():
    page = luogu_page({"content": {"formatI": "一个整数。"}, "samples": None})
    assert read_statement(page, "page").input == "一个整数。\n"


@pytest.mark.parametrize(
    ("text", "has_sections"),
    [
        ("## Input\nA word.", True),
        ("## Interaction\nAsk for a word.", True),
        ("```input\nkite\n```\n```output\n4\n```", True),
        ("# Log in\nEnter your password.", False),
    ],
)
def test_a_page_without_sections_is_no_statement(text, has_sections):
    assert read_statement(text, "statement").has_sections == has_sections


@pytest.mark.parametrize(
    ("unit", "times", "message"),
    [
        ("a", LARGEST + 1, "too large"),
        ("<b>", 100_001, "too many tags"),
        ("<div>", 8_001, "too many tags"),
        ("$7^{123456}$ ", 30, "too many huge powers"),
        ("%PDF-1.4", 1, "not text"),
        ("PNG\0", 1, "not text"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(unit, times, message):
    with pytest.raises(JudgeError, match=message):
        read_statement(unit * times, "statement")


def drawn_twice(*parts):
    """As KaTeX is copied. Every second part is a formula."""
    return "".join(
        "\n" + "\n".join([*part, part]) if place % 2 else part for place, part in enumerate(parts)
    )


REPAIRS = {
    "touching formulas": ("Letters $a$$b$ and $c$$_i$.", "Letters $a b$ and $c_i$."),
    "code quotes": (
        "An integer `n` (`1 <= n <= 9`), then `stop`.\n## Output",
        "An integer $n$ ($1 <= n <= 9$), then `stop`.",
    ),
    "powers of ten": (
        "Up to 105 coins (k ≤ 103) lie in room 102 today.",
        "Up to 10^{5} coins (k ≤ 10^{3}) lie in room 102 today.",
    ),
    "words that look indexed": (
        "Prices a1, …, an, and a time HH:MM in an hour.",
        "Prices a_{1}, …, a_{n}, and a time HH:MM in an hour.",
    ),
    "typed indices": ("Prices p_i in the hall B2.", "Prices p_i in the hall B2."),
    "a doubled digit": ("At most 77 coins.", "At most 77 coins."),
    "gaps beside a bound": (
        "A count \n of coins, at most \n. Here 1 ≤ k.",
        "A count  of coins, at most . Here 1 ≤ k.",
    ),
    "one gap": ("A count \n of coins.", "A count  of coins."),
    "a formula again, in parts": ("Here k+1≤9\nk\n+\n1\n≤\n9\n holds.", "Here k+1≤9 holds."),
    "a line that repeats an ending": ("Go to row A\nA\nThen stop.", "Go to row A\nA\nThen stop."),
    "repeated lines of a sample": (
        "A count (k ≤ 105).\nSample Input\n4\n4\n\nSample Output\n7\n7",
        "A count (k ≤ 10^{5}).",
    ),
    "katex without bounds": (
        drawn_twice("Input has ", "n", " rows of ", "k", " cells (", "k>1", ")."),
        "Input has $n$ rows of $k$ cells ($k>1$).",
    ),
    "katex after a chinese heading": (
        drawn_twice("输入格式", "n", " 行，每行 ", "k", " 个数，不超过 ", "m", "。"),
        "$n$ 行，每行 $k$ 个数，不超过 $m$。",
    ),
    "a wrapped line": ("The name of\nAnn's cat.", "The name of Ann's cat."),
    "a wrapped formula": ("Here $1 \\le\nN \\le 9$.", "Here $1 \\le N \\le 9$."),
    "a heading within a section": (
        "A word.\n### Its letters\nAll are small.",
        "A word.\nAll are small.",
    ),
    "a table of bounds": ("| $n$ | at most $9$ |", "| $n$ | at most $9$ |"),
}


@pytest.mark.parametrize(("given", "read"), REPAIRS.values(), ids=REPAIRS)
def test_the_text_of_a_section_is_repaired_only_where_it_is_broken(given, read):
    assert read_statement(f"Input\n{given}\n", "statement").input == f"{read}\n"


def test_bounds_after_a_translation_are_kept():
    text = markdown("A word.", "a") + "## 题目翻译\n### 输入格式\n一行。\n### 数据范围\n$n < 9$"
    assert read_statement(text, "statement").constraints == "$n < 9$\n"


def test_samples_lose_the_html_that_a_converter_left():
    text = markdown("A string.", "&lt;&gt;\n<br>\n$$")
    assert read_statement(text, "statement").examples[0].input == "<>\n\n$$\n"


def fenced(*labels):
    return "".join(
        f"```{label}\n{label[0]}{label.partition('|')[0][-1]}\n```\n" for label in labels
    )


@pytest.mark.parametrize(
    ("samples", "pairs"),
    [
        (fenced("input1", "input2", "output1", "output2"), ["i1 o1", "i2 o2"]),
        (
            fenced("input1|2", "input2|4", "output2", "output1"),
            ["i1 o1", "i2 o2"],
        ),
        (fenced("input1", "input2", "output2"), ["i2 o2"]),
        (fenced("input1", "output1", "input2", "output3"), ["i1 o1", "i2 o3"]),
        ("Examples\nInput\na\nInput\nb\nOutput\nc\nOutput\nd\n", ["a c", "b d"]),
        ("Examples\nInput\na\nInput\nb\nOutput\nc\n", []),
        ("Examples\nInput\na\nOutput\nInput\nb\nOutput\nd\n", ["b d"]),
        ("样例\n输入 #1\na\n输入 #2\nb\n输出 #1\nc\n输出 #2\nd\n", ["a c", "b d"]),
        ("Examples\nInput\nInput\na\nOutput\nb\n", ["a b"]),
        ("Examples\nInput 1\na\nInput 2\nb\nOutput\nc\nOutput\nd\n", ["a c", "b d"]),
        ("Examples\nInput 1\na\nInput\nb\nOutput 1\nc\nOutput 2\nd\n", ["a c", "b d"]),
        ("```input\n样例1：\na\n样例2：\nb\n```\n```output\nc\nd\n```", []),
        ("```input\n样例1：\na\n样例2：\nb\n```\n```output\n样例1：\nc\n```", []),
        ("Sample Input 1\tSample Output 1\na\nb\n", ["a b"]),
        ("Sample Input 1\tSample Output 1\na\nb\nSample Input 2\tSample Output 2\nc\nd\ne\n", []),
    ],
)
def test_each_input_gets_its_own_output(samples, pairs):
    examples = read_statement(f"Input\nA word.\n{samples}", "statement").examples
    assert [" ".join(map(str.strip, example)) for example in examples] == pairs


@pytest.mark.parametrize(
    ("samples", "example"),
    [
        ("```input\na\n```\n```output\n```", ("a\n", "")),
        ("Sample Input\n2\n\n    ab\nSample Output\n1", ("2\n\n    ab\n", "1\n")),
        ("Sample Input\na\nSample Output\n1\n### Why\n```\n2\n```", ("a\n", "1\n")),
    ],
)
def test_a_sample_is_taken_as_it_stands(samples, example):
    assert read_statement(f"Input\nA word.\n{samples}", "statement").examples == (example,)


@pytest.mark.parametrize(
    "remark",
    [
        drawn_twice("", "2+3", "=5."),
        "\nThe two kites give" + drawn_twice(" ", "2+3", " in all."),
        "\nThe two kites fly low.",
    ],
)
def test_a_copied_remark_is_no_part_of_the_output(remark):
    text = f"Input\nA word.\nSample Input 1 Copy\na\nSample Output 1 Copy\n2\n5{remark}"
    assert read_statement(text, "statement").examples == (("a\n", "2\n5\n"),)


@pytest.mark.parametrize(
    ("story", "limits"),
    [
        ("His computer has a memory limit of 4 MB, and a time limit of 3 seconds.", (None, None)),
        ("Bob set the time limit 3 seconds too low.", (None, None)),
        ("It has a memory limit of 4 MB.\n\nMemory limit: 64 MB", (None, 64)),
        ("The time limit for this problem is 5 seconds.", (5, None)),
        ("Time limit: 500 ms Memory limit: 1 GB", (0.5, 1024)),
    ],
)
def test_a_limit_in_the_story_is_not_the_problems(story, limits):
    statement = read_statement(markdown("A word.", "a", story=story), "statement")
    assert (statement.seconds, statement.memory_mib) == limits


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        (f"\\problemname{{Sum}}\n\\section*{{Input}}\n{PROSE}", "icpc"),
        (FORMS["kattis"], "icpc"),
        (FORMS["polygon"], "tokens"),
        (FORMS["atcoder"], None),
    ],
)
def test_outputs_are_compared_as_on_the_statements_judge(text, mode):
    assert without_draft(read_statement(text, "statement")).settings.get("compare") == mode


@pytest.mark.parametrize(
    "statement",
    sorted((ROOT / "problems").glob("*/statement.md")),
    ids=lambda path: path.parent.name,
)
def test_the_bundled_statements_accept_their_tests(statement):
    description = described(statement.read_text())
    for path in (ROOT / "testdata" / statement.parent.name).glob("*/*.in"):
        if text := path.read_text():  # no draft allows an empty input
            assert not description.fault(text), path


@pytest.mark.parametrize(
    "unit", ["$", "(", "{", "<div>", "```\n", "10^{10^{10}} ", "$9^{999999}$ ", "\\frac{", "a, "]
)
@pytest.mark.parametrize("size", [200_000, 5_000_000])
@pytest.mark.slow
def test_hostile_text_is_quickly_refused_or_ignored(unit, size):
    started = time.process_time()
    with suppress(JudgeError):
        draft(read_statement(markdown(unit * (size // len(unit)), "1"), "statement"))
    assert time.process_time() - started < 5


FRAGMENTS = [
    *PROSE.split(),
    *[
        "$",
        "`",
        "\n",
        "(",
        ")",
        "{",
        "}",
        "_",
        "^",
        "|",
        ",",
        ".",
        "…",
        "0",
        "-1",
        "/",
        "\\frac",
        "\\sum",
        "<p>",
        "</p>",
        "<pre>",
        "```",
        "第一行",
        "整数",
        "�",
        "²",
    ],
    *("\n## Input\n", "each of the next $n$ lines", "if $t=1$", "string", "$\\vdots$\n", "\ue000"),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40), st.sampled_from(["1", SAMPLE, "ab c"]))
def test_no_text_crashes_the_reader(fragments, sample):
    with suppress(JudgeError):
        draft(read_statement(markdown(" ".join(fragments), sample), "statement"))


@pytest.mark.parametrize("exponent", range(2, 19))
def test_a_pasted_power_of_ten_gets_its_exponent_back(exponent):
    statement = read_statement(f"Input\nHere k ≤ 10{exponent}.\n", "statement")
    assert statement.input == f"Here k ≤ 10^{{{exponent}}}.\n"


@pytest.mark.parametrize(
    ("copied", "read"),
    [
        *((f"k {sign} 103", f"k {sign} 10^{{3}}") for sign in "≥<>≠=⩽⩾"),
        *((f"2{sign}103 coins", f"2{sign}10^{{3}} coins") for sign in "⋅×·*+"),
        *((f"k < 2{bits}", f"k < 2^{{{bits}}}") for bits in (10, 19, 20, 30, 40, 60, 64)),
        *((f"k ≤ 2{bits}", f"k ≤ 2^{{{bits}}}") for bits in (30, 31, 32, 60, 64)),
        *((text, text) for text in ("k ≤ 101", "k ≤ 1019", "k ≤ 250", "k < 265", "k ≤ 105,000")),
        *((text, text) for text in ("room 103", "year 1010", "k ≤ 105.5", "k ≤ 2105")),
        ("k<220", "k<2^{20}"),
        ("−231≤k≤263", "−2^{31}≤k≤2^{63}"),
        ("up to 215−1 or 263-1", "up to 2^{15}−1 or 2^{63}-1"),
        ("within 10−6 or 10-12", "within 10^{-6} or 10^{-12}"),
        ("k ≤ 10^9 and m ≤ 105", "k ≤ 10^9 and m ≤ 105"),
        ("k ≤ 10**9 and m ≤ 105", "k ≤ 10^9 and m ≤ 105"),
        ("2¹⁰, 2²³, 2⁴⁵, 2⁶⁷, 2⁸⁹, 10⁻⁶", "2^{10}, 2^{23}, 2^{45}, 2^{67}, 2^{89}, 10^{-6}"),
        ("a₁₀, a₂₃, a₄₅, a₆₇, a₈₉", "a_{10}, a_{23}, a_{45}, a_{67}, a_{89}"),
        ("aᵢ, aⱼ, aₖ, aₙ, aₘ", "a_{i}, a_{j}, a_{k}, a_{n}, a_{m}"),
        *((f"x{index}", f"x_{{{index}}}") for index in "ijkmnqMNQHWKT"),
        *((f"x{index}", f"x_{{{index}}}") for index in ("12", "2n", "n−1", "i+1", "i,j", "ij")),
        *((f"a1 {dots} am", f"a_{{1}} {dots} a_{{m}}") for dots in ("⋯", "⋮", "...")),
        ("a[i], a[N], a[1]", "a_{i}, a_{N}, a_{1}"),
        ("I am in on it, and it is ok", "I am in on it, and it is ok"),
        ("u =\u0338 v", "u ≠ v"),
    ],
)
def test_pasted_scripts_are_restored(copied, read):
    assert read_statement(f"Input\nTake {copied}.\n", "statement").input == f"Take {read}.\n"


@pytest.mark.parametrize(
    ("section", "headings"),
    [
        ("input", "<<Inputs ~ Input Format ~ Input Specification ~ Input data ~ **Input:**>>"),
        ("input", "<<输入 ~ 输入描述： ~ 输入说明 ~ 【输入格式】 ~ [Input] ~ Input (stdin)>>"),
        ("output", "<<Outputs ~ Output Format ~ Output Specification ~ Output data>>"),
        ("output", "<<输出 ~ 输出格式 ~ 输出描述 ~ 输出说明>>"),
        ("interaction", "<<Interaction Protocol ~ Input and Output ~ Input/Output>>"),
        ("interaction", "<<交互 ~ 交互方式 ~ 交互格式>>"),
        ("constraints", "<<Constraint ~ Constraints and Scoring ~ 数据规模与约定>>"),
        ("constraints", "<<评测用例规模与约定 ~ 数据范围和约定 ~ 数据范围及提示>>"),
        ("hints", "<<说明/提示 ~ 说明 ~ 提示 ~ 样例解释 ~ 样例 1 说明 ~ 输入输出样例 1 解释>>"),
        ("story", "<<Problem ~ Problem Statement ~ Problem Description ~ Statement ~ Task>>"),
        ("story", "<<Description ~ 描述 ~ 题目描述 ~ 问题描述 ~ 题目背景>>"),
        ("notes", "<<Note ~ Notes ~ Hint ~ Hints ~ Scoring ~ Subtask ~ Subtasks>>"),
    ],
)
def test_a_section_is_known_by_its_heading(section, headings):
    def under(heading):
        return getattr(read_statement(f"Source\nA cup.\n{heading}\nA kite.\n", "page"), section)

    assert [each for each in spellings(headings) if under(each) != "A kite.\n"] == []


@pytest.mark.parametrize(
    "text",
    [
        "<<Partial Score ~ Explanation ~ Source ~ 来源 ~ 题目来源 ~ Hacks>>\nA cup.",
        "<<Hack Format ~ Hacking ~ Hacking format>>\nA cup.",
        r"<<对于 ~ 另有 ~ 另外 ~ 其中 ~ - >>$30\%$ 的<<数据 ~ 测试点 ~ 评测用例 ~ 分数>>，$n < 5$",
        "<<Subtask ~ 子任务 ~ 测试点 ~ 1. Subtask>> 1: $n < 5$",
        "| <<Subtask ~ Group ~ Points ~ 测试点 ~ 子任务 ~ 数据点 ~ 数据编号 ~ 分值>> | $n < 5$ |",
        "Group\t$n$\n1\t$5$",
        r"\begin{array}{cc} Group & $n < 5$ \end{array}",
        r"\begin{tabular}{cc} Group & $n < 5$ \end{tabular}",
    ],
)
def test_remarks_and_the_limits_of_some_tests_are_left_out(text):
    def read(each):
        return read_statement(f"Input\nRead $n$.\n{each}\n", "page").input.strip()

    assert [each for each in spellings(text) if read(each) != "Read $n$."] == []


def test_the_limits_of_all_tests_may_follow_those_of_some():
    for each in spellings("对于<<所有数据 ~ 全部的测试点 ~ 所有评测用例 ~ 所有输入>>，$n < 9$。"):
        text = f"## Constraints\n对于 30% 的数据，$n < 5$。{each}\n"
        assert read_statement(text, "page").constraints == f"{each}\n"


@pytest.mark.parametrize(
    "samples",
    [
        "<<Example Input ~ Input Sample ~ Input Example ~ 样例输入 ~ 输入样例 复制>>\n105\n输出样例\n7",
        "Sample Input\n105\n<<Example Output ~ Output Sample ~ Output Example ~ 样例输出>>\n7",
        "<<Sample ~ Samples ~ Sample tests ~ 输入输出样例>>\nInput\n105\nOutput\n7",
        "Sample Input\n105\nSample Output\n7\n<<Language ~ 查看 提交 ~ Codeforces (c)>>\nMore",
        "Sample Input\n105\nSample Output\n7\n<<Mathematics ~ Geometry ~ Graph Algorithms>>\nMore",
        "Sample Input\n105\nSample Output\n7\n<<Range Queries ~ Dynamic Programming>>\nMore",
        "Sample Input\n105\nSample Output\n7\n<<Introductory Problems ~ Advanced Techniques>>",
        "Sample Input\n105\nSample Output\n7\n<<Sorting and Searching ~ 解释：七 ~ 样例解释:七>>",
        "```input\n<<Sample 1: ~ Example #1 ~ 示例1 ~ Input 1 ~ 输入1>>\n105\n```\n"
        "```output\nOutput 1\n7\n<<---- ~ 解释 ~ 样例说明 ~ 在此样例中>>\n```",
    ],
)
def test_a_sample_is_known_by_its_labels(samples):
    def read(each):
        return read_statement(f"Input\nA count ($k$).\n{each}\n", "page").examples

    assert [each for each in spellings(samples) if read(each) != (("105\n", "7\n"),)] == []


@pytest.mark.parametrize(
    ("output", "examples"),
    [
        (
            "<<Output ~ Print ~ Display ~ Write>> <<a ~ one ~ the only>> <<line ~ integer ~ number>>.",
            (("a\nb\nc\n", "d\n"),),
        ),
        ("Print a line <<for each ~ for every ~ per ~ after a>> word.", ()),
        ("Print a number, <<then ~ followed by ~ next ~ otherwise>> the words.", ()),
        ("Print a number <<first ~ and two lines ~ and a second one ~ for all cases>>.", ()),
    ],
)
def test_samples_side_by_side_are_parted_if_the_output_is_one_line(output, examples):
    def read(each):
        text = f"Input\nWords.\nOutput\n{each}\nSample Input 1\tSample Output 1\na\nb\nc\nd\n"
        return read_statement(text, "page").examples

    assert [each for each in spellings(output) if read(each) != examples] == []


@pytest.mark.parametrize(
    "limits",
    [
        "Time limit<<: ~  per test case:>> <<2 s ~ 2000 milliseconds>><<, ~  | ~ ;>> Memory limit: 64 MB",
        "The time limit <<for ~ in ~ of>> this <<problem ~ task>> is 2 s. Memory limit: 64 MB",
        "时间限制：<<2 秒 ~ 2000 毫秒>><<， ~ ；>><<内存限制 ~ 空间限制>>：64 MB",
    ],
)
def test_the_wordings_of_the_limits(limits):
    def read(each):
        statement = read_statement(each, "page")
        return statement.seconds, statement.memory_mib

    assert [each for each in spellings(limits) if read(each) != (2, 64)] == []


@pytest.mark.parametrize(
    "text",
    [
        "\\subsection*{Input}\nAt most 105 \\emph{red} kites.",
        "\\begin{Input}\nAt most 105 \\emph{red} kites.\n\\end{Input}",
        "\\InputFile\nAt most 105 \\emph{red} kites.",
        "<h2>Input</h2><p>At most 105 kites.</p>",
        "<h2>Input</h2><div>At most 105 kites.</div>",
        "## 输入格式\nAt most 105 kites.",
        "Input\nAt most 105 kites.\n## Constraints",
        "Input\nAt most 105 kites.\n~~~\n3\n~~~",
        "Input\nAt most 105 kites of size $k$.",
        "Input\nAt most 105 kites of size $k_i$.",
        "Input\nAt most 105 kites ($1 \\le k$).",
    ],
)
def test_a_text_with_markup_has_lost_no_exponents(text):
    assert read_statement(text, "statement").input.startswith("At most 105 ")


@pytest.mark.parametrize("noun", ["integer", "numbers", "count", "position"])
def test_a_quoted_letter_after_a_noun_is_a_name(noun):
    text = f"## Input\nThe {noun} `k`, then `a_i` (`m ≤ 9`) and `m`."
    assert read_statement(text, "page").input == f"The {noun} $k$, then $a_i$ ($m ≤ 9$) and $m$.\n"


@pytest.mark.parametrize("word", ["the", "and", "of", "a", "an", "is", "are", "to"])
def test_a_line_that_ends_in_a_small_word_goes_on(word):
    assert read_statement(f"Input\nThen {word}\nN.", "page").input == f"Then {word} N.\n"


@pytest.mark.parametrize("heading", ["【输入格式】", "输入格式：", "**输入格式:**"])
def test_a_heading_may_share_its_line(heading):
    statement = read_statement(f"{heading}$n$\n输出格式：$m$\n数据范围：$n < 9$", "page")
    assert (statement.input, statement.output) == ("$n$\n", "$m$\n")
    assert statement.constraints == "$n < 9$\n"


def test_every_field_of_a_luogu_page_has_its_section():
    for key in ("formatO", "outputFormat"):
        statement = read_statement(luogu_page({"description": "求和。", key: "总和。"}), "page")
        assert (statement.story, statement.output) == ("求和。\n", "总和。\n")
