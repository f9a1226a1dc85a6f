"""The JSON report. Keys may be added; none is ever renamed or removed."""

import json
from collections.abc import Sequence
from typing import Any

from judge.checking.verdict import reported_place
from judge.files import shown
from judge.model import CaseResult, RunResult, Verdict

VERSION = 1


def report(runs: Sequence[RunResult]) -> str:
    unchecked = any(run.verdict is Verdict.UNCHECKED for run in runs)
    records = [run_record(run) for run in runs]
    return document(all(run.ok for run in runs), unchecked=unchecked, runs=records)


def error_report(message: str) -> str:
    """For a command that could not judge at all."""
    return document(False, runs=[], error=message)


def document(ok: bool, **fields: object) -> str:
    return json.dumps(encodable({"version": VERSION, "ok": ok, **fields})) + "\n"


def run_record(run: RunResult) -> dict[str, Any]:
    record: dict[str, Any] = {
        "problem": run.problem.id,
        "solution": shown(run.solution),
        "verdict": run.verdict,
        "ok": run.ok,
        "message": run.message,
        "time_limit": run.limits.cpu_seconds,
        "memory_limit_bytes": run.limits.memory_bytes,
        "cases": [case_record(result) for result in run.cases],
    }
    if run.groups:
        record["score"] = run.score
        record["groups"] = [
            {
                "name": each.group.name,
                "verdict": each.verdict,
                "score": each.score,
                "points": each.group.points,
            }
            for each in run.groups
        ]
    if run.warnings:
        record["warnings"] = list(run.warnings)
    if run.problem.left_out:
        record["left_out"] = list(run.problem.left_out)
    if run.problem.unsupported:
        record["unsupported"] = list(run.problem.unsupported)
    return record


def case_record(result: CaseResult) -> dict[str, Any]:
    execution, check, evidence = result.execution, result.check, result.evidence
    record: dict[str, Any] = {
        "name": result.case.name,
        "verdict": result.verdict,
        "cpu_seconds": round(execution.cpu_seconds, 4) if execution else 0.0,
        "wall_seconds": round(execution.wall_seconds, 4) if execution else 0.0,
        "memory_bytes": execution.memory_bytes if execution else 0,
        "message": result.message,
        "mismatch": None,
        "stderr": execution.stderr if execution else "",
    }
    if check and (mismatch := check.mismatch):
        place = reported_place(mismatch)
        record["mismatch"] = {
            "line": place.line,
            "column": place.column,
            "expected": mismatch.expected.text,
            "got": mismatch.got.text,
        }
    optional = {
        "diagnosis": evidence and evidence.hint.diagnosis,
        "fix": evidence and evidence.hint.fix,
        "crash_line": evidence and evidence.source_line and evidence.source_line.line,
        "differing_lines": evidence and evidence.differing_lines,
        "output": result.streams and result.streams.output,
        "retried": result.retried,
        "subcase": result.subcase
        and {
            "number": result.subcase.number,
            "total": result.subcase.total,
            "passes_alone": result.subcase.passes_alone,
        },
    }
    return record | {key: value for key, value in optional.items() if value}


def encodable(value: object) -> object:
    """Bytes that were not UTF-8 become \\xNN, since strict parsers refuse lone surrogates."""
    if isinstance(value, dict):
        return {key: encodable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(encodable, value))
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return value
