"""Saving in `tasuki.toml` which files and sections the person says are open work."""

from pathlib import Path

import tomlkit

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.base.text import shared_ends
from tasuki.base.verbs import Verb
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.headline import identity, read_headline
from tasuki.markdown.overrides import WHOLE_FILE
from tasuki.markdown.source import Splice
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft, Summary
from tasuki.store.schemas import validate
from tasuki.store.settings import SETTINGS_FILE


def heading_of(entry: Entry) -> str:
    """The words of its own heading, or else of the nearest one above it."""
    above = [line for start, _, _, line in entry.page.outline.headings if start <= entry.start]
    return identity(read_headline(above[-1]).key) if above and entry.shape != "file" else WHOLE_FILE


def plan_classify(draft: Draft, path: Path, heading: str, *, is_work: bool) -> Summary:
    """`path` is a file or, with `WHOLE_FILE`, a folder."""
    workspace = draft.workspace
    name = workspace.name_of(path)
    if not path.is_relative_to(workspace.root):
        raise Refusal("discovery.outside", file=name, root=workspace.root)
    if workspace.role_of(path) == "ledger" and any(entry.is_case for entry in _entries(draft, path)):
        raise Refusal("discovery.has_cases", file=name)
    file = draft.read(workspace.root / SETTINGS_FILE)
    validate("Settings", file.text, SETTINGS_FILE)
    settings = tomlkit.parse(file.text)
    files = settings.setdefault("open_work", tomlkit.table(is_super_table=True))
    key = next((known for known in files if identity(known) == identity(name)), name)
    verdicts = {known: bool(value) for known, value in files.get(key, {}).items()}
    written = next((known for known in verdicts if identity(known) == heading), heading)
    if is_work and verdicts.get(written) is False and _was_work(draft, path, heading):
        del files[key][written]
        if not files[key]:
            del files[key]
    elif key in files:
        files[key][written] = is_work
    else:
        files[key] = {written: is_work}
    text = tomlkit.dumps(settings)
    validate("Settings", text, SETTINGS_FILE)
    start, tail = shared_ends(text, file.text)
    draft.edit(file, [Splice(start, len(file.text) - tail, text[start : len(text) - tail])])
    return Summary(
        Verb.IS_WORK if is_work else Verb.IS_NO_WORK, mask(name if heading == WHOLE_FILE else heading)
    )


def _entries(draft: Draft, path: Path) -> list[Entry]:
    return [] if path.is_dir() else draft.read(path).entries


def _was_work(draft: Draft, path: Path, heading: str) -> bool:
    """Whether taking back the "no" is enough. A "yes" in its place would make work of every list."""
    if path.is_dir():
        return True
    now = draft.read(path)
    overrides = {name: is_open for name, is_open in now.page.overrides.items() if name != heading}
    without = Document(path, now.source, now.page.role, overrides=overrides)
    return _count_open(without) > _count_open(now)


def _count_open(document: Document) -> int:
    return sum(entry.status == OPEN for entry in document.entries)
