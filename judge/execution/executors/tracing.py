"""Servers whose runs also tell which places of the program they have reached, and how often.

At its end, such a run replaces its standard error with the word `reached`, and then a word
`PLACE:COUNT` for each place. A place is a step between two lines of Python, or a block of C.
"""

import re
import sys
from pathlib import Path

from judge.execution.build import Builder, BuildRequest
from judge.execution.executors import Server, native_fork, python_fork
from judge.execution.program import Program
from judge.model import BuildOptions, Execution, RemoteBuild

_PYTHON_TRACER = Path(__file__).with_name("tracer.py")
_NATIVE_TRACER = Path(__file__).with_name("tracer.c")
_LIBRARY_COMMAND = ("cc", "-O2", "-shared", "-fPIC", "-o", "{binary}", "{sources}")
_COUNT = re.compile(r" (\S+):(\d{1,10})\b")


def python_server(program: Program, builder: Builder) -> Server | None:
    if sys.platform == "win32" or set(python_fork.ENDINGS).isdisjoint(program.language.extensions):
        return None
    if not (server := python_fork.server_for(program, builder)):
        return None
    argv = list(server.program.argv)
    at = argv.index("-c") + 1
    tracer, given = _PYTHON_TRACER.read_text("utf-8"), {"SCRIPT": str(program.runs_from)}
    argv[at] = f"exec({tracer!r}, {given!r}); exec({argv[at]!r})"
    return Server(server.program._replace(argv=tuple(argv)))


def can_be_instrumented(program: Program) -> bool:
    is_c = not {".c", ".cpp"}.isdisjoint(program.language.extensions)
    return sys.platform == "linux" and is_c and not program.debug


def instrumented(program: Program, options: BuildOptions, builder: Builder) -> BuildOptions:
    """The options that build this C or C++ program again, so that it counts its blocks."""
    language, library = program.language, _library(builder).argv[0]
    command = (*language.compile, "-fsanitize-coverage=trace-pc", library)
    seen = (*language.include, str(Path(library).parent))
    return options._replace(remote=RemoteBuild(command, language.environment, seen))


def native_server(counting: Program, builder: Builder) -> Server | None:
    """For a program that was built with the `instrumented` options."""
    return native_fork.server_for(counting.also_seeing(_library(builder)), builder)


def places_reached(execution: Execution) -> dict[str, int]:
    if not execution.stderr.startswith("reached "):
        return {}
    return {place: int(count) for place, count in _COUNT.findall(execution.stderr)}


def _library(builder: Builder) -> Program:
    options = BuildOptions(remote=RemoteBuild(_LIBRARY_COMMAND, ()))
    return builder.build(BuildRequest(_NATIVE_TRACER, None, options))
