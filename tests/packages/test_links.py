"""A link in a stranger's problem cannot show one of the user's files."""

import pytest

from judge.errors import JudgeError
from judge.problems.links import require_contained
from judge.problems.packages import load_package
from tests.support import ADD, needs_sandbox, posix_only

pytestmark = posix_only


@pytest.fixture
def stranger(desk):
    desk.write("private/diary", "my secret\n")
    desk.write("a.py", ADD)
    desk.write("p/problem.yaml", "limits: {time_limit: 2}")
    for name, text in (("1.in", "1 2\n"), ("1.ans", "3\n"), ("2.in", "1 2\n")):
        desk.write(f"p/data/secret/{name}", text)
    return desk


def link(desk, name, target):
    (desk.root / name).parent.mkdir(parents=True, exist_ok=True)
    (desk.root / name).symlink_to(desk.root / target)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("data/secret/2.ans", "private/diary"),
        ("data/secret/2.files", "private"),
        ("data/secret/more", "private"),
        ("statement/problem.en.md", "private/diary"),
        ("input_validators/v.py", "private/diary"),
    ],
)
def test_a_link_out_of_a_package_is_refused(stranger, name, target):
    link(stranger, f"p/{name}", target)
    with pytest.raises(JudgeError, match="outside the folder that it came in"):
        require_contained(load_package(stranger.root / "p"))


def test_an_import_copies_no_file_of_the_users(stranger):
    link(stranger, "p/data/secret/2.ans", "private/diary")
    stranger.judge("init")
    done = stranger.judge("import", "p")
    assert "outside the folder that it came in" in done.stdout + done.stderr
    assert not list(stranger.root.glob("testdata/*"))


@needs_sandbox
def test_a_link_within_a_package_is_followed(stranger):
    link(stranger, "p/data/secret/2.ans", "p/data/secret/1.ans")
    assert stranger.report("a.py", "--problem", "p", "--sandbox")["ok"]


@needs_sandbox
@pytest.mark.parametrize(
    "args", [("a.py", "--problem", "p"), ("a.py", "--tests", "p/data"), ("p/data/secret/a.py",)]
)
def test_the_report_does_not_show_the_file(stranger, args):
    link(stranger, "p/data/secret/2.ans", "private/diary")
    stranger.write("p/data/secret/a.py", ADD)
    done = stranger.judge("run", *args, "--sandbox")
    assert done.returncode == 2 and "my secret" not in done.stdout + done.stderr
