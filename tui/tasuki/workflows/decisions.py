"""Writing a decision record, named and numbered like the ones beside it."""

import re
from pathlib import Path

from tasuki.base import clock
from tasuki.base.messages import t_in
from tasuki.base.text import slug
from tasuki.store.layout import names_in
from tasuki.store.plan import Draft

_NUMBERED = re.compile(
    r"(?!\d{4}-\d\d-\d\d)(?P<prefix>[A-Za-z]+[-_]?|)(?P<number>\d{1,5})(?:(?P<gap>[-_]).*)?\.md"
)


def write_decision(draft: Draft, title: str, body: str, language: str) -> Path:
    folder = draft.workspace.layout.decisions_folder
    existing = filter(None, map(_NUMBERED.fullmatch, names_in(folder)))
    last = max(existing, key=lambda name: int(name["number"]), default=None)
    prefix, digits, gap = (last["prefix"], last["number"], last["gap"]) if last else ("", "0000", "-")
    number = f"{int(digits) + 1:0{len(digits)}d}"
    path = folder / f"{prefix}{number}{gap + slug(title) if gap else ''}.md"
    head = t_in(
        language,
        "written.adr_head",
        name=f"{prefix.upper() or 'ADR-'}{number}",
        title=title,
        day=clock.today(),
    )
    draft.create(path, f"{head}\n{body}")
    return path
