"""Adding an entry, and creating the files."""

import asyncio

from tasuki.base.messages import t, t_in
from tasuki.desk_state.drafts import TextDraft
from tasuki.memory.add import NewEntry, memory_file, plan_add, writing_language
from tasuki.memory.kinds import KINDS, kind_name
from tasuki.store.plan import Draft, Summary
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.writing.committing import apply
from tasuki.workflows.init import plan_init


async def add(desk: DeskScreen) -> None:
    workspace = desk.tasuki.workspace
    document = await asyncio.to_thread(Draft(workspace).read, memory_file(workspace))
    language = writing_language(document)
    kinds = [kind_name(kind, language) for kind in KINDS]
    undecided = t_in(language, "written.undecided")
    places = [undecided, *t_in(language, "dialog.usual_places").split(",")]
    questions = [
        Question(t("field.name")),
        Question(t("dialog.kind"), hint=kinds[0], options=[*kinds[1:], kinds[0]]),
        Question(t("dialog.background")),
        Question(t("dialog.next"), hint=t("dialog.next_hint")),
        Question(t("dialog.promote_to"), hint=undecided, options=[*places[1:], undecided]),
    ]

    async def save(form: FormDialog, answers: list[str]) -> None:
        new = NewEntry(*answers)
        await apply(desk, lambda draft: plan_add(draft, new), form, desk.reveal_change)

    await desk.tasuki.open(
        FormDialog(t("dialog.add", file=document.name), questions, save, TextDraft(workspace.root, "add"))
    )


async def init(desk: DeskScreen) -> None:
    def create(draft: Draft) -> Summary:
        summary = plan_init(draft)
        return summary._replace(notes=(*summary.notes, t("desk.after_init")))

    await apply(desk, create)
