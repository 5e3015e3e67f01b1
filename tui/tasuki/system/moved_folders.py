"""Knowing a workspace again after its folder was moved or renamed, so that its state goes with it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tasuki.base.errors import Refusal
from tasuki.system.folders import state_folder
from tasuki.system.spelling import real_path
from tasuki.system.user_files import PLACE_KNOWN, changing, key_of_spelling, make_private, read_record

_WRITTEN_ONCE = (".git/description", ".tasuki/.gitignore")
_OTHERS = ("memory/working-memory.md", "tasuki.toml", "CLAUDE.md", "AGENTS.md", "README.md")


def _record() -> Path:
    return state_folder() / "places.json"


def _marks(root: str) -> Iterator[str]:
    """What a move keeps and a new clone does not. An inode alone will not do: it is soon used again."""
    for name in (".", *_WRITTEN_ONCE, *_OTHERS):
        with suppress(OSError, AttributeError):  # Linux does not tell when a folder was made.
            status: Any = os.stat(os.path.join(root, name))
            time = status.st_birthtime if name == "." else status.st_mtime_ns
            # With a time that fine, a move to another disk is recognised too.
            is_telling = name in _WRITTEN_ONCE and time % 10**9
            yield f"{name} {time} {'' if is_telling else status.st_ino}"


def _left(places: dict[str, Any], root: str, marks: list[str]) -> list[str]:
    """The recorded places that this folder has left. One that is still there was copied."""
    alike = (old for old, known in places.items() if old != root and set(marks) & set(known["marks"]))
    return [old for old in alike if not os.path.exists(old) or str(real_path(old)) == root]


def follow_move(root: Path, *, remember: bool = True) -> list[str]:
    """Take over the state of wherever `root` was. Returns its former paths, oldest first."""
    place, former = str(real_path(root)), []
    # A sandbox may read the state folder but not write it, and the record may be damaged.
    with suppress(OSError, Refusal, KeyError, TypeError):
        if not (places := read_record(_record())) and not remember:
            return []
        marks, known = list(_marks(place)), places.get(place, {"marks": None, "former": []})
        former, left = list(map(str, known["former"])), _left(places, place, marks)
        if remember and place not in places:
            from tasuki.system.state_migration import unrecorded_places

            left += [old for old in unrecorded_places(Path(place)) if old not in places]
        for old in left:
            earlier = places[old]["former"] if old in places else ()
            former = [path for path in (*earlier, old, *former) if path != place]
        folder = state_folder() / "workspaces" / key_of_spelling(place)
        if left or (remember and not (marks == known["marks"] and (folder / PLACE_KNOWN).exists())):
            from tasuki.system.state_migration import move_state

            with changing(_record()) as record:
                for old in left:
                    move_state(folder.with_name(key_of_spelling(old)), folder)
                    record.pop(old, None)
                record[place] = {"marks": marks, "former": former}
            make_private(folder)
            (folder / PLACE_KNOWN).touch(0o600)
    return former
