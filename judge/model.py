"""What flows through the judge: problems in, results out. All immutable.

These are named tuples because dataclasses cost a millisecond each at start-up.
"""

from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

MIB = 1 << 20
VERBOSE_BYTES = MIB  # of each stream, for a user who asks to see everything
COMPARE_MODES = ("lines", "tokens", "icpc", "exact")
PROTOCOLS = ("testlib", "icpc", "hustoj")
OBJECTIVES = ("max", "min")
SCORINGS = ("all", "sum", "min", "until-failure")


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    PE = "PE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SKIP = "SKIP"
    UNCHECKED = "UNCHECKED"  # it ended well, but nothing can tell whether its output is right

    @property
    def failed(self) -> bool:
        return self not in (Verdict.AC, Verdict.SKIP, Verdict.UNCHECKED)


class Limits(NamedTuple):
    cpu_seconds: float = 2.0
    memory_bytes: int = 256 * MIB
    output_bytes: int | None = None  # None: 128 MiB, or twice the answer if that is more
    checker_seconds: float | None = None  # None: 10 s, or five time limits if that is more
    stated: frozenset[str] = frozenset()  # "time_limit", "memory_limit"; else only our default


class Comparison(NamedTuple):
    mode: str = "lines"
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    ignore_case: bool = False
    several_answers: bool = False


class Case(NamedTuple):
    name: str
    input: Path
    answer: Path | None = None
    fault: str = ""  # why its files cannot be judged
    group: str = ""
    points: float | None = None  # as stated for this case alone
    args: tuple[str, ...] = ()
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[str, ...] = ()
    files: Path | None = None  # a folder to copy into the working directory
    worth: float | None = None  # what it can earn, settled at loading; None outside any group
    answer_optional: bool = False  # with no answer, it must only not crash or exceed a limit
    suspect_answer: Path | None = None  # in place of an answer: it may be the solution's output
    suspect_convicts: bool = False  # if it is, then of today's source; so a difference is a fault
    limit_shares: tuple[float, float] = (1, 1)  # of the problem's time and memory limits


class Group(NamedTuple):
    name: str
    points: float = 0
    scoring: str = "all"
    requires: tuple[str, ...] = ()


class Validator(NamedTuple):
    source: Path
    valid_exit_code: int = 0


class Expectation(NamedTuple):
    """How a solution is meant to fare on some of the cases."""

    permitted: frozenset[Verdict] = frozenset({Verdict.AC})  # every case gets one of these
    required: frozenset[Verdict] = frozenset()  # some case gets one of these
    score: tuple[float, float] | None = None
    message: str = ""  # some checker message contains this
    cases: str = "*"  # a glob for the cases, or for their folders


class LabelledSolution(NamedTuple):
    source: Path
    label: str = "accepted"
    expectations: tuple[Expectation, ...] = (Expectation(),)
    stop_early: bool = False  # the cases after the first required verdict do not count
    partial: bool = False  # it scores something, but not everything
    timed: bool = True  # it counts towards a derived time limit, wherever it may not time out

    @property
    def right(self) -> bool:
        return any(
            each.cases == "*" and each.permitted == {Verdict.AC} for each in self.expectations
        )


class Margins(NamedTuple):
    """The factors that should separate the time limit from right and from slow solutions."""

    right: float = 2.0
    slow: float = 1.5


class Timing(NamedTuple):
    """How a package without a time limit derives one from its slowest accepted run."""

    multiplier: float
    resolution: float = 1.0


class Problem(NamedTuple):
    id: str
    cases: tuple[Case, ...] = ()
    cases_folder: Path | None = None
    own_folder: Path | None = None  # where prejudge keeps its own files for this problem
    package: Path | None = None  # the folder that it came in, if it is a package
    unverified: tuple[Case, ...] = ()  # finds that may be invalid inputs, and are not judged
    left_out: tuple[str, ...] = ()  # about files that may be cases; with any, no run is AC
    title: str = ""
    url: str = ""
    limits: Limits = Limits()
    timing: Timing | None = None
    margins: Margins = Margins()
    comparison: Comparison = Comparison()
    checker: Path | None = None
    interactor: Path | None = None
    checker_protocol: str = "testlib"
    checker_args: tuple[str, ...] = ()  # also the icpc comparison's flags; a case may add more
    objective: str = ""  # one of OBJECTIVES, if outputs have scores and not only verdicts
    passes: int = 1
    input_file: str = ""
    output_file: str = ""
    files_optional: bool = False  # a solution may use the standard streams instead
    groups: tuple[Group, ...] = ()
    statement: Path | None = None
    description: Path | None = None  # input.py
    brute: Path | None = None
    generator: Path | None = None
    include: Path | None = None  # holds LANGUAGE/ folders that are laid over a solution
    graders: tuple[Path, ...] = ()  # each calls the functions of solutions in its own language
    grader_optional: bool = False  # a solution may be a whole program instead
    validators: tuple[Validator, ...] = ()
    submissions: tuple[LabelledSolution, ...] = ()
    unsupported: tuple[str, ...] = ()  # what the package asks for and we do not do
    warnings: tuple[str, ...] = ()  # files that look as if they should be used, and are not


class RemoteBuild(NamedTuple):
    """How an online judge builds and runs a solution: with none of the user's settings."""

    compile: tuple[str, ...]  # empty: the language's own command
    environment: tuple[str, ...]
    libraries: tuple[str, ...] = ()  # our copies of the judge's, which those two lead to


class BuildOptions(NamedTuple):
    """The user's choices for a solution. Checkers and other helpers are built without them."""

    language: str = ""
    interpreter: str = ""
    debug: bool = False
    local: bool = False
    remote: RemoteBuild | None = None


class Target(NamedTuple):
    problem: Problem
    solution: Path
    workspace: Path | None = None  # whose settings apply to the solution
    options: BuildOptions = BuildOptions()


class Execution(NamedTuple):
    """How a process ended: facts, with no opinion on the verdict."""

    exit_code: int
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    stopped: Literal["", "cpu", "wall", "memory", "output", "process"] = ""  # by this limit
    stderr: str = ""  # its start and its end, if it was long
    crash: str = ""  # what killed it, in the system's words, if it did not exit by itself


class Place(NamedTuple):
    """A stretch of a file: a token, some whitespace, or the end when `text` is empty."""

    offset: int
    line: int
    column: int
    text: str


class Mismatch(NamedTuple):
    expected: Place
    got: Place
    layout_only: bool = False


class Check(NamedTuple):
    """What a comparator or a checker made of an output."""

    verdict: Verdict
    message: str = ""
    mismatch: Mismatch | None = None
    fraction: float | None = None  # of the case's points
    points: float | None = None
    needs_answer: bool = False  # the output is feasible, and only an answer can tell more


class Line(NamedTuple):
    """A line of a file, or a window on a long one, with the differing part singled out."""

    number: int
    before: str
    marked: str | None = None  # empty at the end of the file
    after: str = ""
    clipped: bool = False  # it begins before `before`


class Location(NamedTuple):
    """A place in a source that an editor can jump to, and what went wrong there."""

    file: Path
    line: int
    column: int
    message: str
    code: str = ""  # the line itself; empty if the file has no such line


class Excerpt(NamedTuple):
    lines: tuple[Line, ...] = ()
    more: bool = False  # the file goes on


class Message(NamedTuple):
    """One turn in an interaction."""

    speaker: Literal["solution", "interactor", "omitted"]
    text: str


class Hint(NamedTuple):
    """What explains a failure, and what to do about it."""

    diagnosis: str = ""
    fix: str = ""


class Evidence(NamedTuple):
    """What a report shows of a failure. Small, however large the files were."""

    input: Excerpt = Excerpt()
    expected: Excerpt | None = None
    got: Excerpt | None = None
    differing_lines: int | None = None
    hint: Hint = Hint()
    transcript: tuple[Message, ...] = ()
    source_line: Location | None = None  # where the solution crashed


class Streams(NamedTuple):
    """A case's files as text, for a user who asks to see everything."""

    input: str
    output: str
    answer: str | None


class SubCase(NamedTuple):
    """The part of a multi-case input that failed; `evidence` covers only that part."""

    number: int
    total: int
    evidence: Evidence
    passes_alone: bool | None = None


class CaseResult(NamedTuple):
    case: Case
    verdict: Verdict
    message: str = ""
    execution: Execution | None = None
    check: Check | None = None
    evidence: Evidence | None = None
    retried: bool = False  # its first run may have been slowed by the machine
    subcase: SubCase | None = None
    streams: Streams | None = None


class GroupResult(NamedTuple):
    group: Group
    verdict: Verdict
    score: float
    passed: int
    total: int
    blocked_by: str = ""


class RunResult(NamedTuple):
    problem: Problem
    solution: Path
    verdict: Verdict
    limits: Limits  # the problem's, with the language's allowance
    cases: tuple[CaseResult, ...] = ()
    groups: tuple[GroupResult, ...] = ()
    message: str = ""  # why nothing ran: the compiler's words, or the fault in the problem
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.verdict in (Verdict.AC, Verdict.UNCHECKED)

    @property
    def unsound(self) -> bool:
        return Verdict.JE in (self.verdict, *(case.verdict for case in self.cases))

    @property
    def score(self) -> float | None:
        return sum(group.score for group in self.groups) if self.groups else None
