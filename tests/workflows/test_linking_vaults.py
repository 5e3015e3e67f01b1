"""Linking repositories to a vault from the desk."""

import pytest

from driver import desk
from repositories import Repo, memo
from samples import case
from tasuki.base.errors import Refusal
from tasuki.store.settings import load_user_config, user_config_path
from tasuki.workflows.vaults import link_repositories
from transcripts import Agents

MEMORY = memo("[shop] 旧税", "`old_tax.py` を削除する") + memo("[blog] 画像を軽くする", "圧縮する", "重い")


@pytest.fixture
def shop(empty, home):
    (empty.root / ".obsidian").mkdir(exist_ok=True)
    empty.write(empty.memory, MEMORY)
    repo = Repo(home / "src/shop")
    repo.commit("Start", {"old_tax.py": "1"})
    repo.on("07-08").commit("Drop it", {"old_tax.py": None})
    Repo(home / "src/blog"), Repo(home / "src/unrelated")
    return repo


async def test_the_repositories_that_the_entries_come_from_are_offered_and_give_evidence(empty, home, shop):
    Agents(empty, home).start(cwd=shop.root).edit(empty.memory, "", MEMORY)
    async with desk(empty.workspace()) as ui:
        await ui.press("v")
        assert ui.shows("press L on the desk")
        await ui.press("escape")
        assert ui.shows("L link")
        await ui.press("L")
        assert [one.label for one in ui.app.screen.menu.choices] == ["All 2", "~/src/blog", "~/src/shop"]
        await ui.press("enter", "t")
        assert ui.shows("done? 7/8 old_tax.py deleted")
    assert load_user_config().vaults.keys() == {"~/src/blog", "~/src/shop"}


def test_a_link_keeps_the_config_as_written_and_names_the_main_checkout(empty, home, shop):
    before = '[vaults]  # mine\n"~/src/blog" = "~/other"  # old\n'
    empty.write(user_config_path(), before)
    shop.git("worktree", "add", "-q", str(home / "fix"))
    assert link_repositories(empty.workspace(), ["~/fix"]) == ["~/src/shop"]
    assert user_config_path().read_text().startswith(before + '"~/src/shop" = ')


@pytest.mark.parametrize(
    ("place", "why"), [("~/src", "no_repository"), ("~/nope", "no_repository"), ("~/src/blog", "taken")]
)
def test_one_bad_place_links_nothing(empty, shop, place, why):
    before = '[vaults]\n"~/src/blog" = "~/other"\n'
    empty.write(user_config_path(), before)
    with pytest.raises(Refusal) as refusal:
        link_repositories(empty.workspace(), ["~/src/shop", place])
    assert refusal.value.key == f"vaults.{why}" and user_config_path().read_text() == before


def test_a_folder_without_memory_is_no_vault(empty, shop):
    empty.memory.unlink()
    with pytest.raises(Refusal, match="no memory"):
        link_repositories(empty.workspace(), ["~/src/shop"])


async def test_a_linked_repository_is_unlinked_in_the_same_list(empty, shop):
    before = '[vaults]  # mine\n"~/src/blog" = "~/other"\n'
    empty.write(user_config_path(), before)
    async with desk(empty.workspace()) as ui:
        await ui.press("L")
        await ui.type("~/src/shop")
        await ui.press("enter", "L")
        assert [(one.label, one.hint) for one in ui.app.screen.menu.choices] == [("~/src/shop", "unlink")]
        await ui.type("~/src/sho")
        await ui.press("enter")
        assert "~/src/shop" in load_user_config().vaults
        await ui.press("L", "enter")
        assert ui.shows("Unlinked ~/src/shop")
    assert user_config_path().read_text() == before


@pytest.mark.parametrize(
    ("name", "step", "found"),
    [
        ("記事", "posts/b.md を書く", [("posts/b.md", "committed")]),
        ("税", "app/tax.py を直す", [("app/tax.py", "unchanged")]),
        ("設定", "site.toml を直す", [("blog/site.toml", "committed"), ("shop/site.toml", "unchanged")]),
        ("[shop] 設定", "site.toml を直す", [("site.toml", "unchanged")]),
        ("[shop] 記事", "posts/b.md を直す", [("posts/b.md", "missing")]),
    ],
)
def test_a_case_is_checked_against_the_linked_repositories(empty, home, shop, name, step, found):
    shop.on("07-09").commit("Add", {"app/tax.py": "1", "site.toml": "1"})
    Repo(home / "src/blog").on("10-20").commit("Write", {"posts/b.md": "1", "site.toml": "1"})
    empty.write(empty.ledger, case(name, updated="2026-10-01 09:00 JST", step=step))
    link_repositories(empty.workspace(), ["~/src/blog", "~/src/shop"])
    checks = empty.json("resume", name)["checks"]
    assert [(one["path"].removeprefix(f"{home}/src/"), one["finding"]) for one in checks] == found
