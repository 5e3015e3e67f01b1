"""What is wrong: recovery news and the files' problems."""

from collections.abc import Iterable

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.ui.desk.header import notices
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.drawing.lines import StyledLine, paragraphs
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.browser import Browser
from tasuki.ui.widgets.menu import Choice

Notice = Problem | str


async def show_notices(desk: DeskScreen) -> None:
    findings = desk.tasuki.findings
    found: list[Notice] = [*findings.news, *findings.problems]
    messages = notices(desk.tasuki)
    found += messages[len(found) :]
    if not found:
        return desk.say(t("dialog.no_notices"), "success")
    return await desk.tasuki.open(NoticesScreen(list(zip(found, messages, strict=True))))


class NoticesScreen(Browser[tuple[Notice, str]]):
    def __init__(self, found: list[tuple[Notice, str]]) -> None:
        actions: list[Action[NoticesScreen]] = [
            Action(
                ActionId.EDIT,
                "enter e",
                NoticesScreen.accept,
                lambda _: isinstance(self.menu.chosen()[0], Problem),
            ),
            Action(
                ActionId.DISMISS,
                "x",
                NoticesScreen.drop,
                lambda _: not isinstance(self.menu.chosen()[0], Problem),
            ),
        ]
        super().__init__(t("dialog.notices"), actions)
        self.show([Choice(pair, pair[1]) for pair in found])

    def detail(self, value: tuple[Notice, str], width: int) -> Iterable[StyledLine]:
        return paragraphs(str(value[0]), width)

    async def accept(self) -> None:
        notice, workspace = self.menu.chosen()[0], self.tasuki.workspace
        if isinstance(notice, Problem):
            await self.tasuki.edit_file(workspace.root / notice.file, notice.line or 1)
            await self.close()

    async def drop(self) -> None:
        notice, app = self.menu.chosen()[0], self.tasuki
        if isinstance(notice, Problem):
            raise Refusal("dialog.fix_in_file")
        app.findings = app.findings._replace(news=tuple(news for news in app.findings.news if news != notice))
        await self.close()
