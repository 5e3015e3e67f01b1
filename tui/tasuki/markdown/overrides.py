"""A person's word on which sections of a file are open work. It beats whatever the reader makes of them."""

from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.headline import identity, read_headline
from tasuki.markdown.status import NONE, OPEN

WHOLE_FILE = "*"


def override_name(section: Entry) -> str:
    """The name under which the word on a heading, or on the file for the text above the first, is kept."""
    return identity(section.head.key) if section.level else WHOLE_FILE


def override_of(section: Entry) -> bool | None:
    return section.page.overrides.get(override_name(section))


def close_overridden(page: Page, entries: list[Entry]) -> None:
    """Make a note of each open entry whose nearest override says that it is no work, even a box."""
    headings = iter(page.outline.headings)
    heading = next(headings, None)
    verdicts = [(0, page.overrides.get(WHOLE_FILE))]
    for entry in entries:
        while heading and heading[0] <= entry.start:
            _, _, level, line = heading
            verdicts = [verdict for verdict in verdicts if verdict[0] < level]
            verdicts.append((level, page.overrides.get(identity(read_headline(line).key), verdicts[-1][1])))
            heading = next(headings, None)
        if entry.status == OPEN and verdicts[-1][1] is False:
            entry.status = entry.implied = NONE
