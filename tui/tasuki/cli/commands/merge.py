"""`tasuki merge`: what git runs after `tasuki connect git`."""

from pathlib import Path

import click

from tasuki.base.messages import t
from tasuki.git_merge.files import merge_file
from tasuki.git_merge.options import options_of_git
from tasuki.git_merge.setup import CLASH
from tasuki.system.atomic_write import replacing

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("merge", hidden=True, help=t("connect.driver"))
@click.argument("base", type=_FILE)
@click.argument("ours", type=_FILE)
@click.argument("theirs", type=_FILE)
@click.argument("marker_size", type=click.IntRange(1, 1000))
@click.argument("name")
def command(base: Path, ours: Path, theirs: Path, marker_size: int, name: str) -> int:
    old, mine, other = (path.read_bytes() for path in (base, ours, theirs))
    merged = merge_file(Path(name), old, mine, other, options_of_git(marker_size))
    # If the disk is full, git must find its own file whole: it merges that one by line.
    with replacing(ours) as file:
        file.write(merged.data)
    return CLASH if merged.clashes else 0
