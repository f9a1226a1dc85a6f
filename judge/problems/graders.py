"""Where a problem keeps its graders: the programs that call a solution's functions."""

import os
from pathlib import Path

_ENDINGS = (".c", ".cc", ".cpp", ".cxx", ".java", ".py")
_NAMES = ("grader", "interactive_lib")  # the second is Luogu's


def graders_in(folder: Path, *more_names: str) -> tuple[Path, ...]:
    """In the folder itself, in its grader/, or in grader/LANGUAGE/ as at the IOI."""
    places = [folder]
    if os.path.isdir(inner := folder / "grader"):
        places += [inner, *sorted(filter(os.path.isdir, inner.iterdir()))]
    wanted = {name + ending for name in (*_NAMES, *more_names) for ending in _ENDINGS}
    return tuple(
        place / name
        for place in filter(os.path.isdir, places)
        for name in sorted(os.listdir(place))
        if name.lower() in wanted
    )
