"""Code that needs a newer standard than our default is built with that one."""

import pytest

from tests.support import needs

CPP_23 = """
    #include <string>
    #include <cstdio>
    int main() { std::puts(std::string("ab").contains('a') ? "3" : "0"); }
"""
RUST_2024 = 'fn main() { if let Some(n) = Some(3) && n > 0 { println!("{n}"); } }'


@needs("g++")
def test_cpp_23_is_built_unless_the_user_chose_the_command(desk):
    assert desk.first_case(CPP_23, name="a.cpp")["verdict"] == "AC"
    command = '["g++", "-std=gnu++20", "-o", "{binary}", "{source}"]'
    desk.write("prejudge.toml", f"[languages.cpp]\ncompile = {command}")
    assert desk.report("a.cpp")["runs"][0]["verdict"] == "CE"


@pytest.mark.slow
@needs("rustc")
def test_rust_2024_is_built(desk):
    assert desk.first_case(RUST_2024, name="a.rs")["verdict"] == "AC"
