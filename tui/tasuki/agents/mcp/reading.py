"""The tools that only look."""

import json
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from tasuki.agents.mcp.tool import Tool, ToolCall, page_of
from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.evidence.collect import SHORT_WAIT
from tasuki.evidence.flags import evidence_flags
from tasuki.handoff.stashes import find_stash
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.store.naming import twin_note
from tasuki.store.reading import LoadedFiles, read_ledgers, read_memory
from tasuki.store.search import read_for_search, resolve, search
from tasuki.store.workspace import Workspace
from tasuki.workflows.brief.sections import brief, entry_line
from tasuki.workflows.changes.sessions import traced_changes
from tasuki.workflows.changes.since import moment_of
from tasuki.workflows.conflict_problems import entry_copy_problems
from tasuki.workflows.entries.cases import find_case
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.evidence import evidence_of, row_named
from tasuki.workflows.file_groups import lists_in_doubt
from tasuki.workflows.handoff import selection
from tasuki.workflows.handoff.case_claims import claim_cases
from tasuki.workflows.kept_evidence import overview_of, records_of
from tasuki.workflows.resume import resume
from tasuki.workflows.wrapup.closing import wrap_up

_EVIDENCE_WAIT = 15.0
"""Clients give up on a call after a minute."""
Offset = Annotated[int, Field(ge=0, description="Where a long answer said to go on")]


def _json_rows(records: Iterable[object]) -> str:
    """A JSON array with a row on each line, so that a long answer is cut between rows."""
    return "[" + ",\n".join(json.dumps(record, ensure_ascii=False) for record in records) + "]"


class BriefTool(Tool):
    """Where this project's work stands: cases, the baton, due and open entries."""

    tool_name = "brief"
    reads_only = True

    def run(self, call: ToolCall) -> str:
        return brief(call.workspace, call.who).text


class WrapUpTool(Tool):
    """Before the session ends: what it recorded, what is unsaved, and where to put the rest."""

    tool_name = "wrapup"
    reads_only = True

    def run(self, call: ToolCall) -> str:
        return wrap_up(call.workspace, call.who).text


class MemoryRead(Tool):
    """list, cases: the open ones. changes: since query. search: words, archives too. show: one in full. resume: the checklist for taking a case up. evidence: what has happened since open entries were written."""  # noqa: E501

    tool_name = "memory_read"
    reads_only = True

    action: Literal["list", "cases", "search", "show", "resume", "evidence", "changes"]
    query: str = Field("", description="Search words, or an id")
    offset: Offset = 0

    def run(self, call: ToolCall) -> str:
        workspace = call.workspace
        if self.action in ("list", "cases"):
            return self._open(call)
        if self.action == "evidence":
            return page_of(self._evidence(workspace), self.offset)
        if self.action == "changes":
            rows = traced_changes(workspace, moment_of(self.query))
            return page_of(_json_rows(row.record() for row in rows), self.offset)
        self.need("query")
        if self.action == "search":
            loaded = read_for_search(workspace, self.query)
            return self._listed(call, loaded, search(loaded.documents, self.query), loaded.unreadable)
        if self.action == "show":
            entry = resolve(workspace, self.query)
            place = f"{entry.id} {entry.status} {entry.page.name}:{entry.line}{twin_note(entry)}"
            flags = evidence_flags(entry, evidence_of(workspace, entry, seconds=SHORT_WAIT))
            lines = [place, *(f"{flag.name}: {flag.reason}" for flag in flags), "", entry.text]
            return page_of("\n".join(lines), self.offset)
        case = find_case(workspace, self.query)
        prompt = resume(workspace, case, call.who.session if call.who else "").prompt
        claim_cases(workspace, call.who, [case.id])
        return page_of(prompt, self.offset)

    def _open(self, call: ToolCall) -> str:
        workspace = call.workspace
        if self.action == "cases":
            loaded = read_ledgers(workspace, workspace.ledger_files())
        else:
            loaded = read_memory(workspace)
        notes: list[object] = [*loaded.listing_problems, *entry_copy_problems(workspace)]
        entries = [entry for entry in loaded.entries if entry.status == OPEN]
        if self.action == "list" and (lists := lists_in_doubt(loaded.documents)):
            notes.append(t("discovery.in_doubt", count=len(lists)))
            entries = [item for one in lists for item in one.items]
        return self._listed(call, loaded, entries, notes)

    def _evidence(self, workspace: Workspace) -> str:
        if self.query:
            records = [row_named(workspace, self.query, seconds=_EVIDENCE_WAIT).record()]
        else:
            records = overview_of(workspace, records_of, seconds=_EVIDENCE_WAIT).shown
        return _json_rows(record | {"title": mask(str(record["title"]))} for record in records)

    def _listed(
        self, call: ToolCall, loaded: LoadedFiles, entries: Iterable[Entry], notes: Iterable[object]
    ) -> str:
        flag_context = call.workspace.flag_context()
        lines, file = list(map(str, notes)), None
        for entry in entries:
            if entry.page.path != file and call.workspace.file_origin(entry.page.path) is not FileOrigin.OWN:
                lines.append(f"{entry.page.name}:")
            file = entry.page.path
            lines.append(entry_line(entry, flags_of(entry, flag_context)))
        return page_of("\n".join(lines) or t("handoff.none"), self.offset)


class HandoffRead(Tool):
    """baton: one baton; without a name, that of this case or branch. stash: the text under an entry_key. list: all of both."""  # noqa: E501

    tool_name = "handoff_read"
    reads_only = True

    action: Literal["baton", "stash", "list"]
    name: str = Field("", description="A baton's name or case, or an entry_key")
    offset: Offset = 0

    def run(self, call: ToolCall) -> str:
        workspace = call.workspace
        if self.action == "baton":
            text = selection.baton_text(
                selection.find_baton(workspace, self.name, call.who), selection.cases_by_id(workspace)
            )
        elif self.action == "stash":
            self.need("name")
            text = find_stash(workspace, self.name).body
        else:
            batons, stashes = selection.read_batons(workspace).batons, selection.read_stashes(workspace)
            lines = [f"baton {selection.baton_label(baton.note)} {baton.headline}" for baton in batons]
            text = "\n".join(lines + [f"stash {selection.baton_label(stash)}" for stash in stashes])
        return page_of(text or t("handoff.none"), self.offset)
