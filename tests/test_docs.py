"""The manual's examples, run in a fresh folder for each page.

A fenced block marked `file=PATH` is saved there; `~/` is a home folder of the page's own. In a
`console` block each `$` line is run, and the lines under it must appear in its output, in that
order. Their indentation does not count, and `...` stands for any text within a line.
"""

import os
import re
import shutil
import subprocess

import pytest

from tests.support import REPOSITORY, Desk

PAGES = [*sorted(REPOSITORY.glob("*.md")), *sorted(REPOSITORY.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ALWAYS_RUN = ("README.md", "contests.md", "setting.md")
# What a page expects to find of this repository.
BORROWED = {"puzzles.md": ("problems", "solutions", "testdata")}
SANDBOXED = ("sandbox.md",)


def with_examples():
    for page in PAGES:
        if "```console" in page.read_text():
            marks = () if page.name in ALWAYS_RUN else pytest.mark.slow
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(with_examples()))
def test_examples(desk, tmp_path_factory, page):
    if page.name in SANDBOXED and not shutil.which("bwrap"):
        pytest.skip("bubblewrap is not installed")
    home = Desk(tmp_path_factory.mktemp("home"))
    desk.env |= {
        "HOME": str(home.root),
        "XDG_CONFIG_HOME": str(home.root / ".config"),
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
    }
    for folder in BORROWED.get(page.name, ()):
        shutil.copytree(REPOSITORY / folder, desk.root / folder)
    for language, name, body in BLOCK.findall(page.read_text()):
        if name.startswith("~/"):
            home.write(name.removeprefix("~/"), body)
        elif name:
            desk.write(name, body)
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                run_step(desk, *step.splitlines())


def run_step(desk, command, *expected):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    environment = os.environ | desk.env
    done = subprocess.run(command, shell=True, cwd=desk.root, env=environment, text=True, **streams)
    assert done.returncode in (0, 1), done.stdout
    rest = done.stdout
    for line in expected:
        found = re.search(".*?".join(map(re.escape, line.strip().split("..."))), rest)
        assert found, f"$ {command}\n{done.stdout}\nmissing: {line}"
        rest = rest[found.end() :]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        text = (page.parent / target if target else page).read_text()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        anchors = [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ]
        assert anchor in ("", *anchors), f"{target}#{anchor}"
