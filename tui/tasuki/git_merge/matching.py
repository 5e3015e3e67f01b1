"""Telling which piece of the base each piece of a side has grown from."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher

from tasuki.git_merge.pieces import Name, Piece
from tasuki.markdown.status import DONE

_ALIKE = 0.6

# From the surest sign that two pieces are one to the weakest. The last finds a retitled entry by its time.
_SIGNS: tuple[Callable[[Piece], Hashable], ...] = (
    lambda piece: (piece.key, piece.body, piece.group, piece.twins),
    lambda piece: (piece.key, piece.body, piece.group, piece.key_before),
    lambda piece: (piece.key, piece.body, piece.group, piece.key_after),
    lambda piece: (piece.key, piece.text, piece.group),
    lambda piece: (piece.key, piece.body, piece.group),
    lambda piece: (piece.key, piece.body),
    lambda piece: piece.key,
    lambda piece: ":" in (piece.stamp or "") and piece.body and (piece.stamp, piece.body),
)


class Matching:
    def __init__(self, base: dict[Name, Piece], pieces: list[Piece], other_side: list[Piece]) -> None:
        self._base, self._pieces = base, pieces
        self._gone = dict(base)
        self._untouched = {(piece.text, piece.group) for piece in other_side}
        self._names: dict[int, Name] = {}
        self.doubtful: set[Name] = set()
        """Pieces that may have been reworded, or removed for another. Nothing is merged into them."""
        self._match_by_signs()
        # What both sides have added under one title is one addition, whatever it looks like.
        added_by_both = {piece.key for piece in other_side} - {piece.key for piece in base.values()}
        new = [
            at for at, piece in enumerate(pieces) if at not in self._names and piece.key not in added_by_both
        ]
        self._match_by_wording(new)
        for direction in (1, -1):
            self._match_by_place(set(new) - set(self._names), direction)
        self._doubt_the_rest([pieces[at] for at in self._new_or_doubtful()])

    def names(self) -> list[Name]:
        numbers = Counter(key for key, _ in self._base)
        names: list[Name] = []
        for at, piece in enumerate(self._pieces):
            if at in self._names:
                names.append(self._names[at])
                continue
            # The same undated item added under two headings is two items.
            is_local = self._base and piece.heading is not None and not piece.stamp
            key = f"{piece.key} in {names[piece.heading or 0]}" if is_local else piece.key
            names.append((key, numbers[key]))
            numbers[key] += 1
        return names

    def _pair(self, at: int, name: Name, *, is_sure: bool) -> None:
        self._names[at] = name
        del self._gone[name]
        if not is_sure:
            self.doubtful.add(name)

    def _match_by_signs(self) -> None:
        for sign in _SIGNS:
            waiting: defaultdict[Hashable, deque[Name]] = defaultdict(deque)
            for name, piece in self._gone.items():
                waiting[sign(piece)].append(name)
            for at, piece in enumerate(self._pieces):
                if at not in self._names and (mark := sign(piece)) and waiting.get(mark):
                    self._pair(at, waiting[mark].popleft(), is_sure=True)

    def _match_by_wording(self, new: list[int]) -> None:
        for _, at, name in sorted(self._likenesses(new), key=lambda found: -found[0]):
            if at not in self._names and name in self._gone:
                old, piece = self._gone[name], self._pieces[at]
                # Cases have much the same fields, and a case under another id is another case.
                is_case = bool(old.entry and old.entry.is_case)
                is_sure = (old.stamp, old.body) == (piece.stamp, piece.body) and not is_case
                self._pair(at, name, is_sure=is_sure)

    def _likenesses(self, new: list[int]) -> Iterator[tuple[float, int, Name]]:
        matcher = SequenceMatcher(autojunk=False)
        # Comparing titles is slow, and decides nothing about what the other side has left alone.
        contested = [
            (name, old)
            for name, old in self._gone.items()
            if old.twins > 1 or not old.entry or (old.text, old.group) not in self._untouched
        ]
        for at in new:
            piece = self._pieces[at]
            matcher.set_seq2(piece.title)
            for name, old in contested:
                if old.form != piece.form or (old.stamp != piece.stamp and _was_archived(old, piece)):
                    continue
                matcher.set_seq1(old.title)
                if matcher.quick_ratio() >= _ALIKE and (ratio := matcher.ratio()) >= _ALIKE:
                    yield ratio, at, name

    def _match_by_place(self, new: set[int], direction: int) -> None:
        """What stands where a piece stood may be that piece in other words. Places count from either end."""
        vacant: defaultdict[Name | None, list[Name]] = defaultdict(list)
        after: Name | None = None
        for name in list(self._base)[::direction]:
            if name in self._gone:
                vacant[after].append(name)
            else:
                after = name
        after = None
        for at, piece in list(enumerate(self._pieces))[::direction]:
            if at not in new:
                after = self._names.get(at, after)
                continue
            fitting = (
                name for name in vacant[after] if name in self._gone and _may_be(self._gone[name], piece)
            )
            if found := next(fitting, None):
                self._pair(at, found, is_sure=False)

    def _new_or_doubtful(self) -> list[int]:
        places = range(len(self._pieces))
        return [at for at in places if at not in self._names or self._names[at] in self.doubtful]

    def _doubt_the_rest(self, new: list[Piece]) -> None:
        """A piece that seems gone may have been reworded and moved."""
        kinds = {(piece.form, piece.stamp) for piece in new}
        self.doubtful |= {name for name, old in self._gone.items() if (old.form, old.stamp) in kinds}


def _was_archived(old: Piece, new: Piece) -> bool:
    return old.status == DONE and new.status != DONE


def _may_be(old: Piece, new: Piece) -> bool:
    return (old.form, old.stamp) == (new.form, new.stamp)
