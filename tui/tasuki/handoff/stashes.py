"""Stashes: long detail under a key, which nobody reads until they need it."""

from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.patterns import lazy
from tasuki.base.secrets import refuse_secrets
from tasuki.base.verbs import Verb
from tasuki.handoff.notes import HandoffNote, handoff_folder, markdown_in, note_of, replace_note
from tasuki.markdown.source import unix_lines
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace

LARGEST_STASH = 1 << 20
_KEY = lazy(r"\w[\w.-]{0,63}")
_COLOUR = lazy(r"\x1b\[[0-9;:]*[mK]")


def stash_files(workspace: Workspace) -> dict[str, Path]:
    """By key."""
    return {normalize("NFC", path.stem): path for path in markdown_in(handoff_folder(workspace) / "stash")}


def clean_key(key: str) -> str:
    key = normalize("NFKC", key).strip().removeprefix("entry_key=")
    refuse_secrets(key)
    if not _KEY().fullmatch(key):
        raise Refusal("handoff.bad_key", key=key[:80])
    return key


def find_stash(workspace: Workspace, key: str) -> HandoffNote:
    files, key = stash_files(workspace), clean_key(key)
    if key not in files:
        raise Refusal("handoff.no_stash", key=key, known=", ".join(list(files)[:20]) or t("handoff.none"))
    return note_of(workspace.read(files[key]))


def plan_stash(draft: Draft, key: str, text: str, *, case: str = "", author: str = "") -> Summary:
    # A piped log's colour codes would be noise to its reader, and can hide a secret from the guard.
    key, text = clean_key(key), _COLOUR().sub("", unix_lines(text))
    if not text.strip():
        raise Refusal("handoff.empty_stash")
    if len(text.encode(errors="replace")) > LARGEST_STASH:
        raise Refusal("handoff.huge_stash")
    files = stash_files(draft.workspace)
    # On some disks these would be one file.
    if twin := next((other for other in files if other != key and other.casefold() == key.casefold()), None):
        raise Refusal("handoff.twin_key", key=key, twin=twin)
    path = files.get(key) or handoff_folder(draft.workspace) / "stash" / f"{key}.md"
    owner = note_of(draft.read(path)).case
    if owner and owner != case:
        raise Refusal("handoff.others_stash", key=key, case=owner)
    replace_note(draft, path, {"type": "stash", "entry_key": key, "case": case, "session": author}, text)
    return Summary(Verb.PUT_STASH, t("handoff.did_stash"), (key,))


def stash_record(stash: HandoffNote) -> dict[str, object]:
    return stash.record() | {"entry_key": stash.name, "characters": len(stash.body)}
