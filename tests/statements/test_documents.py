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
from tests.statements.composing import accepts, described, markdown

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
