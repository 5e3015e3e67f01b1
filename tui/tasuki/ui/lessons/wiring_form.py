"""The short form for a lesson's scene, which tries the match on recent sessions as it is typed."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import cache, partial

from textual.app import ComposeResult

from tasuki.base.messages import t
from tasuki.base.progress import ProgressWatch
from tasuki.desk_state.drafts import TextDraft
from tasuki.lessons.proposing import proposed_wiring
from tasuki.lessons.trying import Trial, recent_past, try_on
from tasuki.lessons.wires import TABLE, WIRES, Wiring, likely_wire
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.lines import StyledLine, clip, paragraphs, safe_line
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import scrolling
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.widgets.loader import Loader
from tasuki.ui.widgets.scroller import Pager

_EXAMPLES = {"before-edit": "migrations/*.sql", "prompt": "deploy, release", "skill": "release-notes"}


def _lesson_lines(title: str, text: str, width: int) -> Iterator[StyledLine]:
    yield from paragraphs(title, width, "bold")
    yield from paragraphs(text, width)
    yield []


class WiringForm(FormDialog):
    """The answers end with trigger, wire and match."""

    def __init__(
        self,
        heading: str,
        workspace: Workspace,
        wiring: Wiring,
        submit: Callable[[FormDialog, list[str]], Awaitable[object]],
        draft: TextDraft,
        first: Sequence[Question] = (),
        lesson: tuple[str, str] | None = None,
    ) -> None:
        """The `lesson`, a title and a text, stays in view, and fills in what `wiring` leaves empty."""
        written = wiring
        if lesson and not wiring.wire:
            proposed = proposed_wiring(lesson[0], f"{wiring.trigger}\n{lesson[1]}")
            wiring = Wiring(*(own or guess for own, guess in zip(wiring, proposed, strict=True)))
        self._lesson = lesson and Pager(partial(_lesson_lines, *lesson))
        questions = [
            Question(t("dialog.trigger"), wiring.trigger, t("dialog.trigger_hint")),
            Question(t("dialog.wire"), wiring.wire, t("dialog.wire_hint"), WIRES),
            Question(t("dialog.match"), wiring.match),
        ]
        super().__init__(heading, [*first, *questions], submit, draft)
        if self._lesson:
            self._actions += tuple(scrolling(self._lesson, "pagedown", "pageup", pages=False))
        self._guesses = [new if new != old else None for new, old in zip(wiring, written, strict=True)]
        self._workspace = workspace
        self._advice = Canvas(self._advice_lines)
        self._tried: tuple[Wiring, Trial] | None = None
        self._to_try: Wiring | None = None
        self._past = cache(partial(recent_past, workspace, ProgressWatch(cancelled=self.closed.is_set)))
        self._loader = Loader(
            self, self._try, self._show_trial, lambda refusal: self.say(str(refusal), "danger")
        )

    @property
    def wiring(self) -> Wiring:
        return Wiring(*(box.value.strip() for box in self.boxes[-3:]))

    def body(self) -> ComposeResult:
        if self._lesson:
            yield self._lesson
        yield from super().body()
        yield self._advice

    def on_mount(self) -> None:
        for box, guess in zip(self.boxes[-3:], self._guesses, strict=True):
            if box.value == guess:
                box.select_all()  # Typing replaces a guess.

    def _try(self) -> tuple[Wiring, Trial]:
        past, wiring = self._past(), self._to_try or Wiring()
        return wiring, try_on(past, wiring)

    def _show_trial(self, tried: tuple[Wiring, Trial]) -> None:
        self._tried = tried

    def repaint(self) -> None:
        super().repaint()
        if (wiring := self.wiring._replace(trigger="")) != self._to_try:
            self._to_try = wiring
            self._loader.request()
        kind, height = self.wiring.kind, self.app.size.height
        needless = kind and not TABLE[kind].needs_match
        self.boxes[-1].placeholder = "" if needless else _EXAMPLES.get(kind, "git push --force")
        # Of one height whatever it says, so that the fields do not jump under the cursor.
        self._advice.styles.height = rows = 6 if height >= 24 else 2
        self._fields.styles.max_height = max(2, (height - 5 - rows) // 2 * 2)
        if self._lesson:
            self._lesson.fit_height(self.bar_width, max(1, height - rows - 2 * len(self.boxes) - 3))

    def _advice_lines(self, width: int) -> Iterator[StyledLine]:
        wiring, is_tall = self.wiring, self.app.size.height >= 24
        likely = likely_wire(wiring.trigger)
        is_outdated = wiring.wire == self._guesses[1] and wiring.trigger != self._guesses[0]
        if not wiring.kind or (is_outdated and likely not in ("", wiring.kind)):
            yield from paragraphs(t("lessons.likely", wire=likely) if likely else "", width, "accent")
            return
        has_trial = TABLE[wiring.kind].needs_match and wiring.patterns
        if is_tall or not has_trial:
            yield from paragraphs(t(f"lessons.about_{wiring.kind}"), width, "muted")
        if not has_trial:
            return
        if not self._tried or self._tried[0].kind != wiring.kind:
            yield from paragraphs(t("lessons.counting"), width, "muted")
        elif not (trial := self._tried[1]).total:
            yield from paragraphs(t("lessons.no_history"), width, "muted")
        elif wiring.kind != "session-start" and wiring.kind != "wrap-up":
            counts = {"total": trial.total, "hits": len(trial.hits), "stops": trial.stops}
            yield from paragraphs(t(f"lessons.would_{wiring.kind}", **counts), width, "accent")
            for subject in list(dict.fromkeys(trial.hits))[:4]:
                yield clip([(" › ", "accent"), (safe_line(subject), "muted")], width - 1)
