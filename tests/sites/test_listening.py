import http.client
import json
import re
import signal
import socket
import tomllib
from http.client import HTTPConnection

import pytest

from judge.errors import JudgeError
from judge.problems.authoring import create_workspace
from judge.sites.importing.companion import read_delivery
from judge.sites.importing.listener import BODY_LIMIT, listening
from judge.sites.importing.saving import save_problem

EXTENSION = "chrome-extension://cjnmckjndlpiamhfimnnjmnckgghkjbl"


def task(name="A. Add Two", files="", **changes):
    streams = {"input": {"type": "stdin"}, "output": {"type": "stdout"}}
    if files:
        streams["input"] = {"type": "file", "fileName": f"{files}.in"}
        streams["output"] = {"type": "file", "fileName": f"{files}.out"}
    return {
        "name": name,
        "group": "Codeforces - Round 1",
        "url": "https://codeforces.com/contest/4/problem/A",
        "interactive": False,
        "memoryLimit": 64,
        "timeLimit": 1500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "2 2\n", "output": "4\n"}],
        "batch": {"id": "b", "size": 1},
        **streams,
        **changes,
    }


def post(port, body, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    headers = {"Content_Type": "application/json", "Origin": EXTENSION} | headers
    headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
    connection.request("POST", "/", body if isinstance(body, bytes) else json.dumps(body), headers)
    with connection.getresponse() as response:
        return response.status


def start(desk, *flags):
    create_workspace(desk.root)
    process = desk.start("listen", "--port", 0, *flags)
    return process, int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])


@pytest.fixture
def receive(desk):
    workspace = create_workspace(desk.root)
    return lambda body: save_problem(workspace, read_delivery(json.dumps(body).encode()).problem)


def settings_of(desk, name):
    return tomllib.loads((desk.root / "problems" / name / "problem.toml").read_text())


def test_a_contest_becomes_problems_ready_to_judge(desk, judge):
    desk.write("template.py", "print(sum(map(int, input().split())))  # mine\n")
    process, port = start(desk, "--once")
    batch = {"id": "round", "size": 2}
    assert post(port, b"{") == 400
    assert post(port, task(batch=batch)) == 200
    assert post(port, task("2754:八皇后", files="queens", batch=batch), Origin=None) == 200
    stdout, stderr = process.communicate()
    assert process.returncode == 0 and "refused a request" in stderr
    assert "4a: A. Add Two; 2 samples; edit solutions/4a.py" in stdout
    assert settings_of(desk, "4a_2") == {
        "format": 1,
        "title": "2754:八皇后",
        "url": "https://codeforces.com/contest/4/problem/A",
        "time_limit": 1.5,
        "memory_limit": 64,
        "input_file": "queens.in",
        "output_file": "queens.out",
    }
    assert judge("run", "4a").status == 0


def test_ctrl_c_loses_nothing_that_was_acknowledged(desk):
    process, port = start(desk, "--language", "cpp")
    assert [post(port, task(f"P{n}")) for n in range(8)] == [200] * 8
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[1] and process.returncode == 130
    assert len(list(desk.root.glob("solutions/*.cpp"))) == 8
    assert len(list(desk.root.glob("testdata/*/sample/*"))) == 8 * 4


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "moz-extension://5e1f"}, 200),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://localhost:8000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": None, "Host": "example.org"}, 403),
        ({"Origin": None, "Content_Type": "text/plain"}, 415),
        ({"Content_Length": "-1"}, 411),
        ({"Content_Length": str(BODY_LIMIT + 1)}, 413),
    ],
)
def test_who_may_post(headers, status):
    with listening([0]) as listener:
        assert listener.server_address[0] == "127.0.0.1"
        with socket.create_connection(listener.server_address):  # an idle client blocks no one
            assert post(listener.port, task(), **headers) == status
        assert isinstance(listener.inbox.get(), Exception) == (status != 200)


def test_a_busy_port(judge, desk):
    create_workspace(desk.root)
    with listening([0]) as first, listening([first.port, 0]) as second:
        assert second.port != first.port
        done = judge("listen", "--port", first.port)
    assert done.status == 2 and "another program" in done.text


def test_work_is_never_overwritten(desk, receive):
    receive(task())
    edited = ["solutions/4a.py", "problems/4a/statement.md"]
    edited.append("testdata/4a/sample/1.out")
    for name in edited:
        desk.write(name, "mine")
    again = receive(task(timeLimit=9000, tests=[*task()["tests"], {"input": "0 0", "output": "0"}]))
    assert (again.id, again.known, again.new_samples) == ("4a", True, 1)
    assert receive(task(url="https://codeforces.com/contest/5/problem/A")).id == "5a"
    assert all((desk.root / name).read_text() == "mine" for name in edited)
    assert settings_of(desk, "4a")["time_limit"] == 1.5


@pytest.mark.parametrize(
    "name", ["../../x", "/", "-rf", "𠀀" * 999, 'a"\n[b]\x1b\0', "\ud800", "🙂"]
)
def test_any_title_and_file_name_is_safe(desk, receive, name):
    for url in ("http://a.example/", "http://b.example/"):
        made = receive(task(name, files=f"../{name}", url=url, timeLimit=1e12, memoryLimit=-1))
        assert re.fullmatch(r"\w+", made.id) and made.solution.parent == desk.root / "solutions"
        assert settings_of(desk, made.id).keys() <= {"format", "title", "url"}
        assert len(made.notes) == 4 and not made.known


def test_an_interactive_transcript_is_not_saved_as_a_case(desk, receive):
    made = receive(task(interactive=True))
    assert made.new_samples == 0 and "interactor" in made.notes[0]
    assert "2 2" in (desk.root / "problems/4a/statement.md").read_text()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_a_port_is_never_shared_with_a_program_on_ipv6():
    try:
        other = socket.create_server(("::1", 0), family=socket.AF_INET6)
    except OSError:
        pytest.skip("this machine has no ::1")
    with other:
        port = other.getsockname()[1]
        with pytest.raises(JudgeError, match="another program"), listening([port]):
            pass
    with listening([port]) as listener:
        connection = HTTPConnection("::1", port, timeout=30)
        connection.request("POST", "/", "")
        assert connection.getresponse().status == 415
        assert isinstance(listener.inbox.get(), JudgeError)
