"""Entries as a prompt for any agent."""

from collections.abc import Sequence

from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.base.text import printable
from tasuki.markdown.entry import Entry


def as_prompt(entries: Sequence[Entry]) -> str:
    blocks = [f"{entry.page.name}:{entry.line} (id {entry.id})\n{entry.text.strip()}" for entry in entries]
    return printable(mask("\n\n".join([t("entry.prompt", count=len(entries)), *blocks]))) + "\n"
