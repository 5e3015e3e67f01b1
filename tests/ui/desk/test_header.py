from driver import desk
from samples import MEMORY, entry
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace


async def test_a_job_that_died_15_days_ago_shows_until_it_runs(vault, monkeypatch):
    vault.write("tasuki.toml", '[jobs]\npatrol = "1d"\n')
    with monkeypatch.context() as earlier:
        earlier.setenv("TASUKI_NOW", "2026-11-01T09:00")
        vault.ok("beat", "patrol")
    async with desk(vault.workspace()) as ui:
        await ui.until(lambda: "patrol" in ui.lines[1] and "15 days" in ui.lines[1])
        assert vault.spawn("beat", "patrol").code == 0
        await ui.until(lambda: "patrol" not in ui.text)


async def test_w_switches_workspace_and_the_header_watches_the_others(vault, tmp_path):
    other = tmp_path / "shop/memory/working-memory.md"
    other.parent.mkdir(parents=True)
    other.write_text(entry("店の仕事"))
    async with desk(Workspace(vault.root, UserConfig(workspaces=[str(tmp_path / "shop")]))) as ui:
        await ui.until("W shop")
        other.write_text(entry("店の仕事", action="11/15 まで"))
        await ui.until("W shop 1 overdue")
        other.write_text(other.read_text() + entry("向こうで追加"))
        await ui.press("W")
        await ui.until("new 向こうで追加")
        await ui.until("W vault 1 due 1 action")
        assert "店の仕事" in ui.cursor
        other.write_text(entry("追加") + other.read_text())
        await ui.until("new 追加")
        await ui.press("d", "W")
        assert "キャッシュ方針" in ui.cursor
    assert "店の仕事 [完了 2026-11-16]" in other.read_text() and vault.read(vault.memory) == MEMORY


async def test_settings_apply_when_saved_and_bad_ones_are_named(vault):
    async with desk(vault.workspace(), (100, 30)) as ui:
        await ui.until("1 stale")
        vault.write("tasuki.toml", "stale_days = 90\n")
        await ui.until(lambda: not ui.shows("stale"))
        vault.write("tasuki.toml", "stale = 90\n")
        await ui.until("tasuki.toml: there is no setting 'stale'")


async def test_a_panes_title_drops_its_hint_before_it_is_cut(empty, monkeypatch):
    monkeypatch.setenv("TASUKI_LANG", "ja")
    tails = ["", " [完了 2026-11-16]"] * 120
    empty.write(empty.memory, "".join(entry(f"項目{n}", tail=tail) for n, tail in enumerate(tails)))
    async with desk(empty.workspace()) as ui:
        await ui.press("end")
        assert ui.lines[1].split() == ["メモリ", "未完了", "120", "完了", "120", "120/120"]


async def test_a_write_that_failed_stays_a_notice_in_another_workspace(vault, tmp_path):
    (tmp_path / "other").mkdir()
    async with desk(Workspace(vault.root, UserConfig(workspaces=[str(tmp_path / "other")]))) as ui:
        ui.app.note_unwritten("Not marked done: 甲")
        await ui.press("W")
        assert ui.lines[0].startswith(" other") and ui.shows("Not marked done: 甲")
        assert ui.app.exit_messages == ["Not marked done: 甲"]


async def test_the_header_counts_each_entry_once_under_the_badge_of_its_row(empty):
    old = "## 2026-09-01 - {}\n\n- 種別: {}\n- 背景: x\n- 次アクション: {}\n- 昇格先候補: なし\n\n"
    entries = [("甲", "タスク", "9/5 まで"), ("乙", "要対応", "見る"), ("丙", "タスク", "見る")]
    empty.write(empty.memory, "".join(old.format(*one) for one in entries))
    case = "## 20260901_丁\n状態: 進行中\n次の一手: 書く\n人間ゲート: （未到達）\n最終更新: 2026-09-01\n"
    empty.write(empty.ledger, case)
    async with desk(empty.workspace()) as ui:
        await ui.until(lambda: ui.lines[0].split()[1:] == ["1", "overdue", "1", "action", "2", "stale"])
        assert all(map(ui.shows, ("overdue 甲", "action 乙", "stale 丙", "stale 丁")))
        await ui.pilot.resize_terminal(34, 30)
        await ui.until(lambda: ui.lines[0].split()[1:] == ["1", "overdue", "1", "action", "+2"])


async def test_the_last_line_names_the_views_and_a_click_opens_one(vault):
    async with desk(vault.workspace()) as ui:
        assert ui.lines[-1] == " 1 desk  2 lessons  3 handoff  4 library"
        for word, title in (("handoff", "Handoff"), ("desk", "vault")):
            await ui.pilot.click(offset=(ui.lines[-1].index(word), 29))
            await ui.settle()
            assert ui.lines[0].split()[0] == title
