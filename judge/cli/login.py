import argparse

from judge.cli.prompts import ask
from judge.commands.submitting.login import LoginOptions, forget, login
from judge.report.console import Report


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("site", metavar="SITE", help="a name such as kattis or openjudge, a host, or a URL")
    add("--user", metavar="NAME", help="the password is asked for, or read from standard input")
    add("--forget", action="store_true", help="remove the saved login")


def main(args: argparse.Namespace) -> int:
    if args.forget:
        forget(args.site, Report())
    else:
        login(LoginOptions(args.site, args.user, ask), Report())
    return 0
