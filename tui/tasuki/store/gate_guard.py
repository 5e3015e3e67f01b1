"""No change by an agent takes a case off its human gate, whichever planner or reversal made it."""

from tasuki.base.errors import Refusal
from tasuki.base.text import one_line
from tasuki.clients.actor import agent_variable, current_actor
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of, left_gates
from tasuki.markdown.source import Source
from tasuki.store.changes.hunks import FileChange
from tasuki.store.paths import HANDOFF_FOLDER
from tasuki.store.workspace import Workspace


def refuse_agents(case: Entry) -> None:
    if current_actor().is_agent:
        gate = one_line(gate_of(case) or "?")
        raise Refusal("ledger.gate_by_agent", title=case.title, gate=gate, sign=agent_variable() or "MCP")


def guard_gates(workspace: Workspace, change: FileChange, base: bytes | None) -> None:
    path = change.path
    if base is None or not current_actor().is_agent:
        return
    # Archives and handoff notes hold only copies, at which nobody waits.
    if workspace.layout.is_archive(path) or path.is_relative_to(workspace.root / HANDOFF_FOLDER):
        return
    before = workspace.parse(path, base)
    if any(map(at_gate, before.entries)):
        after = Document(path, Source.decode(before.name, change.apply(base)), before.page.role, before)
        for case in left_gates(before, after):
            refuse_agents(case)
