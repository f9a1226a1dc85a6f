"""Causes that explain a failure better than its symptom does, such as a misplaced stream."""

import os
from pathlib import Path

from judge.checking import crash, hints
from judge.engine.building import BuiltTarget
from judge.files import read_range
from judge.model import MIB, CaseResult, Hint, Verdict
from judge.problems.file_io import input_file_named_in


def stream_hint(built: BuiltTarget, result: CaseResult, work: Path, output: Path) -> Hint:
    """`work` is the folder in which the solution ran."""
    files, name = built.files, built.program.source.name
    if result.execution and (crashed := crash.describe_thread_crash(result.execution, name)):
        return hints.thread_crashed(crashed)
    if result.execution and crash.ran_out_of_input(result.execution):
        on_stdin = files.optional or not files.input
        return hints.INPUT_RAN_OUT if on_stdin else hints.input_is_in_file(files.input)
    if result.case.files or not work.is_dir():
        return Hint()
    if not files.input and (name := _missing_input(built, result)):
        return hints.opens_missing_file(name)
    if result.verdict is Verdict.WA and not output.stat().st_size and not files.output:
        for name in sorted(set(os.listdir(work)) - {files.input}):
            return hints.wrote_to_file(name)
    return Hint()


def _missing_input(built: BuiltTarget, result: CaseResult) -> str:
    """A name in the source counts only if the build kept it, or if a crash mentions it."""
    program = built.program
    if not (program.source.is_file() and (name := input_file_named_in(program.source))):
        return ""
    if result.execution and result.execution.exit_code and name in result.execution.stderr:
        return name
    mismatch = result.check and result.check.mismatch
    began_well = mismatch and mismatch.got.line > 1
    if program.language.is_native and not began_well:
        return name if os.fsencode(name) in read_range(Path(program.argv[0]), 0, 8 * MIB) else ""
    return ""
