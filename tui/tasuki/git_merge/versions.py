"""The three versions of a file, with one name for each piece in all of them."""

from itertools import pairwise
from typing import NamedTuple

from tasuki.git_merge.matching import Matching
from tasuki.git_merge.pieces import Name, Piece, cut
from tasuki.markdown.document import Document


class Version:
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

    def has_moved(self, name: Name, base: "Version") -> bool:
        """Whether it put the piece under another heading, and did not just clear the old heading away."""
        old = base.heading_of.get(name)
        return name in self.pieces and old in self.pieces and old != self.heading_of.get(name)


class Versions(NamedTuple):
    base: Version
    ours: Version
    theirs: Version
    torn: set[Name]
    """Pieces that the sides put under different headings. Each place has a name of its own."""


def read_versions(base_document: Document, our_document: Document, their_document: Document) -> Versions:
    old, mine, other = map(cut, (base_document, our_document, their_document))
    base = Version(base_document, old, Matching({}, old, []).names(), set())
    ours, theirs = _side(our_document, mine, other, base), _side(their_document, other, mine, base)
    torn = {
        name: (f"{name[0]} elsewhere", name[1]) for name in ours.pieces if _is_torn(name, base, ours, theirs)
    }
    if torn:
        theirs = Version(
            their_document, other, [torn.get(name, name) for name in theirs.pieces], theirs.doubtful
        )
    return Versions(base, ours, theirs, {*torn, *torn.values()})


def _side(document: Document, pieces: list[Piece], other_side: list[Piece], base: Version) -> Version:
    matching = Matching(base.pieces, pieces, other_side)
    return Version(document, pieces, matching.names(), matching.doubtful)


def _is_torn(name: Name, base: Version, ours: Version, theirs: Version) -> bool:
    if name not in theirs.pieces or ours.heading_of.get(name) == theirs.heading_of.get(name):
        return False
    if name not in base.pieces:
        return ours.pieces[name].group != theirs.pieces[name].group
    return ours.has_moved(name, base) and theirs.has_moved(name, base)
