"""One search makes every check, copes with a naive reference, and says what it did."""

import re

import pytest

from tests.search.statements import READ, RIGHT, STRANGE_RULE, statement
from tests.search.support import stress, with_statement
from tests.support import needs

pytestmark = pytest.mark.slow
ARRAY = "n = io.int(1, 200_000, name='n'); io.newline(); io.ints(n, 1, {}, name='a')"
SUM = READ + "print(sum(a))"
QUADRATIC_SUM = READ + "print(sum(a[j] for i in range(n) for j in range(n) if i == j))"
SUM_IN_C = """#include <stdio.h>
int main() {
    int n, x; %s sum = 0;
    scanf("%%d", &n);
    while (n--) { scanf("%%d", &x); sum += x; }
    printf("%%lld\\n", (long long)sum);
}"""


def searched(desk, solution, *flags, **options):
    """With time enough for a loaded machine. A find ends it sooner."""
    return stress(desk, solution, *flags, "--seconds", 90, runs=None, **options)


@needs("gcc")
def test_a_brute_force_does_not_switch_off_the_overflow_at_full_size(desk):
    options = {"reference": QUADRATIC_SUM, "description": ARRAY.format(20_000), "name": "a.c"}
    report = searched(desk, SUM_IN_C % "int", **options)
    assert (report["certainty"], report["unread"]) == ("proved", [])
    assert "overflow" in report["message"] and "line 5" in report["message"]
    assert sum(map(int, report["input"].split()[1:])) >= 2**31


@needs("gcc")
def test_a_crash_names_its_line(desk):
    code = '#include <stdio.h>\nint main() {\n int n; scanf("%d", &n);\n printf("%d\\n", 99 / (n - 7));\n}'
    report = stress(desk, code, name="a.c", description="io.int(1, 9)")
    assert (report["verdict"], report["input"]) == ("RE", "7\n")
    assert re.search(r"4 │ +printf", report["text"])


@needs("gcc")
def test_a_reference_that_overflows_convicts_no_one_for_sure(desk):
    brute = ("--brute", desk.write("naive.c", SUM_IN_C % "int"))
    report = searched(desk, SUM, *brute, description=ARRAY.format(10**9))
    assert "undefined behaviour" in report["unread"][0]
    assert "unverified" in report["input_file"]


def test_an_exponential_brute_force_is_used_where_it_answers(desk):
    subsets = (
        READ + "print(max(sum(x for i, x in enumerate(a) if m >> i & 1) for m in range(1 << n)))"
    )
    wrong = READ + "print(sum(a) + (n == 7 and max(a) > 10**8 and len(set(a)) == 2))"
    report = searched(desk, wrong, reference=subsets, description=ARRAY.format(10**9))
    assert report["verdict"] == "WA" and report["input"].split()[0] == "7"


def test_only_the_value_that_slows_the_brute_force_is_kept_small(desk):
    shape = "io.int(1, 10**18, name='k'); io.int(1, 10**18, name='x')"
    read = "k, x = map(int, input().split())\n"
    linear = read + "print(sum(x for _ in range(k)))"
    report = stress(desk, read + "print(k * x)", reference=linear, description=shape, runs=1200)
    assert report["status"] == 0 and report["compared"] > 600
    assert report["compared_up_to"]["k"] < 10**9 and "x" not in report["compared_up_to"]
    assert "too much for right.py" in " ".join(report["notes"])


def test_a_brute_force_that_builds_a_table_first_is_still_asked(desk):
    slow = "import time\nwhile time.process_time() < 0.4: pass\nprint(input())"
    report = stress(desk, "print(min(int(input()), 3))", reference=slow, description="io.int(1, 4)")
    assert report["input"] == "4\n"


def test_a_brute_force_that_never_answers_is_no_pass_and_hides_no_crash(desk):
    options = {"reference": "while True: pass", "description": "io.int(1, 10**6)"}
    report = stress(desk, "print(input())", runs=60, **options)
    assert (report["status"], report["compared"]) == (0, 0)
    assert "unsure" in report["text"] and "passed" not in report["text"]
    assert searched(desk, "assert int(input()) < 10**6", **options)["verdict"] == "RE"


def test_a_checker_that_needs_no_answer_does_not_wait_for_the_brute_force(desk):
    checker = (
        "import sys\nn, got = (int(open(f).read()) for f in sys.argv[1:3])\nsys.exit(got <= n)"
    )
    flags = ("--checker", desk.write("check.py", checker))
    options = {"reference": "while True: pass", "description": "io.int(1, 10**6)"}
    report = searched(desk, "print(min(int(input()) + 1, 900_000))", *flags, **options)
    assert report["verdict"] == "WA" and 900_000 <= int(report["input"]) <= 900_001


def test_programs_that_both_print_to_files_do_not_pass(desk):
    code = "import os\nif os.path.exists('input.txt'): open('output.txt', 'w').write('1')"
    report = stress(desk, code, reference=code + "\n", description="io.int(1, 99)", runs=30)
    assert report["status"] == 2 and "prints nothing" in report["error"]
    report = stress(desk, "pass", reference="0", description="io.int(1, 99)", runs=30)
    assert report["compared"] == 0 and "passed" not in report["text"]


def test_the_summary_says_what_was_compared(desk):
    report = stress(desk, SUM, reference=SUM + "\n", description=ARRAY.format(9), runs=40)
    assert report["runs"] == 40 and report["certainty"] is None
    assert re.search(rf"compared {report['compared']} answers, up to n = \d+", report["text"])
    assert "passed" in report["text"] and "the largest inputs" in " ".join(report["notes"])


def test_a_memory_limit_that_nobody_gave_convicts_no_one(desk):
    hungry = "table = b'x' * (300 << 20); print(input())"
    report = stress(desk, hungry, description="io.int(1, 3)")
    assert report["status"] == 0 and "none was given" in " ".join(report["notes"])
    assert stress(desk, hungry, "-m", 256, description="io.int(1, 3)")["verdict"] == "MLE"


def test_a_find_is_a_case_only_if_it_is_verified(desk):
    crashes = READ + "assert n != 3\n" + RIGHT.removeprefix(READ)
    desk.case("1", "1\n5\n", "5\n")
    with_statement(desk, crashes, statement(STRANGE_RULE).partition("```input1")[0])
    report = desk.report("a.py")
    assert report["status"] == 0 and "unverified" in report["text"]
    with_statement(desk, crashes, statement().partition("```input1")[0])
    assert desk.report("a.py")["runs"][0]["verdict"] == "RE"


def test_under_an_unread_rule_shrinking_stays_like_the_samples(desk):
    desk.case("1", "5\n2 4 6 8 10\n", "30\n")
    desk.write(
        "shape.py",
        "UNREAD = ['They are even, and they rise.']\ndef describe(io):\n    " + ARRAY.format(99),
    )
    wrong = READ + "print(sum(a) + (n == 2))"
    flags = ("--description", "shape.py", "--brute", desk.write("right.py", SUM), "--output", "x")
    desk.judge(
        "shrink", desk.write("a.py", wrong), "--input", desk.write("big", "2\n40 86\n"), *flags
    )
    assert (desk.root / "x").read_text() == "2\n2 4\n"


def test_a_generator_gets_its_arguments_and_the_seed(desk):
    generator = desk.write("gen.py", "import sys; print(eval(''.join(sys.argv[1:])))")
    flags = ("--generator", generator, "--generator-args")
    for words in ("1000 +", "{seed} + 1000"):
        report = stress(
            desk, "print(input().replace('1003', '0'))", *flags, words, reference="print(input())"
        )
        assert report["input"] == "1003\n" and "--seed 3" in report["text"]


def test_a_generator_that_seeds_itself_gets_no_replay_line(desk):
    generator = desk.write("gen.py", "import os; print(int.from_bytes(os.urandom(8)))")
    report = stress(desk, "print(0)", "--generator", generator, reference="print(input())")
    assert report["found"] and "cannot be replayed" in " ".join(report["notes"])
    assert not re.search(r"(?m)^replay", report["text"])


def test_a_generator_does_not_switch_off_the_description(desk):
    flags = ("--generator", desk.write("gen.py", "import sys; print(int(sys.argv[1]) + 5)"))
    options = {"reference": "print(input())", "description": "io.int(1, 10**9)"}
    assert stress(desk, "print(max(int(input()), 2))", *flags, **options)["input"] == "1\n"


HACKED = {
    "against unordered_map": """#include <cstdio>
        #include <unordered_map>
        int main() { std::unordered_map<int, int> seen; int n, x; scanf("%d", &n);
            while (n--) { scanf("%d", &x); seen[x]++; } printf("%zu\\n", seen.size()); }""",
    "against dict": READ + "from collections import Counter; print(len(Counter(a)))",
    "against set": READ + "print(len(set(a)))",
    "against a middle pivot": """#include <cstdio>
        #include <utility>
        int a[200000];
        void quicksort(int l, int r) { int i = l, j = r, pivot = a[(l + r) / 2];
            while (i <= j) { while (a[i] < pivot) i++; while (a[j] > pivot) j--;
                if (i <= j) std::swap(a[i++], a[j--]); }
            if (l < j) quicksort(l, j); if (i < r) quicksort(i, r); }
        int main() { int n; scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", a + i);
            quicksort(0, n - 1); printf("%d\\n", a[0]); }""",
    "against SPFA": """#include <cstdio>
        #include <queue>
        #include <vector>
        int main() { int n, m, u, v, w; scanf("%d %d", &n, &m);
            std::vector<std::vector<std::pair<int, int>>> next(n + 1);
            while (m--) { scanf("%d %d %d", &u, &v, &w); next[u].push_back({v, w}); next[v].push_back({u, w}); }
            std::vector<long long> best(n + 1, 1e18); std::vector<bool> waits(n + 1);
            std::queue<int> queue; queue.push(1); best[1] = 0;
            for (; !queue.empty(); queue.pop()) { waits[u = queue.front()] = false;
                for (auto [to, cost] : next[u]) if (best[u] + cost < best[to]) {
                    best[to] = best[u] + cost; if (!waits[to]) waits[to] = true, queue.push(to); } }
            printf("%lld\\n", best[n]); }""",
}
GRAPH = """
n = io.int(2, 100_000); m = io.int(n - 1, min(200_000, n * (n - 1) // 2))
io.graph(n, m, weight=(1, 10**9), connected=True)
"""


@needs("g++")
@pytest.mark.parametrize("shape", HACKED)
def test_the_common_hacks_are_tried(desk, shape):
    name = "a.cpp" if "#include" in HACKED[shape] else "a.py"
    description = GRAPH if "SPFA" in shape else ARRAY.format(10**9)
    flags = ("--time-limit", 0.7, *(("--language", "python") if name == "a.py" else ()))
    report = searched(desk, HACKED[shape], *flags, name=name, description=description)
    assert report["verdict"] == "TLE" and shape in report["text"]
