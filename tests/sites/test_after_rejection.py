"""After the judge says no: the search that fits, or the test itself."""

import os
import pty

import pytest

from tests.sites.server import SECRET, USER
from tests.sites.stand_ins import Cses, Dmoj
from tests.support import ADD, needs

SUBMIT = ("submit", "add", "--yes")


@pytest.mark.parametrize(
    ("outcome", "name", "offer"),
    [
        ("WA", "add.py", "gets wrong: judge stress solutions/add.py -t 3\n"),
        ("TLE", "add.py", "judge stress solutions/add.py -t 3 --max\n"),
        ("RTE", "add.py", "crashes it: judge stress solutions/add.py -t 3\n"),
        pytest.param("RTE", "add.cpp", "add.cpp -t 3 --debug\n", marks=needs("g++")),
        ("AC", "add.py", ""),
        ("CE", "add.py", ""),
    ],
)
def test_the_search_that_fits_is_offered(judge, site, desk, outcome, name, offer):
    site(Dmoj).outcome = outcome
    desk.write("solutions/add.cpp", '#include <stdio.h>\nint main() { puts("3"); }')
    text = judge("submit", f"solutions/{name}", "-y", "-t", 3).text.replace("--time-limit", "-t")
    assert offer in text and ("judge stress" in text) == bool(offer)


@pytest.mark.slow
def test_at_a_terminal_the_search_starts_on_a_yes(site, desk):
    site(Dmoj).outcome = "WA"
    desk.write("solutions/add.py", "print(3)\n")
    desk.write("problems/add/brute.py", ADD)
    ours, theirs = pty.openpty()
    process = desk.start("submit", "add", stdin=theirs, stdout=theirs, env={"TERM": "dumb"})
    os.write(ours, b"y\n\n")
    assert "Search now?" in process.communicate()[1] and process.returncode == 1
    assert list(desk.root.glob(".prejudge/problems/add/unverified/*.in"))
    os.close(ours)
    os.close(theirs)


def test_a_test_that_cses_shows_becomes_a_case(judge, site, desk, home):
    server = site(Cses)
    server.outcome, server.shows_tests = "WA", True
    desk.write("solutions/add.py", "print(3)\n")
    assert "judge stress" in judge(*SUBMIT).text  # its pages want a password
    desk.write(home / ".netrc", f'machine 127.0.0.1 login {USER} password "{SECRET}"').chmod(0o600)
    done = judge(*SUBMIT)
    saved = [path.read_text() for path in sorted(desk.root.glob("testdata/add/remote/*"))]
    assert done.status == 1 and saved == ["20 22\n", "42\n"]
    assert "── WA remote/1" in done.text and "judge stress" not in done.text
    assert "is your case remote/1" in judge(*SUBMIT, "--force").text


def test_an_input_with_no_answer_gets_one_from_the_brute_force(judge, site, desk):
    site(Cses).outcome = "TEST FAILED"
    done = judge(*SUBMIT)
    assert (desk.root / "testdata/add/remote/1.in").read_text() == "20 22\n"
    assert "no answer to check it against" in done.text
    desk.write("problems/add/brute.py", ADD)
    done = judge(*SUBMIT)
    assert (desk.root / "testdata/add/remote/1.out").read_text() == "42\n"
    assert "judge stress" in done.text  # it passes here, so the search is still worth making
