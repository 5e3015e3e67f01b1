"""A backlog of 30 is cleared at 44x30 in Japanese, deciding from the cards alone."""

import re

import messy_vault
from driver import desk
from messy_vault import BACKLOG, CURRENT, rows
from tasuki.store.settings import load_user_config
from tasuki.store.workspace import Workspace

# For each outcome: its keys, and what the card must show for a person to choose it.
DECISIONS = {
    "done": ("d", "済？"),
    "done unflagged": ("d", "停滞"),
    "dropped": ("D enter", "失効"),
    "duplicate": ("=", "重複"),
    "superseded": ("=", "後継"),
    "adr": ("p enter", "ADR候補"),
    "knowledge": ("p enter", "失敗学習"),
    "moved": ("z m", "超過"),
    "snoozed": ("z", "停滞"),
}
SURVIVORS = {
    "[crawler] 夜間バッチが認証エラーで落ちる": "重複 → 「[crawler] 夜間バッチの認証失敗」",
    "[shop] 決済の Webhook が二重に届く": "重複 → 「[shop] Webhook の二重処理」",
    "[infra] ディスク使用率のアラートが鳴らない": "重複 → 「[infra] ディスクのアラートが来ない」",
    "[shop] DB の手前に Redis を置く": "置き換え → 「[shop] 商品一覧を CDN でキャッシュする」",
}


def sections(text):
    """Each entry's text, by its title."""
    found = re.finditer(r"^## [\d: -]+ - (.+?)(?: \[完了 [\d-]+\])?\n(?:(?!## ).*\n)*", text, re.MULTILINE)
    return {one[1]: one[0].strip() for one in found}


def texts_in(folder):
    return [path.read_text() for path in folder.rglob("*.md")]


async def test_thirty_entries_are_cleared_rightly_in_at_most_45_keys(empty, home, monkeypatch):
    monkeypatch.setenv("TASUKI_LANG", "ja")
    messy_vault.build(empty.root, home)
    before, outcomes = sections(empty.read(empty.memory)), {row[2]: row[0] for row in rows(BACKLOG)}
    assert (len(before), len(outcomes)) == (50, 30)

    pressed, left = [], dict(outcomes)
    async with desk(Workspace(empty.root, load_user_config())) as ui:

        async def press(keys):
            pressed.extend(keys.split())
            await ui.press(*keys.split())

        await press("t")
        while card := ui.app.front.triage.current:
            keys, sign = DECISIONS[left.pop(card.entry.title)]
            assert ui.shows(sign) and f" {keys[0]} " in " ".join(ui.lines[-2:]), ui.text
            if sign in ("済？", "失効", "重複", "超過"):  # The reason for the badge leads the card.
                assert ui.lines[3].startswith(f" {sign}"), ui.text
            await press(keys)
        assert not left
        await press("escape c enter")
        await ui.until(lambda: ui.lines[0].split() == ["vault"])  # Nothing is left to count.
    assert len(pressed) <= 45

    live = sections(empty.read(empty.memory))
    archived = sections("\n".join(path.read_text() for path in empty.memory.parent.rglob("*archive*.md")))
    for title, outcome in outcomes.items():
        if outcome in ("snoozed", "moved"):
            assert "2026-11-23" in live[title] and title not in archived
            assert ("11/10" not in live[title]) or outcome == "snoozed"
            continue
        text = archived[title]
        assert title not in live and text.splitlines()[0].endswith("[完了 2026-11-16]")
        assert ("コミット" in text, "取り下げ" in text) == (outcome == "done", outcome == "dropped"), text
        assert ("昇格済み" in text) == (outcome in ("adr", "knowledge")), text
    assert all(note in archived[title] for title, note in SURVIVORS.items())
    records = texts_in(empty.root / "docs/decisions")
    decided = {re.search(r"## 決定\n\n(.+)", text)[1] for text in records}
    assert decided == {"Postgres の SKIP LOCKED を使う", "30 日で消す"}
    assert ["夜間に回す" in text for text in texts_in(empty.root / "memory/knowledge")] == [True]
    untouched = [row[2] for row in rows(CURRENT) if row[0] == "open"]
    assert len(untouched) == 13 and all(live[title] == before[title] for title in untouched)
