"""One student's marks. Where names leave the choice of file open, each candidate is judged."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine.run import Plan, judge_run, not_run
from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.execution.languages.table import Language
from judge.execution.scratch import remove
from judge.files import shown
from judge.grading import programs
from judge.grading.marks import Mark, Remark, StudentMarks, full_marks, mark_for
from judge.grading.matching import match_files, problem_for, source_name
from judge.grading.roster import HandedIn, Student
from judge.model import BuildOptions, Problem, RunResult, Target, Verdict

MOST_CANDIDATES = 8  # for one problem: of the files named after it, and again of the others


class Examined(NamedTuple):
    """With the whole results, for listeners that want more than the marks. It is not kept."""

    student: StudentMarks
    runs: tuple[RunResult, ...]


class Attempt(NamedTuple):
    file: HandedIn
    parts: frozenset[Path]  # the student's files that went into it
    run: RunResult
    mark: Mark

    @property
    def merit(self) -> tuple[float, bool, int, bool]:
        """A file that could not be judged may be the right one, so it outranks a zero."""
        verdict = self.mark.verdict
        return self.mark.score, verdict is Verdict.JE, self.mark.passed, verdict is not Verdict.CE


class Examiner:
    def __init__(
        self,
        session: Session,
        problems: Sequence[Problem],
        other_ids: Sequence[str],
        workspace: Path | None,
        options: BuildOptions,
    ) -> None:
        """A file for one of the `other_ids`, which are not graded now, is for no other problem."""
        self.session, self.problems = session, problems
        self.known = [*problems, *map(Problem, other_ids)]
        self.languages: dict[str, Language] = {}  # by ending
        for language in session.builder.languages(workspace).values():
            for ending in language.extensions:
                self.languages.setdefault(ending.lower(), language)
        self._workspace, self._options = workspace, options

    def examine(self, student: Student, *, afresh: bool = False) -> Examined:
        """For one of the session's jobs. With `afresh`, no earlier build or failure is reused."""
        unpacked = self.session.scratch.folder()
        try:
            return _Exam(self, student.files(unpacked), afresh).result(student.name)
        finally:
            remove(unpacked)

    def attempt(
        self, problem: Problem, file: HandedIn, others: Sequence[HandedIn], afresh: bool
    ) -> Attempt:
        """If it does not compile by itself, it may with some of the `others`."""
        scratch, language = self.session.scratch, self.language(file)
        try:
            alone = programs.by_itself(scratch, file, afresh=afresh)
        except (JudgeError, OSError) as error:
            verdict = Verdict.CE if isinstance(error, JudgeError) else Verdict.JE
            target, plan = Target(problem, file.path, self._workspace), Plan(problem.cases)
            run = not_run(target, plan, verdict, describe_error(error))
            return Attempt(file, frozenset(), run, mark_for(file, run))
        first = self._judged(problem, file, alone)
        if first.run.verdict is not Verdict.CE:
            return first
        for project in programs.with_neighbours(scratch, file, language, others):
            attempt = self._judged(problem, file, project)
            if attempt.run.verdict is not Verdict.CE:
                return attempt
            if len(alone.parts) > 1 and project.parts >= alone.parts and first.parts == alone.parts:
                first = attempt  # its errors are the real ones
        return first

    def language(self, file: HandedIn) -> Language:
        return self.languages[source_name(file).suffix.lower()]

    def _judged(self, problem: Problem, file: HandedIn, program: programs.Arrangement) -> Attempt:
        # The settings are always the teacher's, whatever a student's folder holds.
        target = Target(problem, program.path, self._workspace, self._options)
        plan = Plan(problem.cases, within_job=True)
        try:
            run = judge_run(self.session, target, plan)
        except (JudgeError, OSError) as error:
            run = not_run(target, plan, Verdict.JE, describe_error(error))
        except (ValueError, RecursionError, MemoryError) as error:  # from reading a strange source
            run = not_run(target, plan, Verdict.JE, repr(error))
        if program.path != file.path:  # the teacher has never heard of our copies
            copies = program.path if program.path.is_dir() else program.path.parent
            run = run._replace(message=run.message.replace(shown(copies) + os.sep, ""))
        return Attempt(file, program.parts, run, mark_for(file, run))


class _Exam:
    def __init__(self, examiner: Examiner, files: list[HandedIn], afresh: bool) -> None:
        self._examiner, self._files, self._afresh = examiner, files, afresh
        self._matching = match_files(files, examiner.known, examiner.languages)
        self._best: dict[str, Attempt] = {}  # by the problem's id
        self._notes: dict[str, str] = {}
        self._reasons = dict.fromkeys(self._matching.unnamed, "its name fits no one problem")

    def result(self, name: str) -> Examined:
        problems = self._examiner.problems
        for problem in problems:
            self._judge_named(problem)
        self._judge_possible()
        used = {path for attempt in self._best.values() for path in attempt.parts}
        used |= {attempt.file.path for attempt in self._best.values()}
        reasons = self._matching.unusable | self._reasons
        unused = [file for file in self._files if file in reasons and file.path not in used]
        for problem in problems:
            if not self._is_solved(problem) and (doubt := self._doubt(problem, unused)):
                self._notes.setdefault(problem.id, f"{doubt.name} was not used: {reasons[doubt]}")
        best = [self._best[problem.id] for problem in problems if problem.id in self._best]
        marks = {attempt.run.problem.id: attempt.mark for attempt in best}
        remarks = tuple(Remark(str(file.name), reasons[file]) for file in unused)
        student = StudentMarks(name, marks, remarks, self._notes)
        return Examined(student, tuple(attempt.run for attempt in best))

    def _judge_named(self, problem: Problem) -> None:
        named = self._matching.named[problem.id]
        if not named and len(self._examiner.known) == 1:  # what else could they be for?
            named, self._matching.possible[problem.id] = self._matching.possible[problem.id], []
        candidates = self._programs_among(problem, named) or named
        if not (attempts := list(self._attempts(problem, candidates))):
            return
        best = self._best[problem.id] = max(attempts, key=lambda attempt: attempt.merit)
        self._reasons |= dict.fromkeys(named, f"{best.file.name} was judged instead")
        rivals = [
            each for each in attempts if each is not best and each.file.path not in best.parts
        ]
        for rival in rivals:
            self._reasons[rival.file] = _outcome(rival, best)
        if len(candidates) > len(attempts) and not self._is_solved(problem):
            count = f"the {len(attempts)} that were judged, of {len(candidates)} files"
            self._notes[problem.id] = f"{best.file.name} is the best of {count}"
        elif rivals:
            self._notes[problem.id] = f"{best.file.name} is the best of {len(rivals) + 1} files"

    def _judge_possible(self) -> None:
        """Such a file counts for one problem at most: the one where it gains most."""
        used = {path for attempt in self._best.values() for path in attempt.parts}
        found: list[Attempt] = []
        for problem in self._examiner.problems:
            if not self._is_solved(problem):
                possible = self._matching.possible[problem.id]
                helping = used.intersection(file.path for file in self._matching.unnamed)
                free = [file for file in possible if file.path not in helping]
                found += self._attempts(problem, self._programs_among(problem, free))
        taken: set[HandedIn] = set()
        for attempt in sorted(found, key=self._gain, reverse=True):
            problem_id = attempt.run.problem.id
            if attempt.file not in taken and self._gain(attempt) > 0:
                if earlier := self._best.get(problem_id):
                    self._reasons[earlier.file] = _outcome(earlier, attempt)
                taken.add(attempt.file)
                self._best[problem_id] = attempt
                self._notes[problem_id] = (
                    f"{attempt.file.name} was chosen by its score, not its name"
                )

    def _attempts(self, problem: Problem, candidates: list[HandedIn]) -> Iterator[Attempt]:
        """Up to the first with full marks."""
        named = self._matching.named
        elsewhere = {file for name in named if name != problem.id for file in named[name]}
        others = [file for file in self._files if not file.fault and file not in elsewhere]
        for file in candidates[:MOST_CANDIDATES]:
            attempt = self._examiner.attempt(problem, file, others, self._afresh)
            yield attempt
            if _is_full(attempt):
                return

    def _programs_among(self, problem: Problem, files: list[HandedIn]) -> list[HandedIn]:
        if problem.graders or problem.include:  # the problem brings the `main`
            return files
        language = self._examiner.language
        return [file for file in files if not programs.lacks_main(file, language(file))]

    def _is_solved(self, problem: Problem) -> bool:
        return problem.id in self._best and _is_full(self._best[problem.id])

    def _gain(self, attempt: Attempt) -> float:
        problem = attempt.run.problem
        before = self._best[problem.id].mark.score if problem.id in self._best else 0
        return (attempt.mark.score - before) / (full_marks(problem) or 1)

    def _doubt(self, problem: Problem, unused: list[HandedIn]) -> HandedIn | None:
        """A file that may hold the solution, or a part that the solution lacks."""
        best = self._best.get(problem.id)
        is_broken = best and not best.mark.passed and best.mark.verdict in (Verdict.CE, Verdict.RE)
        for file in unused:
            named = problem_for(source_name(file), self._examiner.known)
            if named not in (None, problem):
                continue
            is_source = file not in self._matching.unusable
            if file.fault or (is_broken and is_source) or (not best and (named or is_source)):
                return file
        return None


def _is_full(attempt: Attempt) -> bool:
    full = round(full_marks(attempt.run.problem), 2)
    return attempt.mark.verdict is Verdict.AC and attempt.mark.score >= full


def _outcome(loser: Attempt, winner: Attempt) -> str:
    return f"it scores {loser.mark.score:g} ({loser.mark.verdict}), so {winner.file.name} counts"
