import pytest

from judge.execution.languages.java_names import find_main_class, rename_main_class
from judge.sites.bundling.python_versions import too_new


def objections(text, version):
    return [f"line {line}: {fault}" for line, fault in too_new(text, version)]


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("match 1:\n    case 1: pass\n", "3.10"),
        ("x = 1\ndef f(a: list[int]): pass\n", "line 2: list[...] needs Python 3.9"),
        ("def f() -> int | None: pass\n", "X | None needs Python 3.10"),
        ("from functools import cache\n", "functools.cache needs Python 3.9"),
        ("import math\nmath.lcm(1)\n", "line 2: math.lcm"),
        ("(5).bit_count()\n", ".bit_count needs Python 3.10"),
    ],
)
def test_what_would_fail_on_python_3_8(text, objection):
    (found,) = objections(text, (3, 8))
    assert objection in found


@pytest.mark.parametrize(
    "text",
    [
        "if (n := 1): print(f'{n=}', f\"{ {'k': 1}['k'] }\", '\\d')\n",
        "from __future__ import annotations\ndef f(a: list[int]) -> dict[int, int]: pass\n",
        "def f():\n    a: list[int] = []\n",
        "list = [1]\nprint(list[0])\n",
        "try:\n    import helper\n    from math import lcm\nexcept ImportError:\n    pass\n",
        "import heapq, numpy\n",
        "class Bits:\n    def bit_count(self): pass\nBits().bit_count()\n",
    ],
)
def test_what_runs_on_python_3_8(text):
    assert objections(text, (3, 8)) == []


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("from heapq import heappush_max\n", "heapq.heappush_max needs Python 3.14"),
        ("from heapq import *\nheappop_max([1])\n", "line 2: heapq.heappop_max"),
        ("import heapq as hq\nhq.heapify_max([])\n", "line 2: heapq.heapify_max"),
        ("map(max, [], [], strict=True)\n", "map(strict=) needs Python 3.14"),
        ("class Node:\n    def next(self) -> Node: pass\n", "line 2: Node is not defined yet"),
        ("class Node:\n    left: Node | None\n", "line 2: Node is not defined yet"),
        ("def f(a: Node): pass\nclass Node: pass\n", "line 1: Node is not defined yet"),
        ("def f(a: List[int]): pass\n", "line 1: List is not defined yet"),
        ("def f():\n class N:\n  def g(s, t: N): pass\n", "line 3: N is not defined yet"),
        ("from __future__ import annotations\nclass Node:\n    left: Node\n", None),
        ("class Node:\n    def f(self) -> 'Node':\n        a: Node = self\n", None),
        ("def f():\n    def g(a: Node): pass\nclass Node: pass\ndef h(a: Node): pass\n", None),
        ("from typing import *\ndef f(a: List[int]): pass\n", None),
        ("from heapq import *\ndef heappush_max(h, x): pass\nheappush_max([], 1)\n", None),
    ],
)
def test_what_needs_python_3_14(text, objection):
    found = objections(text, (3, 13))
    assert objection in found[0] if objection else found == []
    assert objections(text, (3, 14)) == []


def test_quotes_reused_in_an_f_string():
    text = 'd = {}\nprint(f"{d["k"]}")\n'
    try:
        compile(text, "", "exec")
    except SyntaxError:
        pytest.skip("this Python refuses them too")
    assert "line 2" in objections(text, (3, 8))[0]
    assert objections(text, (3, 12)) == []


def test_the_java_class_is_renamed_in_code_only():
    text = """class Pair { char c = '{'; }  // class Sol { void main( }
public class Sol { static class In {}
  public static void main(String[] a) { new Sol(); say("Sol", Solver.x); } }"""
    assert find_main_class(text).name == "Sol"
    renamed = text.replace("public class Sol", "public class Main").replace("new Sol", "new Main")
    assert rename_main_class(text, "Main") == renamed
