"""Every action, outside edits, undo and redo, in any order, against a simple model."""

import shutil
from itertools import count
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from trials import size

from editing import append, rewrite
from samples import case, entry
from tasuki.system.folders import state_folder

picks = st.integers(0, 9)


class Item(NamedTuple):
    is_case: bool = False
    archived: bool = False
    status: str = "open"
    snooze: str | None = None
    promotions: int = 0
    next: str = "続きをやる"


class Change(NamedTuple):
    before: dict
    after: dict
    """Of the items that it changed. None stands for no item."""
    files: tuple
    edits: int


class Desk(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.numbers = folder, count(103)
        for path in folder.root.iterdir():
            shutil.rmtree(path)
        # Or the entries of the sequence before would be listed as removed.
        shutil.rmtree(state_folder(), ignore_errors=True)
        folder.write(folder.memory, "# メモ\n\n" + entry("件100") + entry("件101", "2026-11-14"))
        folder.write(folder.ledger, "# 台帳\n\n" + case("件102"))
        self.items = {"件100": Item(), "件101": Item(), "件102": Item(is_case=True)}
        self.stacks = {"undo": [], "redo": []}
        self.edits = []
        """The items that the agent has written, in order."""
        self.remarks = {}

    def choose(self, pick, **wanted):
        wanted = {"archived": False} | wanted
        names = [n for n, item in self.items.items() if item._replace(**wanted) == item]
        return names[pick % len(names)] if names else None

    def change(self, command, after):
        files = self.folder.files()
        self.folder.ok(*command)
        before = {name: self.items.get(name) for name in after}
        self.items |= after
        if self.folder.files() != files:
            self.stacks["undo"].append(Change(before, after, (files, self.folder.files()), len(self.edits)))
            self.stacks["redo"].clear()

    def edit(self, name, command, **changes):
        if name:
            self.change(command, {name: self.items[name]._replace(**changes)})

    @rule(is_case=st.booleans())
    def add(self, is_case):
        name = f"件{next(self.numbers)}"
        command = ("case", "start", name) if is_case else ("add", name, "--background", f"{name}の背景")
        self.change((*command, "--next", "続きをやる"), {name: Item(is_case)})

    @rule(pick=picks, note=st.sampled_from([(), ("--note", "済")]))
    def done(self, pick, note):
        name = self.choose(pick, status="open")
        self.edit(name, ("done", name, *note), status="done", archived=name and self.items[name].is_case)

    @rule(pick=picks)
    def reopen(self, pick):
        name = self.choose(pick, status="done")
        self.edit(name, ("reopen", name), status="open")

    @rule(pick=picks, day=st.sampled_from(["2026-12-01", "2026-12-02"]))
    def snooze(self, pick, day):
        name = self.choose(pick, status="open", is_case=False)
        self.edit(name, ("snooze", name, "--until", day), snooze=day)

    @rule(pick=picks, step=st.sampled_from(["送る", "直す"]))
    def next_step(self, pick, step):
        name = self.choose(pick, status="open", is_case=True)
        self.edit(name, ("case", "next", name, step), next=step)

    @rule(pick=picks, to=st.sampled_from(["daily", "adr", "concept", "docs/notes.md"]))
    def promote(self, pick, to):
        if name := self.choose(pick, is_case=False, promotions=0):
            self.edit(name, ("promote", name, "--to", to, "--keep-open"), promotions=1)

    @rule()
    def compact(self):
        moving = {n: item for n, item in self.items.items() if item.status == "done" and not item.archived}
        self.change(["compact"], {name: item._replace(archived=True) for name, item in moving.items()})

    @rule(pick=picks)
    def restore(self, pick):
        name = self.choose(pick, archived=True)
        self.edit(name, ("restore", name), archived=False)

    @rule(where=st.sampled_from(["top", "end", "ledger"]))
    def agent_adds(self, where):
        name = f"件{next(self.numbers)}"
        if where == "top":
            rewrite(self.folder.memory, "# メモ\n", f"# メモ\n\n{entry(name, '2026-11-16').strip()}\n")
        elif where == "end":
            append(self.folder.memory, "\n" + entry(name, "2026-11-01"))
        else:
            append(self.folder.ledger, "\n" + case(name))
        self.items[name] = Item(is_case=where == "ledger")
        self.edits.append(name)

    @rule(pick=picks)
    def agent_edits(self, pick):
        if name := self.choose(pick, is_case=False):
            rewrite(self.folder.memory, f"{name}の背景", f"{name}の背景追記")
            self.remarks[name] = self.remarks.get(name, 0) + 1
            self.edits.append(name)

    @rule(directions=st.lists(st.sampled_from(["undo", "undo", "redo"]), min_size=1, max_size=3))
    def reverse(self, directions):
        for direction in directions:
            self._reverse(direction)
            self.files_say_what_the_model_does()

    def _reverse(self, direction):
        stack, files = self.stacks[direction], self.folder.files()
        result = self.folder.run(direction)
        if result.code:
            # The only excuse: the agent edited an entry that this would move or remove.
            assert not stack or any(
                name in self.edits[stack[-1].edits :] and (not old or not new or old.archived != new.archived)
                for name, old in stack[-1].before.items()
                for new in [stack[-1].after[name]]
            ), result.err
            assert self.folder.files() == files
            return
        change = stack.pop()
        if files == change.files[1]:
            assert self.folder.files() == change.files[0]
        self.items = {name: item for name, item in (self.items | change.before).items() if item}
        inverse = Change(change.after, change.before, (files, self.folder.files()), len(self.edits))
        self.stacks["redo" if direction == "undo" else "undo"].append(inverse)

    @invariant()
    def files_say_what_the_model_does(self):
        workspace, found = self.folder.workspace(), []
        for path in workspace.live_files() + workspace.archive_files():
            for e in (e for e in workspace.read(path).entries if e.shape == "record"):
                archived, fields = workspace.layout.is_archive(path), e.fields
                item = Item(
                    e.is_case, archived, e.status, fields.get("snooze"), "promoted" in fields, fields["next"]
                )
                found.append((e.title, item))
                assert e.text.count("追記") == self.remarks.get(e.title, 0)
        assert sorted(found, key=lambda pair: pair[0]) == sorted(self.items.items())
        assert self.folder.ok("list").err == ""


def test_tasuki_follows_the_model(empty):
    limits = settings(max_examples=size(10, 150), stateful_step_count=size(25, 40))
    run_state_machine_as_test(lambda: Desk(empty), settings=limits)
