"""Questions for the user, on standard error. The answers may also come from a pipe."""

import getpass
import sys

from judge.errors import JudgeError


def ask(question: str, otherwise: str, *, secret: bool = False) -> str:
    """`otherwise` says how to answer when there is no one to ask."""
    terminal = sys.stdin is not None and sys.stdin.isatty()
    try:
        if secret and terminal:
            return getpass.getpass(question)
        print(question, end="" if terminal else "\n", file=sys.stderr, flush=True)
        if sys.stdin is not None and (line := sys.stdin.readline()):
            return line.rstrip("\r\n").encode().decode("utf-8-sig")
    except UnicodeError:
        raise JudgeError("the answer is not UTF-8 text") from None
    except EOFError:
        pass
    raise JudgeError(f"no answer on standard input; {otherwise}")


def confirm(question: str) -> bool:
    """Anything but a yes is a no. The question may quote a stranger's text."""
    from judge.report.text import visible_lines

    try:
        return ask(f"{visible_lines(question)} [y/N] ", "").strip().lower() in ("y", "yes")
    except JudgeError:
        return False
