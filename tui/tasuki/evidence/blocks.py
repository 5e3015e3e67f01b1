"""A long file's tasks in blocks, and what was worked out from each block.

An edit then costs one block, and a run that is cut short leaves whole blocks for the next.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from tasuki.base.text import short_hash
from tasuki.evidence.answers import tasks_in
from tasuki.evidence.commit_cache import CommitCache
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import DONE, OPEN

USUAL_SIZE = 200


class Block:
    def __init__(self, name: str, tasks: list[Entry]) -> None:
        self.name, self.tasks = name, tasks
        self.open = [task for task in tasks if task.status == OPEN]
        self.done = [task for task in tasks if task.status == DONE]
        self.has_items = any(map(_is_item, self.open))


def blocks_of(document: Document) -> list[Block]:
    """Ids say where one starts, so adding a task moves no border. Items under one heading stay together."""
    tasks = sorted(tasks_in(document, OPEN) + tasks_in(document, DONE), key=lambda task: task.start)
    if len(tasks) <= USUAL_SIZE:
        return [Block("", tasks)]
    last_items = {task.headings: at for at, task in enumerate(tasks) if _is_item(task)}
    blocks, name, start, reach = [], "", 0, 0
    for at, task in enumerate(tasks):
        if at > reach and crc32(task.id.encode()) % USUAL_SIZE == 0:
            blocks.append(Block(name, tasks[start:at]))
            name, start = task.id, at
        if _is_item(task):
            reach = max(reach, last_items[task.headings])
    return [*blocks, Block(name, tasks[start:])]


def _is_item(task: Entry) -> bool:
    return task.shape in ("item", "row")


class KeptBlocks:
    def __init__(self, cache: CommitCache | None, file: Path, basis_of: Callable[[Block], str]) -> None:
        """Without a cache, nothing is kept. `basis_of` digests all that a block's answers rest on."""
        self._cache, self._file, self._basis_of = cache, file, basis_of

    def get(self, stage: str, block: Block, rests_on: object) -> Any:
        """None unless it was worked out for the same block, and on the same earlier stages."""
        if self._cache is None:
            return None
        name = self._name(stage, block)
        basis, value = self._cache.get([name]).get(name, ("", None))
        return value if basis == short_hash(self._basis_of(block), rests_on) else None

    def put(self, stage: str, block: Block, rests_on: object, value: Callable[[], object]) -> None:
        if self._cache is not None:
            basis = short_hash(self._basis_of(block), rests_on)
            self._cache.put({self._name(stage, block): [basis, value()]})

    def remember(self, stage: str, block: Block, rests_on: object, work_out: Callable[[Block], Any]) -> Any:
        """`work_out` gives plain JSON values."""
        if (value := self.get(stage, block, rests_on)) is None:
            value = work_out(block)
            self.put(stage, block, rests_on, lambda: value)
        return value

    def _name(self, stage: str, block: Block) -> str:
        return f"block {short_hash(stage, self._file, block.name)}"
