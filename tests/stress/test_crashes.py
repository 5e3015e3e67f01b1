"""kill -9 and a full disk, at every step and at random."""

import errno
import os
import random
import shutil
import signal
import time
from collections import Counter
from itertools import count

import pytest
from trials import Child, before_each_call, report, size, without_leases

from editing import COMMANDS, append, rewrite
from samples import LEDGER, MEMORY, entry
from tasuki.store.journal.recovery import split_problems
from tasuki.system import leases

HEADINGS = [line for line in (MEMORY + LEDGER).splitlines() if line.startswith("## 2026")]
THEIRS = "\n" + entry("別件", "2026-10-01")
ARCHIVE = "memory/working-memory-archive-2026-11.md"
SCENARIOS = {
    "promote": ([], COMMANDS["lesson"]),
    "compact": ([], COMMANDS["compact"]),
    "undo-compact": ([COMMANDS["compact"]], ("undo",)),
    "undo-promote": ([COMMANDS["case"]], ("undo",)),
    "restore": ([COMMANDS["compact"]], ("restore", "画像の遅延")),
    "redo": ([COMMANDS["compact"], ("undo",)], ("redo",)),
    **{name: ([], COMMANDS[name]) for name in ("add", "done-both", "adr", "case", "daily")},
}
VARIANTS = ["plain", "agent-appends", "no-leases", "hard-link"]
SHORT = [
    ("promote", "agent-appends"),
    ("compact", "plain"),
    ("undo-compact", "no-leases"),
    ("add", "hard-link"),
]


class Trial:
    """A command that can be run again and again from the same start."""

    def __init__(self, vault, scenario, variant="plain"):
        self.vault, self.variant = vault, variant
        preparation, self.command = SCENARIOS[scenario]
        for command in preparation:
            vault.ok(*command)
        self._start = shutil.copytree(vault.root, vault.root.with_name(f"start-{scenario}"))
        self.before = vault.files()
        vault.ok(*self.command)
        self.after = vault.files()

    def reset(self):
        for path in self.vault.root.iterdir():
            shutil.rmtree(path)
        shutil.copytree(self._start, self.vault.root, dirs_exist_ok=True)
        if self.variant == "hard-link":
            os.link(self.vault.memory, self.vault.root.with_name(f"link-{os.urandom(6).hex()}"))

    def killed_when(self, is_time):
        """Whether the command was killed. `is_time` is asked before each system call."""

        def hook(name, call, arguments):
            if is_time():
                if name == "write":
                    call(arguments[0], arguments[1][: len(arguments[1]) // 2])
                os.kill(os.getpid(), signal.SIGKILL)

        def work():
            before_each_call(hook)
            return self.vault.ok(*self.command).code

        return Child(work).result() is None

    def killed_at(self, step):
        steps = count()
        return self.killed_when(lambda: next(steps) == step)

    def assert_nothing_is_lost(self):
        markdown = b"".join(data for name, data in self.vault.files().items() if name.endswith(".md"))
        assert [line for line in HEADINGS if line.encode() not in markdown] == []

    def recovered(self):
        """`whole` or `undone`, after the next command."""
        if self.variant != "hard-link":  # A file with several names is written in place.
            self.assert_nothing_is_lost()
        if self.variant == "agent-appends":
            append(self.vault.memory, THEIRS)
        assert "reapply" not in self.vault.ok("list").err
        if self.variant == "agent-appends":
            rewrite(self.vault.memory, THEIRS, "")
        files = self.vault.files()
        assert sorted(files) in (sorted(self.before), sorted(self.after))
        assert files in (self.before, self.after)
        assert self.vault.ok("list").err == ""
        if files == self.before:
            return "undone"
        self.vault.ok("redo" if self.command == ("undo",) else "undo")
        assert self.vault.files() == self.before
        return "whole"


@pytest.mark.parametrize(("scenario", "variant"), size(SHORT, [(s, v) for s in SCENARIOS for v in VARIANTS]))
def test_a_kill_at_every_step_leaves_the_change_whole_or_undone(vault, monkeypatch, scenario, variant):
    if variant == "no-leases":
        without_leases(monkeypatch.setattr)
        monkeypatch.setattr("tasuki.store.atomic.stable_read.STILL_FOR", 0)
    trial = Trial(vault, scenario, variant)
    outcomes = Counter()
    for step in count():
        trial.reset()
        if not trial.killed_at(step):
            break
        outcomes[trial.recovered()] += 1
    assert set(outcomes) == {"whole", "undone"}
    report(f"kill at every step, {scenario}, {variant}: {dict(outcomes)}")


@pytest.mark.parametrize(
    "scenario", size(["compact"], ["promote", "compact", "undo-compact", "undo-promote"])
)
def test_kills_at_random_times_even_during_recovery(vault, scenario):
    chance, trial, outcomes = random.Random(7), Trial(vault, scenario), Counter()
    started = time.monotonic()
    trial.reset()
    Child(lambda: vault.ok(*trial.command).code).result()
    duration = time.monotonic() - started

    def is_killed(command):
        child = Child(lambda: vault.run(*command).code)
        time.sleep(chance.uniform(0, duration))
        os.kill(child.pid, signal.SIGKILL)
        return child.result() is None

    while outcomes.total() < size(10, 125):
        trial.reset()
        if is_killed(trial.command):
            trial.assert_nothing_is_lost()
            is_killed(["list"])
            outcomes[trial.recovered()] += 1
    report(f"kill at random, {scenario}: {dict(outcomes)}")


@pytest.mark.parametrize("lasting", [True, False])
@pytest.mark.parametrize("scenario", size(["restore"], list(SCENARIOS)))
def test_a_full_disk_at_every_step(vault, monkeypatch, scenario, lasting):
    trial = Trial(vault, scenario, "plain")
    failures = 0
    for step in count():
        trial.reset()
        steps, struck = count(), []

        def hook(name, _call, _arguments, steps=steps, struck=struck, step=step):
            if name in ("write", "fsync", "replace", "link") and (
                next(steps) == step or (struck and lasting)
            ):
                struck.append(name)
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            before_each_call(hook, patch.setattr)
            result = vault.run(*trial.command)
            assert vault.run("list").code == 0
        if not struck:
            break
        failures += result.code
        if result.code:
            assert "the disk is full" in result.err
            assert vault.files() == trial.before or "the next command" in result.err
        if not lasting:
            assert vault.files() == (trial.before if result.code else trial.after)
        assert trial.recovered() == "whole" or result.code
    assert failures


def interrupted_compaction(vault):
    """The archives are written, and the entries are still in their old place too."""
    trial = Trial(vault, "compact")
    trial.reset()
    assert trial.killed_when(lambda: all((vault.root / name).exists() for name in trial.after))
    assert vault.read(vault.memory) == MEMORY
    return trial


def test_if_both_copies_were_edited_both_stay_and_it_is_a_problem(vault):
    interrupted_compaction(vault)
    rewrite(vault.memory, "初回表示が重い", "こちらで直した")
    rewrite(vault.root / ARCHIVE, "初回表示が重い", "あちらで直した")
    assert "Both copies stay" in vault.ok("list").err
    assert "こちらで直した" in vault.read(vault.memory)
    assert "あちらで直した" in vault.read(ARCHIVE)
    assert vault.run("check").code == 1
    problems = split_problems(vault.workspace())
    assert any(p.code == "doubled" and "画像の遅延" in p.message and ARCHIVE in p.message for p in problems)
    (vault.root / ARCHIVE).write_text("")
    assert len(split_problems(vault.workspace())) == len(problems) - 1


@pytest.mark.parametrize("edited", ["memory/working-memory.md", ARCHIVE])
def test_if_one_copy_was_edited_that_one_stays(vault, edited):
    trial = interrupted_compaction(vault)
    rewrite(vault.root / edited, "初回表示が重い", "直した")
    vault.ok("list")
    rewrite(vault.root / edited, "直した", "初回表示が重い")
    assert vault.files() == (trial.after if edited == ARCHIVE else trial.before)


def test_a_new_namesake_does_not_make_recovery_drop_the_archived_entry(empty):
    empty.write(empty.memory, "# M\n\n" + entry("定例", tail=" [完了 2026-11-10]"))
    trial = Trial(empty, "compact")
    trial.reset()
    size_before = empty.memory.stat().st_size
    assert trial.killed_when(lambda: empty.memory.stat().st_size < size_before)
    append(empty.memory, entry("定例", action="次の回"))
    empty.ok("list")
    rewrite(empty.memory, entry("定例", action="次の回"), "")
    assert empty.files() == trial.after


@pytest.mark.skipif(not os.path.exists("/proc/locks"), reason="needs leases")
def test_a_kill_at_every_step_spares_a_save_that_lands_during_the_exchange(vault, monkeypatch):
    trial = Trial(vault, "add")
    exchange = leases.exchange

    def save_then_exchange(new, target):
        if target == vault.memory and "別件" not in vault.read(vault.memory) and os.getpid() != parent:
            vault.root.with_name("saving").write_text(MEMORY.replace("## 役割", entry("別件") + "## 役割"))
            vault.root.with_name("saving").rename(target)
        exchange(new, target)

    parent, saves = os.getpid(), 0
    monkeypatch.setattr(leases, "exchange", save_then_exchange)
    for step in count():
        trial.reset()
        killed = trial.killed_at(step)
        saved = any("別件".encode() in path.read_bytes() for path in vault.root.rglob("*") if path.is_file())
        vault.ok("list")
        if saved:
            saves += 1
            rewrite(vault.memory, entry("別件"), "")
        assert vault.files() in (trial.before, trial.after)
        if not killed:
            break
    assert saves > 5
