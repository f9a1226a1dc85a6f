"""The user's `model.command`: a prompt goes in, and a program comes out."""

import os
import re
import shutil
from typing import Literal, NamedTuple

from judge import settings
from judge.errors import JudgeError
from judge.execution.consulting import consult
from judge.model import MIB

Role = Literal["brute", "checker", "description", "interactor"]

_SECONDS = 300.0
_FENCED = re.compile(r"(?ms)^( *)(`{3,}|~{3,}) *([\w+#]*)[^\n]*\n(.*?)^ *\2[ \t]*$")
_ENDINGS = {
    **dict.fromkeys(("python", "python3", "py", "pypy"), ".py"),
    **dict.fromkeys(("cpp", "c++", "cc", "cxx"), ".cpp"),
    **dict.fromkeys(("javascript", "js"), ".js"),
    "c": ".c",
    "go": ".go",
    "java": ".java",
    "kotlin": ".kt",
    "ruby": ".rb",
    "rust": ".rs",
}
ENDINGS = frozenset(_ENDINGS.values())


class ModelFailed(JudgeError):
    """It is missing, slow or broken, so to ask again is of no use."""


class Code(NamedTuple):
    text: str
    ending: str


class Model:
    def __init__(self) -> None:
        """Only the user's own settings count: a workspace may be a stranger's."""
        chosen = settings.load_settings(settings.user_settings_path()).get("model", {})
        self._seconds: float = chosen.get("seconds", _SECONDS)
        self._command: tuple[str, ...] = chosen.get("command", ())
        if not self._command:
            raise ModelFailed(
                "--ask needs a command that reads a prompt and prints the reply. A workspace "
                'cannot set it; set your own, as in: judge config model.command "ollama run NAME"'
            )
        self.name = os.path.basename(self._command[0])
        if not (program := shutil.which(os.path.expanduser(self._command[0]))):
            raise ModelFailed(f"model.command: there is no program '{self._command[0]}'")
        self._program = os.path.abspath(program)

    def reply(self, role: Role, prompt: str) -> str:
        argv = (self._program, *map(os.path.expanduser, self._command[1:]))
        try:
            done = consult(argv, prompt, {"PREJUDGE_ASKING": role}, self._seconds, MIB)
        except OSError as error:
            raise self._failed(f"cannot be run: {error.strerror}") from None
        if done.stopped == "time":
            raise self._failed(f"gave no reply in {self._seconds:g} s; model.seconds allows more")
        if done.stopped:
            raise self._failed("would not stop writing")
        if done.status:
            last_words = (done.complaint.strip() or done.printed.strip()).split("\n")[-1][:300]
            raise self._failed(f"failed with status {done.status}: {last_words}".rstrip(": "))
        return done.printed

    def _failed(self, how: str) -> ModelFailed:
        return ModelFailed(f"model.command: {self.name} {how}")


def code_in(reply: str, prompt: str) -> Code | None:
    """The last of its long blocks: drafts come before the program, and remarks are short."""
    answer = reply.replace(prompt.strip(), "").rpartition("</think>")[2]  # some commands echo
    blocks = [
        Code(re.sub(rf"(?m)^{indent}", "", text), _ENDINGS[language.lower()])
        for indent, _, language, text in _FENCED.findall(answer)
        if language.lower() in _ENDINGS and text.strip()
    ]
    longest = max((len(block.text) for block in blocks), default=0)
    return next((block for block in reversed(blocks) if 2 * len(block.text) >= longest), None)
