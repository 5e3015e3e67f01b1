"""Lessons for tests, and the hook events that make them fire."""

import pytest

from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.lessons.firing import fire

FORCE = {"trigger": "強制 push の直前", "wire": "before-command", "match": "git push --force"}


def note(name, body="本文です。", **keys):
    lines = "".join(f"{key}: {value}\n" for key, value in {"name": name, "type": "feedback", **keys}.items())
    return f"---\n{lines}---\n\n{body}\n"


class Shelf:
    def __init__(self, folder):
        self.folder = folder
        self.auto_memory = auto_memory_folder(folder.root)

    def add(self, stem, body="本文です。", *, name=None, where="memory", **keys):
        return self.folder.write(f"{where}/feedback_{stem}.md", note(name or stem, body, **keys))

    def audit(self):
        return self.folder.json("lessons", "audit")

    def funnel(self):
        audit = self.audit()
        return [audit[name] for name in ("total", "with_trigger", "wired", "fired_30d")]

    def row(self, title):
        (row,) = [row for row in self.audit()["lessons"] if title in row["title"]]
        return row | {"faults": [fault["code"] for fault in row["faults"]]}

    def event(self, name, session="one", **more):
        payload = {"hook_event_name": name, "session_id": session, "cwd": str(self.folder.root), **more}
        return fire(self.folder.root, payload)

    def tool(self, tool, given, **more):
        return self.event("PreToolUse", tool_name=tool, tool_input=given, **more)

    def shell(self, command, **more):
        return self.tool("Bash", {"command": command}, **more)

    def connect(self):
        hook = '[{"hooks": [{"type": "command", "command": "tasuki hook"}]}]'
        events = ", ".join(
            f'"{e}": {hook}' for e in ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop")
        )
        self.folder.write(".claude/settings.json", f'{{"hooks": {{{events}}}}}')


@pytest.fixture
def shelf(empty):
    return Shelf(empty)
