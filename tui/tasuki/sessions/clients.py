"""The clients that tasuki can read, and where they and tasuki keep their files."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tasuki.sessions import claude, codex
from tasuki.sessions.model import Reader
from tasuki.system.folders import cache_folder, state_folder

READERS: dict[str, Reader] = {"claude": claude, "codex": codex}
HOME_VARIABLES = {"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME"}


class Folders(NamedTuple):
    homes: Mapping[str, Path]
    """Each client's own folder, by the client's name."""
    cache: Path
    state: Path


def user_folders() -> Folders:
    homes = {
        name: Path(os.path.abspath(os.path.expanduser(os.environ.get(variable) or f"~/.{name}")))
        for name, variable in HOME_VARIABLES.items()
    }
    return Folders(homes, cache_folder(), state_folder())
