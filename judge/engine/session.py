"""What all the judging in one command shares: a runner, scratch space, builds and listeners."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from judge.engine.pool import Item, Pool, Result
from judge.errors import JudgeError
from judge.events import Event, Listener, Notice
from judge.execution.build import Builder
from judge.execution.runner import Runner, open_runner
from judge.execution.sandbox import choice
from judge.execution.scratch import Scratch
from judge.execution.toolchain import Toolchain
from judge.files import shown
from judge.model import Target
from judge.problems.workspace import find_workspace
from judge.settings import WORKSPACE_SETTINGS, user_settings_path

if TYPE_CHECKING:
    from judge.execution.sandbox.bubblewrap import Sandbox
    from judge.inputs.description import DescriptionSource

LOG_VARIABLE = "PREJUDGE_LOG"


class SessionRecipe(NamedTuple):
    """For a session of one job in a worker process, which is confined as this one is."""

    sandbox: bool | None
    trusted: Path | None
    scratch: Path

    def open(self) -> "Session":
        return Session(1, *self)


class Session:
    """Use it in a `with` block: leaving kills what is running and removes the scratch files."""

    def __init__(
        self,
        jobs: int | None = None,
        sandbox: bool | None = None,
        trusted: Path | None = None,
        inside: Path | None = None,
    ) -> None:
        """If `sandbox` is None, the settings of the current folder decide.

        `trusted` is a workspace that the command knows to be the user's own. The scratch folder
        is made `inside` the given one.
        """
        here = find_workspace(trusted)
        self._root = here.root if here else None
        self._asked = sandbox is not None
        self._settings = sandbox, trusted
        self._trusted = trusted
        self._caution = ""
        wanted = choice.is_default(self._root) if sandbox is None else sandbox
        self.sandbox = None
        if wanted:
            from judge.problems.links import reading_within

            with reading_within(None if trusted else self._root):
                self.sandbox = self._new_sandbox()
        self.known_idlers: set[Path] = set()  # solutions that were idle even on a second try
        self._listeners: list[Listener] = []
        with ExitStack() as resources:
            self.scratch = Scratch(inside)
            resources.callback(self.scratch.close)
            self.runner = self._new_runner(jobs)
            resources.callback(self.runner.close)
            if destination := os.environ.get(LOG_VARIABLE):
                from judge.engine.debug_log import LoggedRunner, debug_log

                log = resources.enter_context(debug_log(destination))
                self._listeners.append(log)
                self.runner = LoggedRunner(self.runner, log)
            self.jobs = self.runner.jobs
            self._pool = Pool(self.jobs)
            resources.callback(self._pool.close)
            self.toolchain = self._new_toolchain()
            self.builder = Builder(self.toolchain, self.emit)
            resources.callback(self.builder.close)
            resources.callback(self.cancel)
            self._resources = resources.pop_all()
        self._slots = threading.Semaphore(self.jobs)
        self._turnstile = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def cancel(self) -> None:
        """Work under way raises Cancelled, and so does any more. Safe from any thread."""
        self.runner.cancel()

    def recipe(self) -> SessionRecipe:
        return SessionRecipe(*self._settings, self.scratch.root)

    def admit(self, target: Target) -> None:
        """Call it before a target is built. Its cases and its workspace may lie anywhere."""
        if self.sandbox:
            from judge.problems.links import require_own_files

            problem = target.problem
            self.sandbox.hide(problem.cases_folder, problem.own_folder)
            # A problem's own programs may share files by links. They were checked with it.
            if target.solution not in (problem.brute, *(s.source for s in problem.submissions)):
                require_own_files(target.solution, target.workspace)
        elsewhere = target.workspace not in (None, self._root)
        if elsewhere and not (self.sandbox or self._asked) and choice.is_default(target.workspace):
            raise JudgeError(
                f"{shown(target.solution)}: its workspace asks for the sandbox; "
                "run the command there, or pass --sandbox"
            )

    def description_source(self, path: Path) -> "DescriptionSource":
        """The way to an input.py. In the sandbox it is confined like any other program."""
        from judge.inputs.description import DescriptionSource

        return DescriptionSource(path, self.sandbox.python() if self.sandbox else None)

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)
        if self._caution:
            listener(Notice(self._caution, "warning"))

    def emit(self, event: Event) -> None:
        """Call it from the command's own thread, so that events come in a fixed order."""
        for listener in self._listeners:
            listener(event)

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], ahead: int = 0
    ) -> Generator[Result, None, None]:
        """Work on the items in parallel, and yield the results in order.

        Items are drawn only a little `ahead`, so they may be endless. `function` must not map.
        """
        return self._pool.map(function, items, ahead)

    @contextmanager
    def turn(self, *, alone: bool = False) -> Iterator[None]:
        """Hold one job's place or, once the others have finished, all of them."""
        places = self.jobs if alone else 1
        with self._turnstile:
            for _ in range(places):
                self._slots.acquire()
        try:
            yield
        finally:
            self._slots.release(places)

    def _new_sandbox(self) -> "Sandbox":
        from judge.execution.sandbox.bubblewrap import Sandbox

        root = self._root
        if root and not self._trusted:
            if choice.is_trusted(root, by_flag=self._asked):
                self._trusted = root
            elif keys := choice.powers_claimed(root):
                self._caution = (
                    f"{shown(root / WORKSPACE_SETTINGS)}: the sandbox ignores its "
                    f"{' and '.join(keys)}. If the file is your own, add its folder to "
                    f"trusted_workspaces in {shown(user_settings_path())}"
                )
        return Sandbox(choice.shown_paths(self._trusted), root)

    def _new_runner(self, jobs: int | None) -> Runner:
        if not self.sandbox:
            return open_runner(jobs)
        from judge.execution.sandbox.runner import SandboxRunner

        return SandboxRunner(jobs, self.sandbox, self.scratch)

    def _new_toolchain(self) -> Toolchain:
        if not self.sandbox:
            return Toolchain(self.runner, self.scratch)
        from judge.execution.sandbox.toolchain import ConfinedToolchain

        return ConfinedToolchain(self.runner, self.scratch, self.sandbox, self._trusted)
