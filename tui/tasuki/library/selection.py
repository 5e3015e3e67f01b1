"""Which Markdown files belong in the library. Logs and live files would distort its share."""

import os
import re

from tasuki.base.patterns import lazy
from tasuki.base.text import fold
from tasuki.clients import CLIENTS
from tasuki.clients.skills import SKILLS
from tasuki.library.page import INDEX_PAGE
from tasuki.store.paths import HANDOFF_FOLDER
from tasuki.store.workspace import Workspace

_LESSON_OR_INDEX = lazy(r"feedback[-_]|memory\.md$", re.IGNORECASE)
_DAY = r"(?:19|20)\d\d[-_./年]?\d\d?[-_./月]?\d\d?日?|\d\d?[-_.]\d\d?[-_.](?:19|20)\d\d"
_WEEKDAY = r"[月火水木金土日](?:曜日?)?|(?:mon|tue|wed|thu|fri|sat|sun)(?:\w{0,3}day)?"
_NAMED_FOR_A_DAY = lazy(rf"(?:^|/)(?:{_DAY})(?:[-_ ]*\(?(?:{_WEEKDAY})\)?)?\.md$")


def for_rereading(workspace: Workspace, names: list[str]) -> list[str]:
    """`names`, which start at the project, less daily notes and the files that tasuki keeps."""
    root, settings = workspace.root, workspace.settings
    # By strings, since pathlib takes half a second over 30,000 names.
    own = set(map(str, (*workspace.live_files(), *workspace.archive_files(), workspace.project / INDEX_PAGE)))
    places = HANDOFF_FOLDER, settings.concepts, settings.daily or "daily"
    skills = {
        workspace.project / client.skills_folder / name for client in CLIENTS.values() for name in SKILLS
    }
    folders = tuple(f"{folder}{os.sep}" for folder in {root / place for place in places} - {root} | skills)
    project, lessons = os.path.join(workspace.project, ""), str(root / settings.lessons)

    def belongs(name: str) -> bool:
        path = project + name.replace("/", os.sep)
        folder, _, file = path.rpartition(os.sep)
        is_own = (
            path in own or (folder == lessons and _LESSON_OR_INDEX().match(file)) or path.startswith(folders)
        )
        return not (is_own or (file[:1].isdigit() and _NAMED_FOR_A_DAY().search(fold(name))))

    return list(filter(belongs, names))
