"""The lessons that can fire, as a table that a hook reads instead of their files.

Every use revalidates it against the files, and only those that changed are read again.
"""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tasuki import __version__
from tasuki.base.errors import Refusal
from tasuki.lessons.places import LessonPlaces
from tasuki.system.file_table import FileTable, tables_folder
from tasuki.system.file_version import version_text
from tasuki.system.folders import cache_folder
from tasuki.system.spelling import disk_spelling
from tasuki.system.user_files import key_of_path, read_record, write_if_possible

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
    @cache
    def workspace() -> "Workspace":
        from tasuki.store.settings import load_user_config
        from tasuki.store.workspace import Workspace

        return Workspace(project, load_user_config())

    def rules_in(name: str) -> tuple[str, list[Rule]] | None:
        from tasuki.lessons.records import lessons_in

        with suppress(Refusal):  # The audit reports it, and the other lessons still fire.
            lessons = lessons_in(workspace().read(Path(name)), many=name in places.collections)
            return os.path.realpath(name), rules_of(workspace(), lessons)
        return None

    site = _site_of(project, workspace)
    places, table = LessonPlaces(*site.places), FileTable(Path(site.table), site.basis)
    rows = table.rows(places.files(), rules_in)
    once: dict[str, list[Any]] = {}  # People link Claude's auto-memory into their repository.
    for real, rules in filter(None, rows.values()):
        once.setdefault(real, rules)
    rules = [Rule(*rule) for rules in once.values() for rule in rules]
    return RuleTable(rules, Path(site.log), site.language, bool(rows), table.found_changes)


class _Site(NamedTuple):
    """What a hook would have to load the workspace for."""

    basis: list[str]
    settings: list[str]
    places: Sequence[Any]
    table: str
    log: str
    language: str | None


def _site_of(project: Path, open_workspace: "Callable[[], Workspace]") -> _Site:
    path = cache_folder() / "lessons" / f"{key_of_path(project)}.json"
    with suppress(Refusal, TypeError):
        if (site := _Site(**read_record(path))).basis == _basis(project, site.settings):
            return site
    from tasuki.clients.claude import CLAUDE
    from tasuki.lessons import records
    from tasuki.lessons.log import log_path
    from tasuki.store.settings import SETTINGS_FILE, user_config_path

    workspace = open_workspace()
    files = (user_config_path(), workspace.root / SETTINGS_FILE, CLAUDE.home / "settings.json")
    settings = [*map(str, files), records.__file__]
    site = _Site(
        _basis(project, settings),
        settings,
        records.places(workspace),
        str(tables_folder(workspace.root) / f"{path.stem}-lessons.json"),
        str(log_path(workspace.root)),
        workspace.config.language,
    )
    write_if_possible(path, site._asdict())
    return site


def _basis(project: Path, settings: list[str]) -> list[str]:
    """What decides where the lessons are and how they are read."""
    variables = [os.environ.get(name, "") for name in _VARIABLES]
    return [__version__, str(disk_spelling(project)), *variables, *map(version_text, settings)]
