"""The review screen: the checks run behind it, and again whenever something may have changed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.review_rows import is_about, is_covered
from tasuki.desk_state.stale_key_guard import StaleKeyGuard
from tasuki.store.plan import Plan
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.lines import StyledLine, paragraphs, spread
from tasuki.ui.input.actions import Action
from tasuki.ui.review.rows import ReviewItem, RowChoices, choices_of, detail_of, listed_rows, row_choices
from tasuki.ui.widgets.browser import Browser
from tasuki.ui.widgets.loader import Loader
from tasuki.ui.writing.targets import EntryTarget
from tasuki.workflows.review.model import Review, review
from tasuki.workflows.review.rows import ReviewRow

_RECHECK_SECONDS = 60


class UndoStep(NamedTuple):
    """Something that `u` takes back: a plan, or else the acknowledgement of a row."""

    before: Review
    place: str
    workspace: Workspace
    plan: Plan | None
    row: ReviewRow | None = None


class ReviewScreen(Browser[ReviewItem]):
    def __init__(self, actions: Sequence[Action["ReviewScreen"]]) -> None:
        super().__init__(t("review.title"), actions)
        self.menu.when_empty = t("review.wait")
        self.undo_steps: list[UndoStep] = []
        self.is_unfolded = False
        self._review: Review | None = None
        self._made: RowChoices = {}
        self._failure = ""
        self._loader = Loader(self, self._check, self._checked, self._refused)
        self._progress: tuple[int, int] | None = (0, 0)
        """None while the rows are known to be up to date."""
        self._stale_keys = StaleKeyGuard()
        self._is_expected = False
        """Whether the person is the cause of what the next check finds."""

    # What a key acts on

    @property
    def review(self) -> Review:
        if self._review is None:
            raise Refusal("review.wait")
        return self._review

    @property
    def item(self) -> ReviewItem | None:
        return self.menu.current.value if self.menu.current else None

    def row(self) -> ReviewRow:
        if not isinstance(item := self.item, ReviewRow):
            raise Refusal("review.not_for_row" if item else "review.wait")
        if self._stale_keys.consume():
            raise Refusal("review.moved")
        return item

    def target(self) -> EntryTarget:
        row = self.row()
        if row.entry is None:
            raise Refusal("review.not_for_row")
        return EntryTarget(self, row.workspace, row.entry, self.after(row), row.evidence)

    def after(self, row: ReviewRow) -> Callable[[Plan], None]:
        """What to call once `row` is fixed. It goes at once, so that the next key finds the next row."""

        before = self.review

        def fixed(plan: Plan) -> None:
            self._stale_keys = StaleKeyGuard()
            if plan.steps:
                self.undo_steps.append(UndoStep(before, row.key, row.workspace, plan))
                rows = [r for r in self.review.rows if not (r.kind.blocks and is_about(r, row))]
                self.advance(self.review._replace(rows=rows))
            else:
                self._is_expected = True
            self.files_changed()

        return fixed

    # What is shown

    def present(self, result: Review, place: str | None = None) -> None:
        self._review = result
        self._made = row_choices(result, self._made)
        self.menu.show(choices_of(result, self._made, unfolded=self.is_unfolded))
        self.menu.go_to([place])
        self.repaint()

    def advance(self, result: Review) -> None:
        """Show it with the cursor on the next row to deal with, or at last on the first steps."""
        below = {choice.identity for choice in self.menu.choices[self.menu.index :]}
        keys = [row.key for row in result.open_rows]
        self.present(result, next((key for key in keys if key in below), keys[0] if keys else "steps"))

    def summary(self, width: int) -> Iterable[StyledLine]:
        result, progress = self._review, self._progress
        if self._failure:
            return paragraphs(self._failure, width, "danger")
        right = (
            [(f"{t('review.checking', done=progress[0], total=progress[1])} ", "muted")]
            if progress and progress[1]
            else []
        )
        if result is None or (result.is_clear and progress):
            return [spread([(f" {t('review.wait')}", "muted")], right, width)]
        if result.is_clear:
            return paragraphs(result.verdict, width, "success bold")
        informing = sum(not row.kind.blocks for row in listed_rows(result))
        more = t("review.informing", count=informing) if informing else ""
        return [spread([(f" {result.verdict}", "warning bold"), (more, "muted")], right, width)]

    def detail(self, value: ReviewItem, width: int) -> Iterable[StyledLine]:
        return detail_of(self.review, value, width)

    # Checking

    def on_mount(self) -> None:
        self.files_changed()
        self.set_interval(_RECHECK_SECONDS, self._recheck)

    def _recheck(self) -> None:
        """No watcher tells of a commit, a push or a job that falls silent."""
        if self._progress is None:
            self.files_changed()

    def files_changed(self) -> None:
        self._progress = self._progress or (0, 0)
        self._loader.request()

    def _check(self) -> tuple[Review | None, Review]:
        """What was on the screen when the check began, and what it found."""
        before, result = (
            self._review,
            review(self.tasuki.workspaces.with_vault_users, progress=self._advanced),
        )
        self._made = self._made | row_choices(result, {})  # Here, and not in the screen's thread.
        return before, result

    def _checked(self, results: tuple[Review | None, Review]) -> None:
        before, result = results
        if self._review is before:
            self._end_check("")
            self._take(result)
        else:  # The person has acted meanwhile.
            self.files_changed()

    def _refused(self, refusal: Refusal) -> None:
        self._end_check(str(refusal))

    def _end_check(self, failure: str) -> None:
        self._failure, self._progress = failure, (0, 0) if self._loader.is_requested else None

    def _advanced(self, done: int, total: int) -> None:
        self._progress = (done, total)

    def _take(self, result: Review) -> None:
        if self._review is None:
            return self.advance(result)
        seen = self.item
        self.present(result)
        if not (self._is_expected or is_covered(self.item, seen)):
            self._stale_keys.arm()
        self._is_expected = False
        return None
