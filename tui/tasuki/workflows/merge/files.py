"""Merging two versions of a file that grew from one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.source import Raw, Source, Splice
from tasuki.markdown.status import DONE
from tasuki.store.layout import is_ledger_name
from tasuki.workflows.merge.lines import field_key, merge_lines
from tasuki.workflows.merge.order import merged_order
from tasuki.workflows.merge.pieces import Name, Piece, Version

Value = TypeVar("Value")


class Merged(NamedTuple):
    data: bytes
    clashes: int


class _Outcome(NamedTuple):
    text: str
    raw: Raw | None = None
    is_clash: bool = False


def merge_file(
    path: Path, base_data: bytes, our_data: bytes, their_data: bytes, marker_size: int = 7
) -> Merged:
    """Refuses a version whose entries cannot be told apart for certain."""
    base = Version(_read(path, base_data))
    ours, theirs = (Version(_read(path, data), base) for data in (our_data, their_data))
    versions = base, ours, theirs
    order = merged_order(*versions)
    outcomes = {name: found for name in order if (found := _outcome(name, versions, marker_size))}
    for side in (ours, theirs):
        # A heading that one side cleared away is still needed by what the other side put under it.
        for name, heading in side.heading_of.items():
            if name in outcomes and name not in base.pieces and heading not in outcomes:
                outcomes[heading] = _Outcome(side.pieces[heading].text)
    names = [name for name in order if name in outcomes]
    form = _form_of(*(version.document.source for version in versions))
    chunks = [form.bom]
    for name, following in zip(names, [*names[1:], None], strict=False):
        text, raw, is_clash = outcomes[name]
        same_line_ends = raw and text.replace("\n", form.newline) == raw.data.decode(raw.codec)
        gap = _gap(name, following, versions) or ("\n" if is_clash else "")
        chunks += [
            form.encode(Splice(0, 0, text, raw=raw if same_line_ends else None)),
            form.encode(Splice(0, 0, gap)),
        ]
    return Merged(b"".join(chunks), sum(outcome.is_clash for outcome in outcomes.values()))


def _read(path: Path, data: bytes) -> Document:
    document = Document(
        path, Source.decode(str(path), data), "ledger" if is_ledger_name(path.as_posix()) else "memory"
    )
    for problem in document.structure_problems:
        raise Refusal("connect.by_line", cause=problem)
    return document


def _changed(base: Value, ours: Value, theirs: Value) -> Value:
    """The side that differs from the base; ours if both do."""
    return theirs if ours == base else ours


def _form_of(base: Source, ours: Source, theirs: Source) -> Source:
    """The version whose encoding and line ends the result has."""
    old, mine = ((source.codec, source.bom, source.newline) for source in (base, ours))
    return theirs if mine == old else ours


def _outcome(name: Name, versions: Sequence[Version], marker_size: int) -> _Outcome | None:
    base, ours, theirs = pieces = [version.pieces.get(name) for version in versions]
    old, mine, other = (piece and piece.text for piece in pieces)
    if mine == other or old in (mine, other):
        winner = theirs if mine == old != other else ours
        return winner and _Outcome(winner.text, winner.raw)
    if ours and theirs:
        if text := merge_lines(base.text, ours.text, theirs.text) if base else _added_twice(ours, theirs):
            return _Outcome(text)
    elif base and _only_finished(base, ours or theirs):
        return None  # Archived on one side, and done on the other.
    marks = [f"{'<' * marker_size} ours", "=" * marker_size, f"{'>' * marker_size} theirs"]
    return _Outcome("\n".join(filter(None, [marks[0], mine, marks[1], other, marks[2]])), is_clash=True)


def _added_twice(ours: Piece, theirs: Piece) -> str | None:
    """A heading gets both sides' lines. An entry may differ only by being done."""
    if ours.entry:
        if _only_finished(ours, theirs):
            return theirs.text
        return ours.text if _only_finished(theirs, ours) else None
    heading = ours.text.partition("\n")[0]
    return merge_lines(heading, ours.text, theirs.text) if ours.key.startswith("#") else None


def _only_finished(before: Piece, after: Piece | None) -> bool:
    def substance(piece: Piece) -> list[str]:
        lines = piece.body.split("\n")
        return [piece.key, *(line for line in lines if field_key(line) not in ("status", "updated"))]

    return bool(
        after and after.entry and after.entry.status == DONE and substance(before) == substance(after)
    )


def _gap(name: Name, following: Name | None, versions: Sequence[Version]) -> str:
    """What a version has between these two pieces, else what suits them."""
    if following is None:
        return _changed(*map(_last_gap, versions))
    base, ours, theirs = (
        v.pieces[name].gap if v.following.get(name) == following else None for v in versions
    )
    if gap := _changed(base, ours, theirs) or ours or theirs:
        return gap
    entries = [next(v.pieces[n].entry for v in versions if n in v.pieces) for n in (name, following)]
    return "\n" if all(entry and entry.shape == "item" for entry in entries) else "\n\n"


def _last_gap(version: Version) -> str:
    return next((piece.gap for piece in reversed(version.pieces.values())), "\n")
