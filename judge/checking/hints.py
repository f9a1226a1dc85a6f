"""The words of the hints: each says what is wrong, and then what to do."""

from judge.model import Hint

_DEBUG_TO_STDERR = "remove prompts, and print debugging text to stderr"

WHITESPACE = Hint(
    "only whitespace differs",
    "copy the answer's layout; if the judge ignores it, use --compare tokens",
)
EMPTY_OUTPUT = Hint("the output is empty", "check that it reaches its print, and flushes")
CUT_SHORT = Hint(
    "the output is cut short", "check that it answers every query or sub-case, and flushes"
)
EMPTY_ANSWER = Hint("the answer file is empty", "put the right answer in that file")
TEXT_BEFORE = Hint("the output has extra text before the answer", _DEBUG_TO_STDERR)
TEXT_AFTER = Hint("the output has extra text after the answer", _DEBUG_TO_STDERR)
BYTE_ORDER_MARK = Hint("the output has a byte order mark", "print plain UTF-8, without the mark")
LETTER_CASE = Hint(
    "only letter case differs", "copy the answer's case; if any is allowed, use --ignore-case"
)
ROUNDING = Hint(
    "only the rounding or format of numbers differs (see --float-tolerance)",
    "print more digits, or pass the error that the statement allows",
)
PRINTED_LIST = Hint(
    "it looks like a printed list or tuple", "print the items with spaces between them"
)
WRONG_ORDER = Hint(
    "the right lines are in the wrong order",
    "sort them; if any order is allowed, use --checker FILE",
)
BOTH_WAITING = Hint(
    "both sides were waiting for the other: flush the output after every message",
    "use endl in C++, flush=True in Python, or flush() in Java",
)
NOT_REPEATED = Hint(
    "it did not fail again when the dialogue was recorded, so there is no transcript",
    "look for randomness or unset variables; --debug finds some of them",
)
INPUT_RAN_OUT = Hint(
    "the input ran out: it read more than there is", "compare its reads with the input below"
)
STATE_LEAKS = Hint(
    "it passes alone, so state leaks in from earlier sub-cases (or unread input)",
    "reset global data for each sub-case, and read all its input before returning",
)
UNEXPLAINED_CRASH = Hint(
    "sanitizers find no fault on this case", "look at it in a debugger: judge exec --gdb"
)


def thread_crashed(crash: str) -> Hint:
    return Hint(f"a thread crashed: {crash}", "fix that first; it leaves the exit status at 0")


def input_is_in_file(name: str) -> Hint:
    diagnosis = f"the input ran out: it is in {name}, not on standard input"
    return Hint(diagnosis, f"open {name}, and read from it")


def opens_missing_file(name: str) -> Hint:
    return Hint(
        f"the source opens {name}, but the input is on standard input",
        f"remove that call; if the judge uses files, use --input-file {name}",
    )


def wrote_to_file(name: str) -> Hint:
    return Hint(
        f"the output is empty, but it created {name}: is a freopen left in?",
        f"remove that call; if the judge uses files, use --output-file {name}",
    )
