"""The JSON report of `judge stress`. Keys may be added; none is ever renamed or removed."""

from typing import Any

from judge.events import Event, Notice
from judge.files import shown
from judge.model import Verdict
from judge.report.growth import growth_record
from judge.report.json_report import document
from judge.search import events
from judge.search.examples import ExamplesChosen
from judge.search.growth import Growth


class SearchRecord:
    """A listener that remembers how a search went."""

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {
            "found": False,
            "verdict": None,
            "certainty": None,
            "runs": 0,
            "compared": 0,
            "seconds": 0.0,
            "unread": [],
            "input_file": None,
            "answer_file": None,
            "message": "",
            "notes": [],
            "examples": [],
        }

    def __call__(self, event: Event) -> None:
        fields = self._fields
        match event:
            case events.SearchStarted():
                fields.update(seed=event.seed, reference=event.reference and shown(event.reference))
            case events.StressEnded(progress, summary):
                fields.update(runs=progress.runs, seconds=round(progress.seconds, 3))
                fields.update(compared=progress.compared, checks=dict(summary.checks))
                fields.update(compared_up_to=dict(summary.compared_up_to))
                if not event.find:
                    fields["notes"] += (f"not checked: {what}" for what in summary.unchecked)
            case events.LargestEnded(measured):
                compared = sum(each.is_compared for each in measured)
                fields.update(runs=len(measured), compared=compared)
            case Growth():
                fields.setdefault("growth", []).append(growth_record(event))
            case ExamplesChosen(examples):
                fields.update(examples=[example._asdict() for example in examples])
            case events.Checked(checks):
                fields.update(checked=list(checks))
            case events.FailureChosen(result, _, find):
                found = find.certainty != "disputed"
                fields.update(found=found, certainty=find.certainty, found_by=find.oracle)
                fields.update(message=result.message, input_file=None, answer_file=None)
                fields.update(verdict=result.verdict if found else None)
                fields.update(unread=[*find.unread, *find.doubts])
            case events.Settled(is_solution_right=True):
                fields.update(found=False, certainty=None, verdict=None, message="")
            case events.Settled():
                fields.update(found=True, certainty="proved", verdict=Verdict.WA, unread=[])
            case events.Saved(case) if not fields["input_file"]:
                fields.update(input_file=shown(case.input))
                fields.update(answer_file=case.answer and shown(case.answer))
            case events.Unverified(unread):
                fields.update(unread=list(unread))
            case Notice(text):
                fields["notes"].append(text)

    def report(self) -> str:
        return document(not self._fields["found"], **self._fields)
