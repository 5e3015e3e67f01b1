import re
from functools import partial

import pytest

from hooked import BATON, CASE, KEY, Session, committed
from samples import LEDGER, case, entry
from tasuki.concepts.proposals import plan_verdict
from tasuki.concepts.records import read_concepts
from tasuki.store.transactions import commit


def test_an_ordinary_day(vault):
    vault.write("tasuki.toml", '[jobs]\nbackup = "1d"\n')
    vault.ok("baton", "save", *BATON, "--case", "料金")
    before, brief = vault.files(), vault.json("brief")
    due = vault.json("show", "旧証明書")["id"]
    order = [
        "1 active, 1 waiting",
        "3列目を書く",
        f"{due} 旧証明書の削除予約",
        "backup",
        "金額の確認",
        "キャッシュ方針",
    ]
    assert sorted(order, key=brief["text"].index) == order
    assert "画像の遅延読み込み" not in brief["text"]
    assert brief["bytes"] < 2048
    assert (brief["left_out"], vault.files()) == ({}, before)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_any_workspace_fits_and_what_is_left_out_is_counted(vault, monkeypatch, language):
    monkeypatch.setenv("TASUKI_LANG", language)
    long = "とても長い題😀\x1b" * 40
    actions = (f"2026-11-01 までに{long}", long)
    vault.write(vault.memory, "".join(entry(f"{n}{long}", action=actions[n % 2]) for n in range(200)))
    states = (("進行中", "（未到達）"), ("人間ゲート待ち", f"承認待ち{long}"))
    cases = (
        case(f"{n}{long[:7] * 30}", *states[n % 2], f"2026-11-{10 + n % 7} 09:00", long) for n in range(60)
    )
    vault.write(vault.ledger, "".join(cases))
    vault.write("tasuki.toml", "[jobs]\n" + "".join(f'"{n}{"j" * 300}" = "1d"\n' for n in range(20)))
    for n in range(12):
        vault.write(f"memory/handoff/{n}.md", f"## Goal\n{long * 9}\n## Next action\n{long * 9}\n")
    brief = vault.json("brief")
    assert 7000 < len(brief["text"].encode()) <= 9000
    assert "\x1b" not in brief["text"]
    shown = len(re.findall(r"^- [0-9a-f]{6} ", brief["text"], re.MULTILINE))
    assert shown + brief["left_out"]["entries"] == 200
    assert brief["text"].count("\n- 20261101_") + brief["left_out"]["cases"] == 60
    assert brief["text"].count("\n## ") == 8, "no section is crowded out"
    assert "`tasuki list`" in brief["text"].rpartition("\n")[2]


def test_many_open_entries_do_not_swell_it(vault):
    vault.write(vault.memory, "".join(entry(f"作業{n}") for n in range(500)))
    assert vault.json("brief")["bytes"] < 2300


def test_a_secret_is_masked_even_where_the_line_is_cut(vault):
    vault.write(
        vault.memory, "".join(entry(f"題{n}", action="x" * n + f" {KEY}") for n in range(135, 150, 3))
    )
    assert "sk-ant" not in Session(vault).start().brief


def test_the_baton_follows_the_branch_and_the_case_that_the_session_holds(vault):
    vault.write(vault.ledger, LEDGER + "\n" + case("別件"))
    committed(vault)
    vault.ok("baton", "save", *BATON, "--case", "料金", "--next", "料金の続き")
    vault.git("checkout", "--quiet", "-b", "side")
    vault.ok("baton", "save", *BATON, "--case", "別件", "--next", "別件の続き")
    session = Session(vault).start()
    assert "別件の続き" in session.brief
    assert "料金の続き" not in session.brief
    assert f"- {CASE} (main" in session.brief

    session.tasuki("resume", "料金")
    assert "料金の続き" in session.start("compact").brief
    assert "別件の続き" not in session.brief


def test_a_baton_does_not_outlive_its_case_or_hide_its_gate(vault):
    vault.ok("baton", "save", *BATON, "--case", "料金")
    vault.ok("case", "gate", "料金", "send", "告知メール")
    assert "now waits at a human gate" in vault.ok("brief").out
    vault.ok("case", "pass", "料金", "--next", "送る")
    vault.ok("case", "done", "料金")
    assert "比較表を公開する" not in vault.ok("brief").out


def test_a_file_that_cannot_be_read_is_said(vault):
    vault.write(vault.memory, b"\0\1\2")
    text = vault.ok("brief").out
    assert "memory/working-memory.md" in text
    assert CASE in text


def test_only_approved_concepts_enter_it(vault):
    for number in range(31):
        vault.ok("concept", "propose", f"方針{number:02}", "--body", "長い説明。" * 60)
    *approved, proposed = read_concepts(vault.workspace())[0]
    for concept in approved:
        commit(vault.workspace(), partial(plan_verdict, seen=concept, approve=True))
    text = vault.ok("brief").out
    assert all(concept.title in text for concept in approved)
    assert proposed.title not in text
