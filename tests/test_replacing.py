"""Only a file that the user named, or that prejudge wrote, is replaced. It keeps its mode."""

import json
import os

import pytest

from judge.errors import JudgeError
from judge.model import Problem, Target
from judge.problems.named_output import write_output
from judge.problems.replacing import replace_file, replace_tree
from tests.support import ADD, posix_only


@pytest.fixture
def solved(desk):
    desk.write("a.py", ADD)
    desk.case("1")
    return desk


@pytest.mark.parametrize("flag", ["--json", "--junit"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("marks.json", '{"Ann": 5}\n'), ("p.json", '{"version": 1}\n'), ("pom.xml", "<project/>")],
)
def test_a_report_replaces_no_other_work(solved, flag, name, content):
    path = solved.write(name, content)
    done = solved.judge("run", "a.py", flag, name)
    assert done.returncode == 2 and name in done.stderr
    assert path.read_text() == content


def test_a_report_replaces_an_earlier_one_until_that_is_edited(solved):
    command = ("run", "a.py", "--json", "r.json", "--junit", "r.xml")
    elsewhere = {"XDG_CACHE_HOME": str(solved.root / "another cache")}
    assert [solved.judge(*command, env=env).returncode for env in (elsewhere, {}, {})] == [0, 0, 0]
    report = json.loads((solved.root / "r.json").read_text())
    solved.write("r.json", json.dumps(report | {"note": "mine"}) + "\n")
    assert solved.judge(*command).returncode == 2
    assert "mine" in (solved.root / "r.json").read_text()


def test_a_table_is_replaced_only_while_it_is_as_we_wrote_it(desk):
    path = desk.root / "marks.csv"
    replace_file(path, "student,sum\nAnn,0\n")
    replace_file(path, "student,sum\nAnn,50\n")
    path.write_text("student,sum\nAnn,60\n")
    with pytest.raises(JudgeError, match="changes that were made"):
        replace_file(path, "student,sum\nAnn,50\n")


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_settings_keep_their_mode_and_their_link(desk, mode):
    real = desk.write("dotfiles/config.toml", "format = 1\n")
    real.chmod(mode)
    (desk.root / "prejudge.toml").symlink_to(real)
    assert desk.judge("config", "defaults.time_limit", "3").returncode == 0
    assert "time_limit" in real.read_text() and real.stat().st_mode & 0o777 == mode


def test_an_answer_goes_only_where_nothing_of_the_users_is(desk):
    target, output = Target(Problem("a"), desk.write("a.py", "")), desk.write("big.in", "old")
    theirs = desk.write("big.out", "mine")
    for answer in (b"1", b"2"):
        assert write_output(target, output, b"new", answer).answer.read_bytes() == answer
    write_output(target, output, b"newer", None)
    assert (output.read_text(), theirs.read_text()) == ("newer", "mine")
    assert sorted(os.listdir(desk.root)) == ["a.py", "big.in", "big.out"]


def test_a_folder_loses_only_what_we_wrote(desk):
    def export(*names):
        for name in names:
            desk.write(f"draft/{name}", "ours")
        replace_tree(desk.root / "draft", desk.root / "p")

    export("data/1.in", "data/old/2.in")
    theirs = [desk.write(f"p/{name}", "mine") for name in (".git/HEAD", "notes.txt")]
    export("data/1.in", ".timelimit")
    assert (desk.root / "p/.timelimit").exists()
    assert all(path.exists() for path in theirs) and os.listdir(desk.root / "p/data") == ["1.in"]
    desk.write("p/data/by_hand.in", "mine")
    with pytest.raises(JudgeError, match=r"by_hand\.in"):
        export("data/1.in")
