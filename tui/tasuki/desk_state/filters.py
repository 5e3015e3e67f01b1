"""What the desk can be narrowed to, and the entries that are then left."""

from collections import Counter
from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.base.text import fold
from tasuki.desk_state.folding import in_desk_order
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import project_key, project_names
from tasuki.markdown.status import NONE, OPEN
from tasuki.workflows.entries.filtering import EntryFilter
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.file_groups import weighty_flags


def filtered(
    snapshot: WorkspaceSnapshot, only: EntryFilter, *, with_done: bool = False, with_flags: bool = False
) -> Iterator[tuple[Entry, list[Flag]]]:
    """From every file, unfolded, and flagged as the header counts them."""
    for loaded, flags_in in ((snapshot.live, flags_of), (snapshot.others, weighty_flags)):
        for document in loaded.documents:
            for entry in in_desk_order(document, document.entries):
                is_listed = entry.status == OPEN or (with_done and entry.status != NONE)
                if is_listed and entry not in loaded.duplicates:
                    flags = flags_in(entry, snapshot.flag_context) if with_flags or only.flag else []
                    if only.keeps(entry, flags):
                        yield entry, flags


def next_filters(snapshot: WorkspaceSnapshot, only: EntryFilter) -> list[tuple[EntryFilter, int]]:
    """Each filter that differs from `only` in one part, with the number of open entries that it leaves."""
    spellings: dict[str, str] = {}
    projects: Counter[str] = Counter()
    flags: Counter[FlagKind] = Counter()
    kinds: Counter[str] = Counter()
    for entry, own in filtered(snapshot, EntryFilter(), with_flags=True):
        if only._replace(project=None).keeps(entry, own):
            names = (spellings.setdefault(f"[{project_key(name)}", name) for name in project_names(entry))
            projects.update(list(dict.fromkeys(names)) or [""])
        if only._replace(flag=None).keeps(entry, own):
            flags.update({flag.kind for flag in own})
        if entry.kind and only._replace(kind=None).keeps(entry, own):
            kinds[spellings.setdefault(fold(entry.kind), entry.kind)] += 1
    named = sorted(projects.most_common(), key=lambda pair: not pair[0]) if any(projects) else []
    found = [
        *((only._replace(project=name), count) for name, count in named),
        *((only._replace(flag=kind), flags[kind]) for kind in FlagKind if kind in flags),
        *((only._replace(kind=name), count) for name, count in kinds.most_common()),
    ]
    return [(one, count) for one, count in found if one != only]


def filter_name(only: EntryFilter) -> str:
    project = t("projects.none") if only.project == "" else only.project
    return " ".join(filter(None, (project, only.flag and only.flag.row.badge.text(), only.kind)))
