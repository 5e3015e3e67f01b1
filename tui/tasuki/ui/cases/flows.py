"""The keys that write a case: start, next step and human gate."""

from collections.abc import Callable
from functools import partial

from tasuki.base import clock
from tasuki.base.messages import MessageKey, t
from tasuki.base.secrets import safe
from tasuki.base.text import one_line
from tasuki.desk_state.drafts import TextDraft
from tasuki.ledger import plans
from tasuki.ledger.cases import next_step_of
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.store.gate_guard import refuse_agents
from tasuki.store.plan import Draft, Summary
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.drawing.lines import safe_line
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import apply
from tasuki.ui.writing.entry_dialogs import EntryForm, EntryMenu, Facts, MenuAnswer
from tasuki.ui.writing.targets import EntryTarget, target_of


async def start(desk: DeskScreen) -> None:
    workspace = desk.tasuki.workspace
    questions = [
        Question(t("ledger.ask_name"), hint=t("ledger.hint_name", day=clock.today())),
        Question(t("ledger.ask_step")),
    ]

    async def save(form: FormDialog, answers: list[str]) -> None:
        planner = partial(plans.plan_start, name=answers[0], next_step=answers[1])
        await apply(desk, planner, form, desk.reveal_change)

    heading = t("ledger.ask_start", file=workspace.name_of(plans.ledger_file(workspace)))
    await desk.tasuki.open(FormDialog(heading, questions, save, TextDraft(workspace.root, "start case")))


async def next_step(screen: ActionScreen) -> None:
    target = target_of(screen)
    await target.require(plans.running_case)
    present = _recallable(target)
    question = Question(t("ledger.ask_step"), "", t("ledger.hint_recall") if present else "", present)
    await screen.tasuki.open(_form("ledger.ask_next", target, question, plans.plan_next))


async def gate(screen: ActionScreen) -> None:
    target = target_of(screen)
    await target.require(plans.open_case)
    if not at_gate(target.entry):
        return await _choose_gate(target)
    answers = {
        t("ledger.choice_pass"): _pass,
        t("ledger.choice_reject"): _reject,
        t("ledger.choice_rewait"): _choose_gate,
    }
    choices = [Choice[MenuAnswer](partial(run, target), name) for name, run in answers.items()]
    return await screen.tasuki.open(_menu(target.entry, choices))


async def _choose_gate(target: EntryTarget) -> None:
    choices = [
        Choice[MenuAnswer](partial(_wait, target, name), t(f"ledger.gate_{name}"), t(f"ledger.about_{name}"))
        for name in plans.GATES
    ]
    await target.screen.tasuki.open(_menu(target.entry, choices))


async def _wait(target: EntryTarget, name: plans.GateKind) -> None:
    question = Question(t("ledger.ask_what", gate=t(f"ledger.gate_{name}")))
    await target.screen.tasuki.open(
        _form("ledger.ask_gate", target, question, lambda d, ref, what: plans.plan_gate(d, ref, name, what))
    )


async def _pass(target: EntryTarget) -> None:
    refuse_agents(target.entry)
    present = next_step_of(target.entry) or ""
    question = Question(t("ledger.ask_step"), "", safe_line(present), _recallable(target))
    form = _form(
        "ledger.ask_pass", target, question, lambda d, ref, step: plans.plan_pass(d, ref, step or present)
    )
    await target.screen.tasuki.open(form)


async def _reject(target: EntryTarget) -> None:
    refuse_agents(target.entry)
    question = Question(t("ledger.ask_redo"), options=_recallable(target))
    await target.screen.tasuki.open(_form("ledger.ask_reject", target, question, plans.plan_reject))


def _recallable(target: EntryTarget) -> list[str]:
    """The present next step, unless a text box would show a secret or a control character in it."""
    step = one_line(next_step_of(target.entry) or "")
    return [step] if step and safe(step) == step else []


def _facts(case: Entry) -> Facts:
    return {t("field.gate"): gate_of(case), t("field.step"): next_step_of(case)}


def _form(
    heading: MessageKey, target: EntryTarget, question: Question, plan: Callable[[Draft, Ref, str], Summary]
) -> EntryForm:
    return EntryForm(t(heading, title=target.entry.title), target, question, plan, _facts, heading)


def _menu(case: Entry, choices: list[Choice[MenuAnswer]]) -> EntryMenu:
    return EntryMenu(t("ledger.ask_gate", title=case.title), choices, _facts(case))
