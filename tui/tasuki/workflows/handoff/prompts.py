"""Entries, or a baton, as a prompt for any agent."""

from collections.abc import Sequence

from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.handoff.batons import Baton
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.workflows.handoff.selection import baton_text, cases_by_id


def as_prompt(entries: Sequence[Entry]) -> str:
    blocks = [f"{entry.page.name}:{entry.line} (id {entry.id})\n{entry.text.strip()}" for entry in entries]
    return safe("\n\n".join([t("entry.prompt", count=len(entries)), *blocks])) + "\n"


def resume_prompt(workspace: Workspace, baton: Baton) -> str:
    opening = t("handoff.prompt", folder=workspace.project, file=baton.note.document.name)
    closing = t("handoff.prompt_check") + (t("handoff.prompt_stash") if baton.stash_keys else "")
    return safe("\n\n".join([opening, baton_text(baton, cases_by_id(workspace)), closing])) + "\n"
