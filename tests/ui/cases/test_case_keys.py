from driver import desk
from samples import LEDGER, MEMORY, case, entry
from workday import commit_all

RUNNING = "次の一手: 比較表を直す\n人間ゲート: （未到達）\n最終更新: 2026-11-16 07:00"
WAITING = LEDGER[LEDGER.index("人間ゲート待ち") :].rstrip()


def running(step, history=""):
    return f"次の一手: {step}\n人間ゲート: （未到達）{history}\n最終更新: 2026-11-16 10:00 JST"


async def go_to(ui, title):
    for _ in range(8):
        if title in ui.cursor:
            return
        await ui.press("j")
    raise AssertionError(ui.text)


async def test_start_keeps_the_form_until_it_is_whole(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("A", *"送料 見直し", "enter", "enter")
        assert vault.read(vault.ledger) == LEDGER and ui.shows("送料 見直し")
        await ui.press(*"表を作る", "enter")
        assert "送料_見直し" in ui.cursor and ui.shows("Started")
    assert (
        vault.read(vault.ledger)
        == f"{LEDGER}\n## 20261116_送料_見直し\n状態: 進行中\n{running('表を作る')}\n"
    )


async def test_next_step_is_typed_or_recalled_and_undone(vault):
    async with desk(vault.workspace()) as ui:
        await go_to(ui, "料金")
        await ui.press("n", *"公開", "enter")
        assert vault.read(vault.ledger) == LEDGER.replace(RUNNING, running("公開"))
        assert ui.shows("Next step written: 料金ページ改訂")
        await ui.press("n", "down", *"する", "enter")
        assert vault.read(vault.ledger) == LEDGER.replace(RUNNING, running("公開する"))
        await ui.press("u", "u")
    assert vault.read(vault.ledger) == LEDGER


async def test_a_gate_must_say_what_for(vault):
    async with desk(vault.workspace()) as ui:
        await go_to(ui, "料金")
        await ui.press("g", "2", "enter")
        assert ui.shows("Say in a line what") and vault.read(vault.ledger) == LEDGER
        await ui.press(*"告知メール", "enter")
        assert ui.shows("Waiting at a gate: 料金ページ改訂")
    waiting = running("比較表を直す").replace("（未到達）", "送信待ち（告知メール）")
    assert vault.read(vault.ledger) == LEDGER.replace(f"進行中\n{RUNNING}", f"人間ゲート待ち\n{waiting}")


async def test_a_waiting_case_is_only_passed_or_sent_back(vault, monkeypatch):
    async with desk(vault.workspace()) as ui:
        await go_to(ui, "見積書")
        for key in "nd":
            await ui.press(key)
            assert ui.shows("must be passed first") and ui.app.front is ui.app.desk
        await ui.press("g", "enter", "enter")
        assert vault.read(vault.ledger) == LEDGER.replace(
            WAITING, "進行中\n" + running("承認が出たら送る", "（2026-11-16 承認済み: 金額の確認）")
        )
        assert ui.shows("Gate passed: 見積書の送付")
        await ui.press("u", "g", "2", *"税込にする", "enter")
        assert vault.read(vault.ledger) == LEDGER.replace(
            WAITING, "進行中\n" + running("税込にする", "（2026-11-16 差し戻し: 金額の確認）")
        )
        assert ui.shows("Sent back: 見積書の送付")
        await ui.press("u")
        monkeypatch.setenv("CLAUDECODE", "1")
        await ui.press("g", "1")
        assert ui.shows("Only a person passes a gate") and vault.read(vault.ledger) == LEDGER


async def test_a_gate_that_changed_under_the_form_is_shown_before_it_is_passed(vault):
    async with desk(vault.workspace()) as ui:
        await go_to(ui, "見積書")
        await ui.press("g", "1", *"送る")
        vault.write(vault.ledger, changed := LEDGER.replace("金額の確認", "値引きの可否"))
        await ui.press("enter")
        assert vault.read(vault.ledger) == changed
        assert ui.shows("Gate 承認待ち（値引きの可否）") and ui.shows("has changed since you saw it")
        await ui.press("enter")
    assert vault.read(vault.ledger) == LEDGER.replace(
        WAITING, "進行中\n" + running("送る", "（2026-11-16 承認済み: 値引きの可否）")
    )


async def test_done_archives_the_cases_of_a_selection_as_one_change(empty):
    empty.write(empty.memory, entry("メモ"))
    empty.write(empty.ledger, case("甲") + case("乙"))
    before = empty.files()
    async with desk(empty.workspace()) as ui:
        await ui.press("space", "tab", "home", "space", "space", "d")
        archive = empty.read("06-todo/archive/2026-11.md")
        assert all(case(name, "完了", updated="2026-11-16 10:00 JST").rstrip() in archive for name in "甲乙")
        assert archive.count("\n# ") == 0 and empty.read(empty.ledger) == ""
        assert empty.read(empty.memory) == entry("メモ", tail=" [完了 2026-11-16]")
        await ui.press("u")
    assert empty.files() == before


async def test_case_keys_on_a_memory_entry_say_why_not(vault):
    async with desk(vault.workspace()) as ui:
        for key in "gr":
            await ui.press(key)
            assert ui.shows("is not a ledger case")
    assert vault.read(vault.memory) == MEMORY


async def test_resume_shows_each_finding_and_copies_a_masked_prompt(empty):
    token = "ghp_" + "aB3dE5gH7j" * 3 + "K9mN1p"
    empty.write("docs/a.md", "1")
    empty.write(
        empty.ledger, case("甲", step=f"docs/a.md と docs/b.md と https://example.com/x を見る {token}")
    )
    commit_all(empty.root)
    prompt = empty.json("resume", "甲")["prompt"]
    async with desk(empty.workspace(), (80, 40)) as ui:
        await ui.press("r", "y")
        await ui.until("The files are newer")
        assert all(map(ui.shows, ("✓ docs/a.md", "! docs/b.md missing", "? https://example.com/x unchecked")))
        assert ui.app.clipboard == prompt and token not in prompt and not ui.shows(token)
        await ui.press("n", "down")
        assert not ui.shows(token)
        await ui.press("escape")
        empty.write(empty.ledger, "")
        await ui.until("is no longer in")
