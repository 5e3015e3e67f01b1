"""What becomes of one piece: a side's text, both sides' changes, nothing, or a conflict."""

from pathlib import Path
from typing import NamedTuple

from tasuki.git_merge.lines import merge_lines, without_times
from tasuki.git_merge.options import Options
from tasuki.git_merge.pieces import Name, Piece
from tasuki.git_merge.versions import MergeVersion, MergeVersions
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import value_span
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.source import Raw, Source
from tasuki.markdown.status import DONE


class MergedPiece(NamedTuple):
    text: str
    raw: Raw | None = None
    is_clash: bool = False
    is_gone: bool = False


_GONE = MergedPiece("", is_gone=True)


def outcome_of(name: Name, versions: MergeVersions, options: Options) -> MergedPiece:
    base, ours, theirs = (version.pieces.get(name) for version in versions[:3])
    if name in versions.torn:
        favoured = ours if options.favour == "ours" else theirs
        is_settled = options.favour and not _is_gated(ours or theirs)
        return _taken(favoured) if is_settled else _clash(None, ours, theirs, options)
    old, mine, other = (piece and piece.text for piece in (base, ours, theirs))
    is_contested = _is_contested_move(name, versions)
    if (mine == other or old in (mine, other)) and not is_contested:
        return _taken(theirs if mine == old != other else ours)
    result = None if is_contested and ours and theirs else _joined(name, versions, options)
    # Under two dates they may be two entries, of which neither must be dropped.
    if result is None and options.favour and not (ours and theirs and ours.stamp != theirs.stamp):
        result = _taken(ours if options.favour == "ours" else theirs)
    # Not even `-X ours` takes a case off the gate that the other side has brought it to.
    gated = [side for side in (ours, theirs) if side and side.text != old and _is_gated(side)]
    if result is None or not all(_keeps_gate(result.text, side, base) for side in gated):
        return _clash(base, ours, theirs, options)
    return result


def _is_contested_move(name: Name, versions: MergeVersions) -> bool:
    """Whether one side moved a piece that the other removed, or may have replaced with another."""
    base, ours, theirs, _ = versions
    for mover, other in ((ours, theirs), (theirs, ours)):
        if mover.has_moved(name, base):
            piece = other.pieces.get(name)
            if piece is None or piece.key not in (base.pieces[name].key, mover.pieces[name].key):
                return True
    return False


def _taken(piece: Piece | None) -> MergedPiece:
    return MergedPiece(piece.text, piece.raw) if piece else _GONE


def _joined(name: Name, versions: MergeVersions, options: Options) -> MergedPiece | None:
    """For a piece that both sides have changed. None if the changes clash."""
    base, ours, theirs = (version.pieces.get(name) for version in versions[:3])
    if not base:
        assert ours and theirs
        text = _added_twice(ours, theirs, options)
    elif name in versions.ours.doubtful or name in versions.theirs.doubtful:
        text = None
    elif ours and theirs:
        text = merge_lines(base.text, ours.text, theirs.text, options.favour)
    else:
        remover = versions.theirs if ours else versions.ours
        return _GONE if _only_finished(base, ours or theirs) and not _still_has(remover, base) else None
    return None if text is None else MergedPiece(text)


def _added_twice(ours: Piece, theirs: Piece, options: Options) -> str | None:
    """A heading gets both sides' lines. An entry that is done on one side may be reopened on the other."""
    if ours.entry:
        is_same = without_times(ours.text) == without_times(theirs.text) and ours.status == DONE
        return min(ours.text, theirs.text) if is_same and _only_finished(ours, theirs) else None
    heading = ours.text.partition("\n")[0]
    return merge_lines(heading, ours.text, theirs.text, options.favour) if ours.key.startswith("#") else None


def _only_finished(before: Piece, after: Piece | None) -> bool:
    if not (before.entry and after and after.entry and after.status == DONE) or _is_gated(before):
        return False
    return before.key == after.key and _substance(before.entry) == _substance(after.entry)


def _substance(entry: Entry) -> str:
    """What is below its first line, without the values that finishing it changes."""
    text, position, kept = entry.page.text, entry.body, []
    for start, end in sorted(filter(None, (value_span(entry, key) for key in ("status", "updated")))):
        if start >= position:
            kept.append(text[position:start])
            position = start + len(text[start:end].partition("\n")[0])
    return "".join([*kept, text[position : entry.end]]).rstrip()


def _still_has(side: MergeVersion, piece: Piece) -> bool:
    """Whether a piece that seems gone is there in another form, or has a twin that it may be taken for."""
    has_twin = any(other.key == piece.key for other in side.pieces.values())
    return has_twin or f" {piece.key.partition(' ')[2]}\n" in f"{side.document.text}\n"


def _is_gated(piece: Piece | None) -> bool:
    return bool(piece and piece.entry and at_gate(piece.entry))


def _keeps_gate(text: str, side: Piece, base: Piece | None) -> bool:
    """Whether the merged text still waits, and for what `side` named, if it named anything new."""
    assert side.entry
    entries = Document(Path("ledger.md"), Source("", text.encode(), text, "utf_8", b""), "ledger").entries
    gate = gate_of(side.entry)
    is_new = not (base and base.entry and gate_of(base.entry) == gate)
    return any(
        at_gate(entry)
        and (entry.status != DONE or side.status == DONE)
        and (gate_of(entry) == gate or not is_new)
        for entry in entries
    )


def _clash(base: Piece | None, ours: Piece | None, theirs: Piece | None, options: Options) -> MergedPiece:
    size = options.marker_size
    lines = [f"{'<' * size} ours", ours and ours.text]
    if options.shows_base:
        lines += [f"{'|' * size} base", base and base.text]
    lines += ["=" * size, theirs and theirs.text, f"{'>' * size} theirs"]
    return MergedPiece("\n".join(filter(None, lines)), is_clash=True)
