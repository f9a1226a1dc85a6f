"""A fork server for a Python script, under the script's own interpreter and flags."""

import re
from pathlib import Path

from judge.execution.build import Builder
from judge.execution.executors import Server
from judge.execution.languages.python import LIBRARIES, needs_of
from judge.execution.program import Program

ENDINGS = (".py", ".py3")
_SOURCE = Path(__file__).with_name("fork_server.py")
# They read and print nothing. A short checker imports our own package.
_QUIET_MODULES = (LIBRARIES | {"judge"}) - {"antigravity", "this", "idlelib", "turtle"}
_MAY_HASH = rb"set\b|\bhash\(|\.keys\(|\{[^{}:]+\}"


def server_for(program: Program, builder: Builder) -> Server | None:
    script, solution = Path(program.argv[-1]), program.runs_from  # they differ if there is a grader
    if not (solution and script.is_file() and all(flag[:1] == "-" for flag in program.argv[1:-1])):
        return None  # the user has a command of their own
    modules = []
    for module in sorted(needs_of(script).modules | needs_of(solution).modules):
        package = module.partition(".")[0]
        if package in _QUIET_MODULES and not any(script.parent.glob(f"{package}*")):
            modules.append(module)
    argv = (*program.argv[:-1], "-c", _SOURCE.read_text("utf-8"), str(script), *modules)
    may_hash = re.search(_MAY_HASH, solution.read_bytes()) is not None
    return Server(program._replace(argv=argv), has_hash_seed=may_hash)
