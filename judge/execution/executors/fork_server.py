"""Runs a Python script in a forked copy for each input. serving.py has the protocol.

It is given as text to the script's own interpreter, which may be PyPy or as old as Python 3.8.
Its arguments are the script and the modules to import beforehand.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import os
import struct
import sys

KEPT_ERROR = 1 << 14
MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024


def new_stream(number: int) -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream")
    file = os.open(f".stream-{number}", os.O_RDWR | os.O_CREAT)
    os.unlink(f".stream-{number}")
    return file


def rewrite(file: int, content: bytes = b"") -> None:
    os.ftruncate(file, 0)
    if content:
        os.pwrite(file, content, 0)
    os.lseek(file, 0, os.SEEK_SET)


def run_script(path: str, code: object, microseconds: int, words: bytes) -> int:
    """In the copy. It ends as the interpreter would, and returns 0 only where that would."""
    os.setpgid(0, 0)
    _signal.setitimer(_signal.ITIMER_PROF, microseconds / 1e6)
    sys.argv = [path]
    if len(words) > 1:
        folder, *arguments, _ = os.fsdecode(words).split("\0")
        sys.argv += arguments
        os.chdir(folder or ".")
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=path, __builtins__=builtins)
    status = 0
    try:
        exec(code, vars(main))  # type: ignore[arg-type]
    except SystemExit as end:
        if isinstance(end.code, int):
            status = end.code
        elif end.code is not None:
            print(end.code, file=sys.stderr)
            status = 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()  # waits for the threads
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    vars(main).clear()  # closes, and so flushes, the files that the script opened
    gc.collect()
    return status


def reply_for(copy: int) -> bytes:
    _, status, used = os.wait4(copy, 0)
    try:  # noqa: SIM105 (contextlib would be loaded for every script)
        os.killpg(copy, _signal.SIGKILL)
    except OSError:
        pass
    exited = os.WIFEXITED(status)
    printed = os.pread(1, os.lseek(1, 0, os.SEEK_END) if exited else 0, 0)
    said = os.pread(2, KEPT_ERROR, 0)
    rewrite(1)
    if said:
        rewrite(2)
    header = (
        os.WEXITSTATUS(status) if exited else -os.WTERMSIG(status),
        int((used.ru_utime + used.ru_stime) * 1e6),
        used.ru_maxrss * MEMORY_UNIT,
    )
    return struct.pack("<5q", *header, len(printed), len(said)) + printed + said


def serve(path: str, modules: list[str]) -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    for number in range(3):
        os.dup2(file := new_stream(number), number)
        os.close(file)
    sys.path[:] = [os.path.dirname(path), *filter(None, sys.path)]
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    for module in modules:
        try:  # noqa: SIM105
            __import__(module)
        except ImportError:
            pass
    if hasattr(gc, "freeze"):
        gc.freeze()  # or each copy would copy the pages that a collection touches
    reply = b"!"
    while True:
        replies.write(reply)
        replies.flush()
        microseconds, words_size, input_size = struct.unpack("<3q", requests.read(24))
        words = requests.read(words_size)
        rewrite(0, requests.read(input_size))
        if copy := os.fork():
            reply = reply_for(copy)
            continue
        status = 1
        try:
            os.close(requests.fileno())
            os.close(replies.fileno())
            status = run_script(path, code, microseconds, words)
        finally:
            os._exit(status & 0xFF)


if __name__ == "__main__":
    serve(sys.argv[1], sys.argv[2:])
