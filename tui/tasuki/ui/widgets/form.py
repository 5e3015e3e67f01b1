"""A few labelled lines to fill in. A refused form stays open, and one that is left keeps its text."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from tasuki.desk_state.drafts import TextDraft
from tasuki.ui.drawing.lines import StyledLine, spread
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import Dialog, confirming, discarding
from tasuki.ui.widgets.text_boxes import LineBox


class Question(NamedTuple):
    label: str
    value: str = ""
    hint: str = ""
    options: Sequence[str] = ()
    """Values that the up and down keys step through. Anything else can still be typed."""


class FormDialog(Dialog):
    def __init__(
        self,
        heading: str,
        questions: Sequence[Question],
        submit: Callable[["FormDialog", list[str]], Awaitable[object]],
        draft: TextDraft,
        verb: ActionId = ActionId.SAVE,
    ) -> None:
        self._questions = questions
        self.draft, kept = draft, draft.load()
        self.boxes = [LineBox(kept.get(str(n), one.value), one.hint) for n, one in enumerate(questions)]
        self._fields = Container(id="fields")
        several = len(questions) > 1

        def send(_: object) -> Awaitable[object]:
            return submit(self, [box.value.strip() for box in self.boxes])

        async def advance(_: object) -> None:
            if self._place == len(questions) - 1:
                await send(self)
            else:
                self._go(1)

        actions: list[Action[FormDialog]] = [
            confirming(ActionId.NEXT_FIELD if several else verb, advance),
            Action(verb, "ctrl+s", send, always if several else None),
            Action(ActionId.NEXT_FIELD, "tab", lambda _: self._go(1)),
            Action(ActionId.PREVIOUS_FIELD, "shift+tab", lambda _: self._go(-1)),
            Action(
                ActionId.OPTION, "down", lambda _: self._step(1), lambda _: questions[self._place].options[1:]
            ),
            Action(ActionId.OPTION, "up", lambda _: self._step(-1)),
            discarding(FormDialog.discard, FormDialog.typed_texts),
        ]
        super().__init__(heading, actions, short=True)

    @property
    def _place(self) -> int:
        return self.boxes.index(self.focused) if isinstance(self.focused, LineBox) else 0

    def typed_texts(self) -> dict[str, str]:
        values = (box.value for box in self.boxes)
        return {str(n): value for n, value in enumerate(values) if value != self._questions[n].value}

    def discard(self) -> None:
        for question, box in zip(self._questions, self.boxes, strict=True):
            box.value = question.value
        self._go(-self._place)

    async def typed(self) -> None:
        self.repaint()

    def body(self) -> ComposeResult:
        with self._fields:
            for question, box in zip(self._questions, self.boxes, strict=True):
                yield Canvas(partial(self._label, question, box))
                yield box

    def _label(self, question: Question, box: LineBox, width: int) -> Iterable[StyledLine]:
        marker, roles = ("▸", "accent bold") if self.focused is box else (" ", "muted")
        yield spread([(marker + question.label, roles)], [], width)

    def on_click(self, event: events.Click) -> None:
        """On a field, or on its label."""
        clicked, _ = self.get_widget_at(*event.screen_offset)
        if clicked in self._fields.children:
            self._go(self._fields.children.index(clicked) // 2 - self._place)

    def on_descendant_focus(self) -> None:
        self.repaint()

    def _go(self, fields: int) -> None:
        box = self.boxes[(self._place + fields) % len(self.boxes)]
        self.set_focus(box, scroll_visible=False)
        self._fields.scroll_to(y=max(0, 2 * self._place + 2 - self._fields.size.height), animate=False)

    def _step(self, direction: int) -> None:
        box, options = self.boxes[self._place], self._questions[self._place].options
        if not options:
            return self._go(direction)
        index = options.index(box.value) + direction if box.value in options else min(direction, 0)
        box.value = options[index % len(options)]
        box.cursor_position = len(box.value)
        return None

    def repaint(self) -> None:
        self._fields.styles.max_height = max(2, (self.app.size.height - 5) // 2 * 2)
        super().repaint()
