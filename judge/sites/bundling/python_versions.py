"""What would stop a Python file that runs here from running on an older judge.

It imports only the standard library, so that another interpreter can run it as a script.
"""

import ast
import builtins
import io
import re
import sys
import tokenize
import warnings
from collections.abc import Iterable, Iterator

# The minor version that added each of the newer names that contestants reach for.
_ADDED = {
    **dict.fromkeys(["math.comb", "math.perm", "math.isqrt", "math.prod", "math.dist"], 8),
    **dict.fromkeys(["math.lcm", "functools.cache", "graphlib", "list[]", "dict[]"], 9),
    **dict.fromkeys(["set[]", "tuple[]", "frozenset[]", ".removeprefix", ".removesuffix"], 9),
    **dict.fromkeys(["itertools.pairwise", ".bit_count", "X | None"], 10),
    **dict.fromkeys(["math.cbrt", "math.exp2", "typing.Self"], 11),
    **dict.fromkeys(["itertools.batched", "math.sumprod", "typing.override"], 12),
    **dict.fromkeys(
        ["zip(strict=)", "bisect(key=)", "bisect_left(key=)", "bisect_right(key=)"], 10
    ),
    **dict.fromkeys(["math.fma", "copy.replace", "batched(strict=)"], 13),
    **dict.fromkeys(["heapq.heapify_max", "heapq.heappush_max", "heapq.heappop_max"], 14),
    **dict.fromkeys(["heapq.heapreplace_max", "heapq.heappushpop_max", "map(strict=)"], 14),
    **dict.fromkeys(["functools.Placeholder", "operator.is_none", "operator.is_not_none"], 14),
    **dict.fromkeys(["annotationlib", "compression", "float.from_number"], 14),
    **dict.fromkeys(["math.integer", "math.fmax", "math.fmin", "math.signbit"], 15),
}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def parsed(text: str) -> ast.Module | None:
    try:
        return _parse(text, None)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def too_new(text: str, version: tuple[int, int] | None) -> Iterator[tuple[int, str]]:
    """Each line that needs a later version than the judge's, with the reason."""
    if version is None or not (tree := parsed(text)):
        return
    runs = f"the judge runs Python 3.{version[1]}"
    try:
        _parse(text, version)
    except SyntaxError as error:
        yield error.lineno or 1, f"{error.msg}; {runs}"
    if version < (3, 12) and (line := _reused_quote(text)):
        yield line, f"an f-string's own quotes inside it need Python 3.12; {runs}"
    if version < (3, 14):
        for line, name in sorted(_early_annotations(tree)):
            yield line, f"{name} is not defined yet, so this annotation needs Python 3.14; {runs}"
    uses = dict(reversed(list(_names_used(tree))))
    for name, line in sorted(uses.items(), key=lambda use: use[1]):
        own = f"def {name.removeprefix('.').partition('(')[0]}(" in text
        if _ADDED.get(name, 0) > version[1] and not own:
            spelled = name.replace("[]", "[...]")
            yield line, f"{spelled} needs Python 3.{_ADDED[name]}; {runs}"


def _parse(text: str, version: tuple[int, int] | None) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, feature_version=version)


def _names_used(tree: ast.Module) -> Iterator[tuple[str, int]]:
    variables = _variables(tree)  # in `list[i]`, `list` is often one
    aliases = {each.asname: each.name for each in ast.walk(tree) if isinstance(each, ast.alias)}
    starred, bound = _starred(tree), {name for name, _ in _bindings(ast.walk(tree))}
    for node in walk_unguarded(tree):
        match node:
            case ast.Import():
                yield from ((alias.name, node.lineno) for alias in node.names)
            case ast.ImportFrom(module=str(module)):
                yield module, node.lineno
                yield from ((f"{module}.{alias.name}", node.lineno) for alias in node.names)
            case ast.Attribute():
                yield f".{node.attr}", node.lineno
                if isinstance(node.value, ast.Name):
                    yield f"{aliases.get(node.value.id, node.value.id)}.{node.attr}", node.lineno
            case ast.Name(id=name) if name not in bound:
                yield from ((f"{module}.{name}", node.lineno) for module in starred)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                yield from ((f"{name}({each.arg}=)", node.lineno) for each in node.keywords)
            case ast.BinOp(op=ast.BitOr(), right=ast.Constant(value=None)):
                yield "X | None", node.lineno
            case ast.Subscript(value=ast.Name(id=name)) if name not in variables:
                yield f"{name}[]", node.lineno


def _starred(tree: ast.Module) -> list[str]:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    return [node.module or "" for node in imports if node.names[0].name == "*"]


def _early_annotations(tree: ast.Module) -> set[tuple[int, str]]:
    """Before 3.14 an annotation is evaluated where it stands, so `def f(self) -> Node` fails."""
    running, found = set(walk_unguarded(tree)), set()
    anywhere = {name for name, _ in _bindings(ast.walk(tree))}
    for scope in (tree, *(node for node in ast.walk(tree) if isinstance(node, _FUNCTIONS))):
        nodes = list(_own_nodes(scope.body))
        first_lines = dict(sorted(_bindings(nodes), reverse=True))
        classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        for use in filter(running.__contains__, _names_in_annotations(nodes)):
            too_early = use.id in classes and first_lines[use.id] >= use.lineno
            missing = use.id not in anywhere and not (hasattr(builtins, use.id) or _starred(tree))
            if too_early or missing:
                found.add((use.lineno, use.id))
    return found


def _own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """With all that is inside them, but for the bodies of functions, which run later."""
    waiting = list(nodes)
    for node in waiting:
        yield node
        waiting += [node.args] if isinstance(node, _FUNCTIONS) else ast.iter_child_nodes(node)


def _names_in_annotations(nodes: Iterable[ast.AST]) -> Iterator[ast.Name]:
    for node in nodes:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield from (each for each in ast.walk(annotation) if isinstance(each, ast.Name))


def _bindings(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, int]]:
    """Each name that they define, and the line after which it is there."""
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                yield name, node.lineno
            case ast.alias():
                yield (node.asname or node.name).partition(".")[0], node.lineno
            case ast.AST(name=str(name), end_lineno=int(line)):  # type: ignore[misc]
                yield name, line


def _variables(tree: ast.Module) -> set[str]:
    nodes = list(ast.walk(tree))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.arg for n in nodes if isinstance(n, ast.arg)}


def walk_unguarded(tree: ast.Module) -> Iterator[ast.AST]:
    """The nodes that will run, but for those that are guarded against running on a judge."""
    lazy = any(isinstance(n, ast.alias) and n.name == "annotations" for n in ast.walk(tree))
    waiting: list[tuple[ast.AST, bool]] = [(tree, False)]
    for node, in_function in waiting:
        yield node
        skipped: list[ast.AST | None] = []
        if isinstance(node, ast.Try) and any(map(_expects_missing, node.handlers)):
            skipped += node.body
        if isinstance(node, ast.If) and _only_at_home(node.test):
            skipped += node.body
        if lazy or (in_function and isinstance(node, ast.AnnAssign)):
            skipped += [getattr(node, "annotation", None), getattr(node, "returns", None)]
        inside = in_function or isinstance(node, ast.FunctionDef)
        waiting += [(child, inside) for child in ast.iter_child_nodes(node) if child not in skipped]


def _only_at_home(condition: ast.expr) -> bool:
    """Such as `"LOCAL" in os.environ`."""
    text = ast.unparse(condition)
    negated = re.search(r"\bnot\b|\bor\b|!=|is None", text)
    return bool(re.search(r"LOCAL|DEBUG|TYPE_CHECKING", text)) and not negated


def _expects_missing(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "Exception"
    return any(word in caught for word in ("Import", "ModuleNotFound", "Attribute", "Exception"))


def _reused_quote(text: str) -> int | None:
    """From 3.12 the parser takes `f"{d["k"]}"`, whichever version it is asked to follow."""
    open_quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind in ("STRING", "FSTRING_START") and any(q in token.string for q in open_quotes):
            return token.start[0]
        if kind == "FSTRING_START":
            open_quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            open_quotes.pop()
    return None


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as source:
        for number, reason in too_new(source.read(), (3, int(sys.argv[2]))):
            print(f"line {number}: {reason}")
