"""A clean merge holds both sides' changes, once. The expected result comes from a model of the tasks."""

import random
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from samples import case
from tasuki.git_merge.files import merge_file

SECTIONS = ("Today", "Later", "Someday")
WORDS = ("deploy", "review", "invoice", "backup", "staging", "Friday", "請求書", "見積", "証明書", "確認")


class Task(NamedTuple):
    title: str
    done: bool = False
    note: str = "first"
    gate: str = ""
    section: str = ""


def item(number, task):
    note = f"  - {task.note}\n" if number % 2 else ""
    return f"- [{'x' if task.done else ' '}] {task.title}\n{note}"


def record(number, task):
    heading = f"## 2026-11-01 09:{number:02} - {task.title}{' [done 2026-11-16]' * task.done}"
    return f"{heading}\n\n- Kind: Lesson\n- Background: {task.note}\n- Next action: task {number}\n\n"


def ledger_case(_, task):
    state = "完了" if task.done else "人間ゲート待ち" if task.gate else "進行中"
    return case(task.title.replace(" ", "_"), state, task.gate or "（未到達）", step=task.note)


def render(shape, tasks):
    sections = SECTIONS if shape is item else ("",)
    parts = ["# Work\n\n"]
    for section in sections:
        parts += [f"\n## {section}\n\n"] if section else []
        parts += [shape(number, task) for number, task in tasks.items() if task.section == section]
    return "".join(parts)


def new_task(dice, shape, label):
    title = " ".join([*dice.sample(WORDS, 2), label])
    return Task(title, dice.random() < 0.3, section=dice.choice(SECTIONS) if shape is item else "")


def changed(dice, shape, base, side, first_number):
    tasks = dict(base)
    for number in dice.sample(sorted(base), dice.randint(1, 3)):
        task, mark = tasks[number], f"{side}{number}"
        edits = [
            {"done": not task.done, "gate": ""},
            {"title": f"{task.title} {mark}"},
            {"title": new_task(dice, shape, mark).title},
            {"note": mark} if shape is not item or number % 2 else {},
            {"section": dice.choice(SECTIONS)} if shape is item else {},
            {"gate": "" if task.gate else mark, "done": False} if shape is ledger_case else {},
        ]
        for edit in dice.sample(edits, dice.randint(1, 2)):
            tasks[number] = tasks[number]._replace(**edit)
        if dice.random() < 0.15:
            del tasks[number]
    rows = list(tasks.items())
    for number in range(first_number, first_number + dice.randint(0, 2)):
        rows.insert(dice.randint(0, len(rows)), (number, new_task(dice, shape, f"{side}{number}")))
    return dict(rows)


def both_changes(old, mine, other):
    """Fails where no task holds them both."""
    if mine == other or old in (mine, other):
        return other if mine == old else mine
    if not (mine and other):
        if not (mine or other).title.startswith(old.title):
            return mine or other  # Nothing shows that it is not a new task.
        assert (mine or other)._replace(section="") == old._replace(done=True, section="")
        return None
    values = list(zip(old, mine, other, strict=True))
    assert all(len(set(three)) < 3 for three in values)
    task = Task(*(theirs if ours == was else ours for was, ours, theirs in values))
    assert not (task.gate and task.done)
    return task


def blocks(shape, text):
    start = "\n- [" if shape is item else "\n## "
    sections = text.split("\n## ") if shape is item else [text]
    return sorted(
        (section.partition("\n")[0], block.strip())
        for section in sections
        for block in section.split(start)[1:]
    )


def trial(shape, seed):
    """The three versions, if they merge cleanly."""
    dice = random.Random(seed)
    base = {number: new_task(dice, shape, f"no{number}") for number in range(6)}
    if shape is ledger_case:
        base[0] = base[0]._replace(done=False, gate="承認待ち")
    ours, theirs = changed(dice, shape, base, "ours", 10), changed(dice, shape, base, "theirs", 20)
    texts = [render(shape, tasks).encode() for tasks in (base, ours, theirs)]
    result = merge_file(Path("ledger.md" if shape is ledger_case else "memory.md"), *texts)
    if result.clashes:
        return None
    expected = {n: both_changes(base.get(n), ours.get(n), theirs.get(n)) for n in base | ours | theirs}
    wanted = render(shape, {number: task for number, task in expected.items() if task})
    assert blocks(shape, result.data.decode()) == blocks(shape, wanted), seed
    return texts


@pytest.mark.parametrize("shape", [item, record, ledger_case])
def test_a_clean_merge_holds_both_sides_changes_once(tmp_path, shape):
    clean = [texts for seed in range(300) if (texts := trial(shape, seed))]
    git_conflicts = 0
    for texts in clean[:40]:
        for name, text in zip(("base", "ours", "theirs"), texts, strict=True):
            (tmp_path / name).write_bytes(text)
        command = ["git", "merge-file", "--quiet", "ours", "base", "theirs"]
        git_conflicts += subprocess.run(command, cwd=tmp_path).returncode > 0
    assert len(clean) > 100 and git_conflicts > 5
