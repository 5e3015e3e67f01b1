"""Filling the evidence's caches from another process, for a desk with many entries or long transcripts.

Judging thousands of entries takes more memory than the whole desk, and Python would not give it back.
"""

import gc
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event

from tasuki.evidence.collect import evidence_table
from tasuki.store.reading import read_with_others
from tasuki.store.settings import load_user_config
from tasuki.store.workspace import Workspace

_SECONDS = 20


def gather_ahead(workspace: Workspace, stop: Event) -> None:
    """Waits for the process. Whatever it leaves undone, the caller's own `collect` does."""
    # With -P, nothing is imported from the folder that the person works in.
    command = [sys.executable, "-P", "-m", __name__, *map(str, (workspace.project, *workspace.named))]
    unused = subprocess.DEVNULL
    with suppress(OSError), subprocess.Popen(command, stdin=unused, stdout=unused, stderr=unused) as process:
        while process.poll() is None:
            if stop.wait(0.05):
                process.kill()
                break


if __name__ == "__main__":
    gc.disable()
    project, *named = map(Path, sys.argv[1:])
    opened = Workspace(project, load_user_config(), named)
    evidence_table(opened, read_with_others(opened, opened.live_files()).documents, _SECONDS)
