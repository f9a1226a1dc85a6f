"""What `judge verify` found, as JSON."""

from collections.abc import Sequence
from typing import Any

from judge.commands.setting.verification import LabelCheck, Verification
from judge.files import shown
from judge.report import json_report


def report(verifications: Sequence[Verification]) -> str:
    return json_report.document(
        all(each.ok for each in verifications),
        runs=[_run_record(judged) for each in verifications for judged in each.judged],
        problems=list(map(_problem_record, verifications)),
    )


def _run_record(judged: LabelCheck) -> dict[str, Any]:
    return json_report.run_record(judged.run) | {
        "ok": judged.ok,
        "label": judged.submission.label,
        "untried_cases": judged.untried,
        "disagreement": judged.disagreement.reason if judged.disagreement else None,
    }


def _problem_record(verification: Verification) -> dict[str, Any]:
    problem = verification.problem
    return {
        "problem": problem.id,
        "ok": verification.ok,
        "time_limit": problem.limits.cpu_seconds,
        "time_limit_derived": bool(problem.timing),
        "validators": [source.name for source in verification.inputs.validators],
        "invalid_inputs": [
            {"case": fault.case, "validator": fault.validator.name, "message": fault.message}
            for fault in verification.inputs.faults
        ],
        "skipped": [
            {"solution": shown(submission.source), "reason": reason}
            for submission, reason in verification.skipped
        ],
        "faults": verification.all_faults,
        "warnings": verification.warnings,
        "unsupported": list(problem.unsupported),
    }
