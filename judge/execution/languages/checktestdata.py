"""`.ctd` input validators. The package `checktestdata` turns one into a Python program."""

from pathlib import Path

import checktestdata

from judge.execution.languages.hooks import CompiledHooks
from judge.execution.languages.table import Language
from judge.model import BuildOptions


class Checktestdata(CompiledHooks):
    def configured(self, language: Language, entry: Path, options: BuildOptions) -> Language:
        """The sandbox must show the package, wherever it is installed."""
        return language._replace(include=tuple(checktestdata.__path__))


HOOKS = Checktestdata()
