"""The reason for a failed `assert` that gives none itself."""

import ast
import os
import reprlib
from collections.abc import Iterator

_MOST_SHOWN = 5  # variables


def failed_condition(error: AssertionError) -> str:
    """The assertion as it is written, with the values of its variables."""
    trace = error.__traceback__
    assert trace
    while trace.tb_next:
        trace = trace.tb_next
    frame = trace.tb_frame
    for condition in _conditions_on(trace.tb_lineno, frame.f_code.co_filename):
        names = sorted({node.id for node in ast.walk(condition) if isinstance(node, ast.Name)})
        shown = [
            f"{name} = {reprlib.repr(value)}"
            for name in names
            if isinstance(value := frame.f_locals.get(name), int | float | str | list | tuple | set)
        ]
        values = f", with {', '.join(shown[:_MOST_SHOWN])}" if shown else ""
        return f"not true: {ast.unparse(condition)}{values}"
    return f"rejected in line {trace.tb_lineno} of {os.path.basename(frame.f_code.co_filename)}"


def _conditions_on(line: int, path: str) -> Iterator[ast.expr]:
    if os.path.isfile(path):
        with open(path, "rb") as file:
            tree = ast.parse(file.read())
        for node in ast.walk(tree):
            if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
                yield node.test
