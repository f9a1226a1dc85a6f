"""Statements that come from a judge's pages, and the search that `submit` offers."""

import json

import pytest

from judge.problems.authoring import create_workspace
from tests.search.statements import READ, statement
from tests.sites.server import HANG, Response, StandIn
from tests.sites.stand_ins import Kattis
from tests.sites.test_listening import post, start, task

SAMPLES = [{"input": "4\n-1 4 -2 7\n", "output": "9\n"}]


class Pages(StandIn):
    def handle(self, request):
        return Response(statement(output="If there are several answers, print any of them."))


@pytest.fixture
def pages():
    server = Pages()
    yield server
    server.close()


def known(configure, server):
    configure(f'[sites."{server.host}"]\nkind = "atcoder"\n')


def test_a_page_takes_one_request(judge, pages):
    done = judge("describe", "--statement", f"{pages.url}/task", "--json", "-")
    assert "def describe" in json.loads(done.text.splitlines()[0])["description"]
    assert [request.path for request in pages.requests] == ["/task"]


def test_a_refusal_says_how_to_save_the_page(judge, pages):
    pages.faults["GET /task"] = [Response("no", 403)]
    done = judge("describe", "--statement", f"{pages.url}/task")
    assert done.status == 2 and "403" in done.text and "--statement FILE" in done.text
    assert len(pages.requests) == 1


@pytest.mark.parametrize("is_known", [True, False])
def test_listen_asks_only_a_known_judge(desk, configure, pages, is_known):
    if is_known:
        known(configure, pages)
    process, port = start(desk, "--once")
    post(port, task("Run", url=f"{pages.url}/task", tests=SAMPLES))
    process.communicate()
    folder = desk.root / "problems/run"
    assert len(pages.requests) == (folder / "input.py").exists() == is_known
    settings = (folder / "problem.toml").read_text()
    assert "time_limit = 1.5" in settings and ("several_answers" in settings) == is_known


def test_a_slow_page_delays_no_samples(desk, configure, pages):
    known(configure, pages)
    pages.faults["GET /slow"] = [HANG]
    process, port = start(desk)
    post(port, task("First", url=f"{pages.url}/slow", tests=SAMPLES))
    assert pages.hanging.wait(30)
    post(port, task("Second", url=f"{pages.url}/task", tests=SAMPLES))
    assert any(line.startswith("second: ") for line in process.stdout)
    assert (desk.root / "testdata/second/sample/1.in").exists()
    process.kill()
    process.communicate()


def test_a_judge_that_refuses_is_asked_once(desk, configure, pages):
    known(configure, pages)
    pages.faults["GET /first"] = [Response("no", 403)]
    process, port = start(desk, "--once")
    for name in ("first", "second"):
        batch = {"id": "both", "size": 2}
        post(port, task(name, url=f"{pages.url}/{name}", tests=SAMPLES, batch=batch))
    text = process.communicate()[0]
    assert len(pages.requests) == text.count("no description") == 1


def test_the_saved_dialogue_of_an_interactive_problem_is_no_statement(desk):
    process, port = start(desk, "--once")
    post(port, task("Guess", tests=SAMPLES, interactive=True))
    text = process.communicate()[0]
    assert "interactive" in text and "could not be read" not in text


def test_import_takes_a_problem_from_its_page(judge, desk, configure, pages):
    known(configure, pages)
    create_workspace(desk.root)
    assert judge("import", f"{pages.url}/contests/x1/tasks/x1_a", "--id", "run").status == 0
    assert (desk.root / "testdata/run/sample/1.out").read_text() == "9\n"
    assert (desk.root / "problems/run/input.py").exists() and len(pages.requests) == 1


def test_submit_can_search_first(judge, site, desk):
    server = site(Kattis)
    desk.write("problems/add/statement.md", statement())
    desk.case("sample/1", "4\n-1 4 -2 7\n", "9\n", "testdata/add")
    desk.write("solutions/add.py", READ + "print(9 + 0 * a[1])")
    done = judge("submit", "add", "--yes", "--stress")
    assert done.status == 1 and "IndexError" in done.text and server.submissions == []
    for kept in desk.root.glob("**/regression/*"):  # the find is a case now, and would stop it
        kept.unlink()
    done = judge("submit", "add", stdin="s\ny\n")
    assert "IndexError" in done.text and len(server.submissions) == 1
