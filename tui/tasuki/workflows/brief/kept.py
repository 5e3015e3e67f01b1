"""The brief as it was last given, while nothing that it tells of has changed. No file is then parsed."""

import os
from typing import Any

from tasuki.clients.actor import Caller
from tasuki.evidence.basis import Basis
from tasuki.ledger.heartbeats import silent_jobs
from tasuki.lessons.firing import recall
from tasuki.store.paths import HANDOFF_FILES, HANDOFF_FOLDER, holders_path
from tasuki.store.workspace import Workspace
from tasuki.system.checkouts import branch_at
from tasuki.system.file_version import settled_text
from tasuki.system.folder_contents import names_in, walk
from tasuki.system.user_files import read_if_possible
from tasuki.workflows.brief.byte_budget import LESSONS_ROOM
from tasuki.workflows.conflict_problems import copy_problems
from tasuki.workflows.entries.flag_stamps import FlagStamps
from tasuki.workflows.kept_summaries import kept_summary
from tasuki.workflows.review.chosen_steps import choices


def brief_record(workspace: Workspace, who: Caller | None, lessons: str | None = None) -> dict[str, Any]:
    """As `brief(…).record()`."""
    if lessons is None:
        lessons = recall(workspace.project, "session-start", room=LESSONS_ROOM, log=False)
    flag_context = workspace.flag_context()
    stamps, handed_on = FlagStamps(flag_context), _versions_handed_on(workspace)

    def make() -> tuple[dict[str, Any], Basis | None]:
        from tasuki.base.passwords import likely_passwords
        from tasuki.workflows.brief.sections import brief

        made = brief(workspace, who, lessons)
        summary = {"record": made.record(), "days": [stamps.in_zone(zone) for zone in made.zones]}
        # Nothing would notice a password being taken out of a baton, and erase it here.
        return summary, None if likely_passwords(made.text) else made.basis

    # These depend on processes, or on files whose versions are not followed.
    is_held = read_if_possible(holders_path(workspace.root)).get("holders")
    if is_held or workspace.worktrees() or copy_problems(workspace) or None in handed_on.values():
        summary = make()[0]
    else:
        reader = (who, branch_at(workspace.project)) if handed_on else who and who.client
        jobs = list(map(str, silent_jobs(workspace)))
        summary = kept_summary(
            workspace,
            "brief",
            make,
            also=(reader, handed_on, lessons, jobs, choices(), stamps.basis, flag_context.edit_days.digest),
            holds=lambda kept: all(stamps.holds(day, []) for day in kept["days"]),
        )
    record: dict[str, Any] = summary["record"]
    return record


def _versions_handed_on(workspace: Workspace) -> dict[str, str | None]:
    """Of the batons and the concepts."""
    root, folder = workspace.root, workspace.root / HANDOFF_FOLDER
    paths = [top / name for top in (root, workspace.project) for name in HANDOFF_FILES]
    paths += (folder / name for name in names_in(folder) if name.lower().endswith(".md"))
    paths += (inner / name for inner, names in walk(root / workspace.settings.concepts) for name in names)
    return {str(path): settled_text(path) for path in paths if os.path.lexists(path)}
