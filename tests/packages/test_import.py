import os
from pathlib import Path

import pytest

from judge.problems.authoring import create_workspace
from judge.problems.packages import load_package, writer
from tests.packages import samples
from tests.packages.samples import CURRENT, SMALL_ONLY, fps, fps_item, icpc, verified, zipped
from tests.support import ADD, needs

SUBTASKS = {"sample/1": (1, 2), "secret/a/9": (1, 1), "secret/a/10": (2, 2), "secret/b/1": (99, 9)}


def rich_icpc(desk):
    files = {
        "statement/problem.en.tex": "\\problemname{Sum}\n\\section*{Input}\nTwo \\emph{numbers}.",
        "output_validator/check.py": samples.ICPC_CHECKER,
        "input_validators/valid.py": samples.ICPC_VALIDATOR,
        "input_validators/valid.viva": "",
        "data/secret/a/test_group.yaml": "max_score: 30\ninput_validator_args: [9]",
        "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: secret/a",
        "data/secret/a/9.yaml": "args: [two words]",
        "data/secret/a/9.files/extra.txt": "extra",
        "submissions/accepted/a.py": ADD,
        "submissions/wrong_answer/a.py": SMALL_ONLY,
        "submissions/rejected/a.py": SMALL_ONLY,
        "submissions/submissions.yaml": "rejected/*: {score: 30, secret/a: {permitted: [AC]}}",
    }
    yaml = "name: Sum\ntype: scoring\nlimits: {time_multipliers: {ac_to_time_limit: 3}}"
    return icpc(desk, CURRENT + yaml, files, SUBTASKS)


PACKAGES = {
    "icpc": rich_icpc,
    "legacy": lambda desk: icpc(
        desk, "validator_flags: case_sensitive", {"submissions/run_time_error/a/main.py": "1 / 0"}
    ),
    "polygon": samples.polygon,
    "fps": lambda desk: desk.write("a.xml", fps(fps_item(more='<tpj language="C++">//</tpj>'))),
    "pairs": lambda desk: zipped(desk.root / "a.zip", {"a[5].in": "1 2", "a[5].ans": "3"}),
}


def essence(value):
    """The value with each path replaced by what it holds."""
    if isinstance(value, Path):
        return value.read_bytes() if value.is_file() else essence(tuple(sorted(value.iterdir())))
    return tuple(map(essence, value)) if isinstance(value, tuple) else value


def comparable(problem):
    labels = {
        (each.right or each.label, essence(each._replace(label="", timed=True)))
        for each in problem.submissions
    }
    limits = problem.limits._replace(stated=frozenset())
    problem = problem._replace(own_folder=None, package=None, limits=limits)
    return essence(problem._replace(cases_folder=None, statement=None, submissions=())), labels


def names_in(workspace):
    return sorted(path.name for path in workspace.root.glob("*/*"))


@pytest.fixture
def workspace(desk):
    return create_workspace(desk.root / "home")


@pytest.mark.parametrize("make", PACKAGES.values(), ids=PACKAGES)
def test_the_copy_is_the_same_problem(desk, workspace, make):
    original = load_package(make(desk))
    writer.write_problem(workspace, original)
    assert comparable(workspace.load(original.id)) == comparable(original)


def test_import_then_verify(desk, workspace):
    done = desk.judge("import", rich_icpc(desk), cwd=workspace.root)
    assert done.returncode == 0
    assert "not supported: the .viva input validator" in done.stdout
    statement = (workspace.problem_folder("sum") / "statement.md").read_text()
    assert statement == "# Sum\n\n## Input\n\nTwo *numbers*.\n"
    report = verified(desk, cwd=workspace.root)
    assert (report["status"], [run["score"] for run in report["runs"]]) == (0, [100, 30, 30])
    assert "not supported: the .viva input validator" in report["text"]


@needs("gcc")
def test_a_checker_takes_its_headers_along(desk, workspace):
    package = samples.polygon(desk, samples.POLYGON_XML.replace("check.py", "check.c"))
    desk.write("sum/files/check.c", '#include "lib/lenient.h"\nint main() { return FINE; }')
    desk.write("sum/files/lib/lenient.h", "#define FINE 0")
    desk.judge("import", package, "--id", "other", cwd=workspace.root)
    desk.write("home/solutions/other.py", "print('anything')")
    assert desk.report(cwd=workspace.root)["ok"]


def test_a_derived_time_limit_is_written_down(desk, workspace):
    files = {".timelimit": None, "submissions/accepted/a.py": ADD}
    package = icpc(desk, CURRENT + "limits: {time_resolution: 9}", files)
    desk.judge("import", package, cwd=workspace.root)
    assert workspace.load("sum").limits.cpu_seconds == 9


def test_every_problem_of_an_export_is_copied_and_none_replaced(desk, workspace):
    export = desk.write("a.xml", fps(fps_item("A+B"), fps_item("Mine"), fps_item("A+B")))
    mine = desk.write("home/problems/mine/problem.toml", "# my own")
    done = desk.judge("import", export, cwd=workspace.root)
    assert (done.returncode, mine.read_text()) == (2, "# my own")
    assert "mine: exists already" in done.stderr
    assert workspace.problem_ids() == ["a_b", "a_b_2", "mine"]
    assert "Add a & b." in (workspace.problem_folder("a_b") / "statement.md").read_text()


def test_a_faulty_package_leaves_nothing(desk, workspace):
    done = desk.judge("import", icpc(desk, files={"data/secret/2.in": None}), cwd=workspace.root)
    assert (done.returncode, names_in(workspace)) == (2, [])
    assert "2.ans has no input" in done.stderr


@pytest.mark.parametrize("call", ["mkdir", "open", "replace"])
def test_ctrl_c_at_any_step_leaves_nothing(desk, workspace, monkeypatch, call):
    problem, real = load_package(icpc(desk)), getattr(os, call)
    for step in range(1, 100):
        calls = iter(range(1, 10_000))

        def interrupted(*args, step=step, calls=calls, **options):
            result = real(*args, **options)
            if next(calls) == step:
                raise KeyboardInterrupt
            return result

        with monkeypatch.context() as patch:
            patch.setattr(os, call, interrupted)
            try:
                writer.write_problem(workspace, problem)
                break
            except KeyboardInterrupt:
                pass
        assert names_in(workspace) == []
    assert step > 2
    assert names_in(workspace) == ["sum", "sum"]
