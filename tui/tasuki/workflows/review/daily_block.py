"""The block of first steps in today's daily note."""

import re
from collections.abc import Sequence
from datetime import date
from zlib import crc32

from tasuki.base.messages import language, t_in
from tasuki.base.secrets import safe
from tasuki.base.text import language_of, one_line
from tasuki.base.verbs import Verb
from tasuki.markdown.block_edits import append
from tasuki.markdown.document import Document
from tasuki.markdown.fields import defused
from tasuki.markdown.marked_blocks import find_marks, first_block
from tasuki.markdown.source import Splice
from tasuki.store.plan import Draft, Summary
from tasuki.workflows.promote.daily import edit_daily_note

_OPENING = "<!-- tasuki:review -->"
_CLOSING = r"<!-- /tasuki:review[ 0-9a-f]*-->"


def plan_daily_block(draft: Draft, day: date, steps: Sequence[str], private: int = 0) -> Summary:
    """Put the steps for `day` into today's note, in place of those that an earlier review put there."""
    note = edit_daily_note(draft, lambda note: _block_splices(note, day, steps, private))
    return Summary(Verb.FIRST_STEPS, note.name)


def _block_splices(note: Document, day: date, steps: Sequence[str], private: int) -> list[Splice]:
    sample = note.text[note.page.outline.body :] + "".join(steps)
    code = language_of(sample) if any(map(str.isalpha, sample)) else language()
    if private:
        steps = [*steps, t_in(code, "review.private_steps", count=private)]
    items = [f"- {_inert(step)}" for step in steps or [t_in(code, "review.no_steps")]]
    lines = [f"## {t_in(code, 'review.first_steps', day=day)}", "", *items]
    text = "".join(f"{line}\n" for line in lines)
    # The sums tell the next run which lines are its own, so that it spares what a person adds here.
    closing = f"<!-- /tasuki:review {' '.join(_sum(line) for line in lines if line)} -->"
    if block := first_block(note.text, find_marks(note.text, _OPENING, _CLOSING)):
        splices = [Splice(block.body_start, block.body_start, text)]
        own, after_own = re.findall(r"[0-9a-f]{6}", note.text[block.body_end : block.end]), False
        for line in re.compile(r".*\n").finditer(note.text, block.body_start, block.body_end):
            after_own = _sum(line[0]) in own or (after_own and not line[0].strip())
            if after_own:
                splices.append(Splice(*line.span(), ""))
        return [*splices, Splice(block.body_end, block.end, closing)]
    return append(note, f"{_OPENING}\n{text}{closing}\n")


def _inert(step: str) -> str:
    return defused(safe(one_line(step))).replace("<!--", "<\\!--")


def _sum(line: str) -> str:
    return f"{crc32(line.strip().encode()) & 0xFFFFFF:06x}"
