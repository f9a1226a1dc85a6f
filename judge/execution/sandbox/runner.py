"""The runner that confines.

Each program gets a launcher of its own, inside a sandbox that lasts from case to case. So a case
does not pay for bubblewrap's start, and its time, memory and signals are read as they are outside.
"""

import os
import stat
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.posix.process_tree import Monitor
from judge.execution.posix.runner import Launcher, PosixRunner, Process, launcher_command
from judge.execution.runner import NOTHING, Access, Command
from judge.execution.sandbox.bubblewrap import MOST_TASKS, PACKAGE, Sandbox
from judge.execution.sandbox.leftovers import disarm
from judge.execution.sandbox.needs import installation
from judge.execution.sandbox.quota import Quota
from judge.execution.scratch import PRIVATE, Scratch, remove
from judge.model import Execution

_INTERPRETER = os.path.realpath(sys.executable)
_IDLE_FOR_EACH_JOB = 6  # a search takes turns with this many programs


class Box(Launcher):
    """Inside, its own empty folder stands in for the whole scratch folder.

    The folder of a case is moved into it while the program runs, and so keeps its path.
    """

    def __init__(self, sandbox: Sandbox, scratch: Scratch, access: Access) -> None:
        self.access, self._scratch, self.room = access, scratch, scratch.folder()
        self._lent = ""
        reads = [*_launcher_files(sandbox.private), *map(Path, map(self._top_folder, access.reads))]
        room = ("--bind", str(self.room), str(scratch.root))
        start = sandbox.arguments(Access(tuple(reads)), [room], options=["--as-pid-1"])
        log = scratch.path()
        super().__init__([*start, *launcher_command(_INTERPRETER, "sandbox.warden")], {}, log)
        if not self.channel.recv(1):
            os.waitpid(self.pid, 0)
            self.channel.close()
            raise JudgeError(f"the sandbox did not start: {os.fsdecode(log.read_bytes()).strip()}")
        self.parent_of_programs = Monitor(self.pid).living()[0]
        self._mounted = set(os.listdir(self.room))

    def lend(self, folder: Path) -> None:
        assert str(folder).startswith(str(self._scratch.root))
        self._lent = self._top_folder(folder)
        os.rename(self._lent, self._inside(self._lent))
        os.chmod(self.room, stat.S_IRUSR | stat.S_IXUSR)

    def take_back(self) -> None:
        """Nothing runs in it now. Whatever else the program has left in it is thrown away."""
        lent, self._lent = self._lent, ""
        if not lent:
            return
        os.chmod(self.room, PRIVATE)
        inside = self._inside(lent)
        if _is_folder(inside):
            disarm(inside)
            os.rename(inside, lent)
        else:
            os.makedirs(lent, PRIVATE, exist_ok=True)
        for name in set(os.listdir(self.room)) - self._mounted:
            litter, path = self._scratch.folder(), self._inside(name)
            if _is_folder(path):
                os.chmod(path, PRIVATE)  # or it could not be moved
            os.rename(path, litter / name)
            disarm(litter)
            remove(litter)

    def _inside(self, path: str) -> str:
        return os.path.join(self.room, os.path.basename(path))

    def _top_folder(self, path: Path) -> str:
        """The scratch folder's own entry that holds the path; else the path itself."""
        root, text = f"{self._scratch.root}/", str(path)
        return root + text.removeprefix(root).split("/")[0] if text.startswith(root) else text


@lru_cache(maxsize=1)
def _launcher_files(private: frozenset[Path]) -> list[Path]:
    return [PACKAGE, *installation(_INTERPRETER, private)]


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


class SandboxRunner(PosixRunner):
    """A command with no `access` is the judge's own question to a toolchain, and runs freely."""

    def __init__(self, jobs: int | None, sandbox: Sandbox, scratch: Scratch) -> None:
        self._sandbox, self._scratch = sandbox, scratch
        self._idle_boxes: list[Box] = []  # the one that has waited longest comes first
        self._leaving: list[Box] = []
        self._quota = Quota()
        super().__init__(jobs)
        self.cleanup.callback(self._quota.close)

    def run(self, command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Execution:
        if not (command.access and command.access.writes):
            return super().run(command, stdin, stdout)
        # A build has folders of its own to write to, and needs no exact readings.
        own_folder = command.access.writes[0]
        confined = self._sandbox.confined(command)._replace(
            folder=own_folder, most_tasks=MOST_TASKS
        )
        execution = super().run(confined, stdin, stdout)
        disarm(own_folder)
        if execution.exit_code and execution.stderr.startswith("bwrap: "):
            raise JudgeError(f"the sandbox did not start: {execution.stderr.strip()}")
        return execution

    def start(self, command: Command, stdin: int, stdout: int) -> Process:
        if command.access:
            environment = (("TMPDIR", str(command.folder)), *command.environment)
            command = command._replace(environment=environment, most_tasks=MOST_TASKS)
        process = super().start(command, stdin, stdout)
        if not command.most_tasks:  # it is not confined
            return process
        box = process.launcher
        return self._quota.watch(process, box.room if isinstance(box, Box) else command.folder)

    def release(self, launcher: Launcher) -> None:
        self._quota.forget(launcher)
        if not isinstance(launcher, Box):
            super().release(launcher)
            return
        launcher.take_back()
        with self._lock:
            self._idle_boxes.append(launcher)
            if len(self._idle_boxes) > _IDLE_FOR_EACH_JOB * self.jobs:
                self._retire(self._idle_boxes.pop(0))

    def close(self) -> None:
        boxes = [launcher for launcher in self._launchers if isinstance(launcher, Box)]
        super().close()
        for box in boxes:  # those that were cut off
            with suppress(OSError):
                box.take_back()

    def _acquire(self, command: Command | None = None) -> Launcher:
        if not (command and command.access):
            return super()._acquire(command)
        box = self._idle_box(command.access)
        if not box:
            box = Box(self._sandbox, self._scratch, command.access)
            with self._lock:
                self._launchers.append(box)
                if self.cancelled:
                    box.hang_up()
        box.lend(command.folder)
        return box

    def _idle_box(self, access: Access) -> Box | None:
        with self._lock:
            if box := next((box for box in self._idle_boxes if box.access == access), None):
                self._idle_boxes.remove(box)
            return box

    def _retire(self, box: Box) -> None:
        """Its namespaces take a while to go, so it is waited for only at a later turn."""
        box.hang_up()
        self._leaving.append(box)
        for earlier in list(self._leaving):
            with suppress(ChildProcessError):
                if not os.waitpid(earlier.pid, os.WNOHANG)[0]:
                    continue
            self._leaving.remove(earlier)
            self._launchers.remove(earlier)
            earlier.channel.close()
