"""The board on a terminal, where it takes keys.

prompt_toolkit reads the keys, and takes and restores the terminal. It runs in a thread of its own,
because judging needs the main thread's signals. A key that needs the terminal for something else
only ends the screen, and leaves a `Request` for the main thread.
"""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from io import StringIO
from typing import Literal, NamedTuple

from prompt_toolkit import ANSI, Application
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.text import Text

from judge.commands.solving.board import BoardChanged
from judge.events import Event, Notice
from judge.model import CaseResult, Verdict
from judge.report.board import Focus, details, first_failure, table, wrapped
from judge.report.console import ReportConsole
from judge.report.text import VERDICT_STYLES, plain

Action = Literal["open", "add", "search", "edit", "submit", "suspend", "quit"]

_ACTIONS: dict[str, Action] = {
    "enter": "open",
    "a": "add",
    "f": "search",
    "e": "edit",
    "s": "submit",
    "q": "quit",
    "c-c": "quit",
    "c-z": "suspend",
}
_LEGEND = (
    *(("↑↓", "problem"), ("←→", "case"), ("Enter", "open"), ("a", "add"), ("f", "find a bug")),
    *(("e", "edit"), ("s", "submit"), ("q", "quit")),
)
_POLL_SECONDS = 0.1


class Request(NamedTuple):
    action: Action
    focus: Focus


class BoardScreen:
    """A listener. It sets `wake` when it has a request, or has failed."""

    def __init__(self, wake: threading.Event) -> None:
        self.request: Request | None = None
        self._wake = wake
        self._closing = threading.Event()
        self._board = BoardChanged((), None, finished=False)
        self._error = ""
        self._problem = self._case = ""  # what the user has moved to since the last save
        content = FormattedTextControl(self._text, show_cursor=False)
        self._app: Application[None] = Application(
            Layout(Window(content)),
            key_bindings=self._keys(),
            full_screen=True,
            terminal_size_polling_interval=_POLL_SECONDS,
        )

    def __call__(self, event: Event) -> None:
        if isinstance(event, BoardChanged):
            if event.saved_at != self._board.saved_at:
                self._problem = self._case = ""
            self._board, self._error = event, ""
        elif isinstance(event, Notice) and event.kind == "error":
            self._error = event.text
        else:
            return
        self._app.invalidate()

    @contextmanager
    def shown(self) -> Iterator[None]:
        """However the block ends, the terminal is as it was before."""
        self.request = None
        self._wake.clear()
        self._closing.clear()
        with ThreadPoolExecutor(1) as thread:
            try:
                screen = thread.submit(asyncio.run, self._run())
                screen.add_done_callback(lambda _: self._wake.set())
                yield
            finally:
                self._closing.set()
        screen.result()
        clear_typeahead(self._app.input)  # keys that came too early must not start anything

    def ask_for(self, action: Action) -> None:
        """Safe from any thread."""
        focus = self._focus()
        if not self.request and (focus.row or action in ("quit", "suspend")):
            self.request = Request(action, focus)
            self._wake.set()

    async def _run(self) -> None:
        def fail(loop: object, context: dict[str, BaseException]) -> None:
            if self._app.is_running and not self._app.is_done:
                self._app.exit(exception=context.get("exception", RuntimeError(context)))

        async def close_when_told() -> None:
            while not self._closing.is_set():
                await asyncio.sleep(_POLL_SECONDS / 5)
            self._app.exit()

        def begin() -> None:
            self._app.create_background_task(close_when_told())

        asyncio.get_running_loop().set_exception_handler(fail)
        try:
            await self._app.run_async(begin, set_exception_handler=False, handle_sigint=False)
        except EOFError:  # the terminal has gone
            self.ask_for("quit")

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        def bind(names: Sequence[str], handler: Callable[[], None]) -> None:
            def pressed(_: KeyPressEvent) -> None:
                handler()

            for name in names:
                keys.add(name)(pressed)

        bind(["up", "k"], partial(self._move_problem, -1))
        bind(["down", "j"], partial(self._move_problem, 1))
        bind(["left", "h"], partial(self._move_case, -1))
        bind(["right", "l"], partial(self._move_case, 1))
        for name, action in _ACTIONS.items():
            bind([name], partial(self.ask_for, action))
        return keys

    def _focus(self) -> Focus:
        board = self._board
        if self._error or not board.rows:
            return Focus()
        chosen = (each for each in board.rows if each.entry.id == self._problem)
        row = next(chosen, board.saved_last or board.rows[0])
        cases = row.run.cases if row.run else ()
        case = next((each for each in cases if each.case.name == self._case), None)
        return Focus(row, case or first_failure(row) or next(iter(cases), None))

    def _move_problem(self, step: int) -> None:
        ids = [each.entry.id for each in self._board.rows]
        if (row := self._focus().row) and row.entry.id in ids:
            self._problem, self._case = ids[(ids.index(row.entry.id) + step) % len(ids)], ""

    def _move_case(self, step: int) -> None:
        row, case = self._focus()
        if row and row.run and case:
            cases = row.run.cases
            self._case = cases[(cases.index(case) + step) % len(cases)].case.name

    def _text(self) -> ANSI:
        height, width = self._app.output.get_size()
        page = StringIO()
        console = ReportConsole(
            file=page, width=width or 80, force_terminal=True, legacy_windows=False
        )
        lines = self._lines(console, height or 24)
        console.print(Text("\n").join(lines), no_wrap=True, end="")
        return ANSI(page.getvalue())

    def _lines(self, console: ReportConsole, height: int) -> list[Text]:
        """The keys and the chosen row stay in view. The case gets what room is left."""
        board, focus, width = self._board, self._focus(), console.width
        legend = _legend(width)[: height // 3]
        room = height - len(legend)
        if self._error:  # the old verdicts must not stay on the screen
            lines = wrapped([plain(f"judge: {self._error}")], console)
        elif board.rows or board.finished:
            below = wrapped(details(focus, width), console)
            if focus.row and focus.row.run and focus.case:
                below.insert(0, _case_marks(focus.row.run.cases, focus.case, width))
            titles, *rows = table(board.rows, focus, width)
            chosen = next((n for n, each in enumerate(board.rows) if each is focus.row), 0)
            most = max(1, room // 2, room - len(below) - 2)
            lines = [titles, *_around(rows, chosen, most), Text(), *below]
        else:
            lines = []
        if len(lines) > room > 3:
            lines[room - 1 :] = [Text("… Enter shows the rest", "dim")]
        return [*lines[:room], *[Text()] * (room - len(lines)), *legend]


def _around(items: list[Text], chosen: int, most: int) -> list[Text]:
    start = max(0, min(chosen - most // 2, len(items) - most))
    return items[start : start + most]


def _case_marks(cases: Sequence[CaseResult], chosen: CaseResult, width: int) -> Text:
    index = cases.index(chosen)
    marks = [_mark(result.verdict) for result in cases]
    marks[index] = Text.assemble("[", marks[index], "]")
    label = Text(f"case {index + 1} of {len(cases)}  ", "dim")
    return Text("").join([label, *_around(marks, index, max(1, width - label.cell_len - 2))])


def _mark(verdict: Verdict) -> Text:
    sign = "✗" if verdict.failed else "✓" if verdict is Verdict.AC else "?"
    return Text(sign, VERDICT_STYLES.get(verdict, "bold red"))


def _legend(width: int) -> list[Text]:
    """On as many lines as it needs, with no key parted from its meaning."""
    lines = [Text()]
    for key, meaning in _LEGEND:
        item = Text.assemble((key, "bold"), (f" {meaning}  ", "dim"))
        if lines[-1] and lines[-1].cell_len + item.cell_len - 2 > width:
            lines.append(Text())
        lines[-1] += item
    return lines
