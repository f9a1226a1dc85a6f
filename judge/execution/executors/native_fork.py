"""A fork server for C, C++ and Rust on Linux. It is preloaded, so nothing is built again."""

import sys
from pathlib import Path

from judge.execution.build import Builder, BuildRequest
from judge.execution.executors import PRELOADED, Server
from judge.execution.program import Program
from judge.files import read_range
from judge.model import BuildOptions, RemoteBuild

ENDINGS = (".c", ".cpp", ".cc", ".cxx", ".rs")
_SOURCE = Path(__file__).with_name("fork_server.c")
_COMMAND = ("cc", "-O2", "-shared", "-fPIC", "-o", "{binary}", "{sources}", "-ldl")
_HEADERS_BYTES = 4096  # in which a dynamically linked program names its loader


def server_for(program: Program, builder: Builder) -> Server | None:
    if sys.platform != "linux" or not program.language.is_native or len(program.argv) > 1:
        return None
    if b"/ld-" not in read_range(Path(program.argv[0]), 0, _HEADERS_BYTES):
        return None
    library = builder.build(
        BuildRequest(_SOURCE, None, BuildOptions(remote=RemoteBuild(_COMMAND, ())))
    )
    variables = [
        # The sanitizer would otherwise insist on being loaded first.
        f"{variable}:verify_asan_link_order=0" if variable.startswith("ASAN_OPTIONS=") else variable
        for variable in program.language.environment
    ]
    variables += (f"LD_PRELOAD={PRELOADED}", "LD_BIND_NOW=1")
    served = program._replace(language=program.language._replace(environment=tuple(variables)))
    return Server(served.also_seeing(library), preloaded=Path(library.argv[0]))
