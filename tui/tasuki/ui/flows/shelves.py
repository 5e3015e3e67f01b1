"""Opening the lessons, the team concepts and the library."""

from tasuki.ui.screen import ActionScreen
from tasuki.ui.shelves.concepts import ConceptsView
from tasuki.ui.shelves.lessons import LessonsView
from tasuki.ui.shelves.library import LibraryView


async def lessons(screen: ActionScreen) -> None:
    await LessonsView(screen.tasuki.workspace).open_over(screen)


async def concepts(screen: ActionScreen) -> None:
    await ConceptsView(screen.tasuki.workspace).open_over(screen)


async def library(screen: ActionScreen) -> None:
    await LibraryView(screen.tasuki.workspace).open_over(screen)
