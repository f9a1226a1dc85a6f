"""Go gives file names a meaning, and `go list` tells whether a build needs other files."""

from pathlib import Path

from judge.execution.compilation import Compilation, is_not_utf_8
from judge.execution.dependencies import Dependencies
from judge.execution.languages.hooks import CompiledHooks
from judge.execution.languages.table import Language

# A line for each file of a package outside the standard library.
_LISTING = """{{if not .Standard}}
{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}"""


class Go(CompiledHooks):
    variables = ("GOFLAGS",)

    def name_for_compiler(self, file: Path, language: Language) -> str:
        passed_over = file.stem.endswith("_test") or file.name.startswith(("_", "."))
        return f"go_{file.stem}_.go" if passed_over else super().name_for_compiler(file, language)

    def compile(self, job: Compilation) -> Dependencies:
        job.recode(is_not_utf_8)
        job.run()
        if job.language.customised:
            return Dependencies(complete=False)
        sources = map(str, job.given.values())
        question = (job.language.compile[0], "list", "-deps", "-f", _LISTING, *sources)
        execution, listing = job.toolchain.run(question, job.base)
        files = job.without_sources(list(filter(None, listing.splitlines())))
        uses_c = any(b'"C"' in source.read_bytes() for source in job.given)
        # A package can gain a file at any time. Go's own cache makes building it again quick.
        return Dependencies(files, complete=not (files or uses_c or execution.exit_code))


HOOKS = Go()
