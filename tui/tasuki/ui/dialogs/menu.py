"""A list to choose from, and the dialog that filters one as the person types."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import fold
from tasuki.desk_state.drafts import TextDraft
from tasuki.ui.actions import Action
from tasuki.ui.dialogs.dialog import Dialog, confirming
from tasuki.ui.lines import Line, Span, brief, padded, spread
from tasuki.ui.row_list import RowList
from tasuki.ui.text_boxes import LineBox

Value = TypeVar("Value")


class Choice(NamedTuple, Generic[Value]):
    value: Value
    label: str
    hint: str = ""
    badge: Span | None = None
    key: str = ""
    """What the cursor follows when the list is shown again, if not the label."""
    indent: int = 0

    @property
    def identity(self) -> str:
        return self.key or self.label


class Menu(RowList, Generic[Value]):
    def __init__(self, choices: Sequence[Choice[Value]], moved: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.choices: list[Choice[Value]] = []
        self.index = 0
        self.when_empty = t("desk.no_match")
        self._badge_width = 0
        self._moved = moved
        self.show(choices)

    @property
    def current(self) -> Choice[Value] | None:
        return self.choices[self.index] if self.choices else None

    def chosen(self) -> Value:
        if self.current is None:
            raise Refusal("desk.no_match")
        return self.current.value

    def show(self, choices: Sequence[Choice[Value]]) -> None:
        """Take new rows, with the cursor on the same one if it is still there."""
        was = self.current.identity if self.current else None
        self.choices = list(choices)
        self._badge_width = max(map(cell_len, {row.badge[0] for row in choices if row.badge}), default=0)
        self.index = max(0, min(self.index, len(choices) - 1))
        self.go_to([was])

    def go_to(self, identities: Collection[str | None]) -> None:
        """Put the cursor on the first of these rows, if one is there."""
        places = (index for index, choice in enumerate(self.choices) if choice.identity in identities)
        self.index = next(places, self.index)

    def point_at(self, index: int) -> object:
        self.index = max(0, min(index, len(self.choices) - 1))
        return self._moved()

    def step(self, rows: int) -> object:
        return self.point_at((self.index + rows) % max(1, len(self.choices)))

    def paging(self) -> list[Action[Any]]:
        return [
            Action(
                "keys.page_down", "pagedown ctrl+d", lambda _: self.point_at(self.index + self.size.height)
            ),
            Action("keys.page_up", "pageup ctrl+u", lambda _: self.point_at(self.index - self.size.height)),
            Action("keys.first", "home", lambda _: self.point_at(0)),
            Action("keys.last", "end G", lambda _: self.point_at(len(self.choices))),
        ]

    def stepping(self, down: str = "j down tab", up: str = "k up shift+tab") -> list[Action[Any]]:
        return [
            Action("keys.down", down, lambda _: self.step(1)),
            Action("keys.up", up, lambda _: self.step(-1)),
        ]

    def count(self) -> int:
        return len(self.choices)

    def lines_of(self, block: int) -> list[Line]:
        choice, is_current = self.choices[block], block == self.index
        left = [("▸ " if is_current else "  ", "accent bold")]
        if choice.badge:
            left.append((f"{padded(choice.badge[0], self._badge_width)} ", choice.badge[1]))
        left.append(("  " * choice.indent + brief(choice.label), ""))
        right = [(f"{brief(choice.hint)} ", "muted")]
        return [spread(left, right, self.view_size.width, "on-cursor" if is_current else "")]

    def on_click(self, event: events.Click) -> None:
        if self.choices and (index := self.block_at(event.y)) is not None:
            enter = self.host.action_for("enter") if index == self.index and event.chain == 2 else None
            select: Action[Any] = Action("keys.down", "", lambda _: self.point_at(index))
            self.host.queue_click(enter or select, event, index)


class Picker(Dialog, Generic[Value]):
    """Fuzzy choice. `invent` may offer one more choice made from what was typed, which a `draft` keeps."""

    def __init__(
        self,
        heading: str,
        choices: Sequence[Choice[Value]],
        choose: Callable[[Value], Awaitable[object]],
        hint: str = "",
        invent: Callable[[str], Choice[Value] | None] = lambda text: None,
        *,
        invented_first: bool = False,
        draft: TextDraft | None = None,
    ) -> None:
        self.menu = Menu(choices)
        self.box = LineBox(draft.load().get("text", "") if draft else "", hint)
        self.draft = draft
        self._all = [(fold(f"{choice.label} {choice.hint}"), choice) for choice in choices]
        self._invent, self._invented_first = invent, invented_first

        async def accept(_: object) -> None:
            value = self.menu.chosen()
            self.tasuki.refuse_single_click()
            await self.close()
            await choose(value)

        steps = self.menu.stepping("down tab ctrl+n", "up shift+tab ctrl+p")
        super().__init__(heading, [confirming("keys.choose", accept), *steps], short=True)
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
        scored = (([_looseness(text, word) for word in words], choice) for text, choice in self._all)
        matches = sorted((pair for pair in scored if -1 not in pair[0]), key=lambda pair: sum(pair[0]))
        choices = [choice for _, choice in matches]
        if words and (invented := self._invent(self.box.value.strip())):
            choices.insert(0 if self._invented_first else len(choices), invented)
        self.menu.choices, self.menu.index = choices, 0

    def repaint(self) -> None:
        self.menu.styles.height = max(1, min(max(len(self._all), 2), self.app.size.height - 6, 16))
        super().repaint()


def _looseness(text: str, word: str) -> int:
    """0 if `word` is in `text`, else how far apart its letters lie; -1 if they are not there."""
    if word in text:
        return 0
    first = position = text.find(word[0])
    for letter in word[1:]:
        if position < 0:
            break
        position = text.find(letter, position + 1)
    return -1 if position < 0 else position - first
