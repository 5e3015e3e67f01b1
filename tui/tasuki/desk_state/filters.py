"""What the desk can be narrowed to, and the entries that are then left."""

from collections import Counter
from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.base.text import fold
from tasuki.desk_state.folding import in_desk_order
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.flags.badges import Badge
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.projects import project_key, project_names
from tasuki.markdown.status import NONE, OPEN
from tasuki.workflows.entries.filtering import EntryFilter


def filtered(snapshot: WorkspaceSnapshot, only: EntryFilter, *, with_done: bool = False) -> Iterator[Entry]:
    """From every file, unfolded."""
    for loaded in (snapshot.live, snapshot.others):
        for document in loaded.documents:
            for entry in in_desk_order(document, document.entries):
                is_listed = entry.status == OPEN or (with_done and entry.status != NONE)
                is_listed = is_listed or (is_note(entry) and snapshot.badge_of(entry) is not None)
                is_listed = is_listed and entry not in loaded.duplicates
                if is_listed and only.keeps(entry, only.badge and snapshot.badge_of(entry)):
                    yield entry


def next_filters(snapshot: WorkspaceSnapshot, only: EntryFilter) -> list[tuple[EntryFilter, int]]:
    """Each filter that differs from `only` in one part, with the number of open entries that it leaves."""
    project_spellings: dict[str, str] = {}
    kind_spellings: dict[str, str] = {}
    projects: Counter[str] = Counter()
    badges: Counter[Badge | None] = Counter()
    kinds: Counter[str] = Counter()
    for entry in filtered(snapshot, EntryFilter()):
        own = snapshot.badge_of(entry)
        if only._replace(project=None).keeps(entry, own):
            names = (project_spellings.setdefault(project_key(name), name) for name in project_names(entry))
            projects.update(list(dict.fromkeys(names)) or [""])
        if only._replace(badge=None).keeps(entry, own):
            badges[own] += 1
        if entry.kind and only._replace(kind=None).keeps(entry, own):
            kinds[kind_spellings.setdefault(fold(entry.kind), entry.kind)] += 1
    named = sorted(projects.most_common(), key=lambda pair: not pair[0]) if any(projects) else []
    found = [
        *((only._replace(project=name), count) for name, count in named),
        *((only._replace(badge=badge), badges[badge]) for badge in Badge if badge in badges),
        *((only._replace(kind=name), count) for name, count in kinds.most_common()),
    ]
    return [(one, count) for one, count in found if one != only]


def filter_name(only: EntryFilter) -> str:
    project = t("projects.none") if only.project == "" else only.project
    return " ".join(filter(None, (project, only.badge and only.badge.word, only.kind)))
