"""Where a key goes. Keys come one at a time, so typing ahead of a dialog lands in the dialog."""

from collections.abc import Awaitable, Callable
from typing import Any
from unicodedata import normalize

from textual import events

from tasuki.base.messages import t
from tasuki.ui.actions import Action
from tasuki.ui.screen import ActionScreen
from tasuki.ui.text_boxes import TextBox

Input = events.Key | events.Paste


async def route(screen: ActionScreen, event: Input, edit: Callable[[str], Awaitable[object]]) -> None:
    """`edit` gives a key, such as backspace, to the focused text box's own bindings."""
    box, text = _box(screen), _text(event)
    if action := _action(screen, event):
        return await screen.perform(action)
    if box and text:
        box.type_text(text)
    elif isinstance(event, events.Paste):
        return None
    elif event.key == "ctrl+c" and screen.selections:
        await screen.copy_selection()
        return screen.clear_selection()
    elif event.key in ("ctrl+c", "ctrl+q"):
        return screen.app.exit()
    elif not box:
        return None if text.isascii() else screen.say(t("desk.ime_is_on"), "warning")
    elif event.key == "enter":
        box.type_text("\n")
    else:
        await edit(event.key)
    await screen.typed()


def _box(screen: ActionScreen) -> TextBox | None:
    return screen.focused if isinstance(screen.focused, TextBox) else None


def _action(screen: ActionScreen, event: Input) -> Action[Any] | None:
    text = _text(event)
    if isinstance(event, events.Paste) or (text and _box(screen)):
        return None
    return screen.action_for(normalize("NFKC", text).strip() or ("space" if text else event.key))


def _text(event: Input) -> str:
    """What the event types. Unlike `is_printable`, this knows the full-width space."""
    if isinstance(event, events.Paste):
        return event.text
    character = event.character or ""
    is_chord = event.key.startswith(("alt+", "ctrl+"))
    return "" if is_chord or character < " " or "\x7f" <= character <= "\x9f" else character
