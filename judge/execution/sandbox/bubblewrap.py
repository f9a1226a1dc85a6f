"""The command line that confines a program.

It gets namespaces of its own for users, processes, the network and IPC, and no capabilities. Its
file system is empty but for what is mounted here, and only its own folder can be written to.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from glob import glob
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.runner import Access, Command
from judge.execution.sandbox.needs import PATH_VARIABLES, installation
from judge.settings import cache_folder, config_folder

PACKAGE = Path(__file__).parents[2]
# Processes and threads. Runtimes start a few threads for each core.
MOST_TASKS = 128 + 4 * (os.cpu_count() or 1)
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib*", "/nix/store", "/sys/devices/system/cpu"),
    *("/etc/alternatives", "/etc/ld.so.*", "/etc/localtime", "/etc/java*", "/etc/mono"),
    *("/etc/fpc*", "/etc/python*", "/etc/pypy*", "/etc/dotnet", "/etc/crypto-policies"),
)
_NAMESPACES = ("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session")
_PASSED = r"PATH|HOME|LANG|LC_\w+|TZ|GOFLAGS|CARGO_HOME|RUSTUP_TOOLCHAIN|PYTHONNOUSERSITE"
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")

Mount = tuple[str, ...]  # bubblewrap's words for it; the last is the place inside


class Sandbox:
    """Making one raises JudgeError where programs cannot be confined."""

    def __init__(self, shown: Iterable[Path], workspace: Path | None) -> None:
        """Every program sees the `shown` paths, except for the private folders within them."""
        if sys.platform != "linux":
            raise _unavailable("it works only on Linux")
        if not (program := shutil.which("bwrap")):
            raise _unavailable("bwrap was not found; install bubblewrap")
        private = [Path.home(), workspace or Path.cwd(), Path(tempfile.gettempdir())]
        private += [config_folder(), cache_folder()]
        self.private = frozenset(path.resolve() for path in private)
        self._hidden: set[Path] = set()
        self._lock = threading.Lock()
        self._system = [path for pattern in _SYSTEM for path in glob(pattern)]
        self._links = {path: os.readlink(path) for path in self._system if os.path.islink(path)}
        named = (os.environ.get(variable, "").split(os.pathsep) for variable in PATH_VARIABLES)
        self._shown = list(shown)
        self._searched = [Path(path) for paths in named for path in paths if path[:1] == "/"]
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if name in PATH_VARIABLES or re.fullmatch(_PASSED, name)
        }
        # A user namespace of the program's own would let it mount things. bwrap 0.8 can forbid it.
        self._start = [program, *_NAMESPACES, "--disable-userns"]
        if self._objection():
            self._start.pop()
            if objection := self._objection():
                raise _unavailable(f"{objection}\n{_remedy(program)}")
        if workspace:
            self.hide(*(workspace / name for name in ("problems", "solutions", "testdata")))

    def hide(self, *paths: Path | None) -> None:
        """From now on, no variable such as PYTHONPATH shows these, or any part of them."""
        with self._lock:
            for hidden in {path.resolve() for path in paths if path} - self._hidden:
                self._hidden.add(hidden)
                self.private |= {hidden}
                self._searched = [
                    path for path in self._searched if not path.resolve().is_relative_to(hidden)
                ]

    def shows(self, file: Path, access: Access) -> bool:
        """Whether a program with this access could read the file."""
        real, seen = file.resolve(), False
        for kind, *_, place in _in_order(self._mounts(access)):
            if kind != "--symlink" and real.is_relative_to(os.path.realpath(place)):
                seen = kind != "--tmpfs"
        return seen

    def confined(self, command: Command) -> Command:
        """The same command, run by a bubblewrap of its own."""
        assert command.access
        mounts = [("--dir", str(command.folder))]
        options = ("--die-with-parent", "--chdir", str(command.folder))
        start = self.arguments(command.access, mounts, dict(command.environment), options)
        # bubblewrap stays as the program's parent, and /proc shows its environment.
        argv = ("/usr/bin/env", "-i", *start, *command.argv)
        return command._replace(argv=argv, environment=(), access=None)

    def python(self) -> tuple[str, ...]:
        """The command that starts our own Python, which sees our package and can write nowhere."""
        access = Access((PACKAGE, *installation(sys.executable, self.private)))
        return self.confined(Command((sys.executable,), Path("/"), 0, 0, 0, 0, access=access)).argv

    def attached(self, command: Command) -> Command:
        """As `confined`, for a program that runs once, on the user's terminal."""
        assert command.access
        access = command.access._replace(writes=(command.folder,))
        environment = (("TMPDIR", str(command.folder)), *command.environment)
        return self.confined(command._replace(access=access, environment=environment))

    def arguments(
        self,
        access: Access,
        more: Sequence[Mount] = (),
        environment: Mapping[str, str] = {},
        options: Sequence[str] = (),
    ) -> list[str]:
        """All that comes before the program's own command."""
        argv = [*self._start, *options, "--clearenv"]
        for name, value in {**self._environment, "CCACHE_DISABLE": "1", **environment}.items():
            argv += ("--setenv", name, value)
        mounts = [*more, *self._mounts(access), ("--proc", "/proc"), ("--dev", "/dev")]
        for mount in _in_order(mounts):
            argv += mount
        in_memory = [mount[-1] for mount in mounts if mount[0] in ("--tmpfs", "--dev", "--proc")]
        for folder in (*in_memory, "/"):
            argv += ("--remount-ro", folder)
        return [*argv, "--", *_task_limit()]

    def _mounts(self, access: Access) -> Iterator[Mount]:
        """Paths are plain texts here: pathlib would take longer than bubblewrap itself."""
        yield from (("--symlink", target, link) for link, target in self._links.items())
        private, seen, covered = list(map(str, self.private)), set(self._links), set[str]()
        named = map(os.path.normpath, (*self._shown, *self._searched, *access.reads))
        wanted = (path for path in named if os.path.realpath(path) not in (*private, "/"))
        for path in sorted({*self._system, *wanted} - seen):  # a folder comes before its files
            if os.path.exists(path) and (_lies_in(path, covered) or not _lies_in(path, seen)):
                yield "--ro-bind", path, path
                seen.add(path)
                covered.update(_private_within(path, private))
        for path in covered:
            yield ("--tmpfs", path) if os.path.isdir(path) else ("--ro-bind", os.devnull, path)
        yield from (("--bind", str(path), str(path)) for path in access.writes)

    def _objection(self) -> str:
        argv = [*self.arguments(Access()), "true"]
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return (os.fsdecode(done.stderr).strip() or "bwrap fails") if done.returncode else ""


def _in_order(mounts: Iterable[Mount]) -> list[Mount]:
    """A folder must be mounted before what lies in it."""
    return sorted(mounts, key=lambda mount: mount[-1].count("/"))


def _lies_in(path: str, folders: Iterable[str]) -> bool:
    return any(path.startswith(folder + "/") for folder in folders)


def _private_within(folder: str, private: Iterable[str]) -> list[str]:
    """Under the names that they have inside, if `folder` is reached through a link."""
    real = os.path.realpath(folder)
    within = (path for path in private if _lies_in(path, [real]) and os.path.exists(path))
    return [folder + path.removeprefix(real) for path in within]


@cache
def _task_limit() -> list[str]:
    """The kernel's own limit, behind that of the launcher. It does not hold for root, and before
    Linux 5.14 it would count the user's other processes too.
    """
    version = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
    if version < (5, 14) or not os.path.exists("/usr/bin/prlimit"):
        return []
    return ["/usr/bin/prlimit", f"--nproc={2 * MOST_TASKS}", "--"]


def _remedy(program: str) -> str:
    if not (_APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1"):
        return "This system or container may forbid user namespaces"
    profile = f"abi <abi/4.0>, profile bwrap {os.path.realpath(program)} flags=(unconfined)"
    return (
        "AppArmor restricts user namespaces here, as on Ubuntu 24.04 "
        "(kernel.apparmor_restrict_unprivileged_userns is 1). To allow them to bwrap:\n"
        f"  echo '{profile} {{ userns, }}' | sudo tee /etc/apparmor.d/bwrap\n"
        "  sudo apparmor_parser -r /etc/apparmor.d/bwrap"
    )


def _unavailable(reason: str) -> JudgeError:
    return JudgeError(
        f"the sandbox is not available: {reason}\n"
        "Nothing was run. --no-sandbox runs the programs with your own permissions"
    )
