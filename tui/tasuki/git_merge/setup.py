"""Telling a clone to merge a workspace's files through tasuki. Nothing in the work tree changes."""

import os
import re
import shlex
import sys
from datetime import date
from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.markdown.marked_blocks import UnpairedMarks, with_block
from tasuki.store.layout import LEDGER_FOLDER
from tasuki.store.workspace import Workspace
from tasuki.system.config_rewrite import Rewrite, read_settings
from tasuki.system.git import git
from tasuki.system.spelling import real_path

CLASH = 3
"""The driver's exit code for a result with conflict markers. Any other failure leaves the merge to git."""


def plan_connect_git(workspace: Workspace, *, remove: bool) -> list[Rewrite]:
    root = real_path(workspace.root)
    places = git(root, "rev-parse", "--show-toplevel", "--git-common-dir")
    if places is None:
        raise Refusal("connect.no_repository", folder=root)
    top, common = (real_path(root / os.fsdecode(line)) for line in places.splitlines())
    patterns = [] if remove else [f"{_quoted(pattern)} merge=tasuki" for pattern in _patterns(workspace, top)]
    attributes = _with_block(
        common / "info/attributes", f"tasuki {_quoted(root.relative_to(top).as_posix())}", patterns
    )
    # Another workspace in this repository may still need the driver.
    config = _with_block(common / "config", "tasuki", _driver() if " merge=tasuki" in attributes.new else [])
    return [config, attributes]


def _patterns(workspace: Workspace, top: Path) -> list[str]:
    layout = workspace.layout
    ledgers = [layout.new_ledger_file, *workspace.ledger_files()]
    wanted = [(real_path(path), "") for path in (layout.new_memory_file, *workspace.memory_files(), *ledgers)]
    for path in (layout.new_memory_file, *workspace.memory_files()):
        stem = layout.archive_beside(path, date.max).name.removesuffix(f"{date.max:%Y-%m}.md")
        wanted.append((real_path(path.parent) / stem, "*.md"))
    folders = (workspace.root / name for name in workspace.settings.ledger or [LEDGER_FOLDER])
    wanted += [(real_path(folder), "/**/*.md") for folder in folders if folder.suffix.lower() != ".md"]
    wanted.append((real_path(layout.case_archive(date.max).parent), "/*.md"))
    return sorted(
        {
            "/" + re.sub(r"[*?\[\\]", r"\\\g<0>", name) + glob
            for path, glob in wanted
            if path.is_relative_to(top)
            # On a Mac, git knows a name in NFC, whatever the disk has.
            for name in {path.relative_to(top).as_posix(), normalize("NFC", path.relative_to(top).as_posix())}
        }
    )


def _driver() -> list[str]:
    # Without -P, Python would import from the folder that git runs it in: the cloned repository.
    tasuki = f"{shlex.quote(sys.executable).replace('%', '%%')} -P -m tasuki"
    by_line = "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B"
    script = f"{tasuki} merge -- %O %A %B %L %P; case $? in 0) ;; {CLASH}) exit 1;; *) {by_line};; esac"
    return ['[merge "tasuki"]', "\tname = tasuki, by entry", f"\tdriver = {_quoted(script)}"]


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'


def _with_block(path: Path, name: str, lines: list[str]) -> Rewrite:
    """The file with `lines` between our two marks, or with neither if there are no lines."""
    old = read_settings(path)
    try:
        return Rewrite(path, old, with_block(old, f"# begin {name}", f"# end {name}", "\n".join(lines)))
    except UnpairedMarks as mark:
        raise Refusal("client.wrong_shape", file=path, cause=str(mark)) from None
