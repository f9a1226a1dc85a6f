import argparse

from judge import settings
from judge.cli import options
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.commands.selection import LAST_EDITED
from judge.commands.solving.score import Scored, ScoreOptions, list_attempts, score
from judge.engine.session import Session
from judge.model import OBJECTIVES
from judge.report import score_json
from judge.report.score import ScoreReport

MOST_SEEDS = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument, options.numeric(settings.number(1, MOST_SEEDS), int)
    explanation = "a problem id or a file (default: the solution that you edited last)"
    add("target", nargs="?", default=LAST_EDITED, metavar="TARGET", help=explanation)
    add("--seeds", type=count, metavar="N", help="the first N inputs; gen makes those missing")
    add("--case", action="append", metavar="GLOB", help="only these seeds; may be repeated")
    add("--objective", choices=OBJECTIVES, help="whether more or less is better; it is remembered")
    explanation = "the contest's in/, gen, vis and tester (default: tools/ near the solution)"
    add("--tools", type=options.existing_path, metavar="FOLDER", help=explanation)
    add("--against", type=count, metavar="N", help="compare with this attempt (default: the last)")
    add("--note", default="", metavar="TEXT", help="keep these words with the attempt")
    add("--list", action="store_true", help="show the attempts so far, and run nothing")
    add("--json", type=report_destination, metavar="FILE|-", help="write a JSON report")
    options.add_problem_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    report = ScoreReport(stderr=args.json == STANDARD_OUTPUT)
    with errors_reported(args.json), Session(args.jobs, args.sandbox) as session, report:
        selection, patterns = options.selection_from(args, [args.target]), tuple(args.case or ())
        chosen = ScoreOptions(
            selection, args.seeds, patterns, args.tools, args.objective, args.against, args.note
        )
        session.listen(report)
        outcome = list_attempts(session, chosen) if args.list else score(session, chosen)
    if args.json:
        write_report(args.json, score_json.report(outcome))
    if isinstance(outcome, Scored) and outcome.unsound:
        return 2
    return 0 if outcome.ok else 1
