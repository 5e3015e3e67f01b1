"""The clients that tasuki can read, and where they and tasuki keep their files."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tasuki.sessions import claude, codex
from tasuki.sessions.model import Reader
from tasuki.system.client_folders import client_home
from tasuki.system.folders import cache_folder, state_folder

READERS: dict[str, Reader] = {"claude": claude, "codex": codex}


class Folders(NamedTuple):
    homes: Mapping[str, Path]
    """Each client's own folder, by the client's name."""
    cache: Path
    state: Path


def user_folders() -> Folders:
    return Folders({name: client_home(name) for name in READERS}, cache_folder(), state_folder())
