"""The program around `check` or `interact`. It speaks testlib's protocol."""

import io
import os
import reprlib
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, NoReturn

from judge.inputs.short.words import Malformed, Solution, Words

ACCEPTED, REJECTED, BROKEN = 0, 1, 3


class _Ending(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


def main(function: str, source: str, description: str | None) -> NoReturn:
    sys.set_int_max_str_digits(0)
    sys.path.insert(0, os.path.dirname(source))
    printed = io.StringIO()  # it follows the verdict, so that it cannot be taken for one
    try:
        with redirect_stdout(printed):
            _judge(function, source, description)
        status, message = ACCEPTED, "ok "
    except _Ending as ending:
        status, message = ending.status, ending.message
    sys.stderr.write(f"{message}\n{printed.getvalue()}")
    sys.exit(status)


def _judge(name: str, source: str, description: str | None) -> None:
    given, output, answer = (
        _content_of(path).decode(errors="replace").replace("\r\n", "\n") for path in sys.argv[1:4]
    )
    readers = {"inp": _words(given, "the input"), "ans": _words(answer, "the answer")}
    if name == "interact":
        lines = (line.decode(errors="replace") for line in sys.stdin.buffer)
        readers["sol"] = Solution(lines, "the output")
    else:
        readers["out"] = _words(output, "the output")
    judged = readers.get("sol") or readers["out"]
    # With no answer to go by, the judge gives the output in its place.
    suspects = [judged, readers["ans"]] if name == "check" and answer == output else [judged]

    function = _loaded(name, source)
    code = function.__code__
    wanted = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    subcases, is_counted = ([{}], False) if description is None else _read(description, given)
    if isinstance(judged, Solution) and is_counted:
        judged.send(len(subcases))
    for number, values in enumerate(subcases, 1):
        place = f"sub-case {number}: " if len(subcases) > 1 else ""
        arguments = {each: readers.get(each) or _value(each, values) for each in wanted}
        try:
            _require_acceptance(name, function(**arguments))
            if number == len(subcases):
                judged.finish()
        except Malformed as fault:
            status = REJECTED if fault.reader in suspects else BROKEN
            raise _Ending(status, f"{place}{fault}") from None
        except AssertionError as error:
            from judge.inputs.short.assertions import failed_condition

            raise _Ending(REJECTED, f"{place}{str(error) or failed_condition(error)}") from None
        if isinstance(judged, Solution):
            judged.queries = 0


def _content_of(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _words(text: str, name: str) -> Words:
    return Words(text.split("\n"), name)


def _loaded(name: str, source: str) -> Callable[..., object]:
    scope: dict[str, Any] = {"__name__": name, "__file__": source}
    exec(compile(_content_of(source), source, "exec", optimize=0), scope)
    function: Callable[..., object] = scope[name]
    return function


def _read(description: str, given: str) -> tuple[list[dict[str, Any]], bool]:
    from judge.inputs.fields import InvalidInput  # these would double the time of a start
    from judge.inputs.short.naming import named_values

    try:
        return named_values(description, given)
    except InvalidInput as fault:
        raise _Ending(BROKEN, f"the input does not fit its description: {fault}") from None


def _value(name: str, values: dict[str, Any]) -> object:
    """Statements write N where programs write n."""
    spelled = [name] if name in values else [key for key in values if key.lower() == name.lower()]
    if not spelled:
        known = ", ".join(sorted(values)) or "none"
        raise _Ending(BROKEN, f"the description has no value '{name}'; its names are: {known}")
    return values[spelled[0]]


def _require_acceptance(name: str, result: object) -> None:
    """A function that returns its verdict must not accept everything."""
    if result is False:
        raise AssertionError(f"{name} returned False")
    if result is not None and result is not True:
        returned = reprlib.repr(result)
        raise _Ending(BROKEN, f"{name} returned {returned}; to reject an output, use assert")
