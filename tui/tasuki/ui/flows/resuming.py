"""The resume checklist."""

import asyncio
from collections.abc import Iterator
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.ledger.holders import holders
from tasuki.ledger.plans import open_case
from tasuki.ledger.world import verdict
from tasuki.markdown.gates import at_gate
from tasuki.store.following import reread
from tasuki.store.plan import Plan
from tasuki.ui.actions import GUIDANCE, Action, always, flow
from tasuki.ui.dialogs.dialog import Page
from tasuki.ui.flows.committing import go_on
from tasuki.ui.flows.targets import Target, target_of
from tasuki.ui.lines import Line, paragraphs, shown, spread, wrap
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.resume import Resume, ResumeStep, resume

_MARKS = {"ledger": ("✓", "success"), "world": ("!", "danger"), "unknown": ("?", "warning")}


async def show(screen: ActionScreen) -> None:
    target = target_of(screen)
    await target.require(open_case)
    await screen.tasuki.open(ResumePage(target))


class ResumePage(Page):
    def __init__(self, origin: Target) -> None:
        self._origin = origin
        self.case = origin.entry
        self.result: Resume | None = None
        actions: list[Action[ResumePage]] = [
            Action("keys.copy", "y", ResumePage.copy, always),
            Action("ledger.key_next", "n", flow("cases.next_step"), lambda _: not at_gate(self.case)),
            Action("ledger.key_gate", "g", flow("cases.gate"), always),
            Action("wrapup.key_session", "s", flow("running.go_to_holder"), lambda _: self.is_held),
            Action("keys.edit", "e", flow("handing_over.edit_target")),
        ]
        waiting = partial(paragraphs, t("resume.checking"), roles="muted")
        super().__init__(t("resume.title", title=self.case.title), waiting, *actions)
        self._actions += GUIDANCE
        self.add_class("-full")

    @property
    def is_held(self) -> bool:
        return self.case.id in holders(self._origin.workspace)

    def on_mount(self) -> None:
        self.files_changed()

    def files_changed(self) -> None:
        self.run_worker(self._check(), exclusive=True)

    async def _check(self) -> None:
        try:
            self.result = await asyncio.to_thread(self._resume)
            self.case = self.result.case
            self.pager.show(partial(_checklist, self.result), keep_place=True)
        except Refusal as refusal:
            self.result = None
            self.pager.show(partial(paragraphs, str(refusal), roles="danger"))
        self.repaint()

    def _resume(self) -> Resume:
        case = reread(self._origin.workspace, self.case)
        if case is None:
            raise Refusal("entry.gone", title=self.case.title, file=self.case.page.name)
        return resume(self._origin.workspace, case)

    def target(self) -> Target:
        async def leave(plan: Plan) -> None:
            await self.close()
            await go_on(self._origin.then, plan)

        return Target(self, self._origin.workspace, self.case, leave)

    async def copy(self) -> None:
        await self.copy_text((self.result or await asyncio.to_thread(self._resume)).prompt)


def _checklist(result: Resume, width: int) -> Iterator[Line]:
    for step in result.steps:
        yield spread([(f" {step.number} ", "accent bold"), (step.title, "bold")], [], width, "on-bar")
        for lead, line in _findings(result, step) if step.number == 3 else _statements(result, step):
            yield from wrap(line, width - 1, lead)


def _findings(result: Resume, step: ResumeStep) -> Iterator[tuple[Line, Line]]:
    for check in result.checks:
        mark, role = _MARKS[check.newer]
        yield [(f" {mark} ", f"{role} bold")], [(shown(check.name), "")]
        yield [("   ", "")], [(shown(check.reason), "muted")]
    newer = verdict(result.checks)
    yield [("   ", "")], [(step.lines[-1], f"{_MARKS[newer][1]} bold" if newer else "muted")]


def _statements(result: Resume, step: ResumeStep) -> Iterator[tuple[Line, Line]]:
    last = "warning bold" if at_gate(result.case) else "bold"
    for line in step.lines:
        if step.number == 2 and line.startswith("! "):
            yield [(" ! ", "warning bold")], [(shown(line[2:]), "warning")]
        else:
            yield [("   ", "")], [(shown(line), last if step is result.steps[-1] else "")]
