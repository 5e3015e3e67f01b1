"""A list to choose from."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.ui.drawing.lines import Span, StyledLine, padded, path_tail, safe_line, spread, width_of
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.row_list import RowList

Chosen = TypeVar("Chosen")


class Choice(NamedTuple, Generic[Chosen]):
    value: Chosen
    label: str
    hint: str = ""
    badge: Span | None = None
    key: str = ""
    """What the cursor follows when the list is shown again, if not the label."""
    indent: int = 0
    is_path: bool = False
    """A label that is too long then loses its start instead of its end."""
    total: int | None = None
    """Shown in place of the hint. What is typed is not matched against it."""
    is_quiet: bool = False

    @property
    def identity(self) -> str:
        return self.key or self.label


class Menu(RowList, Generic[Chosen]):
    def __init__(self, choices: Sequence[Choice[Chosen]], moved: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.choices: list[Choice[Chosen]] = []
        self.index = 0
        self.when_empty = t("desk.no_match")
        self._badge_width = 0
        self._moved = moved
        self.show(choices)

    @property
    def current(self) -> Choice[Chosen] | None:
        return self.choices[self.index] if self.choices else None

    def chosen(self) -> Chosen:
        if self.current is None:
            raise Refusal("desk.no_match")
        return self.current.value

    def show(self, choices: Sequence[Choice[Chosen]]) -> None:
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
                ActionId.PAGE_DOWN, "pagedown ctrl+d", lambda _: self.point_at(self.index + self.size.height)
            ),
            Action(ActionId.PAGE_UP, "pageup ctrl+u", lambda _: self.point_at(self.index - self.size.height)),
            Action(ActionId.FIRST, "home", lambda _: self.point_at(0)),
            Action(ActionId.LAST, "end G", lambda _: self.point_at(len(self.choices))),
        ]

    def stepping(self, down: str = "j down tab", up: str = "k up shift+tab") -> list[Action[Any]]:
        return [
            Action(ActionId.DOWN, down, lambda _: self.step(1)),
            Action(ActionId.UP, up, lambda _: self.step(-1)),
        ]

    def count(self) -> int:
        return len(self.choices)

    def lines_of(self, block: int) -> list[StyledLine]:
        choice, is_current = self.choices[block], block == self.index
        left = [("▸ " if is_current else "  ", "accent bold")]
        if choice.badge:
            left.append((f"{padded(choice.badge[0], self._badge_width)} ", choice.badge[1]))
        right = [(f"{safe_line(choice.hint) if choice.total is None else choice.total} ", "muted")]
        room = self.view_size.width - width_of(left + right) - 1
        label = path_tail(choice.label, room) if choice.is_path else safe_line(choice.label)
        left.append(("  " * choice.indent + label, "muted" * choice.is_quiet))
        return [spread(left, right, self.view_size.width, "on-cursor" if is_current else "")]

    def on_click(self, event: events.Click) -> None:
        if self.choices and (index := self.block_at(event.y)) is not None:
            self.host.queue_click(partial(self._clicked, index, event.chain), event, index)

    def _clicked(self, index: int, chain: int) -> object:
        """In its turn, since the first click of two may not have moved the cursor until now."""
        enter = self.host.action_for("enter") if index == self.index and chain == 2 else None
        return enter.run(self.host) if enter else self.point_at(index)
