"""What every tool has: a schema made from its fields, and one way to carry out a plan."""

import json
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.clients.actor import Caller
from tasuki.store.plan import Planner
from tasuki.store.transactions import commit
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.baseline import catch_up
from tasuki.workflows.handoff.case_claims import record_session_write

PAGE = 12_000
"""Characters in one answer. Claude Code takes 25,000 tokens, and Japanese can need two for each."""


class ToolCall(NamedTuple):
    workspace: Workspace
    who: Caller | None

    def commit(self, planner: Planner) -> str:
        plan = commit(self.workspace, planner)
        catch_up(self.workspace)
        record_session_write(self.workspace, plan, self.who)
        summary, files = plan.summary, [self.workspace.name_of(step.change.path) for step in plan.steps]
        answer = {"id": next(iter(summary.ids), None), "did": summary.describe(), "files": files}
        return json.dumps(
            answer | {"root": str(self.workspace.root), "notes": summary.notes}, ensure_ascii=False
        )


class Tool(BaseModel):
    """A subclass's docstring is its description, and its fields are its arguments."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    tool_name: ClassVar[str]
    reads_only: ClassVar[bool] = False

    def run(self, call: ToolCall) -> str:
        raise NotImplementedError

    def need(self, *names: str) -> None:
        if missing := [name for name in names if not getattr(self, name).strip()]:
            raise Refusal("hook.needs", names=", ".join(missing))

    @classmethod
    def input_schema(cls) -> dict[str, Any]:
        """Every session pays for these bytes, so what says nothing to a model is left out."""
        schema = cls.model_json_schema()
        properties = {
            name: {key: value for key, value in field.items() if key not in ("title", "default")}
            for name, field in schema["properties"].items()
        }
        required = {"required": schema["required"]} if "required" in schema else {}
        return {"type": "object", "properties": properties, **required}


def page_of(text: str, offset: int) -> str:
    text = mask(text)  # Before it is cut: half a key is no longer recognised.
    end = offset + PAGE
    if end >= len(text):
        return text[offset:]
    end = text.rfind("\n", offset + PAGE // 2, end) + 1 or end
    return f"{text[offset:end]}\n{t('hook.next_page', offset=end, total=len(text))}"
