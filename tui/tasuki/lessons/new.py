"""Writing a new lesson or, if nothing says when to recall it, a knowledge note."""

from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import one_line, slug
from tasuki.markdown.block_edits import append, place
from tasuki.markdown.front_matter import front_matter_text
from tasuki.markdown.links import markdown_link
from tasuki.markdown.source import Splice
from tasuki.store.plan import Draft

WIRES = ("session-start", "prompt", "before-command", "before-edit", "wrap-up", "skill")
PREFIX = "feedback_"
INDEX = "MEMORY.md"


class Wiring(NamedTuple):
    trigger: str = ""
    """The scene in which to recall the lesson, in words."""
    wire: str = ""
    match: str = ""


def write_lesson(
    draft: Draft, title: str, body: str, wiring: Wiring, path: Path | None = None
) -> tuple[Path, list[str]]:
    """Returns the new file, and what to tell the person about it."""
    workspace = draft.workspace
    if wiring.wire and wiring.wire not in WIRES:
        raise Refusal("entry.unknown_wire", wire=wiring.wire, wires=", ".join(WIRES))
    stem = path.stem.removeprefix(PREFIX) if path else slug(title, "_")
    if not (wiring.trigger.strip() and wiring.wire):
        note = draft.unused(workspace.root / workspace.settings.knowledge / f"{stem}.md")
        front = front_matter_text({"name": title, "type": "knowledge", "trigger": wiring.trigger})
        draft.create(note, f"{front}\n{body}")
        return note, [t("entry.filed_as_knowledge")]
    lesson = draft.unused(path or workspace.root / workspace.settings.lessons / f"{PREFIX}{stem}.md")
    front = front_matter_text(
        {"name": title, "description": wiring.trigger, "type": "feedback", **wiring._asdict()}
    )
    draft.create(lesson, f"{front}\n{body}")
    _index(draft, lesson, title, wiring.trigger)
    return lesson, []


def _index(draft: Draft, lesson: Path, title: str, hook: str) -> None:
    index = draft.read(lesson.with_name(INDEX))
    line = f"- {markdown_link(title, index.path, lesson)} — {one_line(hook)}\n"
    items = [entry for entry in index.entries if entry.shape == "item"]
    last = [item for item in items if PREFIX in item.head.text][-1:]
    if last:
        draft.edit(index, place(index, Splice(last[0].end, last[0].end, line), loose=False))
    else:
        ends_in_list = index.text.rstrip("\n").rpartition("\n")[2].startswith(("- ", "* "))
        draft.edit(index, append(index, line, loose=not ends_in_list))
