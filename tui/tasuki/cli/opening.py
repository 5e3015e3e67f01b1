"""Opening a command's workspace, and telling the person what happened in it since the last command."""

from collections.abc import Iterable
from pathlib import Path

from tasuki.base.errors import file_refusal
from tasuki.base.messages import t
from tasuki.cli.output import tell
from tasuki.store.journal.news import journal_news
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace, absolute
from tasuki.workflows.changes.baseline import catch_up

_opened: list[Workspace] = []  # Held until the process ends, since freeing its entries takes time.


def workspace_at(root: Path, config: UserConfig, files: Iterable[str] = ()) -> Workspace:
    workspace = Workspace(root, config, map(absolute, files))
    _opened[:] = [workspace]
    for path in workspace.named:
        try:
            path.stat()
        except OSError as error:
            raise file_refusal(workspace.name_of(path), error) from None
    return workspace


def tell_news(workspace: Workspace, *, with_lost: bool = True, will_write: bool = False) -> None:
    for told in journal_news(workspace, with_lost=with_lost, keep=not will_write):
        tell(told)
    if (news := catch_up(workspace)) and with_lost:
        from tasuki.workflows.changes.own_additions import removed_additions

        for removal, *_ in removed_additions(workspace, news):
            tell(t("changes.told", title=removal.title, id=removal.id))
