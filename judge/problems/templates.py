"""The text that a new solution starts with."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge import settings
from judge.errors import JudgeError
from judge.files import legacy_encoding
from judge.model import Limits
from judge.problems.config import programs_in
from judge.problems.workspace import Workspace

SCAFFOLDS = Path(__file__).with_name("scaffolds")


class Template(NamedTuple):
    extension: str
    content: bytes

    def filled(self, workspace: Workspace, problem_id: str, when: float | None = None) -> bytes:
        """With each %variable% replaced. `when` is the time of writing, if that is not now."""
        content, encoding = self.content, legacy_encoding(self.content) or "utf-8"
        for name, value in _variables(workspace, problem_id, when).items():
            content = content.replace(
                f"%{name}%".encode(), _inert(value).encode(encoding, "replace")
            )
        return content


def find_template(workspace: Workspace, extension: str = "") -> Template:
    """template.EXT in the workspace, else in the user's settings, else our own."""
    for folder in (workspace.root, settings.config_folder()):
        for path in programs_in(folder):
            if path.stem == "template" and path.is_file() and extension in ("", path.suffix):
                return Template(path.suffix, path.read_bytes())
    extension = extension or ".py"
    own = SCAFFOLDS / f"solution{extension}.template"
    return Template(extension, own.read_bytes() if own.exists() else b"")


def is_untouched(workspace: Workspace, problem_id: str, solution: Path) -> bool:
    if not solution.is_file():  # a broken link
        return False
    template = find_template(workspace, solution.suffix)
    return solution.read_bytes() == template.filled(workspace, problem_id, solution.stat().st_mtime)


def _variables(workspace: Workspace, problem_id: str, when: float | None) -> dict[str, str]:
    values = {}
    with suppress(JudgeError, OSError):
        values = settings.read_toml(workspace.problem_folder(problem_id) / "problem.toml")
    return {
        "id": problem_id,
        "date": time.strftime("%Y-%m-%d", time.localtime(when)),
        "time_limit": str(values.get("time_limit", Limits().cpu_seconds)).removesuffix(".0"),
        "memory_limit": str(values.get("memory_limit", Limits().memory_bytes >> 20)).removesuffix(
            ".0"
        ),
        "url": str(values.get("url", "")),
        "title": str(values.get("title", problem_id)),
    }


def _inert(text: str) -> str:
    """A title comes from a web page. It must not end the comment or string that it is put in."""
    text = "".join(char if char.isprintable() else " " for char in text)
    text = text.replace('"', "\N{RIGHT DOUBLE QUOTATION MARK}").replace("\\", "/")
    text = text.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}").replace("{", "(").replace("}", ")")
    return re.sub(r"\*(?=[/)])|/(?=\*)", r"\g<0> ", text)
