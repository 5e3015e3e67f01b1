"""Writing a new lesson or, if nothing says when to recall it, a knowledge note."""

from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import one_line, slug
from tasuki.base.verbs import Verb
from tasuki.lessons.index import add_line
from tasuki.lessons.places import PREFIX, is_lesson_name
from tasuki.lessons.wires import KEYS, WIRES, Wiring
from tasuki.markdown.entry import Page
from tasuki.markdown.front_matter import front_matter_text, key_line, written_keys
from tasuki.markdown.like_neighbours import front_matter_like, title_heading
from tasuki.markdown.source import Source
from tasuki.store.neighbours import read_neighbours
from tasuki.store.paths import lesson_id
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import names_in


def checked(wiring: Wiring) -> tuple[Wiring, list[str]]:
    """The wiring as it is written, and what it still lacks."""
    if wiring.wire.strip() and not wiring.kind:
        raise Refusal("entry.unknown_wire", wire=wiring.wire, wires=", ".join(WIRES))
    tidy = Wiring(one_line(wiring.trigger), wiring.kind, one_line(wiring.match))
    return tidy, [t("lessons.no_match", wire=tidy.wire)] if tidy.wire and not tidy.can_fire else []


def lesson_path(draft: Draft, title: str, wiring: Wiring, named: Path | None = None) -> Path:
    """The file that `write_lesson` would make."""
    stem = named.stem.removeprefix(PREFIX) if named else slug(title, "_")
    if not (wiring.trigger.strip() and wiring.wire.strip()):
        return knowledge_path(draft, stem)
    folder = draft.workspace.root / draft.workspace.settings.lessons
    hyphened = sum(1 if name[len(PREFIX) - 1] == "-" else -1 for name in _lesson_names(folder)) > 0
    name = f"{PREFIX}{stem}.md"
    return draft.unused(named or folder / (name.replace("_", "-") if hyphened else name))


def _lesson_names(folder: Path) -> list[str]:
    return [name for name in names_in(folder) if is_lesson_name(name) and name.lower().endswith(".md")]


def neighbouring_lessons(workspace: Workspace) -> list[Page]:
    folder = workspace.root / workspace.settings.lessons
    return read_neighbours(workspace, (folder / name for name in _lesson_names(folder)))


def write_lesson(
    draft: Draft, title: str, body: str, wiring: Wiring, named: Path | None = None
) -> tuple[Path, list[str]]:
    """The one rule for a new lesson. Returns the new file, and what to tell the person about it."""
    wiring, lacks = checked(wiring)
    path = lesson_path(draft, title, wiring, named)
    if not (wiring.trigger and wiring.wire):
        return write_knowledge(draft, path.stem, title, body, wiring), [t("entry.filed_as_knowledge")]
    draft.create(path, f"{_head(neighbouring_lessons(draft.workspace), path, title, wiring)}\n{body}")
    add_line(draft, path, title, wiring.trigger)
    return path, lacks


def _head(neighbours: list[Page], path: Path, title: str, wiring: Wiring) -> str:
    """The neighbours' front matter and title line, with the keys that every lesson needs."""
    values = {("name", "title"): title, ("description",): wiring.trigger, ("type",): "feedback"}
    values |= dict(zip(KEYS.values(), wiring, strict=True))
    by_name = {name: value for names, value in values.items() for name in names}
    front = front_matter_like(neighbours, lambda name, _: by_name.get(name)) or "---\n---\n"
    present = written_keys(Page(path, Source.decode(path.name, front.encode()), "other"))
    missing = (key_line(names[0], value) for names, value in values.items() if not present.keys() & names)
    is_titled = sum(bool(title_heading(page)) for page in neighbours) * 2 > len(neighbours)
    return front[: -len("---\n")] + "".join(missing) + "---\n" + (f"\n# {title}\n" if is_titled else "")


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
    return Summary(Verb.ADD_LESSON, f"{title[:80]} › {name}", (lesson_id(name),), tuple(notes))
