"""A file read into entries, with their ids and the file's problems."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal
from zlib import crc32

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.base.problems import Problem
from tasuki.base.text import language_of
from tasuki.markdown.dates import unreadable_days
from tasuki.markdown.entry import Entry, Overrides, Page, Ref, Role
from tasuki.markdown.front_matter import front_matter_problem
from tasuki.markdown.headline import identity
from tasuki.markdown.inner_items import UnclassifiedList, inner_items, unclassified_lists
from tasuki.markdown.memo import Memo
from tasuki.markdown.source import Source, Splice
from tasuki.markdown.status import DONE, NONE
from tasuki.markdown.structure import Structure
from tasuki.markdown.twins import name_twins

ByPlainId = Mapping[str, list[Entry]]

_ORDER_SAMPLE = 40


class EntryChanged(Refusal):
    """The entry is no longer what the person saw. `entry` is what it is now."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(MessageKey("entry.changed"), title=entry.title)
        self.entry = entry


def plain_id_of(key: str) -> str:
    return crc32(identity(key).encode()).to_bytes(4)[1:].hex()


class Document:
    def __init__(
        self,
        path: Path,
        source: Source,
        role: Role = "other",
        previous: "Document | None" = None,
        overrides: Overrides | None = None,
    ) -> None:
        """Without `overrides`, those of the previous version hold."""
        if overrides is None:
            overrides = previous.page.overrides if previous else {}
        self.path = path
        self.name = source.name
        self.source = source
        self.text = source.text
        self.page: Page = Page(path, source, role, previous.page if previous else None, overrides)
        self._memo: Memo = Memo(self.page, previous._memo if previous else None)
        structure = Structure(self.page, self._memo)
        self.entries, self.passages = structure.entries, structure.passages
        if role == "note":
            from tasuki.markdown.notes import note_entries  # Late: no other file needs it.

            self.entries = note_entries(structure.root, structure.title, structure.entries)
        self._memo.finish()
        self._hashes: dict[str, str] = {}
        self.by_plain_id = self._give_plain_ids(previous._hashes if previous else {})
        """The entries by the id that they have when they have no twin."""
        self.home: str = previous.home if previous else self.name
        """The name of the live file: this one, or the one that it is an archive of."""
        self._relatives: Sequence[ByPlainId] = previous._relatives if previous else ()
        self._by_place: dict[str, dict[tuple[str, ...], list[Entry]]] = {}
        self._twin_ids: set[str] = set()
        self.tell_twins_apart(self.home, self._relatives)

    def _give_plain_ids(self, known: dict[str, str]) -> ByPlainId:
        index: dict[str, list[Entry]] = {}
        for entry in self.entries:
            key = entry.head.key
            entry.is_case = entry.reads_as_case()
            if entry.is_case:
                entry.id = key
            else:
                entry.id = self._hashes[key] = known.get(key) or plain_id_of(key)
            index.setdefault(entry.id, []).append(entry)
        return index

    def tell_twins_apart(self, home: str, relatives: Sequence[ByPlainId]) -> None:
        """`relatives` are the live file and its archives, less this file. An archived twin keeps its id."""
        self.home, self._relatives, index = home, relatives, self.by_plain_id
        shared = {plain for plain, entries in index.items() if len(entries) > 1}
        for relative in relatives:
            shared.update(plain for plain in index.keys() & relative.keys() if not index[plain][0].is_case)
        for plain in self._twin_ids - shared:
            index[plain][0].id, index[plain][0].twin = plain, None
        for plain in shared:
            others = [entry for relative in relatives for entry in relative.get(plain, ())]
            name_twins(plain, index[plain], others, home)
        self._twin_ids = shared

    @cached_property
    def inner_by_plain_id(self) -> ByPlainId:
        """The list items that are no entries: plain ones outside any task, and boxes inside one."""
        index: dict[str, list[Entry]] = {}
        for item in inner_items(self.passages, self.entries):
            item.id = plain_id_of(item.head.key)
            index.setdefault(item.id, []).append(item)
        for plain, items in index.items():
            if len(items) > 1 or plain in self.by_plain_id:
                name_twins(plain, items, self.by_plain_id.get(plain, ()), self.home)
        return index

    @cached_property
    def inner_items(self) -> list[Entry]:
        return sorted(chain.from_iterable(self.inner_by_plain_id.values()), key=lambda item: item.start)

    @cached_property
    def unclassified(self) -> list[UnclassifiedList]:
        """The lists that may or may not be work. While there is one, the file is not known to be clear."""
        if not self.passages or self.page.role == "note":  # A note's plain lists are what it knows.
            return []
        plain = [entry for entry in self.entries if entry.shape == "item" and entry.status == NONE]
        return unclassified_lists(self.passages, sorted([*self.inner_items, *plain], key=lambda e: e.start))

    @cached_property
    def order(self) -> str:
        """`newest_first`, `oldest_first` or, for a file whose dates do not say, `undated`."""
        dated = [entry for entry in self.entries if entry.stamp and (entry.head.leads or entry.level)]
        dated = [entry for entry in dated if entry.shape != "section"]
        sample = dated[:: len(dated) // _ORDER_SAMPLE + 1]
        moments = [when.instant for entry in sample if (when := entry.when)]
        trend = sum((later > earlier) - (later < earlier) for earlier, later in pairwise(moments))
        if trend:
            return "oldest_first" if trend > 0 else "newest_first"
        return (
            "newest_first" if self.page.role == "memory" and any(e.head.leads for e in sample) else "undated"
        )

    @cached_property
    def language(self) -> str:
        return language_of(self.text[:4000])

    @cached_property
    def by_key(self) -> dict[str, list[Entry]]:
        index: dict[str, list[Entry]] = {}
        for entry in self.entries:
            index.setdefault(entry.head.key, []).append(entry)
        return index

    @cached_property
    def has_done(self) -> bool:
        return any(entry.status == DONE for entry in self.entries)

    def after(self, splices: list[Splice]) -> "Document":
        """As it will read once these are written."""
        return Document(self.path, self.source.edited(splices), self.page.role, self)

    def only(self, entries: list[Entry], plain_ids: set[str]) -> "Document":
        """For listing some of its entries, of which only those with `plain_ids` answer to them."""
        part, kept = Document.__new__(Document), set(entries)
        derived = {name for name, value in vars(Document).items() if isinstance(value, cached_property)}
        vars(part).update((name, value) for name, value in vars(self).items() if name not in derived)
        part.entries, part.passages, part._by_place, part.order = entries, [], {}, self.order
        part.by_plain_id = {plain: [e for e in self.by_plain_id[plain] if e in kept] for plain in plain_ids}
        part.inner_by_plain_id = {}
        return part

    def work_ahead(self) -> None:
        """Work out now, in a thread, what drawing a row or following an entry would stop to."""
        _ = self.by_key, self.has_done, self.page.secrets

    def in_place_of(self, ref: Ref) -> list[Entry]:
        """The entries that `ref` may have been taken from: those with its title, under its headings."""
        namesakes = self.by_key.get(ref.key, [])
        # A date or a case's id makes an entry one of a kind, wherever it is moved to.
        if len(namesakes) == 1 and not ref.twin and (namesakes[0].head.leads or namesakes[0].is_case):
            return namesakes
        if ref.key not in self._by_place:
            places: dict[tuple[str, ...], list[Entry]] = {}
            for entry in namesakes:
                places.setdefault(entry.headings, []).append(entry)
            self._by_place[ref.key] = places
        return self._by_place[ref.key].get(ref.headings, [])

    def find(self, ref: Ref) -> Entry:
        """The very entry that `ref` was taken from, and never its twin."""
        there = self.in_place_of(ref)
        if not any(entry.text.rstrip() == ref.text for entry in there):
            inner = self.inner_by_plain_id.get(plain_id_of(ref.key), ())
            there = there + [item for item in inner if item.headings == ref.headings]
        if not there and (ref.twin or ref.key not in self.by_key):
            raise Refusal("entry.gone", title=ref.title, file=self.name)
        copies = [entry for entry in there if entry.text.rstrip() == ref.text]
        # If one of several identical entries has changed or left, it may be the very one.
        index, count = ref.twin.copy if ref.twin else (0, 1)
        if len(copies) == count:
            return copies[index]
        edited = [entry for entry in there if entry.id == ref.id]
        if len(edited) == 1 and not copies:
            raise EntryChanged(edited[0])
        raise Refusal("entry.changed", title=ref.title)

    @property
    def structure_problems(self) -> list[Problem]:
        """The problems that may have changed which entries were found. Cheap to ask for."""
        return [
            Problem(self.name, self.source.line_of(damage.start), damage.code, damage.message)
            for damage in self.page.outline.damage[:100]
        ]

    @cached_property
    def problems(self) -> list[Problem]:
        found = self.structure_problems
        # Claude Code leaves values unquoted in its notes, and no other program has to read them.
        if self.page.role != "note" and (problem := front_matter_problem(self.page)):
            found.append(problem)
        suspects = unreadable_days(self.text)
        for entry in self.entries:
            if (suspects or entry.is_case) and (entry.status != NONE or entry.head.leads):
                found += self._date_problems(entry)
        return sorted(found, key=lambda problem: problem.line or 0)

    def _date_problems(self, entry: Entry) -> list[Problem]:
        keys = () if entry.status == DONE else ("next", "snooze", "updated", "deadline")
        written = unreadable_days("\n".join([entry.head.text, *(entry.fields.get(key, "") for key in keys)]))
        if entry.head.is_case_id and not entry.when:
            written.append(entry.stamp or "")
        problems = []
        updated = entry.fields.get("updated") if entry.is_case and keys else None
        if updated and not (written or entry.updated):
            problems.append(Problem(self.name, entry.line, "unreadable_date", t("problem.unreadable_date")))
        for day in written:
            code: Literal["ambiguous_date", "impossible_date"]
            code = "ambiguous_date" if "/" in day[:3] else "impossible_date"
            line = entry.line + entry.text.partition(day)[0].count("\n")
            problems.append(Problem(self.name, line, code, t(f"problem.{code}", date=day)))
        return problems
