"""A note's own last day, which counts only where the wording leaves no doubt."""

from datetime import date

import pytest

from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.markdown.note_ends import stated_end


def end_of(folder, body, front="modified: 2026-09-20"):
    path = auto_memory_folder(folder.root) / "project_x.md"
    folder.write(path, f"---\nname: x\n{front}\n---\n\n{body}\n")
    return stated_end(folder.workspace().read(path).entries[0], date(2026, 11, 16))


@pytest.mark.parametrize(
    "body",
    [
        "Merge freeze until 10-05.",
        "`main` is **frozen until 2026-10-05** for the release.\n\n**Why:** the audit began on 9/18.",
        "No deploys until Oct 5.",
        "Do not touch billing until 10/5 (Mon).",
        "This token is valid through October 5, 2026",
        "# Release\n\n- Code freeze from 9/28 until 10/5",
        "10/5 まで凍結",
        "１０／５まで main へのマージは禁止。",
        "10月5日（月）まではデプロイしない。",
        "マージ凍結（10/5 まで）",
        "凍結期間: 2026-10-05 まで",
    ],
)
def test_a_stated_end(empty, body):
    assert end_of(empty, body) == date(2026, 10, 5)


@pytest.mark.parametrize(
    "body",
    [
        "Ship it by 10/5.",
        "We used Redis until 2026-10-05.",
        "main was frozen until 10/5, so use a branch.",
        "Frozen until 10/5 or until QA signs off.",
        "Frozen until at least 10/5.",
        "Frozen until 10/5 every year.",
        "Frozen until 10/5.\n\nExtended to 12/1.",
        "Frozen until tomorrow.",
        "Rollout is paused until 2/3 of the nodes agree.",
        "Writes are paused until 10-12 workers are up.",
        'Write dates in full, not as "freeze until 10-05".',
        "Use pnpm.\n\n**Why:** a freeze until 10/5 broke npm.",
        "```\nfreeze until 10-05\n```",
        "10/5 までに凍結する",
        "10/5 までのログは削除禁止",
        "10/5 まで凍結していた",
        "少なくとも 10/5 まで凍結",
        "10/5 まで作業し、その後は凍結",
        "13/45 まで凍結",
    ],
)
def test_anything_less_is_none(empty, body):
    assert end_of(empty, body) is None


def test_in_the_description_and_with_the_year_of_the_note(empty):
    assert end_of(empty, "Ask first.", "description: Freeze until 1/10\nmodified: 2025-12-20") == date(
        2026, 1, 10
    )
    assert end_of(empty, "Freeze until 1/10", "type: project") == date(2027, 1, 10)
