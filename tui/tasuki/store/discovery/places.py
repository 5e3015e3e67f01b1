"""Which folders of a workspace are looked through, given its settings."""

from collections.abc import Sequence
from pathlib import Path

from tasuki.store.discovery.scan import FolderScan
from tasuki.store.layout import LEDGER_FOLDER, Layout
from tasuki.store.paths import HANDOFF_FOLDER, WorkspacePaths


def scans_of(project: Path, layouts: Sequence[Layout], named: Sequence[Path] = ()) -> list[FolderScan]:
    """A vault that a project uses is not looked through, since it holds other projects' work too."""
    if named:
        return [FolderScan(path, is_named=True) for path in named if path.is_dir()]
    scans = [FolderScan(path, is_named=True) for layout in layouts for path in layout.memory_folders()]
    own = next(layout for layout in layouts if layout.root == project)
    root, settings = own.root, own.settings
    if not settings.names_its_files:
        # These have views of their own.
        notes = (".claude/memory", ".claude/memory-retired")
        others = (LEDGER_FOLDER, HANDOFF_FOLDER, *notes, settings.knowledge, settings.concepts)
        left_out = {own.decisions_folder, *(root / name for name in others)}
        scans.append(FolderScan(root, left_out=left_out))
    return scans


def has_work_files(here: WorkspacePaths) -> bool:
    return any(any(scan.files()) for scan in scans_of(here.project, here.layouts))
