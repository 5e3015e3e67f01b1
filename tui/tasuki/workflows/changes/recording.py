"""Comparing the files with the baseline, logging what others did, and moving the baseline on."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.passwords import without
from tasuki.base.verbs import Verb
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.journal.records import Journal, number_of
from tasuki.store.workspace import Workspace
from tasuki.system.atomic_write import replacing
from tasuki.system.file_version import is_settled, version_of
from tasuki.system.folder_contents import names_in
from tasuki.system.user_files import changing, read_record, workspace_state
from tasuki.workflows.changes import baseline
from tasuki.workflows.changes.baseline import SeenFile
from tasuki.workflows.changes.copies import FileNow, copy_of, earlier_text, masked_text
from tasuki.workflows.changes.log import Change, changing_log, log_path, read_log
from tasuki.workflows.changes.switches import Switches, is_git_at_work
from tasuki.workflows.changes.writers import OwnWrite, own_writes

_KEPT_SCOPES = 50
_PUT_OFF = "put-off"


def record_changes(workspace: Workspace) -> list[Change]:
    """Log what has changed since the baseline, and return the new changes."""
    news: list[Change] = []
    with changing(baseline.index_path(workspace)) as index:
        comparison = Comparison(workspace, baseline.emptied_if_damaged(index))
        put_off = baseline.state_path(workspace.root, _PUT_OFF)
        if not comparison.is_still:
            put_off.touch()
            return news  # Whoever looks next finds the same.
        put_off.unlink(missing_ok=True)
        if comparison.may_alter_log():
            with changing_log(workspace.root) as log:
                log[:] = comparison.applied_to(log, keep=True)
                news = [change for change in log if not change.number]
        comparison.save()
        folder = baseline.index_path(workspace).parent
        wanted = {f"{seen.digest}.txt" for seen in baseline.seen_files(index).values()}
        for name in names_in(folder):
            if name.endswith(".txt") and name not in wanted:
                (folder / name).unlink(missing_ok=True)
    return news


def poll_changes(workspace: Workspace) -> object:
    """A value that changes when the list may have, though no watched file did."""
    put_off = version_of(baseline.state_path(workspace.root, _PUT_OFF))
    versions = map(version_of, (log_path(workspace.root), *baseline.lesson_paths(workspace)))
    return list(versions), put_off and not is_git_at_work(workspace.root) and put_off


def current_log(workspace: Workspace) -> list[Change]:
    """The log brought up to date, even where it cannot be written, as in a sandbox."""
    index = baseline.emptied_if_damaged(read_record(baseline.index_path(workspace)))
    try:
        if not baseline.is_current(workspace, index, baseline.followed_files(workspace)):
            record_changes(workspace)
    except (Refusal, OSError):
        return Comparison(workspace, index).applied_to(read_log(workspace.root), keep=False)
    return read_log(workspace.root)


class Comparison:
    """One comparison. A file that cannot be read now keeps its baseline."""

    def __init__(self, workspace: Workspace, index: dict[str, Any]) -> None:
        self._workspace, self._index = workspace, index
        self._seen = baseline.seen_files(index)
        self._scope = baseline.scope_of(workspace)
        self._switches = Switches(workspace.root, workspace.project)
        self._changed: dict[str, FileNow] = {}
        self._next: dict[str, SeenFile] = {}
        journal = Journal(workspace)
        names = journal.names()
        self._newest = number_of(names[-1]) if names else 0
        followed = baseline.followed_files(workspace)
        gone = baseline.gone_files(workspace, self._seen, followed)
        for name, path in (followed | {name: workspace.root / name for name in gone}).items():
            with suppress(Refusal):
                self._read(name, path)
        is_known = self._scope in index.get("scopes", ())
        self._compared = {
            name: file
            for name, file in self._changed.items()
            if (copy_of(workspace, file.seen).exists() if file.seen else is_known)
        }
        self._is_first = not (index or workspace.named)
        files = {file.path: (file.data, self._accounted_for(file)) for file in self._compared.values()}
        self._writes, self._without_them = own_writes(journal, names, files)
        self.is_still = (
            journal.names() == names
            and not any(name.endswith(".pending") for name in names)
            and all(map(self._switches.is_at_rest, self._unsure_folders()))
        )

    def _unsure_folders(self) -> set[Path]:
        """The folders in which git may be halfway through a switch."""
        both = self._seen.keys() & self._next.keys()
        switched = [name for name in both if self._seen[name].checkout[:1] != self._next[name].checkout[:1]]
        return {(self._workspace.root / name).parent for name in (*self._by_others, *switched)}

    def _accounted_for(self, file: FileNow) -> int:
        number = file.seen.record if file.seen else int(self._index.get("record", 0))
        return number if number <= self._newest else 0  # The journal was started again.

    def _read(self, name: str, path: Path) -> None:
        checkout = list(self._switches.checkout_in(path.parent) or ())
        workspace, seen, version = self._workspace, self._seen.get(name), version_of(path)
        times = list(version) if version and is_settled(version) else []
        now = seen.digest if seen else None
        if not (seen and version and list(version) == seen.version):
            data = workspace.read_bytes(path, STILL_FOR)
            if digest(data) != now:
                self._changed[name] = FileNow(path, seen, version, data, masked_text(name, data))
            now = digest(data)
        if now and version:
            self._next[name] = SeenFile(now, times, version.changed, self._newest, checkout)

    @cached_property
    def _by_others(self) -> dict[str, FileNow]:
        """The files that others changed, as they would be without tasuki's own writes."""
        files = {}
        for name, file in self._compared.items():
            data = self._without_them[file.path]
            if digest(data) != (file.seen and file.seen.digest):
                text = file.text if data is file.data else masked_text(name, data)
                files[name] = file._replace(data=data, text=text)
        return files

    def may_alter_log(self) -> bool:
        """The person's own `done` is usually all that has happened, and must stay quick."""
        if self._is_first:
            return workspace_state(self._workspace.root, "seen.json").exists()
        if self._by_others or any(map(is_compared, self._writes)):
            return True
        return any(write.drops_words for write in self._writes) and bool(self._redacted([]))

    def _redacted(self, news: list[Change]) -> set[str]:
        from tasuki.workflows.changes.redaction import redacted_words

        removed = {line for one in news if one.kind == "removed" for line in (one.before or "").split("\n")}
        texts = [(earlier_text(self._workspace, file.seen), file.text) for file in self._compared.values()]
        words = {word for before, after in texts for word in redacted_words(before, after, removed)}
        return {word for word in words if not any(word in after for _, after in texts)}

    def applied_to(self, log: list[Change], *, keep: bool) -> list[Change]:
        """`keep` stores the entries' activity, and erases redacted words from tasuki's other copies."""
        from tasuki.workflows.changes.finding import ChangeFinder
        from tasuki.workflows.changes.merging import merged, with_reverts
        from tasuki.workflows.changes.redaction import erase_from_copies

        finder = ChangeFinder(self._workspace, self._compared, self._switches, self._index)
        if self._is_first:
            return log + finder.unseen_in_former_record()
        news = finder.by_others(self._by_others)
        for write in filter(is_compared, self._writes):
            news += finder.by_tasuki(write)
        log = with_reverts(merged(log, news), [write.record for write in self._writes])
        words = self._redacted(news)
        if keep:
            finder.save_activity()
        if keep and words:  # Not those that only moved to an archive, or left with their branch.
            edited = [text for write in self._writes for text in write.record.replaced_texts()]
            erase_from_copies(
                self._workspace.root, words, "\n".join([*edited, *(n.before or "" for n in news)])
            )
        return [change.with_text(lambda text: without(words, text)) for change in log] if words else log

    def save(self) -> None:
        for name, file in self._changed.items():
            if name in self._next:
                path = copy_of(self._workspace, self._next[name])
                # A draft that a crash leaves behind goes with the copies that are no longer wanted.
                with replacing(path, draft=path.with_name(f"{os.urandom(6).hex()}.txt")) as copy:
                    copy.write(file.text.encode())
        kept = {name: seen for name, seen in self._seen.items() if name not in self._changed}
        scopes = [*(one for one in self._index.get("scopes", ()) if one != self._scope), self._scope]
        self._index.update(files=kept | self._next, scopes=scopes[-_KEPT_SCOPES:], record=self._newest)


def is_compared(write: OwnWrite) -> bool:
    """Whether a write of tasuki's is compared: any agent's, and the person's `set` or revert."""
    record = write.record
    return record.author.is_agent or record.summary.verb in (Verb.SET, Verb.REVERT)
