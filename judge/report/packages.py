"""What `judge import` says of the packages that it copies."""

from judge.commands.setting.importing import ImportFinished, PackageCopied
from judge.commands.solving.describe_imported import Learnt
from judge.events import Event
from judge.model import MIB, Problem
from judge.report.console import Report, say
from judge.report.describing import show_learnt
from judge.report.text import plural


class ImportReport(Report):
    def __call__(self, event: Event) -> None:
        match event:
            case PackageCopied(problem):
                _show_copied(problem)
            case Learnt():
                show_learnt(event)
            case ImportFinished(copied) if copied:
                name = copied[0] if len(copied) == 1 else "ID"
                say(
                    f"next: write solutions/{name}.py (or .cpp), then `judge run {name}`",
                    "dim",
                )
            case _:
                super().__call__(event)


def _show_copied(problem: Problem) -> None:
    limits = problem.limits
    facts = [
        plural(len(problem.cases), "case"),
        f"{limits.cpu_seconds:g} s" + (" (derived)" if problem.timing else ""),
        f"{limits.memory_bytes / MIB:g} MiB",
        problem.groups and plural(len(problem.groups), "group"),
        problem.checker and "a checker",
        problem.interactor and "an interactor",
        problem.validators and plural(len(problem.validators), "validator"),
        problem.submissions and plural(len(problem.submissions), "labelled solution"),
    ]
    say(f"{problem.id}: {', '.join(fact for fact in facts if isinstance(fact, str))}")
    for note in problem.unsupported:
        say(f"  not supported: {note}", "yellow")
