"""Loading input.py and running it, with any fault in it turned into one message."""

import gc
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import JudgeError, suggestion
from judge.execution.runner import own_cpu_limit
from judge.files import read_prose, shown
from judge.inputs.fields import Draw, InvalidInput, RecordedInput
from judge.inputs.io import DESCRIPTION_MODULE, IO
from judge.inputs.reading import Reader
from judge.inputs.writing import Replay, ValueSource

CPU_SECONDS = 60.0  # for one run of a description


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
        return cls(
            tuple(map(str, scope.get("UNREAD", ()))),
            None if modulus is None else int(modulus),
            None if words is None else tuple(map(str, words)),
            None if tokens is None else int(tokens),
            None if no_answer is None else str(no_answer),
        )


class Description:
    def __init__(
        self,
        code: str,
        name: str,
        constants: Mapping[str, object] | None = None,
        cpu_seconds: float = CPU_SECONDS,
    ) -> None:
        sys.set_int_max_str_digits(0)  # statements have numbers of 100,000 digits
        self.name = name
        self._cpu_seconds = cpu_seconds
        self._deadline = float("inf")
        scope: dict[str, Any] = {
            "__name__": DESCRIPTION_MODULE,
            "__file__": name,
            "print": partial(print, file=sys.stderr),  # standard output may be carrying JSON
            **(constants or {}),
        }
        with self._guarded():
            exec(compile(code, name, "exec", dont_inherit=True), scope)
        if not callable(scope.get("describe")):
            raise JudgeError(f"{name}: it must define a function describe(io)")
        self._describe: Callable[[IO], object] = scope["describe"]
        try:
            self.notes = Notes.of(scope)
        except (TypeError, ValueError):
            raise JudgeError(
                f"{name}: UNREAD and OUTPUT_WORDS must be lists of texts, "
                "and MODULUS and OUTPUT_TOKENS numbers"
            ) from None

    @classmethod
    def load(cls, path: Path, cpu_seconds: float = CPU_SECONDS) -> "Description":
        return cls(read_prose(path), shown(path), cpu_seconds=cpu_seconds)

    @contextmanager
    def within(self, cpu_seconds: float) -> Iterator[None]:
        """A limit for all runs in this block together."""
        self._deadline = time.process_time() + cpu_seconds
        try:
            yield
        finally:
            self._deadline = float("inf")

    def run(self, source: ValueSource) -> None:
        """Raises InvalidInput for a fault in the input, JudgeError for one in the description."""
        with self._guarded():
            self._describe(IO(source, sys._getframe()))
            source.finish()

    def fault(self, text: str) -> str | None:
        try:
            self.run(Reader(text))
        except InvalidInput as error:
            return str(error)
        return None

    def read(self, text: str) -> Reader:
        reader = Reader(text, record=True)
        self.run(reader)
        return reader

    def replay(self, draws: Iterable[Draw]) -> RecordedInput | None:
        """The valid input nearest to an edited record, if there is one."""
        writer = Replay(draws)
        try:
            self.run(writer)
        except InvalidInput:
            return None
        return writer.sample()

    def where(self, error: BaseException) -> str:
        """This file, and its line that the error came through."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.name]
        if isinstance(error, SyntaxError) and error.lineno and not lines:
            lines = [error.lineno]
        return f"{self.name}, line {lines[-1]}" if lines else self.name

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        left = max(round(self._deadline - time.process_time(), 1), 0.01)
        try:
            with own_cpu_limit(min(self._cpu_seconds, left)), _no_collection():
                yield
        except (InvalidInput, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise JudgeError(f"{self.where(error)}: {_explained(error)}") from None


def _explained(error: BaseException) -> str:
    if isinstance(error, AttributeError) and isinstance(error.obj, IO):
        methods = (name for name in vars(IO) if not name.startswith("_"))
        return f"io has no '{error.name}'{suggestion(error.name or '', methods)}"
    text = error.msg if isinstance(error, SyntaxError) else str(error).replace("IO.", "io.")
    return f"{type(error).__name__}: {text}".removesuffix(": ")


@contextmanager
def _no_collection() -> Iterator[None]:
    """A large record is a million small objects with no cycles; scanning them costs a third."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
