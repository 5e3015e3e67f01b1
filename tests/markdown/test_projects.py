import pytest

from tasuki.markdown.projects import project_of, title_without_project


def only_entry(folder, text):
    path = folder.write(folder.memory, text)
    [entry] = [one for one in folder.workspace().read(path).entries if one.status != "none"]
    return entry


def record(title, more=""):
    return f"## 2026-07-24 10:00 JST - {title}\n\n- 種別: 未完了タスク\n{more}"


@pytest.mark.parametrize(
    ("title", "project", "rest"),
    [
        ("[shop] 返金 API", "shop", "返金 API"),
        ("【社内ツール】権限の見直し", "社内ツール", "権限の見直し"),
        ("［ｓｈｏｐ］　返金", "ｓｈｏｐ", "返金"),
        ("[shop]: Refunds", "shop", "Refunds"),
        ("[P1] [WIP] [web-2] Refunds", "web-2", "[P1] Refunds"),
        ("【至急】【shop】返金 [完了 2026-07-25]", "shop", "【至急】 返金"),
        ("[shop][api] Refunds", "shop", "[api] Refunds"),
        ("Refunds [shop]", "shop", "Refunds"),
        ("返金【shop】", "shop", "返金"),
        ("[PJ: docs] Index", "docs", "Index"),
        ("[shop]", "shop", "[shop]"),
    ],
)
def test_a_tag_at_either_end_names_the_project(empty, title, project, rest):
    entry = only_entry(empty, record(title))
    assert (project_of(entry), title_without_project(entry)) == (project, rest)


@pytest.mark.parametrize(
    "title",
    [
        "返金 [完了 2026-07-25]", "[WIP] a", "[P1] a", "[High] a", "【重要】a",
        "[bug] a", "[承認待ち] a", "[中止] a", "[shop](https://example.com) a", "[[shop]] a",
        "a [[shop]]", "[ ] a", "[x] a", "[#12] a", "[ABC-12] a",
        "[v1.2] a", "[3/5] a", "[7/28 まで] a", "a [^1]", "Fix rows[id]",
        "Fix [shop] in the middle", "[US1] a", "a [due:: 2026-08-01]", "[優先度: 高] a", "[期限: 来週] a",
        "[30min] a", "a `[shop]`", "[🔴 High] a",
    ],
)  # fmt: skip
def test_other_brackets_are_no_project(empty, title):
    entry = only_entry(empty, record(title))
    assert (project_of(entry), title_without_project(entry)) == (None, entry.title)


def test_a_reference_link_is_no_project(empty):
    assert project_of(only_entry(empty, record("[guide][g] を直す", "\n[g]: https://example.com\n"))) is None


@pytest.mark.parametrize(
    ("line", "project"),
    [
        ("プロジェクト： shop（本番）", "shop"),
        ("**Project**: [[03_Projects/shop]]", "shop"),
        ("PJ: ~/src/shop/", "shop"),
        ("Project: `docs`", "docs"),
        ("Project: なし", "api"),
    ],
)
def test_the_field_comes_before_the_tag(empty, line, project):
    assert project_of(only_entry(empty, record("[api] 返金", f"- {line}\n"))) == project


def test_an_item_takes_the_project_of_its_heading(empty):
    assert project_of(only_entry(empty, "# Work\n\n## [shop]\n\n### Next steps\n\n- [ ] Refunds\n")) == "shop"


def test_list_keeps_one_project(empty):
    empty.write(empty.memory, "\n".join(map(record, ["[Shop API] a", "【shop-api】b", "[blog] c", "d"])))
    assert [row["project"] for row in empty.json("list")] == ["Shop API", "shop-api", "blog", None]
    rows = empty.json("list", "--project", "ＳＨＯＰ_api")
    assert [row["title"] for row in rows] == ["[Shop API] a", "【shop-api】b"]
    missing = empty.ok("list", "--project", "shop", "--json")
    assert missing.json == []
    assert "blog" in missing.err
