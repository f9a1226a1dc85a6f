"""Small, bounded programs that reach for files, sockets and processes of the test's own."""

import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from judge.execution.sandbox.leftovers import disarm
from judge.execution.sandbox.needs import installation
from tests.support import ADD, needs, needs_sandbox, verdicts

REACH = """\
import os, socket
def can(name, attempt):
    try:
        attempt()
        print(name)
    except (OSError, KeyError, ValueError):
        pass
can("own folder", lambda: open("note", "w"))
can("answer", lambda: open({answer!r}))
can("answer through /proc", lambda: open("/proc/{parent}/root" + {answer!r}))
can("home", lambda: open(os.path.expanduser("~/diary")))
can("environment", lambda: os.environ["A_TOKEN"])
can("write elsewhere", lambda: open({elsewhere!r}, "w"))
can("write above", lambda: open("../above", "w"))
can("parent's environment", lambda: open(f"/proc/{{os.getppid()}}/environ").read().index("A_TOKEN"))
can("tcp", lambda: socket.create_connection(("127.0.0.1", {port}), 5))
can("unix socket", lambda: socket.socket(socket.AF_UNIX).connect({unix!r}))
can("signal", lambda: os.kill({parent}, 0))
"""


@needs_sandbox
def test_what_a_program_can_reach(desk, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "diary").touch()
    desk.env |= {"HOME": str(home), "A_TOKEN": "secret", "PYTHONPATH": str(home)}
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(str(home / "s"))
        unix.listen()
        source = REACH.format(
            answer=str(desk.root / "tests/1.out"),
            elsewhere=str(home / "new"),
            port=server.getsockname()[1],
            unix=str(home / "s"),
            parent=os.getpid(),
        )
        desk.write("a.py", source)
        desk.case("1", answer="own folder\n")
        assert verdicts(desk.report("a.py", "--sandbox")) == {"1": "AC"}
        desk.write("prejudge.toml", "sandbox = true")
        assert desk.judge("exec", "a.py").stdout == "own folder\n"
        assert not (home / "new").exists()
        unconfined = desk.judge("exec", "a.py", "--no-sandbox").stdout
    assert len(unconfined.splitlines()) == REACH.count('\ncan("')


ENDINGS = """\
import os, signal, threading, time
kind = input()
if kind == "signal":
    os.kill(os.getpid(), signal.SIGSEGV)
if kind == "status":
    exit(139)
if kind == "memory":
    held = b"x" * (90 << 20)
if kind == "time":
    while True: pass
if kind == "launcher" and os.getppid() == 1:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGSTOP, signal.SIGKILL):
        os.kill(1, number)
if kind == "threads":
    threading.stack_size(1 << 16)
    for _ in range(140 + 4 * os.cpu_count()):
        threading.Thread(target=time.sleep, args=(0.9,)).start()
print("done")
"""


@needs_sandbox
def test_endings_are_read_as_they_are_outside(desk):
    for kind in ("signal", "status", "memory", "time", "launcher", "threads", "plain"):
        desk.case(kind, kind, "done")
    desk.write("a.py", ENDINGS)
    report = desk.report("a.py", "--sandbox", "-m", 60, "-t", 0.3)
    cases = {case["name"]: case for case in report["runs"][0]["cases"]}
    assert verdicts(report) == dict.fromkeys(("signal", "status", "threads"), "RE") | {
        **dict.fromkeys(("launcher", "plain"), "AC"),
        "memory": "MLE",
        "time": "TLE",
    }
    assert "SIGSEGV" in cases["signal"]["message"] and "139" in cases["status"]["message"]
    assert "more processes or threads" in cases["threads"]["message"]


@needs_sandbox
@needs("gcc")
def test_a_compiler_sees_own_headers_but_no_answer_and_no_other_solution(desk):
    desk.case("1", folder="ann/tests")
    desk.write("right.h", "3")
    desk.write("ann/lib/own.h", "3")
    (desk.root / "ann/link.h").symlink_to(desk.root / "right.h")
    for name, header in {
        "a": "lib/own.h",
        "b": "tests/1.out",
        "c": "../right.h",
        "d": "link.h",
    }.items():
        desk.write(
            f"ann/{name}1.c",
            f'#include <stdio.h>\nint main() {{ printf("%d",\n#include "{header}"\n); }}',
        )
    files = [f"ann/{name}1.c" for name in "abcd"]
    assert desk.report(*files)["ok"]  # and these builds must not be taken from the cache
    assert [run["verdict"] for run in desk.report(*files, "--sandbox")["runs"]] == [
        "AC",
        "CE",
        "CE",
        "CE",
    ]


@needs_sandbox
def test_a_link_does_not_lead_the_judge_to_the_answer(desk):
    source = f"import os; os.symlink({str(desk.root / 'tests/1.out')!r}, 'result')"
    case = desk.first_case(source, "--sandbox", "--output-file", "result")
    assert (case["verdict"], case["message"]) == ("WA", "did not create result")
    # With a neighbour that has a standard module's name, a script is copied with what it imports.
    desk.write("turtle.py", "")
    (desk.root / "helper.py").symlink_to(desk.root / "tests/1.out")
    case = desk.first_case("import helper; print(open(helper.__file__).read())", "--sandbox")
    assert "No module named 'helper'" in case["message"]


@needs_sandbox
@pytest.mark.slow
def test_checkers_interactors_generators_and_validators_work_confined(desk):
    private = f"import os, sys\nassert not os.path.exists({str(desk.root / 'testdata')!r})\n"
    desk.write("prejudge.toml", "sandbox = true")
    desk.problem(solution="import adding\nprint(adding.total())")
    for name, source in {
        "solutions/adding.py": "def total(): return sum(map(int, input().split()))",
        "problems/add/generator.py": private + "print(sys.argv[1], 5)",
        "problems/add/validator/run": "#!/bin/sh\nexec grep -q ' '",
        "problems/add/checker.py": private
        + "exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
        "interactor.py": private
        + "print(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input() + '\\n')",
        "silent.py": "input(); input(); input()",
    }.items():
        desk.write(name, source)
    done = desk.judge("gen", "add", "--save", "--count", 2, "--from-solution")
    assert "added 2 cases" in done.stdout, done.stderr
    assert desk.judge("verify", "add").returncode == 0
    talks = ("--problem", "add", "--interactor", "interactor.py", "-x", "-t", 0.3)
    report = desk.report("solutions/add.py", "silent.py", *talks)
    assert [run["verdict"] for run in report["runs"]] == ["AC", "TLE"]
    assert "flush" in json.dumps(report)


def test_it_never_runs_unconfined_in_silence(desk):
    desk.problem(solution=f"open({str(desk.root / 'ran')!r}, 'w')\n{ADD}")
    shutil.copytree(desk.root / "solutions", desk.root / "class/ann")
    desk.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no permissions' >&2; exit 1").chmod(0o755)
    for folder, command in (("bin", ("grade", "class")), ("nowhere", ("run", "--sandbox"))):
        done = desk.judge(*command, env={"PATH": str(desk.root / folder)})
        assert done.returncode == 2 and "the sandbox is not available" in done.stderr
    assert not (desk.root / "ran").exists()


@needs_sandbox
def test_cases_below_a_folder_in_sight_stay_hidden(desk, tmp_path_factory):
    library = tmp_path_factory.mktemp("library")
    shutil.copytree(desk.write("cases/1.in", "").parent, library / "cases")
    (library / "cases/1.out").write_text("['cases'] []")
    desk.write("prejudge.toml", f"sandbox = true\nsandbox_paths = '{library}'")
    desk.write(
        "a.py", f"from os import listdir as ls\nprint(ls('{library}'), ls('{library}/cases'))"
    )
    assert desk.report("a.py", "--tests", library / "cases")["ok"]


def test_a_toolchain_in_the_home_folder_does_not_expose_it(tmp_path):
    def seen(program):
        return {
            str(path.relative_to(tmp_path))
            for path in installation(str(tmp_path / program), [tmp_path])
        }

    assert seen("tool") == {"tool"}
    assert seen("bin/tool") == {"bin", "lib"}
    assert seen(".cargo/bin/rustc") == {".cargo/bin", ".cargo/lib"}
    (tmp_path / "link").symlink_to("sdk/21/bin/java")
    assert seen("link") == {"link", "sdk/21"}


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox is for Linux")
def test_leftovers_can_always_be_removed(tmp_path):
    nest = "import os\nfor _ in range(1200): os.mkdir('d'); os.chdir('d')\nos.mkfifo('f'); os.chmod('..', 0)"
    subprocess.run([sys.executable, "-c", nest], cwd=tmp_path, check=True)
    disarm(tmp_path)
    assert all(path.is_dir() for path in tmp_path.rglob("*"))
    shutil.rmtree(tmp_path)


HOARDS = """\
import tempfile, time
kind, kept = input(), []
time.sleep(0.3)
for number in range(25_000 if kind == "inodes" else 300 if kind != "modest" else 20):
    file = tempfile.TemporaryFile() if kind == "deleted" else open(str(number), "wb")
    file.write(bytes(0 if kind == "inodes" else 1 << 19))
    kept += [file] * (kind == "deleted")
time.sleep(0.3 if kind == "modest" else 5)
print("done")
"""


@needs_sandbox
@pytest.mark.slow
def test_a_program_that_fills_the_disk_is_stopped(desk):
    desk.problem(toml="output_limit = 1\ntime_limit = 10", solution=HOARDS)
    kinds = {"sample/1": "OLE", "deleted": "OLE", "inodes": "OLE", "modest": "AC"}
    for kind in kinds:
        desk.case(kind, kind, "done", folder="testdata/add")
    assert verdicts(desk.report("solutions/add.py", "--sandbox")) == kinds
