"""View 2: the funnel, and each lesson with what keeps it from firing."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

from rich.cells import cell_len

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.base.problems import Problem
from tasuki.concepts.records import uses_concepts
from tasuki.desk_state.drafts import TextDraft
from tasuki.evidence.flags import note_flag
from tasuki.evidence.model import Related, Relative
from tasuki.flags.kinds import FlagKind
from tasuki.lessons import plans
from tasuki.lessons.audit import Audit, AuditedLesson, LessonState, audit, signature
from tasuki.lessons.new import plan_add_lesson
from tasuki.lessons.wires import Wiring
from tasuki.store.plan import Plan
from tasuki.store.workspace import Workspace
from tasuki.ui.concepts.screen import show_concepts
from tasuki.ui.drawing.charts import bar, facts
from tasuki.ui.drawing.lines import StyledLine, padded, paragraphs, safe_line, safe_text, short_place, wrap
from tasuki.ui.drawing.prose import prose_lines
from tasuki.ui.file_browser import FileBrowser
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.lessons.wiring_form import WiringForm
from tasuki.ui.transcript.opening import open_origin
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.widgets.loader import Loader
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.asking import ask_to_apply
from tasuki.ui.writing.committing import apply
from tasuki.workflows.evidence import related_notes
from tasuki.workflows.lesson_moves import plan_to_knowledge, plan_to_repository

LessonOrProblem = AuditedLesson | Problem

_ROLES: dict[LessonState | Literal["file"], str] = {
    "live": "success bold", "wired": "accent", "unhooked": "warning", "broken": "danger", "dead": "warning",
    "bare": "muted", "file": "warning",
}  # fmt: skip
_LOOK_EVERY = 2


async def show_lessons(screen: ActionScreen) -> None:
    await LessonsScreen(screen.tasuki.workspace).open_over(screen)


class LessonsScreen(FileBrowser[LessonOrProblem, Audit]):
    VIEW = ActionId.LESSONS_OPEN
    WHEN_EMPTY = MessageKey("lessons.none_here")

    def __init__(self, workspace: Workspace) -> None:
        def when(test: Callable[[AuditedLesson], object]) -> Callable[[object], object]:
            return lambda _: (
                (row := self.menu.current) and isinstance(row.value, AuditedLesson) and test(row.value)
            )

        actions: list[Action[Any]] = [
            Action(ActionId.LESSONS_WIRE, "enter w", LessonsScreen.wire, when(always)),
            Action(ActionId.LESSONS_SHARE, "m", LessonsScreen.share, when(lambda finding: finding.is_local)),
            Action(
                ActionId.LESSONS_KNOWLEDGE,
                "x",
                LessonsScreen.retire,
                when(lambda finding: not finding.is_live),
            ),
            Action(ActionId.LESSONS_ADD, "a", LessonsScreen.add, always),
            Action(ActionId.LESSONS_SOURCE, "o", LessonsScreen.source),
        ]
        if uses_concepts(workspace):
            actions.append(Action(ActionId.CONCEPTS_OPEN, "c", show_concepts, always))
        self._related: dict[str, tuple[Related, ...]] = {}
        self._relating = Loader(self, partial(related_notes, workspace), self._show_related, lambda _: None)
        super().__init__(t("lessons.title"), workspace, actions)

    def on_mount(self) -> None:
        self.loader.poll(partial(signature, self.workspace), _LOOK_EVERY)  # A hook's firing changes no file.

    def _show_rows(self, result: tuple[Audit, list[Choice[LessonOrProblem]]]) -> None:
        super()._show_rows(result)
        self._relating.request()  # Behind the rows, which should not wait for it.

    def _show_related(self, found: dict[Relative, tuple[Related, ...]]) -> None:
        related = {note.id: others for note, others in found.items()}
        if related != self._related and self.found:
            self._related = related
            self.menu.show(self.rows(self.found))

    def _hint(self, one: AuditedLesson) -> str:
        if flag := note_flag(self._related.get(one.lesson.id, ())):
            return t("badge.duplicate" if flag.kind is FlagKind.DUPLICATE else "badge.outdated")
        return t("lessons.local") * one.is_local

    def read(self) -> Audit:
        return audit(self.workspace)

    def rows(self, found: Audit) -> list[Choice[LessonOrProblem]]:
        badges = {state: (t(f"lessons.state_{state}"), roles) for state, roles in _ROLES.items()}
        rows: list[Choice[LessonOrProblem]] = [
            Choice(one, one.lesson.title, self._hint(one), badges[one.state], one.lesson.id)
            for one in found.findings
        ]
        return rows + [
            Choice(
                one,
                f"{Path(one.file).name}: {one.message}",
                "",
                badges["broken" if one.code == "unreadable" else "file"],
                str(one),
            )
            for one in found.problems
        ]

    def place_of(self, value: LessonOrProblem) -> tuple[Path, int]:
        if isinstance(value, Problem):
            return self.workspace.root / value.file, value.line or 1
        return value.lesson.path, value.lesson.line

    def summary(self, width: int) -> Iterable[StyledLine]:
        if not (self.found and self.found.findings):
            return
        funnel, total = self.found.funnel, len(self.found.findings)
        if self.app.size.height < 24:
            yield [(" " + t("lessons.funnel", **funnel), "bold")]
        else:
            column = max(cell_len(t(f"lessons.{name}")) for name in funnel)
            for name, count in funnel.items():
                lead = f" {padded(t(f'lessons.{name}'), column)} {count:>{len(str(total))}} "
                yield [(lead, ""), *bar(count, total, min(width - cell_len(lead) - 1, 60), "accent")]
        if caveat := self.found.caveat:
            yield from paragraphs(caveat, width, "muted")

    def detail(self, value: LessonOrProblem, width: int) -> Iterator[StyledLine]:
        if isinstance(value, Problem):
            yield from paragraphs(value.message, width, "warning")
            yield from paragraphs(f"{short_place(value.file)}:{value.line or 1}", width, "muted")
            return
        lesson, last = value.lesson, value.last_fired
        yield from wrap([(safe_line(lesson.title), "bold")], width - 1, [(" ", "")])
        for fault in value.faults:
            yield from wrap([(safe_text(fault.reason), "warning")], width - 1, [(" ! ", "warning bold")])
        for related in self._related.get(lesson.id, ()):
            yield from wrap([(safe_text(related.text), "warning")], width - 1, [(" = ", "warning bold")])
        pairs = [
            (t("dialog.trigger"), lesson.wiring.trigger),
            (t("dialog.wire"), lesson.wiring.wire),
            (t("lessons.label_match"), ", ".join(lesson.wiring.patterns)),
            (t("lessons.label_form"), t("lessons.guessed", form=t(f"lessons.{value.form}"))),
            (t("lessons.label_fired"), f"{last:%Y-%m-%d %H:%M}" if last else t("lessons.never")),
        ]
        yield from facts(pairs, width)
        yield from prose_lines(lesson.body, width - 1)
        yield from paragraphs(
            f"{short_place(self.workspace.name_of(lesson.path))}:{lesson.line}", width, "muted"
        )

    def _finding(self) -> AuditedLesson:
        if isinstance(row := self.menu.chosen(), Problem):
            raise Refusal("lessons.not_a_lesson")
        return row

    async def _reveal(self, plan: Plan) -> None:
        await self.loader.load()
        self.menu.go_to(plan.summary.ids)

    async def wire(self) -> None:
        lesson = self._finding().lesson

        async def save(form: FormDialog, answers: list[str]) -> None:
            # The form sets three values and nothing else, so an edit to the text meanwhile is no obstacle.
            await self.loader.load()
            same = (one.lesson for one in (self.found.findings if self.found else ()))
            present = next((one for one in same if one.id == lesson.id), lesson)
            await apply(
                self, lambda draft: plans.plan_wire(draft, present, Wiring(*answers)), form, self.loader.load
            )

        kept = TextDraft(self.workspace.root, "wire lesson", lesson.id)
        await self.tasuki.open(
            WiringForm(
                t("dialog.wiring"),
                self.workspace,
                lesson.wiring,
                save,
                kept,
                lesson=(lesson.title, lesson.body),
            )
        )

    async def add(self) -> None:
        async def save(form: FormDialog, answers: list[str]) -> None:
            title, body, *wiring = answers
            await apply(
                self, lambda draft: plan_add_lesson(draft, title, body, Wiring(*wiring)), form, self._reveal
            )

        first = [Question(t("field.name")), Question(t("lessons.ask_text"))]
        kept = TextDraft(self.workspace.root, "add lesson")
        await self.tasuki.open(WiringForm(t("lessons.new"), self.workspace, Wiring(), save, kept, first))

    async def retire(self) -> None:
        lesson = self._finding().lesson
        await apply(self, lambda draft: plan_to_knowledge(draft, lesson), then=self.loader.load)

    async def share(self) -> None:
        """It asks first, because the text was private until now."""
        planner = partial(plan_to_repository, seen=self._finding().lesson)
        await ask_to_apply(self, t("lessons.share_title"), planner, self._reveal, self.workspace)

    async def source(self) -> None:
        lesson = self._finding().lesson
        await open_origin(self, self.workspace, lesson.path, lesson.entry)
