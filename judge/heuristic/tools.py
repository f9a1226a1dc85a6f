"""The folder of tools that comes with an AtCoder heuristic contest: in/, gen, vis and tester."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine.building import build_helper
from judge.engine.checkers import helper_limits
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.execution.program import Program
from judge.execution.runner import NOTHING
from judge.files import read_prose, shown, write_file
from judge.model import Case, Limits, Target
from judge.problems.names import is_dropping, natural_order
from judge.problems.workspace import Workspace

USUAL_SEEDS = 100  # when the tools came with none
_FOLDERS_UP = 3  # a Cargo project has its solution in src/bin/
_ENDINGS = (".exe", "", ".py", ".cpp") if os.name == "nt" else ("", ".py", ".cpp", ".exe")
_GEN_LIMITS = Limits(checker_seconds=600)


class Tools(NamedTuple):
    folder: Path
    scorer: Path  # `tester COMMAND`, which talks to the solution, or else `vis INPUT OUTPUT`

    @property
    def interactive(self) -> bool:
        return self.scorer.stem == "tester"


def tools_in(folder: Path) -> Tools | None:
    """Contestants call their own scripts `tester` too, so the README has to know of it."""
    vis, tester = _program(folder, "vis"), _program(folder, "tester")
    manuals = [read_prose(path) for path in folder.glob("README*") if path.is_file()]
    if vis and manuals and not any("tester" in manual for manual in manuals):
        tester = None
    scorer = tester or vis
    return Tools(folder, scorer) if scorer else None


def tools_near(target: Target) -> Tools | None:
    """In the problem's folder, or else beside the solution or a little above it."""
    places = Path(os.path.abspath(target.solution)).parents[:_FOLDERS_UP]
    if target.workspace and (workspace := Workspace(target.workspace)).has(target.problem.id):
        places = (workspace.problem_folder(target.problem.id),)
    for place in places:
        if tools := tools_in(place / "tools"):
            return tools
        found = list(filter(None, map(tools_in, sorted(place.glob("tools?*/")))))
        if len(found) > 1:
            folders = " and ".join(shown(tools.folder) for tools in found)
            raise JudgeError(f"{folders}: each holds a contest's tools; choose one with --tools")
        if found:
            return found[0]
    return None


def build_tool(session: Session, source: Path) -> Program:
    if source.suffix == ".rs":
        session.emit(Notice(f"Building {shown(source)}; the first time can take a minute."))
    return build_helper(session, source, None)


def first_seeds(tools: Tools, count: int | None, home: Path) -> tuple[Case, ...]:
    """The inputs in in/, then those that `generate` has yet to write into `home`."""
    inputs = [path for path in (tools.folder / "in").glob("*.txt") if not is_dropping(path.name)]
    inputs.sort(key=lambda path: natural_order(path.name))
    count = count or len(inputs) or USUAL_SEEDS
    taken = {path.stem for path in inputs}
    missing = (name for seed in range(count) if (name := f"{seed:04}") not in taken)
    inputs += (home / f"{name}.txt" for name in missing)
    return tuple(Case(path.stem, path) for path in inputs[:count])


def generate(session: Session, tools: Tools, cases: Sequence[Case]) -> None:
    """`gen` numbers its files from 0 whatever the seeds, so it must not run among the user's."""
    if not (source := _program(tools.folder, "gen")):
        raise JudgeError(
            f"{shown(tools.folder)}: in/ has no {cases[0].input.name}, and no gen can make it"
        )
    gen = build_tool(session, source)
    with session.scratch.temporary_folder() as work:
        (work / "seeds.txt").write_text("".join(f"{int(case.name)}\n" for case in cases))
        command = gen.command(helper_limits(_GEN_LIMITS), work, ["seeds.txt"])
        execution = session.runner.run(command, NOTHING)
        for index, case in enumerate(cases):
            made = work / "in" / f"{index:04}.txt"
            if execution.exit_code or not made.is_file():
                raise JudgeError(
                    f"{shown(source)}: `gen seeds.txt` did not make in/{made.name}\n"
                    f"{execution.stderr}".strip()
                )
            write_file(case.input, made.read_bytes(), replace=True)


def _program(folder: Path, name: str) -> Path | None:
    """What Cargo has built is used as it is, unless a source is newer."""
    places = (folder, folder / "target" / "release")
    files = (place / f"{name}{ending}" for place in places for ending in _ENDINGS)
    ready = next(filter(os.path.isfile, files), None)
    source = folder / "src" / "bin" / f"{name}.rs"
    if not source.is_file():
        return ready
    edited = max(path.stat().st_mtime for path in (source, *folder.glob("src/*.rs")))
    return ready if ready and ready.stat().st_mtime >= edited else source
