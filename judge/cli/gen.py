import argparse
import sys

from judge import settings
from judge.cli import options
from judge.commands.setting import gen
from judge.engine.session import Session
from judge.report.gen import GenReport


def configure(parser: argparse.ArgumentParser) -> None:
    add, path = parser.add_argument, options.existing_path
    add("target", metavar="TARGET", help="a problem id or a solution file")
    count = options.numeric(settings.number(1, 10_000), int)
    add("--count", type=count, metavar="N", help=f"default: 1, or {gen.SET_SIZE} with --save")
    add("--max", action="store_true", help="make only inputs of the largest size")
    seed = options.numeric(settings.number(0, 10**15), int)
    add("--seed", type=seed, default=1, metavar="N", help="another seed gives other inputs")
    action = parser.add_mutually_exclusive_group().add_argument
    action("--save", action="store_true", help="add a set of cases, with their answers")
    action("--answers", action="store_true", help="only answer the inputs that have no answer")

    options.add_statement_flag(parser)
    add("--description", type=path, metavar="FILE", help="an input.py")
    add("--generator", type=path, metavar="FILE", help="it takes a seed and prints an input")

    saving = parser.add_argument_group("saving")
    add = saving.add_mutually_exclusive_group().add_argument
    add("--brute", type=path, metavar="FILE", help="take answers from this program")
    add("--from-solution", action="store_true", help="take answers from the solution")
    add = saving.add_argument
    add("--group", default=gen.GROUP, metavar="NAME", help=f"the folder (default: {gen.GROUP})")
    add(
        "--seconds",
        type=options.numeric(settings.number(0.01, 10**7)),
        default=gen.SEARCH_SECONDS,
        metavar="S",
        help=f"to search for a case against a wrong solution (default: {gen.SEARCH_SECONDS:g})",
    )
    add("--force", action="store_true", help="save although the description has unread rules")
    options.add_limit_flags(saving)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    chosen = gen.GenOptions(
        options.selection_from(args, [args.target]),
        args.count,
        args.max,
        args.seed,
        args.statement,
        args.description,
        args.generator,
        args.brute,
        args.from_solution,
        args.group.rstrip("/"),
        args.seconds,
        args.force,
    )
    writes = args.save or args.answers
    with Session(args.jobs, args.sandbox) as session, GenReport(stderr=not writes) as report:
        session.listen(report)
        if writes:
            complete = (gen.save_set if args.save else gen.answer_missing)(session, chosen)
            report.show_summary()
            return 0 if complete else 1
        titled = sys.stderr.isatty() or (args.count or 1) > 1
        for number, new in enumerate(gen.preview(session, chosen), 1):
            report.show_input(new, number, titled=titled)
    return 0
