"""Right C and C++ that this machine's compiler would refuse or misread gets a mended copy."""

import codecs
import re

from judge.execution.compilation import Compilation, is_not_utf_8

_X86_PRAGMA = rb"(?m)^[ \t]*#[ \t]*pragma +GCC +target\b.*(?:avx|sse|bmi|popcnt|lzcnt|fma).*"
_COMMENT_THAT_RUNS_ON = rb"(?m)(//.*[\x81-\xfe]\\)(?=[ \t\r]*$)"


def mend_sources(job: Compilation) -> None:
    job.recode(lambda code: code.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)))
    for file, given in list(job.given.items()):
        code = mended = given.read_bytes()
        # Judges run on x86. GCC for ARM, as on Apple Silicon, refuses a pragma that asks for AVX2.
        if re.search(_X86_PRAGMA, code) and _builds_for_arm(job):
            mended = re.sub(_X86_PRAGMA, b"", mended)
        # In GBK and Shift JIS, some letters end in a backslash, which would swallow the next line.
        if is_not_utf_8(code):
            mended = re.sub(_COMMENT_THAT_RUNS_ON, rb"\1.", mended)
        if mended != code:
            job.substitute(file, mended)


def _builds_for_arm(job: Compilation) -> bool:
    _, machine = job.toolchain.run((job.language.compile[0], "-dumpmachine"), job.base)
    return machine.startswith(("aarch64", "arm"))
