"""Giving a problem what it lacks for a search: a description, then a judge, then a brute force."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from judge.asking import trials
from judge.asking.author import NOUNS, Author
from judge.asking.model import ModelFailed, Role
from judge.engine.building import build_solution, build_target
from judge.engine.session import Session
from judge.events import Notice
from judge.files import read_prose
from judge.inputs.description import Description, Notes
from judge.inputs.files import encoded, read_input
from judge.model import Target
from judge.search import peers
from judge.statements.describing import Described

_MODELS_RULES = "A model wrote the description, so it may allow inputs that the statement does not."


class Completer:
    """It remembers what the model has supplied, since a find may rest on that."""

    def __init__(self, session: Session, author: Author, draft: Described) -> None:
        self.session, self.author, self.draft = session, author, draft
        self.supplied: dict[Role, Path] = {}

    def completed(self, target: Target, *, may_describe: bool, has_reference: bool) -> Target:
        build_solution(self.session, target)  # or its faults would be blamed on the model, and sent
        draft = self.draft
        lacks_rules = may_describe and (draft.unread or not draft.code)
        if lacks_rules and (path := self.program("description", target)):
            target = self._described_by(path, target)
        problem = target.problem
        role: Role = "interactor" if draft.interactive else "checker"
        lacks_judge = draft.interactive or (
            problem.comparison.several_answers and not problem.checker
        )
        if lacks_judge and not problem.interactor and (path := self.program(role, target)):
            target = trials.with_judge(target, role, path)
        if not (has_reference or draft.interactive) and trials.needs_answers(self.session, target):
            build_target(self.session, target)  # the same goes for the user's checker
            self.program("brute", target)
            self._require_more_than_babble()
        return target

    def program(self, role: Role, target: Target, *, afresh: bool = False) -> Path | None:
        """One that is asked for `afresh` is a second opinion, and has not seen the first."""
        objections: dict[Role, Callable[[Session, Target, Path], str]] = {
            "brute": peers.objection_to,
            "checker": trials.of_checker,
            "interactor": trials.of_interactor,
            "description": partial(trials.of_description, has_samples=not self.draft.interactive),
        }
        objection = partial(objections[role], self.session, target)
        description = self.draft.code or ""
        if role == "interactor" and target.problem.description:
            description = read_prose(self.supplied.get("description", target.problem.description))
        path = self.author.program(role, objection, description, afresh=afresh)
        if path:
            self.supplied.setdefault(role, path)
        elif self.author.tried or role != "brute":
            self.session.emit(Notice(f"the model did not manage {NOUNS[role]}", "caution"))
        return path

    def _described_by(self, path: Path, target: Target) -> Target:
        """What an output looks like is still ours to say: that convicts with no witness."""
        code = self.draft.code
        notes = Description(code, "the draft").notes if code else Notes()
        notes = notes._replace(unread=(_MODELS_RULES,))
        constants = "".join(f"{k.upper()} = {v!r}\n" for k, v in notes._asdict().items())
        copy = self.session.scratch.folder() / path.name
        copy.write_bytes(encoded(f"{read_prose(path)}\n\n{constants}"))
        problem = target.problem._replace(description=copy)
        if self.draft.interactive:  # its samples may be dialogues
            fault = self.session.description_source(copy).open().fault
            cases = (
                each for each in problem.cases if not (each.fault or fault(read_input(each.input)))
            )
            problem = problem._replace(cases=tuple(cases))
        return target._replace(problem=problem)

    def _require_more_than_babble(self) -> None:
        if self.author.babble is not None and not self.author.tried:
            said = " ".join(self.author.babble.split())
            start = f"The last began: {said[:100]}" if said else "The last was empty"
            raise ModelFailed(f"model.command: no reply held a program in a fenced block. {start}")
