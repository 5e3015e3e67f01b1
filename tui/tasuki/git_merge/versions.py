"""The three versions of a file, with one name for each piece in all of them."""

from itertools import pairwise
from typing import NamedTuple

from tasuki.git_merge.matching import Matching
from tasuki.git_merge.pieces import Name, Piece, cut
from tasuki.markdown.document import Document


class MergeVersion:
    def __init__(
        self, document: Document, pieces: list[Piece], names: list[Name], doubtful: set[Name]
    ) -> None:
        self.document = document
        self.doubtful = doubtful
        self.pieces = dict(zip(names, pieces, strict=True))
        self.following = dict(pairwise(names))
        self.heading_of = {
            name: names[piece.heading] for name, piece in self.pieces.items() if piece.heading is not None
        }

    def has_moved(self, name: Name, base: "MergeVersion") -> bool:
        """Whether it put the piece under another heading, and did not just clear the old heading away."""
        old = base.heading_of.get(name)
        return name in self.pieces and old in self.pieces and old != self.heading_of.get(name)


class MergeVersions(NamedTuple):
    base: MergeVersion
    ours: MergeVersion
    theirs: MergeVersion
    torn: set[Name]
    """Pieces that the sides put under different headings. Each place has a name of its own."""


def read_versions(base_document: Document, our_document: Document, their_document: Document) -> MergeVersions:
    old, mine, other = map(cut, (base_document, our_document, their_document))
    base = MergeVersion(base_document, old, Matching({}, old, []).names(), set())
    ours, theirs = _side(our_document, mine, other, base), _side(their_document, other, mine, base)
    torn = {
        name: (f"{name[0]} elsewhere", name[1]) for name in ours.pieces if _is_torn(name, base, ours, theirs)
    }
    if torn:
        theirs = MergeVersion(
            their_document, other, [torn.get(name, name) for name in theirs.pieces], theirs.doubtful
        )
    return MergeVersions(base, ours, theirs, {*torn, *torn.values()})


def _side(
    document: Document, pieces: list[Piece], other_side: list[Piece], base: MergeVersion
) -> MergeVersion:
    matching = Matching(base.pieces, pieces, other_side)
    return MergeVersion(document, pieces, matching.names(), matching.doubtful)


def _is_torn(name: Name, base: MergeVersion, ours: MergeVersion, theirs: MergeVersion) -> bool:
    if name not in theirs.pieces or ours.heading_of.get(name) == theirs.heading_of.get(name):
        return False
    if name not in base.pieces:
        return ours.pieces[name].group != theirs.pieces[name].group
    return ours.has_moved(name, base) and theirs.has_moved(name, base)
