"""The command that builds a source as a judge does, with the user's compiler and nothing else."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from judge.execution.dependencies import digest
from judge.execution.languages.table import BUILT_IN, Language
from judge.files import copy_folder, write_file
from judge.model import RemoteBuild
from judge.sites.bundling.parts import Bundle
from judge.sites.profile import USUAL_FLAGS, Profile

_COMPILER = re.compile(r"(.*-)?(g\+\+|gcc|clang(\+\+)?|c\+\+|cc|javac|rustc)(-[\w.]+)?(\.exe)?")
_HIDE_INSTALLED = 'import sys\nsys.path[:] = [p for p in sys.path if not p.endswith("-packages")]\n'
_STANDARD_FLAGS = {"c": "-std", "cpp": "-std", "java": "--release", "rust": "--edition"}


def built_in(language: Language) -> Language | None:
    """To a judge, the user's own `cpp17` is just C++."""
    by_name = (each for each in BUILT_IN if each.name == language.name)
    by_ending = (each for each in BUILT_IN if set(each.extensions) & set(language.extensions))
    return next(by_name, None) or next(by_ending, None)


def own_compiler(language: Language) -> str:
    """Such as `g++-14`, even behind `ccache`. A script may add flags, so it is passed over."""
    plain = built_in(language) or language
    programs = (word for word in language.compile if not word.startswith("-"))
    named = (word for word in programs if _COMPILER.fullmatch(os.path.basename(word)))
    return next(named, plain.compile[0])


def own_standard(language: Language) -> str:
    """The one that the user builds with. It stands in where the judge's is not known."""
    plain = built_in(language) or language
    words = "\0".join((*plain.compile, *language.compile))
    named = re.findall(r"\0(?:--?std=|--edition[\0=]|--release[\0=])([^\0]+)", words)
    return named[-1] if named else ""


def remote_build(language: Language, profile: Profile, bundle: Bundle, cache: Path) -> RemoteBuild:
    plain, provided = built_in(language) or language, bundle.provided
    if plain.name == "rust":
        folder, libraries = "", {str(file.parent) for file in provided}
    else:
        hides = plain.is_python and not bundle.sees_installed
        folder = (
            _library_folder(provided, cache, hides_installed=hides) if provided or hides else ""
        )
        libraries = {folder, *map(str, provided)} - {""}
    environment = (*plain.environment, f"PYTHONPATH={folder}", "NODE_PATH=")
    command: tuple[str, ...] = ()
    if flag := _STANDARD_FLAGS.get(plain.name):
        standard = profile.standard or own_standard(language)
        chosen = [f"{flag}={standard}"] if standard else []
        command = (own_compiler(language), *chosen, *_arguments(plain, profile, provided, folder))
    return RemoteBuild(command, environment, tuple(sorted(libraries)))


def _arguments(
    plain: Language, profile: Profile, provided: Sequence[Path], folder: str
) -> Sequence[str]:
    if plain.name == "java":
        return plain.compile[1:]
    if plain.name == "rust":
        crates = _crate_flags(provided)
        return ["-O", *crates, "--crate-name=solution", "-o", "{binary}", "{source}"]
    flags = USUAL_FLAGS if profile.flags is None else profile.flags
    folders = [f"-isystem{folder}"] if folder else []
    libraries = [flag for flag in flags if flag.startswith("-l")]  # they count only after the code
    others = [flag for flag in flags if flag not in libraries]
    return [*others, *folders, "-pipe", "-o", "{binary}", "{sources}", *libraries, "-lm"]


def crate_name(file: Path) -> str:
    """Of a file such as `libproconio-1f2e.rlib`."""
    return file.stem.removeprefix("lib").partition("-")[0]


def _crate_flags(files: Sequence[Path]) -> list[str]:
    folders = dict.fromkeys(f"-Ldependency={file.parent}" for file in files)
    return [*(f"--extern={crate_name(file)}={file}" for file in files), *folders]


def _library_folder(targets: Sequence[Path], cache: Path, *, hides_installed: bool) -> str:
    """A folder through which these can be reached, and nothing that lies beside them."""
    folder = cache / digest((list(map(str, targets)), hides_installed))
    folder.mkdir(parents=True, exist_ok=True)
    if hides_installed:
        write_file(folder / "sitecustomize.py", _HIDE_INSTALLED, replace=True)
    for target in targets:
        try:
            (folder / target.name).symlink_to(target, target.is_dir())
        except OSError:  # Windows allows links only to some users
            if not (folder / target.name).is_symlink():
                copy = copy_folder if target.is_dir() else shutil.copyfile
                copy(target, folder / target.name)
    return str(folder)
