"""A file's bytes, the text that they hold, and edits that leave every other byte alone."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from rs_chardet import detect_rs_enc_name  # type: ignore[import-untyped]

from tasuki.base.errors import Refusal

_CODEC_OF_BOM = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_NAMES = {"utf_8": "UTF-8", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16", "cp932": "Shift-JIS"}
_BEYOND_ASCII = re.compile(rb"[\x80-\xff].{0,1000}[^\0-?]*\n?")  # No letter goes on with one of those.
_detected = lru_cache(maxsize=1)(detect_rs_enc_name)  # A write decodes several versions of one file.
_STRIDE = 2048
_STRETCH = 1 << 18


class Raw(NamedTuple):
    """Bytes exactly as they stood in some file."""

    codec: str
    data: bytes


class Splice(NamedTuple):
    """Put `text` in place of `Source.text[start:end]`."""

    start: int
    end: int
    text: str
    owner: str | None = None
    """The key of the entry that this edits from within. None when whole blocks come or go."""
    raw: Raw | None = None
    """Set when the text is moved rather than new."""
    other_key: str | None = None
    """The owner's key on the other side of a change that retitles it."""


class Source:
    """`text` has no BOM and only `\\n` line ends; offsets into it map back to the original bytes."""

    def __init__(self, name: str, data: bytes, decoded: str, codec: str, bom: bytes, newline: str = "\n"):
        self.name = name
        self.data = data
        self.codec = codec
        self.bom = bom
        self._decoded = decoded
        self.text = decoded
        self.newline = newline
        self._last_line = 0, 1
        if "\r" in decoded:
            self.text = unix_lines(decoded)
            pairs = decoded.count("\r\n")
            counts = {"\r\n": pairs, "\n": decoded.count("\n") - pairs, "\r": decoded.count("\r") - pairs}
            self.newline = max(counts, key=counts.__getitem__)

    @classmethod
    def decode(cls, name: str, data: bytes) -> "Source":
        bom, codec = _encoding_of(data)
        try:
            text = data[len(bom) :].decode(codec)
        except UnicodeDecodeError as error:
            _refuse_nul(name, error.object.decode(codec, errors="replace"))
            before = error.object[: error.start].decode(codec)
            line, byte = _last_line_of(before), f"0x{error.object[error.start]:02X}"
            raise Refusal("file.bad_byte", file=name, line=line, byte=byte, encoding=_NAMES[codec]) from None
        _refuse_nul(name, text)
        return cls(name, data, text, codec, bom)

    def edited(self, splices: Iterable[Splice]) -> "Source":
        """As it will read once these are written."""
        data = self.apply(splices)
        # A few letters of Shift-JIS cannot be told from damaged UTF-8, so the next reader would refuse them.
        if self.codec == "cp932" and not data.isascii() and _encoding_of(data) != (self.bom, self.codec):
            raise Refusal("file.too_little_shift_jis", file=self.name)
        return Source(self.name, data, data[len(self.bom) :].decode(self.codec), self.codec, self.bom)

    def blank(self, name: str) -> "Source":
        """An empty file that will be written the way this one is."""
        return Source(name, self.bom, "", self.codec, self.bom, self.newline)

    @cached_property
    def _dropped_returns(self) -> list[int]:
        pairs = re.finditer("\r\n", self._decoded) if "\r" in self._decoded else ()
        return [pair.start() - earlier for earlier, pair in enumerate(pairs)]

    @cached_property
    def _milestones(self) -> list[int]:
        starts = range(0, len(self._decoded), _STRIDE)
        sizes = (len(self._decoded[start : start + _STRIDE].encode(self.codec)) for start in starts)
        return list(accumulate(sizes, initial=len(self.bom)))

    def byte_offset(self, offset: int) -> int:
        # Shift-JIS does not encode back to the same bytes, but always to as many.
        offset += bisect_left(self._dropped_returns, offset)
        stride = offset // _STRIDE
        return self._milestones[stride] + len(self._decoded[stride * _STRIDE : offset].encode(self.codec))

    def raw(self, start: int, end: int) -> Raw:
        return Raw(self.codec, self.data[self.byte_offset(start) : self.byte_offset(end)])

    def as_copy(self) -> Splice:
        """All of it, byte for byte, for an empty file."""
        return Splice(0, 0, self.text, raw=self.raw(0, len(self.text)))

    def line_of(self, offset: int) -> int:
        """Counted from the offset that was last asked about, which is usually near."""
        known, line = self._last_line
        line += self.text.count("\n", known, offset) - self.text.count("\n", offset, known)
        self._last_line = offset, line
        return line

    def writable(self, text: str) -> str:
        """tasuki's own words as this file can hold them. Shift-JIS has another long dash, and no emoji."""
        if self.codec != "cp932":
            return text
        return text.replace("—", "―").encode(self.codec, "replace").decode(self.codec)

    def encode(self, splice: Splice) -> bytes:
        if splice.raw and splice.raw.codec == self.codec:
            return splice.raw.data
        try:
            return splice.text.replace("\n", self.newline).encode(self.codec)
        except UnicodeEncodeError as error:
            character = f"U+{ord(error.object[error.start]):04X} {error.object[error.start]}"
            raise Refusal(
                "file.unencodable", file=self.name, character=character, encoding=_NAMES[self.codec]
            ) from None

    def apply(self, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> bytes:
        """The bytes after `splices`: of the whole file, or of `text[start:end]`."""
        position = 0 if end is None else self.byte_offset(start)
        pieces = []
        for splice in in_order(splices):
            pieces += [self.data[position : self.byte_offset(splice.start)], self.encode(splice)]
            position = self.byte_offset(splice.end)
        return b"".join([*pieces, self.data[position : None if end is None else self.byte_offset(end)]])


def _encoding_of(data: bytes) -> tuple[bytes, str]:
    """The BOM and the codec. To the detector, which is Firefox's, valid UTF-8 is never Shift-JIS."""
    if bom := next((bom for bom in _CODEC_OF_BOM if data.startswith(bom)), b""):
        return bom, _CODEC_OF_BOM[bom]
    # A sample of whole letters, since the detector takes 30 ms for a megabyte.
    sample = (
        b"" if data.isascii() else b"".join(line[0] for line in islice(_BEYOND_ASCII.finditer(data), 100))
    )
    return b"", "cp932" if _detected(sample) == "Shift_JIS" else "utf_8"


def _refuse_nul(name: str, text: str) -> None:
    if (offset := text.find("\0")) >= 0:
        raise Refusal("file.not_text", file=name, line=_last_line_of(text[:offset]))


def _last_line_of(text: str) -> int:
    return unix_lines(text).count("\n") + 1


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def in_order(splices: Iterable[Splice]) -> list[Splice]:
    """By position; insertions at one place keep the order in which they were planned."""
    return sorted(splices, key=lambda splice: (splice.start, splice.end))


def stretches(text: str) -> Iterator[tuple[int, int]]:
    """`text` in runs of whole lines. One search of all of a large file would stop every other thread."""
    start = 0
    while start < len(text):
        end = line_end(text, start + _STRETCH) + 1
        yield start, end
        start = end


def text_without(text: str, start: int, end: int, spans: Iterable[tuple[int, int]]) -> str:
    """From `start` to `end`, less the spans, which come in order."""
    pieces = []
    for first, last in spans:
        pieces.append(text[start:first])
        start = last
    return "".join([*pieces, text[start:end]])


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """Where the line that holds `offset` ends, before its newline."""
    end = text.find("\n", offset)
    return len(text) if end < 0 else end
