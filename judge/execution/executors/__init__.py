"""Ways to run one program on input after input, with the input and the output in memory.

`fresh` starts it for each input. The others keep a server that saves the start, and such a run
is not quite the real thing. So what an executor gives may acquit a program, and never convict it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from judge.execution.program import Program
from judge.model import Execution

PRELOADED = "./.fork-server.so"  # a link, since LD_PRELOAD cannot hold a path with a space


class Run(NamedTuple):
    execution: Execution
    output: bytes = b""


class Executor(Protocol):
    """Thread-safe."""

    def run(
        self, given: bytes, seconds: float, args: Sequence[str] = (), folder: Path | None = None
    ) -> Run:
        """It is stopped after `seconds` of CPU time. With no `folder`, it runs in an empty one."""


class Server(NamedTuple):
    """How to start a process that runs a program on request. `serving.py` has the protocol."""

    program: Program
    preloaded: Path | None = None  # a library for the dynamic linker to load first
    is_jvm: bool = False  # all runs share one process, so only its end can stop one of them
    has_hash_seed: bool = False  # the program's output may depend on the seed of the server
