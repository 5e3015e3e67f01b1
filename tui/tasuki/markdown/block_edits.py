"""Splices that add and remove whole entries."""

from collections.abc import Sequence

from tasuki.markdown.dates import When
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import FieldStyle, content_end, fields_of, style_of
from tasuki.markdown.source import Splice, line_end


def remove(entry: Entry) -> Splice:
    return Splice(entry.start, entry.end, "")


def moved(entry: Entry, position: int) -> Splice:
    """The entry's own bytes, to be put at `position` of another file."""
    return Splice(position, position, entry.text, raw=entry.page.source.raw(entry.start, entry.end))


def padding(before: str, *, blank_line: bool) -> str:
    """The newlines to add to `before` so that what follows starts a line, or a paragraph."""
    if not before:
        return ""
    ending = len(before[-2:]) - len(before[-2:].rstrip("\n"))
    return "\n" * max(0, 1 + blank_line - ending)


def place(document: Document, block: Splice, *, loose: bool = True) -> list[Splice]:
    """`block` with the line ends and blank lines that set it apart. Unless `loose`, as few as will do."""
    at = block.start
    before = padding(document.text[max(0, at - 2) : at], blank_line=loose)
    after = padding(
        block.text, blank_line=(loose and at < len(document.text)) or document.text.startswith("#", at)
    )
    return set_apart(document, before, block, after)


def set_apart(document: Document, before: str, block: Splice, after: str) -> list[Splice]:
    """`block` between `before` and `after`, and any blank line without which it would join a neighbour."""
    from tasuki.markdown.gaps import gap_between  # Late: the hooks load this module, and add nothing.

    at, text = block.start, document.text
    before += gap_between(text[:at] + before, block.text)
    after += gap_between(text[:at] + before + block.text + after, text[at : line_end(text, at)])
    return [splice for splice in (Splice(at, at, before), block, Splice(at, at, after)) if splice.text]


def append(document: Document, text: str, *, loose: bool = True) -> list[Splice]:
    end = len(document.text)
    return place(document, Splice(end, end, text), loose=loose)


def neighbour(document: Document, peers: Sequence[Entry], *, newest_first: bool) -> tuple[Entry, bool] | None:
    """The peer at the file's newest end, and whether a new entry goes before it."""
    if not peers:
        return None
    on_top = newest_first if document.order == "undated" else document.order == "newest_first"
    return (peers[0] if on_top else peers[-1]), on_top


def add_beside(document: Document, text: str, beside: tuple[Entry, bool] | None) -> list[Splice]:
    """Add a new entry next to a peer, divided from it as the file's entries are from each other."""
    if beside is None:
        return append(document, text)
    peer, on_top = beside
    at = peer.start if on_top else peer.end
    for damage in document.page.outline.damage:
        if damage.code == "conflict" and damage.start < at <= damage.end:  # Taking one side would drop it.
            at = damage.start if on_top else min(damage.end + 1, len(document.text))
    if rule := document.text[content_end(peer) : peer.end].strip():
        text += f"\n{rule}\n"
    return place(document, Splice(at, at, text), loose=peer.shape != "item")


def position_by_date(document: Document, peers: Sequence[Entry], when: When | None) -> int:
    """Where an entry of that date belongs among `peers`, in the file's own direction."""
    if not peers:
        return len(document.text)
    if when:
        rising = document.order != "newest_first"
        for peer in peers:
            if (other := peer.when) and (
                other.instant > when.instant if rising else other.instant < when.instant
            ):
                return peer.start
    return peers[-1].end


def record_text(
    heading: str, values: dict[str, tuple[str, str]], model: Entry | None, style: FieldStyle, *, spaced: bool
) -> str:
    """A heading and its fields ({key: (label, value)}), with the model's level, labels, order and style."""
    level = 2
    if model:
        level = model.level
        known = [field for field in fields_of(model) if field.key in values]
        if known:
            style = style_of(model, known[0])
            spaced = model.page.text.startswith("\n\n", model.body)
        values = values | {f.key: (f.label, values[f.key][1]) for f in known if f.key}
        if len(order := dict.fromkeys(field.key for field in known if field.key)) == len(values):
            values = {key: values[key] for key in order}
    lines = [
        f"{'#' * level} {heading}",
        *([""] if spaced else []),
        *(style.line(*pair) for pair in values.values()),
    ]
    return "\n".join(lines) + "\n"
