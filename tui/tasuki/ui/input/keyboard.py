"""What a key event means, with an IME or without."""

from unicodedata import normalize

from textual import events


def key_name(event: events.Key) -> str:
    """As an action names it. A full-width letter is the plain one."""
    text = typed_text(event)
    return normalize("NFKC", text).strip() or ("space" if text else event.key)


def typed_text(event: events.Key | events.Paste) -> str:
    """What the event types. Unlike `is_printable`, this knows the full-width space."""
    if isinstance(event, events.Paste):
        return event.text
    character = event.character or ""
    is_chord = event.key.startswith(("alt+", "ctrl+"))
    return "" if is_chord or character < " " or "\x7f" <= character <= "\x9f" else character
