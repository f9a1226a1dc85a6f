"""Exports are read back by prejudge, and by problemtools if PREJUDGE_VERIFYPROBLEM names it."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.compare import compare
from judge.checking.rules import ComparisonRule
from judge.testsets.exporting.shipped.compare_lines import first_wrong_line
from tests.setting.support import READ, SUM, files, total

CHECKER = """\
#include <cstdio>
#include "near.h"
int main(int, char** argv) {
    int got, wanted;
    if (fscanf(fopen(argv[2], "r"), "%d", &got) != 1) return 2;
    if (fscanf(fopen(argv[3], "r"), "%d", &wanted) != 1) return 3;
    return !near(got, wanted);
}
"""
INTERACTOR = """\
import sys
print(text := open(sys.argv[1]).read(), end="", flush=True)
sys.exit(sys.stdin.readline().strip() != str(sum(map(int, text.split()[1:]))))
"""
GROUPS = """\
[groups.small]
points = 30
[groups.large]
points = 70
scoring = "sum"
requires = ["small"]
"""
# For each kind of problem: its files, and the folder and score that each solution must get.
KINDS = {
    "lines": (
        {"wrong/indents.py": READ + "print('', sum(a))", "wrong/崩溃 1.py": SUM + "assert n < 3"},
        {"wrong_answer/indents.py": None, "run_time_error/1.py": None},
    ),
    "tolerance": (
        {
            "problem.toml": 'compare = "tokens"\nfloat_tolerance = 0.01',
            "right/near.py": READ + "print('', sum(a) + 0.001)",
            "wrong/far.py": READ + "print(sum(a) + 0.5)",
        },
        {"accepted/near.py": None, "wrong_answer/far.py": None},
    ),
    "testlib": (
        {
            "checker.cpp": CHECKER,
            "near.h": "bool near(int a, int b) { return a - b < 2 && b - a < 2; }",
            "validator.py": "assert int(input()) < 9",
            "right/near.py": READ + "print(sum(a) + 1)",
            "wrong/far.py": READ + "print(sum(a) + 2)",
        },
        {"accepted/near.py": None, "wrong_answer/far.py": None},
    ),
    "in words": (
        {
            "checker.py": "import sys\na, b = (open(f, 'rb').read().split() for f in sys.argv[2:])\nprint('OK' if a == b else 'WRONG')",
            "validators/any.ctd": "INT(1, 9, n) NEWLINE REP(n, SPACE) INT(0, 9) END NEWLINE",
            "wrong/far.py": READ + "print(sum(a) + 2)",
        },
        {"wrong_answer/far.py": None},
    ),
    "interactive": (
        {"interactor.py": INTERACTOR, "wrong/first.py": READ + "print(a[0])"},
        {"wrong_answer/first.py": None},
    ),
    "scored": (
        {
            "problem.toml": GROUPS,
            "wrong/short.py": READ + "print(sum(a[:3]))",
            "wrong/single.py": READ + "print(sum(a) + (n == 1))",
        },
        {"accepted/sum.py": 100, "partially_accepted/short.py": 65, "wrong_answer/single.py": 0},
    ),
}


def exported(desk, kind):
    total(desk)
    for name, values in {"small/1": "5", "large/2": "1 2 3", "large/10": "1 2 3 4"}.items():
        numbers = list(map(int, values.split()))
        desk.case(name, f"{len(numbers)}\r\n{values}", f"{sum(numbers)}", "testdata/total")
    own_files, expected = KINDS[kind]
    for name, content in own_files.items():
        desk.write(f"problems/total/{name}", content)
    done = desk.judge("export", "total")
    assert done.returncode == 0, done.stdout + done.stderr
    return {"accepted/sum.py": None} | expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_the_package_gives_the_same_results(desk, kind):
    expected = exported(desk, kind)
    assert results(desk, "export/total") == expected
    in_2025 = {
        name.replace("partially_accepted", "wrong_answer"): n for name, n in expected.items()
    }
    assert results(desk, "export/2025-09/total") == in_2025
    assert results(desk, as_domjudge_takes_it(desk)).keys() == expected.keys()


def results(desk, package):
    report = json.loads(desk.judge("verify", package, "--json", "-").stdout)
    assert report["ok"] and report["problems"][0]["unsupported"] == [], report["problems"]
    runs = report["runs"]
    return {run["solution"].partition("submissions/")[2]: run.get("score") for run in runs}


def as_domjudge_takes_it(desk):
    """Its importer keeps a validator's files by their last names, and only a few of the rules."""
    with zipfile.ZipFile(desk.root / "export/for-domjudge/total.zip") as archive:
        rules = yaml.safe_load(archive.read("problem.yaml"))
        for name in archive.namelist():
            place = re.sub(r"^output_validators/.*/", "output_validators/one/", name)
            if not name.endswith("testdata.yaml") or rules["type"] == "scoring":
                desk.write(f"taken/{place}", archive.read(name))
    assert rules.keys() <= {"name", "uuid", "type", "limits", "validation", "validator_flags"}
    assert isinstance(rules["type"], str)
    return "taken"


@pytest.mark.slow
def test_the_time_limit_is_one_that_the_format_allows(desk):
    total(desk).write("problems/total/problem.toml", "time_limit = 1.5")
    assert desk.judge("export", "total", "--format", "2025-09").returncode == 0
    rules = yaml.safe_load((desk.root / "export/2025-09/total/problem.yaml").read_text())
    limits = rules["limits"]
    assert rules["problem_format_version"] == "2025-09"
    assert limits["time_limit"] == 1.5 and 1.5 % limits["time_resolution"] == 0
    assert limits["time_multipliers"]["ac_to_time_limit"] == 1


@pytest.mark.slow
def test_force_keeps_what_is_not_the_export(desk):
    total(desk).judge("export", "total", "--icpc", "out")
    history = desk.write("out/.git/HEAD", "mine")
    assert desk.judge("export", "total", "--icpc", "out", "--force").returncode == 0
    assert history.read_text() == "mine"
    with zipfile.ZipFile(desk.root / "photos.zip", "w") as archive:
        archive.writestr("cat.jpg", "")
    assert (
        "not a package" in desk.judge("export", "total", "--pairs", "photos.zip", "--force").stderr
    )


@pytest.mark.slow
@pytest.mark.skipif("PREJUDGE_VERIFYPROBLEM" not in os.environ, reason="needs problemtools")
@pytest.mark.parametrize("kind", KINDS)
def test_problemtools_agrees(desk, kind):
    expected = exported(desk, kind)
    parts = ["config", "data", "graders", "submissions", "validators"]
    command = [os.environ["PREJUDGE_VERIFYPROBLEM"], "export/total", "-p", *parts]
    done = subprocess.run(
        command, cwd=desk.root, env=os.environ | desk.env, capture_output=True, text=True
    )
    assert done.returncode == 0 and " 0 errors" in done.stdout, done.stdout + done.stderr
    for name, score in expected.items():
        points = rf"AC \({score}\)" if score else ""
        assert re.search(rf"{re.escape(name)} \(.*\) OK: {points}", done.stdout), done.stdout


@pytest.mark.slow
def test_pairs_zips_and_what_is_never_replaced(desk):
    total(desk).case("big", b"\xef\xbb\xbf1\r\n7", "7", "testdata/total")
    assert desk.judge("export", "total", "--icpc", "p.zip", "--pairs", "t.zip").returncode == 0
    with zipfile.ZipFile(desk.root / "t.zip") as archive:
        pairs = {name: archive.read(name) for name in archive.namelist()}
    assert pairs == {"1.in": b"2\n1 2\n", "1.out": b"3\n", "2.in": b"1\n7\n", "2.out": b"7\n"}
    with zipfile.ZipFile(desk.root / "p.zip") as archive:
        archive.extractall(desk.root / "p")
    for text, status in (("1\n99\n", 42), ("1\n100\n", 43)):  # with no prejudge to import
        command = [
            sys.executable,
            "-S",
            "-B",
            desk.root / "p/input_validators/description/validate.py",
        ]
        assert subprocess.run(command, input=text.encode()).returncode == status
    desk.write("problems/total/wrong/passes.py", SUM)
    before = files(desk.root)
    assert "--force" in desk.judge("export", "total", "--pairs", "t.zip").stderr
    assert "not a package" in desk.judge("export", "total", "--icpc", "problems", "--force").stderr
    assert "does not verify" in desk.judge("export", "total", "--icpc", "p.zip", "--force").stderr
    assert files(desk.root) == before


PIECES = st.sampled_from([b"1", b"1.05", b"2", b"a", b" ", b" ", b"\t", b"\n", b"\n", b"\r\n"])
TEXTS = st.lists(PIECES, max_size=6).map(b"".join)


@given(TEXTS, TEXTS, TEXTS, st.sampled_from([None, 0.1]))
def test_the_shipped_validator_compares_as_we_do(tmp_path, start, answer, output, tolerance):
    (tmp_path / "answer").write_bytes(start + answer)
    (tmp_path / "output").write_bytes(start + output)
    rule = ComparisonRule("lines", absolute=tolerance, relative=tolerance)
    ours = compare(tmp_path / "answer", tmp_path / "output", rule)
    assert bool(first_wrong_line(start + answer, start + output, tolerance)) == bool(ours)
