"""A JVM that stays, and loads a Java program again for each input. A JVM cannot fork."""

import os
from pathlib import Path

from judge.execution.build import Builder, BuildRequest
from judge.execution.executors import Server
from judge.execution.program import Program

ENDINGS = (".java",)
_SOURCE = Path(__file__).with_name("Resident.java")
# In a class file, a name comes after its length. These would end the JVM, or reach past System.in.
_NEEDS_OWN_JVM = (
    *(b"\x00\x04exit", b"\x00\x04halt", b"addShutdownHook"),
    *(b"FileDescriptor", b"\x00\x0cjava/lang/IO"),
)


def server_for(program: Program, builder: Builder) -> Server | None:
    if program.argv[-3:-2] != ("-cp",) or not os.path.isdir(program.argv[-2]):
        return None  # the user has a command of their own
    *jvm, _, classes, main = program.argv
    codes = (path.read_bytes() for path in Path(classes).rglob("*.class"))
    if any(name in code for code in codes for name in _NEEDS_OWN_JVM):
        return None
    resident = builder.build(BuildRequest(_SOURCE, None))
    argv = (*jvm, *resident.argv[-3:], classes, main)
    return Server(program._replace(argv=argv).also_seeing(resident), is_jvm=True)
