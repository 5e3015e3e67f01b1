"""Merging two versions of a file that grew from one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from tasuki.base.errors import Refusal
from tasuki.git_merge.options import Options
from tasuki.git_merge.order import merged_order
from tasuki.git_merge.outcomes import MergedPiece, outcome_of
from tasuki.git_merge.pieces import Name
from tasuki.git_merge.versions import MergeVersion, read_versions
from tasuki.markdown.document import Document
from tasuki.markdown.source import Source, Splice
from tasuki.store.layout import is_ledger_name

Item = TypeVar("Item")
_PLAIN = Options()


class Merged(NamedTuple):
    data: bytes
    clashes: int


def merge_file(
    path: Path, base_data: bytes, our_data: bytes, their_data: bytes, options: Options = _PLAIN
) -> Merged:
    """Refuses a version whose entries cannot be told apart for certain."""
    read = read_versions(*(_read(path, data) for data in (base_data, our_data, their_data)))
    base, ours, theirs = versions = read[:3]
    order = merged_order(*versions)
    outcomes = {name: found for name in order if not (found := outcome_of(name, read, options)).is_gone}
    for side in (ours, theirs):
        # A heading that one side cleared away is still needed by what the other side put under it.
        for name, heading in side.heading_of.items():
            is_put_there = name not in base.pieces or side.has_moved(name, base)
            if name in outcomes and is_put_there and heading not in outcomes:
                outcomes[heading] = MergedPiece(side.pieces[heading].text)
    names = [name for name in order if name in outcomes]
    form = _form_of(*(version.document.source for version in versions))
    chunks = [form.bom]
    for name, following in zip(names, [*names[1:], None], strict=False):
        text, raw, is_clash, _ = outcomes[name]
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
    if problems := document.structure_problems:
        raise Refusal("connect.by_line", cause=problems[0])
    return document


def _changed(base: Item, ours: Item, theirs: Item) -> Item:
    """The side that differs from the base; ours if both do."""
    return theirs if ours == base else ours


def _form_of(base: Source, ours: Source, theirs: Source) -> Source:
    """The version whose encoding and line ends the result has."""
    old, mine = ((source.codec, source.bom, source.newline) for source in (base, ours))
    return theirs if mine == old else ours


def _gap(name: Name, following: Name | None, versions: Sequence[MergeVersion]) -> str:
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


def _last_gap(version: MergeVersion) -> str:
    return next((piece.gap for piece in reversed(version.pieces.values())), "\n")
