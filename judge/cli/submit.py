import argparse
import sys
from contextlib import suppress

from judge.cli import options
from judge.cli.prompts import ask
from judge.commands.selection import Selection
from judge.commands.submitting.after_rejection import Search
from judge.commands.submitting.submit import Reply, SubmitOptions, submit
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.report.command_line import command_line
from judge.report.console import say
from judge.report.remote import AsWritten, SubmissionReport
from judge.report.terminal import TerminalReport

SEARCH_SECONDS = 3


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="TARGET", help="a problem id or a solution file")
    add("--url", help="the problem's page (default: `url` in problem.toml)")
    add("--dry-run", action="store_true", help="check, and show what would go where")
    add("-y", "--yes", action="store_true", help="do not ask before sending")
    add("--force", action="store_true", help="send even if a check fails")
    add("--stress", action="store_true", help=f"first search {SEARCH_SECONDS} s for a failure")
    add("--browser", action="store_true", help="hand off to the browser, whatever the judge")
    add("--wait", type=int, default=600, metavar="S", help="for the verdict (default: 600)")
    options.add_problem_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    selection = options.selection_from(args, [args.target])
    chosen = SubmitOptions(
        selection,
        confirm=lambda offer: "yes" if args.yes else _reply(offer),
        finds_failure=lambda: _search(selection, args.jobs, SEARCH_SECONDS),
        offer_search=lambda search: _offer(search, selection, args),
        url=args.url,
        dry_run=args.dry_run,
        force=args.force,
        browser=args.browser,
        wait_seconds=args.wait,
        search_first=args.stress,
    )
    with (
        Session(args.jobs, args.sandbox) as session,
        TerminalReport(selection) as local,
        SubmissionReport() as remote,
    ):
        session.listen(AsWritten(local))
        session.listen(remote)
        return submit(session, chosen)


def _reply(offer_search: bool) -> Reply:
    if offer_search:
        say(f"Answer s to search {SEARCH_SECONDS} s for a failing input first.", "dim", stderr=True)
    answer = ask("Submit? [y/N] ", "pass --yes to send it").strip().lower()
    if offer_search and answer in ("s", "search"):
        return "search"
    return "yes" if answer in ("y", "yes") else "no"


def _offer(search: Search, selection: Selection, args: argparse.Namespace) -> None:
    """Only a person at a terminal is asked. A script gets the command."""
    if search.debug:
        selection = selection._replace(build=selection.build._replace(debug=True))
    command = command_line("stress", search.solution, selection, max=search.largest)
    say(f"To search for {search.purpose}: {command}")
    if args.yes or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return
    with suppress(JudgeError):  # no answer is a no
        if ask("Search now? [Y/n] ", "").strip().lower() in ("", "y", "yes"):
            _search(selection, args.jobs, None, largest=search.largest)


def _search(
    selection: Selection, jobs: int | None, seconds: float | None, *, largest: bool = False
) -> bool:
    from judge.commands.solving.shrink import SearchOptions
    from judge.commands.solving.stress import stress
    from judge.commands.solving.stress_setup import StressOptions
    from judge.report.search import SearchReport

    with Session(jobs, selection.sandbox) as session, SearchReport(selection) as report:
        session.listen(report)
        try:
            search = SearchOptions(selection, seconds=seconds)
            find = stress(session, StressOptions(search, largest=largest))
            return bool(find and find.is_verified)  # one that may be invalid blocks nothing
        except JudgeError as error:
            say(f"warning: no search was made: {error}", "yellow", stderr=True)
            return False
