"""The user's own folders. Nothing kept here belongs in a repository."""

from pathlib import Path

import platformdirs

from tasuki.base.short_command import once_per_command


def config_folder() -> Path:
    return platformdirs.user_config_path("tasuki", appauthor=False)


@once_per_command
def state_folder() -> Path:
    """For what cannot be made again. Create it with `private_folder`."""
    return platformdirs.user_state_path("tasuki", appauthor=False)


@once_per_command
def cache_folder() -> Path:
    return platformdirs.user_cache_path("tasuki", appauthor=False)


def private_folder(base: Path, *names: str) -> Path:
    """A folder under one of the above that exists and that only the user can read."""
    base.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = base.joinpath(*names)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
