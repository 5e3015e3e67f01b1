"""Which commit wrote each line of a file."""

import re
from contextlib import suppress
from pathlib import Path

from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal
from tasuki.evidence.graph import each, newest, union
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.summaries import ChangedFile
from tasuki.markdown.source import Source

LineOrigins = dict[str, tuple[float, str]]
"""A commit's time and id, by a hash of the line, so that it still fits after uncommitted edits."""

_BLAMED = re.compile(
    rb"^([0-9a-f]{40,64}) \d+ (\d+) (\d+)\n(?:author .*\nauthor-mail .*\nauthor-time (\d+))?", re.MULTILINE
)


def key_of_line(line: str) -> str:
    # Short enough that a password cannot be told from the many other lines with its hash.
    return sha256_hex(line.strip().encode(errors="replace"))[:7]


def lines_of(path: Path, history: CommitHistory) -> LineOrigins:
    """`path` is a real path. Empty if git does not hold the file."""
    name = history.name_of(path)
    if not (listed := history.files.get(name, "")).startswith("100"):
        return {}
    blob = listed.split()[2]
    # A shallow clone that is deepened can date its lines better.
    key = f"blame {blob} {key_of_line(name)} {bool(history.shallow_edge) and history.graph.nodes[0].id}"
    lines: LineOrigins | None
    lines, later = history.cache.get([key]).get(key, (None, None))
    # A rebase, a squash or a revert brings the same content by other commits.
    if (
        lines is None
        or not all(_is_held(history, *one) for one in {id: at for at, id in lines.values()}.items())
        or later != _later_edits(history, name, lines)
    ):
        try:
            keys = list(map(key_of_line, Source.decode(name, _content(history, path, blob)).text.split("\n")))
            lines = _as_added(history, name, blob, keys) or _blame(history, path, keys)
        except Refusal as refusal:
            if refusal.key == "git.slow":
                raise
            return {}  # A partial clone lacks the file's older versions.
        history.cache.put({key: [lines, _later_edits(history, name, lines)]})
    return lines


def _is_held(history: CommitHistory, commit: str, time: float) -> bool:
    graph = history.graph
    return bool(graph.only(commit) & history.checked_out or (graph.cut and time <= graph.nodes[0].committed))


def _later_edits(history: CommitHistory, name: str, lines: LineOrigins) -> list[str]:
    """The commits that changed the file after those that wrote these lines."""
    later = history.checked_out & ~union(map(history.graph.ancestors, {id for _, id in lines.values()}))
    history.read(later)
    edits = later & history.by_path.get(name, 0)
    return sorted(history.graph.nodes[position].id for position in each(edits))


def _content(history: CommitHistory, path: Path, blob: str) -> bytes:
    """Starting git for each of many files is slow, and most are as they were committed."""
    from hashlib import sha1  # Late: it takes 3 ms.

    with suppress(OSError):
        data = path.read_bytes()
        if sha1(b"blob %d\0%s" % (len(data), data), usedforsecurity=False).hexdigest() == blob:
            return data
    return history.git("cat-file", "blob", blob)


def _as_added(history: CommitHistory, name: str, blob: str, keys: list[str]) -> LineOrigins:
    """What blame would say of a file that has not changed since a commit that has been read. Else empty."""
    if not (commits := history.by_path.get(name, 0) & history.checked_out):
        return {}
    node, files = history.graph.nodes[newest(commits)], history.summaries[newest(commits)].files
    # Blame would look for its lines in the files that went.
    if ChangedFile("A", name, "", blob[:12]) not in files or any(file.status in "DR" for file in files):
        return {}
    lines: LineOrigins = dict.fromkeys(
        keys[:-1] if keys[-1] == key_of_line("") else keys, (node.authored, node.id)
    )
    return {} if _later_edits(history, name, lines) else lines


def _blame(history: CommitHistory, path: Path, keys: list[str]) -> LineOrigins:
    options = ("--incremental", "-w", "-M", "--no-textconv", "--ignore-revs-file=")
    output = history.git("blame", *options, history.head, "--", path.relative_to(history.top).as_posix())
    times: dict[bytes, int] = {}
    found: LineOrigins = {}
    for commit, first, count, time in _BLAMED.findall(output):
        origin = times.setdefault(commit, int(time or 0)), commit.decode()
        for key in keys[int(first) - 1 : int(first) - 1 + int(count)]:
            found[key] = min(found.get(key, origin), origin)
    return found
