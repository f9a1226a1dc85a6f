"""The problem.yaml of an exported package."""

import math
import uuid
from collections.abc import Sequence

from judge.engine.expectations import is_clearly_slow
from judge.errors import JudgeError
from judge.execution.program import DEFAULT_OUTPUT_BYTES
from judge.files import clean_hash
from judge.model import MIB, Problem, RunResult, Verdict
from judge.settings import Table
from judge.testsets.exporting.dialects import DOMJUDGE, Dialect
from judge.testsets.exporting.icpc_data import comparison_flags


def manifest(problem: Problem, runs: Sequence[RunResult], dialect: Dialect) -> Table:
    identity = ascii((problem.id, problem.url, clean_hash(problem.cases[0].input)))
    common = {
        "name": problem.title or problem.id,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, identity)),
    }
    kinds = ["scoring" if problem.groups else "pass-fail"] + ["multi-pass"] * (problem.passes > 1)
    if dialect is DOMJUDGE:
        return common | {"type": " ".join(kinds), "limits": _sizes(problem), **_validation(problem)}
    kinds += ["interactive"] * bool(problem.interactor)
    return {
        "problem_format_version": dialect.name,
        "type": kinds if kinds[1:] else kinds[0],
        **common,
        "limits": _time_limit(problem, runs) | _sizes(problem),
    }


def _sizes(problem: Problem) -> Table:
    limits = problem.limits
    answers = (case.answer.stat().st_size for case in problem.cases if case.answer)
    output = limits.output_bytes or max(DEFAULT_OUTPUT_BYTES, 2 * max(answers, default=0))
    sizes = {"memory": math.ceil(limits.memory_bytes / MIB), "output": math.ceil(output / MIB)}
    return sizes | ({"validation_passes": problem.passes} if problem.passes > 1 else {})


def _time_limit(problem: Problem, runs: Sequence[RunResult]) -> Table:
    """A thin margin is a warning here, but an error there, on a machine of another speed."""
    seconds, margins = problem.limits.cpu_seconds, problem.margins
    slow_runs = (run for run in runs if run.verdict is Verdict.TLE)
    clear = all(any(is_clearly_slow(c, seconds, margins) for c in run.cases) for run in slow_runs)
    table: Table = {
        "time_limit": seconds,
        "time_multipliers": {
            "ac_to_time_limit": 1,
            "time_limit_to_tle": margins.slow if clear else 1,
        },
    }
    if seconds % 1:
        table["time_resolution"] = seconds  # the limit must be a multiple of it
    return table


def _validation(problem: Problem) -> Table:
    flags, *others = {comparison_flags(problem, case.checker_args) for case in problem.cases}
    if others:
        raise JudgeError(f"{problem.id}: for DOMjudge, all cases need the same checker_args")
    table = {"validator_flags": " ".join(flags)} if flags else {}
    if problem.interactor:
        return table | {"validation": "custom interactive"}
    custom = problem.checker or problem.comparison.mode == "lines"
    return table | ({"validation": "custom"} if custom else {})
