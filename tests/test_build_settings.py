"""The user's flags, libraries and debugging switches, and what the compiler has to say."""

import pytest

from tests.support import needs

USES_LIBRARY = """\
#include <three.h>
#include <stdio.h>
int main() {
#ifdef LOCAL
    fputs("debugging", stderr);
    return 1;
#endif
    printf("%d\\n", THREE + OFFSET);
}
"""


@needs("gcc")
def test_flags_include_folders_and_local(desk):
    desk.write("my library/three.h", "#define THREE 2\n")
    desk.write("prejudge.toml", '[languages.c]\nflags = "-DOFFSET=1"\ninclude = "my library"\n')
    assert desk.first_case(USES_LIBRARY, name="a.c")["verdict"] == "AC"
    local = desk.first_case(USES_LIBRARY, "--local", name="a.c")
    assert "debugging" in local["text"]
    assert "a.c --local --case 1" in local["text"]


def test_python_gets_its_library_and_its_flags(desk):
    desk.write("lib/three.py", "import os\nTHREE = 3 * int(os.environ['LOCAL'])\n")
    desk.write("prejudge.toml", '[languages.python]\nflags = ["-O"]\ninclude = ["lib"]\n')
    source = "from three import THREE\nassert False\nprint(THREE)"
    assert desk.first_case(source, "--local")["verdict"] == "AC"


@pytest.mark.parametrize(
    "compiler", [pytest.param(name, marks=needs(name)) for name in ("g++", "clang++")]
)
def test_only_likely_bugs_are_warned_of_also_from_the_cache(desk, compiler):
    desk.write(
        "prejudge.toml", f'[languages.cpp]\ncompile = "{compiler} -O2 -o {{binary}} {{sources}}"'
    )
    desk.case("1")
    desk.write(
        "a.cpp",
        """\
        #include <cstdio>
        int unused(int a, int b) { int idle; return a + b >> 1; }
        int forgets(int a) { if (a > 5) return 1; }
        int main() { long long n = 0; std::scanf("%d", &n); std::puts("3"); }
        """,
    )
    for _ in range(2):
        warnings = desk.report("a.cpp")["runs"][0]["warnings"]
        assert [warning.split()[0] for warning in warnings] == ["a.cpp:3:", "a.cpp:4:"]


@pytest.mark.slow
@needs("cargo")
def test_a_file_in_a_cargo_project_builds_with_its_crates(desk):
    desk.write("three/Cargo.toml", '[package]\nname = "three"\nversion = "0.1.0"\n')
    desk.write("three/src/lib.rs", "pub const THREE: i32 = 3;")
    desk.write(
        "round/Cargo.toml",
        '[package]\nname = "round"\nversion = "0.1.0"\n[dependencies]\nthree = { path = "../three" }\n',
    )
    desk.write("round/src/bin/a.rs", 'fn main() { println!("{}", three::THREE); }')
    desk.write("round/src/bin/b.rs", "this one is not finished")
    desk.case("1")
    assert desk.report("round/src/bin/a.rs", "--tests", "tests")["ok"]
    desk.write("three/src/lib.rs", "pub const THREE: i32 = 4;")
    assert desk.report("round/src/bin/a.rs", "--tests", "tests")["runs"][0]["verdict"] == "WA"


@needs("gcc")
def test_a_library_that_is_not_utf_8_is_not_garbled(desk):
    desk.write("yes.h", 'const char *YES = "是";\n'.encode("gbk"))
    done = desk.judge("bundle", desk.write("a.c", '#include "yes.h"\nint main() {}').name)
    assert done.returncode == 0 and 'YES = "是"' in done.stdout


@needs("pypy3")
def test_pypy_shares_the_library_of_python(desk):
    desk.write("lib/three.py", "THREE = 1 + 2\n")
    desk.write("prejudge.toml", '[languages.python]\ninclude = "lib"\n')
    desk.write("a.py", "from three import THREE\nprint(THREE)")
    assert "1 + 2" in desk.judge("bundle", "a.py", "--interpreter", "pypy3").stdout
