"""Saving a baton or a stash: which case it belongs to, and which file it replaces."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.secrets import refuse_secrets
from tasuki.clients.actor import Caller
from tasuki.handoff.batons import BatonPart, plan_baton
from tasuki.handoff.notes import HandoffNote, handoff_folder
from tasuki.handoff.stashes import plan_stash
from tasuki.sessions.live.liveness import Liveness
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.cases import find_case
from tasuki.workflows.handoff.selection import branch_of, held_case, read_batons


def _case_meant(workspace: Workspace, query: str, who: Caller | None) -> str:
    if not query.strip():
        return held_case(workspace, who)
    if not (case := find_case(workspace, query)).is_case:
        raise Refusal("ledger.not_a_case", title=case.title)
    return case.id


def plan_put(draft: Draft, key: str, text: str, case: str, who: Caller | None) -> Summary:
    return plan_stash(draft, key, text, case=_case_meant(draft.workspace, case, who), author=str(who or ""))


def plan_save(
    draft: Draft,
    parts: Mapping[BatonPart, str],
    keys: Sequence[str],
    case: str,
    topic: str,
    who: Caller | None,
) -> Summary:
    """One baton for each case. Work without a case has one for each branch and topic."""
    workspace, topic = draft.workspace, topic.strip()
    refuse_secrets(topic)
    case = "" if topic and not case else _case_meant(workspace, case, who)
    about = {"case": case, "topic": topic, "branch": branch_of(workspace), "session": str(who or "")}
    identity = ("case", "topic") if case else ("case", "topic", "branch")
    notes = [
        note
        for note, _ in read_batons(workspace).batons
        if note.values.get("type") == "baton" and all(note.values.get(k, "") == about[k] for k in identity)
    ]
    if who and not (case or topic):
        notes = [note for note in notes if note.author == str(who)] or [n for n in notes if not _in_use(n)]
    path = notes[0].document.path if notes else _new_file(draft, topic or case or about["branch"])
    return plan_baton(draft, path, parts, keys, **about)


def _in_use(note: HandoffNote) -> bool:
    client, _, session = note.author.partition(" ")
    liveness = Liveness(client)
    return liveness.is_live(liveness.continuation(Caller(client, session)))


def _new_file(draft: Draft, name: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", normalize("NFC", name)).strip("-")[:60] or "baton"
    return draft.unused(handoff_folder(draft.workspace) / f"{stem}.md")
