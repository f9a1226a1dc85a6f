import argparse

from judge.cli import options
from judge.commands.selection import problem_name
from judge.commands.solving.new import ROLES, new_helper, new_problem
from judge.files import shown
from judge.problems.contests import latest_contest
from judge.problems.workspace import require_workspace
from judge.report.console import say


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", metavar="ID", help="names the problem's folders and its solution")
    add("--title")
    add("--url", help="the problem's page, which decides where `submit` goes")
    for role, program in ROLES.items():
        explanation = f"start its {program}, also for a problem that exists"
        add(f"--{role}", dest="roles", action="append_const", const=role, help=explanation)
    options.add_template_flag(parser)
    options.add_limit_flags(parser)


def main(args: argparse.Namespace) -> int:
    workspace = require_workspace()
    extension = options.template_extension(workspace, args)
    problem_id = problem_name(workspace, args.id) if args.roles else args.id
    if args.roles and len(problem_id) == 1 and latest_contest(workspace):
        workspace.require(problem_id)  # a new problem called `b` would hide every later B
    if not (args.roles and workspace.has(problem_id)):
        memory_limit = args.memory_limit and round(args.memory_limit)
        flags = {"title": args.title, "url": args.url, "time_limit": args.time_limit}
        given = {
            key: value for key, value in (flags | {"memory_limit": memory_limit}).items() if value
        }
        settings, solution = new_problem(workspace, problem_id, given, extension)
        say(f"created {shown(settings)}")
        say(f"next: write {shown(solution)}, and paste a sample into `judge add {args.id}`", "dim")
    for role in dict.fromkeys(args.roles or ()):
        say(f"created {shown(new_helper(workspace, problem_id, role, extension))}")
    return 0
