"""`judge bundle`: the exact source that `judge submit` would send."""

from contextlib import nullcontext
from pathlib import Path

from judge.commands.selection import Selection, load_target
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.problems.replacing import replace_file
from judge.sites.accounts.credentials import find_account
from judge.sites.registry import site_for
from judge.sites.submitting.preflight import Outgoing, prepare_outgoing


def bundle(session: Session, selection: Selection, url: str | None) -> Outgoing | None:
    """None if it could not be sent. With no URL at all, it is for any judge."""
    target = load_target(session, selection)
    url = url or target.problem.url
    with site_for(url) if url else nullcontext() as site:
        account = find_account(site) if site and not site.secret_label else None
        outgoing = prepare_outgoing(session, target, site, account)
    for objection in outgoing.objections:
        session.emit(Notice(f"{shown(target.solution)}: {objection}", "error"))
    return None if outgoing.objections else outgoing


def save(outgoing: Outgoing, output: Path) -> None:
    """An earlier bundle is replaced, but no work of the user's."""
    parts = (outgoing.solution.path, *outgoing.bundle.library)
    if output.is_file() and any(map(output.samefile, parts)):
        loss = "a file that it is made from"
        raise JudgeError(f"{shown(output)}: --output would replace {loss}; pick a new name")
    replace_file(output, outgoing.source.content, for_data=True)
