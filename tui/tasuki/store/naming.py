"""The entry that a command names by its id, its title or a part of its title."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey
from tasuki.base.patterns import lazy
from tasuki.base.secrets import mask
from tasuki.base.text import one_line
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.twins import PART_LENGTH, suffix_of
from tasuki.store.name_index import NameIndex, comparable
from tasuki.store.paths import lesson_id
from tasuki.store.reading import LoadedFiles, read_files, read_worktrees
from tasuki.store.workspace import Workspace

Fits = Callable[[Entry], bool]

_MOST_CANDIDATES = 12
_ENTRY_ID = lazy(r"[0-9a-f]{6}(?:-[0-9a-f]+)?")
_LESSON_ID = lazy("[0-9a-f]{8}")


def _inner_titles(document: Document) -> dict[str, list[Entry]]:
    index: dict[str, list[Entry]] = {}
    for item in document.inner_items:
        index.setdefault(comparable(item.title), []).append(item)
    return index


class _Titles:
    """The keys and titles in one file, as one text: that is folded and searched far sooner than each."""

    def __init__(self, document: Document) -> None:
        self._entries = document.entries
        heads = (entry.head for entry in self._entries)
        names = (head.key if head.title in head.key else f"{head.key}\1{head.title}" for head in heads)
        self._text = comparable("\0".join(name.replace("\0", " ") for name in names))
        self._ends = list(accumulate(len(name) + 1 for name in self._text.split("\0")))

    def containing(self, wanted: str) -> list[Entry]:
        found, at = [], -1 if "\0" in wanted else self._text.find(wanted)
        while at >= 0:
            number = bisect_right(self._ends, at)
            found.append(self._entries[number])
            at = self._text.find(wanted, self._ends[number])
        return found


class _Place:
    """Some files, each of which is read when it may first hold what is looked for."""

    def __init__(self, workspace: Workspace, paths: Callable[[], list[Path]] | None) -> None:
        """Without `paths`, it is the other worktrees."""
        self._workspace = workspace
        self._paths = paths
        self._read: dict[tuple[Path, ...], LoadedFiles] = {}
        self._titles_of = cache(_Titles)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._workspace, self._paths() if self._paths else [])

    def _loaded(self, paths: list[Path]) -> LoadedFiles:
        if (key := tuple(paths)) not in self._read:
            workspace = self._workspace
            self._read[key] = read_files(workspace, paths) if self._paths else read_worktrees(workspace)
        return self._read[key]

    def with_id(self, *plain: str) -> LoadedFiles:
        return self._loaded(self._index.with_id(*plain))

    def with_title(self, title: str) -> list[Document]:
        return self._loaded(self._index.with_title(title)).documents

    def with_part(self, part: str) -> list[Document]:
        return self._loaded(self._index.with_part_of_title(part)).documents

    def spelt(self, query: str) -> list[Entry]:
        return [entry for entry in self.titled(query) if query.strip() in (entry.head.key, entry.title)]

    def titled(self, query: str) -> list[Entry]:
        files, wanted = map(self._titles_of, self.with_title(query)), comparable(query)
        found = (entry for titles in files for entry in titles.containing(wanted))
        return [entry for entry in found if wanted in (comparable(entry.head.key), comparable(entry.title))]

    def containing(self, query: str) -> list[Entry]:
        files, wanted = map(self._titles_of, self.with_part(query)), comparable(query)
        return [entry for titles in files for entry in titles.containing(wanted)]


class EntryNames:
    """Looks up any number of names in one reading of the files."""

    def __init__(self, workspace: Workspace, *, archives_first: bool = False) -> None:
        live, others = _Place(workspace, workspace.live_files), _Place(workspace, workspace.other_files)
        archives, self._worktrees = _Place(workspace, workspace.archive_files), _Place(workspace, None)
        self._workspace, self._shown = workspace, (live, others)
        self._archives_first = archives_first
        shown = [live, others, self._worktrees]
        self._places = [archives, *shown] if archives_first else [*shown, archives]
        self._suffixes: dict[str, list[tuple[Entry, str, _Place]]] = {}
        self._inner_titles = cache(_inner_titles)

    def find(self, query: str, fits: Fits = bool) -> Entry:
        """An id wins, then a whole title, wherever and whatever the entry is. `fits` only settles a tie."""
        wanted = comparable(query)
        if not wanted:
            raise self._unknown(query)
        if entry := self._by_id(wanted) or self._by_id(query.strip()) or self._on_branch(query.strip()):
            return entry
        for found in self._by_title(query):
            if found:
                entry = self._only(query, list(filter(fits, found)) or found)
                return self._only(query, [entry, *self._twins_elsewhere(entry)])
        raise self._unknown(query)

    def _on_branch(self, query: str) -> Entry | None:
        """`ID@BRANCH` names another worktree's version."""
        entries = self._worktrees.with_id().all_entries if "@" in query else []
        found = [entry for entry in entries if comparable(query) == comparable(id_on_branch(entry))]
        return self._only(query, [e for e in found if "@" in e.id] or found) if found else None

    def _twins_elsewhere(self, entry: Entry) -> list[Entry]:
        """Under other headings. That they are done does not show that the title means this one."""
        if not entry.twin or entry.is_case or self._archives_first:
            return []
        namesakes = (other for other, *_ in self._with_plain_id(entry.id.rpartition("-")[0]))
        return [e for e in namesakes if e.head.key == entry.head.key and e.headings != entry.headings]

    def _by_title(self, query: str) -> Iterator[list[Entry]]:
        wanted = comparable(query)
        yield from (place.spelt(query) for place in self._places)
        yield from (place.titled(query) for place in self._places)
        if _ENTRY_ID().fullmatch(wanted):
            files = (one for place in self._shown for one in place.with_title(wanted.partition("-")[0]))
            yield [item for document in files for item in document.inner_items if item.id == wanted]
        if _LESSON_ID().fullmatch(wanted):
            workspace = self._workspace
            paths = [path for path in workspace.note_files() if lesson_id(workspace.name_of(path)) == wanted]
            yield list(filter(is_note, read_files(workspace, paths).entries))
        if namesakes := self._with_plain_id(wanted.rpartition("-")[0]):
            raise Refusal("entry.old_id", query=query, candidates=self._listed([e for e, *_ in namesakes]))
        # The id of an entry that is gone must not find another that mentions it.
        if _ENTRY_ID().fullmatch(wanted) and not wanted.isalpha():
            return
        files = (one for place in self._shown for one in place.with_title(query))
        yield [item for document in files for item in self._inner_titles(document).get(wanted, ())]
        yield from (place.containing(query) for place in self._places)
        files = (one for place in self._shown for one in place.with_part(query))
        lists = (one for document in files for one in document.unclassified)
        yield [item for one in lists for item in one.items if wanted in comparable(item.title)]

    def _by_id(self, query: str) -> Entry | None:
        """A twin's id holds after the twin has left. An id that several entries could have had is refused."""
        plain, _, suffix = query.rpartition("-")
        if _ENTRY_ID().fullmatch(query) and not plain:
            found = [one for one in self._with_plain_id(query) if not one[0].is_case]
        elif len(suffix) in (PART_LENGTH, 2 * PART_LENGTH):
            found = [one for one in self._with_plain_id(plain) if one[1].startswith(suffix)]
        else:
            return None
        if len({suffix for _, suffix, _ in found}) == 1:  # Perhaps a stale copy of an archived entry.
            found = [one for one in found if one[2] is found[0][2]]
        return self._only(query, [entry for entry, *_ in found]) if found else None

    def _with_plain_id(self, plain: str) -> list[tuple[Entry, str, _Place]]:
        if plain and plain not in self._suffixes:
            self._suffixes[plain] = [
                (entry, suffix_of(entry, document.home), place)
                for place in self._places
                for document in place.with_id(plain).documents
                for entry in document.by_plain_id.get(plain, ())
            ]
        return self._suffixes.get(plain, [])

    def _only(self, query: str, found: Sequence[Entry]) -> Entry:
        if len(found) == 1:
            return found[0]
        are_alike = found[0].twin and len({entry.id for entry in found}) == 1
        key = MessageKey("entry.alike" if are_alike else "entry.ambiguous")
        raise Refusal(key, query=query, matches=len(found), candidates=self._listed(found))

    def _listed(self, entries: Sequence[Entry]) -> str:
        return "".join(
            f"\n  {self._own_id(entry)}  {one_line(mask(entry.title))[:100]}"
            f"{headings_note(entry.headings)}  {entry.page.name}:{entry.line}"
            for entry in entries[:_MOST_CANDIDATES]
        )

    def _own_id(self, entry: Entry) -> str:
        """An id that does not also name an entry of another file."""
        namesakes = self._with_plain_id(entry.id)
        suffix = next((suffix for other, suffix, _ in namesakes if other is entry), "")
        return f"{entry.id}-{suffix[:PART_LENGTH]}" if suffix and len(namesakes) > 1 else entry.id

    def _unknown(self, query: str) -> Refusal:
        for place in self._places:
            if unreadable := place.with_id().unreadable:
                return Refusal("entry.unknown_unreadable", query=query, cause=unreadable[0])
        return Refusal("entry.unknown", query=query)


def listed_id(entry: Entry) -> str:
    """A case keeps its id in every worktree, so a list must say which version it shows."""
    mark = entry.page.worktree
    return id_on_branch(entry) if mark and entry.is_case and entry.id in mark.ids_here else entry.id


def id_on_branch(entry: Entry) -> str:
    suffix = f"@{entry.page.worktree.label}" if entry.page.worktree else ""
    return entry.id.removesuffix(suffix) + suffix


def branch_note(entry: Entry) -> str:
    """The branch of an entry in another worktree, to follow its title."""
    return f"  @{one_line(entry.page.worktree.label)}" if entry.page.worktree else ""


def headings_note(headings: Sequence[str]) -> str:
    """The headings above an entry, to follow its title."""
    return f"  ‹{one_line(mask(' / '.join(headings)))[-100:]}›" if headings else ""


def twin_note(entry: Entry) -> str:
    """What tells an entry from others with its title. Empty if there are none."""
    return (headings_note(entry.headings) if entry.twin else "") + branch_note(entry)
