"""Proposing a team concept."""

from pathlib import Path

from tasuki.base import clock
from tasuki.base.text import slug
from tasuki.markdown.front_matter import front_matter_text
from tasuki.store.plan import Draft


def propose(draft: Draft, title: str, body: str) -> Path:
    workspace = draft.workspace
    path = draft.unused(workspace.root / workspace.settings.concepts / f"{slug(title)}.md")
    values = {"name": title, "type": "concept", "status": "proposed", "proposed": str(clock.today())}
    draft.create(path, f"{front_matter_text(values)}\n{body}")
    return path
