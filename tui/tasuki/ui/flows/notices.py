"""What is wrong: overwritten changes, recovery news and the files' problems."""

from functools import partial

from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.markdown.outline import Problem
from tasuki.store.overwritten import Overwritten, answer
from tasuki.ui.actions import Action
from tasuki.ui.canvas import Pager
from tasuki.ui.desk.header import notices
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Dialog
from tasuki.ui.dialogs.menu import Choice, Menu
from tasuki.ui.flows.committing import carry_out
from tasuki.ui.flows.handing_over import edit_file
from tasuki.ui.lines import paragraphs

Notice = Overwritten | Problem | str


async def show(desk: DeskScreen) -> None:
    findings = desk.tasuki.findings
    found: list[Notice] = [*findings.overwritten, *findings.news, *findings.problems]
    if not found:
        raise Refusal("dialog.no_notices")
    await desk.tasuki.open(Notices([Choice(*pair) for pair in zip(found, notices(desk.tasuki), strict=True)]))


class Notices(Dialog):
    def __init__(self, choices: list[Choice[Notice]]) -> None:
        self.menu = Menu(choices)
        self.pager = Pager()
        actions = [
            Action(
                "keys.reapply", "enter", Notices.accept, lambda _: isinstance(self.menu.chosen(), Overwritten)
            ),
            Action("keys.edit", "enter e", Notices.accept, lambda _: isinstance(self.menu.chosen(), Problem)),
            Action("keys.dismiss", "x", Notices.drop, lambda _: not isinstance(self.menu.chosen(), Problem)),
            *self.menu.stepping(),
        ]
        super().__init__(t("dialog.notices"), actions)

    def body(self) -> ComposeResult:
        yield self.menu
        yield self.pager

    def repaint(self) -> None:
        self.menu.styles.height = min(len(self.menu.choices), self.app.size.height // 2)
        self.pager.show(partial(paragraphs, f"\n{self.menu.choices[self.menu.index].label}"))
        super().repaint()

    async def accept(self) -> None:
        notice, workspace = self.menu.chosen(), self.tasuki.workspace
        if isinstance(notice, Overwritten):
            await carry_out(self, partial(answer, workspace, notice, reapply=True), "did.redo", self, None)
        elif isinstance(notice, Problem):
            await edit_file(self, workspace.root / notice.file, notice.line or 1)
            await self.close()

    async def drop(self) -> None:
        notice, app = self.menu.chosen(), self.tasuki
        if isinstance(notice, Problem):
            raise Refusal("dialog.fix_in_file")
        if isinstance(notice, Overwritten):
            return await carry_out(
                self, partial(answer, app.workspace, notice, reapply=False), "did.skip", self, None
            )
        app.findings = app.findings._replace(news=tuple(news for news in app.findings.news if news != notice))
        await self.close()
