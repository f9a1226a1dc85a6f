"""What one search is asked to do. It is plain data, so that worker processes can be given it."""

from pathlib import Path
from typing import NamedTuple

from judge.model import Case, Target


class Brief(NamedTuple):
    target: Target
    reference: Path | None = None
    voices: tuple[tuple[Path, ...], ...] = ()  # the peers; near copies share one voice
    seed: int = 0
    generator_args: tuple[str, ...] = ()
    drafted: bool = False  # the description is our draft, and not the user's own
    by_model: tuple[str, ...] = ()  # what a model wrote: "description", "checker", "interactor"
    sanitizes: bool = False  # the solution is also built with sanitizers
    like: Case | None = None  # it lends its arguments and files to every input

    @property
    def has_models_judge(self) -> bool:
        return "checker" in self.by_model or "interactor" in self.by_model

    @property
    def peers(self) -> list[Path]:
        return [peer for voice in self.voices for peer in voice]
