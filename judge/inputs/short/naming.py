"""The values of an input, by the names that its description gives them.

A value that is read in a loop comes as a list, even if the loop has one turn. To see the loops
and the variables, the description is rewritten: `for x in ITEMS` becomes `for x in turns(ITEMS)`,
and `x = VALUE` becomes `x = assigned("x", VALUE)`.
"""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from judge.inputs.io import DESCRIPTION_MODULE, IO
from judge.inputs.reading import Reader

_RECORDER = "__recorder__"
_NAMED_BY_KIND = ("tree", "graph", "grid", "matrix", "points", "polygon", "permutation", "parents")

_Key = tuple[str, str]  # "name" or "variable", and the word itself
_Scope = dict[_Key, list[Any]]  # every value that each has had


class Named(NamedTuple):
    subcases: list[dict[str, Any]]  # an input without sub-cases has one
    is_counted: bool  # the input begins them with their number


def named_values(description: str, text: str) -> Named:
    rewriter = _Rewriter()
    tree = ast.parse(description)
    for function in (each for each in tree.body if isinstance(each, ast.FunctionDef)):
        ast.fix_missing_locations(rewriter.visit(function))  # constants are no values of an input
    reader = Reader(text)
    recorder = _Recorder(IO(reader, sys._getframe()))
    scope: dict[str, Any] = {"__name__": DESCRIPTION_MODULE, _RECORDER: recorder}
    exec(compile(tree, "input.py", "exec"), scope)
    scope["describe"](recorder)
    return recorder.named(rewriter.names)


class _Recorder:
    """It stands in for `io`."""

    def __init__(self, io: IO) -> None:
        self._io = io
        self._whole: _Scope = {}
        self._scope, self._subcases = self._whole, list[_Scope]()
        self._repeated: set[_Key] = set()
        self._depth = 0  # of the loops, beside that over the sub-cases
        self._is_split = self._is_counted = False

    def __getattr__(self, method: str) -> Callable[..., Any]:
        original = getattr(self._io, method)

        def call(*arguments: Any, **options: Any) -> Any:
            self._depth += method == "rows"
            value = original(*arguments, **options)
            self._depth -= method == "rows"
            if method == "cases" or options.get("cases"):
                if self._depth or self._is_split:
                    return value
                self._is_split, self._is_counted = True, method == "cases"
                return self._each_subcase(value)
            if name := options.get("name") or (method if method in _NAMED_BY_KIND else ""):
                self._record(("name", name), value)
            return value

        setattr(self, method, call)
        return call

    def turns(self, items: Iterable[Any]) -> Iterator[Any]:
        step = getattr(items, "__name__", "") != self._each_subcase.__name__
        self._depth += step
        try:
            yield from items
        finally:
            self._depth -= step

    def assigned(self, variable: str, value: Any) -> Any:
        self._record(("variable", variable), value)
        return value

    def named(self, all_names: set[str]) -> Named:
        """A `name=` outranks a variable. One that was never reached is an empty list."""
        subcases = []
        for own in self._subcases if self._is_split else [{}]:
            values: dict[str, Any] = {name: [] for name in all_names}
            for kind in ("variable", "name"):
                for key, seen in (self._whole | own).items():
                    if key[0] == kind:
                        is_row = key in self._repeated or (kind == "name" and len(seen) > 1)
                        values[key[1]] = seen if is_row else seen[-1]
            subcases.append(values)
        return Named(subcases, self._is_counted)

    def _each_subcase(self, turns: Iterator[int]) -> Iterator[int]:
        for turn in turns:
            self._scope = {}
            self._subcases.append(self._scope)
            yield turn
        self._scope = self._whole

    def _record(self, key: _Key, value: Any) -> None:
        self._scope.setdefault(key, []).append(value)
        if self._depth:
            self._repeated.add(key)


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.names: set[str] = set()

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _call("turns", node.iter)
            case ast.Assign(targets=[ast.Name(id=variable)]):
                self.names.add(variable)
                node.value = _call("assigned", ast.Constant(variable), node.value)
            case ast.keyword(arg="name", value=ast.Constant(value=str(name))):
                self.names.add(name)
        return node


def _call(method: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(_RECORDER, ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])
