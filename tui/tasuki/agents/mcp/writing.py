"""The tools that write, through the same planners as the commands. None opens a gate or approves anything."""

from typing import Literal

from pydantic import Field

from tasuki.agents.mcp.tool import Tool, ToolCall
from tasuki.base.errors import Refusal
from tasuki.concepts.proposals import plan_propose
from tasuki.handoff.batons import BatonPart, listed
from tasuki.ledger import plans
from tasuki.lessons.new import plan_add_lesson
from tasuki.lessons.wires import WIRES, Wiring
from tasuki.markdown.done_notes import CloseReason
from tasuki.markdown.status import DONE, OPEN
from tasuki.memory.add import NewEntry, plan_add
from tasuki.store.plan import Draft, Summary
from tasuki.store.search import resolve
from tasuki.workflows.changes.revert import restorer
from tasuki.workflows.entries.cases import find_case, plan_finish
from tasuki.workflows.entries.compact import plan_compact_all
from tasuki.workflows.entries.endings import Ending, survivor_named
from tasuki.workflows.entries.marking import plan_done, plan_reopen, plan_snooze, snooze_day
from tasuki.workflows.entries.setting import Settable, plan_set
from tasuki.workflows.handoff.plans import plan_put, plan_save


class MemoryAdd(Tool):
    """Record unfinished work, a failure to learn from or an open question in working memory."""

    tool_name = "memory_add"

    title: str
    kind: str = Field("", description="未完了タスク, 失敗学習, ADR候補 or 調査保留, or what the file uses")
    background: str
    next: str = Field(description="The next action, with a date if it has one")
    promote_to: str = Field("", description="Where it belongs once settled")

    def run(self, call: ToolCall) -> str:
        return call.commit(lambda draft: plan_add(draft, NewEntry(**self.model_dump())))


class MemoryUpdate(Tool):
    """Finish, reopen, snooze or restore an entry, or set a field. compact archives all done entries."""

    tool_name = "memory_update"

    action: Literal["done", "reopen", "snooze", "set", "restore", "compact"]
    id: str = ""
    text: str = Field("", description="done: a note. snooze: a date. set: the value")
    field: Literal["", Settable] = ""
    reason: Literal["", CloseReason] = ""
    by: str = Field("", description="done: the id that stays")

    def run(self, call: ToolCall) -> str:
        return call.commit(self._plan)

    def _plan(self, draft: Draft) -> Summary:
        if self.action == "compact":
            return plan_compact_all(draft)
        self.need("id")
        if self.action == "restore":
            return restorer(draft.workspace, self.id)(draft)
        status = DONE if self.action == "reopen" else OPEN
        refs = [resolve(draft.workspace, self.id, fits=lambda entry: entry.status == status).ref]
        match self.action:
            case "snooze":
                return plan_snooze(draft, refs, snooze_day(self.text))
            case "done":
                by = survivor_named(draft.workspace, self.by)
                return plan_done(draft, refs, Ending(self.text, self.reason or None, by))
            case "set":
                if not self.field:
                    raise Refusal("hook.needs", names="field")
                return plan_set(draft, refs[0], self.field, self.text)
            case "reopen":
                return plan_reopen(draft, refs)


class CaseUpdate(Tool):
    """Start a case in the ledger, set its next step, stop it at a human gate, or finish it. Only a person opens a gate."""  # noqa: E501

    tool_name = "case_update"

    action: Literal["start", "next", "gate", "done"]
    id: str = Field(description="For start, a short name")
    text: str = Field("", description="The next step, or what the gate waits for")
    gate: Literal["approval", "send", "reply"] = "approval"

    def run(self, call: ToolCall) -> str:
        return call.commit(self._plan)

    def _plan(self, draft: Draft) -> Summary:
        if self.action == "start":
            return plans.plan_start(draft, self.id, self.text)
        ref = find_case(draft.workspace, self.id).ref
        if self.action == "gate":
            return plans.plan_gate(draft, ref, self.gate, self.text)
        return plans.plan_next(draft, ref, self.text) if self.action == "next" else plan_finish(draft, ref)


class LessonAdd(Tool):
    """Keep a lesson, with the scene in which it must be recalled."""

    tool_name = "lesson_add"

    title: str
    body: str
    trigger: str = Field(description="The scene, in words")
    wire: str = Field(json_schema_extra={"enum": list(WIRES)})
    match: str = Field("", description="Words or globs that mark the scene")

    def run(self, call: ToolCall) -> str:
        wiring = Wiring(self.trigger, self.wire, self.match)
        return call.commit(lambda draft: plan_add_lesson(draft, self.title, self.body, wiring))


class ConceptPropose(Tool):
    """Propose a rule for the whole team. A person decides on it."""

    tool_name = "concept_propose"

    title: str
    body: str

    def run(self, call: ToolCall) -> str:
        return call.commit(lambda draft: plan_propose(draft, self.title, self.body, str(call.who or "")))


class BatonSave(Tool):
    """Save the short note that the next session reads first. Logs, failed attempts and lists go into a stash. No secrets."""  # noqa: E501

    tool_name = "baton_save"

    goal: str
    state: str
    next: str
    decisions: list[str] = Field([])
    blockers: list[str] = Field([])
    validation: str = ""
    stash: list[str] = Field([], description="entry_keys that were put before")
    case: str = Field("", description="By default, the one that this session holds")
    topic: str = Field("", description="Tells parallel work without a case apart")

    def run(self, call: ToolCall) -> str:
        parts: dict[BatonPart, str] = {
            "goal": self.goal,
            "state": self.state,
            "next": self.next,
            "validation": self.validation,
        }
        parts |= {"decisions": listed(self.decisions), "blockers": listed(self.blockers)}
        return call.commit(lambda d: plan_save(d, parts, self.stash, self.case, self.topic, call.who))


class StashPut(Tool):
    """Keep long detail under an entry_key, for a baton to name. No secrets."""

    tool_name = "stash_put"

    entry_key: str
    text: str
    case: str = ""

    def run(self, call: ToolCall) -> str:
        return call.commit(lambda draft: plan_put(draft, self.entry_key, self.text, self.case, call.who))
