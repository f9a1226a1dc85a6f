"""A job goes once, only to the extension, only after a yes, and never together with a hand-off."""

import http.client
import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest

from judge.cli import submit as cli
from judge.settings import cache_folder
from judge.sites.extensions import cph_submit, submitter
from judge.sites.importing.listener import listening
from judge.sites.messages import Source
from judge.sites.registry import site_for
from tests.support import ADD, wait_until

CODEFORCES = "https://codeforces.com/contest/4/problem/A"
ATCODER = "https://atcoder.jp/contests/abc1/tasks/abc1_a"
CPH = {"cph-submit": "true"}


@pytest.fixture
def port(monkeypatch, desk, tmp_path):
    """cph-submit's port, for this test alone."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        number = probe.getsockname()[1]
    monkeypatch.setattr(cph_submit, "PORT", number)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    desk.problem(toml=f'url = "{CODEFORCES}"')
    return number


def ask(port, path="/getSubmit", headers=CPH, method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, headers=headers)
        reply = connection.getresponse()
        return reply.status, json.loads(reply.read() or "null"), reply.headers


def waiting_jobs():
    return list(cache_folder().glob("cph-submit/job-*"))


@pytest.mark.parametrize("listen_has_the_port", [False, True])
def test_cph_submit(judge, port, desktop, monkeypatch, listen_has_the_port):
    def answer(*_):
        assert ask(port)[1] == {"empty": True}  # nothing yet, since the user is still thinking
        return "y"

    def extension():
        wait_until(waiting_jobs)
        strangers = ({}, CPH | {"Origin": "https://example.org"}, CPH | {"Host": "example.org"})
        assert [ask(port, headers=each)[:2] for each in strangers] == [(403, None)] * 3
        assert "Access-Control-Allow-Origin" not in ask(port, "/other")[2]
        return ask(port)[1]

    monkeypatch.setattr(cli, "ask", answer)
    monkeypatch.setattr(cph_submit, "ABSENT_AFTER", 4)
    with listening([port]) if listen_has_the_port else nullcontext(), ThreadPoolExecutor() as pool:
        job = pool.submit(extension)
        done = judge("submit", "add")
        assert job.result() == {
            "empty": False,
            "problemName": "4A",
            "url": CODEFORCES,
            "sourceCode": ADD,
            "languageId": 31,
        }
        assert not listen_has_the_port or ask(port)[1] == {"empty": True}
    assert done.status == 0 and "cph-submit extension has taken it" in done.text
    assert desktop.pages == []


def test_a_job_that_nobody_collects_is_withdrawn_before_the_hand_off(judge, port, desktop):
    with listening([port]):
        assert judge("submit", "add", stdin="n\n").status == 1
        done = judge("submit", "add", "-y")
        assert ask(port)[1] == {"empty": True}
    assert done.status == 0 and desktop.clipboard == ADD and "yours to submit" in done.text
    assert desktop.pages[0].startswith("https://codeforces.com/contest/4/submit/A#submitter=")


def test_the_job_of_a_killed_submit_expires(port, desk):
    job = {"expires": time.time() - 1, "job": {"sourceCode": ADD}}
    desk.write(cache_folder() / "cph-submit/job-1.json", json.dumps(job))
    with listening([port]):
        assert ask(port)[1] == {"empty": True}


@pytest.mark.parametrize(
    ("url", "language", "number"),
    [
        (CODEFORCES, "C++23", 91),
        (CODEFORCES, "54", 54),
        (CODEFORCES, "haskell", None),
        ("https://codeforces.com/contest/4", "C++23", None),
        ("https://codeforces.net/contest/4/problem/A", "C++23", None),
        (ATCODER, "C++23", None),
    ],
)
def test_cph_submit_gets_only_what_it_can_send_to_the_right_place(url, language, number):
    job = site_for(url).cph_submit_job(Source("a", "a.cpp", "x", "cpp"), language)
    assert (job and job["languageId"]) == number


@pytest.mark.parametrize(
    ("url", "name"),
    [
        (ATCODER, "atcoder"),
        ("https://www.luogu.com.cn/problem/P1", "luogu"),
        (CODEFORCES, "codeforces"),
    ],
)
def test_submitter(judge, port, desktop, monkeypatch, url, name):
    origin = {"Origin": "/".join(url.split("/")[:3])}

    def extension():
        [page] = wait_until(lambda: desktop.pages)
        port, token = re.fullmatch(r".*#submitter=(\d+):([0-9a-f]{32})", page).groups()
        assert ask(port, f"/job/{'0' * 32}", origin)[0] == 404
        assert ask(port, f"/job/{token}", {"Origin": "https://example.org"})[0] == 403
        allowed = ask(port, f"/job/{token}", origin, "OPTIONS")[2]
        assert allowed["Access-Control-Allow-Private-Network"] == "true"
        return ask(port, f"/job/{token}", origin)

    monkeypatch.setattr(submitter, "LIFETIME", 30)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(extension)
        done = judge("submit", "add", "-y", "--url", url)
    _, job, headers = asked.result()
    page = site_for(url).submit_page()
    assert job == {"site": name, "url": page, "language": "Python 3", "source": ADD}
    assert headers["Access-Control-Allow-Origin"] == origin["Origin"]
    assert "submitter extension has taken it" in done.text


@pytest.mark.parametrize("taken", [True, False])
def test_submitters_job_is_gone_once_it_is_taken_or_has_expired(taken):
    with submitter.SubmitterJob("atcoder", ATCODER, "C++23", ADD) as job:
        assert not taken or ask(job.port, job.path)[0] == 200
        assert job.collected() == taken
        assert ask(job.port, job.path)[:2] == (404, None)


@pytest.mark.parametrize("url", [ATCODER, "www.luogu.com.cn/problem/P1", CODEFORCES])
def test_submitter_is_told_no_name_that_it_would_misread(url):
    site = site_for(url)
    assert not site.submitter_language(site.names_for("javascript")[0]).lower().startswith("java")
    newest = site.submitter_language(site.names_for("cpp")[0])
    assert (newest == "C++") == (url == CODEFORCES)
    assert newest.startswith("C++") == (url != ATCODER)  # there it would choose Clang


def test_extensions_can_be_switched_off(judge, port, configure, desktop):
    configure('[sites."codeforces.com"]\nextension = "none"')
    assert "submitter" not in judge("submit", "add", "-y").text
    assert desktop.pages == ["https://codeforces.com/contest/4/submit/A"]
