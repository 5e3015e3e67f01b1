"""Questions about an entry or a case, asked below what it says now."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from textual.app import ComposeResult

from tasuki.desk_state.drafts import TextDraft
from tasuki.markdown.document import EntryChanged
from tasuki.markdown.entry import Entry, Ref
from tasuki.store.plan import Draft, Summary
from tasuki.ui.drawing.charts import facts
from tasuki.ui.drawing.lines import StyledLine
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import Dialog, confirming
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.widgets.menu import Choice, Menu
from tasuki.ui.writing.targets import EntryTarget

Facts = Mapping[str, str | None]
"""Values by their labels."""
MenuAnswer = Callable[[], Awaitable[None]]

_NUMBERED = 9


def _fact_lines(values: Facts, width: int) -> Iterator[StyledLine]:
    return facts([(label, value) for label, value in values.items() if value], width, "muted")


class EntryForm(FormDialog):
    def __init__(
        self,
        heading: str,
        target: EntryTarget,
        question: Question,
        plan: Callable[[Draft, Ref, str], Summary],
        facts: Callable[[Entry], Facts],
        subject: str,
    ) -> None:
        """What is typed and not written is kept under `subject`."""
        self._entry = target.entry
        self._facts = Canvas(lambda width: _fact_lines(facts(self._entry), width))

        async def save(form: FormDialog, answers: list[str]) -> None:
            try:
                await target.apply(lambda draft: plan(draft, self._entry.ref, answers[0]), form)
            except EntryChanged as changed:
                # The person sees the entry as it is now, and keeps what they typed.
                self._entry = changed.entry
                raise

        draft = TextDraft(target.workspace.root, subject, target.entry.id)
        super().__init__(heading, [question], save, draft)

    def body(self) -> ComposeResult:
        yield self._facts
        yield from super().body()

    def repaint(self) -> None:
        self._facts.fit_height(self.bar_width, self.app.size.height // 4)
        super().repaint()


class EntryMenu(Dialog):
    """A few answers, chosen by the cursor or by number."""

    def __init__(
        self, heading: str, choices: Sequence[Choice[MenuAnswer]], facts: Facts | None = None
    ) -> None:
        self._facts = Canvas(partial(_fact_lines, facts or {}))
        numbers = (str(n) if n <= _NUMBERED else "" for n in count(1))
        self.menu = Menu([choice._replace(badge=(next(numbers), "accent bold")) for choice in choices])
        numbered = [
            Action(ActionId.CHOOSE, str(n + 1), partial(EntryMenu.choose, index=n))
            for n in range(min(len(choices), _NUMBERED))
        ]
        actions = [confirming(ActionId.CHOOSE, EntryMenu.choose), *numbered, *self.menu.stepping()]
        super().__init__(heading, actions, short=True)

    def body(self) -> ComposeResult:
        yield self._facts
        yield self.menu

    def repaint(self) -> None:
        room = self.app.size.height - 5 - self._facts.fit_height(self.bar_width, self.app.size.height // 3)
        self.menu.styles.height = max(1, min(len(self.menu.choices), room))
        super().repaint()

    async def choose(self, index: int | None = None) -> None:
        await self.close()
        await self.menu.choices[self.menu.index if index is None else index].value()
