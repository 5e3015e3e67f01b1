"""Why an entry is closed, and how that is written down."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.secrets import safe
from tasuki.base.text import one_line
from tasuki.ledger.case_edits import field_splice
from tasuki.markdown.done_notes import (
    IN_FAVOUR_OF_ANOTHER,
    CloseReason,
    reason_of,
    reason_text,
    with_note,
    without_reason,
)
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.field_edits import entry_language
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DATED_ENDING, DONE, OPEN
from tasuki.store.naming import EntryNames
from tasuki.store.plan import Draft
from tasuki.store.workspace import Workspace

_LONGEST_QUOTED = 60
_REMARK = lazy(r"\s*[(（].*")


class Survivor(NamedTuple):
    """The entry or note in whose favour another is closed."""

    title: str
    id: str
    path: Path
    ref: Ref | None = None
    """None for a note."""

    @classmethod
    def of(cls, entry: Entry) -> "Survivor":
        return cls(entry.title, entry.id, entry.page.path, entry.ref)


class Ending(NamedTuple):
    note: str = ""
    reason: CloseReason | None = None
    by: Survivor | None = None
    commit: tuple[str, str] | None = None
    """The id and subject of the commit that did the work."""

    def check(self, draft: Draft, closed: Sequence[Ref]) -> None:
        """Two entries must not be closed in favour of each other, or the work would be lost."""
        if self.by and self.reason not in IN_FAVOUR_OF_ANOTHER:
            raise Refusal("closing.by_needs_reason")
        if self.by and (ref := self.by.ref):
            if ref in closed:
                raise Refusal("closing.by_itself", title=ref.title)
            other = draft.read(ref.path).find(ref)
            if other.status == DONE and reason_of(other) in IN_FAVOUR_OF_ANOTHER:
                raise Refusal("closing.by_closed", title=ref.title)

    def fit_for(self, entry: Entry, workspace: Workspace) -> "Ending":
        """A file that others may read names a private note only by its id."""
        if not self.by or not workspace.is_private(self.by.path) or workspace.is_private(entry.page.path):
            return self
        return self._replace(by=self.by._replace(title=t_in(entry_language(entry), "closing.private_note")))

    def text(self, entry: Entry) -> str:
        why = ""
        if self.reason:
            why = reason_text(entry, self.reason, self.by and (_quoted(self.by.title), _quoted(self.by.id)))
        elif self.commit:
            id, subject = self.commit
            why = t_in(entry_language(entry), "closing.written_commit", hash=id[:7], subject=_quoted(subject))
        writable = entry.page.source.writable
        return writable(" — ").join(filter(None, [writable(why), self.note.strip()]))


PLAINLY_DONE = Ending()


def _quoted(text: str) -> str:
    """A title or subject fit to write into a file: masked, short, and unable to open a comment."""
    text = safe(one_line(text)).replace("<!--", "<!-").replace("%%", "%")
    return text if len(text) <= _LONGEST_QUOTED else f"{text[: _LONGEST_QUOTED - 1]}…"


def survivor_named(workspace: Workspace, query: str | None) -> Survivor | None:
    if not query:
        return None
    from tasuki.workflows.evidence import note_with_id  # Late: a plain `done` needs none of it.

    if note := note_with_id(workspace, query):
        title, path = note
        return Survivor(title, query, path)
    return Survivor.of(EntryNames(workspace).find(query, lambda entry: entry.status == OPEN))


def with_ending(entry: Entry, finishing: list[Splice], ending: Ending) -> list[Splice]:
    """`finishing` with the reason or note. A case has only four fields, so it goes into the state."""
    if not (note := ending.text(entry)):
        return finishing
    if not entry.is_case:
        return with_note(entry, finishing, note, clock.today())
    done = t_in(entry_language(entry), "written.state_done").capitalize()
    remark = _REMARK().search(entry.fields.get("status", "").partition("\n")[0])
    dash = entry.page.source.writable("—")
    state = f"{done}{remark[0] if remark else ''} {dash} {clock.today()}: {one_line(note)}"
    return _with_state(entry, finishing, state)


def without_ending(entry: Entry, reopening: list[Splice]) -> list[Splice]:
    """The reason goes. A remark or a note in the person's own words stays."""
    ended = entry.is_case and DATED_ENDING().match(entry.fields.get("status", ""))
    if not ended:
        return reopening + without_reason(entry)
    language = entry_language(entry)
    note = "" if reason_of(entry) else t_in(language, "closing.written_remark", note=ended["note"])
    state = t_in(language, "written.state_active").capitalize() + ended["remark"] + note
    return _with_state(entry, reopening, state)


def _with_state(case: Entry, splices: list[Splice], state: str) -> list[Splice]:
    """`splices` with one that rewrites the whole state, in place of any that changes a part of it."""
    new = field_splice(case, "status", state)
    return [new, *(splice for splice in splices if not new.start <= splice.start < new.end)]
