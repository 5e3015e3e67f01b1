"""Where a key goes. Keys come one at a time, so typing ahead of a dialog lands in the dialog."""

from collections.abc import Awaitable, Callable
from unicodedata import normalize

from textual import events

from tasuki.base.messages import t
from tasuki.ui.screen import ActionScreen
from tasuki.ui.text_boxes import TextBox


async def route(
    screen: ActionScreen, event: events.Key | events.Paste, edit: Callable[[str], Awaitable[object]]
) -> None:
    """`edit` gives a key, such as backspace, to the focused text box's own bindings."""
    box = screen.focused if isinstance(screen.focused, TextBox) else None
    text = event.text if isinstance(event, events.Paste) else _typed(event)
    if box and text:
        box.type_text(text)
    elif isinstance(event, events.Paste):
        return None
    elif action := screen.action_for(normalize("NFKC", text).strip() or ("space" if text else event.key)):
        return await screen.perform(action)
    elif event.key in ("ctrl+c", "ctrl+q"):
        return screen.app.exit()
    elif not box:
        return None if text.isascii() else screen.say(t("desk.ime_is_on"), "warning")
    elif event.key == "enter":
        box.type_text("\n")
    else:
        await edit(event.key)
    screen.typed()


def _typed(event: events.Key) -> str:
    """The character that a key types. Unlike `is_printable`, this knows the full-width space."""
    character = event.character or ""
    is_chord = event.key.startswith(("alt+", "ctrl+"))
    return "" if is_chord or character < " " or "\x7f" <= character <= "\x9f" else character
