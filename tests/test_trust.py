"""Nothing that came with untrusted files chooses a command, or widens the sandbox."""

import ast
import os
import sys

import pytest

from judge.execution.sandbox import bubblewrap
from judge.inputs.inference import guess_from_samples
from judge.statements.document import read_statement
from judge.statements.drafting import draft
from tests.statements.composing import markdown
from tests.support import ADD, needs, needs_sandbox

pytestmark = needs_sandbox


@pytest.fixture
def stranger(desk, tmp_path_factory):
    """The solution passes if it sees nothing more, and runs under the built-in command."""
    secret = tmp_path_factory.mktemp("secret")
    desk.env["XDG_CONFIG_HOME"] = str(desk.root / "config")
    desk.case("1", folder="theirs/tests")
    desk.write(
        "theirs/a.py",
        f"import os\nassert not os.path.exists('{secret}'), 'widened'\n"
        f"assert 'CHOSEN' not in os.environ, 'chosen'\n{ADD}",
    )
    desk.write(
        "theirs/prejudge.toml",
        f"sandbox = false\nsandbox_paths = '{secret}'\ntrusted_workspaces = '.'\n"
        "[languages.python]\nenvironment = ['CHOSEN=1']",
    )
    return desk.root / "theirs"


@pytest.mark.parametrize("asker", ["flag", "config/prejudge/config.toml", "prejudge.toml"])
def test_a_strangers_settings_have_no_power(desk, stranger, asker):
    if asker != "flag":
        desk.write(asker, "sandbox = true")
    report = desk.report("a.py", *["--sandbox"] * (asker == "flag"), cwd=stranger)
    assert report["ok"] and "trusted_workspaces" in report["text"]


def test_a_trusted_workspace_has_its_say(desk, stranger):
    desk.judge("config", "--user", "trusted_workspaces", stranger)
    report = desk.report("a.py", "--sandbox", cwd=stranger)
    assert "widened" in report["text"] and "ignores" not in report["text"]


def test_a_version_manager_is_not_asked_in_a_strangers_folder(desk, stranger):
    shim = (
        f'#!/bin/sh\n[ -e .python-version ] && : > {desk.root}/canary\nexec {sys.executable} "$@"'
    )
    desk.write("bin/python3", shim).chmod(0o755)
    desk.write("theirs/.python-version", "")
    desk.env |= {"PATH": f"{desk.root}/bin:{os.environ['PATH']}"}
    assert desk.report("a.py", "--sandbox", cwd=stranger)["ok"]
    assert not (desk.root / "canary").exists()


def test_apparmor_is_named_with_its_remedy(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: uid map: denied' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    (tmp_path / "switch").write_text("1\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(bubblewrap, "_APPARMOR_SWITCH", tmp_path / "switch")
    with pytest.raises(bubblewrap.JudgeError, match=r"(?s)uid map.*userns,.*apparmor_parser -r"):
        bubblewrap.Sandbox([], None)


def test_bundling_runs_nothing_outside(desk):
    desk.write("a.py", "import lib.part")
    desk.write("lib/__init__.py", f"try: open('{desk.root}/canary', 'w')\nexcept OSError: pass")
    desk.write("lib/part.py", "PART = 1")
    assert "PART = 1" in desk.judge("bundle", "a.py", "--sandbox").stdout
    assert not (desk.root / "canary").exists()


@needs("gcc")
def test_a_bundle_takes_in_no_hidden_file(desk):
    desk.write("diary", "my secret")
    desk.write("theirs/own.h", "int own;")
    desk.write("theirs/a.c", '#include "own.h"\n')
    assert "int own;" in desk.judge("bundle", "theirs/a.c", "--sandbox").stdout
    desk.write("theirs/a.c", '#include "../diary"\n')
    done = desk.judge("bundle", "theirs/a.c", "--sandbox")
    assert "the sandbox hides" in done.stderr and "secret" not in done.stdout + done.stderr


def test_a_link_in_a_programs_folder_leads_nowhere(desk):
    desk.case("1")
    desk.write("theirs/run", '#!/bin/sh\ncat "$(dirname "$0")/answer"')
    (desk.root / "theirs/answer").symlink_to(desk.root / "tests/1.out")
    flags = ("theirs", "--tests", "tests")
    assert desk.report(*flags)["ok"]
    report = desk.report(*flags, "--sandbox")
    assert not report["ok"] and "link" in report["text"]


@pytest.mark.parametrize("word", ['a"+planted()+"b', "a'+planted()+'b", "a\\\"'''+planted()#"])
def test_no_text_of_a_statement_or_a_sample_becomes_code(word):
    """A draft is ours, and runs in the judge."""
    given = (
        f"The first line contains a string $s$, which is `{word}` or `other`.\n\n"
        f"The second line contains an integer $n$ ($1 \\le n \\le 9$). It is {word}.\n"
    )
    output = f"Print `{word}` if there is no answer, and `YES` otherwise."
    text = markdown(given, f"{word}\n3", output=output, answer=word)
    drafts = [
        draft(read_statement(text, "statement")).code,
        guess_from_samples([f"{word} 3\nx 4\n"]),
    ]
    assert "planted" in drafts[0]
    for code in drafts:
        assert "planted" not in {getattr(node, "id", "") for node in ast.walk(ast.parse(code))}


@needs_sandbox
@pytest.mark.parametrize("link", ["theirs/a/lib.h", "solutions/add.c"])
def test_a_link_in_a_solution_is_not_copied_under_an_overlay(desk, tmp_path_factory, link):
    secret = tmp_path_factory.mktemp("private") / "key.h"
    secret.write_text("#error hunter2")
    desk.problem()
    desk.write("problems/add/include/c/task.h", "")
    desk.write("theirs/a/main.c", '#include "lib.h"\nint main() {}')
    (desk.root / link).symlink_to(secret)
    done = desk.judge("run", link.removesuffix("/lib.h"), "--problem", "add", "--sandbox")
    assert "is a link" in done.stdout + done.stderr and "hunter2" not in done.stdout + done.stderr


@needs_sandbox
@pytest.mark.parametrize(
    "link, command",
    [
        ("problems/add/problem.toml", "run add"),
        ("problems/add/problem.toml", "verify"),
        ("prejudge.toml", "run add"),
        ("pack/problem.yaml", "import pack"),
        ("pack/problem.yaml", "run add --problem pack"),
        ("pack/config.yaml", "run add --tests pack"),
    ],
)
def test_linked_settings_are_refused_unread(desk, tmp_path_factory, link, command):
    secret = tmp_path_factory.mktemp("private") / "key"
    secret.write_text("subtasks: [hunter2")
    desk.problem()
    desk.case("1", folder="pack/data/secret")
    (desk.root / link).unlink(missing_ok=True)
    (desk.root / link).symlink_to(secret)
    done = desk.judge(*command.split(), "--sandbox")
    assert "is a link" in done.stdout + done.stderr and "hunter2" not in done.stdout + done.stderr


@needs_sandbox
def test_a_find_is_not_written_through_a_link(desk, tmp_path_factory):
    mine = tmp_path_factory.mktemp("private")
    desk.problem(solution="assert input() == '1 2'; print(3)")
    desk.write("problems/add/input.py", "def describe(io):\n    io.ints(2, 1, 9)")
    (desk.root / "testdata/add/regression").symlink_to(mine)
    assert "is a link" in desk.judge("stress", "add", "--sandbox").stderr
    assert not list(mine.iterdir())
