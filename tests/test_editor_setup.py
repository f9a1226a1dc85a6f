"""`judge init --editor`."""

import json
import os
import re
import subprocess

import pytest

from tests.support import needs, posix_only

MINE = """\
// "tasks": [ my own, see http://localhost
{
    "linux": {"tasks": []},
    "tasks": [ /* ] */
        {"label": "mine // é", "group": {"kind": "build", "isDefault": true},},
    ],
}
"""


def tasks_of(text):
    text = re.sub(r"(?m)^\ufeff?//.*|/\*.*?\*/|,(?=\s*[]}])", "", text)
    return {task["label"]: task for task in json.loads(text)["tasks"]}


@pytest.mark.parametrize("before", [None, "", "// nothing yet", "{}", '{"version": "2.0.0",}'])
def test_the_vscode_task_runs_and_its_matcher_finds_the_line(desk, before):
    desk.problem(solution="\nprint(1 / 0)")
    if before is not None:
        desk.write(".vscode/tasks.json", before)
    assert desk.judge("init", "--editor", "vscode").returncode == 0
    tasks = tasks_of((desk.root / ".vscode/tasks.json").read_text())
    assert list(tasks) == ["judge run", "judge stress", "judge submit"]
    task = tasks["judge run"]
    assert os.path.isabs(task["command"]) and os.path.isfile(task["command"])
    words = [word.replace("${file}", str(desk.root / "solutions/add.py")) for word in task["args"]]
    pattern = task["problemMatcher"]["pattern"]["regexp"]
    matches = (re.match(pattern, line) for line in desk.judge(*words).stdout.splitlines())
    [(file, line, _, message)] = [match.groups() for match in matches if match]
    assert (desk.root / file, line) == (desk.root / "solutions/add.py", "2")
    assert message.startswith("ZeroDivisionError")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n")]
)
def test_every_byte_of_the_users_tasks_stays(desk, encoding, newline):
    before = MINE.replace("\n", newline).encode(encoding)
    path = desk.write(".vscode/tasks.json", before)
    desk.judge("init", "--editor", "vscode")
    after = path.read_bytes()
    start, end = before.split(b" /* ] */")
    assert after.startswith(start) and after.endswith(b" /* ] */" + end)
    assert after.count(b"\n") == after.count(newline.encode())
    tasks = tasks_of(after.decode(encoding))
    assert len(tasks) == 4 and not tasks["judge run"]["group"]["isDefault"]
    assert "already" in desk.judge("init", "--editor", "vscode").stdout
    assert path.read_bytes() == after


@pytest.mark.parametrize("before", ['{\n"tasks": [}', "[]", '{"tasks": {}}'])
def test_broken_tasks_are_named_and_left(desk, before):
    path = desk.write(".vscode/tasks.json", before)
    done = desk.judge("init", "--editor", "vscode")
    assert (done.returncode, path.read_text()) == (2, before)
    assert "tasks.json: " in done.stderr


@posix_only
@pytest.mark.parametrize(
    "editor", [pytest.param(name, marks=needs(name)) for name in ("vim", "nvim")]
)
@pytest.mark.parametrize("command", ["make", "JudgeStress --runs 5"])
def test_vim_jumps_to_the_fault(desk, editor, command):
    desk.problem(solution="import sys\nif 1:\n  print('x.py:1:1: no', file=sys.stderr); 1 / 0")
    desk.write(".exrc", "set scrolloff=3")
    for _ in range(2):
        assert desk.judge("init", "--editor", "vim").returncode == 0
    assert len((desk.root / ".exrc").read_text().splitlines()) == 2
    state = "[expand('%'), line('.'), col('.'), &scrolloff, &makeprg =~ ' run ']"
    steps = ["edit solutions/add.py", command, f"call writefile([json_encode({state})], 'state')"]
    subprocess.run(
        [editor, "-Nes", "-i", "NONE", "-u", ".exrc", *(f"+{step}" for step in steps), "+qa!"],
        cwd=desk.root,
        env=os.environ | desk.env,
        stdin=subprocess.DEVNULL,
    )
    assert json.loads((desk.root / "state").read_text()) == ["solutions/add.py", 3, 3, 3, 1]
