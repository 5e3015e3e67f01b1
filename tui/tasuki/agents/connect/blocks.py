"""A block of ours in someone else's text, between two marks."""

import re

from tasuki.markdown.source import Splice


def block_splice(text: str, begin: str, end: str, body: str, *, on_top: bool = False) -> Splice:
    """What puts `body` between the marks or, if it is empty, takes them out. TypeError if one is missing."""
    newline = "\r\n" if "\r\n" in text else "\n"
    block = f"{begin}\n{body.strip()}\n{end}".replace("\n", newline) if body else ""
    marks = list(
        re.finditer(rf"(?m)(?:^|(?<=^\ufeff))(?:({re.escape(begin)})|{re.escape(end)})(?=[ \t]*\r?$)", text)
    )
    if not marks:
        if on_top or not text:
            return Splice(0, 0, block and block + newline * (2 if text else 1))
        # A file that lacked its last line end lacks it afterwards too, so that removal restores it.
        addition = newline + block + newline if text.endswith("\n") else newline * 2 + block
        return Splice(len(text), len(text), block and addition)
    if [bool(mark[1]) for mark in marks] != [True, False]:
        raise TypeError(begin)
    start, stop = marks[0].start(), marks[1].end()
    if not block:
        if stop == len(text) and text.endswith(newline * 2, 0, start):
            start -= len(newline)
        elif text.startswith(newline, stop):
            stop += len(newline)
        if text.endswith(newline * 2, 0, marks[0].start()):
            start -= len(newline)
        elif start == 0 and text.startswith(newline, stop):
            stop += len(newline)
    return Splice(start, stop, block)


def with_block(text: str, begin: str, end: str, body: str, *, on_top: bool = False) -> str:
    splice = block_splice(text, begin, end, body, on_top=on_top)
    return text[: splice.start] + splice.text + text[splice.end :]
