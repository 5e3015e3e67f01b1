"""Handoffs as rows, and in full."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.messages import t
from tasuki.handoff.batons import Baton, baton_of
from tasuki.handoff.notes import HandoffNote, earlier_versions
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.store.workspace import Workspace
from tasuki.ui.dialogs.menu import Choice
from tasuki.ui.lines import Line, brief, paragraphs, shown, wrap
from tasuki.workflows.handoff import selection

Kind = Literal["next", "baton", "file", "stash", "done"]
_ROLES: dict[Kind, str] = {
    "next": "success bold",
    "baton": "accent",
    "file": "",
    "stash": "muted",
    "done": "muted",
}


class Item(NamedTuple):
    kind: Kind
    note: HandoffNote
    path: Path
    """The present version's."""
    label: str
    kept: int
    warnings: tuple[str, ...] = ()
    back: int = 0


class Found(NamedTuple):
    items: list[Item]
    problems: list[str]


def read_items(workspace: Workspace) -> Found:
    """Each baton with its stashes below it, the next session's first."""
    batons, unreadable = selection.read_batons(workspace)
    stashes = {stash.name: stash for stash in selection.read_stashes(workspace)}
    cases = selection.cases_by_id(workspace)
    live = selection.unfinished(batons, cases)
    current = selection.current_baton(workspace, live, None)

    def kind_of(baton: Baton) -> Kind:
        if baton is current:
            return "next"
        if baton not in live:
            return "done"
        return "baton" if baton.parts else "file"

    items, unplaced = [], dict(stashes)
    for baton in sorted(batons, key=lambda baton: list(_ROLES).index(kind_of(baton))):
        warnings = [t("handoff.missing_stash", key=key) for key in baton.stash_keys if key not in stashes]
        if (case := cases.get(baton.note.case)) and at_gate(case):
            warnings.append(t("handoff.at_gate", gate=gate_of(case) or "?"))
        items.append(_item(kind_of(baton), baton.note, baton.headline, *warnings))
        items += [
            _item("stash", unplaced.pop(key), f"  {key}") for key in baton.stash_keys if key in unplaced
        ]
    items += [_item("stash", stash, key) for key, stash in unplaced.items()]
    return Found(items, list(map(str, unreadable)))


def _item(kind: Kind, note: HandoffNote, label: str, *warnings: str) -> Item:
    path = note.document.path
    return Item(kind, note, path, label, len(earlier_versions(path)), warnings)


def choices_of(items: list[Item]) -> list[Choice[Item]]:
    choices = []
    for item in items:
        badge = t(f"handoff.badge_{item.kind}"), _ROLES[item.kind]
        hint = f"{saved:%m-%d}" if (saved := item.note.saved) else ""
        choices.append(Choice(item, item.label, hint, badge, str(item.path), item.label.startswith("  ")))
    return choices


def item_lines(item: Item, width: int) -> Iterator[Line]:
    note = item.note
    if item.back:
        yield from paragraphs(t("handoff.version", back=item.back, kept=item.kept), width, "warning bold")
    elif item.kind in ("next", "done"):
        yield from paragraphs(t(f"handoff.is_{item.kind}"), width, _ROLES[item.kind].removesuffix(" bold"))
    for warning in item.warnings:
        yield from paragraphs(warning, width, "warning")
    baton = None if item.kind == "stash" else baton_of(note)
    parts = baton.parts if baton and baton.is_all_parts else {}
    for part, text in parts.items():
        yield [(f" {t(f'handoff.{part}')}", "accent bold")]
        yield from _text_lines(text, width, "  ", "bold" if part == "next" else "")
    if not parts:
        yield from _text_lines(note.body.strip("\n"), width, " ", "")
    yield []
    saved = note.saved
    facts = [f"{saved:%Y-%m-%d %H:%M}" if saved else "", note.author[:15], note.branch]
    facts.append(t("handoff.versions", count=item.kept) if item.kept and not item.back else "")
    for fact in filter(None, ("  ".join(filter(None, facts)), note.document.name)):
        yield from paragraphs(brief(fact), width, "muted")


def _text_lines(text: str, width: int, margin: str, roles: str) -> Iterator[Line]:
    for line in shown(text).split("\n"):
        look = "accent bold" if line.startswith("#") else roles
        yield from wrap([(line, look)], width - 1, [(margin, "")], len(margin) + 2 * line.startswith("- "))
