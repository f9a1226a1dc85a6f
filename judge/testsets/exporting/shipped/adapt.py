"""An output validator that asks a checker or an interactor written for another protocol.

adapt.json holds their commands, and the exit statuses and words with which they reject an output.
Arguments: INPUT ANSWER FEEDBACK_FOLDER [ARGUMENT...]
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ACCEPTED, REJECTED, BROKEN = 42, 43, 1
HERE = Path(__file__).absolute().parent  # not resolved: BAPCtools builds among links to the files
FULL_POINTS = rb"partially correct \(100\)|points 1(\.0*)?(?![\d.])"
SOME_POINTS = rb"partially correct \(|points \d"
LOW_SCORE = rb"0+(\.\d*)?|OK\r?\n.*\n\d\d?(\.\d+)?"


def ask(plan: dict[str, Any], role: str, output: Path) -> int:
    given, answer, feedback = (str(Path(path).resolve()) for path in sys.argv[1:4])
    paths = {"{input}": given, "{answer}": answer, "{output}": str(output)}
    argv = [paths.get(word, word.replace("{here}", str(HERE))) for word in plan[role]]
    stdout = None if role == "interactor" else subprocess.PIPE
    done = subprocess.run([*argv, *sys.argv[4:]], stdout=stdout, stderr=subprocess.PIPE)
    said = done.stderr + (done.stdout or b"")
    Path(feedback, "judgemessage.txt").write_bytes(said)
    if b"Traceback (most recent call last)" in done.stderr:
        return BROKEN
    if re.match(FULL_POINTS, said):
        return ACCEPTED
    if done.returncode in plan["rejections"] or re.match(SOME_POINTS, said):
        return REJECTED
    if done.returncode:
        return BROKEN
    in_words = re.search(plan["rejection_in_words"].encode(), said) and said[:3] != b"ok "
    return (
        REJECTED if in_words or re.fullmatch(LOW_SCORE, (done.stdout or b"").strip()) else ACCEPTED
    )


def main() -> int:
    plan = json.loads((HERE / "adapt.json").read_bytes())
    with tempfile.TemporaryDirectory(dir=sys.argv[3]) as folder:
        output, status = Path(folder, "output").resolve(), ACCEPTED
        if "interactor" in plan:
            output.touch()  # the interactor's log, which a checker gets as the output
            status = ask(plan, "interactor", output)
        else:
            output.write_bytes(sys.stdin.buffer.read())
        if status == ACCEPTED and "checker" in plan:
            status = ask(plan, "checker", output)
    return status


if __name__ == "__main__":
    sys.exit(main())
