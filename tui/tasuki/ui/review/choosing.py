"""Choosing and ordering the next working day's first steps."""

from collections.abc import Callable, Iterable

from tasuki.base.messages import t
from tasuki.ui.drawing.entries import entry_lines
from tasuki.ui.drawing.lines import StyledLine
from tasuki.ui.drawing.prose import without_marks
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.review.rows import why_first
from tasuki.ui.widgets.browser import Browser
from tasuki.ui.widgets.dialog import confirming, discarding
from tasuki.ui.widgets.menu import Choice
from tasuki.workflows.review.first_steps import FirstStep, suggested
from tasuki.workflows.review.model import Review


class StepChooser(Browser[FirstStep]):
    """The chosen ones in their order, above all other open entries."""

    def __init__(self, review: Review, then: Callable[[list[FirstStep]], object]) -> None:
        self._review, self._then = review, then
        self._chosen, self._was_reset = list(review.first_steps), False
        self._rows = {
            step.entry: Choice(
                step,
                without_marks(step.entry.title) + review.whose(step),
                why_first(step),
                (" ", ""),
                step.key,
            )
            for step in review.candidates
        }

        def on_chosen(_: object) -> bool:
            return self.menu.index < len(self._chosen)

        actions = [
            confirming(ActionId.SAVE, StepChooser.save),
            Action(ActionId.REVIEW_PICK, "space x", StepChooser.toggle, always),
            Action(ActionId.REVIEW_EARLIER, "K shift+up", lambda _: self._move(-1), on_chosen),
            Action(ActionId.REVIEW_LATER, "J shift+down", lambda _: self._move(1), on_chosen),
            discarding(StepChooser.reset, lambda _: self._chosen != suggested(review.candidates)),
        ]
        super().__init__(t("review.first_steps", day=f"{review.next_day:%m-%d}"), actions)
        self.menu.when_empty = t("review.no_steps")
        self._list()

    def _list(self) -> None:
        others = dict(self._rows)
        numbered = enumerate((others.pop(step.entry) for step in self._chosen), 1)
        self.show([*(row._replace(badge=(str(n), "success bold")) for n, row in numbered), *others.values()])

    def detail(self, value: FirstStep, width: int) -> Iterable[StyledLine]:
        return entry_lines(value.entry, value.workspace.flag_context(), width)

    def toggle(self) -> None:
        """The cursor stays where it is, so that several can be taken or dropped in a row."""
        step, index = self.menu.chosen(), self.menu.index
        is_added = step not in self._chosen
        (self._chosen.append if is_added else self._chosen.remove)(step)
        self._list()
        self.menu.point_at(index + is_added)

    def _move(self, by: int) -> None:
        at = self.menu.index
        if max(at, at + by) < len(self._chosen) and at + by >= 0:
            self._chosen.insert(at + by, self._chosen.pop(at))
            self._list()

    def reset(self) -> None:
        self._chosen, self._was_reset = suggested(self._review.candidates), True
        self._list()

    async def save(self) -> None:
        self.tasuki.refuse_single_click()
        is_own = not self._was_reset or self._chosen != suggested(self._review.candidates)
        self._review.choose(self._chosen if is_own else None)
        await self.close()
        self._then(self._chosen)
