"""A tester starts this script, and this script starts the solution.

The two share one standard error. So the solution's own words are sent on between two marks, and
its exit status after them. Otherwise its own `Score = 5` could be taken for the tester's.
"""

import os
import subprocess
import sys

BEGIN, END, STATUS = "\x0e", "\x0f", "\x10"
_PIECE = 500  # bytes; with its marks, a pipe takes it in one step on every system


def _send(words: bytes) -> None:
    os.write(2, BEGIN.encode() + words + END.encode())


if __name__ == "__main__":
    solution = subprocess.Popen(sys.argv[1:], stderr=subprocess.PIPE)
    assert solution.stderr
    while piece := os.read(solution.stderr.fileno(), _PIECE):
        _send(piece.translate(None, (BEGIN + END + STATUS).encode()))
    status = solution.wait()
    _send(f"{STATUS}{status}".encode())
    os._exit(1 if status else 0)
