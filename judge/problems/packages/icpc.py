"""ICPC and Kattis packages, in the legacy format and in 2025-09 with its drafts."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from judge import settings
from judge.errors import JudgeError
from judge.files import copy_folder, read_text, shown
from judge.model import MIB, Case, Comparison, Limits, Margins, Problem, Timing, Validator
from judge.problems.config import RULES, programs_in
from judge.problems.packages.archives import temporary_folder
from judge.problems.packages.documents import (
    anything,
    known,
    mapping,
    numeric,
    read_yaml,
    with_constants,
)
from judge.problems.packages.icpc_data import Data
from judge.problems.packages.icpc_scoring import read_groups
from judge.problems.packages.icpc_submissions import read_submissions
from judge.settings import KeyRule, Table, number, one_of, text, words

DEFAULT_MEMORY = 2048
DEFAULT_OUTPUT = 8
VALID = 42

_VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
_KINDS = {"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
_CREDITS = "uuid version author credits source source_url license rights_owner keywords"
_FACTOR = numeric(number(1, 1000))
_KEYS: Mapping[str, KeyRule] = {
    **dict.fromkeys([*_CREDITS.split(), "embargo_until", "allow_file_writing"], anything),
    **dict.fromkeys(["limits", "constants", "scoring", "grading"], mapping),
    **dict.fromkeys(["type", "validation", "validator_flags", "languages"], words),
    "problem_format_version": one_of(_VERSIONS),
    "name": lambda name: text(_in_english(name)),
}
_LIMITS: Mapping[str, KeyRule] = {
    "validation_time": numeric(RULES["checker_time_limit"]),
    "time_limit": numeric(RULES["time_limit"]),
    "time_resolution": numeric(RULES["time_limit"]),
    "memory": numeric(RULES["memory_limit"]),
    "output": numeric(RULES["output_limit"]),
    "validation_passes": numeric(RULES["passes"]),
    "time_multiplier": _FACTOR,
    "time_safety_margin": _FACTOR,
    "time_multipliers": mapping,
}
_MULTIPLIERS: Mapping[str, KeyRule] = {"ac_to_time_limit": _FACTOR, "time_limit_to_tle": _FACTOR}
_DATA_ENDINGS = (".txt", ".dat", ".csv", ".json", ".in", ".bin")
_UNUSED_FOLDERS = {
    "answer_validators": "answer validators are not run",
    **{
        f"data/{name}": f"the validators' self-tests in data/{name} are not run"
        for name in ("invalid_input", "invalid_inputs", "invalid_output", "valid_output")
    },
}


def read_icpc(folder: Path, name: str) -> Problem:
    return _Package(folder).problem(name)


class _Package:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "problem.yaml"
        self.notes: list[str] = []
        self.values = known(read_yaml(self.path), _KEYS, self.path, self.notes)
        self.legacy = self.values.get("problem_format_version", "legacy").startswith("legacy")
        self.kinds = {
            word.lower() for key in ("type", "validation") for word in self.values.get(key, ())
        }
        self.limits = known(self.values.get("limits", {}), _LIMITS, self.path, self.notes)
        self.constants = dict(_constants(self.values.get("constants", {})))

    def problem(self, name: str) -> Problem:
        if unknown := sorted(self.kinds - _KINDS):
            raise self.refusal(f"the problem type '{unknown[0]}'")
        if programs_in(self.folder / "static_validator"):
            raise self.refusal("a static validator")
        interactive = "interactive" in self.kinds
        output_validator = self.output_validator()
        validators = list(self.input_validators())
        data = Data(self.folder / "data", self.constants, self.notes)
        cases = data.cases([path.stem for path in validators], interactive=interactive)
        problem = Problem(
            name,
            cases,
            data.folder,
            title=self.values.get("name", ""),
            limits=self.resource_limits(cases),
            comparison=Comparison("icpc"),
            checker=None if interactive else output_validator,
            interactor=output_validator if interactive else None,
            checker_protocol="icpc",
            checker_args=self.values.get("validator_flags", ()),
            passes=int(self.limits.get("validation_passes", 2))
            if "multi-pass" in self.kinds
            else 1,
            statement=self.statement(),
            include=self.filled(include) if (include := self.folder / "include").is_dir() else None,
            validators=tuple(Validator(self.filled(path), VALID) for path in validators)
            if data.validator_args_fit
            else (),
            submissions=tuple(
                submission._replace(source=self.filled(submission.source))
                for submission in read_submissions(self.folder, self.legacy, self.notes)
            ),
        )
        if "scoring" in self.kinds:
            problem = self.scored(problem, data)
        return self.timed(problem)._replace(unsupported=tuple(dict.fromkeys(self.all_notes())))

    def scored(self, problem: Problem, data: Data) -> Problem:
        rules = self.values.get("scoring") or self.values.get("grading", {})
        if rules.get("objective", "max") != "max":
            self.notes.append("scores are not computed: a lower one is better")
            return problem
        return read_groups(problem, data, legacy=self.legacy, by_checker="score" in self.kinds)

    def output_validator(self) -> Path | None:
        found = programs_in(self.folder / "output_validators")
        if inside := programs_in(single := self.folder / "output_validator"):
            found = inside if len(inside) == 1 and inside[0].is_dir() else [single]
        wanted = self.kinds & {"custom", "interactive", "multi-pass"}
        if wanted and not found:
            kind = min(wanted)
            raise JudgeError(f"{shown(self.path)}: says '{kind}', but there is no output validator")
        if found and self.legacy and not wanted:
            self.notes.append("the output validator is not run without `validation: custom`")
            return None
        if len(found) > 1:
            raise self.refusal("more than one output validator")
        return self.filled(found[0]) if found else None

    def input_validators(self) -> Iterator[Path]:
        for name in ("input_validators", "input_format_validators"):
            for path in programs_in(self.folder / name):
                if path.suffix == ".viva":
                    self.notes.append(f"the .viva input validator {path.name} is not run")
                else:
                    yield path

    def resource_limits(self, cases: tuple[Case, ...]) -> Limits:
        largest = max((case.answer.stat().st_size for case in cases if case.answer), default=0)
        output = self.limits.get(
            "output", DEFAULT_OUTPUT if 2 * largest < DEFAULT_OUTPUT * MIB else 0
        )
        memory = self.limits.get("memory", DEFAULT_MEMORY)
        return Limits(
            memory_bytes=int(memory * MIB),
            output_bytes=int(output * MIB) or None,
            checker_seconds=self.limits.get("validation_time"),
            stated=frozenset({"time_limit", "memory_limit"}),
        )

    def timed(self, problem: Problem) -> Problem:
        limits = self.limits
        limits |= known(limits.get("time_multipliers", {}), _MULTIPLIERS, self.path, self.notes)
        factor = limits.get("ac_to_time_limit") or limits.get("time_multiplier")
        slow = limits.get("time_limit_to_tle") or limits.get("time_safety_margin")
        problem = problem._replace(
            margins=Margins(factor or 2, slow or (2 if self.legacy else 1.5))
        )
        if seconds := limits.get("time_limit") or self.limit_beside():
            return problem._replace(limits=problem.limits._replace(cpu_seconds=seconds))
        timing = Timing(factor or (5 if self.legacy else 2), limits.get("time_resolution", 1))
        return problem._replace(timing=timing)

    def limit_beside(self) -> float | None:
        """The legacy format has no key for the time limit, so tools keep it in their own files."""
        for name, pattern in (
            (".timelimit", r"(\S+)"),
            ("domjudge-problem.ini", r"""(?m)^[ \t]*timelimit *= *['"]?([^'"\s]+)"""),
        ):
            path = self.folder / name
            if path.is_file() and (match := re.search(pattern, read_text(path))):
                return float(
                    settings.checked({"time_limit": match[1]}, _LIMITS, path)["time_limit"]
                )
        return None

    def statement(self) -> Path | None:
        found = [
            path
            for name in ("statement", "problem_statement")
            for path in sorted((self.folder / name).glob("problem*"))
            if path.suffix in (".md", ".tex") and path.is_file()
        ]
        english = (path for path in found if path.stem in ("problem", "problem.en"))
        return self.filled(next(english, found[0])) if found else None

    def filled(self, program: Path) -> Path:
        """The file or folder itself, or a copy with each {{constant}} replaced."""
        if not self.constants:
            return program
        changed = {}
        for file in filter(Path.is_file, [program, *program.rglob("*")]):
            content = file.read_bytes().decode(errors="surrogateescape")
            if (replaced := with_constants(content, self.constants)) != content:
                changed[file.relative_to(program)] = replaced.encode(errors="surrogateescape")
        if not changed:
            return program
        copy = temporary_folder(program.parent.name) / program.name
        if program.is_dir():
            copy_folder(program, copy)
        for name, replacement in changed.items():
            (copy / name).write_bytes(replacement)
        return copy

    def all_notes(self) -> Iterator[str]:
        yield from self.notes
        yield from (note for name, note in _UNUSED_FOLDERS.items() if (self.folder / name).is_dir())
        for path in sorted((self.folder / "include").rglob("*")):
            if path.suffix in _DATA_ENDINGS:
                yield f"the included {path.name} is not in a solution's working folder"
        if (languages := self.values.get("languages", ("all",))) != ("all",):
            yield f"solutions are not held to its languages ({', '.join(languages)})"

    def refusal(self, feature: str) -> JudgeError:
        return JudgeError(f"{shown(self.folder)}: {feature} is not supported")


def _in_english(name: object) -> object:
    return name.get("en", next(iter(name.values()), "")) if isinstance(name, dict) else name


def _constants(table: Table) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        variants = value if isinstance(value, dict) else {"value": value}
        yield from ((f"{name}.{variant}", str(each)) for variant, each in variants.items())
        if "value" in variants:
            yield name, str(variants["value"])
