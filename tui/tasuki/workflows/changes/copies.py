"""The masked copy that is kept of each followed file."""

from pathlib import Path
from typing import NamedTuple

from tasuki.base.secrets import mask
from tasuki.markdown.source import Source
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import FileVersion
from tasuki.workflows.changes.baseline import SeenFile, state_path


class FileNow(NamedTuple):
    """A file that is not as the baseline has it."""

    path: Path
    seen: SeenFile | None
    version: FileVersion | None
    data: bytes | None
    text: str
    """Masked."""


def masked_text(name: str, data: bytes | None) -> str:
    return mask(Source.decode(name, data).text) if data else ""


def earlier_text(workspace: Workspace, seen: SeenFile | None) -> str:
    return copy_of(workspace, seen).read_bytes().decode(errors="replace") if seen else ""


def copy_of(workspace: Workspace, seen: SeenFile) -> Path:
    return state_path(workspace.root, f"{seen.digest}.txt")
