"""What must hold before a statement is sent, and before a model's program is run."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from judge.asking import contests
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.execution.sandbox import choice
from judge.files import content_hash, read_prose, shown, write_file
from judge.problems.workspace import find_workspace
from judge.settings import config_folder

Confirm = Callable[[str], bool]  # puts a question to the user

_RULE_AGREED = "contests"


class Refused(JudgeError):
    """By a contest's rule, or by the user."""


def confined_session(jobs: int | None, sandbox: bool | None) -> Session:
    """With the sandbox, where there is one and the user has not turned it off."""
    here = find_workspace()
    root = here.root if here else None
    if sandbox is None and not choice.is_default(root):
        with suppress(JudgeError):
            # It is on only for the model's sake, so the workspace's settings count as they did.
            return Session(jobs, sandbox=True, trusted=root)
    return Session(jobs, sandbox)


def require_no_contest(session: Session, sources: Sequence[str], confirm: Confirm | None) -> None:
    running = contests.is_running(sources)
    if running:
        raise Refused(f"--ask is refused: this problem's contest is running. {contests.RULE}")
    if running is False:
        return
    doubt = f"{contests.RULE}, and prejudge cannot tell whether this one is over"
    if not confirm or _has_agreed(_RULE_AGREED):
        session.emit(Notice(doubt, "caution"))
    elif confirm(f"{doubt}.\nWill you use --ask only where the rules allow it?"):
        _remember(_RULE_AGREED)
    else:
        raise Refused("nothing was sent to the model")


def require_safe_to_run(session: Session, program: Path, confirm: Confirm | None) -> None:
    digest = content_hash(program).hex()
    if session.sandbox or _has_agreed(digest):
        return
    unconfined = f"{shown(program)}: a model wrote it, and there is no sandbox to run it in"
    if not confirm:
        raise Refused(f"{unconfined}. Use --ask in a terminal, to read it and agree")
    if not confirm(f"{read_prose(program)}\n{unconfined}.\nRun it with your permissions?"):
        raise Refused(f"{shown(program)} was not run; delete it to have another written")
    _remember(digest)


def _has_agreed(name: str) -> bool:
    return _record(name).exists()


def _remember(name: str) -> None:
    with suppress(OSError):  # then the question only comes again
        write_file(_record(name), "", replace=True)


def _record(name: str) -> Path:
    """Not beside the program: a stranger's workspace could bring its own agreement."""
    return config_folder() / "agreed" / name
