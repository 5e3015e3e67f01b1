"""The dialog that filters a list as the person types."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic

from textual.app import ComposeResult

from tasuki.base.fuzzy import best_matches
from tasuki.base.messages import t
from tasuki.base.text import fold
from tasuki.desk_state.drafts import TextDraft
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.widgets.dialog import Dialog, confirming
from tasuki.ui.widgets.menu import Choice, Chosen, Menu
from tasuki.ui.widgets.text_boxes import LineBox


class Picker(Dialog, Generic[Chosen]):
    """Fuzzy choice. `invent` may offer one more choice made from what was typed, which a `draft` keeps."""

    def __init__(
        self,
        heading: str,
        choices: Sequence[Choice[Chosen]],
        choose: Callable[[Chosen], Awaitable[object]],
        hint: str = "",
        invent: Callable[[str], Choice[Chosen] | None] = lambda text: None,
        *,
        invented_first: bool = False,
        draft: TextDraft | None = None,
    ) -> None:
        self.menu = Menu(choices)
        self.box = LineBox(draft.load().get("text", "") if draft else "", hint)
        self.draft = draft
        self._all, self._folded = choices, [fold(f"{choice.label} {choice.hint}") for choice in choices]
        self._invent, self._invented_first = invent, invented_first

        async def accept(_: object) -> None:
            value = self.menu.chosen()
            self.tasuki.refuse_single_click()
            await self.close()
            await choose(value)

        steps = self.menu.stepping("down tab ctrl+n", "up shift+tab ctrl+p")
        super().__init__(heading, [confirming(ActionId.CHOOSE, accept), *steps], short=True)
        self._filter()

    def body(self) -> ComposeResult:
        self.box.styles.margin = (0, 1)
        yield self.box
        yield self.menu

    def typed_texts(self) -> dict[str, str]:
        return {"text": self.box.value} if self.box.value else {}

    async def typed(self) -> None:
        self._filter()
        self.repaint()

    def _filter(self) -> None:
        words = fold(self.box.value).split()
        choices = [self._all[at] for at in best_matches(self._folded, words)]
        if words and (invented := self._invent(self.box.value.strip())):
            choices.insert(0 if self._invented_first else len(choices), invented)
        self.menu.choices, self.menu.index = choices, 0
        self.menu.when_empty = t("desk.no_match") if words else ""

    def repaint(self) -> None:
        self.menu.styles.height = max(1, min(max(len(self._all), 2), self.app.size.height - 6, 16))
        super().repaint()
