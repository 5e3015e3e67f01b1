"""Committed files and merge bases, read from git's own files: `list` and the hooks start no process."""

import mmap
import os
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from heapq import heappop, heappush
from pathlib import Path
from unicodedata import normalize

from tasuki.system.checkouts import commit_at_head
from tasuki.system.worktrees import common_folder

_OFFSET_DELTA, _ID_DELTA = 6, 7
_FAN_OUT_END = 8 + 256 * 4


class MissingObject(Exception):
    """A shallow or partial clone lacks it, or it is damaged."""


class Snapshot:
    """The files of one commit. Its methods raise `MissingObject`."""

    def __init__(self, objects: Path, commit: str) -> None:
        self._objects, self.commit = objects, commit

    def _id_of(self, name: str) -> str | None:
        found: str | None = _commit(self._objects, self.commit)[0]
        *folders, file = normalize("NFC", name).split("/")
        for part in (*(f"{folder}/" for folder in folders), file):
            found = found and _tree(self._objects, found).get(part)
        return found

    def has(self, name: str) -> bool:
        return self._id_of(name) is not None

    def read(self, name: str) -> bytes | None:
        return _read(self._objects, found) if (found := self._id_of(name)) else None

    def shared_with(self, other: "Snapshot") -> "Snapshot | None":
        """Their merge base."""
        base = _merge_base(self._objects, self.commit, other.commit)
        return Snapshot(self._objects, base) if base else None


def head_of(top: Path) -> Snapshot | None:
    """None before the first commit."""
    commit = commit_at_head(top)
    return Snapshot(common_folder(top) / "objects", commit) if commit else None


@lru_cache(maxsize=256)
def _merge_base(objects: Path, one: str, other: str) -> str | None:
    """Walks back from both, newest first, until a commit has been reached from each."""
    sides = {one: 1, other: 2} if one != other else {one: 3}
    queue = sorted((-_commit(objects, id)[2], 0, id) for id in sides)
    found: list[str] = []
    # Commits of one second come in any order, so what lies behind a base is marked 4 and ruled out.
    while any(sides[id] < 4 for *_, id in queue):
        _, depth, id = heappop(queue)
        side = sides[id]
        if side == 3:
            found.append(id)
            side = 7
        for parent in _commit(objects, id)[1]:
            if sides.get(parent, 0) & side != side:
                sides[parent] = sides.get(parent, 0) | side
                try:
                    heappush(queue, (-_commit(objects, parent)[2], depth + 1, parent))
                except MissingObject:  # The end of a shallow clone.
                    continue
    return next((id for id in found if sides[id] == 3), None)


@lru_cache(maxsize=20_000)
def _commit(objects: Path, id: str) -> tuple[str, list[str], int]:
    """Its tree, its parents and its time."""
    lines = [line.split() for line in _read(objects, id).partition(b"\n\n")[0].split(b"\n")]
    time = next((words[-2] for words in lines if words[:1] == [b"committer"]), b"")
    parents = [words[1].decode() for words in lines if words[:1] == [b"parent"]]
    return lines[0][1].decode(), parents, int(time) if time.isdigit() else 0


@lru_cache(maxsize=256)
def _tree(objects: Path, id: str) -> dict[str, str]:
    """A folder's name ends in a slash."""
    data, at, size, ids = _read(objects, id), 0, len(id) // 2, {}
    while at < len(data):
        end = data.index(0, at)
        mode, _, name = data[at:end].partition(b" ")
        at = end + 1 + size
        ids[normalize("NFC", os.fsdecode(name)) + "/" * (mode == b"40000")] = data[end + 1 : at].hex()
    return ids


def _read(objects: Path, id: str) -> bytes:
    try:
        for folder in _with_alternates(objects):
            if (loose := folder / id[:2] / id[2:]).exists():
                return zlib.decompress(loose.read_bytes()).partition(b"\0")[2]
            for index in folder.glob("pack/*.idx"):
                if offset := _offset_in(index, bytes.fromhex(id)):
                    with _mapped(index.with_suffix(".pack")) as pack:
                        return _unpacked(objects, pack, offset, len(id) // 2)
    except (OSError, ValueError, IndexError, zlib.error):
        pass
    raise MissingObject(id)


def _with_alternates(objects: Path) -> Iterator[Path]:
    yield objects
    yield from (
        objects / os.fsdecode(line) for line in (objects / "info/alternates").read_bytes().splitlines()
    )


@contextmanager
def _mapped(path: Path) -> Iterator[mmap.mmap]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        yield data


def _offset_in(index: Path, id: bytes) -> int | None:
    """An index holds the sorted ids, their checksums, their offsets, and then the offsets beyond 2 GB."""
    with _mapped(index) as data:

        def item(table: int, number: int, size: int) -> bytes:
            return data[table + number * size : table + (number + 1) * size]

        count, size = int.from_bytes(item(8, 255, 4)), len(id)
        number = bisect_left(range(count), id, key=lambda number: item(_FAN_OUT_END, number, size))
        if number == count or item(_FAN_OUT_END, number, size) != id:
            return None
        offsets = _FAN_OUT_END + count * (size + 4)
        is_large, offset = divmod(int.from_bytes(item(offsets, number, 4)), 1 << 31)
        return int.from_bytes(item(offsets + count * 4, offset, 8)) if is_large else offset


def _unpacked(objects: Path, pack: mmap.mmap, start: int, id_size: int) -> bytes:
    kind, at = pack[start] >> 4 & 7, _after_number(pack, start)
    base = None
    if kind == _OFFSET_DELTA:
        back, end = -1, _after_number(pack, at)
        for byte in pack[at:end]:
            back = (back + 1) << 7 | byte & 0x7F
        base, at = _unpacked(objects, pack, start - back, id_size), end
    elif kind == _ID_DELTA:
        base, at = _read(objects, pack[at : at + id_size].hex()), at + id_size
    stream, pieces = zlib.decompressobj(), []
    while not stream.eof and at < len(pack):
        pieces.append(stream.decompress(pack[at : at + 4096]))
        at += 4096
    return b"".join(pieces) if base is None else _patched(base, b"".join(pieces))


def _after_number(data: bytes | mmap.mmap, at: int) -> int:
    while data[at] & 0x80:
        at += 1
    return at + 1


def _patched(base: bytes, delta: bytes) -> bytes:
    at, pieces = _after_number(delta, _after_number(delta, 0)), []
    while at < len(delta):
        order, at = delta[at], at + 1
        if order < 0x80:
            pieces.append(delta[at : at + order])
            at += order
            continue
        # Each of the seven low bits says that one byte of the offset or the length follows.
        numbers = 0
        for bit in range(7):
            if order >> bit & 1:
                numbers, at = numbers | delta[at] << 8 * bit, at + 1
        length, offset = divmod(numbers, 1 << 32)
        pieces.append(base[offset : offset + (length or 0x10000)])
    return b"".join(pieces)
