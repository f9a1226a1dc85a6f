"""The one message with which a command ends when it cannot go on."""

from rich.text import Text

from judge.errors import JudgeError, describe_error
from judge.execution.compilation import CompileError
from judge.files import shown
from judge.report.compile_error import compile_error
from judge.report.console import open_console, say


def show_error(error: JudgeError | OSError | MemoryError) -> None:
    if not isinstance(error, CompileError):
        say(f"judge: {describe_error(error)}", stderr=True)
        return
    console, name = open_console(stderr=True), shown(error.source)
    say(f"judge: {name}: does not compile:", stderr=True)
    rows = compile_error(error.output, error.source, console.width, in_full="`judge run -v`")
    console.print(Text("\n").join(rows), soft_wrap=True)
