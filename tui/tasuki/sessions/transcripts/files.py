"""The clients that tasuki can read, and where they and tasuki keep their files."""

import stat
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tasuki.base.json_values import parse_object
from tasuki.clients import CLIENTS
from tasuki.clients.transcript import Transcript
from tasuki.sessions.transcripts.lines import LONGEST, open_stream
from tasuki.system.folders import cache_folder, state_folder

READERS = {name: client.load_reader() for name, client in CLIENTS.items() if client.load_reader}
_HEAD_LINES = 500


class UserFolders(NamedTuple):
    homes: Mapping[str, Path]
    """Each client's own folder, by the client's name."""
    cache: Path
    state: Path


def user_folders() -> UserFolders:
    return UserFolders({name: CLIENTS[name].home for name in READERS}, cache_folder(), state_folder())


def transcript_files(folders: UserFolders) -> Iterator[tuple[str, Path, int, str]]:
    """Each one's client, path and size, and a version that changes when it is written to."""
    for client, home in folders.homes.items():
        for path in READERS[client].files(home):
            with suppress(OSError, UnicodeError):
                str(path).encode()
                if stat.S_ISREG((status := path.stat()).st_mode):
                    yield client, path, status.st_size, f"{status.st_size} {status.st_mtime_ns}"


def described(client: str, path: Path) -> Transcript | None:
    """Whose transcript it is. None if it cannot be read, or does not say yet."""
    with suppress(OSError), open_stream(path) as stream:
        head = islice(iter(partial(stream.readline, LONGEST), b""), _HEAD_LINES)
        return READERS[client].describe(path, map(parse_object, head))
    return None
