"""Rust: `mod name;` gets its file as a body, and `include!` its text."""

import re
from pathlib import Path

from judge.errors import JudgeError
from judge.files import read_prose, shown
from judge.model import MIB
from judge.sites.bundling.parts import Bundle, Solution, Trim, line_at
from judge.sites.bundling.trimming import RUST, code_only, trimmed
from judge.sites.compilers import crate_name
from judge.sites.http.replies import Json

_LANDMARK = re.compile(
    r"(?P<attributes>(?:#\[[^\]]*\]\s*)*)(?:\bpub\s*(?:\([^)]*\)\s*)?)?"
    r"\bmod\s+(?:r#)?(?P<module>\w+)\s*(?P<end>[;{])"
    r"|\b(?P<macro>include(?:_str|_bytes)?)!\s*\((?P<argument>[^()]*(?:\([^;]*?\))?)\s*\)"
    r"|[{}]"
)
_PATH = re.compile(r'#\[\s*path\s*=\s*r?"([^"]*)"\s*\]\s*')
_PATH_START = r"(?:(?<![:\w])(?=\w+\s*::)|\b(?:extern\s+crate|use)\s+)(\w+)"
_ONLY_IN_TESTS = re.compile(r"#\[\s*cfg\s*\(\s*test\s*\)\s*\]")
_DEPTH_LIMIT = 50


def bundle(solution: Solution) -> Bundle:
    inliner = _Inliner(solution)
    text = inliner.expand(solution.path, solution.text, solution.path.parent)
    code, profile = code_only(text, RUST), solution.profile
    used = set(re.findall(_PATH_START, code)) - set(re.findall(r"\bmod\s+(\w+)", code))
    crates = {crate_name(file): file for file in _crates(solution) if crate_name(file) in used}
    for name in sorted(crates.keys() - profile.provides):
        correction = profile.how_to_correct(f'provides = ["{name}"]')
        inliner.objections.append(
            f"the crate {name} cannot be bundled, and {profile.host} lacks it; {correction}"
        )
    provided = tuple(file for name, file in crates.items() if name in profile.provides)
    return Bundle(text, tuple(inliner.library), tuple(inliner.objections), provided)


def _crates(solution: Solution) -> list[Path]:
    """The compiled crates that the user's own build links with."""
    toolchain, command = solution.toolchain, solution.language.compile
    if "--manifest-path" not in command:
        named = re.findall(r"\0--extern[\0=]\w+=([^\0]+)", "\0".join(command))
        return [solution.base.absolute() / file for file in named]
    cargo = toolchain.resolve(command, solution.language, solution.path)
    question = (*cargo[:2], "--message-format=json", *cargo[2:])
    _, messages = toolchain.run(question, solution.path.absolute().parent, most=16 * MIB)
    files = (file for line in messages.split("\n") for file in Json.parse(line)["filenames"])
    return [Path(file.text) for file in files if file.text.endswith(".rlib")]


class _Inliner:
    def __init__(self, solution: Solution) -> None:
        self.library: dict[Path, None] = {}
        self.objections: list[str] = []
        self._solution = solution
        self._open_files = [solution.path.resolve()]

    def expand(self, path: Path, text: str, folder: Path) -> str:
        """`folder` is where the modules that this file declares have their files."""
        blocks: list[str] = []  # for each open brace, the name of its module, if it is one
        pieces, done = [], 0
        for found in _LANDMARK.finditer(code_only(text, RUST)):
            written = text[found.start() : found.end()]
            attribute = _PATH.search(written)
            if found[0] == "}":
                del blocks[-1:]
            elif found[0].endswith("{"):
                blocks.append(attribute[1] if attribute else found["module"] or "")
            else:
                where = self._solution.place(path, line_at(text, found.end()))
                if found["macro"]:
                    argument = text[found.start("argument") : found.end("argument")]
                    new = self._macro(found["macro"], argument, path.parent, where)
                else:
                    inner = folder.joinpath(*blocks)
                    start = path.parent if attribute and not any(blocks) else inner
                    new = self._module(written, found["module"], start)
                pieces += [text[done : found.start()], written if new is None else new]
                done = found.end()
        return "".join(pieces) + text[done:]

    def _module(self, declaration: str, name: str, folder: Path) -> str | None:
        """None if it has no file, which is right under a `cfg` that is off."""
        attribute = _PATH.search(declaration)
        names = [attribute[1]] if attribute else [f"{name}.rs", f"{name}/mod.rs"]
        file = next((folder / each for each in names if (folder / each).is_file()), None)
        if not file or _ONLY_IN_TESTS.search(declaration):
            return None
        inner = file.parent if attribute else folder / name
        return f"{_PATH.sub('', declaration)[:-1].rstrip()} {{\n{self._text_of(file, inner)}\n}}"

    def _macro(self, macro: str, argument: str, folder: Path, where: str) -> str | None:
        literal = re.fullmatch(r'\s*r?"([^"]*)"\s*,?\s*', argument)
        if not literal or macro == "include_bytes":
            self.objections.append(f"{where}: {macro}!({argument.strip()}) cannot be bundled")
            return None
        file = folder / literal[1]
        if not file.is_file():
            return None
        if macro == "include_str":
            self.library[file] = None
            return _string_literal(file.read_bytes().decode(errors="replace"))
        text = self._text_of(file, file.parent)
        if _is_expression(text):
            return f"({text}\n)"
        return f"{text}\nconst _: () = ()"  # an item that takes up the macro's own semicolon

    def _text_of(self, file: Path, folder: Path) -> str:
        if file.resolve() in self._open_files or len(self._open_files) > _DEPTH_LIMIT:
            raise JudgeError(f"{shown(file)}: the modules include each other without end")
        self.library[file] = None
        self._open_files.append(file.resolve())
        text, trim = read_prose(file), self._solution.trim
        text = self.expand(
            file, trimmed(_without_tests(text) if trim else text, RUST, trim), folder
        )
        self._open_files.pop()
        return text.strip("\n")


def _without_tests(text: str) -> str:
    """A library's unit tests can be half of it."""
    code = code_only(text, RUST)
    modules = re.finditer(rf"{_ONLY_IN_TESTS.pattern}\s*mod\s+\w+\s*\{{", code)
    for module in reversed(list(modules)):
        depth = 1
        for brace in re.compile("[{}]").finditer(code, module.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:  # blanked, so that the offsets of an outer one stay true
                text = text[: module.start()].ljust(brace.end()) + text[brace.end() :]
                break
    return text


def _is_expression(text: str) -> bool:
    item = r"\s*(#|$|(pub|use|fn|mod|const|static|struct|enum|type|trait|impl|macro_rules)\b)"
    return not re.match(item, trimmed(text, RUST, Trim.COMMENTS))


def _string_literal(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\r", "\\r")
    return f'"{escaped}"'
