"""The block of rules, and the one file through which each client gets it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import language, t_in
from tasuki.base.text import language_of
from tasuki.clients import CLIENTS
from tasuki.clients.client import Client
from tasuki.markdown.marked_blocks import block_splice
from tasuki.markdown.source import Source
from tasuki.store.settings import real_place

_BEGIN, _END = "<!-- tasuki:begin -->", "<!-- tasuki:end -->"
_CODEX_READS = 30_000  # Of 32 KiB, less the block itself.


def _first_file(project: Path, client: Client) -> Path:
    existing = (project / name for name in client.rules.files if os.path.lexists(project / name))
    return next(existing, project / client.rules.new_file)


def _loaded(project: Path, client: Client) -> set[Path]:
    return set(map(real_place, (_first_file(project, client), *client.rules.also_loaded(project))))


def _rules_file(project: Path, client: Client) -> Path:
    """The file for the block. One that another client reads too comes first, if this client loads it."""
    loaded = _loaded(project, client)
    others = {name for other in CLIENTS.values() if other is not client for name in other.rules.files}
    shared = (project / name for name in client.rules.files if name in others)
    return next((path for path in shared if real_place(path) in loaded), _first_file(project, client))


def files_to_connect(project: Path, client: Client) -> dict[Path, bool]:
    """Whether each is to hold the block. A second copy goes from any file that is loaded beside it."""
    wanted = _rules_file(project, client)
    readers = (one for one in CLIENTS.values() if real_place(wanted) in _loaded(project, one))
    copies = (
        path
        for one in readers
        for path in _own_files(project, one)
        if real_place(path) in _loaded(project, one)
    )
    needed = {real_place(_rules_file(project, one)) for one in CLIENTS.values()}
    return {path: False for path in copies if real_place(path) not in needed} | {wanted: True}


def files_to_disconnect(project: Path, client: Client, staying: Iterable[Client]) -> dict[Path, bool]:
    needed = {real_place(_rules_file(project, other)) for other in staying}
    return {path: False for path in _own_files(project, client) if real_place(path) not in needed}


def _own_files(project: Path, client: Client) -> list[Path]:
    return [project / name for name in client.rules.files if (project / name).exists()]


def has_rules(project: Path, client: Client) -> bool:
    """Whether the client gets them from a file here."""
    for path in _loaded(project, client):
        with suppress(OSError, Refusal):
            if path.is_file() and _BEGIN in Source.decode(path.name, path.read_bytes()).text:
                return True
    return False


def with_rules(name: str, old: str, *, present: bool) -> str:
    source = Source.decode(name, old.encode(errors="surrogateescape"))
    code = language_of(source.text) if source.text.strip() else language()
    on_top = name.startswith("AGENTS") and len(source.data) > _CODEX_READS
    rules = t_in(code, "client.rules") if present else ""
    splice = block_splice(source.text, _BEGIN, _END, rules, on_top=on_top)
    return source.apply([splice]).decode(errors="surrogateescape")
