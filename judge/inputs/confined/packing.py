"""A field as JSON. Whatever is no number, text or None becomes a list: its kind, then its parts."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from judge.inputs import geometry, restrictions
from judge.inputs.fields import Edges, Options, Values

Function = Callable[..., Any]

_PLAIN = frozenset((int, str, bool, float, type(None)))
_RESTRICTIONS = [
    each
    for module in (restrictions, geometry)
    for each in vars(module).values()
    if isinstance(each, type) and hasattr(each, "repair")
]
# All that the judge will build at a script's word.
_RECORDS: dict[str, type] = {each.__name__: each for each in (Values, Edges, *_RESTRICTIONS)}


class Packer:
    """For one run. A function stays here, and `lend` gives it a number."""

    def __init__(self, lend: Callable[[Function], int]) -> None:
        self._lend = lend
        self._sent_options: dict[Options, int] = {}

    def pack(self, value: Any) -> object:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if _RECORDS.get(kind.__name__) is kind:
            return self._parts(kind.__name__, value if isinstance(value, tuple) else ())
        if isinstance(value, tuple | frozenset):
            return self._parts("tuple" if isinstance(value, tuple) else "frozenset", value)
        if isinstance(value, Mapping):
            return self._parts("dict", value.items())
        if isinstance(value, range):
            return ["range", value.start, value.stop, value.step]
        if isinstance(value, Options):
            return self._options(value)
        if callable(value):
            return ["function", self._lend(value)]
        return operator.index(value) if hasattr(value, "__index__") else str(value)

    def _parts(self, kind: str, parts: Any) -> list[object]:
        return [kind, *[part if type(part) in _PLAIN else self.pack(part) for part in parts]]

    def _options(self, options: Options) -> list[object]:
        if options in self._sent_options:
            return ["same options", self._sent_options[options]]
        self._sent_options[options] = len(self._sent_options)
        return ["options", *options.words]


class Unpacker:
    """For one run. `borrow` makes a function that calls the one with this number."""

    def __init__(self, borrow: Callable[[int], Function]) -> None:
        self._borrow = borrow
        self._options: list[Options] = []

    def unpack(self, packed: Any) -> Any:
        if type(packed) is not list:
            return packed
        kind, *parts = [self.unpack(part) if type(part) is list else part for part in packed]
        match kind:
            case "tuple":
                return tuple(parts)
            case "frozenset":
                return frozenset(parts)
            case "dict":
                return dict(parts)
            case "range":
                return range(*parts)
            case "options":
                self._options.append(Options(tuple(parts)))
                return self._options[-1]
            case "same options":
                return self._options[parts[0]]
            case "function":
                return self._borrow(parts[0])
        return _RECORDS[kind](*parts)
