"""`judge init --editor`: run, stress and submit from VS Code or Vim, with no extension."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

from judge.errors import JudgeError
from judge.files import read_text, shown, write_file

_MATCHER = {
    "owner": "prejudge",
    # "autoDetect" asks the disk first, and VS Code drops what is not ready 100 ms after the exit.
    "fileLocation": ["relative", "${workspaceFolder}"],
    "severity": "error",
    "pattern": {
        "regexp": r"^((?:[A-Za-z]:)?[^\s:][^:]*):(\d+):(\d+): (.+)$",
        "file": 1,
        "line": 2,
        "column": 3,
        "message": 4,
    },
}
_STRING = r'"(?:[^"\\]|\\.)*"'
_NO_TASKS = '{\n  "version": "2.0.0",\n  "tasks": []\n}\n'

VIM_SCRIPT = ".prejudge.vim"
_VIM = r"""" For files in solutions/: :make judges, :JudgeStress searches, and :JudgeSubmit submits.
let s:judge = %JUDGE%
let s:solutions = resolve(expand('<sfile>:p:h') . '/solutions')

function! s:MakeWith(command) abort
  let &l:makeprg = join(map(copy(s:judge), 'shellescape(v:val, 1)')) . ' ' . a:command . ' %:S'
  " Indented lines quote other programs. They stay in the list, but are not places to go to.
  let &l:errorformat = '%+G %.%#,%f:%l:%c: %m'
endfunction

function! s:Make(command, flags) abort
  update
  let l:buffer = bufnr('%')
  let l:before = &l:makeprg
  call s:MakeWith(a:command)
  try
    execute 'make' a:flags
  finally
    call setbufvar(l:buffer, '&makeprg', l:before)
  endtry
endfunction

function! s:Submit() abort
  update
  let l:command = s:judge + ['submit', expand('%:p')]
  if has('nvim')
    new
    call termopen(l:command)
    startinsert
  else
    execute '!' . join(map(l:command, 'shellescape(v:val, 1)'))
  endif
endfunction

command! -nargs=* JudgeRun call s:Make('run', <q-args>)
command! -nargs=* JudgeStress call s:Make('stress', <q-args>)
command! JudgeSubmit call s:Submit()

augroup prejudge
  autocmd!
  autocmd BufEnter * if resolve(expand('%:p:h')) ==# s:solutions | call s:MakeWith('run') | endif
augroup END
"""
# It looks from the current folder upwards, since Neovim does not tell an `exrc` file its own name.
_LOADING = f"execute 'source' fnameescape(findfile('{VIM_SCRIPT}', ';'))"
# An editor may read only the first of its files that exists. Both read the last.
_VIM_STARTERS = ((".vimrc", ".exrc"), (".nvim.lua", ".nvimrc", ".exrc"))


def set_up_vscode(root: Path, judge: Sequence[str]) -> list[Path]:
    """Returns the files that it changed. A task that exists already is the user's to keep."""
    path = root / ".vscode" / "tasks.json"
    text = _as_saved(path)
    newline = "\r\n" if "\r\n" in text else "\n"
    if not _as_json(text).strip():
        text += newline * bool(text.strip("\ufeff")) + _NO_TASKS.replace("\n", newline)
    known = _tasks_in(text, path)
    labels = [task.get("label") for task in known]
    new = [task for task in _tasks(judge, known) if task["label"] not in labels]
    if not new:
        return []
    listed = "\n" + ",\n".join(indent(json.dumps(task, indent=2), "    ") for task in new)
    if place := _start_of_tasks(text):
        addition = listed + ("," if known else "\n  ")
    else:
        place = _as_json(text).index("{") + 1
        addition = f'\n  "tasks": [{listed}\n  ]' + "," * bool(json.loads(_as_json(text)))
    _save(path, text[:place] + addition.replace("\n", newline) + text[place:])
    return [path]


def set_up_vim(root: Path, judge: Sequence[str]) -> list[Path]:
    """Returns the files that it changed. The user's own files only gain one line."""
    changed = []
    if not (script := root / VIM_SCRIPT).exists():
        write_file(script, _VIM.replace("%JUDGE%", json.dumps(judge, ensure_ascii=False)))
        changed.append(script)
    for names in _VIM_STARTERS:
        path = next((root / name for name in names if (root / name).exists()), root / names[-1])
        if VIM_SCRIPT in (text := _as_saved(path)):
            continue
        line = f'vim.cmd("{_LOADING}")' if path.suffix == ".lua" else _LOADING
        newline = "\r\n" if "\r\n" in text else "\n"
        _save(path, text + newline * bool(text and not text.endswith("\n")) + line + newline)
        changed.append(path)
    return changed


def _tasks(judge: Sequence[str], known: list[dict[str, Any]]) -> list[dict[str, Any]]:
    groups = [task["group"] for task in known if isinstance(task.get("group"), dict)]
    taken = [group.get("kind") for group in groups if group.get("isDefault")]
    return [
        {
            "label": f"judge {command}",
            "type": "process",
            "command": judge[0],
            "args": [*judge[1:], command, "${file}"],
            "group": {"kind": kind, "isDefault": kind not in taken} if kind else "none",
            "presentation": {"clear": True, "focus": command == "submit"},
            "problemMatcher": _MATCHER,
        }
        for command, kind in (("run", "build"), ("stress", "test"), ("submit", ""))
    ]


def _tasks_in(text: str, path: Path) -> list[dict[str, Any]]:
    try:
        settings = json.loads(_as_json(text), strict=False)
    except json.JSONDecodeError as error:
        raise JudgeError(f"{shown(path)}: line {error.lineno} is not JSON: {error.msg}") from None
    tasks = settings.get("tasks", []) if isinstance(settings, dict) else None
    if not (isinstance(tasks, list) and all(isinstance(task, dict) for task in tasks)):
        raise JudgeError(
            f'{shown(path)}: it should be an object whose "tasks" are a list of objects'
        )
    return tasks


def _as_json(text: str) -> str:
    """Comments and trailing commas become spaces, so that all else stays in its place."""

    def blanked(match: re.Match[str]) -> str:
        return match[0] if match[0].startswith('"') else re.sub(r"[^\n]", " ", match[0])

    text = re.sub(rf"{_STRING}|//[^\r\n]*|/\*[\s\S]*?\*/|[\ufeff\xa0]", blanked, text)
    return re.sub(rf"{_STRING}|,(?=\s*[\]}}])", blanked, text)


def _start_of_tasks(text: str) -> int:
    """Just after the `[` of the outermost "tasks", or 0. Those under "windows" are deeper."""
    depth = place = 0
    for token in re.finditer(rf'"tasks"\s*:\s*\[|{_STRING}|[{{}}]', _as_json(text)):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 1 and token[0].endswith("["):
            place = token.end()
    return place


def _as_saved(path: Path) -> str:
    """Every byte survives, whatever the encoding. Only UTF-16 becomes UTF-8."""
    data = path.read_bytes() if path.exists() else b""
    return read_text(path) if b"\0" in data else data.decode(errors="surrogateescape")


def _save(path: Path, text: str) -> None:
    write_file(path, text.encode(errors="surrogateescape"), replace=True)
