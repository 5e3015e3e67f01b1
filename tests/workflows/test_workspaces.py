import pytest

from conftest import Folder
from samples import case, entry
from tasuki.flags.badges import Badge
from tasuki.store.settings import load_user_config
from tasuki.store.workspace import Workspace
from tasuki.workflows.triage import triage_queue
from tasuki.workflows.workspaces import Workspaces
from workday import commit_all, configure, open_rows


@pytest.fixture
def shop(vault, capsys):
    shop = Folder(vault.root.parent / "shop", capsys)
    shop.write(shop.memory, entry("納期", action="11/13 までに"))
    return shop


def test_review_triage_and_the_summary_cover_every_workspace(vault, shop, home):
    configure(home, f'workspaces = ["{vault.root}", "{shop.root}", "~/gone"]')
    here = open_rows(vault, "--here")
    assert set(open_rows(vault)) - set(here) == {("due", "納期"), ("failed", "~/gone")}
    assert "納期: 11/13 までに (shop)" in vault.ok("review").out
    workspaces = Workspaces(Workspace(vault.root, load_user_config()))
    first, second = workspaces.all
    assert (workspaces.after(first), workspaces.after(second)) == (second, first)
    assert triage_queue(workspaces)[0].workspace is second
    assert [summary.badges for summary in workspaces.attention(first)] == [{Badge.OVERDUE: 1}]
    assert [summary.badges for summary in workspaces.attention(second)] == [
        {Badge.DUE: 1, Badge.ACTION: 1, Badge.STALE: 1}
    ]
    shop.write("TODO.md", "- [ ] 請求書を 11/12 までに送る\n")
    assert [summary.badges for summary in workspaces.attention(first)] == [{Badge.OVERDUE: 2}]


@pytest.mark.parametrize("is_obsidian", [False, True])
def test_a_link_out_of_the_vault_is_relative_and_no_wikilink(vault, shop, home, monkeypatch, is_obsidian):
    configure(home, f'[vaults]\n"{shop.root}" = "{vault.root}"')
    if is_obsidian:
        vault.write(".obsidian/app.json", "{}")
    monkeypatch.chdir(shop.root)
    shop.ok("promote", "夜間バッチ", "--to", "docs/batch.md")
    assert "- 昇格済み: [batch.md](../../shop/docs/batch.md)\n" in vault.read(vault.memory)


def test_a_repository_uses_a_vault_as_its_memory(vault, shop, home, monkeypatch):
    configure(home, f'workspaces = ["{vault.root}"]\n[vaults]\n"{shop.root}" = "{vault.root}"')
    commit_all(vault.root)
    commit_all(shop.root)
    monkeypatch.chdir(shop.root)
    shop.write("src/cart.py", "")
    vault.write("memo.md", "")
    shop.ok("case", "start", "カート", "--next", "src/cart.py を直す")
    assert "20261116_カート" in vault.read(vault.ledger) and not shop.ledger.exists()
    assert shop.json("resume", "カート")["checks"][0]["finding"] == "uncommitted"
    assert open_rows(shop) == [
        ("due", "旧証明書の削除予約"), ("due", "納期"), ("gate", "見積書の送付"),
        ("uncommitted", "shop"), ("uncommitted", "vault"),
    ]  # fmt: skip
    shop.ok("done", "納期")
    assert "[完了" in shop.read(shop.memory) and not (shop.root / ".tasuki").exists()
    vault.root.rename(vault.root.with_name("unmounted"))
    assert "no such folder" in shop.run("list").err


def test_a_link_may_lead_into_a_listed_workspace(vault, shop, home):
    for name, target in (("shop.md", "plans.md"), ("git.md", ".git/plans.md")):
        (vault.ledger.parent / name).symlink_to(shop.write(target, case(name)))
    assert vault.run("case", "next", "shop.md", "x").code == 1
    configure(home, f'workspaces = ["{shop.root}"]')
    vault.ok("case", "next", "shop.md", "x")
    assert "次の一手: x" in shop.read("plans.md")
    assert vault.run("case", "next", "git.md", "x").code == 1
