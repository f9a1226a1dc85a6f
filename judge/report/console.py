"""The console that reports print to, and the line that shows work in progress."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Self

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment
from rich.text import Text

from judge.events import Event, Notice
from judge.report.text import fitted, plain

if TYPE_CHECKING:
    from rich.live import Live

_ASCII_LOOKALIKES = dict(zip("│─…·↵✓✗■", "|-~.$+x#", strict=True))


class ReportConsole(Console):
    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        """Windows' old console has no font for some of our signs, and draws others too wide."""
        segments = super().render(renderable, options)
        if not (self.legacy_windows and self.is_terminal):
            return segments
        signs = str.maketrans(_ASCII_LOOKALIKES)
        return (each._replace(text=each.text.translate(signs)) for each in segments)

    def on_broken_pipe(self) -> None:
        """rich would exit with 1 here, which means that a solution failed."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def open_console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error("lookalike", _lookalike)
        stream.reconfigure(errors="lookalike")
    return ReportConsole(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )


def say(message: str, style: str = "", *, stderr: bool = False) -> None:
    """Print plain text. It is not wrapped, so paths and commands can be copied."""
    open_console(stderr=stderr).print(plain(message, style), soft_wrap=True)


class Report:
    """A listener that prints. Use it in a `with` block, which takes its status line away."""

    def __init__(self, *, stderr: bool = False) -> None:
        self.console = open_console(stderr=stderr)
        self._status: Callable[[], Text] = Text
        self._live: Live | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.hide_status()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Notice):
            self.show_notice(event)

    def print_lines(self, lines: Iterable[Text]) -> None:
        """Each is wrapped, unless it says otherwise."""
        self.console.print(Group(*lines), crop=False)

    def show_notice(self, notice: Notice) -> None:
        if notice.kind == "warning":
            say(f"warning: {notice.text}", "yellow", stderr=True)
        elif notice.kind == "error":
            say(notice.text, "red", stderr=True)
        else:
            style = "yellow" if notice.kind == "caution" else ""
            self.console.print(plain(notice.text, style), soft_wrap=True)

    def show_status(self, status: Callable[[], Text]) -> None:
        """On a terminal, keep a few lines up to date. They are drawn only a few times a second."""
        self._status = status
        if self.console.is_interactive and not self._live:
            from rich.live import Live

            self._live = Live(
                console=self.console,
                get_renderable=self._fitted_status,
                transient=True,
                refresh_per_second=12,
            )
            self._live.start(refresh=True)

    def _fitted_status(self) -> Text:
        lines = self._status().split("\n")
        return Text("\n").join(fitted(line, self.console.width) for line in lines)

    def hide_status(self) -> None:
        if live := self._live:
            self._live = None
            live.stop()


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """For terminals whose encoding is not UTF-8."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    return _ASCII_LOOKALIKES.get(char) or char.encode("unicode_escape").decode(), error.start + 1
