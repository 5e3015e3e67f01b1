"""Which files a shell command's text says that it writes. Nothing here is ever run."""

import os
import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from tasuki.base.patterns import lazy

WORD = r"""(?:"[^"\n]*+"|'[^'\n]*+'|\\.|[^\s"'\\;&|<>()])++"""
_HEREDOC = lazy(
    r"""((?<!<)<<-?\s*["'\\]?(\w++)["']?[^\n]*+)(?:\n(?![ \t]*+\2$).*+)*+(?:\n.*+)?""", re.MULTILINE
)
_CD = lazy(rf"(?:^|[;&(]\s*)cd\s+({WORD})", re.MULTILINE)
_ASSIGNMENT = lazy(rf"(?:^|[;&\s])([A-Za-z_]\w*+)=({WORD})")
_VARIABLE = lazy(r"\$\{?(\w+)\}?")
_REDIRECT = lazy(rf"(>>|\btee\s+(?:-a|--append)\s|>\|?|\btee\s)\s*({WORD})")
_MOVE = lazy(rf"\b(?:mv|cp)\s+(?:{WORD}[ \t]+)+({WORD})")
_SED_FILES = lazy(
    rf"\b(?:g?sed|perl)(?=(?:[ \t]++-\S++)*?[ \t]++(?:-\w{{0,3}}i|--in-place))"
    rf"(?:[ \t]++(?:-\S++|__(?=[ \t])))*+[ \t]++{WORD}((?:[ \t]++{WORD})++)"
)
_QUOTATION = lazy(r""""(?:[^"\\]|\\.)*+"|'[^']*+'""", re.DOTALL)
_IN_PLACE = lazy(
    r"\b(?:g?sed|perl)\b[^\n|]{0,40}?\s(?:-\w{0,3}i|--in-place)|\.write(?:_text|lines)?\(|(?:write|append)File"
)
_MARKDOWN = lazy(r"""["']([^"'\n]{1,400}\.md)["']|(?<![^\s=(])([^\s"'=(;]{1,400}\.md)(?![\w.])""")


class Write(NamedTuple):
    path: str
    appends: bool


def without_heredocs(command: str) -> str:
    return _HEREDOC().sub(r"\1", command) if "<<" in command else command


def path_in(word: str, folder: str, script: str = "") -> str:
    """The path that a shell word names."""
    known = {"HOME": os.path.expanduser("~"), "PWD": folder, "CLAUDE_PROJECT_DIR": folder}

    def expand(text: str) -> str:
        text = _VARIABLE().sub(
            lambda name: known.get(name[1], name[0]), re.sub(r"""["']|\\(?= )""", "", text)
        )
        return known["HOME"] + text[1:] if text == "~" or text.startswith("~/") else text

    if "$" in word:
        for name, value in _ASSIGNMENT().findall(script):
            known[name] = expand(value)[:4096]
    return os.path.normpath(os.path.join(folder, expand(word)))


@lru_cache(maxsize=4)
def _folders(script: str, cwd: str) -> list[tuple[int, str]]:
    folders = [(-1, cwd)]
    for change in _CD().finditer(script):
        folders.append((change.start(), path_in(change[1], folders[-1][1], script)[:4096]))
    return folders


def folder_at(script: str, position: int, cwd: str) -> str:
    """Where the script is once it has come to `position`."""
    folders = _folders(script, cwd)
    return folders[bisect_left(folders, (position,)) - 1][1]


def written_paths(command: str, cwd: str) -> list[Write]:
    """The targets of redirections, `tee`, `mv`, `cp` and `sed -i`, and the Markdown that a script edits."""
    if "*** Begin Patch" in command:  # A patch that applies has a record of its own.
        return []
    script = without_heredocs(command)
    # A sign inside a quotation, as in `git commit -m "a > b"`, writes nothing.
    bare = _QUOTATION().sub(
        lambda quoted: quoted[0] if _is_script(script, quoted) else "_" * len(quoted[0]), script
    )
    named = [(m.span(2), m[1] == ">>" or "-a" in m[1]) for m in _REDIRECT().finditer(bare)]
    named += [(m.span(1), False) for pattern in (_MOVE, _SED_FILES) for m in pattern().finditer(bare)]
    words = [
        (word, start, appends)
        for (start, end), appends in named
        for word in re.findall(WORD, script[start:end])
        if not word.startswith("-")
    ]
    if _IN_PLACE().search(command):
        words += [(m[1] or m[2], len(script), False) for m in _MARKDOWN().finditer(command)]
    paths = {path_in(word, folder_at(script, at, cwd), script): appends for word, at, appends in words}
    return [Write(path, appends) for path, appends in paths.items() if not path.startswith("/dev/")]


def _is_script(script: str, quoted: re.Match[str]) -> bool:
    return script.endswith((" -c ", " -lc "), 0, quoted.start())


def written_markdown(command: str, cwd: str) -> list[Write]:
    writes = written_paths(command, cwd) if ".md" in command else []
    return [write for write in writes if write.path.lower().endswith(".md")]
