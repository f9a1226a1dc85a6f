"""The executor that starts the program anew for each input. It serves every language and system."""

from collections.abc import Sequence
from pathlib import Path

from judge.execution.executors import Run
from judge.execution.program import Program
from judge.execution.runner import Runner
from judge.execution.scratch import Scratch
from judge.model import Limits


class FreshExecutor:
    def __init__(self, runner: Runner, scratch: Scratch, program: Program, limits: Limits) -> None:
        self._runner, self._scratch = runner, scratch
        self._program, self._limits = program, limits

    def run(
        self, given: bytes, seconds: float, args: Sequence[str] = (), folder: Path | None = None
    ) -> Run:
        with self._scratch.temporary_folder() as streams, self._scratch.temporary_folder() as work:
            stdin, stdout = streams / "input", streams / "output"
            stdin.write_bytes(given)
            command = self._program.command(self._limits, folder or work, args)
            command = command._replace(cpu_seconds=seconds, wall_seconds=seconds + 1)
            execution = self._runner.run(command, stdin, stdout)
            return Run(execution, b"" if execution.stopped else stdout.read_bytes())
