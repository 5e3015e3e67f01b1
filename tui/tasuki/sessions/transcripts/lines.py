"""Lines of a file of any size, in little memory."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

LONGEST = 4 << 20
"""A longer line is an image or a dump, and is passed over."""

_CHUNK = 256 << 10  # Stays in the processor's cache between being read and being searched.

OffsetLine = tuple[int, bytes]


class _Unpacked(io.RawIOBase):
    """A compressed file's text, as far as it is sound."""

    def __init__(self, file: IO[bytes]) -> None:
        import zstandard

        self._file = file
        self._stream = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        self._damage = zstandard.ZstdError

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._stream.readinto(buffer)
        except self._damage:
            return 0

    def close(self) -> None:
        self._file.close()
        super().close()


def is_packed(path: Path) -> bool:
    return path.suffix == ".zst"


def open_stream(path: Path) -> io.BufferedReader:
    """For reading forward. Only a plain file can seek."""
    return io.BufferedReader(_Unpacked(path.open("rb"))) if is_packed(path) else path.open("rb")


def open_seekable(path: Path) -> IO[bytes]:
    if not is_packed(path):
        return path.open("rb", _CHUNK)  # Many small reads would keep other threads from their turn.
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    plain = TemporaryFile(buffering=_CHUNK)  # noqa: SIM115 - the caller closes it
    with open_stream(path) as stream:
        copyfileobj(stream, plain)
    return plain


def lines_from(file: IO[bytes], position: int) -> Iterator[OffsetLine]:
    """Forward from the start of a line. The file may be used for something else between lines."""
    inside_long_line = False
    while True:
        file.seek(position)
        if not (line := file.readline(LONGEST)):
            return
        is_cut = len(line) == LONGEST and not line.endswith(b"\n")
        if not (is_cut or inside_long_line):
            yield position, line
        position, inside_long_line = position + len(line), is_cut


def lines_before(file: IO[bytes], position: int) -> Iterator[OffsetLine]:
    """Backward from the start of a line."""
    pieces: list[bytes] = []
    end = position
    while position > 0:
        size = min(position, 1 << 15)
        position -= size
        file.seek(position)
        chunk = file.read(size)
        stop = len(chunk)
        while (cut := chunk.rfind(b"\n", 0, stop)) >= 0 or position == 0:
            start = position + cut + 1
            if 0 < end - start <= LONGEST:
                yield start, b"".join([chunk[cut + 1 : stop], *reversed(pieces)])
            if cut < 0:
                return
            pieces, end, stop = [], start - 1, cut
        if end - position <= LONGEST:
            pieces.append(chunk[:stop])


def search(
    stream: io.BufferedReader, position: int, needles: Sequence[bytes]
) -> Iterator[tuple[int, list[OffsetLine]]]:
    """Chunk by chunk: how far the whole lines reach, and the lines that hold a needle.

    A last line with no end is given too, but is not counted, since its writer may not have finished.
    """
    buffer = bytearray(_CHUNK)
    held, inside_long_line = 0, False
    while count := stream.readinto(memoryview(buffer)[held : held + _CHUNK]):
        filled = held + count
        end = buffer.rfind(b"\n", held, filled) + 1
        if end:
            start = buffer.find(b"\n", held) + 1 if inside_long_line else 0
            found = _holding(buffer, start, end, needles, position)
            buffer[: filled - end] = buffer[end:filled]
            position, held, inside_long_line = position + end, filled - end, False
            yield position, found
        elif filled >= LONGEST:
            position, held, inside_long_line = position + filled, 0, True
        else:
            held = filled
            if held == len(buffer):
                buffer.extend(bytes(_CHUNK))
    if held and not inside_long_line:
        yield position, _holding(buffer[:held] + b"\n", 0, held + 1, needles, position)


def _holding(
    buffer: bytearray, start: int, end: int, needles: Sequence[bytes], base: int
) -> list[OffsetLine]:
    # Several times as fast as Python's search, or the C library's.
    from stringzilla import find  # type: ignore[import-not-found]

    found: dict[int, bytes] = {}
    for needle in needles:
        stop = start
        while (at := find(buffer, needle, stop, end)) >= 0:
            first, stop = buffer.rfind(b"\n", 0, at) + 1, buffer.find(b"\n", at)
            found[base + first] = bytes(buffer[first:stop])
    return list(found.items())
