"""What a search or a judge found is kept once, apart from the user's files, and is judged."""

import shlex

import pytest

from judge.problems.finds import folder_for_own_files, keep_find
from judge.problems.targets import find_targets
from judge.problems.workspace import find_workspace
from judge.search.samples import samples_of
from tests.support import ADD, verdicts

CRASHES = "a, b = map(int, input().split()); print(a + b + 0 // a)"


class Setting:
    def __init__(self, desk, solution, problem=None, tests=None):
        self.desk, self.solution, self._problem, self._tests = desk, solution, problem, tests
        self.args = [solution]
        self.args += ["--problem", problem] if problem else ["--tests", tests] if tests else []

    def target(self):
        tests = self._tests and self.desk.root / self._tests
        return find_targets(find_workspace(), [self.solution], self._problem, tests)[0]

    def keep(self, answer=None, *, verified):
        return keep_find(self.target(), b"0 5\n", answer, verified=verified)

    def run(self, source):
        self.desk.write(self.solution, source)
        return self.desk.report(*self.args)


@pytest.fixture(params=["workspace", "loose", "tests", "package"])
def setting(request, desk, monkeypatch):
    monkeypatch.chdir(desk.root)
    if request.param == "workspace":
        desk.problem()
        return Setting(desk, "solutions/add.py")
    desk.write("a.py", ADD)
    if request.param == "package":
        desk.write("p/problem.yaml", "limits: {time_limit: 2}")
        desk.write("p/data/secret/1.in", "1 2\n")
        desk.write("p/data/secret/1.ans", "3\n")
        return Setting(desk, "a.py", problem="p")
    desk.case("1", folder="." if request.param == "loose" else "data")
    return Setting(desk, "a.py", tests="data" if request.param == "tests" else None)


def test_a_find_with_no_answer_must_not_crash_and_proves_nothing(setting):
    setting.keep(verified=True)
    crashed, survived = setting.run(CRASHES), setting.run("print(3)")
    assert (crashed["status"], verdicts(crashed)["regression/1"]) == (1, "RE")
    assert (survived["status"], verdicts(survived)["regression/1"]) == (0, "UNCHECKED")
    assert "1 of 2 cases passed" in survived["text"]


def test_a_find_is_kept_once_and_gains_its_answer(setting):
    before = set(setting.desk.root.rglob("*"))
    first, again = setting.keep(verified=True), setting.keep(b"5\n", verified=True)
    assert first.input == again.input
    assert verdicts(setting.run("print(3)"))["regression/1"] == "WA"
    assert [sample.input for sample in samples_of(setting.target().problem)] == ["1 2\n"]
    for path in set(setting.desk.root.rglob("*")) - before:
        assert path.relative_to(setting.desk.root).parts[0] in (".prejudge", "testdata")


def test_an_unverified_find_is_only_mentioned_until_it_is_added(setting):
    find = setting.keep(b"5\n", verified=False)
    report = setting.run("print(3)")
    assert (report["status"], report["runs"][0]["verdict"]) == (0, "AC")
    [mention] = report["runs"][0]["warnings"]
    assert setting.desk.judge(*shlex.split(mention.partition(": judge ")[2])).returncode == 1
    assert verdicts(setting.run("print(3)"))["regression/1"] == "WA"
    assert not find.input.exists() and not find.answer.exists()


def test_to_drop_an_unverified_find_delete_its_input(setting):
    setting.keep(b"5\n", verified=False).input.unlink()
    assert "warnings" not in setting.run(ADD)["runs"][0]
    assert setting.keep(verified=False).answer is None


def test_our_other_files_are_no_cases(setting):
    for name in ("brute.py", "2.in", "2.out"):
        setting.desk.write(folder_for_own_files(setting.target()) / name, "")
    assert list(verdicts(setting.run(ADD)).values()) == ["AC"]


def test_a_checker_judges_a_find_as_far_as_it_can(desk):
    desk.problem()
    desk.case("regression/1", "0 5\n", None, "testdata/add")
    checker = "import sys; got, want = (int(open(p).read()) for p in sys.argv[2:4]); sys.exit(got < 0 or got != want)"
    desk.write("problems/add/checker.py", checker)
    assert verdicts(desk.report())["regression/1"] == "UNCHECKED"
    assert desk.judge("verify").returncode == 0
    desk.write("solutions/add.py", "print(3 if input() == '1 2' else -1)")
    assert verdicts(desk.report())["regression/1"] == "WA"
    assert desk.judge("verify").returncode == 1
