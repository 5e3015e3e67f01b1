"""Handoffs as rows, and in full."""

from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.desk_state.handoffs import HandoffItem, HandoffKind
from tasuki.handoff.batons import baton_of
from tasuki.ui.drawing.lines import StyledLine, paragraphs, safe_line, safe_text, wrap
from tasuki.ui.widgets.menu import Choice

_ROLES: dict[HandoffKind, str] = {
    "next": "success bold",
    "baton": "accent",
    "file": "",
    "stash": "muted",
    "done": "muted",
}


def choices_of(items: list[HandoffItem]) -> list[Choice[HandoffItem]]:
    choices = []
    for item in items:
        badge = t(f"handoff.badge_{item.kind}"), _ROLES[item.kind]
        hint = f"{saved:%m-%d}" if (saved := item.note.saved) else ""
        choices.append(Choice(item, item.label, hint, badge, str(item.path), item.label.startswith("  ")))
    return choices


def item_lines(item: HandoffItem, width: int) -> Iterator[StyledLine]:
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
        yield from paragraphs(safe_line(fact), width, "muted")


def _text_lines(text: str, width: int, margin: str, roles: str) -> Iterator[StyledLine]:
    for line in safe_text(text).split("\n"):
        look = "accent bold" if line.startswith("#") else roles
        yield from wrap([(line, look)], width - 1, [(margin, "")], len(margin) + 2 * line.startswith("- "))
