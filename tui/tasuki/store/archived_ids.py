"""An archive's entries by plain id, for telling twins apart without parsing years of archives."""

from collections.abc import Callable, Iterator, KeysView, Mapping
from functools import cached_property

from tasuki.markdown.document import ByPlainId
from tasuki.markdown.entry import Entry


class ArchivedIds(Mapping[str, list[Entry]]):
    """The archive is read only when an entry of it is asked for."""

    def __init__(self, ids: list[str], read: Callable[[], ByPlainId]) -> None:
        self._ids = dict.fromkeys(ids)
        self._read = read

    @cached_property
    def _entries(self) -> ByPlainId:
        return self._read()

    def __getitem__(self, plain: str) -> list[Entry]:
        if plain not in self._ids:
            raise KeyError(plain)
        return self._entries[plain]

    def keys(self) -> KeysView[str]:
        return self._ids.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
