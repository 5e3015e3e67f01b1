"""What a command must first say about the journal. It is not read again while nothing has changed."""

from pathlib import Path

from tasuki.base.messages import t
from tasuki.store.workspace import STATE_FOLDER, Workspace
from tasuki.system.file_version import settled_text, version_text


def journal_news(workspace: Workspace, *, with_lost: bool, keep: bool = True) -> list[str]:
    """The changes that were finished after a crash and, `with_lost`, those that someone has overwritten.

    A command that is about to write need not `keep` the answer, which it will outdate.
    """
    news: list[str] = []
    versions: dict[str, str | None] = {}

    def will_read(path: Path) -> None:
        versions[str(path)] = settled_text(path)

    def check(_: str) -> object:
        from tasuki.store.journal.overwritten import newly_overwritten
        from tasuki.store.journal.recovery import needs_recovery, recover_if_needed

        if is_unfinished := needs_recovery(workspace, will_read):
            news.extend(recover_if_needed(workspace))
        lost = newly_overwritten(workspace, will_read) if with_lost else []
        news.extend(t("cli.overwritten", what=one.summary.describe()) for one in lost)
        is_quiet = with_lost and not (is_unfinished or lost)
        return versions if keep and is_quiet and None not in versions.values() else None

    def holds(_: str, known: dict[str, str]) -> bool:
        return all(version_text(path) == version for path, version in known.items())

    if (state := workspace.root / STATE_FOLDER).exists():
        table = workspace.table("journal", workspace.named, holds_text=False)
        table.rows([str(state / "journal")], check, holds)
    return news
