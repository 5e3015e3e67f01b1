"""The lessons that can fire, as a table that a hook reads instead of their files.

Every use revalidates it against the files, and only those that changed are read again.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tasuki import __version__
from tasuki.base.errors import Refusal
from tasuki.lessons.places import LessonPlaces
from tasuki.system.file_version import version_text
from tasuki.system.folders import cache_folder
from tasuki.system.spelling import disk_spelling
from tasuki.system.user_files import key_of_path, read_record, write_record

if TYPE_CHECKING:
    from tasuki.lessons.records import Lesson
    from tasuki.store.workspace import Workspace

_VARIABLES = ("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PROJECT_DIR_NAME", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
_LONGEST_TEXT = 3000


class Rule(NamedTuple):
    id: str
    wire: str
    """Empty for a lesson that cannot fire, of which only the id is kept."""
    patterns: list[str]
    title: str
    trigger: str
    text: str
    file: str


class RuleTable(NamedTuple):
    rules: list[Rule]
    log: Path
    language: str | None
    has_files: bool
    is_new: bool


def rules_of(workspace: "Workspace", lessons: "list[Lesson]") -> list[Rule]:
    from tasuki.base.secrets import mask

    return [
        Rule(
            lesson.id,
            lesson.wiring.kind,
            lesson.wiring.patterns,
            mask(lesson.title),
            mask(lesson.wiring.trigger),
            mask(lesson.body or lesson.summary)[:_LONGEST_TEXT],
            workspace.name_of(lesson.path) + (f":{lesson.line}" if lesson.entry else ""),
        )
        if lesson.wiring.can_fire
        else Rule(lesson.id, "", [], "", "", "", "")
        for lesson in lessons
    ]


def load_table(project: Path) -> RuleTable:
    path = cache_folder() / "lessons" / f"{key_of_path(project)}.json"
    with suppress(Refusal, KeyError, TypeError, ValueError, AttributeError):
        record = read_record(path)
        if record["basis"] == _basis(project, record["settings"]):
            if record["stamps"] == _stamps(LessonPlaces(*record["places"])):
                return _table(record, is_new=False)
            return _table(_rebuilt(project, path, record), is_new=True)
    return _table(_rebuilt(project, path, {"stamps": {}, "rules": {}}), is_new=True)


def _table(record: dict[str, Any], *, is_new: bool) -> RuleTable:
    rules = [Rule(*row) for rows in record["rules"].values() for row in rows]
    return RuleTable(rules, Path(record["log"]), record["language"], bool(record["stamps"]), is_new)


def _basis(project: Path, settings: list[str]) -> list[str]:
    """What decides where the lessons are and how they are read."""
    variables = [os.environ.get(name, "") for name in _VARIABLES]
    return [__version__, str(disk_spelling(project)), *variables, *map(version_text, settings)]


def _stamps(found: LessonPlaces) -> dict[str, str]:
    return {name: version_text(name) for name in found.files()}


def _rebuilt(project: Path, path: Path, old: dict[str, Any]) -> dict[str, Any]:
    from tasuki.clients.claude import CLAUDE
    from tasuki.lessons import records
    from tasuki.lessons.log import log_path
    from tasuki.store.settings import SETTINGS_FILE, load_user_config, user_config_path
    from tasuki.store.workspace import Workspace

    workspace = Workspace(project, load_user_config())
    files = (user_config_path(), workspace.root / SETTINGS_FILE, CLAUDE.home / "settings.json")
    settings = [*map(str, files), records.__file__]
    # Stamps are taken before reading, so a write in between is noticed the next time.
    basis, found = _basis(project, settings), records.places(workspace)
    stamps, rules = _stamps(found), {}
    for name in records.lesson_files(found):
        if name in old["rules"] and old["stamps"].get(name) == stamps.get(name):
            rules[name] = old["rules"][name]
            continue
        with suppress(Refusal):  # The audit reports it, and the other lessons still fire.
            lessons = records.lessons_in(workspace.read(Path(name)), many=name in found.collections)
            rules[name] = rules_of(workspace, lessons)
    record = {
        "basis": basis,
        "settings": settings,
        "places": found,
        "stamps": stamps,
        "rules": rules,
        "log": str(log_path(workspace.root)),
        "language": workspace.config.language,
    }
    with suppress(Refusal):
        write_record(path, _without_secrets(record))
    return record


def _without_secrets(record: dict[str, Any]) -> dict[str, Any]:
    """A masked match would never fire, so a file whose match holds a secret is read at each use."""
    from tasuki.base.secrets import find_secrets

    rules, stamps = dict(record["rules"]), dict(record["stamps"])
    for name, rows in record["rules"].items():
        if any(find_secrets(pattern) for row in rows for pattern in Rule(*row).patterns):
            del rules[name]
            stamps[name] = ""
    return record | {"rules": rules, "stamps": stamps}
