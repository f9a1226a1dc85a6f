"""Each direct judge, from the command line to its stand-in and back."""

import hashlib
import json
import re
import signal
import subprocess

import pytest

from judge.sites import registry
from judge.sites.http import web
from judge.sites.messages import Status
from judge.sites.submitting import following
from judge.sites.submitting.history import last_remote_verdicts
from tests.sites.server import DROP, HANG, USER, Response, StandIn, redirect
from tests.sites.stand_ins import (
    COMPILER_SAYS,
    DIRECT,
    Cses,
    Dmoj,
    Domjudge,
    Hustoj,
    Hydro,
    Kattis,
    OpenJudge,
    secret_for,
)
from tests.support import ADD, REPOSITORY

pytestmark = pytest.mark.slow
each_judge = pytest.mark.parametrize("kind", DIRECT)
SUBMIT = ("submit", "add", "--yes")


@each_judge
def test_log_in_then_submit_and_be_accepted(judge, site, desk, kind):
    server = site(kind, logged_in=False)
    refused = judge(*SUBMIT)
    assert refused.status == 2 and "judge login" in refused.text and not server.requests
    answers = f"{USER}\n{secret_for(server)}\n"
    assert judge("login", server.url + server.problem, stdin=answers).status == 0
    done = judge("submit", "add", stdin="y\n")
    assert done.status == 0 and re.search(r"AC  Accepted.*0\.25 s", done.text), done.text
    assert server.submissions == [(server.python, ADD)] and server.polls == 2
    (path,) = desk.root.glob(".prejudge/submissions/add/*/record.json")
    assert json.loads(path.read_text())["sha256"] == hashlib.sha256(ADD.encode()).hexdigest()
    assert path.with_name("add.py").read_text() == ADD
    assert last_remote_verdicts(desk.root) == {"add": "AC"}


@each_judge
def test_a_rejected_solution(judge, site, desk, kind):
    server = site(kind)
    server.outcome = "WA"
    done = judge(*SUBMIT)
    detail = {
        Kattis: " on test 2",
        Cses: " on test 2",
        Dmoj: " on test 2, score 40",
        Hustoj: ", score 40",
        Hydro: " on test 2, score 40",
    }
    assert done.status == 1 and f"WA  Wrong Answer{detail.get(kind, '')}" in done.text
    server.outcome = "CE"
    done = judge(*SUBMIT)
    assert done.status == 1 and "CE  Compile Error" in done.text
    assert COMPILER_SAYS in done.text or kind is Domjudge  # its API gives a team no message
    assert re.search("this same source went there at .*: WA", done.text)
    assert last_remote_verdicts(desk.root) == {"add": "CE"}


@each_judge
def test_refusals_are_told_apart_and_not_retried(judge, site, desk, kind):
    server = site(kind)
    refusals = [
        server.refusal,
        (server.rate_limit, "limiting the rate"),
        (server.expired, "expired"),
    ]
    for attempt, (reply, message) in enumerate(refusals, 1):
        server.faults = {server.submit_route: [reply]}
        done = judge(*SUBMIT)
        assert done.status == 2 and message in done.text and "Nothing was submitted" in done.text
        assert server.count(server.submit_route) == attempt
    assert last_remote_verdicts(desk.root) == {}


@each_judge
def test_an_unexpected_page_may_mean_that_it_arrived(judge, site, desk, kind):
    server = site(kind)
    server.faults = {server.submit_route: [Response("<html><title>Back \x1b[2Jsoon</title>")]}
    done = judge(*SUBMIT)
    assert done.status == 2 and "(HTTP 200): Back ?[2Jsoon" in done.text
    assert f"may have arrived, so it was not sent again. Look at {server.url}" in done.text
    assert last_remote_verdicts(desk.root) == {"add": "may have arrived"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (HANG, "did not answer within 1 s"),
        (DROP, "no usable reply"),
        (Response("Bad Gateway", 502), "HTTP 502"),
        (Response({"error": {"message": "database"}}, 500), "HTTP 500"),
        (redirect("/d/school/p/P1000/submit", 307), "not followed"),
        (Response("x" * 5000), "sent over"),
    ],
)
def test_a_lost_reply_is_never_retried(judge, site, monkeypatch, fault, message):
    monkeypatch.setattr(web, "REPLY_LIMIT", 4000)
    server = site(Hydro, "timeout = 1" if fault is HANG else "")
    server.faults = {server.submit_route: [fault]}
    done = judge(*SUBMIT)
    assert done.status == 2 and message in done.text and "may have arrived" in done.text
    assert server.count(server.submit_route) == 1


def test_a_dead_server(judge, site):
    site(Kattis).close()
    done = judge(*SUBMIT)
    assert done.status == 2 and "cannot reach" in done.text and "Nothing was sent" in done.text


@each_judge
def test_nothing_follows_a_redirect_to_another_host(judge, site, serve, kind):
    server, other = site(kind), serve(StandIn)
    for route in ("/", server.poll_route):
        server.faults = {route: [redirect(f"{other.url}/steal", 307)] * 9}
        done = judge(*SUBMIT)
        assert done.status == 2 and "not followed" in done.text
    assert other.requests == []


def test_a_result_link_to_another_host_is_read_on_this_one(judge, site, serve):
    server, other = site(OpenJudge), serve(StandIn)
    server.result_host = other.url
    assert judge(*SUBMIT).status == 0 and other.requests == []


def test_polling_rides_out_faults_but_not_for_ever(judge, site, desk):
    server = site(Domjudge)
    server.faults = {server.poll_route: [DROP, Response("", 503), server.rate_limit]}
    assert judge(*SUBMIT).status == 0
    server.faults = {server.poll_route: [DROP] * 50}
    done = judge(*SUBMIT)
    assert done.status == 2 and f"did arrive: see {server.url}/dj/team/submission/77" in done.text
    assert len(server.submissions) == 2 and last_remote_verdicts(desk.root) == {"add": "sent"}


def test_polling_backs_off_and_ends(monkeypatch):
    class Clock(list):
        sleep = list.append

        def monotonic(self):
            return sum(self)

    monkeypatch.setattr(following, "time", pauses := Clock())
    monkeypatch.setattr(following, "LONGEST_PAUSE", 5)
    with pytest.raises(Exception, match="no verdict after 600 s"):
        list(following.follow(lambda: Status("Waiting"), 0.5, 600))
    assert pauses[0] == 0.5 and pauses[:-1] == sorted(pauses[:-1]) and max(pauses) == 5


@pytest.mark.parametrize(
    ("kind", "route", "reply"),
    [
        (Hustoj, Hustoj.submit_route, Hustoj.captcha),
        (Hustoj, "submitpage.php", Response("<select name=language><input name=vcode>")),
        (Hustoj, "login.php", Response("<script>alert('Verify Code Wrong!');</script>")),
        (Kattis, "/login", Response("Just a moment", 403, (("cf-mitigated", "challenge"),))),
        (OpenJudge, "/submit/", Response('<div class="cf-turnstile"></div>')),
    ],
)
def test_a_captcha_leads_to_a_hand_off(judge, site, desktop, kind, route, reply):
    server = site(kind)
    server.faults = {route: [reply]}
    done = judge(*SUBMIT)
    assert done.status == 0 and "CAPTCHA" in done.text and server.submissions == []
    assert desktop.clipboard == ADD and "submit" in desktop.pages[0]


def test_a_captcha_after_sending_does_not_invite_a_second_submission(judge, site, desktop):
    server = site(OpenJudge)
    server.faults = {server.poll_route: [Response('<div class="g-recaptcha">', 403)]}
    done = judge(*SUBMIT)
    assert done.status == 2 and "did arrive" in done.text and desktop.pages == []


@pytest.mark.parametrize(
    ("kind", "path", "outcome", "status", "message"),
    [
        (
            Kattis,
            "/contests/spring/problems/add",
            "partial",
            1,
            "Partly accepted on test 2, score 40",
        ),
        (Cses, "/9/task/1068/", "AC", 0, "Accepted, score 100"),
        (Cses, "/9/task/1068/", "WA", 1, "Wrong Answer on test 2, score 40"),
        (Domjudge, "/dj/api/v4/contests/Demo/problems/A", "JE", 2, "JE  System Error"),
        (Cses, "/problemset/task/1068", "TEST FAILED", 1, "WA  Test Failed"),
        (Kattis, "/challenge/add", "AC", 0, "Accepted"),
        (Domjudge, "/dj/team/problems/7/statement", "AC", 0, "Accepted"),  # as 9.0 numbers it
        (Domjudge, "/dj/", "AC", 0, "Accepted"),  # by the problem's name
        (Domjudge, "/dj/team/problems/Z", "AC", 2, "no problem 'Z'; it has: A, B"),
        (Hustoj, "/oj/problem.php?cid=5&pid=0", "AC", 0, "status.php?cid=5"),
        (Hustoj, "/oj/", "AC", 2, "names no problem"),
        (Hydro, "/d/school/p/P1000?tid=5", "AC", 2, "hides its results"),
        (OpenJudge, "/practice/1/", "AC", 2, "找不到题目"),
    ],
)
def test_contests_and_other_urls(judge, site, kind, path, outcome, status, message):
    server = site(kind)
    server.outcome = outcome
    done = judge(*SUBMIT, "--url", server.url + path)
    assert done.status == status and message in done.text
    if "/contests/spring" in path:
        assert server.requests[1].form["contest"] == "spring"


def test_several_open_contests_need_a_choice(judge, site, configure):
    server = site(Domjudge)
    server.contests = [{"id": "other"}, {"id": "demo"}]
    assert "which contest?" in judge(*SUBMIT).text
    configure(f'[sites."{server.host}"]\nkind = "domjudge"\ncontest = "demo"')
    assert judge(*SUBMIT).status == 0


def test_a_language_that_this_problem_lacks(judge, site, configure):
    server = site(Hydro)
    server.offered = ("cc", "py.py38")
    done = judge(*SUBMIT)
    assert done.status == 2 and "does not offer python" in done.text and "py.py38" in done.text
    configure(f'[sites."{server.host}"]\nkind = "hydro"\nlanguages.python = "py.py38"')
    assert judge(*SUBMIT).status == 0 and server.submissions == [("py.py38", ADD)]


@pytest.mark.parametrize(("stage", "result"), [("submit", "may have arrived"), ("poll", "sent")])
def test_ctrl_c_leaves_a_true_record(site, desk, stage, result):
    server = site(Kattis)
    server.faults = {getattr(server, f"{stage}_route"): [HANG]}
    process = desk.start(*SUBMIT, stderr=subprocess.STDOUT)
    assert server.hanging.wait(30)
    process.send_signal(signal.SIGINT)
    text = process.communicate()[0]
    assert process.returncode == 130 and "Traceback" not in text
    assert f"{server.url}/submissions" in text
    assert last_remote_verdicts(desk.root) == {"add": result}


def test_the_example_in_the_docs_is_a_working_judge(judge, site, monkeypatch):
    class Server(StandIn):
        kind, problem = "example", "/task/sum"

        def handle(self, request):
            return {"id": 1, "state": "Accepted"}

    page, names = (REPOSITORY / "docs/architecture.md").read_text(), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    names["Example"].poll_seconds = 0.001
    monkeypatch.setattr(registry, "SITES", (names["Example"],))
    server = site(Server)
    assert judge(*SUBMIT).status == 0
    assert server.requests[2].form == {"task": "sum", "language": "py3", "code": ADD}
