"""Questions about a case, asked below what the case says now."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult

from tasuki.base.messages import MessageKey, t
from tasuki.desk_state.drafts import TextDraft
from tasuki.ledger.cases import next_step_of
from tasuki.markdown.document import EntryChanged
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.gates import gate_of
from tasuki.store.plan import Draft, Summary
from tasuki.ui.drawing.lines import StyledLine, padded, safe_line, wrap
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import Dialog, confirming
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.widgets.menu import Choice, Menu
from tasuki.ui.writing.targets import EntryTarget


def _case_lines(case: Entry, width: int) -> Iterator[StyledLine]:
    facts = {t("field.gate"): gate_of(case), t("field.step"): next_step_of(case)}
    column = max((cell_len(label) for label, value in facts.items() if value), default=0)
    for label, value in facts.items():
        if value:
            yield from wrap([(safe_line(value), "")], width - 1, [(f" {padded(label, column)} ", "muted")])


class CaseForm(FormDialog):
    def __init__(
        self,
        heading: MessageKey,
        target: EntryTarget,
        question: Question,
        plan: Callable[[Draft, Ref, str], Summary],
    ) -> None:
        self._case = target.entry
        self._facts = Canvas(lambda width: _case_lines(self._case, width))

        async def save(form: FormDialog, answers: list[str]) -> None:
            try:
                await target.apply(lambda draft: plan(draft, self._case.ref, answers[0]), form)
            except EntryChanged as changed:
                # The person sees the case as it is now, and keeps what they typed.
                self._case = changed.entry
                raise

        draft = TextDraft(target.workspace.root, heading, target.entry.id)
        super().__init__(t(heading, title=target.entry.title), [question], save, draft)

    def body(self) -> ComposeResult:
        yield self._facts
        yield from super().body()

    def repaint(self) -> None:
        self._facts.fit_height(self.bar_width, self.app.size.height // 4)
        super().repaint()


class CaseMenu(Dialog):
    """A few answers, chosen by the cursor or by number."""

    def __init__(self, case: Entry, choices: Sequence[Choice[Callable[[], Awaitable[None]]]]) -> None:
        self._facts = Canvas(partial(_case_lines, case))
        self.menu = Menu([c._replace(badge=(str(n), "accent bold")) for n, c in enumerate(choices, 1)])
        numbered = [
            Action(ActionId.CHOOSE, str(n + 1), partial(CaseMenu.choose, index=n))
            for n in range(len(choices))
        ]
        actions = [confirming(ActionId.CHOOSE, CaseMenu.choose), *numbered, *self.menu.stepping()]
        super().__init__(t("ledger.ask_gate", title=case.title), actions, short=True)

    def body(self) -> ComposeResult:
        self.menu.styles.height = len(self.menu.choices)
        yield self._facts
        yield self.menu

    def repaint(self) -> None:
        self._facts.fit_height(self.bar_width, self.app.size.height // 3)
        super().repaint()

    async def choose(self, index: int | None = None) -> None:
        await self.close()
        await self.menu.choices[self.menu.index if index is None else index].value()
