"""Every time that a session read or wrote a Markdown file."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki import __version__
from tasuki.base import shell_writes
from tasuki.base.progress import ProgressWatch
from tasuki.base.shell_words import simple_commands
from tasuki.clients.transcript import FileEdit, Transcript, TranscriptStep, lines_of
from tasuki.library.fingerprints import Fingerprint, fingerprint_of, line_hashes
from tasuki.sessions.attribution.forks import originals
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.project import Project
from tasuki.sessions.transcripts.files import UserFolders
from tasuki.sessions.transcripts.recent import all_transcripts, mentions, steps_in
from tasuki.sessions.transcripts.steps import StepPosition
from tasuki.system.file_version import version_text
from tasuki.system.spelling import real_path, unicode_forms
from tasuki.system.user_files import (
    key_of_path,
    read_if_possible,
    write_if_possible,
)

_VIEWERS = {"cat", "head", "tail", "sed", "nl", "less", "more", "bat", "awk", "glow", "Get-Content"}


class Access(NamedTuple):
    """What one call did to one file."""

    path: str
    kind: Literal["read", "created", "changed"]
    base: Fingerprint | None = None
    """What the file held before, or nothing if it was written whole. None if the record does not say."""
    change: Fingerprint | None = None
    """None for an edit whose effect is not recorded, such as `sed -i`."""
    by_lines: bool = True
    """False if `change` may be made of parts of lines, so that only its characters count."""
    added: tuple[int, ...] = ()
    """The hashes of some lines that it wrote."""


class Use(NamedTuple):
    location: TranscriptLocation
    access: Access


def uses_of(project: Project, root: Path, folders: UserFolders, watch: ProgressWatch) -> dict[str, list[Use]]:
    """By the project's name for each file, oldest first. Only transcripts that changed are read."""
    store = folders.cache / "library" / f"{key_of_path(root)}-uses.json"
    known, kept = read_if_possible(store), {}
    transcripts, uses = all_transcripts(folders, watch), list[Use]()
    inside = cache(project.contains)
    # A session that was started elsewhere can reach a document only by naming the folder.
    names = {*unicode_forms(root.name), *unicode_forms(real_path(root).name)}
    needles = [os.fsencode(f"{name}/") for name in names]
    try:
        for number, transcript in enumerate(transcripts):
            watch.progress(number, len(transcripts))
            key = f"{__version__} {version_text(transcript.path)} {transcript.path}"
            try:
                found = [_use_from_cache(transcript, *row) for row in known[key]]
            except (KeyError, TypeError, ValueError):
                is_relevant = inside(transcript.cwd or os.sep) or mentions(transcript, needles, watch)
                found = list(_uses_in(transcript, watch)) if is_relevant else []
            kept[key] = [[*use.location[1:], use.access] for use in found]
            uses += found
    finally:
        if kept.keys() - known.keys():
            write_if_possible(store, kept if len(kept) == len(transcripts) else known | kept)
    by_file: dict[str, list[Use]] = {}
    for use in sorted(originals(uses, _sameness), key=lambda use: (use.location.time, use.location.spot)):
        by_file.setdefault(project.name_of(use.access.path), []).append(use)
    return by_file


def _use_from_cache(
    transcript: Transcript, spot: list[int], time: str, call_id: str, copied: bool, row: list[object]
) -> Use:
    access = Access._make(row)
    access = access._replace(
        base=access.base and Fingerprint(*access.base), change=access.change and Fingerprint(*access.change)
    )
    return Use(TranscriptLocation(transcript, StepPosition(*spot), time, call_id, copied), access)


def _sameness(use: Use) -> object:
    return use.location.call_id, use.location.time, use.access.path, use.access.kind


def _uses_in(transcript: Transcript, watch: ProgressWatch) -> Iterator[Use]:
    for (spot, asked), call in steps_in(transcript, watch, b".md"):
        if call.kind == "call" and call.ok:
            location = TranscriptLocation(transcript, spot, call.time, call.call_id, transcript.is_copy(call))
            for access in _accesses(asked, call):
                if access.path.lower().endswith(".md") and "\0" not in access.path:
                    yield Use(location, access)


def _accesses(asked: TranscriptStep, call: TranscriptStep) -> Iterator[Access]:
    if call.tool == "Read":
        yield Access(os.path.normpath(os.path.join(call.cwd, call.subject)), "read")
    elif call.tool == "shell":
        yield from _shell_accesses(call)
    for given, done in zip(asked.edits, call.edits, strict=False):
        yield _edited(given, done, by_lines=call.tool == "apply_patch" or done.hunks != given.hunks)


def _edited(given: FileEdit, done: FileEdit, *, by_lines: bool) -> Access:
    path = os.path.normpath(done.path)
    if given.whole:
        kind: Literal["created", "changed"] = "created" if done.whole == "created" else "changed"
        return Access(path, kind, Fingerprint(), fingerprint_of(given.hunks[0].after))
    before = [line for hunk in done.hunks for line in hunk.before]
    after = [line for hunk in done.hunks for line in hunk.after]
    added = sorted(set(line_hashes(after)) - set(line_hashes(before)))[:8] if by_lines else []
    base = fingerprint_of(lines_of(done.original)) if done.original else None
    return Access(
        path, "changed", base, fingerprint_of(after).plus(fingerprint_of(before), -1), by_lines, tuple(added)
    )


def _shell_accesses(call: TranscriptStep) -> Iterator[Access]:
    writes, commands = shell_writes.written_markdown(call.text, call.cwd), simple_commands(call.text)
    written, folder = {write.path for write in writes}, call.cwd
    for command in commands:
        program, *arguments = command.called
        if program == "cd" and arguments:
            folder = shell_writes.path_in(arguments[0], folder, call.text)
        elif program in _VIEWERS:
            names = (
                word.lstrip("<") for word in arguments if word.lower().endswith(".md") and ">" not in word
            )
            paths = {shell_writes.path_in(name, folder, call.text) for name in names} - written
            yield from (Access(path, "read") for path in sorted(paths))
    texts = [text for one in commands if one.called[0] in ("cat", "tee") for text in one.heredocs]
    # Unless its delimiter is quoted, the shell may change a here-document on the way.
    is_literal = len(texts) == len(writes) == 1 and (
        re.search(r"""<<-?\s*["'\\]""", call.text) or not re.search(r"[$`\\]", texts[0])
    )
    for write in writes:
        if not is_literal:
            yield Access(write.path, "changed")
        elif write.appends:
            lines = lines_of(texts[0])
            yield Access(
                write.path, "changed", None, fingerprint_of(lines), True, tuple(line_hashes(lines)[:8])
            )
        else:
            yield Access(write.path, "changed", Fingerprint(), fingerprint_of(lines_of(texts[0])))
