"""Writing a new lesson or, if nothing says when to recall it, a knowledge note."""

from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import one_line, slug
from tasuki.base.verbs import Verb
from tasuki.lessons.index import add_line
from tasuki.lessons.places import PREFIX
from tasuki.lessons.records import id_of
from tasuki.lessons.wires import WIRES, Wiring
from tasuki.markdown.front_matter import front_matter_text
from tasuki.store.plan import Draft, Summary


def checked(wiring: Wiring) -> tuple[Wiring, list[str]]:
    """The wiring as it is written, and what it still lacks."""
    if wiring.wire.strip() and not wiring.kind:
        raise Refusal("entry.unknown_wire", wire=wiring.wire, wires=", ".join(WIRES))
    tidy = Wiring(one_line(wiring.trigger), wiring.kind, one_line(wiring.match))
    return tidy, [t("lessons.no_match", wire=tidy.wire)] if tidy.wire and not tidy.can_fire else []


def write_lesson(
    draft: Draft, title: str, body: str, wiring: Wiring, path: Path | None = None
) -> tuple[Path, list[str]]:
    """The one rule for a new lesson. Returns the new file, and what to tell the person about it."""
    workspace = draft.workspace
    wiring, lacks = checked(wiring)
    stem = path.stem.removeprefix(PREFIX) if path else slug(title, "_")
    if not (wiring.trigger and wiring.wire):
        return write_knowledge(draft, stem, title, body, wiring), [t("entry.filed_as_knowledge")]
    lesson = draft.unused(path or workspace.root / workspace.settings.lessons / f"{PREFIX}{stem}.md")
    front = front_matter_text(
        {"name": title, "description": wiring.trigger, "type": "feedback", **wiring._asdict()}
    )
    draft.create(lesson, f"{front}\n{body}")
    add_line(draft, lesson, title, wiring.trigger)
    return lesson, lacks


def knowledge_path(draft: Draft, stem: str) -> Path:
    return draft.unused(draft.workspace.root / draft.workspace.settings.knowledge / f"{stem}.md")


def write_knowledge(draft: Draft, stem: str, title: str, body: str, wiring: Wiring) -> Path:
    note = knowledge_path(draft, stem)
    front = front_matter_text({"name": title, "type": "knowledge", **wiring._asdict()})
    draft.create(note, f"{front}\n{body}")
    return note


def plan_add_lesson(draft: Draft, title: str, body: str, wiring: Wiring) -> Summary:
    if not (title := one_line(title)):
        raise Refusal("lessons.no_title")
    path, notes = write_lesson(draft, title, f"{body.strip() or title}\n", wiring)
    name = draft.workspace.name_of(path)
    return Summary(Verb.ADD_LESSON, f"{title[:80]} › {name}", (id_of(name),), tuple(notes))
