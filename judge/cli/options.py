"""The flags that several commands share, and what they resolve to."""

import argparse
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from judge import settings
from judge.cli.outputs import report_destination
from judge.commands.selection import Selection, full_name, problem_name
from judge.errors import JudgeError, suggestion
from judge.execution.languages.table import claimants, load_languages
from judge.model import COMPARE_MODES, PROTOCOLS, BuildOptions
from judge.problems.config import RULES
from judge.problems.workspace import Workspace, find_workspace

# Flags that stand for the problem.toml key of the same name.
_SETTINGS = (
    *("time_limit", "memory_limit", "output_limit", "compare", "float_tolerance"),
    *("ignore_case", "checker_protocol", "checker_args", "input_file", "output_file"),
)


def add_problem_flags(parser: argparse.ArgumentParser) -> None:
    """Where the cases and the rules come from, and changes to the rules."""
    group = parser.add_argument_group("the problem")
    add = group.add_argument
    add("--problem", metavar="ID|PATH", help="take cases and rules from this problem or package")
    add("--tests", type=Path, metavar="PATH", help="take the cases from this folder or zip")
    add_limit_flags(group)
    add("--output-limit", type=numeric(RULES["output_limit"]), metavar="MIB", help="for each case")
    add("--compare", choices=COMPARE_MODES, metavar="MODE", help=", ".join(COMPARE_MODES))
    tolerance = numeric(RULES["float_tolerance"])
    add("--float-tolerance", type=tolerance, metavar="E", help="absolute or relative")
    add("--ignore-case", action="store_const", const=True, help="accept any letter case")
    add("--checker", type=existing_path, metavar="FILE", help="a program that checks the output")
    add("--interactor", type=existing_path, metavar="FILE", help="a program to talk to")
    explanation = "a program that calls the solution's functions"
    add("--grader", type=existing_path, metavar="FILE", help=explanation)
    add("--checker-protocol", choices=PROTOCOLS, metavar="NAME", help=", ".join(PROTOCOLS))
    add("--checker-args", type=_typed(settings.words), metavar="WORDS", help="or icpc's flags")
    if not any("--input" in action.option_strings for action in parser._actions):
        # Other commands have this flag, so it must not be taken as short for --input-file.
        add("--input", type=_not_here, help=argparse.SUPPRESS)
    add("--input-file", type=_typed(RULES["input_file"]), metavar="NAME", help="instead of stdin")
    add(
        "--output-file", type=_typed(RULES["output_file"]), metavar="NAME", help="instead of stdout"
    )


def add_limit_flags(parser: argparse._ActionsContainer) -> None:
    time, memory = numeric(RULES["time_limit"]), numeric(RULES["memory_limit"])
    parser.add_argument("-t", "--time-limit", type=time, metavar="S", help="CPU seconds per case")
    parser.add_argument("-m", "--memory-limit", type=memory, metavar="MIB", help="resident memory")


def add_session_flags(parser: argparse.ArgumentParser) -> None:
    """How solutions are built and run."""
    group = parser.add_argument_group("building and running")
    add = group.add_argument
    jobs = numeric(settings.number(1, 1024), int)
    add("-j", "--jobs", type=jobs, metavar="N", help="cases at a time (default: one for each core)")
    add("--language", metavar="NAME", help="an entry of the language table, such as pypy")
    add("--interpreter", metavar="PROGRAM", help="run Python solutions with this, such as pypy3")
    add("--debug", action="store_true", help="build C and C++ with sanitizers")
    add("--local", action="store_true", help="add your debugging flags (default: -DLOCAL)")
    add_sandbox_flag(group)


def add_sandbox_flag(parser: argparse._ActionsContainer) -> None:
    explanation = "keep programs away from your files and the network (Linux)"
    parser.add_argument("--sandbox", action=argparse.BooleanOptionalAction, help=explanation)


def add_events_flag(parser: argparse.ArgumentParser) -> None:
    explanation = "write what happens as JSON lines, while it happens"
    parser.add_argument("--events", type=report_destination, metavar="FILE|-", help=explanation)


def add_statement_flag(parser: argparse.ArgumentParser) -> None:
    explanation = "the problem's statement: a saved page, Markdown, LaTeX or text; - is stdin"
    parser.add_argument("--statement", metavar="FILE|URL", help=explanation)


def add_template_flag(parser: argparse.ArgumentParser) -> None:
    explanation = "of new solutions (default: that of your template.EXT, or python)"
    parser.add_argument("--language", metavar="NAME", help=explanation)


def template_extension(workspace: Workspace, args: argparse.Namespace) -> str:
    """A language may be given by its name or by one of its endings."""
    if not (name := args.language):
        return ""
    languages = load_languages(workspace.root)
    found = [languages[name]] if name in languages else claimants(Path(f"a.{name}"), languages)
    if not found:
        raise JudgeError(f"unknown language '{name}'{suggestion(name, languages)}")
    return found[0].extensions[0]


def existing_path(text: str) -> Path:
    if not os.path.exists(text):
        raise argparse.ArgumentTypeError(f"{text}: no such file")
    return Path(text)


def selection_from(args: argparse.Namespace, names: Sequence[str]) -> Selection:
    """From whichever of the shared flags the command has."""
    flags = {name: value for name, value in vars(args).items() if value is not None}
    workspace = find_workspace()
    return Selection(
        workspace,
        tuple(full_name(workspace, name) for name in names),
        problem_name(workspace, flags["problem"]) if "problem" in flags else None,
        flags.get("tests"),
        {key: flags[key] for key in _SETTINGS if key in flags},
        flags.get("checker"),
        flags.get("interactor"),
        BuildOptions(args.language or "", args.interpreter or "", args.debug, args.local),
        flags.get("sandbox"),
        flags.get("grader"),
    )


def numeric(rule: settings.KeyRule, kind: type = float) -> Callable[[str], object]:
    def convert(text: object) -> object:
        try:
            value = kind(text)
        except ValueError:
            value = text
        return kind(rule(value))

    return _typed(convert)


def _not_here(text: str) -> None:
    raise argparse.ArgumentTypeError(
        f"this command has no --input. To see the output for {text}, use `judge run --input`. "
        "If the solution opens that file itself, use --input-file"
    )


def _typed(rule: settings.KeyRule) -> Callable[[str], object]:
    def parse(text: str) -> object:
        try:
            return rule(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"must be {error}, not {text!r}") from None

    return parse
