"""Kotlin: with our own command, the compiler reads only the files that it is given."""

from judge.execution.compilation import Compilation, is_not_utf_8
from judge.execution.dependencies import Dependencies
from judge.execution.languages.hooks import CompiledHooks


class Kotlin(CompiledHooks):
    def compile(self, job: Compilation) -> Dependencies:
        job.recode(is_not_utf_8)
        job.run()
        return Dependencies(complete=not job.language.customised)


HOOKS = Kotlin()
