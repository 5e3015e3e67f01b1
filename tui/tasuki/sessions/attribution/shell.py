"""What a shell command's text says that it did to headings and list items."""

import re
from collections.abc import Iterator

from tasuki.base.patterns import lazy
from tasuki.base.shell_writes import WORD
from tasuki.sessions.attribution.marks import Effect, blocks_of, line_marks, mark, opening

_LOOKED_FOR = lazy(r"""\b(?:replace|index|find|split|partition|sub)\(\s*r?["']+([^"'\n]+)""")
_SEARCH = lazy(rf"\b(?:grep|rg)(?:[ \t]+{WORD})+")
_QUOTED = lazy(r"""(?="((?:[^"\\]|\\.)*+)|'([^']*+))""")
_SED_INSERT = lazy(r"^(?:\d+|\$|/.*/)\s*[ia]\\?\s*")
_COMPUTED_DATE = lazy(r"#+ (?:\$\(.*?\)|\$\{?\w+\}?|%s)[^-–—]{0,20}[-–—] (.+)")


def _written_lines(command: str) -> Iterator[str]:
    for line in re.split(r"\\?\n|\\n", command):
        yield line
        if not opening(line):
            line = _SEARCH().sub("", line)
            # The line may start inside a quotation, or hold whole ones.
            for quoted in _QUOTED().finditer(line[:2000]):
                yield _SED_INSERT().sub("", (quoted[1] or quoted[2] or "").replace('\\"', '"'))
        else:
            yield from (line[: quote.start()] for quote in re.finditer("[\"']", line[:2000]))


def effect_of_command(command: str) -> Effect:
    lines = list(_written_lines(command))
    sought = (part for text in _LOOKED_FOR().findall(command) for part in text.split("\\n"))
    anchors = {block.mark for block in blocks_of(sought)[0]}
    blocks, above = blocks_of(lines)
    added = {block.mark: line_marks(block.lines[1:]) for block in blocks if block.mark not in anchors}
    added |= {mark(found[1], "title"): [] for line in lines if (found := _COMPUTED_DATE().match(line))}
    return Effect(added, [], line_marks(above), {}, False)
