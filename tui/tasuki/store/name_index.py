"""Which of many files hold an id or a title, so that a command parses only those."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.text import fold
from tasuki.markdown.document import Document
from tasuki.store.workspace import Workspace


def comparable(text: str) -> str:
    return " ".join(fold(text).split())


def _ids_of(document: Document) -> list[str]:
    return list(dict.fromkeys(map(comparable, document.by_plain_id)))


class _Names(NamedTuple):
    ids: str
    titles: str
    """Each is on a line of its own, made `comparable`, between two newlines."""


class NameIndex:
    """Each answer keeps the order of the files, and may name more of them than is needed."""

    def __init__(self, workspace: Workspace, paths: list[Path]) -> None:
        self._workspace = workspace
        self._paths = paths

    def with_id(self, *ids: str) -> list[Path]:
        """An entry's plain id, or a case's."""
        return self._among(lambda: (at for one in ids for at in self._places.get(comparable(one), ())))

    def with_title(self, title: str) -> list[Path]:
        return self._with_text(f"\n{comparable(title)}\n")

    def with_part_of_title(self, part: str) -> list[Path]:
        return self._with_text(comparable(part))

    def _with_text(self, text: str) -> list[Path]:
        return self._among(lambda: (at for at, names in self._known.items() if text in names[1]))

    def passing(self, may_matter: Callable[[Path, str], bool], ids: Collection[str]) -> list[Path]:
        """`may_matter` is given a file and its titles. Those with one of `ids` or a shared id are added."""
        shared = (at for id, places in self._places.items() if len(places) > 1 or id in ids for at in places)
        passed = (at for at, names in self._known.items() if may_matter(self._paths[at], names[1]))
        return self._among(lambda: (*shared, *passed))

    def _among(self, find: Callable[[], Iterable[int]]) -> list[Path]:
        """With the files that share an id with those found, since that changes the id which is shown."""
        if not self._known:
            return self._paths
        found = set(find())
        ids = [*(one for at in found for one in self._known[at][0].split("\n")), *self._unknown_ids]
        found.update(self._unknown, (at for one in ids for at in self._places.get(one, ())))
        return [self._paths[at] for at in sorted(found)]

    @cached_property
    def _rows(self) -> list[_Names | None]:
        if not self._workspace.is_worth_a_table(self._paths):
            return []
        table = self._workspace.table("names")
        rows = table.rows(map(str, self._paths), lambda file: self._names_in(Path(file)))
        return [rows[str(path)] for path in self._paths]

    @cached_property
    def _known(self) -> dict[int, _Names]:
        return {at: names for at, names in enumerate(self._rows) if names}

    @cached_property
    def _unknown(self) -> list[int]:
        return [at for at, names in enumerate(self._rows) if not names]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, names in self._known.items():
            for one in names[0].split("\n") if names[0] else ():
                places.setdefault(one, []).append(at)
        return places

    @cached_property
    def _unknown_ids(self) -> list[str]:
        ids = []
        for at in self._unknown:
            with suppress(Refusal):
                ids += _ids_of(self._workspace.read(self._paths[at]))
        return [one for one in ids if one in self._places]

    def _names_in(self, path: Path) -> _Names | None:
        if not (document := self._workspace.read_for_table(path)):
            return None
        named = (*document.entries, *document.inner_items)
        titles = {name for entry in named for name in (entry.head.key, entry.title)}
        lines = ["", *sorted(map(comparable, titles)), *document.inner_by_plain_id, ""]
        return _Names("\n".join(_ids_of(document)), "\n".join(lines))
