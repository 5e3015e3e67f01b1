"""Writing a decision record, named and numbered like the ones beside it."""

import re
from pathlib import Path

from tasuki.base import clock
from tasuki.base.messages import t_in
from tasuki.base.text import slug
from tasuki.store.layout import names_in
from tasuki.store.plan import Draft

_NUMBERED = re.compile(
    r"(?P<prefix>ADR |[a-z]+[-_]?|)"
    r"(?!20\d\d(?!\d))(?P<number>(?P<padded>0)?\d{1,5}+)"  # A year is no number.
    # A title may run into a padded number, as in 007認証, but 2fa.md has no number.
    r"(?P<title>(?P<gap>[-_. \u3000：]+).*|(?(padded)\D.*))?\.md",
    re.IGNORECASE,
)


def write_decision(draft: Draft, title: str, body: str, language: str) -> Path:
    folder = draft.workspace.layout.decisions_folder
    existing = filter(None, map(_NUMBERED.fullmatch, names_in(folder)))
    last = max(existing, key=lambda name: int(name["number"]), default=None)
    prefix, digits, gap = "", "0000", "-"
    if last:
        prefix, digits, gap = last["prefix"], last["number"], last["gap"] or ("-" if last["title"] else "")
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
