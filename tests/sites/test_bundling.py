"""Libraries in Python, Java and Rust, and `judge bundle`. Headers have a file of their own."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.sites.bundling.parts import Trim
from judge.sites.bundling.trimming import JAVA, PYTHON, RUST, C, code_only, trimmed
from tests.sites.stand_ins import Kattis, OpenJudge
from tests.support import ADD, needs, needs_sandbox

TRICKY = r'''
"""About it."""
TEXT = """a

# b\\n\'\'\'"""  # a comment
def size():
    """Only this."""
    return len(TEXT)
def nothing():
    """Or only this."""
'''


@pytest.fixture
def output_alone(tmp_path_factory):
    def run(text):
        folder = tmp_path_factory.mktemp("alone")
        (folder / "a.py").write_text(text, encoding="utf-8")
        command = [sys.executable, "-I", "-S", "a.py"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


def test_python_modules_and_packages(desk, bundled, output_alone, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(desk.root / "far"))
    desk.write("far/graphs/__init__.py", "from .flow import cut\n__all__ = ['cut', 'trees']")
    desk.write("far/graphs/flow.py", "from . import trees\nname = 'flow'\ncut = trees.name")
    desk.write("far/graphs/trees.py", "name = 'trees'\nif __name__ == '__main__': print('no')")
    desk.write("far/graphs/unused.py", "UNUSED = 1")
    desk.write("lib/folder/late.py", "name = 'late'")
    desk.write("work/tricky.py", TRICKY)
    desk.write("work/debug.py", "print('DEBUGGING')")
    desk.write("work/heapq.py", "SHADOW = 1")
    source = """\
        from __future__ import annotations
        import os, sys
        sys.path.append(os.path.join(os.path.dirname(__file__), "..", "lib"))
        from graphs import *
        import tricky as t
        try:
            import debug
        except ImportError:
            pass
        def main():
            import folder.late, graphs.flow, heapq
            print(cut, trees.name, graphs.flow.name, folder.late.name, t.size())
        if __name__ == "__main__":
            main()
    """
    text = bundled(desk.write("work/a.py", source))
    assert output_alone(text) == "trees trees flow late 11\n"
    assert not any(word in text for word in ("UNUSED", "DEBUGGING", "SHADOW"))


def test_a_python_library_is_trimmed_to_fit(desk, bundled, configure, output_alone):
    configure('[sites."oj.example.org"]\nsize_limit = 1000')
    desk.write("tricky.py", TRICKY + "# padding\n" * 100)
    path = desk.write("a.py", "import tricky  # mine\nprint(tricky.size())")
    text = bundled(path, "--url", "oj.example.org/1")
    assert output_alone(text) == "11\n" and "# mine" in text and "About" not in text


def test_python_is_judged_without_its_neighbours_or_its_path(judge, site, desk, monkeypatch):
    server = site(OpenJudge)
    monkeypatch.setenv("PYTHONPATH", str(desk.write("lib/three.py", "x = 3").parent))
    desk.write("solutions/add.py", "print(__import__('thr' + 'ee').x)")
    done = judge("submit", "add", "-y")
    assert done.status == 1 and "No module named 'three'" in done.text
    desk.write("solutions/add.py", "from three import x\nprint(x)")
    assert judge("submit", "add", "-y").status == 0 and "x = 3" in server.submissions[0][1]
    desk.write("lib/three.py", "\nfrom functools import cache\nx = 3")
    assert "line 2 of lib/three.py: functools.cache needs" in judge("submit", "add", "-y").text
    site(OpenJudge, 'provides = ["three"]')
    done = judge("submit", "add", "--dry-run")
    assert done.status == 0 and "Library" not in done.text, done.text


def test_python_is_judged_without_the_packages_that_only_we_have(judge, site, desk):
    site(OpenJudge)
    guarded = "import os\nif 'LOCAL' in os.environ:\n    import yaml\n"
    tried = "try:\n    import yaml\n    print(4)\nexcept ImportError:\n    print(3)\n"
    desk.write("solutions/add.py", guarded + tried)
    assert judge("submit", "add", "--dry-run").status == 0
    site(OpenJudge, 'provides = "yaml"')
    desk.write("solutions/add.py", "import yaml\nprint(yaml.safe_load('3'))")
    assert judge("submit", "add", "--dry-run").status == 0


def test_a_cache_that_cannot_be_written_stops_nothing(judge, site, desk, monkeypatch):
    site(OpenJudge)
    monkeypatch.setenv("XDG_CACHE_HOME", str(desk.write("a-file", "")))
    assert judge("submit", "add", "-y").status == 0


def test_with_no_compiler_it_can_still_be_forced(judge, site, desk):
    server = site(OpenJudge)
    desk.write("prejudge.toml", '[languages.cpp]\ncompile = "g++-0 -o {binary} {sources}"')
    path = desk.write("solutions/add.cpp", "#include <cstdio>\n")
    assert "'g++-0' was not found" in judge("bundle", path).text
    assert judge("submit", path, "-y", "--force").status == 0 and server.submissions


@needs_sandbox
def test_the_sandbox_shows_our_copy_of_what_the_judge_provides(judge, site, desk):
    site(OpenJudge, f"provides = ['three']\n[languages.python]\ninclude = '{desk.root}/lib'")
    desk.write("lib/three/__init__.py", "x = 3")
    desk.write("solutions/add.py", "from three import x\nprint(x)")
    done = judge("submit", "add", "--dry-run", "--sandbox")
    assert done.status == 0 and "Library" not in done.text, done.text


def test_what_cannot_be_bundled_is_refused_by_name(judge, desk):
    done = judge("bundle", desk.write("a.py", "import os\nimport selectolax.lexbor"))
    assert done.status == 1 and "line 2: selectolax has compiled parts" in done.text
    done = judge("bundle", desk.write("a.js", "\nconst lib = require('./lib.js')"))
    assert done.status == 1 and "line 2: the local file ./lib.js cannot be" in done.text
    done = judge("bundle", desk.write("a.rs", 'const X: &[u8] = include_bytes!("x.bin");'))
    assert done.status == 1 and 'include_bytes!("x.bin") cannot be' in done.text


@pytest.mark.slow
@needs("javac")
def test_java_loses_its_package_and_gains_its_neighbours(judge, site, desk):
    server = site(Kattis)
    source = """\
        package solutions; // mine
        import util.Ints;
        public class Sum {
            public static void main(String[] a) {
                int B = util.Ints.one();
                System.out.println(B + Lib.two() * Ints.one());
            }
        }
    """
    desk.write(
        "solutions/Lib.java",
        "package solutions;\npublic final class Lib { static int two() { return 2; } }",
    )
    desk.write("solutions/B.java", "package solutions;\nclass B { another problem }")
    desk.write(
        "util/Ints.java",
        "package util;\nimport java.util.*;\n"
        "public class Ints { public static int one() { return Arrays.asList(5).size(); } }",
    )
    done = judge("submit", desk.write("solutions/add.java", source), "-y")
    assert done.status == 0, done.text
    assert server.requests[1].form["mainclass"] == "Sum"
    text = server.submissions[0][1]
    assert "package" not in text and "class B" not in text and "// mine" in text
    path = desk.write("solutions/add.java", source.replace("util.Ints;", "static util.Ints.*;"))
    assert "line 2: the import of util.Ints.* cannot be bundled" in judge("bundle", path).text


def test_a_java_or_kotlin_file_alone_loses_its_package(bundled, desk):
    java = "package a.b;\n// package c;\nclass A {}\n"
    assert bundled(desk.write("A.java", java)) == "\n// package c;\nclass A {}\n"
    assert bundled(desk.write("a.kt", "package a.b\nfun main() {}\n")) == "\nfun main() {}\n"


@pytest.mark.slow
@needs("rustc")
def test_rust_modules(judge, site, desk):
    server = site(Kattis, "size_limit = 700")
    files = {
        "solutions/maths.rs": "/* a /* nested */ comment */\npub mod one;\n"
        f"#[cfg(test)]\nmod tests {{ fn x() {{ {'x();' * 200} }} }}",
        "solutions/maths/one.rs": 'pub fn get<\'a>() -> usize { include_str!("text").len() }',
        "solutions/maths/text": '"',
        "solutions/outer/inner/mod.rs": 'pub const X: usize = include!("sum.rs") * 1; // mod no;',
        "solutions/outer/inner/sum.rs": "2 - 1",
        "lib/far.rs": 'include!("items.rs");',
        "lib/items.rs": "pub const Y: usize = 1;",
    }
    for name, text in files.items():
        desk.write(name, text)
    source = """\
        mod maths;
        mod outer { pub(crate) mod inner; }
        #[path = "../lib/far.rs"]
        mod far;
        #[cfg(windows_only)] mod missing;
        fn main() { println!("{}", maths::one::get() + outer::inner::X + far::Y); }
    """
    done = judge("submit", desk.write("solutions/add.rs", source), "-y")
    assert done.status == 0 and "7 files, without comments" in done.text, done.text
    assert "mod tests" not in server.submissions[0][1]


@pytest.mark.slow
@needs("cargo")
def test_a_crate_is_left_to_a_judge_that_has_it_and_else_refused(judge, site, desk):
    site(Kattis, 'provides = ["three"]')
    package = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'
    desk.write("three/Cargo.toml", package.format("three"))
    desk.write("three/src/lib.rs", "pub const X: i32 = 3;")
    desk.write("Cargo.toml", package.format("a") + '[dependencies]\nthree = { path = "three" }')
    path = desk.write("src/main.rs", 'use three::X;\nfn main() { println!("{X}"); }')
    done = judge("submit", path, "--problem", "add", "--dry-run")
    assert done.status == 0, done.text
    assert "the crate three cannot be bundled" in judge("bundle", path).text


def test_output_replaces_an_earlier_bundle_but_no_work(judge, desk):
    desk.problem()
    for _ in range(2):
        assert judge("bundle", "add", "--output", "out.py") == (0, "")
    assert (desk.root / "out.py").read_text() == ADD
    desk.write("out.py", "edited")
    for name in ("out.py", "solutions/add.py", "testdata/add/sample/1.in", "solutions"):
        assert judge("bundle", "add", "--output", name).status == 2
    assert (desk.root / "out.py").read_text() == "edited"


@given(
    st.lists(st.sampled_from([*"\"'\\\n #aR(){", "//", "/*", "*/", '"""', "r#"])).map("".join),
    st.sampled_from([C, JAVA, RUST, PYTHON]),
)
def test_any_text_can_be_scanned(text, syntax):
    code = code_only(text, syntax)
    assert all(after == before or after == " " for before, after in zip(text, code, strict=True))
    assert code.count("\n") == text.count("\n")
    assert set(trimmed(text, syntax, Trim.INDENTATION)) <= set(text + " \n")
