"""Several repositories that keep their memory in one vault."""

import pytest

from tasuki.store.settings import user_config_path

ENTRIES = [
    ("[blog] 画像", "11/9 までに直す"),
    ("共通の件", "見る"),
    ("[shop] 返金", "書く"),
    ("[blog] 目次", "作る"),
]


@pytest.fixture
def repositories(empty):
    lines = (
        f"## 2026-11-05 {title}\n- 種別: 未完了タスク\n- 次アクション: {step}\n" for title, step in ENTRIES
    )
    empty.write(empty.memory, "\n".join(lines))
    folders = [empty.root.parent / name for name in ("shop", "blog", "docs")]
    for folder in folders:
        empty.write(folder / "new.py", "")
        empty.git("init", "-q", str(folder))
    vaults = "".join(f'"{folder}" = "{empty.root}"\n' for folder in folders)
    empty.write(user_config_path(), f'workspaces = ["{folders[0]}"]\n[vaults]\n{vaults}')
    return folders


def order_in_brief(folder, place):
    text = folder.ok("-C", place, "brief").out
    return sorted(("画像", "共通", "返金", "目次"), key=text.index), "## Other projects" in text


def test_the_brief_puts_its_own_project_first(empty, repositories):
    shop, blog, docs = repositories
    assert order_in_brief(empty, shop) == (["返金", "共通", "画像", "目次"], True)
    assert order_in_brief(empty, blog) == (["画像", "目次", "共通", "返金"], True)
    assert order_in_brief(empty, docs) == (["画像", "共通", "返金", "目次"], False)


def test_the_review_covers_each_repository_once(empty, repositories):
    def titles(kind, *options):
        return [row["title"] for row in empty.json("review", *options)["rows"] if row["kind"] == kind]

    assert titles("uncommitted") == ["shop", "blog", "docs"]
    assert titles("due") == ["[blog] 画像"]
    assert titles("uncommitted", "--here") == []


def test_rows_are_named_for_their_own_folder_and_only_once(empty, repositories, tmp_path):
    empty.write(user_config_path(), empty.read(user_config_path()).partition("\n")[2])
    (elsewhere := tmp_path / "elsewhere").mkdir()
    text = empty.ok("-C", elsewhere, "review").out
    assert "[blog] 画像 (vault)" in text and "shop  1 file" in text and "(shop)" not in text
