"""The signs that a file defines for itself, as in `Legend: 🟨 in progress, 🟩 done`."""

import re
from collections.abc import Iterator

from tasuki.base.patterns import lazy
from tasuki.markdown import vocabulary as words
from tasuki.markdown.status import NONE, Status, plain, says_closed, status_of_cell

_SIGN = "[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]"
_NAME = lazy(rf"[\W\d]*(?:{words.LEGEND_NAME})[*_ ]*(?:[:：)）】]|$|(?={_SIGN}))", re.IGNORECASE)
_DEFINITION = lazy(rf"({_SIGN})[\ufe0f\s*`|:：=＝…–—-]*+(\w(?:(?!{_SIGN})[^|:：/,、(（\n])*)")
_BODY = lazy(rf".*\n*(?:[ \t>]*(?:[-*+] |\||{_SIGN}).*\n?)*")


class Legend:
    def __init__(self, prose: str) -> None:
        self.signs: dict[str, Status] = {}
        """NONE stands for work that was dropped. A tick always means done, and is left out."""
        self._spans = list(_legends_in(prose))
        for span in self._spans:
            for sign, meaning in _DEFINITION().findall(prose, *span):
                is_dropped = says_closed(meaning) or plain(meaning).startswith(words.DROPPED_CELLS)
                status = NONE if is_dropped else status_of_cell(meaning.strip())
                if status and sign not in words.CHECK_MARKS:
                    self.signs.setdefault(sign, status)

    def holds(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self._spans)

    def status_of_cell(self, cell: str) -> Status | None:
        """Words in the cell count for more than the sign before them."""
        defined = self.signs.get(cell.lstrip("* ")[:1])
        if defined is None:
            return status_of_cell(cell)
        return status_of_cell(plain(cell)) or (None if defined == NONE else defined)


def _legends_in(prose: str) -> Iterator[tuple[int, int]]:
    """A line that names a legend, with the list or table straight below unless it holds the signs itself."""
    for hint in words.LEGEND_HINTS:
        end = 0
        while (found := prose.find(hint, end)) >= 0:
            start = prose.rfind("\n", 0, found) + 1
            line = prose[start : (end := prose.find("\n", found) % (len(prose) + 1))]
            if not _NAME().match(line[:80]):
                continue
            if len(_DEFINITION().findall(line)) < 2 and (body := _BODY().match(prose, start)):
                end = body.end()
            yield start, end
