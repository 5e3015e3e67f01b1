"""What a shell command's text says that it writes. Nothing here is ever run."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tasuki.sessions.marks import Effect, blocks_of, line_marks, mark, opening

_WORD = r"""(?:"[^"\n]*+"|'[^'\n]*+'|\\.|[^\s"'\\;&|<>()])++"""
_HEREDOC = re.compile(
    r"""((?<!<)<<-?\s*["'\\]?(\w++)["']?[^\n]*+)(?:\n(?![ \t]*+\2$).*+)*+(?:\n.*+)?""", re.MULTILINE
)
_CD = re.compile(rf"(?:^|[;&(]\s*)cd\s+({_WORD})", re.MULTILINE)
_ASSIGNMENT = re.compile(rf"(?:^|[;&\s])([A-Za-z_]\w*+)=({_WORD})")
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")
_REDIRECT = re.compile(rf"(>>|\btee\s+(?:-a|--append)\s|>\|?|\btee\s)\s*({_WORD})")
_MOVE = re.compile(rf"\b(?:mv|cp)\s+(?:{_WORD}[ \t]+)+({_WORD})")
_IN_PLACE = re.compile(
    r"\b(?:g?sed|perl)\b[^\n|]{0,40}?\s(?:-\w{0,3}i|--in-place)|\.write(?:_text|lines)?\(|(?:write|append)File"
)
_MARKDOWN = re.compile(r"""["']([^"'\n]{1,400}\.md)["']|(?<![^\s=(])([^\s"'=(;]{1,400}\.md)(?![\w.])""")
_LOOKED_FOR = re.compile(r"""\b(?:replace|index|find|split|partition|sub)\(\s*r?["']+([^"'\n]+)""")
_SEARCH = re.compile(rf"\b(?:grep|rg)(?:[ \t]+{_WORD})+")
_QUOTED = re.compile(r"""(?="((?:[^"\\]|\\.)*+)|'([^']*+))""")
_SED_INSERT = re.compile(r"^(?:\d+|\$|/.*/)\s*[ia]\\?\s*")
_COMPUTED_DATE = re.compile(r"#+ (?:\$\(.*?\)|\$\{?\w+\}?|%s)[^-–—]{0,20}[-–—] (.+)")


class Write(NamedTuple):
    path: str
    appends: bool


def without_heredocs(command: str) -> str:
    return _HEREDOC.sub(r"\1", command) if "<<" in command else command


def path_in(word: str, folder: str, script: str = "") -> str:
    """The path that a shell word names."""
    known = {"HOME": os.path.expanduser("~"), "PWD": folder, "CLAUDE_PROJECT_DIR": folder}

    def expand(text: str) -> str:
        text = _VARIABLE.sub(lambda name: known.get(name[1], name[0]), re.sub(r"""["']|\\(?= )""", "", text))
        return known["HOME"] + text[1:] if text == "~" or text.startswith("~/") else text

    if "$" in word:
        for name, value in _ASSIGNMENT.findall(script):
            known[name] = expand(value)[:4096]
    return os.path.normpath(os.path.join(folder, expand(word)))


@lru_cache(maxsize=4)
def _folders(script: str, cwd: str) -> list[tuple[int, str]]:
    folders = [(-1, cwd)]
    for change in _CD.finditer(script):
        folders.append((change.start(), path_in(change[1], folders[-1][1], script)[:4096]))
    return folders


def folder_at(script: str, position: int, cwd: str) -> str:
    """Where the script is once it has come to `position`."""
    folders = _folders(script, cwd)
    return folders[bisect_left(folders, (position,)) - 1][1]


def writes(command: str, cwd: str) -> list[Write]:
    """The Markdown files that a command writes."""
    if ".md" not in command or "*** Begin Patch" in command:  # A patch that applies has a record of its own.
        return []
    script = without_heredocs(command)
    named = [(m[2], m.start(), m[1] == ">>" or "-a" in m[1]) for m in _REDIRECT.finditer(script)]
    named += [(m[1], m.start(), False) for m in _MOVE.finditer(script)]
    if _IN_PLACE.search(command):
        named += [(m[1] or m[2], len(script), False) for m in _MARKDOWN.finditer(command)]
    paths = {path_in(word, folder_at(script, at, cwd), script): appends for word, at, appends in named}
    return [Write(path, appends) for path, appends in paths.items() if path.lower().endswith(".md")]


def _written_lines(command: str) -> Iterator[str]:
    for line in re.split(r"\\?\n|\\n", command):
        yield line
        if not opening(line):
            line = _SEARCH.sub("", line)
            # The line may start inside a quotation, or hold whole ones.
            for quoted in _QUOTED.finditer(line[:2000]):
                yield _SED_INSERT.sub("", (quoted[1] or quoted[2] or "").replace('\\"', '"'))
        else:
            yield from (line[: quote.start()] for quote in re.finditer("[\"']", line[:2000]))


def effect_of_command(command: str) -> Effect:
    lines = list(_written_lines(command))
    sought = (part for text in _LOOKED_FOR.findall(command) for part in text.split("\\n"))
    anchors = {block.mark for block in blocks_of(sought)[0]}
    blocks, above = blocks_of(lines)
    added = {block.mark: line_marks(block.lines[1:]) for block in blocks if block.mark not in anchors}
    added |= {mark(found[1], "title"): [] for line in lines if (found := _COMPUTED_DATE.match(line))}
    return Effect(added, [], line_marks(above), {}, False)
