import pytest

from judge.errors import JudgeError
from judge.model import MIB, Group, Margins, Timing
from judge.problems.packages import find_packages, load_package
from tests.packages.samples import CURRENT, ICPC_CHECKER, icpc, icpc_files, lay_out
from tests.support import ADD, needs_sandbox, verdicts

SUBTASKS = {"sample/1": (1, 2), "secret/a/1": (1, 1), "secret/a/2": (2, 2), "secret/b/1": (99, 9)}


def test_a_legacy_package_is_judged_where_it_lies_with_its_flags(desk):
    icpc(desk, "validator_flags: float_tolerance 1e-3")
    desk.write("near.py", "print(sum(map(int, input().split())) + 1e-4)")
    desk.write("far.py", "print(sum(map(int, input().split())) + 0.1)")
    report = desk.report("near.py", "far.py", "--problem", "sum")
    assert set(verdicts(report, 0).values()) == {"AC"}
    assert verdicts(report, 1) == {"sample/1": "WA", "secret/1": "WA", "secret/2": "AC"}


def test_cases_are_lexicographic_and_out_files_are_not_answers(desk):
    files = {
        "data/secret/10.out": "for display",
        "data/sample/talk.interaction": "<1",
        "data/sample/talk.ans": "",
        "data/invalid_input/bad.in": "x",
    }
    problem = load_package(icpc(desk, CURRENT, files, {"secret/9": (1, 1), "secret/10": (1, 1)}))
    assert [(case.name, case.answer.name, case.fault) for case in problem.cases] == [
        ("secret/10", "10.ans", ""),
        ("secret/9", "9.ans", ""),
    ]


def test_a_missing_answer_is_a_fault_even_with_a_checker(desk):
    files = {"data/secret/2.ans": None, "output_validator/check.py": ICPC_CHECKER}
    assert (
        "2.in has no answer: add 2.ans" in load_package(icpc(desk, CURRENT, files)).cases[2].fault
    )


def test_settings_are_inherited_key_by_key(desk):
    files = {
        "input_validators/v.py": "",
        "data/secret/test_group.yaml": "args: [010]\noutput_validator_args: [float_tolerance, 1e-6]",
        "data/secret/2.yaml": "args: [no]\ninput_validator_args: {v: [big]}",
    }
    sample, first, second = load_package(icpc(desk, CURRENT, files)).cases
    assert (sample.args, first.args, second.args) == ((), ("010",), ("no",))
    assert first.checker_args == second.checker_args == ("float_tolerance", "1e-6")
    assert second.validator_args == ("big", "no")


@pytest.mark.parametrize(
    ("yaml", "files", "seconds", "timing"),
    [
        (CURRENT + "limits: {time_limit: 0.5}", {}, 0.5, None),
        ("", {".timelimit": b"\xef\xbb\xbf 2.5\r\n"}, 2.5, None),
        ("", {".timelimit": None, "domjudge-problem.ini": "timelimit = '3'"}, 3, None),
        ("", {".timelimit": None}, 2, Timing(5, 1)),
        (CURRENT + "limits: {time_resolution: 0.1}", {".timelimit": None}, 2, Timing(2, 0.1)),
    ],
)
def test_where_the_time_limit_comes_from(desk, yaml, files, seconds, timing):
    problem = load_package(icpc(desk, yaml, files))
    assert (problem.limits.cpu_seconds, problem.timing) == (seconds, timing)


def test_limits_and_kinds(desk):
    yaml = """\
        problem_format_version: 2025-09
        type: [interactive, multi-pass]
        name: {sv: Summa, en: Sum}
        limits:
          memory: 64
          output: 1
          validation_passes: 3
          time_multipliers: {ac_to_time_limit: 3, time_limit_to_tle: 4}
        """
    problem = load_package(icpc(desk, yaml, {"output_validator/talk/main.py": ""}))
    assert (problem.title, problem.passes, problem.margins) == ("Sum", 3, Margins(3, 4))
    assert problem.limits[1:3] == (64 * MIB, MIB)
    assert (problem.checker, problem.interactor.name, problem.unsupported) == (None, "talk", ())


@pytest.mark.parametrize(
    ("yaml", "files", "cause"),
    [
        (CURRENT + "type: submit-answer", {}, "'submit-answer' is not supported"),
        (CURRENT, {"static_validator/v.py": ""}, "a static validator is not supported"),
        ("", {"data/testdata.yaml": "grading: custom"}, "a custom grader is not supported"),
        ("validation: custom", {}, "no output validator"),
        (
            "validation: custom",
            {"output_validators/a.py": "", "output_validators/b.py": ""},
            "more than one output validator",
        ),
        ("problem_format_version: 2099-01", {}, "problem_format_version must be one of"),
        ("limits: {memory: lots}", {}, "problem.yaml: memory must be a number"),
        ("name: a: b", {}, "problem.yaml: line 1: not valid YAML"),
        ("", {".timelimit": "1,5"}, ".timelimit: time_limit must be a number"),
    ],
)
def test_what_would_make_verdicts_untrue_is_refused(desk, yaml, files, cause):
    with pytest.raises(JudgeError, match=cause):
        load_package(icpc(desk, yaml, files))


@pytest.mark.parametrize(
    ("yaml", "files", "note"),
    [
        ("limits: {code: 1}", {}, "'code' in problem.yaml"),
        ("validator_flag: x", {}, "'validator_flag' in problem.yaml"),
        ("languages: cpp", {}, "languages (cpp)"),
        ("", {"input_validators/v.viva": ""}, "v.viva is not run"),
        ("", {"output_validators/a.py": ""}, "without `validation: custom`"),
        ("", {"data/invalid_output/1.in": ""}, "data/invalid_output"),
        ("", {"submissions/slow/a.py": ""}, "slow/a.py is not verified"),
        ("type: scoring", {"data/secret/testdata.yaml": "grader_flags: max"}, "the max of its"),
    ],
)
def test_the_rest_is_named(desk, yaml, files, note):
    (found,) = load_package(icpc(desk, yaml, files)).unsupported
    assert note in found


def test_constants_are_filled_in_without_touching_the_package(desk):
    files = {"output_validator/check.py": "limit = {{n}}, {{n.tex}}, {{other}}"}
    package = icpc(desk, CURRENT + "constants: {n: {value: 1000, tex: 10^3}}", files)
    filled = load_package(package).checker / "check.py"
    assert filled.read_text() == "limit = 1000, 10^3, {{other}}"
    assert (package / "output_validator/check.py").read_text().startswith("limit = {{n}}")


@pytest.mark.parametrize(
    ("yaml", "files", "groups"),
    [
        (
            CURRENT + "type: scoring",
            {
                "data/secret/a/test_group.yaml": "max_score: 30\nscore_aggregation: sum",
                "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: [sample, secret/a]",
            },
            [
                Group("sample"),
                Group("secret/a", 30, "sum"),
                Group("secret/b", 70, "all", ("sample", "secret/a")),
            ],
        ),
        (CURRENT + "type: scoring", {}, [Group("sample"), Group("secret", 100, "sum")]),
        (
            "type: scoring",
            {
                "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
                "data/secret/a/testdata.yaml": "accept_score: 15",
                "data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: min",
            },
            [Group("sample"), Group("secret/a", 30, "sum"), Group("secret/b", 70, "min")],
        ),
        (
            "type: scoring",
            {},
            [
                Group("sample", 1, "until-failure"),
                Group("secret/a", 2, "until-failure", ("sample",)),
                Group("secret/b", 1, "until-failure", ("sample", "secret/a")),
            ],
        ),
    ],
)
def test_scoring_rules_become_groups(desk, yaml, files, groups):
    problem = load_package(icpc(desk, yaml, files, SUBTASKS))
    assert (list(problem.groups), problem.unsupported) == (groups, ())


def test_legacy_scoring_stops_at_the_first_failure(desk):
    cases = {"secret/1": (1, 1), "secret/2": (200, 1), "secret/3": (1, 1)}
    icpc(desk, "type: scoring", cases=cases)
    desk.write("a.py", "print(2)")
    assert desk.report("a.py", "--problem", "sum")["runs"][0]["score"] == 1


def test_a_missing_time_limit_is_derived_once_for_run(desk):
    counted = f"open({str(desk.root / 'runs')!r}, 'a').write('x')\n{ADD}"
    files = {".timelimit": None, "submissions/accepted/a.py": counted}
    icpc(desk, CURRENT + "limits: {time_resolution: 7}", files)
    desk.write("a.py", ADD)
    for _ in range(2):
        assert desk.report("a.py", "--problem", "sum")["runs"][0]["time_limit"] == 7
    assert (desk.root / "runs").read_text() == "xxx"


def test_with_nothing_to_derive_a_time_limit_from_it_says_so(desk):
    icpc(desk, files={".timelimit": None})
    desk.write("a.py", ADD)
    assert "2 s is assumed" in desk.report("a.py", "--problem", "sum")["text"]


def test_a_contest_holds_several_packages(desk):
    for name in "ba":
        lay_out(desk, f"contest/{name}", icpc_files())
    assert [each.load().id for each in find_packages(desk.root / "contest")] == ["a", "b"]
    with pytest.raises(JudgeError, match="holds 2 problems"):
        load_package(desk.root / "contest")


@pytest.mark.parametrize("where", ["--no-sandbox", pytest.param("--sandbox", marks=needs_sandbox)])
def test_a_ctd_validator_is_run(desk, where):
    files = {
        "input_validators/v.ctd": "INT(0, 100) SPACE INT(0, 100) NEWLINE\n",
        "input_validators/argparse.py": "raise SystemExit(42)",
        "data/testdata.yaml": "input_validator_flags: 1000",
    }
    done = desk.judge("verify", icpc(desk, "", files), where, "--json", "-")
    assert done.returncode
    assert "secret/2" in done.stderr
    assert "200 outside of range" in done.stderr
    assert "secret/1" not in done.stderr
