import json
import tomllib

import pytest

from judge.inputs.description import Description
from tests.search.statements import RIGHT, STRANGE_RULE, WRONG, statement
from tests.support import verdicts


@pytest.fixture
def loose(desk):
    for name, text in {"a.py": WRONG, "right.py": RIGHT, "s.md": statement()}.items():
        desk.write(name, text)
    return desk


def described(desk, *args, **options):
    done = desk.judge("describe", *args, "--json", "-", **options)
    return json.loads(done.stdout) | {"status": done.returncode, "text": done.stderr}


def names(desk):
    return {path.name for path in desk.root.iterdir()}


def test_with_no_target_it_writes_nothing(loose):
    before = names(loose)
    report = described(loose, "--statement", "-", stdin=statement(STRANGE_RULE))
    description = Description(report["description"], "input.py")
    assert description.fault("2\n-1000000000 5\n") is None
    assert description.fault("2\n-1000000001 5\n") and description.fault("0\n")
    assert report["unread"] == [STRANGE_RULE] == list(description.notes.unread)
    assert names(loose) == before


def test_a_loose_file_gets_samples_rules_and_a_description(loose):
    loose.write("s.md", statement(output="An absolute error of $10^{-6}$ is accepted."))
    assert loose.judge("describe", "a.py", "--statement", "s.md").returncode == 0
    settings = tomllib.loads((loose.root / ".prejudge/problems/a/problem.toml").read_text())
    assert settings == {"format": 1, "time_limit": 3, "float_tolerance": 1e-6}
    report = loose.report("a.py")
    assert verdicts(report) == {"sample/1": "AC"} and report["runs"][0]["time_limit"] == 3
    assert loose.judge("stress", "a.py", "--brute", "right.py", "--seed", 1).returncode == 1


def test_nothing_of_the_users_is_replaced_unasked(desk):
    desk.problem("run", "# mine\ntime_limit = 1\n\n[groups.all]\npoints = 5\n")
    desk.case("sample/1", "1\n5\n", "5\n", "testdata/run")
    mine = [
        desk.write(f"problems/run/{name}", "# mine\nx = 1\n")
        for name in ("input.py", "statement.md")
    ]
    desk.write("s.md", statement(output="If there are several answers, print any of them."))
    assert "was kept" in desk.judge("describe", "run", "--statement", "s.md").stderr
    assert [path.read_text() for path in mine] == ["# mine\nx = 1\n"] * 2
    text = (desk.root / "problems/run/problem.toml").read_text()
    settings = tomllib.loads(text)
    assert text.startswith("# mine") and settings["time_limit"] == 1 and settings["several_answers"]
    desk.judge("describe", "run", "--statement", "s.md", "--force")
    assert "def describe" in mine[0].read_text()


def test_samples_alone_give_guessed_bounds(desk):
    desk.write("a.py", WRONG)
    desk.case("1", "4\n-1 4 -2 7\n", "9\n")
    desk.case("2", "2\n3 3\n", "6\n")
    report = described(desk, "a.py")
    description = Description(report["description"], "input.py")
    assert "guesses" in report["unread"][0] and "guesses" in report["text"]
    assert description.fault("3\n1 -2 3\n") is None and description.fault("3\n1 2\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "is empty"), (b"%PDF-1.7", "not text"), (b"a" * (9 << 20), "too large")],
    ids=["empty", "pdf", "huge"],
)
def test_what_is_no_statement_is_refused(desk, content, message):
    report = described(desk, "--statement", desk.write("s.txt", content).name)
    assert report["status"] == 2 and message in report["error"] and "s.txt" in report["error"]


def test_offline_no_page_is_asked_for(desk):
    done = desk.judge("describe", "--statement", "https://judge.invalid/1")
    assert done.returncode == 2
    assert "PREJUDGE_OFFLINE" in done.stderr and "--statement FILE" in done.stderr


@pytest.mark.parametrize(
    ("answer", "output", "verdict"),
    [
        ("Yes\n1 2", "Yes\n1 2", "AC"),
        ("Yes\n1 2", "Yes\n2 1", "UNCHECKED"),
        ("Yes\n1 2", "No", "WA"),
        ("1 2", "No", "WA"),
        ("-1", "2 1", "WA"),
        ("1", "-1", "UNCHECKED"),
        ("lamp", "-1", "WA"),
        ("1 2", "", "WA"),
    ],
)
def test_several_right_answers_without_a_checker(desk, answer, output, verdict):
    desk.problem(toml="several_answers = true", solution=f"print({output!r})")
    desk.case("sample/1", "1\n", answer + "\n", "testdata/add")
    report = desk.report("add")
    assert report["runs"][0]["verdict"] == verdict and report["status"] == (verdict == "WA")
    assert ("unchecked" in report["text"]) == (verdict == "UNCHECKED")


def test_any_letter_case(desk):
    desk.problem(toml="ignore_case = true", solution="print('yEs')")
    desk.case("sample/1", "1\n", "YES\n", "testdata/add")
    assert desk.report("add")["ok"]


@pytest.mark.parametrize(
    ("output", "hint"),
    [("998244356", "right modulo 998244353"), ("3 - 10**9 - 7", "modulo"), ("[3]", "printed list")],
)
def test_hints_at_the_form_of_an_answer(desk, output, hint):
    assert hint in desk.first_case(f"print({output})")["diagnosis"]


def test_a_second_problem_in_one_folder_is_kept_apart(loose):
    loose.judge("describe", "a.py", "--statement", "s.md")
    loose.write("other.md", statement().replace("-1 4 -2 7", "1 1 1 1").replace("9\n`", "1\n`"))
    loose.write("b.py", "print(1)")
    assert loose.judge("describe", "b.py", "--statement", "other.md").returncode == 0
    assert verdicts(loose.report("a.py")) == verdicts(loose.report("b.py")) == {"sample/1": "AC"}


def test_shrink_compares_as_the_statement_says(desk):
    desk.write("statement.md", statement(output="An absolute error of $10^{-6}$ is accepted."))
    for name, text in {"a.py": "print(1.0)", "b.py": "print('1.000')", "x.in": "1\n1\n"}.items():
        desk.write(name, text)
    done = desk.judge("shrink", "a.py", "--brute", "b.py", "--input", "x.in")
    assert "the solution passes it" in done.stderr


@pytest.mark.parametrize("story", ["Here ^ is XOR.", "Print 2^n.", "Call it max_sum."])
def test_a_typed_sign_does_not_stop_the_repair_of_pasted_text(desk, story):
    lines = "The first line has n (1≤n≤2⋅105).\nThe second line has n integers a1,…,an (1≤ai≤109)."
    code = described(desk, "--statement", "-", stdin=f"{story}\nInput\n{lines}\n")["description"]
    assert "io.int(1, 2 * 10**5" in code and "io.ints(n, 1, 10**9" in code


def test_explain_shows_each_sentence_beside_what_was_made_of_it(loose):
    text = statement("All $a_i$ are distinct and lucky.")
    report = described(loose, "--statement", "-", "--explain", stdin=text)
    assert (
        "All a_i are distinct and [[lucky]] .\n    A: distinct values  (distinct)" in report["text"]
    )
    assert {
        "sentence": "All $a_i$ are distinct and lucky.",
        "wording": "distinct",
        "means": "A: distinct values",
        "words": "All a_i are distinct",
    } in report["claims"]


def test_a_packages_validator_corrects_the_draft(desk):
    desk.write("pack/problem.yaml", "name: Run\n")
    desk.write("pack/statement/problem.en.md", statement())
    desk.write("pack/data/sample/1.in", "4\n-1 4 -2 7\n")
    desk.write("pack/data/sample/1.ans", "9\n")
    desk.write(
        "pack/input_validators/check.py",
        "input()\nvalues = input().split()\nexit(42 if len(set(values)) == len(values) else 43)",
    )
    desk.write("pack/submissions/accepted/right.py", RIGHT)
    assert desk.judge("init").returncode == desk.judge("import", "pack").returncode == 0
    report = described(desk, "pack")
    assert report["unread"] == [] and "distinct=True" in report["description"]
