"""Which inputs make up a set. The same seed and files always give the same ones."""

from collections.abc import Iterator
from itertools import chain, count, cycle, islice
from pathlib import Path
from typing import NamedTuple

from judge.engine.building import build_helper
from judge.engine.session import Session
from judge.engine.validation import InputFault, InputValidator
from judge.errors import JudgeError
from judge.files import clean_hash, shown
from judge.inputs.chance import Scale
from judge.inputs.files import encoded
from judge.inputs.generation import Generator, NoValidInput
from judge.inputs.scaling import edge_inputs
from judge.model import Case, Problem
from judge.problems.authoring import safe_id
from judge.search.providers.generated import GeneratorProgram
from judge.search.providers.large import SELDOM_TELLING

_SMALL = (Scale(6, 10), Scale(10), Scale(8, 100), Scale(20, extreme=True), Scale(30))
_MEDIUM = (Scale(300), Scale(2000), Scale(1000, 100), Scale(3000, extreme=True))
_EDGE_SHARE, _MEDIUM_SHARE, _LARGEST_SHARE = 0.2, 0.2, 0.3
_MOST_MISSES, _MOST_LARGE_MISSES = 60, 10  # in a row; then a source has nothing more to give
_SEEDS_PER_SET = 100_000  # so that neighbouring seeds share no input


class NewInput(NamedTuple):
    kind: str  # such as "edge" or "max-sorted"; it ends the name of the case
    file: Path


class Inventor:
    """It gives only valid inputs, and none twice."""

    def __init__(
        self, session: Session, problem: Problem, workspace: Path | None, seed: int
    ) -> None:
        self.validator = InputValidator(session, problem, workspace)
        self.refused: list[InputFault] = []  # inputs from the description that were left out
        self.cut = False  # some size stayed below its bound
        self._session, self._problem, self._seed = session, problem, seed
        description = self.validator.description
        self._described = description and Generator(description)
        self._program = problem.generator and build_helper(session, problem.generator, workspace)
        self._seeds = count(seed * _SEEDS_PER_SET)
        self._seen: set[bytes] = set()

    def whole_set(self, total: int) -> list[NewInput]:
        """From small to large. Small inputs make up for any kind that runs out."""
        description = self.validator.description
        if not description or (self._program and description.notes.unread):
            return list(self.small(total))
        assert self._described
        edges = (("edge", text) for text in edge_inputs(self._described, self._seed))
        least = list(self._new(edges, round(total * _EDGE_SHARE)))
        largest = list(self.largest(round(total * _LARGEST_SHARE)))
        medium = list(self._new(self._random("medium", _MEDIUM), round(total * _MEDIUM_SHARE)))
        small = self.small(total - len(least) - len(medium) - len(largest))
        return [*least, *small, *medium, *largest]

    def small(self, wanted: int) -> Iterator[NewInput]:
        """A generator program decides for itself how large its inputs are."""
        return self._new(
            self._printed() if self._program else self._random("small", _SMALL), wanted
        )

    def largest(self, wanted: int) -> Iterator[NewInput]:
        shapes = chain.from_iterable(map(self._shapes, count(self._seed)))
        return self._new(shapes, wanted, _MOST_LARGE_MISSES)

    def _printed(self) -> Iterator[tuple[str, str]]:
        assert self._program
        generator = GeneratorProgram(self._session, self._program, self._problem.limits)
        for seed in count(self._seed):
            yield f"seed-{seed}", generator.input_for(seed)

    def _random(self, kind: str, scales: tuple[Scale, ...]) -> Iterator[tuple[str, str]]:
        assert self._described
        for scale in cycle(scales):
            try:
                yield kind, self._described.random(next(self._seeds), scale).text
            except NoValidInput:
                if not self._seen:
                    raise
                return

    def _shapes(self, seed: int) -> Iterator[tuple[str, str]]:
        assert self._described
        for largest in self._described.largest(seed, last=SELDOM_TELLING):
            self.cut |= largest.cut
            yield "max-" + safe_id(largest.shape).replace("_", "-"), largest.text

    def _new(
        self, offers: Iterator[tuple[str, str]], wanted: int, most_misses: int = _MOST_MISSES
    ) -> Iterator[NewInput]:
        for _ in range(wanted):
            tries = (self._admitted(*offer) for offer in islice(offers, most_misses))
            if not (new := next(filter(None, tries), None)):
                return
            yield new

    def _admitted(self, kind: str, text: str) -> NewInput | None:
        file = self._session.scratch.path()
        file.write_bytes(encoded(text if text.endswith("\n") or not text else text + "\n"))
        if (digest := clean_hash(file)) not in self._seen:
            self._seen.add(digest)
            printed = kind.startswith("seed-")
            fault = self.validator.first_fault(Case(kind, file), generated=not printed)
            if not fault:
                return NewInput(kind, file)
            if printed and self._program:
                source, seed = shown(self._program.source), kind.removeprefix("seed-")
                raise JudgeError(f"{source}: the input for seed {seed} is invalid: {fault}")
            self.refused.append(fault)
        file.unlink()
        return None
