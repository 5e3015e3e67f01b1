"""View 4: the project's documents, and whether each was read again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.base.progress import giving_way
from tasuki.library.page import INDEX_PAGE, plan_table
from tasuki.library.references import read_source
from tasuki.library.survey import Library, LibraryDocument, SurveyStage, survey
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.attribution.source_text import location_label
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.charts import bar, facts
from tasuki.ui.drawing.lines import StyledLine, paragraphs, safe_line, spread, wrap
from tasuki.ui.drawing.prose import prose_lines
from tasuki.ui.file_browser import FileBrowser
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.transcript.opening import open_location
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.asking import ask_to_apply

LibraryOrder = Literal["path", "unused", "updated"]
_ORDERS: dict[LibraryOrder, Callable[[LibraryDocument], Any]] = {
    "path": lambda document: document.path,
    "unused": lambda document: (len(document.readers), len(document.linked_from)),
    "updated": lambda document: (
        not document.uncommitted,
        -document.updated_at.timestamp() if document.updated_at else 0,
    ),
}
_MOST_NAMED = 20
_LARGEST_SHOWN = 100_000
"""The text is read as the cursor moves, so a larger file is left to the editor."""


async def show_library(screen: ActionScreen) -> None:
    await LibraryScreen(screen.tasuki.workspace).open_over(screen)


class LibraryScreen(FileBrowser[LibraryDocument, Library]):
    VIEW = ActionId.LIBRARY_OPEN
    WHEN_EMPTY = MessageKey("library.none")

    def __init__(self, workspace: Workspace) -> None:
        actions: list[Action[Any]] = [
            Action(ActionId.LESSONS_SOURCE, "o enter", LibraryScreen.source, lambda _: self._author),
            Action(ActionId.LIBRARY_ORDER, "s", LibraryScreen.reorder, lambda _: self.menu.current),
            Action(ActionId.LIBRARY_WRITE, "w", LibraryScreen.write, lambda _: self.menu.current),
            Action(ActionId.LIBRARY_RELOAD, "R", lambda _: self.loader.request(), always),
        ]
        super().__init__(t("library.title"), workspace, actions)
        self._order: LibraryOrder = "path"
        self._stage: tuple[SurveyStage, int, int] | None = None
        """Set by the reading thread, and shown as the loader repaints."""

    def read(self) -> Library:
        def progress(stage: SurveyStage, done: int, total: int) -> None:
            self._stage = stage, done, total

        try:
            return survey(self.workspace, progress, giving_way(self.closed.is_set))
        finally:
            self._stage = None

    def rows(self, found: Library) -> list[Choice[LibraryDocument]]:
        read, unread = (t("library.read"), "success"), (t("library.unread"), "muted")
        rows = []
        for document in sorted(found.documents, key=_ORDERS[self._order]):
            hint = t("library.links", count=len(document.linked_from)) if document.linked_from else ""
            mark = read if document.readers else unread if found.has_records else None
            rows.append(Choice(document, document.path, hint, mark, is_path=True))
        return rows

    def place_of(self, value: LibraryDocument) -> tuple[Path, int]:
        return self.workspace.project / value.path, 1

    def summary(self, width: int) -> Iterable[StyledLine]:
        if stage := self._stage:
            name, done, total = stage
            count = [(f"{done}/{total} ", "accent")] if total else []
            yield spread([(f" {t(f'library.stage_{name}')}", "")], count, width)
            yield [(" ", ""), *bar(done, total, min(width - 2, 78), "muted")]
        elif (found := self.found) and found.documents:
            yield from paragraphs(found.headline, width, "bold")
            if found.has_records:
                yield [(" ", ""), *bar(found.read_again, len(found.documents), min(width - 2, 78), "accent")]

    def detail(self, value: LibraryDocument, width: int) -> Iterator[StyledLine]:
        yield from wrap([(safe_line(value.path), "bold")], width - 1, [(" ", "")])
        if value.problem:
            yield from paragraphs(value.problem, width, "warning")
        when = f"{value.updated_at:%Y-%m-%d %H:%M}" if value.updated_at else t("library.unknown_time")
        readers = [_named(location) for location in reversed(value.readers)]
        pairs = [
            (t("library.label_updated"), when + f" ({t('library.uncommitted')})" * value.uncommitted),
            (t("library.label_session"), _named(value.author) if value.author else t("library.no_author")),
            *((t("library.label_read"), one) for one in _some(readers) or [t("library.no_readers")]),
            *((t("library.label_links"), one) for one in _some(value.linked_from) or [t("library.no_links")]),
        ]
        yield from facts(pairs, width)
        with suppress(Refusal, OSError):
            if self.place_of(value)[0].stat().st_size <= _LARGEST_SHOWN:
                yield []
                yield from prose_lines(read_source(self.workspace.project, value.path).text, width - 1)

    @property
    def _author(self) -> TranscriptLocation | None:
        return self.menu.current.value.author if self.menu.current else None

    def _library(self) -> Library:
        if self.found is None:
            raise Refusal("library.not_yet")
        return self.found

    async def source(self) -> None:
        self._library()
        document = self.menu.chosen()
        if document.author is None:
            raise Refusal("library.no_session")
        await open_location(self, document.path, document.author)

    def reorder(self) -> None:
        library, orders = self._library(), list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self.show(self.rows(library))
        self.menu.index = 0
        self.say(t(f"library.order_{self._order}"))

    async def write(self) -> None:
        planner = partial(plan_table, records=[document.record() for document in self._library().documents])
        await ask_to_apply(self, t("library.write_title", file=INDEX_PAGE), planner, None, self.workspace)


def _named(location: TranscriptLocation) -> str:
    return f"{location_label(location)} {location.transcript.session_id[:8]}"


def _some(names: list[str]) -> list[str]:
    more = len(names) - _MOST_NAMED
    return names[:_MOST_NAMED] + [t("library.more", count=more)] * (more > 0)
