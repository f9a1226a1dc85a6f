"""What `judge describe` says, and its JSON report."""

from collections.abc import Iterator

from judge.commands.solving.describe import Kept
from judge.commands.solving.describe_imported import Learnt
from judge.events import Event
from judge.files import shown
from judge.report.console import Report, say
from judge.report.json_report import document
from judge.report.text import plain, plural
from judge.statements.describing import Described


class DescribeReport(Report):
    """The draft alone goes to standard output, so that it can be sent to a file."""

    def __init__(self, *, show_code: bool) -> None:
        super().__init__(stderr=True)
        self._show_code = show_code

    def __call__(self, event: Event) -> None:
        match event:
            case Described():
                if event.code and self._show_code:
                    say(event.code)
                self._say(findings(event), "yellow" if event.unread or not event.code else "green")
            case Kept():
                self._say(writings(event))
            case _:
                super().__call__(event)

    def _say(self, lines: Iterator[str], style: str = "") -> None:
        for line in lines:
            self.console.print(plain(line, style), soft_wrap=True)


def findings(described: Described) -> Iterator[str]:
    if described.interactive:
        yield "the problem is interactive, so its input has no description"
        return
    if described.failure:
        yield f"the statement could not be read: {described.failure}"
    if described.failure and described.code:
        yield "only a draft with guessed bounds could be made, and that is not saved"
    elif described.source == "samples":
        yield "drafted from the samples alone, so the bounds are guesses"
    elif described.unread:
        rules = plural(len(described.unread), "rule")
        yield f"drafted from the statement, with {rules} not enforced"
    elif described.code:
        yield "drafted from the statement, with no rule left over"
    else:
        yield "no description was drafted; write an input.py by hand"


def writings(kept: Kept) -> Iterator[str]:
    if kept.description:
        yield f"wrote {shown(kept.description)}"
    if kept.new_samples:
        yield f"added {plural(kept.new_samples, 'sample')}"
    if kept.new_settings:
        values = (f"{key} = {str(value).lower()}" for key, value in kept.new_settings.items())
        yield f"set in problem.toml: {', '.join(values)}"


def show_learnt(learnt: Learnt) -> None:
    lines = [*findings(learnt.kept.described), *writings(learnt.kept)]
    say(f"{learnt.problem_id}: {'; '.join(lines)}")


def json_report(described: Described) -> str:
    return document(
        described.description is not None,
        description=described.description,
        guess=None if described.description else described.code,
        unread=list(described.unread),
        source=described.source or None,
        failure=described.failure or None,
        interactive=described.interactive,
        settings=described.settings,
        samples=[example._asdict() for example in described.examples],
    )
