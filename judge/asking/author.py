"""Getting one program that passes its trial: from among those that were kept, or from the model."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from judge.asking import consent, prompts
from judge.asking.model import ENDINGS, Code, Model, Role, code_in
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown, write_file
from judge.model import Target
from judge.problems.finds import folder_for_own_files
from judge.problems.names import natural_order
from judge.search.samples import samples_of

NOUNS: dict[Role, str] = {
    "brute": "a brute force",
    "checker": "a checker",
    "description": "a description of the input",
    "interactor": "an interactor",
}
_ATTEMPTS = 3
_NO_PROGRAM = "it holds no program in a fenced block that names the language"

Objection = Callable[[Path], str]  # why a program cannot be right, or nothing


class Author:
    def __init__(
        self,
        session: Session,
        target: Target,
        statement: str,
        sources: Sequence[str],
        confirm: consent.Confirm | None,
    ) -> None:
        """`sources` may tell whether the contest is running."""
        self._session, self._statement = session, statement
        self._sources, self._confirm = sources, confirm
        self._samples = [] if target.problem.interactor else samples_of(target.problem)
        # A file such as a.py serves one problem after another.
        digest = hashlib.sha256("".join(statement.split()).encode()).hexdigest()[:8]
        self._folder = folder_for_own_files(target) / f"model-{digest}"
        self.tried: set[Path] = set()
        self.babble: str | None = None  # the latest reply that held no program

    def program(
        self, role: Role, objection: Objection, description: str = "", *, afresh: bool = False
    ) -> Path | None:
        """Never the same one twice. Raises ModelFailed or Refused."""
        for kept in self._kept(role):
            if kept not in self.tried and not self._trial(kept, objection):
                self._say(f"the model wrote {NOUNS[role]} earlier: {shown(kept)}")
                return kept
        prompt = first = prompts.first_prompt(
            role, self._statement, self._samples, description, afresh=afresh
        )
        model = self._model
        self._say(f"asking {model.name} for {NOUNS[role]}{', once more' if afresh else ''}")
        for _ in range(_ATTEMPTS):
            reply = model.reply(role, prompt)
            if not (code := code_in(reply, prompt)):
                self.babble, prompt = reply, prompts.next_prompt(first, "", _NO_PROGRAM)
                continue
            path = self._keep(role, code)
            if not (fault := self._trial(path, objection)):
                self._say(f"the model wrote {shown(path)}")
                return path
            unplaced = fault.replace(shown(path), path.name).replace(str(path), path.name)
            prompt = prompts.next_prompt(first, code.text, unplaced)
        return None

    @cached_property
    def _model(self) -> Model:
        model = Model()
        consent.require_no_contest(self._session, self._sources, self._confirm)
        return model

    def _kept(self, role: Role) -> list[Path]:
        programs = (path for path in self._folder.glob(f"{role}-*") if path.suffix in ENDINGS)
        return sorted(programs, key=lambda path: natural_order(path.name))

    def _keep(self, role: Role, code: Code) -> Path:
        taken = {path.stem for path in self._kept(role)}
        stem = next(stem for number in count(1) if (stem := f"{role}-{number}") not in taken)
        write_file(path := self._folder / f"{stem}{code.ending}", code.text)
        return path

    def _trial(self, program: Path, objection: Objection) -> str:
        self.tried.add(program)
        consent.require_safe_to_run(self._session, program, self._confirm)
        try:
            fault = objection(program)
        except JudgeError as error:
            fault = str(error).removeprefix(f"{shown(program)}: ")
        if fault:
            headline = fault.partition("\n")[0]
            self._session.emit(Notice(f"{shown(program)} is dropped: {headline}", "caution"))
        return fault

    def _say(self, fact: str) -> None:
        self._session.emit(Notice(fact))
