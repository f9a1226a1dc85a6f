"""A precompiled header saves time, and changes nothing else."""

import shutil

import pytest

from judge.execution.languages.openings import openings_of
from tests.support import needs, wait_until

pytestmark = needs("g++")
INCLUDE = "// mine\n#include <atcoder/tiny>\n"
MAIN = 'int main() { printf("%d\\n", VALUE); }\n'
LIBRARY = "#pragma once\n#include <cstdio>\n#ifndef VALUE\n#define VALUE {}\n#endif\n"


@pytest.fixture
def ready(desk):
    """A library's header, precompiled by a first run."""
    desk.env |= {
        "PREJUDGE_PRECOMPILE": "1",
        "XDG_CACHE_HOME": str(desk.root / "cache"),
        "CPLUS_INCLUDE_PATH": str(desk.root / "library"),
    }
    desk.write("library/atcoder/tiny", LIBRARY.format(3))
    assert judged(desk, INCLUDE + MAIN) == ("AC", False)
    settle(desk)
    yield desk
    settle(desk)


def settle(desk):
    wait_until(lambda: not list(desk.root.glob("cache/prejudge/headers/*.draft")))


def judged(desk, code):
    """The verdict, and whether the compiler was given a precompiled header."""
    desk.case("1")
    desk.write("a.cpp", code)
    report = desk.report("a.cpp", env={"PREJUDGE_LOG": "-"})
    return report["runs"][0]["verdict"], "'-include'" in report["text"]


def test_a_header_serves_only_the_opening_that_it_was_made_for(ready):
    assert judged(ready, INCLUDE + MAIN + "// edited") == ("AC", True)
    assert judged(ready, "/* " + INCLUDE + "*/" + MAIN) == ("CE", False)
    assert judged(ready, INCLUDE + "int main() { oops }") == ("CE", True)
    defined = '#pragma GCC optimize("O3")\n#define VALUE 4\n' + INCLUDE + MAIN
    assert judged(ready, defined) == ("WA", False)
    settle(ready)
    assert judged(ready, defined + "// edited") == ("WA", True)


@pytest.mark.slow
def test_an_opening_that_cannot_be_met_twice_is_not_precompiled(ready):
    ready.write(
        "library/atcoder/flip", "#ifdef SEEN\n#undef VALUE\n#define VALUE 4\n#endif\n#define SEEN\n"
    )
    source = INCLUDE + "#include <atcoder/flip>\n" + MAIN
    assert judged(ready, source)[0] == "AC"
    [refusal] = wait_until(lambda: list(ready.root.glob("cache/prejudge/headers/*.draft/refused")))
    assert judged(ready, source + "// edited")[0] == "AC"
    shutil.rmtree(refusal.parent)


@pytest.mark.parametrize(
    ("source", "openings"),
    [
        ("#include <cstdio>\nint x;\n#include <iostream>\n", []),
        ('#include "mine.h"\n#include <iostream>\n', []),
        ("#include <bits/../../../dev/zero>\n", []),
        ("// a \\\n#include <iostream>\n", []),
        ("#if __INCLUDE_LEVEL__\n#endif\n#include <iostream>\n", []),
        ("#ifdef A\n#include <iostream>\nint x;\n#endif\n", []),
        ("\ufeff#include <iostream> // io\r\n#define int long\r\n", ["#include <iostream>\n"]),
        (
            "#include <iostream>\nusing namespace std;\n#if A\n#include <atcoder/all>\n#endif\nint x;\n",
            [
                "#include <iostream>\nusing namespace std;\n#if A\n#include <atcoder/all>\n#endif\n",
                "#include <iostream>\n",
            ],
        ),
    ],
)
def test_openings(desk, source, openings):
    assert openings_of(desk.write("a.cpp", source.encode())) == openings


@pytest.mark.slow
def test_a_changed_header_is_never_stale(ready):
    assert judged(ready, INCLUDE + MAIN + "// edited") == ("AC", True)
    ready.write("library/atcoder/tiny", LIBRARY.format(4))
    assert judged(ready, INCLUDE + MAIN + "// edited") == ("WA", False)
    settle(ready)
    assert judged(ready, INCLUDE + MAIN + "// again") == ("WA", True)


@pytest.mark.slow
def test_a_damaged_header_costs_only_time(ready):
    [header] = ready.root.glob("cache/prejudge/headers/*/*.gch")
    header.write_bytes(header.read_bytes()[:5000])
    assert judged(ready, INCLUDE + MAIN + "// edited") == ("AC", False)
    settle(ready)
    assert judged(ready, INCLUDE + MAIN + "// again") == ("AC", True)


@pytest.mark.parametrize(
    ("pragma", "macro"), [('target("avx2")', "__AVX2__"), ('optimize("Ofast")', "__FAST_MATH__")]
)
@pytest.mark.parametrize("place", ["source", "header"])
def test_a_pragma_means_what_it_means_to_plain_gcc(ready, pragma, macro, place):
    opening = f"#pragma GCC {pragma}\n{INCLUDE}"
    judged(ready, opening + MAIN)
    settle(ready)
    assert judged(ready, opening + MAIN + "// edited") == ("AC", True)
    choice = f"int x;\n#ifdef {macro}\n#undef VALUE\n#define VALUE 4\n#endif\n"
    ready.write("choice.h", choice)
    source = opening + (choice if place == "source" else '#include "choice.h"\n') + MAIN
    ready.env["PREJUDGE_PRECOMPILE"] = "0"
    plain, _ = judged(ready, source)
    ready.env["PREJUDGE_PRECOMPILE"] = "1"
    assert judged(ready, source + "// edited")[0] == plain
