"""Team concepts, read in full before a person's key decides on one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tasuki.base.messages import MessageKey, t
from tasuki.concepts.proposals import plan_verdict
from tasuki.concepts.records import Concept, read_concepts
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.charts import facts
from tasuki.ui.drawing.lines import StyledLine, paragraphs, safe_line, wrap
from tasuki.ui.drawing.prose import prose_lines
from tasuki.ui.file_browser import FileBrowser
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.transcript.opening import open_origin
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import apply

_ROLES = {"proposed": "warning bold", "approved": "success", "rejected": "muted"}


async def show_concepts(screen: ActionScreen) -> None:
    await ConceptsScreen(screen.tasuki.workspace).open_over(screen)


class ConceptsScreen(FileBrowser[Concept, list[Concept]]):
    WHEN_EMPTY = MessageKey("concepts.none")

    def __init__(self, workspace: Workspace) -> None:
        def is_not(status: str) -> bool:
            return self.menu.current is not None and self.menu.current.value.status != status

        actions: list[Action[Any]] = [
            Action(ActionId.CONCEPTS_APPROVE, "a", lambda _: self.decide(True), lambda _: is_not("approved")),
            Action(ActionId.CONCEPTS_REJECT, "r", lambda _: self.decide(False), lambda _: is_not("rejected")),
            Action(ActionId.LESSONS_SOURCE, "o", ConceptsScreen.source, lambda _: self.menu.current),
        ]
        super().__init__(t("concepts.title"), workspace, actions)

    def read(self) -> list[Concept]:
        return read_concepts(self.workspace)[0]

    def rows(self, found: list[Concept]) -> list[Choice[Concept]]:
        return [
            Choice(one, one.title, "", (t(f"concepts.{one.status}"), _ROLES[one.status]), str(one.path))
            for one in sorted(found, key=lambda one: list(_ROLES).index(one.status))
        ]

    def place_of(self, value: Concept) -> tuple[Path, int]:
        return value.path, 1

    def detail(self, value: Concept, width: int) -> Iterator[StyledLine]:
        yield from wrap([(safe_line(value.title), "bold")], width - 1, [(" ", "")])
        if value.is_unsealed:
            yield from paragraphs(t("concepts.unsealed"), width, "warning")
        yield from prose_lines(value.body, width - 1)
        yield []
        yield from facts(
            [(t("concepts.label_day"), value.proposed), (t("concepts.label_session"), value.session)], width
        )
        yield from paragraphs(t(f"concepts.about_{value.status}"), width, "muted")
        yield from paragraphs(self.workspace.name_of(value.path), width, "muted")

    async def decide(self, approve: bool) -> None:
        concept = self.menu.chosen()
        try:
            await apply(self, lambda draft: plan_verdict(draft, concept, approve=approve))
        finally:
            await self.loader.load()  # After a refusal too: the new words must be read first.

    async def source(self) -> None:
        await open_origin(self, self.workspace, self.menu.chosen().path)
