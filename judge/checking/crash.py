"""Reading a runtime's last words: what went wrong, and on which line."""

import re

from judge.model import Execution

# Each match is joined from its groups. Compiled on first use: most runs never crash.
_EXCEPTIONS = (
    r"ERROR: AddressSanitizer: (?!ABRT)([\w-]+(?: on unknown address)?)",
    r":\d+:\d+: runtime error: (.+)",
    r'(?s:.*)^  File ".*", line \d+.*\n(?:\s.*\n)*([\w.]+(?::.*)?)$',  # Python
    r'^Exception in thread ".*?" (.+)',  # Java, Kotlin
    r"^thread .* panicked at .*:\n(.+)",  # Rust
    r"^thread .* (has overflowed its stack)",
    r"^(?:panic|fatal error): (.+)",  # Go
    r"^(\w*Error\b.*)\n +at ",  # JavaScript
    r"^terminate called after throwing an instance of '(.+)'(?:\n +what\(\): +(.+))?",
    r"^.+\.rb:\d+:in .+?': (.*) \(([\w:]+)\)$",  # Ruby
    r"^Unhandled [Ee]xception[.:]\s([\w.]+: .+)",  # C#
    r"^(Runtime error \d+) at \$",  # Pascal
    r"^An unhandled exception occurred at .*\n(.+)",  # Pascal with SysUtils
    r"terminating (?:with|due to) uncaught exception of type (.+)",  # clang's C++ library
    r"[Ee]rror: (attempt to [^.]+)\.$",  # _GLIBCXX_DEBUG
    r"(Assertion .+ failed)",
    r"^(Assertion failed): (.+?), (?:function|file) ",  # macOS, Windows
    r"^(Assertion failed)!\n(?:.*\n)*?Expression: (.+)",  # MinGW
    r"ERROR: AddressSanitizer: (ABRT)",
)
_OUT_OF_MEMORY = (
    r"^MemoryError\b|java\.lang\.OutOfMemoryError|JavaScript heap out of memory|std::bad_alloc\b"
    r"|^memory allocation of \d+ bytes failed|^fatal error: runtime: out of memory"
    r"|System\.OutOfMemoryException|\(NoMemoryError\)|^Runtime error 203 "
)
_PASCAL_ERRORS = {
    "2": "file not found",
    "106": "invalid numeric format",
    "200": "division by zero",
    "201": "range check error",
    "202": "stack overflow",
    "207": "invalid floating point operation",
    "215": "arithmetic overflow",
    "216": "access violation",
}
_INPUT_RAN_OUT = r"^EOFError|^java\.util\.NoSuchElementException: No line found"


def uncaught_exception(execution: Execution) -> str:
    if execution.exit_code:
        for pattern in _EXCEPTIONS:
            anchored = pattern.startswith("(?s:.*)")
            find = re.match if anchored else re.search
            if match := find(pattern, execution.stderr, re.MULTILINE):
                said = ": ".join(filter(None, match.groups()))[:300]
                return re.sub(r" *\n *", " ", said)
    return ""


def ran_out_of_memory(execution: Execution) -> bool:
    return bool(execution.exit_code and re.search(_OUT_OF_MEMORY, execution.stderr, re.MULTILINE))


def ran_out_of_input(execution: Execution) -> bool:
    exception = uncaught_exception(execution)
    in_scanner = "NoSuchElementException" in exception and "Scanner.throwFor" in execution.stderr
    return in_scanner or bool(re.match(_INPUT_RAN_OUT, exception))


def describe_crash(execution: Execution, source_name: str) -> str:
    if not (exception := uncaught_exception(execution)):
        return execution.crash or f"exit status {execution.exit_code}"
    line = faulting_line(execution.stderr, source_name)
    place = f" at line {line}" if line else ""
    exception = _PASCAL_ERRORS.get(exception.removeprefix("Runtime error "), exception)
    name, colon, detail = exception.partition(": ")
    described = f"{name}{place}{colon}{detail}"
    return f"{described} ({execution.crash.partition(' (')[0]})" if execution.crash else described


def describe_thread_crash(execution: Execution, source_name: str) -> str:
    """Java and Python end with status 0 even if a second thread died of an exception."""
    if execution.exit_code or not re.search(r"(?m)^Exception in thread ", execution.stderr):
        return ""
    return describe_crash(execution._replace(exit_code=1), source_name)


def faulting_line(stderr: str, source_name: str) -> str:
    name = re.escape(source_name)
    if frames := re.findall(rf'File "(?:.*[/\\])?{name}", line (\d+)', stderr):
        return str(frames[-1])  # Python prints the innermost frame last, the others first
    jvm_frame = r"^\tat (?!java\.|jdk\.|kotlin\.|[Gg]rader\.|stub\.).*\(.+:(\d+)\)"
    patterns = (
        rf"(?<![\w.]){name}(?::|:line |, [Ll]ine )(\d+)",
        jvm_frame,
        rf"line (\d+) of (?:.*[/\\])?{name}",
    )
    match = re.search("|".join(patterns), stderr, re.MULTILINE)
    return "".join(match.groups("")) if match else ""


def faulting_column(stderr: str, source_name: str, line: str) -> int | None:
    """Sanitizers, Rust and JavaScript give one."""
    match = re.search(rf"(?<![\w.]){re.escape(source_name)}:{line}:(\d{{1,6}})", stderr)
    return int(match[1]) if match else None


def without_line(description: str, line: int | str) -> str:
    """For a report that names the line in front of it."""
    return description.replace(f" at line {line}", "", 1)
