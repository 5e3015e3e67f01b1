"""The first steps that were chosen for a working day, which the review keeps and the brief passes on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base.json_values import as_dict, as_list
from tasuki.store.workspace import Workspace
from tasuki.system.folders import state_folder
from tasuki.system.user_files import changing, key_of_path, read_if_possible
from tasuki.system.worktrees import in_main_worktree

if TYPE_CHECKING:
    from tasuki.markdown.entry import Entry

Step = tuple[Workspace, "Entry"]


def save_choice(workspaces: Iterable[Workspace], steps: Sequence[Step] | None, day: date) -> None:
    """None leaves the choice to tasuki again. What was chosen in other workspaces stays."""
    own = {_key_of(workspace.root) for workspace in workspaces}
    with changing(_path()) as record:
        days = {root: one for root, one in _days_in(record).items() if root not in own}
        kept = [step for step in _steps_in(record) if step[0] in days]
        days |= {} if steps is None else dict.fromkeys(own, day.isoformat())
        record.clear()
        record.update(days=days, steps=kept + [_name_of(*step) for step in steps or ()])


def choices() -> dict[str, object]:
    """Those of every workspace, as they are stored."""
    return read_if_possible(_path())


def chosen_among(steps: Iterable[Step], workspaces: Iterable[Workspace], day: date) -> list[Entry] | None:
    """In the order of a choice for `day` or later. None if there is none, or all of it is finished."""
    record = choices()
    days = _days_in(record)
    roots = {_key_of(workspace.root) for workspace in workspaces} if days else set()
    if not (roots := {root for root in roots if days.get(root, "") >= day.isoformat()}):
        return None
    names = [name for name in _steps_in(record) if name[0] in roots]
    ids = {name[2] for name in names}
    found = {_name_of(workspace, entry): entry for workspace, entry in steps if entry.id in ids}
    return [found[name] for name in names if name in found] or (None if names else [])


def chosen_ids() -> set[str]:
    """The plain ids of all that `chosen_among` may give."""
    ids = (step[2] for step in _steps_in(choices()))
    return {one.partition("-")[0] for one in ids}


def _name_of(workspace: Workspace, entry: Entry) -> tuple[str, ...]:
    return _key_of(workspace.root), entry.page.name, entry.id


@cache
def _key_of(root: Path) -> str:
    """A session in another worktree gets the same steps."""
    return key_of_path(in_main_worktree(root))


def _days_in(record: dict[str, object]) -> dict[str, str]:
    return {root: str(day) for root, day in as_dict(record.get("days")).items()}


def _steps_in(record: dict[str, object]) -> list[tuple[str, ...]]:
    return [tuple(map(str, step)) for step in as_list(record.get("steps")) if len(as_list(step)) == 3]


def _path() -> Path:
    return state_folder() / "first-steps.json"
