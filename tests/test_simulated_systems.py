"""What macOS and WSL do differently, imitated on Linux."""

import os
import shutil
import subprocess
import sys

import pyperclip
import pytest

from judge.execution.browser import open_in_browser
from judge.execution.languages.c_compilers import fitted_command
from judge.sites.submitting.desktop import copy_to_clipboard
from tests.support import needs, needs_sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the imitations are for Linux")

# As macOS treats a Python that was linked with a stack size. Other programs may set the limit.
REFUSAL = r"""
    #define _GNU_SOURCE
    #include <errno.h>
    #include <string.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int setrlimit(int kind, const void *limit) {
        if (kind == 3 && strstr(program_invocation_short_name, "python")) return errno = EINVAL, -1;
        return syscall(SYS_prlimit64, 0, kind, limit, 0);
    }
    int setrlimit64(int kind, const void *limit) { return setrlimit(kind, limit); }
"""
DEEP = """
    #include <stdio.h>
    int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 3; }
    int main() { printf("%d\\n", dive(40000)); }
"""
CONTEST_STYLE = """
    #include <bits/stdc++.h>
    using namespace std;
    int main() {
        long long a, b;
        cin >> a >> b;
        map<int, optional<string>> names;
        if (a > b) return vector<int>().at(0);
        cout << __gcd(6 * a, 9LL) * __lg(b) * gcd(4, 7) * popcount(8u) << endl;
    }
"""


def script(desk, name, body):
    desk.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)


@needs("gcc")
def test_programs_get_a_deep_stack_when_python_may_not_set_the_limit(desk):
    library = desk.root / "refusal.so"
    source = desk.write("refusal.c", REFUSAL)
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source], check=True)
    desk.env["LD_PRELOAD"] = str(library)
    asking = "from resource import *; setrlimit(RLIMIT_STACK, getrlimit(RLIMIT_STACK))"
    refused = subprocess.run([sys.executable, "-c", asking], env=desk.env, capture_output=True)
    assert b"ValueError" in refused.stderr
    assert desk.first_case(DEEP, name="a.c")["verdict"] == "AC"
    assert desk.judge("exec", "a.c").stdout == "3\n"


@pytest.fixture
def apple(desk):
    """A `g++` that is clang with libc++, and no other compiler."""
    asking = ["clang++", "-stdlib=libc++", "-E", "-x", "c++", "-"]
    if (
        not shutil.which("clang++")
        or subprocess.run(asking, input=b"#include <version>", capture_output=True).returncode
    ):
        pytest.skip("clang with libc++ is not installed")
    script(desk, "g++", f'PATH={os.defpath} exec {shutil.which("clang++")} -stdlib=libc++ "$@"')
    desk.env["PATH"] = str(desk.root / "bin")


@pytest.mark.slow
def test_apples_clang_gets_our_header(desk, apple):
    desk.case("1")
    desk.case("2", "2 1")
    desk.write("a.cpp", CONTEST_STYLE)
    right, crashed = desk.report("a.cpp")["runs"][0]["cases"]
    assert right["verdict"] == "AC"
    assert crashed["message"].startswith("std::out_of_range: vector")


@needs("g++")
def test_the_newest_real_gcc_is_preferred_to_apples_clang(desk, apple):
    script(desk, "g++-9", "exit 1")
    script(desk, "g++-14", f'PATH={os.defpath} exec {shutil.which("g++")} "$@"')
    source = '#include <cstdio>\nint main() {\n#ifndef __clang__\nputs("3");\n#endif\n}'
    assert desk.first_case(source, name="a.cpp")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("system", "version", "added"),
    [
        ("darwin", "Apple clang version 16.0.0", "-Wl,-stack_size,0x20000000"),
        (
            "darwin",
            "g++-14 (Homebrew GCC 14.2.0) 14.2.0 Free Software Foundation",
            "-D_GLIBCXX_DEBUG",
        ),
        ("win32", "clang version 18.1.8\nTarget: x86_64-pc-windows-msvc", "-Wl,/STACK:536870912"),
        ("win32", "g++ (MinGW.org GCC-6.3.0-1) 6.3.0 Free Software Foundation", "-std=gnu++1z"),
        ("win32", "g++ (Rev8, by MSYS2) 15.2.0 Free Software Foundation", "-lstdc++exp"),
    ],
)
def test_flags_for_compilers_that_are_not_here(monkeypatch, system, version, added):
    monkeypatch.setattr(sys, "platform", system)
    assert added in fitted_command(["g++", "-std=gnu++20", "-fsanitize=address,undefined"], version)


@pytest.fixture
def wsl(desk, monkeypatch):
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    monkeypatch.setenv("PATH", str(desk.root / "bin"))
    for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("opener", "status"), [("rundll32.exe", 0), ("wslview", 0), ("explorer.exe", 1)]
)
def test_wsl_opens_a_page_in_windows(desk, wsl, opener, status):
    script(desk, opener, f'echo "$@" > {desk.root}/page; exit {status}')
    assert open_in_browser("http://127.0.0.1/p?a=1&b=$(x)")
    assert (desk.root / "page").read_text().endswith("http://127.0.0.1/p?a=1&b=%24%28x%29\n")


def test_wsl_without_windows_programs_starts_no_text_browser(desk, wsl, monkeypatch):
    desk.write("bin/rundll32.exe", "MZ").chmod(0o755)
    script(desk, "lynx", "exit 0")
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.setenv("TERM", "xterm")
    assert not open_in_browser("http://127.0.0.1/")


@pytest.mark.parametrize(("complaint", "copied"), [("", True), ("echo blocked >&2", False)])
def test_the_clipboard_of_wsl_works_or_says_that_it_did_not(
    desk, wsl, monkeypatch, complaint, copied
):
    script(desk, "clip.exe", f"PATH={os.defpath}; iconv -f utf-16le -t utf-8 > {desk.root}/clip")
    script(desk, "powershell.exe", f"PATH={os.defpath}; base64 {desk.root}/clip; {complaint}")
    for name, function in zip(("copy", "paste"), pyperclip.init_wsl_clipboard(), strict=True):
        monkeypatch.setattr(pyperclip, name, function)
    assert copy_to_clipboard("// 你好\nint main() {}\n") is copied


@needs("gcc")
def test_gcc_for_arm_is_not_asked_for_avx2(desk):
    refusal = 'for word; do case $word in *.c) grep -q avx2 "$word" && exit 1;; esac; done'
    machine = '[ "$1" = -dumpmachine ] && echo aarch64-apple-darwin25 && exit'
    script(desk, "gcc", f'PATH={os.defpath}\n{machine}\n{refusal}\nexec {shutil.which("gcc")} "$@"')
    desk.env["PATH"] = str(desk.root / "bin")
    desk.write("near.h", "#include <stdio.h>")
    source = (
        '#pragma GCC target("avx2,bmi")\n#include "near.h"\nint main() { printf("%d", __LINE__); }'
    )
    assert desk.first_case(source, name="a.c")["verdict"] == "AC"


@needs("g++")
def test_gcc_16_gets_the_assert_that_judges_have(desk):
    version = '[ "$1" = --version ] && echo "g++ (GCC) 16.1.0 Free Software Foundation" && exit'
    compiler = f'exec {shutil.which("g++")} "$@" -isystem {desk.root}/gcc16'
    script(desk, "g++", f"PATH={os.defpath}\n{version}\n{compiler}")
    desk.write("gcc16/bits/stdc++.h", "#include <cstdio>")
    desk.env["PATH"] = str(desk.root / "bin")
    source = '#include <bits/stdc++.h>\nint main() { assert(puts("3")); }'
    assert desk.first_case(source, name="a.cpp")["verdict"] == "AC"


@needs("clang++")
@needs_sandbox
@pytest.mark.slow
def test_the_sandbox_shows_our_headers(desk, apple):
    desk.write(
        "config/prejudge/config.toml",
        '[languages.cpp]\ncompile = "clang++ -stdlib=libc++ -std=c++20 -o {binary} {sources}"',
    )
    env = {"PATH": os.environ["PATH"], "XDG_CONFIG_HOME": str(desk.root / "config")}
    assert desk.first_case(CONTEST_STYLE, "--sandbox", name="a.cpp", env=env)["verdict"] == "AC"


def test_a_char_on_arm_is_as_on_the_judge(monkeypatch):
    monkeypatch.setattr(os, "uname", lambda: os.uname_result(("", "", "", "", "aarch64")))
    command = fitted_command(["g++", "-funsigned-char"], "g++ (GCC) 14.1 Free Software Foundation")
    assert command.index("-fsigned-char") < command.index("-funsigned-char")  # the user's wins


@pytest.mark.parametrize(("compiler", "lenient"), [("gcc", True), ("g++", False)])
def test_gcc_14_takes_the_old_c_that_judges_take(compiler, lenient):
    command = fitted_command([compiler], f"{compiler} (GCC) 14.1.0 Free Software Foundation")
    assert ("-fpermissive" in command) == lenient
