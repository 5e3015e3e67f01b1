"""Entries, lessons and notes as subjects to compare."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.evidence.answers import rules_version
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.model import Relative, RelativeState
from tasuki.evidence.related.finding import may_name_another
from tasuki.evidence.related.subjects import KeptSubject, Subject
from tasuki.evidence.terms import Terms
from tasuki.lessons.places import COLLECTIONS
from tasuki.lessons.records import lessons_in
from tasuki.markdown.dates import parse_when
from tasuki.markdown.document import Document
from tasuki.markdown.done_notes import IN_FAVOUR_OF_ANOTHER, reason_of
from tasuki.markdown.front_matter import read_front_matter, value_of
from tasuki.markdown.notes import is_index_line
from tasuki.markdown.status import DONE, OPEN
from tasuki.store.paths import lesson_id
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace


def subjects_in(
    workspace: Workspace,
    documents: Sequence[Document],
    archives: Sequence[Path],
    notes: Sequence[Path],
    deadline: Deadline,
) -> list[Subject]:
    """What is open comes first. A file that cannot be read is reported where it is listed."""
    subjects = list(entry_subjects(documents, deadline))
    as_entries = {subject.entry.page.path for subject in subjects if subject.entry}

    def of_note(path: Path) -> list[Subject]:
        with suppress(Refusal):
            return list(note_subjects(workspace.read(path)))
        return []

    def of_archive(path: Path) -> list[Subject]:
        archived = entry_subjects(read_files(workspace, [path]).documents, Deadline())
        return [subject for subject in archived if not subject.is_live]

    readers = {str(path): cache(partial(of_note, path)) for path in notes if path not in as_entries}
    readers |= {str(path): cache(partial(of_archive, path)) for path in archives}
    subjects += _kept_subjects(workspace, readers, deadline)
    return sorted(subjects, key=lambda subject: not subject.is_live)


def _kept_subjects(
    workspace: Workspace, readers: Mapping[str, Callable[[], list[Subject]]], deadline: Deadline
) -> Iterator[Subject]:
    """Archives and notes seldom change, so their titles are kept."""

    def derive(file: str) -> list[tuple[Relative, list[list[str]], bool]] | None:
        with suppress(OutOfTime):  # So that the rows so far are kept.
            deadline.left()
            if workspace.read_for_table(Path(file)):
                return [
                    (one.relative, [*map(sorted, one.title)], may_name_another(one))
                    for one in readers[file]()
                ]
        return None

    is_worth_it = workspace.is_worth_a_table(list(map(Path, readers)))
    rows = workspace.table("subjects", rules_version()).rows(readers, derive) if is_worth_it else {}
    for file, read in readers.items():
        deadline.left()
        if (row := rows.get(file)) is None:
            yield from read()
        else:
            for relative, title, names in row:
                yield KeptSubject(Relative(*relative), Terms(*map(frozenset, title)), names, read)


def entry_subjects(documents: Sequence[Document], deadline: Deadline) -> Iterator[Subject]:
    seen_cases = set()
    for entry in (entry for document in documents for entry in document.entries):
        deadline.left()
        reason = reason_of(entry) if entry.status == DONE else None
        # One that was closed in favour of another has been dealt with.
        is_settled = entry.status not in (OPEN, DONE) or reason in IN_FAVOUR_OF_ANOTHER
        if is_settled or entry.id in seen_cases or is_index_line(entry):
            continue
        if entry.is_case:
            seen_cases.add(entry.id)
        ended = parse_when(entry.head.done_stamp) or entry.updated if entry.status == DONE else entry.when
        day = ended.day_in(entry.page.zone).isoformat() if ended else ""
        state: RelativeState = (
            "open" if entry.status == OPEN else "dropped" if reason == "dropped" else "done"
        )
        relative = Relative(entry.id, entry.page.name, entry.line, entry.title, state, day, entry.is_case)
        yield Subject(relative, entry)


def note_subjects(document: Document) -> Iterator[Subject]:
    page = document.page
    if document.path.as_posix().endswith(COLLECTIONS):
        for lesson in lessons_in(document, many=True):
            yield Subject(Relative(lesson.id, document.name, lesson.line, lesson.title, "note"), lesson.body)
        return
    keys = read_front_matter(page)
    heading = next((text for *_, text in page.outline.headings[:1]), "")
    name, summary = value_of(keys, "name", "title"), value_of(keys, "description")
    is_slug = name.isascii() and " " not in name
    title = (heading or summary if is_slug else name) or name or document.path.stem
    body = "\n".join([summary if summary != title else "", page.text[page.outline.body :]])
    yield Subject(Relative(lesson_id(document.name), document.name, 1, title, "note"), body)
