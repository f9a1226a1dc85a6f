"""How each language is built and run: a table of data that settings can change or add to."""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from judge import settings
from judge.errors import JudgeError
from judge.files import read_range, shown


class Language(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    run: tuple[str, ...] = ("{binary}",)
    compile: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # the user's, added to `compile`
    include: tuple[str, ...] = ()  # the absolute folders of the user's libraries
    debug: tuple[str, ...] = ()  # added to `compile` by --debug
    local_flags: tuple[str, ...] = ()  # added to `compile` by --local
    version: tuple[str, ...] = ()  # for compilers that are a front for one of several toolchains
    environment: tuple[str, ...] = ()
    memory_allowance: float = 0  # MiB that the runtime needs beyond the program's own data
    install: str = ""
    customised: bool = False  # the user's settings have changed how it is compiled
    has_own_command: bool = False  # they have replaced `compile`

    @property
    def has_products(self) -> bool:
        """Whether `compile` makes what is run. If not, it only checks the syntax."""
        return _names_build(self.run)

    @property
    def is_native(self) -> bool:
        return self.run[0] == "{binary}"

    @property
    def is_python(self) -> bool:
        return ".py" in self.extensions


def _names_build(command: Iterable[str]) -> bool:
    return any("{binary}" in word or "{build}" in word for word in command)


def _words(line: str) -> tuple[str, ...]:
    return tuple(line.split())


def _c_family(name: str, extensions: str, compiler: str, standard: str) -> Language:
    return Language(
        name,
        _words(extensions),
        compile=_words(
            f"{compiler} -O2 -std={standard} -pipe -DONLINE_JUDGE -o {{binary}} {{sources}} -lm"
        ),
        debug=_words(
            "-g -O0 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        ),
        local_flags=("-DLOCAL",),
        version=("--version",),
        environment=(
            "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:quarantine_size_mb=16:print_legend=0",
            "UBSAN_OPTIONS=print_stacktrace=1",
        ),
        install=(
            f"{compiler} (Debian: apt install {compiler}; macOS: brew install gcc; "
            "Windows: winget install BrechtSanders.WinLibs.POSIX.UCRT)"
        ),
    )


def _python(name: str, extensions: str, interpreter: str, install: str) -> Language:
    check_syntax = (
        "import sys; sys.tracebacklimit = 0; path = sys.argv[1]; "
        "compile(open(path, 'rb').read(), path, 'exec')"
    )
    return Language(
        name,
        _words(extensions),
        run=(interpreter, "-B{no_site}", "{source}"),
        compile=(interpreter, "-S", "-c", check_syntax, "{source}"),
        environment=("PYTHONUTF8=1", "PYTHON_COLORS=0"),
        install=install,
    )


# The small young generation leaves most of the heap free for one large array.
_JAVA = _words(
    "java -Xmx{memory}m -Xss{stack}k -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData "
    "-Dfile.encoding=UTF-8 -Duser.language=en -DONLINE_JUDGE=true"
)
# javac ends too soon to gain from the optimising compiler, or from collecting in parallel.
_JAVAC = _words("javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -proc:none -encoding UTF-8")
# A package's arguments for its validators are not meant for these.
_WITHOUT_ARGUMENTS = (
    "import runpy, sys; del sys.argv[2:]; runpy.run_path(sys.argv.pop(), None, '__main__')"
)

BUILT_IN = (
    _c_family("c", ".c", "gcc", "gnu17"),
    _c_family("cpp", ".cpp .cc .cxx .c++ .C", "g++", "gnu++20"),
    Language(
        "java",
        (".java",),
        run=(*_JAVA, "-cp", "{build}", "{main}"),
        compile=(*_JAVAC, "-d", "{build}", "{sources}"),
        memory_allowance=64,
        install="a JDK (Debian: apt install default-jdk; macOS: brew install openjdk; "
        "Windows: winget install Microsoft.OpenJDK.21)",
    ),
    Language(
        "kotlin",
        (".kt",),
        run=(*_JAVA, "-jar", "{binary}.jar"),
        compile=_words("kotlinc -include-runtime -d {binary}.jar {sources}"),
        memory_allowance=64,
        install="Kotlin and a JDK (https://kotlinlang.org/docs/command-line.html)",
    ),
    Language(
        "rust",
        (".rs",),
        compile=_words("rustc -O --edition 2021 --crate-name solution -o {binary} {source}"),
        debug=_words("-g -C debug-assertions=on"),
        local_flags=("--cfg", "local"),
        version=("--version", "--verbose"),
        install="Rust (https://rustup.rs)",
    ),
    Language(
        "go",
        (".go",),
        compile=_words("go build -o {binary} {sources}"),
        version=("version",),
        environment=("GOMEMLIMIT={memory}MiB",),
        memory_allowance=8,
        install="Go (Debian: apt install golang-go; macOS: brew install go; Windows: go.dev/dl)",
    ),
    Language(
        "javascript",
        (".js", ".mjs", ".cjs"),
        run=_words("node --max-old-space-size={memory} --stack-size={stack} {source}"),
        compile=_words("node --check {source}"),
        memory_allowance=64,
        install="Node.js (Debian: apt install nodejs; macOS: brew install node; "
        "Windows: winget install OpenJS.NodeJS.LTS)",
    ),
    _python("python", ".py .py3", "python3", "Python 3"),
    _python(
        "pypy",
        ".py .py3",
        "pypy3",
        "PyPy (Debian: apt install pypy3; macOS: brew install pypy3; Windows: pypy.org)",
    ),
    _python("python2", ".py .py2", "python2", "Python 2"),
    Language(
        "ruby",
        (".rb",),
        run=("ruby", "{source}"),
        compile=("ruby", "--disable-gems", "-c", "{source}"),
        environment=("RUBY_THREAD_VM_STACK_SIZE={stack}000",),
        install="Ruby (Debian: apt install ruby; macOS: brew install ruby; "
        "Windows: rubyinstaller.org)",
    ),
    Language(
        "csharp",
        (".cs",),
        run=("dotnet", "{binary}.dll"),
        compile=_words(
            "dotnet {csc} -nologo -optimize -unsafe -debug:portable -langversion:latest "
            "-define:ONLINE_JUDGE -out:{binary}.dll {sources}"
        ),
        local_flags=("-define:LOCAL",),
        version=("--list-sdks",),
        environment=("DOTNET_EnableDiagnostics=0",),
        memory_allowance=32,
        install="the .NET SDK (https://dot.net), or Mono (Debian: apt install mono-mcs)",
    ),
    Language(
        "mono",
        (".cs",),
        run=("mono", "--debug", "{binary}.exe"),
        compile=_words(
            "mcs -optimize -unsafe -debug -r:System.Numerics -define:ONLINE_JUDGE "
            "-out:{binary}.exe {sources}"
        ),
        local_flags=("-define:LOCAL",),
        memory_allowance=32,
        install="Mono (Debian: apt install mono-mcs; macOS: brew install mono)",
    ),
    Language(
        "pascal",
        (".pas", ".pp", ".dpr"),
        compile=_words("fpc -O2 -Sgic -l- -v0 -gl -dONLINE_JUDGE -FE{build} -o{binary} {source}"),
        debug=_words("-O- -Cr -Co"),
        local_flags=("-dLOCAL",),
        install="Free Pascal (Debian: apt install fp-compiler; macOS: brew install fpc; "
        "Windows: freepascal.org)",
    ),
    Language("shell", (".sh",), run=("bash", "{source}"), compile=("bash", "-n", "{source}")),
    Language(
        "checktestdata",
        (".ctd",),
        run=(sys.executable, "-I", "-S", "-c", _WITHOUT_ARGUMENTS, "{binary}.py"),
        compile=(sys.executable, *_words("-P -m checktestdata {source} --convert {binary}.py")),
    ),
)
EXECUTABLE = Language("executable", (), run=("{source}",))
SCRIPTED = Language("scripts", (), run=("{build}/run",))  # a folder with `build` and `run` scripts


def _command(value: object) -> tuple[str, ...]:
    if not (command := settings.words(value)):
        raise ValueError("a command")
    return command


def _extensions(value: object) -> tuple[str, ...]:
    return tuple("." + extension.lstrip(".") for extension in settings.words(value))


def _variables(value: object) -> tuple[str, ...]:
    variables = settings.words(value)
    if not all(variable.find("=") > 0 for variable in variables):
        raise ValueError('a list of "NAME=value"')
    return variables


_RULES: Mapping[str, settings.KeyRule] = {
    "extensions": _extensions,
    "run": _command,
    "compile": settings.words,
    "flags": settings.words,
    "include": settings.paths,
    "debug": settings.words,
    "local_flags": settings.words,
    "version": settings.words,
    "environment": _variables,
    "memory_allowance": settings.number(0, 1 << 20, "MiB"),
    "install": settings.text,
}


def load_languages(workspace_root: Path | None) -> dict[str, Language]:
    """The built-in table under the user's settings, under the workspace's.

    Where several languages claim an ending, the first in the table is the default.
    """
    table = {language.name: language for language in BUILT_IN}
    for path in settings.settings_paths(workspace_root):
        table = with_languages(table, settings.load_settings(path).get("languages", {}), path)
    if not table["pypy"].include:  # one library serves both interpreters
        table["pypy"] = table["pypy"]._replace(include=table["python"].include)
    return table


def with_languages(
    table: Mapping[str, Language], entries: Mapping[str, settings.Table], path: Path
) -> dict[str, Language]:
    """The table under the `entries` of the settings file at `path`."""
    table = dict(table)
    for name, entry in entries.items():
        section = f"languages.{name}"
        values = settings.checked(entry, _RULES, path, section)
        if "include" in values:
            folders = (path.parent / os.path.expanduser(each) for each in values["include"])
            values["include"] = tuple(map(os.path.abspath, folders))
        language = table.get(name, Language(name, ()))._replace(**values)
        if not language.extensions or not (language.compile or language.run != ("{binary}",)):
            raise JudgeError(f"{shown(path)}: [{section}] needs extensions, and run or compile")
        if values.keys() & {"compile", "flags", "include"}:
            language = language._replace(customised=True)
            _require_own_folder(language, f"{shown(path)}: [{section}]")
        if "compile" in values:
            language = language._replace(has_own_command=True)
        if "extensions" in values:
            table = {name: language} | table
        table[name] = language
    return table


def _require_own_folder(language: Language, where: str) -> None:
    """A compiler that is not told where to write replaces the user's own `a.out`."""
    if language.compile and language.has_products and not _names_build(language.compile):
        raise JudgeError(f"{where} compile must write to {{binary}} or into {{build}}")


def claimants(source: Path, table: Mapping[str, Language]) -> list[Language]:
    for ending in (source.suffix, source.suffix.lower()):
        if found := [language for language in table.values() if ending in language.extensions]:
            return found
    return []


def language_of(source: Path, table: Mapping[str, Language]) -> Language | None:
    if source.suffix == ".py" and _shebang(source).endswith((b"python2", b"python2.7")):
        return table["python2"]
    if source.suffix == ".cs" and not shutil.which("dotnet") and shutil.which("mcs"):
        return next(each for each in claimants(source, table) if each.run[0] != "dotnet")
    if found := claimants(source, table):
        return found[0]
    return EXECUTABLE if _is_executable(source) else None


def program_files(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if not _hidden(path.relative_to(folder).parts))


def _hidden(parts: Iterable[str]) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in parts)


def _shebang(source: Path) -> bytes:
    head = read_range(source, 0, 200)
    return head.splitlines()[0].rstrip() if head.startswith(b"#!") else b""


def _is_executable(source: Path) -> bool:
    """A script or a binary; on some file systems every file has the executable bit."""
    magic = (b"#!", b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
    return os.access(source, os.X_OK) and read_range(source, 0, 4).startswith(magic)
