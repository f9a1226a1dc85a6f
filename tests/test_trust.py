"""Nothing that came with untrusted files chooses a command, or widens the sandbox."""

import os
import sys

import pytest

from judge.execution.sandbox import bubblewrap
from tests.support import ADD, needs_sandbox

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
