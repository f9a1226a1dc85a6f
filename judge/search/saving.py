"""Keeping a find: as a case, and in the file that the user has named."""

import tempfile
from pathlib import Path

from judge.engine.session import Session
from judge.errors import describe_error
from judge.events import Notice
from judge.inputs.files import encoded
from judge.model import Target
from judge.problems import authoring, finds
from judge.problems.named_output import write_output
from judge.search.events import Saved
from judge.search.finding import Find


def save(session: Session, target: Target, find: Find, output: Path | None) -> None:
    """Where the right place cannot be written to, a temporary folder takes it."""
    given, answer = encoded(find.judged.text), find.judged.answer
    try:
        if output:
            session.emit(Saved(write_output(target, output, given, answer), is_case=False))
        if find.certainty != "disputed":
            twin = finds.kept_twin(target, given)
            # A case with no answer would pass, and so hide what the peers have shown.
            is_case = find.is_verified and find.certainty == "proved"
            case = finds.keep_find(target, given, answer, verified=is_case)
            known = twin is not None and twin.input == case.input
            session.emit(Saved(case, not finds.is_unverified(case), known))
    except OSError as error:
        session.emit(Notice(f"could not save it: {describe_error(error)}", "caution"))
        folder = Path(tempfile.mkdtemp(prefix="prejudge-found-"))
        session.emit(Saved(authoring.save_case(folder, "found", given, answer), is_case=False))
