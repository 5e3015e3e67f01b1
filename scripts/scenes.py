"""The real app on the demo, opened at each of its screens. For the screenshots and the key reference."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from driver import desk
from tasuki.demo import agent
from tasuki.demo.stage import staged
from tasuki.demo.workspace import TO_COME
from tasuki.store.layout import DEFAULT_MEMORY

PROJECT = Path(__file__).parents[1]
# Title, and the keys that lead there from the desk.
SCENES = {
    "desk": ("Desk", ["j"]),
    "promote": ("Promote", ["p"]),
    "source": ("Source session", ["j", "j", "j", "o"]),
    "triage": ("Triage", ["t"]),
    "evidence": ("Evidence", ["t", "enter"]),
    "changes": ("List of changes", ["C"]),
    "review": ("Review", ["w"]),
    "resume": ("Resume a case", ["tab", "j", "r"]),
    "lessons": ("Lessons", ["2"]),
    "concepts": ("Team concepts", ["2", "c"]),
    "handoff": ("Handoff", ["3"]),
    "library": ("Library", ["4"]),
    "brief": ("Brief", ["b"]),
}


def fix_the_world() -> None:
    os.environ.update(TZ="JST-9", TASUKI_NOW="2026-11-17T17:40")
    os.environ.pop("NO_COLOR", None)
    time.tzset()
    agent.FIRST_AFTER = 3600


async def come_to_rest(ui) -> None:
    """Until what loads behind the screen has arrived."""
    await ui.until(lambda: ui.app.snapshot.evidence)
    still, last = 0, None
    while still < 5:
        await asyncio.sleep(0.15)
        still, last = still + 1 if ui.text == last else 0, ui.text


async def change_as_an_agent(ui) -> None:
    """One entry is added and one is edited, since the list of changes opens only when it has rows."""
    root = ui.app.workspace.root
    agent.add_entry(root, TO_COME[0])
    memory = root / DEFAULT_MEMORY
    memory.write_bytes(memory.read_bytes().replace(b" 60 ", b" 300 ", 1))
    await come_to_rest(ui)


@asynccontextmanager
async def demo(language: str, size: tuple[int, int], setup=None):
    """`setup` makes another workspace to show, in the demo's temporary folder."""
    os.environ["TASUKI_LANG"] = language
    with staged() as workspace:
        async with desk(setup(workspace.root.parent) if setup else workspace, size) as ui:
            yield ui
