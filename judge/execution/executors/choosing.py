"""The quickest executor that a program allows on this system."""

import sys

from judge.errors import JudgeError
from judge.execution.build import Builder
from judge.execution.executors import Executor, Server, jvm, native_fork, python_fork
from judge.execution.executors.fresh import FreshExecutor
from judge.execution.program import Program
from judge.execution.runner import Runner
from judge.execution.scratch import Scratch
from judge.model import Limits


def server_for(program: Program, builder: Builder) -> Server | None:
    """It may build a small helper. A server only saves time, so a failure is no error."""
    if sys.platform == "win32":
        return None
    for kind in (native_fork, python_fork, jvm):
        if not set(kind.ENDINGS).isdisjoint(program.language.extensions):
            try:
                server: Server | None = kind.server_for(program, builder)
            except JudgeError:
                return None
            return server
    return None


def open_executor(
    runner: Runner, scratch: Scratch, program: Program, server: Server | None, limits: Limits
) -> Executor:
    fresh = FreshExecutor(runner, scratch, program, limits)
    if not server:
        return fresh
    from judge.execution.executors.serving import ServedExecutor
    from judge.execution.posix.runner import PosixRunner

    if not isinstance(runner, PosixRunner):  # the debug log shows each run by itself
        return fresh
    return ServedExecutor(runner, scratch, server, limits, fresh)
