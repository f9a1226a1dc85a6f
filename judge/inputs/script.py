"""The code of an input.py, run in this process, and what to say when it fails."""

import gc
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from judge.errors import suggestion
from judge.inputs.io import DESCRIPTION_MODULE, IO
from judge.inputs.reading import Reader
from judge.inputs.writing import ValueSource


class Fault(Exception):
    """An error of a description that is in words already."""

    def __init__(self, text: str, line: int | None = None) -> None:
        super().__init__(text)
        self.line = line


class Notes(NamedTuple):
    """What input.py says beside `describe`, in constants of the same names in capitals."""

    unread: tuple[str, ...] = ()  # rules of the statement that `describe` does not enforce
    modulus: int | None = None  # every number in an output is below it
    output_words: tuple[str, ...] | None = None  # an output holds only these, and numbers
    output_tokens: int | None = None  # how many every output has
    no_answer: str | None = None  # the line that says that there is none

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Notes":
        modulus, words = scope.get("MODULUS"), scope.get("OUTPUT_WORDS")
        tokens, no_answer = scope.get("OUTPUT_TOKENS"), scope.get("NO_ANSWER")
        try:
            return cls(
                tuple(map(str, scope.get("UNREAD", ()))),
                None if modulus is None else int(modulus),
                None if words is None else tuple(map(str, words)),
                None if tokens is None else int(tokens),
                None if no_answer is None else str(no_answer),
            )
        except (TypeError, ValueError):
            raise Fault(
                "UNREAD and OUTPUT_WORDS must be lists of texts, "
                "and MODULUS and OUTPUT_TOKENS numbers"
            ) from None


class Script:
    """Its errors come through as they are."""

    def __init__(self, code: str, name: str, constants: Mapping[str, object]) -> None:
        scope: dict[str, Any] = {
            "__name__": DESCRIPTION_MODULE,
            "__file__": name,
            "print": partial(print, file=sys.stderr),  # standard output may be carrying JSON
            **constants,
        }
        exec(compile(code, name, "exec", dont_inherit=True), scope)
        if not callable(scope.get("describe")):
            raise Fault("it must define a function describe(io)")
        self._describe: Callable[[IO], object] = scope["describe"]
        self.notes = Notes.of(scope)

    def run(self, source: ValueSource) -> None:
        self._describe(IO(source, sys._getframe()))
        source.finish()

    def validate(self, text: str) -> None:
        self.run(Reader(text))


def line_of(error: BaseException, name: str) -> int | None:
    """The last line of the description `name` that the error came through."""
    for origin in (error, error.__cause__):
        if isinstance(origin, Fault) and origin.line:
            return origin.line
    frames = traceback.walk_tb(error.__traceback__)
    if lines := [line for frame, line in frames if frame.f_code.co_filename == name]:
        return lines[-1]
    return error.lineno if isinstance(error, SyntaxError) else None


def explained(error: BaseException) -> str:
    if isinstance(error, Fault):
        return str(error)
    if isinstance(error, AttributeError) and isinstance(error.obj, IO):
        methods = (name for name in vars(IO) if not name.startswith("_"))
        return f"io has no '{error.name}'{suggestion(error.name or '', methods)}"
    text = error.msg if isinstance(error, SyntaxError) else str(error).replace("IO.", "io.")
    return f"{type(error).__name__}: {text}".removesuffix(": ")


@contextmanager
def no_collection() -> Iterator[None]:
    """A large record is a million small objects with no cycles; scanning them costs a third."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
