"""A built program, and the command that runs it under given limits."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.execution.languages.table import Language
from judge.execution.runner import Access, Command
from judge.model import MIB, Execution, Limits

DEFAULT_OUTPUT_BYTES = 128 * MIB
# A program runs on past its time limit, so that a near miss can show what it really needed.
OVERRUN = 2
DEBUG_SLOWDOWN = 3
DEBUG_MEMORY = 64 * MIB
LARGEST_JVM_STACK = 1024 * MIB


class Program(NamedTuple):
    source: Path
    language: Language
    argv: tuple[str, ...]  # with {memory} and {stack} still to fill
    debug: bool = False
    runs_from: Path | None = None  # the source, or a copy of it
    warnings: tuple[str, ...] = ()
    access: Access | None = None

    @property
    def could_be_sanitized(self) -> bool:
        return bool(self.language.debug) and not self.debug

    def allowed(self, limits: Limits) -> Limits:
        """The limits, widened by what the runtime or the sanitizers cost."""
        memory = limits.memory_bytes + int(self.language.memory_allowance * MIB)
        if self.debug:
            cpu = limits.cpu_seconds * DEBUG_SLOWDOWN
            return limits._replace(cpu_seconds=cpu, memory_bytes=2 * memory + DEBUG_MEMORY)
        return limits._replace(memory_bytes=memory)

    def also_seeing(self, other: "Program") -> "Program":
        """In the sandbox, it may read the other's files too."""
        if not (self.access and other.access):
            return self
        return self._replace(access=Access((*self.access.reads, *other.access.reads)))

    def with_own_paths(self, execution: Execution) -> Execution:
        """A traceback should name the user's file, not our copy."""
        if not execution.stderr or self.runs_from in (None, self.source):
            return execution
        stderr = execution.stderr.replace(str(self.runs_from), str(self.source))
        return execution._replace(stderr=stderr)

    def command(self, limits: Limits, folder: Path, args: Iterable[str] = ()) -> Command:
        command = _command(self, limits)
        return command._replace(argv=(*command.argv, *args), folder=folder)


@lru_cache(maxsize=16)  # it is the same for case after case
def _command(program: Program, limits: Limits) -> Command:
    stack = min(limits.memory_bytes, LARGEST_JVM_STACK)
    sizes = {"memory": str(max(8, limits.memory_bytes // MIB)), "stack": str(stack // 1024)}
    variables = (word.partition("=") for word in fill(program.language.environment, sizes))
    allowed = program.allowed(limits)
    return Command(
        fill(program.argv, sizes),
        Path(),
        cpu_seconds=OVERRUN * allowed.cpu_seconds,
        wall_seconds=OVERRUN * allowed.cpu_seconds + 1,
        memory_bytes=allowed.memory_bytes,
        output_bytes=allowed.output_bytes or DEFAULT_OUTPUT_BYTES,
        environment=tuple((name, value) for name, _, value in variables),
        access=program.access,
    )


def fill(template: Iterable[str], values: Mapping[str, str]) -> tuple[str, ...]:
    """Replace each known {name}. Words stay words: no shell ever sees them."""
    return tuple(
        re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), word)
        if "{" in word
        else word
        for word in template
    )
