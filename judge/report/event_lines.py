"""`--events`: the event stream as JSON lines. Types and keys may be added, but never removed."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from judge.checking.compile_errors import error_locations
from judge.commands.solving.run import RunsFinished
from judge.errors import JudgeError, describe_error
from judge.events import BuildFinished, BuildStarted, Event, Notice, RunStarted
from judge.execution.compilation import CompileError
from judge.files import shown
from judge.model import CaseResult, Location, RunResult, Verdict
from judge.report.json_report import VERSION, case_record, encodable, run_record
from judge.search import events as search

LONGEST_TEXT = 2000  # characters
PROGRESS_SECONDS = 0.2  # at least, between two lines of progress

Record = dict[str, Any]


class EventLines:
    """A listener. It calls `write` once for each whole line."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._next_progress: dict[type, float] = {}
        self._send({"type": "start", "version": VERSION})

    def __call__(self, event: Event) -> None:
        if isinstance(event, search.StressProgress | search.ShrinkProgress):
            if time.monotonic() < self._next_progress.get(type(event), 0):
                return
            self._next_progress[type(event)] = time.monotonic() + PROGRESS_SECONDS
        for record in _records(event):
            self._send(record)

    def failed(self, error: JudgeError | OSError) -> None:
        if isinstance(error, CompileError):
            for location in error_locations(error.output, error.source):
                self._send(_location(location))
        self._send({"type": "error", "message": describe_error(error)})

    def _send(self, record: Record) -> None:
        self._write(json.dumps(encodable(_plain(record))) + "\n")


def _records(event: Event) -> Iterator[Record]:
    yield from map(_location, _locations(event))
    kind, fields = _typed(event)
    yield {"type": kind, **fields}


def _typed(event: Event) -> tuple[str, Record]:
    match event:
        case Notice(text, kind):
            return "notice", {"kind": kind, "text": text}
        case BuildStarted(source):
            return "build_started", {"source": source}
        case BuildFinished(source, cached):
            return "build_finished", {"source": source, "cached": cached}
        case RunStarted(target, count):
            names = {"problem": target.problem.id, "solution": target.solution}
            return "run_started", {**names, "cases": count}
        case CaseResult():
            return "case", case_record(event)
        case RunResult():
            return "run_finished", run_record(event._replace(cases=())) | {
                "cases": len(event.cases)
            }
        case RunsFinished(runs):
            return "runs_finished", {"ok": all(run.ok for run in runs)}
        case search.SearchStarted(target=target, reference=reference, seed=seed):
            names = {"problem": target.problem.id, "solution": target.solution}
            return "search_started", {**names, "reference": reference, "seed": seed}
        case search.StressProgress():
            return "search_progress", _counts(event)
        case search.StressEnded(progress=progress, interrupted=interrupted):
            return "search_finished", {**_counts(progress), "interrupted": interrupted}
        case search.ShrinkProgress(original=original, best=best, tries=tries):
            return "shrink_progress", {"size": len(best.text if best else original), "tries": tries}
        case search.FailureChosen(result=result, find=find):
            return "failure", {
                "verdict": result.verdict,
                "message": result.message,
                "certainty": find.certainty,
                "verified": find.is_verified,
                "input": find.judged.text,
                "size": len(find.judged.text),
            }
        case search.Saved(case=case, is_case=is_case):
            files = {"input_file": case.input, "answer_file": case.answer}
            return "saved", {**files, "case": case.name if is_case else None}
        case _:  # only the name, so that no script comes to depend on our inner values
            return "other", {"name": type(event).__name__}


def _counts(progress: search.StressProgress) -> Record:
    seconds = round(progress.seconds, 3)
    return {"runs": progress.runs, "compared": progress.compared, "seconds": seconds}


def _locations(event: Event) -> list[Location]:
    """A crash may get its line only from a second run, so earlier events cannot tell it."""
    results: list[CaseResult] = []
    found: list[Location] = []
    if isinstance(event, search.FailureChosen):
        results.append(event.result)
    for run in event.runs if isinstance(event, RunsFinished) else ():
        results += run.cases
        if run.verdict is Verdict.CE:
            found += error_locations(run.message, run.solution)
    found += filter(None, (each.evidence.source_line for each in results if each.evidence))
    return list(dict.fromkeys(found))


def _location(place: Location) -> Record:
    where = {"file": place.file, "line": place.line, "column": place.column}
    return {"type": "location", **where, "message": place.message}


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, Path):
        return shown(value)
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        return value[:LONGEST_TEXT] + "…"
    return value
