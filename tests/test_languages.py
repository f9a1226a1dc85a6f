"""Real compilers, and the cache in front of them."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support import ADD, needs, needs_sandbox, verdicts, wait_until

# Each reads a mode: 0 prints 3 after making plenty of garbage, 1 crashes on line 3, 2 hoards memory.
PROGRAMS = {
    ("gcc", "a.c", "Assertion"): r"""#include <assert.h>
        #include <stdio.h>
        int main() { int n; scanf("%d", &n); assert(n != 1);
        static volatile char kept[300 << 20];
        for (int i = 0; n && i < 300 << 20; i += 4096) kept[i] = 1;
        puts("3"); }""",
    ("g++", "a.cpp", "std::out_of_range"): r"""#include <cstdio>
        #include <vector>
        int main() { int n; std::scanf("%d", &n); std::vector<char> v(n == 2 ? 300 << 20 : 1, 3);
        std::printf("%d\n", v.at(n)); }""",
    ("javac", "two-sum.java", "ArithmeticException at line 3"): """package a.b; // public class No
        public class Answer { public static void main(String[] a) throws Exception {
        int n = System.in.read() - '0'; int x = 1 / (n - 1); byte[][] kept = new byte[300][];
        for (int i = 0; i < 300; i++) kept[n == 2 ? i : 0] = new byte[1 << 20];
        System.out.println(deep(200000)); }
        static int deep(int n) { return n == 0 ? 3 : deep(n - 1); } public static class Inner {} }""",
    ("rustc", "two sum.rs", "index out of bounds at line 3"): """fn main() {
        let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
        let n: usize = s.trim().parse().unwrap(); let v = std::hint::black_box(vec![3u8; 1 + n / 2 * 300_000_000]); let x = v[n];
        println!("{}", x); }""",
    ("go", "a.go", "at line 3: index out of range"): """package main
        import "fmt"
        func main() { var n int; fmt.Scan(&n); _ = []int{0}[n%2]; kept := make([][]byte, 300)
        for i := range kept { b := make([]byte, 1<<20); for j := 0; j < len(b); j += 4096 { b[j] = 1 }; kept[i*n/2] = b }
        fmt.Println(3 * kept[0][0]) }""",
    ("node", "a.js", "TypeError at line 3"): """const n = +require('fs').readFileSync(0, 'utf8');
        const kept = [], deep = (d) => d ? deep(d - 1) : 3;
        if (n == 1) null.x;
        for (let i = 0; i < 300; i++) kept[n ? i : 0] = new Array(1 << 17).fill(0.5);
        console.log(deep(100000));""",
    ("ruby", "a.rb", "at line 3: ZeroDivisionError"): """n = gets.to_i
        def deep(d) = d == 0 ? 3 : deep(d - 1)
        1 / (n - 1)
        kept = Array.new(n * 150) { "x" * (1 << 20) }
        puts deep(100000)""",
    ("mcs", "a.cs", "DivideByZeroException at line 3"): """using System;
        class A { static int Deep(int d) { return d == 0 ? 3 : Deep(d - 1); } static void Main() {
        int n = Console.Read() - '0'; var kept = new byte[300 + 1 / (n - 1)][];
        for (int i = 0; i < n * 140; i++) { kept[i] = new byte[1 << 20]; for (int j = 0; j < 1 << 20; j += 4096) kept[i][j] = 1; }
        Console.WriteLine(Deep(100000)); GC.KeepAlive(kept); } }""",
    (
        "fpc",
        "a b.pas",
        "division by zero at line 3",
    ): """var n, i: longint; kept: array[0..300000000] of byte;
        begin readln(n);
        kept[0] := 3 div (1 - n);
        for i := 1 to n * 30000 do kept[i * 4096] := 1;
        writeln(kept[0]) end.""",
}


@pytest.mark.parametrize(
    "where", ["--no-sandbox", pytest.param("--sandbox", marks=[needs_sandbox, pytest.mark.slow])]
)
@pytest.mark.parametrize(
    "key", [pytest.param(key, marks=needs(key[0]), id=key[0]) for key in PROGRAMS]
)
@pytest.mark.slow
def test_language_passes_crashes_and_runs_out_of_memory(desk, key, where):
    _, name, crash = key
    for mode in "012":
        desk.case(mode, mode)
    desk.write(name, PROGRAMS[key])
    report = desk.report(name, "-m", 64, "-t", 20, where)
    assert verdicts(report) == {"0": "AC", "1": "RE", "2": "MLE"}, report["text"]
    assert crash in report["runs"][0]["cases"][1]["message"]


@needs("pypy3")
@pytest.mark.parametrize("flags", [["--interpreter", "pypy3"], ["--language", "pypy"]])
def test_picking_the_interpreter(desk, flags):
    desk.case("1", answer="pypy\n")
    source = "import sys; print(sys.implementation.name)"
    assert desk.first_case(source, *flags, "-m", 2048)["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.py", "print(\n1 +", "SyntaxError"),
        pytest.param("a.c", "int main() { oops; }", "a.c:1:14", marks=needs("gcc")),
        pytest.param("x.java", "public class A { oops }", "x.java:1", marks=needs("javac")),
    ],
)
def test_a_compile_error_shows_the_compilers_words(desk, name, source, words):
    desk.case("1")
    report = desk.report(desk.write(name, source).name)
    assert (report["status"], report["runs"][0]["verdict"]) == (1, "CE")
    assert words in report["text"]


def test_a_missing_compiler_says_what_to_install(desk):
    case = desk.first_case("int main() {}", name="a.cpp", env={"PATH": str(desk.root)})
    assert case["status"] == 2
    assert "apt install g++" in case["text"]


@needs("g++")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("int *p = new int[2]; p[n + 1] = 1;", "heap-buffer-overflow"),
        ("n += 2147483647;", "overflow"),
        ("std::vector<int> v(1); v[n] = 1;", "size()' failed"),
    ],
)
@pytest.mark.slow
def test_debug_shows_the_faulting_line(desk, line, words):
    desk.case("1", "0\n")
    desk.case("2", "1\n")
    desk.write(
        "a.cpp",
        f'#include <cstdio>\n#include <vector>\nint main() {{ int n; scanf("%d", &n); {line}\nputs("3"); }}',
    )
    report = desk.report("a.cpp", "--debug", "-m", 16)
    assert verdicts(report) == {"1": "AC", "2": "RE"}
    assert f"{words} at line 3" in report["runs"][0]["cases"][1]["message"]


@pytest.fixture
def counted(desk):
    """A C program built by a compiler of our own, which counts its builds."""
    compiler = desk.write(
        "cc", f'#!/bin/sh\n[ "$1" = --version ] || echo >> "{desk.root}/builds"\nexec gcc "$@"\n'
    )
    compiler.chmod(0o755)
    desk.write(
        "prejudge.toml",
        f"[languages.c]\ncompile = \"'{compiler}' -Ilib -DB=2 -o {{binary}} {{sources}}\"",
    )
    desk.write(
        "a.c", '#include <stdio.h>\n#include "near.h"\nint main() { printf("%d\\n", A + B); }'
    )
    desk.write("near.h", "#include <far.h>")
    desk.write("lib/far.h", "#define A 1")
    desk.case("1")
    return lambda: len((desk.root / "builds").read_text())


@needs("gcc")
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.c", "A + B", "A - B"),
        ("lib/far.h", "1", "5"),
        ("prejudge.toml", "B=2", "B=3"),
        ("cc", 'gcc "$@"', 'gcc "$@" -UB -DB=7'),
    ],
)
@pytest.mark.slow
def test_a_stale_binary_never_runs(desk, counted, name, old, new):
    assert [desk.report("a.c")["ok"] for _ in range(2)] == [True, True]
    assert counted() == 1
    path = desk.root / name
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert verdicts(desk.report("a.c")) == {"1": "WA"}


@needs("gcc")
def test_judges_at_once_share_the_cache(desk, counted):
    judges = [desk.start("run", "a.c") for _ in range(3)]
    assert [(judge.communicate()[1], judge.returncode) for judge in judges] == [("", 0)] * 3
    builds = counted()
    assert desk.report("a.c")["ok"]
    assert counted() == builds


def test_an_unusable_cache_only_costs_time(desk):
    blocked = desk.write("not-a-folder", "")
    assert desk.first_case(ADD, env={"XDG_CACHE_HOME": str(blocked)})["verdict"] == "AC"


@needs("awk")
def test_a_user_can_add_a_language(desk):
    desk.case("1")
    desk.write("a.awk", "{ print $1 + $2 }")
    assert "no language is set up for '.awk'" in desk.report("a.awk")["text"]
    desk.write(
        "config/prejudge/config.toml",
        '[languages.awk]\nextensions = ["awk"]\nrun = "awk -f {source}"',
    )
    assert desk.report("a.awk", env={"XDG_CONFIG_HOME": str(desk.root / "config")})["ok"]


@pytest.mark.parametrize(("name", "compiler"), [("a.kt", "kotlinc"), ("a.rs", "rustc")])
def test_a_broken_toolchain_is_not_a_compile_error(desk, name, compiler):
    for program in (compiler, "java"):
        desk.write(f"bin/{program}", "#!/bin/sh\nexec /nowhere").chmod(0o755)
    case = desk.first_case("", name=name, env={"PATH": str(desk.root / "bin")})
    assert case["status"] == 2
    assert f"{compiler} does not work" in case["text"]


def test_a_problem_named_like_a_standard_module_breaks_nothing(desk):
    for name in ("numbers", "add"):
        desk.problem(name, solution="import fractions\n" + ADD)
    assert desk.report()["ok"]


def test_included_files_do_not_replace_the_entry_point(desk):
    desk.problem("sum", solution="import library; print(library.THREE)")
    desk.write("problems/sum/include/python3/library.py", "THREE = 3")
    assert desk.report()["ok"]


@pytest.mark.parametrize(
    ("line", "loaded"),
    [
        ("import math", False),
        ("import rich", True),
        ("def unused(): from rich import text", True),
        ("stop = exit", True),
        ("__import__('rich')", True),
    ],
)
def test_installed_packages_load_only_for_a_solution_that_may_need_them(desk, line, loaded):
    desk.case("1", answer=f"{loaded}\n")
    assert desk.first_case(f"import sys\n{line}\nprint('site' in sys.modules)")["verdict"] == "AC"


DAMAGES = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "no permissions": lambda path: path.chmod(0o600),
    "gone": lambda path: path.unlink(),
}


@needs("gcc")
@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("files", ["*/program", "*.read"])
def test_a_damaged_cache_costs_one_build(desk, counted, damage, files):
    desk.env["XDG_CACHE_HOME"] = str(desk.root / "cache")
    assert desk.report("a.c")["ok"]
    [path] = desk.root.glob(f"cache/prejudge/builds/{files}")
    DAMAGES[damage](path)
    assert [desk.report("a.c")["ok"] for _ in range(2)] == [True, True]
    assert counted() <= 2


@needs("gcc")
def test_emptying_the_cache_disturbs_no_run(desk):
    desk.env["XDG_CACHE_HOME"] = str(desk.root / "cache")
    started, cleared = desk.root / "started", desk.write("cleared", "")
    desk.case("1")
    desk.case("2")
    waits = f'fopen("{started}", "w"); while (access("{cleared}", 0)) usleep(1000);'
    desk.write(
        "a.c", f'#include <stdio.h>\n#include <unistd.h>\nint main() {{ {waits} puts("3"); }}'
    )
    assert desk.report("a.c")["ok"]
    started.unlink()
    cleared.unlink()
    run = desk.start("run", "a.c", "-j", 1, "-t", 20)
    wait_until(started.exists)
    assert "builds: 0" in desk.judge("cache", "--clear").stdout
    cleared.touch()
    assert "2 of 2" in run.communicate()[0]


GREETINGS = {
    "javac": (
        "Main.java",
        'public class Main { public static void main(String[] a) { System.out.println("你好"); } } // 注释',
    ),
    "go": ("a.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println("你好") } // 注释'),
    "rustc": ("a.rs", 'fn main() { println!("你好"); } // 注释'),
    "g++": ("a.cpp", '#include <cstdio>\nint main() { puts("你好"); } // 注释'),
    "mcs": ("a.cs", 'class A { static void Main() { System.Console.WriteLine("你好"); } } // 注释'),
    "ruby": ("a.rb", "puts gets.chars.first(2).join"),
}


@pytest.mark.slow
@pytest.mark.parametrize("tool", [pytest.param(tool, marks=needs(tool)) for tool in GREETINGS])
def test_a_chinese_folder_needs_no_locale(desk, tool):
    name, source = GREETINGS[tool]
    desk.case("1", "你好吗\n", "你好\n", folder="作业/test")
    desk.write(f"作业/{name}", source)
    (desk.root / "临时").mkdir()
    report = desk.report(
        f"作业/{name}", "-t", 20, env={"LC_ALL": "C", "TMPDIR": str(desk.root / "临时")}
    )
    assert report["ok"], report["text"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tool", "encoding"),
    [
        pytest.param(tool, encoding, marks=needs(tool))
        for tool in ("javac", "go", "rustc", "g++")
        for encoding in ("utf-8-sig", "utf-16", "gbk")
        if (tool, encoding) != ("g++", "gbk")  # it takes the bytes of a string as they are
    ],
)
def test_a_source_builds_however_it_was_saved(desk, tool, encoding):
    name, source = GREETINGS[tool]
    desk.case("1", answer="你好\n")
    desk.write(name, source.encode(encoding))
    report = desk.report(name, "-t", 20)
    assert report["ok"], report["text"]


def java_version():
    said = subprocess.run(["javac", "-version"], capture_output=True, text=True)
    return int(re.search(r"\d+", said.stdout + said.stderr)[0])


@needs("javac")
@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "with_older_java"),
    [
        (
            "public record Pair(int a) {}\nvoid main() { IO.println(new Pair(3).a()); }",
            "needs Java 25",
        ),
        ("void main(String[] a) { System.out.println(3); }", "needs Java 25"),
        ("class Sum { void main() { System.out.println(3); } }", "main(String[])"),
    ],
)
def test_javas_short_main(desk, source, with_older_java):
    desk.case("1")
    report = desk.report(desk.write("two-sum.java", source).name, "-t", 20)
    assert report["ok"] if java_version() >= 25 else with_older_java in report["text"]


@needs("gcc")
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("-lnowhere", "does not build"),
        ("-include $here/fails.h", "fails when it starts"),
        pytest.param("-include $here/hangs.h", "hangs when it starts", marks=pytest.mark.slow),
    ],
)
def test_broken_sanitizers_are_not_the_solutions_fault(desk, fault, words):
    start = "#include <unistd.h>\n__attribute__((constructor)) static void start() {{ {}; }}"
    desk.write("fails.h", start.format("_exit(1)"))
    desk.write("hangs.h", start.format("sleep(30)"))
    script = f"""#!/bin/sh
        here='{desk.root}'
        case "$*" in *-fsanitize*) echo >> $here/tries; set -- "$@" {fault};; esac
        exec {shutil.which("gcc")} "$@"
    """
    desk.write("bin/gcc", script).chmod(0o755)
    desk.env["PATH"] = f"{desk.root / 'bin'}{os.pathsep}{desk.env['PATH']}"
    for _ in range(2):
        case = desk.first_case(
            '#include <stdio.h>\nint main() { puts("3"); }', "--debug", name="a.c"
        )
        assert case["status"] == 2
        assert f"sanitizers here: even an empty program {words}" in " ".join(case["text"].split())
    assert (desk.root / "tries").read_text() == "\n"


@needs("gcc")
@pytest.mark.parametrize(("comment", "encoding"), [("真誠", "gbk"), ("機能", "shift_jis")])
def test_a_comments_last_letter_swallows_no_line(desk, comment, encoding):
    source = f'#include <stdio.h>\nint main() {{ // {comment}\r\nputs("3");\n}}'.encode(encoding)
    assert desk.first_case(source, name="a.c")["verdict"] == "AC"
