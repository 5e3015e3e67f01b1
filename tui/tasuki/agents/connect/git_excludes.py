"""Keeping a local connection's files out of git, without touching the team's `.gitignore`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.markdown.marked_blocks import UnpairedMarks, with_block
from tasuki.system.config_rewrite import Rewrite, read_settings
from tasuki.system.git import git, listed_files


def tracked_among(project: Path, paths: Iterable[Path]) -> set[Path]:
    names = [path.relative_to(project).as_posix() for path in paths]
    return {project / name for name in listed_files(project, "--", *names) or ()}


def plan_excludes(project: Path, client: str, paths: Iterable[Path], *, only_if_there: bool) -> list[Rewrite]:
    """The clone's `info/exclude`, with just these in the client's block. Nothing outside git."""
    places = git(project, "rev-parse", "--git-path", "info/exclude", "--show-prefix")
    if places is None:
        return []
    name, prefix = os.fsdecode(places).split("\n")[:2]
    path, mark = Path(os.path.normpath(project / name)), f"tasuki {client} /{prefix}"
    old, begin = read_settings(path), f"# begin {mark}"
    if only_if_there and begin not in old.splitlines():
        return []
    names = (f"/{prefix}{one.relative_to(project).as_posix()}" for one in paths)
    patterns = "\n".join(re.sub(r"[*?\[\\]", r"\\\g<0>", name) for name in names)
    try:
        return [Rewrite(path, old, with_block(old, begin, f"# end {mark}", patterns))]
    except UnpairedMarks as unpaired:
        raise Refusal("client.wrong_shape", file=path, cause=str(unpaired)) from None
