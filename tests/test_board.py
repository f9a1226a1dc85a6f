"""The board in a real pseudo-terminal, read through a terminal emulator."""

import os
import select
import shlex
import signal
import subprocess
import sys
import time

import pyte
import pytest

from tests.support import ADD, JUDGE, wait_until

termios = pytest.importorskip("termios")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
AS_LEADER = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
BOARD = [*JUDGE, "run", "--watch"]


class Terminal:
    def __init__(self, desk, command, env):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.resize(24, 80)
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [sys.executable, "-c", AS_LEADER, *command],
            stdin=self.slave,
            cwd=desk.root,
            env=os.environ | desk.env | {"TERM": "xterm", "VISUAL": ""} | env,
        )

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.slave, (rows, columns))

    def text(self):
        while select.select([self.master], [], [], 0)[0]:
            data = os.read(self.master, 65536)
            self.raw += data
            self.stream.feed(data.replace(LEAVE_SCREEN, b"\x1b[2J\x1b[H"))  # pyte has one screen
        return "\n".join(self.screen.display)

    def shows(self, *words):
        try:
            wait_until(lambda: all(word in self.text() for word in words))
        except AssertionError:
            pytest.fail(f"{words} are not in\n{self.text()}")

    def press(self, keys, *expected):
        os.write(self.master, keys.encode())
        self.shows(*expected)

    def paste(self, line, *expected):
        """readline takes the terminal anew for each line, and would miss an earlier Ctrl-D."""
        for keys, words in ((f"{line}\r", [line]), ("\x04", expected)):
            time.sleep(0.3)
            wait_until(lambda: not termios.tcgetattr(self.slave)[3] & termios.ICANON)
            self.press(keys, *words)

    def is_restored(self):
        self.text()
        has_left = self.raw.rfind(LEAVE_SCREEN) > self.raw.rfind(ENTER_SCREEN) >= 0
        has_modes = termios.tcgetattr(self.slave) == self.modes
        return has_left and has_modes and not self.screen.cursor.hidden

    def status(self):
        wait_until(lambda: self.text() and self.process.poll() is not None)
        return self.process.returncode


@pytest.fixture
def start(desk):
    for letter, solution in (("a", ADD), ("b", "print(3)")):
        url = f"https://codeforces.com/contest/7/problem/{letter}"
        desk.problem(f"7{letter}", f'title = "{letter.upper()}. Sum"\nurl = "{url}"', solution)
    desk.case("sample/2", "2 2\n" + "0\n" * 40 + "the end\n", "4\n", folder="testdata/7b")
    os.utime(desk.root / "solutions/7a.py", (0, 1))
    terminals = []

    def start(command=BOARD, **env):
        terminals.append(Terminal(desk, command, env))
        return terminals[-1]

    yield start
    for terminal in terminals:
        os.close(terminal.master)
        os.close(terminal.slave)
        try:
            terminal.process.wait(30)  # a closed terminal must end it
        finally:
            terminal.process.kill()


def test_keys_move_between_problems_and_cases_and_a_save_moves_back(desk, start):
    terminal = start()
    terminal.shows(">  B. Sum", "WA 7b.py on sample/2", "✓[✗]", "s submit")
    terminal.press(LEFT, "AC 7b.py on sample/1", "[✓]✗")
    terminal.press(RIGHT, "✓[✗]")
    terminal.press("\r", "the end", "Press Enter")
    assert terminal.is_restored()
    terminal.press("\r", "q quit")
    terminal.press(UP, ">  A. Sum", "AC 7a.py on sample/1")
    desk.write("solutions/7b.py", "print(")
    terminal.shows(">  B. Sum", "7b.py:1:6: SyntaxError")
    terminal.resize(8, 40)
    wait_until(lambda: terminal.text() and "q quit" in terminal.screen.display[-1])
    terminal.press(DOWN, ">  A. Sum", "↑↓ problem")
    terminal.press("q")
    assert terminal.status() == 0 and terminal.is_restored()


@pytest.mark.slow
def test_keys_add_search_edit_and_submit(desk, start):
    desk.write("my editor.py", f"import sys\nopen(sys.argv[1], 'w').write({ADD!r})")
    desk.write("problems/7b/generator.py", "import sys\nprint(sys.argv[1], 2)")
    terminal = start(EDITOR=shlex.join([sys.executable, "my editor.py"]))
    terminal.shows(">  B. Sum", "1/2")
    terminal.press("a", "Paste the input")
    terminal.paste("5 6", "Paste the answer")
    terminal.paste("11", "Press Enter")
    terminal.press("\r", "1/3", "q quit")
    terminal.press("e", "3/3")
    terminal.press("f", "judge stress", "seed")
    terminal.press("\x03", "Press Enter")
    terminal.press("\x03", "q quit")
    terminal.press("s", "Submit? [y/N]")
    terminal.press("\r", "Not sent", "Press Enter")
    assert not (desk.root / ".prejudge/submissions").exists()


@pytest.mark.parametrize("ending", ["\x03", signal.SIGTERM])
def test_the_terminal_is_restored_while_a_solution_runs(desk, start, ending):
    desk.write("solutions/7b.py", "import time\ntime.sleep(20)")
    terminal = start()
    terminal.shows("B. Sum", "…")
    if isinstance(ending, str):
        terminal.press(ending)
    else:
        terminal.process.send_signal(ending)
    assert terminal.status() in (0, 130) and terminal.is_restored()


def test_the_terminal_is_restored_when_an_editor_is_ended_with_the_board(start):
    terminal = start(EDITOR="sh -c 'stty raw; echo editing; exec sleep 20'")
    terminal.shows(">  B. Sum")
    terminal.press("e", "editing")
    terminal.process.terminate()
    assert terminal.status() == 130 and terminal.is_restored()


@pytest.mark.parametrize("broken", ["commands.solving.board.Board.wait", "report.board._title"])
def test_the_terminal_is_restored_after_an_exception(start, broken):
    code = (
        "import judge.cli.board, judge.cli.main, time\n"
        f"judge.{broken} = lambda *_: time.sleep(0.5) or 1 / 0\n"
        "judge.cli.main.main(['run', '--watch'])"
    )
    terminal = start([sys.executable, "-c", code])
    assert terminal.status() == 1 and terminal.is_restored()
    assert b"ZeroDivisionError" in terminal.raw.rpartition(LEAVE_SCREEN)[2]


def test_ctrl_z_gives_the_terminal_back_until_fg(start):
    terminal = start(["/bin/sh", "-mc", f"{shlex.join(BOARD)}; echo stopped; read line; fg"])
    terminal.shows("q quit", "1/2")
    terminal.press("\x1a", "stopped")
    assert terminal.is_restored()
    terminal.press("\r")
    wait_until(lambda: not terminal.is_restored())
    terminal.press(UP, ">  A. Sum")
    terminal.press("q")
    assert terminal.status() == 0 and terminal.is_restored()
