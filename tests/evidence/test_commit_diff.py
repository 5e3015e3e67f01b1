from repositories import Repo
from tasuki.evidence.commit_diff import commit_diff

KEY = "ghp_" + "a1B2" * 9
OLD_WAY = "消費税の計算は、端数を切り捨ててから合計します。税率は設定ファイルから読み込みます。"


def test_each_file_is_readable_and_masked_and_the_named_one_leads(empty):
    repo = Repo(empty.root)
    repo.commit("Start", {"before.md": "one\ntwo\nthree\n"})
    repo.git("config", "diff.noprefix", "true")
    repo.git("mv", "before.md", "after.md")
    empty.write("logo.png", b"\x89PNG\0\0")
    empty.write("sjis.txt", f"{OLD_WAY}\r\n".encode("cp932"))
    empty.write("料金 表.md", f"{KEY}\n\x1b[2J")
    repo.git("add", "-A")
    diff = commit_diff(repo.root, repo.commit(f"Add things\n\n{KEY}"), "料金 表.md")
    assert [file.path for file in diff.files] == ["料金 表.md", "after.md", "logo.png", "sjis.txt"]
    assert diff.files[1].old_path == "before.md" and diff.files[3].lines[1:] == [f"+{OLD_WAY}"]
    shown = "\n".join([diff.message, *diff.files[0].lines])
    assert shown.startswith("Add things") and KEY not in shown and "\x1b" not in shown


def test_a_long_diff_is_cut_and_says_so(empty):
    repo = Repo(empty.root)
    diff = commit_diff(repo.root, repo.commit("Vendor", {"big.js": "let a = 1;\n" * 100_000}))
    assert diff.is_cut and 1000 < len(diff.files[0].lines) < 20_000
