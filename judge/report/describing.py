"""What `judge describe` says, and its JSON report."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from rich.text import Text

from judge.commands.solving.describe import Kept
from judge.commands.solving.describe_imported import Learnt
from judge.events import Event
from judge.files import shown
from judge.report.console import Report, say
from judge.report.json_report import document
from judge.report.text import plain, plural
from judge.statements.accounting import Account
from judge.statements.describing import Described


class DescribeReport(Report):
    """The draft alone goes to standard output, so that it can be sent to a file."""

    def __init__(self, *, show_code: bool, explain: bool = False) -> None:
        super().__init__(stderr=True)
        self._show_code, self._explain = show_code, explain

    def __call__(self, event: Event) -> None:
        match event:
            case Described():
                for account in event.accounts if self._explain else ():
                    for line in explanation(account):
                        self.console.print(line, soft_wrap=True)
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


def explanation(account: Account) -> Iterator[Text]:
    """The sentence, with each run of unused words in [[ ]], and then what was made of it."""
    sentence = Text()
    for is_unused, places in groupby(range(len(account.words)), account.unused.__contains__):
        words = " ".join(filter(None, (account.words[at] for at in places)))
        sentence += plain(f"[[{words}]] ", "bold yellow") if is_unused else plain(f"{words} ")
    sentence.rstrip()
    yield sentence
    if account.gives:
        yield plain(f"    gives {', '.join(account.gives)}", "dim")
    for (wording, status), claims in groupby(account.claims, attrgetter("wording", "status")):
        means = "; ".join(claim.means for claim in claims)
        if status == "enforced":
            yield plain(f"    {means}  ({wording})", "green")
        else:
            yield plain(f"    {status}: {means}  ({wording})", "yellow")


def findings(described: Described) -> Iterator[str]:
    if described.interactive and not described.code:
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
        claims=[
            {
                "sentence": account.sentence,
                "wording": claim.wording,
                "means": claim.means,
                "words": claim.words,
            }
            for account in described.accounts
            for claim in account.claims
            if claim.status == "enforced"
        ],
        source=described.source or None,
        failure=described.failure or None,
        interactive=described.interactive,
        settings=described.settings,
        samples=[example._asdict() for example in described.examples],
    )
