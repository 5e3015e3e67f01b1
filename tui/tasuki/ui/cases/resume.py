"""The resume checklist."""

import asyncio
from collections.abc import Iterator
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.evidence.case_checks import verdict
from tasuki.ledger.holders import holders
from tasuki.ledger.plans import open_case
from tasuki.markdown.gates import at_gate
from tasuki.store.following import reread
from tasuki.store.plan import Plan
from tasuki.ui.cases.flows import gate, next_step
from tasuki.ui.drawing.lines import StyledLine, paragraphs, safe_text, spread, wrap
from tasuki.ui.entries.editing import edit_target
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.transcript.sessions import enter_session
from tasuki.ui.widgets.dialog import TextDialog
from tasuki.ui.widgets.help import HELP_KEYS
from tasuki.ui.widgets.loader import Loader
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import run_after
from tasuki.ui.writing.targets import EntryTarget, target_of
from tasuki.workflows.resume import Resume, ResumeStep, resume
from tasuki.workflows.wrapup.unfinished import session_launch

_MARKS = {"ledger": ("✓", "success"), "world": ("!", "danger"), "unknown": ("?", "warning")}


async def show_resume(screen: ActionScreen) -> None:
    target = target_of(screen)
    await target.require(open_case)
    await screen.tasuki.open(ResumeScreen(target))


class ResumeScreen(TextDialog):
    def __init__(self, origin: EntryTarget) -> None:
        self._origin = origin
        self.case = origin.entry
        self.result: Resume | None = None
        actions: list[Action[ResumeScreen]] = [
            Action(ActionId.COPY, "y", ResumeScreen.copy, always),
            Action(ActionId.LEDGER_NEXT, "n", next_step, lambda _: not at_gate(self.case)),
            Action(ActionId.LEDGER_GATE, "g", gate, always),
            Action(ActionId.WRAPUP_SESSION, "s", _go_to_holder, lambda _: self.is_held),
            Action(ActionId.EDIT, "e", edit_target),
        ]
        waiting = partial(paragraphs, t("resume.checking"), roles="muted")
        super().__init__(t("resume.title", title=self.case.title), waiting, *actions, full=True)
        self._actions += HELP_KEYS
        self._loader = Loader(self, self._resume, self._show, self._show_refusal)

    @property
    def is_held(self) -> bool:
        return self.case.id in holders(self._origin.workspace)

    def on_mount(self) -> None:
        self.files_changed()

    def files_changed(self) -> None:
        self._loader.request()

    def _show(self, result: Resume) -> None:
        self.result, self.case = result, result.case
        self.pager.show(partial(_checklist, result), keep_place=True)

    def _show_refusal(self, refusal: Refusal) -> None:
        self.result = None
        self.show_refusal(refusal)

    def _resume(self) -> Resume:
        case = reread(self._origin.workspace, self.case)
        if case is None:
            raise Refusal("entry.gone", title=self.case.title, file=self.case.page.name)
        return resume(self._origin.workspace, case)

    def target(self) -> EntryTarget:
        async def leave(plan: Plan) -> None:
            await self.close()
            await run_after(self._origin.then, plan)

        return EntryTarget(self, self._origin.workspace, self.case, leave)

    async def copy(self) -> None:
        await self.copy_text((self.result or await asyncio.to_thread(self._resume)).prompt)


def _checklist(result: Resume, width: int) -> Iterator[StyledLine]:
    for step in result.steps:
        yield spread([(f" {step.number} ", "accent bold"), (step.title, "bold")], [], width, "on-bar")
        for lead, line in _findings(result, step) if step.number == 3 else _statements(result, step):
            yield from wrap(line, width - 1, lead)


def _findings(result: Resume, step: ResumeStep) -> Iterator[tuple[StyledLine, StyledLine]]:
    for check in result.checks:
        mark, role = _MARKS[check.newer]
        yield [(f" {mark} ", f"{role} bold")], [(safe_text(check.name), "")]
        yield [("   ", "")], [(safe_text(check.reason), "muted")]
    newer = verdict(result.checks)
    yield [("   ", "")], [(step.lines[-1], f"{_MARKS[newer][1]} bold" if newer else "muted")]


def _statements(result: Resume, step: ResumeStep) -> Iterator[tuple[StyledLine, StyledLine]]:
    last = "warning bold" if at_gate(result.case) else "bold"
    for line in step.lines:
        if step.number == 2 and line.startswith("! "):
            yield [(" ! ", "warning bold")], [(safe_text(line[2:]), "warning")]
        else:
            yield [("   ", "")], [(safe_text(line), last if step is result.steps[-1] else "")]


async def _go_to_holder(screen: ActionScreen) -> None:
    target = target_of(screen)
    if not (holder := holders(target.workspace).get(target.entry.id)):
        raise Refusal("wrapup.not_held")
    await enter_session(screen, holder.caller, partial(session_launch, target.workspace, holder.session))
