from contextlib import nullcontext

import pytest

from driver import desk
from samples import case, entry
from tasuki.base import clock
from tasuki.demo.transcripts import ClaudeSession
from workday import script, with_a_second_workspace

TOKEN = "ghp_" + "a1B2" * 9
DONE = " [完了 2026-11-16]"


def old(number, **options):
    return entry(f"件{number:02}", day=f"2026-10-{number:02}", **options)


async def test_twenty_entries_take_twenty_keys_and_each_steps_back(empty):
    empty.write(empty.memory, "".join(old(n) for n in range(1, 21)))
    before = empty.files()
    async with desk(empty.workspace()) as ui:
        await ui.press("t", "d", "z")
        assert all(map(ui.shows, ("3 of 20", "件03", "untouched for 44 days", "Up next 件04")))
        await ui.press("s", "d", *"dzsd" * 4)
        assert ui.shows("15 decided, 5 left as they were")
        snoozed = {n: old(n)[:-1] + "- 再確認: 2026-11-23\n\n" for n in range(2, 21, 4)}
        assert empty.read(empty.memory) == "".join(
            snoozed.get(n) or old(n, tail=DONE * (n % 4 != 3)) for n in range(1, 21)
        )
        await ui.press("d")
        assert ui.shows("No entry is left")
        await ui.press(*"u" * 20)
        assert ui.shows("1 of 20") and ui.shows("Undid “Done: 件01”")
        await ui.press("u")
        assert ui.shows("This is the first entry")
    assert empty.files() == before


async def test_a_new_entry_comes_up_once(empty):
    empty.write(empty.memory, entry("平穏"))
    async with desk(empty.workspace()) as ui:
        await ui.press("t")
        assert ui.shows("Nothing needs a decision")
        empty.write(empty.memory, entry("新しい件") + entry("平穏"))
        await ui.until("新しい件")
        await ui.press("t")
        assert ui.shows("1 of 1") and ui.shows("new not yet seen")
        await ui.press("s", "escape", "t")
        assert ui.shows("Nothing needs a decision")


async def test_no_key_hits_an_entry_that_the_person_has_not_seen(empty):
    empty.write(empty.memory, old(1) + old(2) + old(3))
    async with desk(empty.workspace()) as ui:
        await ui.press("t")
        empty.write(empty.memory, text := old(9) + old(2) + old(3))
        await ui.until("finished or removed")
        await ui.press("d", "z")
        assert empty.read(empty.memory) == text and ui.shows("件01")
        await ui.press("s")
        empty.write(empty.memory, text := old(3) + old(9) + old(2, action="別の用事"))
        await ui.until("別の用事")
        await ui.press("d")
        assert empty.read(empty.memory) == text and ui.shows("has changed since you saw it")
        await ui.press("d")
        assert ui.shows("3 of 3")
    assert empty.read(empty.memory) == old(3) + old(9) + old(2, action="別の用事", tail=DONE)


async def test_a_cancelled_or_refused_key_stays_and_a_case_has_its_own_keys(empty):
    empty.write(
        empty.ledger,
        text := case("停滞", updated="2026-11-10 09:00") + case("見積", "人間ゲート待ち", "承認待ち（額）"),
    )
    async with desk(empty.workspace()) as ui:
        await ui.press("t", "d", "g", "escape")
        assert ui.shows("1 of 2") and empty.read(empty.ledger) == text
        await ui.press("g", "1", "enter", "r", "n", *"再開", "enter")
        assert ui.shows("2 decided")
    now = "2026-11-16 10:00 JST"
    assert empty.read(empty.ledger) == case("停滞", updated=now, step="再開") + case(
        "見積", gate="（未到達）（2026-11-16 承認済み: 額）", updated=now
    )


@pytest.mark.parametrize(
    ("before", "after", "closed"),
    [
        ("調べる", "直す", "件02"),
        ("調べる", "調べる", "件01"),
        (TOKEN, "消した", "件02"),
        (TOKEN, f"{TOKEN} 残り", "件01"),
    ],
)
async def test_edit_moves_on_if_it_changed_the_entry_and_left_no_secret(
    empty, home, monkeypatch, before, after, closed
):
    empty.write(empty.memory, old(1, action=before) + old(2))
    edited = empty.write(home / "edited", old(1, action=after) + old(2))
    pen = script(home / "bin/pen", f'for last; do :; done; cat {edited} > "$last"')
    monkeypatch.setenv("EDITOR", str(pen))
    async with desk(empty.workspace()) as ui:
        monkeypatch.setattr(ui.app, "suspend", nullcontext)
        await ui.press("t", "e", "d")
    assert closed + DONE in empty.read(empty.memory)


async def test_another_workspace_is_changed_in_its_own_folder(empty, home):
    empty.write(empty.memory, old(5))
    text = old(1) + old(2, kind="ADR候補").replace("PJメモ", "ADR")
    workspace, memory = with_a_second_workspace(empty, home, text)
    before = empty.files()
    async with desk(workspace) as ui:
        await ui.press("t")
        assert ui.shows("1 of 3 shop")
        await ui.press("d", "p", "enter")
        assert ui.shows("3 of 3 vault") and memory.read_text().count(DONE) == 2
        assert len(list(memory.parents[1].glob("docs/decisions/0001-*.md"))) == 1
        await ui.press("u", "u")
    assert memory.read_text() == text and empty.files() == before
    assert not (empty.root / ".tasuki").exists()


async def test_the_source_shows_and_opens_in_any_workspace(empty, home):
    workspace, memory = with_a_second_workspace(empty, home, old(1))
    session = ClaudeSession(home / ".claude", memory.parents[1], clock.now())
    session.prompt("覚えておいて")
    session.edit(memory, "", old(1))
    async with desk(workspace) as ui:
        await ui.press("t")
        await ui.until("Source claude 11-16")
        await ui.press("o")
        await ui.until("覚えておいて")
        await ui.press("escape", "d")
    assert memory.read_text() == old(1, tail=DONE)
