import shutil
from unicodedata import normalize

import pytest

from hooked import KEY
from lesson_files import FORCE, note, shelf  # noqa: F401
from tasuki.clients.claude.auto_memory import auto_memory_folder, claude_slug
from tasuki.lessons.forms import form_of

# ruff: noqa: F811

TOKEN = "ghp_" + "a1" * 18


def test_sixty_nine_three_one(shelf):
    for number in range(66):
        shelf.add(f"fact_{number}")
    shelf.add("typo", **FORCE | {"wire": "before_command"})
    shelf.add("vague", 場面="見積の前", 接続先="気をつける")
    shelf.add("good", **FORCE)
    shelf.folder.write("memory/knowledge/feedback_old.md", note("old", **FORCE))
    shelf.folder.write("memory/working-memory.md", "# メモ\n")
    before = shelf.folder.files()
    assert shelf.funnel() == [69, 3, 1, 0]
    assert shelf.row("typo")["faults"] == ["bad_wire"]
    assert shelf.row("fact_65")["faults"] == ["no_trigger", "no_wire"]
    assert shelf.row("good")["faults"] == ["not_connected"]
    text = shelf.folder.ok("lessons", "audit").out
    assert "The nearest is before-command" in text and "69  Lessons" in text and "a guess" in text
    assert shelf.folder.files() == before and not (shelf.folder.root / ".tasuki").exists()
    shelf.connect()
    shelf.shell("git push --force")
    assert (shelf.funnel(), shelf.row("good")["faults"]) == ([69, 3, 1, 1], [])


def test_nothing_is_dead_until_it_has_had_thirty_days(shelf, monkeypatch):
    def on(day):
        monkeypatch.setenv("TASUKI_NOW", f"{day}T12:00")
        audit = shelf.audit()
        return [row["title"] for row in audit["lessons"] if row["dead"]], audit["fired_30d"], audit["note"]

    shelf.add("bare")
    shelf.add("force", **FORCE)
    assert on("2026-01-01") == ([], 0, "No hook has run yet, so none is marked dead yet.")
    shelf.shell("git push --force")
    assert on("2026-01-30") == ([], 1, "The log is 29 days old, under 30, so none is marked dead yet.")
    shelf.add("new")
    shelf.shell("ls")
    assert on("2026-02-01") == (["bare", "force"], 0, None)
    assert shelf.row("force")["last_fired"] == "2026-01-01T12:00:00+09:00"
    assert on("2026-03-02")[0] == ["bare", "force", "new"]
    shelf.folder.ok("lessons", "wire", "force", "--match", "git push -f")
    shelf.shell("ls")
    assert on("2026-03-03")[0] == ["bare", "new"]


TYPED = {
    "plain": "name: 注意: PR #44 の件\ntrigger: 編集の前\nwire: before-edit # memo\nmatch: *.sql, db/*",
    "japanese": "場面：編集の前\n接続先：ｂｅｆｏｒｅ－ｅｄｉｔ\n"
    "name: 注意: PR #44 の件\nmatch:　*.sql、db/*",
    "list": "name: '注意: PR #44 の件'\ntrigger: >-\n  編集の前\nwire: before-edit\n"
    'match:\n- *.sql\n- "db/*"',
    "flow": 'name: "注意: PR #44 の件"\nTrigger: 編集の前\nwire: "before-edit"\nmatch: ["*.sql", db/*]',
    "nested": "name: 注意: PR #44 の件\nmetadata:\n  trigger: 編集の前\n  wire: before-edit\n  match:\n"
    "    - '*.sql'\n    - db/*",
}


@pytest.mark.parametrize("front", TYPED)
@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_front_matter_as_people_type_and_save_it(shelf, front, saved):
    text = f"---\n{TYPED[front]}\n---\n本文です。\n".replace("\n", "\n" if saved == "utf-8" else "\r\n")
    path = shelf.folder.write("memory/feedback_a.md", text.encode(saved))
    row = shelf.row("注意: PR #44 の件")
    assert (row["trigger"], row["match"], row["wired"]) == ("編集の前", ["*.sql", "db/*"], True)
    shelf.folder.ok("lessons", "wire", "a", "--match", "*.py", "--trigger", "型: #1 の前")
    row = shelf.row("注意")
    assert (row["trigger"], row["match"], row["wired"]) == ("型: #1 の前", ["*.py"], True)
    assert path.read_bytes().decode(saved).count("\r\n") == (saved != "utf-8") * path.read_bytes().count(
        b"\n"
    )
    shelf.folder.ok("undo")
    assert path.read_bytes() == text.encode(saved)


def test_wiring_adds_its_lines_and_no_more(shelf):
    path = shelf.folder.write("memory/feedback_a.md", "---\nname: A  # 1\ntype:   feedback\n---\nBody")
    bare = shelf.folder.write("memory/feedback_b.md", "# B\n\nBody\n")
    for name in "ab":
        shelf.folder.ok("lessons", "wire", f"feedback_{name}.md", "--trigger", "At last", "--wire", "wrap-up")
    added = "trigger: At last\nwire: wrap-up\n---\n"
    assert path.read_text() == f"---\nname: A  # 1\ntype:   feedback\n{added}Body"
    assert bare.read_text() == f"---\n{added}\n# B\n\nBody\n"
    bare.write_text(bare.read_text() + "An agent's line\n")
    shelf.folder.ok("undo")
    assert bare.read_text() == "# B\n\nBody\nAn agent's line\n"
    for arguments in (["B"], ["nothing", "--trigger", "x"], ["feedback", "--trigger", "x"]):
        assert shelf.folder.run("lessons", "wire", *arguments).code == 1


COLLECTIONS = {
    "list": "# Lessons\n\nKept by the agent.\n\n- First one\n- Second one\n  - detail\n- Third one",
    "groups": "# Lessons\n\n## Git\n\n- First one\n- Second one\n\n## Tests\n\n- Third one\n",
    "prose": "# 教訓\n\n## 書き方\n\n短く\n\n## First one\n\n本文\n\n"
    "## Second one\n本文\n\n## Third one\n\n本文",
    "titles": "# First one\n\n本文\n\n# Second one\n\n本文\n\n# Third one\n\n本文\n",
    "by day": "# L\n\n## 2026-01-01\n\n- First one\n- Second one\n\n## 2026-01-02\n\n- Third one\n",
    "numbered": "1. First one\n2. Second one\n3. Third one\n",
    "deep": "# L\n\n## Git\n\n### First one\na\n\n### Second one\nb\n\n## Other\n\n### Third one\nc\n",
    "sub-headings": "# L\n\n" + "".join(
        f"## {name} one\n\n### 原因\na\n\n### 対策\nb\n\n" for name in ("First", "Second", "Third")
    ),
    "dated titles": "# L\n\n" + "".join(
        f"## 2026-01-0{n} - {name} one\n- a\n- b\n" for n, name in enumerate(("First", "Second", "Third"), 1)
    ),
    "parts": "# L\n\n" + "".join(
        f"## {name} one\n\n- **Mistake**: a\n- **Rule**: b\n\n" for name in ("First", "Second", "Third")
    ),
    "dated": "".join(
        f"## [LRN-20260101-00{n}] correction\n\n**Status**: pending\n\n### Summary\n{name} one\n\n---\n\n"
        for n, name in enumerate(("First", "Second", "Third"))
    ),
}  # fmt: skip


@pytest.mark.parametrize("shape", COLLECTIONS)
@pytest.mark.parametrize("which", ["Second", "Third"])
def test_a_file_of_many_lessons(shelf, shape, which):
    vault, titles = shelf.folder, ["First one", "Second one", "Third one"]
    vault.write("tasks/lessons.md", COLLECTIONS[shape])
    before = vault.files()
    assert [row["title"] for row in shelf.audit()["lessons"]] == titles
    vault.ok("lessons", "wire", which, "--trigger", "## 編集の前", "--wire", "before-edit")
    vault.ok("lessons", "wire", which, "--match", "*.sql, *.{a,b}")
    assert [row["title"] for row in shelf.audit()["lessons"]] == titles
    assert (shelf.funnel(), shelf.row(which)["match"]) == ([3, 1, 1, 0], ["*.sql", "*.{a,b}"])
    assert f"{which} one" in shelf.tool("Write", {"file_path": "a.sql"}).text
    vault.ok("lessons", "move", which, "--to", "knowledge")
    assert [row["title"] for row in shelf.audit()["lessons"]] == [one for one in titles if which not in one]
    assert f"{which} one" in vault.read(f"memory/knowledge/{which.lower()}_one.md")
    for _ in range(3):
        vault.ok("undo")
    assert vault.files() == before


def test_other_peoples_lessons(shelf, shared):
    counts = {}
    for sample in (shared / "samples/wild/lessons").iterdir():
        owner, _, name = sample.name.split("__")
        home = {"lessons.md": "tasks", "LEARNINGS.md": ".learnings"}.get(name, "memory")
        path = shelf.folder.write(f"{home}/{name}", sample.read_bytes())
        rows = shelf.audit()["lessons"]
        for row in rows:
            shelf.folder.ok("lessons", "wire", row["id"], "--trigger", "always", "--wire", "session-start")
        assert [(one["title"], one["wired"]) for one in shelf.audit()["lessons"]] == [
            (row["title"], True) for row in rows
        ]
        counts[owner] = len(rows)
        shutil.rmtree(path.parent)
    assert counts == {"0xMiden": 5, "AZLabsAI": 6, "Agions": 3, "BradGroux": 1, "vidarc": 1}


def test_forms_are_guessed_from_the_wording():
    wordings = {
        "precondition": ["push する前に fetch する", "消すときは確認しないとだめ", "When CI fails, rerun it"],
        "prohibition": ["本番 DB を直接触らない", "モックは禁止", "Never mock the database"],
        "fact": ["名前は英語", "キャッシュが効かないことがある", "The key is cached"],
    }
    assert {form: [form_of(text) for text in texts] for form, texts in wordings.items()} == {
        form: [form] * 3 for form in wordings
    }


def test_the_index_is_checked(shelf):
    def problems(index):
        shelf.folder.write("memory/MEMORY.md", index)
        return [(one["code"], one["file"][7:], one["line"]) for one in shelf.audit()["problems"]]

    shelf.add("a b")
    shelf.add("c")
    both = "- [A](feedback_a%20b.md#x) — one\n- `feedback_c.md` — two\n"
    assert problems(both + "- [web](https://example.invalid/x.md)\n```\n[x](no.md)\n```\n") == []
    assert problems("- [[memory/feedback_c]]\n- [gone](feedback_gone.md)\n") == [
        ("index_no_file", "MEMORY.md", 2),
        ("not_indexed", "feedback_a b.md", 1),
    ]
    assert problems(both + "x\n" * 198 + "<!--\nnot\nloaded\n-->\n") == []
    assert problems(both + "x\n" * 199) == [("index_too_long", "MEMORY.md", 201)]
    assert problems(both + ("あ" * 199 + "\n") * 124) == []
    assert problems(both + ("あ" * 199 + "\n") * 125) == [("index_too_long", "MEMORY.md", 127)]


def test_an_index_that_does_not_exist_is_said_not_to(shelf):
    shelf.add("c")
    (shelf.folder.root / "memory/MEMORY.md").unlink(missing_ok=True)
    assert [one["message"] for one in shelf.audit()["problems"]] == ["its folder has no MEMORY.md to name it"]


def test_a_broken_file_is_reported_and_hides_no_other(shelf):
    shelf.add("good", **FORCE)
    shelf.folder.write("memory/feedback_binary.md", b"\0\1\0\xff")
    shelf.folder.write("memory/feedback_open.md", "---\nname: open\n")
    assert "unreadable" in [problem["code"] for problem in shelf.audit()["problems"]]
    assert (shelf.funnel(), shelf.row("open")["faults"][0]) == ([2, 1, 1, 0], "damaged")
    assert shelf.folder.run("lessons", "wire", "open", "--trigger", "a", "--wire", "wrap-up").code == 1


def test_a_new_lesson_needs_its_scene(shelf):
    vault = shelf.folder
    plain = vault.ok("lessons", "add", "Tax: rounding", "--trigger", "At checkout")
    assert "Filed as knowledge" in plain.err and list(vault.files()) == ["memory/knowledge/tax_rounding.md"]
    half = vault.ok("lessons", "add", "Half", "--trigger", "Before", "--wire", "before-command")
    assert "until it has a match" in half.err and shelf.row("Half")["faults"] == ["no_match"]
    wiring = ["--trigger", "Before", "--wire", "before-command", "--match", "rm -rf", "--match", "a*"]
    added = vault.json("lessons", "add", "Whole", "--body", "Look first.", *wiring)
    assert (shelf.row("Whole")["id"], shelf.funnel(), shelf.audit()["problems"]) == (
        added["id"],
        [2, 2, 1, 0],
        [],
    )
    assert (
        vault.run("lessons", "add", " ").code == vault.run("lessons", "add", "x", "--body", TOKEN).code == 1
    )
    assert vault.run("lessons", "add", "x", "--wire", "sometimes").code == 2


def test_a_name_that_is_only_a_slug_gives_way_to_a_real_description(shelf):
    shelf.add("a", name="db-tests", description="Use a real database")
    shelf.folder.ok("lessons", "add", "force-push", "--trigger", "At last", "--wire", "wrap-up")
    assert [row["title"] for row in shelf.audit()["lessons"]] == ["Use a real database", "force-push"]


def test_trying_names_a_lesson_that_cannot_be_read(shelf):
    shelf.folder.write("memory/feedback_broken.md", "---\nname: a\0\n---\n")
    assert "feedback_broken.md" in shelf.folder.run("lessons", "test", "git push").err


def test_trying_logs_nothing(shelf):
    shelf.add("force", **FORCE)
    shelf.add("sql", trigger="t", wire="before-edit", match="*.sql")
    shelf.add("end", trigger="t", wire="wrap-up")
    tries = [["git push --force"], ["db/a.sql"], ["cat a.sql"], ["--wire", "wrap-up"]]
    fired = [[one["title"] for one in shelf.folder.json("lessons", "test", *words)] for words in tries]
    assert fired == [["force"], ["sql"], [], ["end"]]
    assert shelf.audit()["log_since"] is None and shelf.shell("git push --force").deny


def test_to_knowledge_keeps_the_bytes_and_the_links(shelf):
    vault, text = (
        shelf.folder,
        "---\r\nname: 古い\r\n---\r\n[次を読むこと](feedback_b.md#x) [[feedback_b]] ①\r\n",
    )
    vault.write("memory/feedback_a.md", text.encode("cp932"))
    shelf.add("b")
    vault.write("memory/MEMORY.md", "# Index\n\n- [A](feedback_a.md) — a\n- [B](feedback_b.md) — b\n")
    before = vault.files()
    assert "+++ /dev/null" in vault.ok("lessons", "move", "古い", "--to", "knowledge", "--dry-run").out
    vault.ok("lessons", "move", "古い", "--to", "knowledge")
    after = {
        "memory/knowledge/feedback_a.md": text.replace("(feedback", "(../feedback").encode("cp932"),
        "memory/feedback_b.md": before["memory/feedback_b.md"],
        "memory/MEMORY.md": "# Index\n\n- [B](feedback_b.md) — b\n".encode(),
    }
    for command, files in (("list", after), ("undo", before), ("redo", after)):
        vault.ok(command)
        assert vault.files() == files


def test_from_auto_memory_into_the_repository(shelf):
    vault, folder = shelf.folder, shelf.auto_memory
    original = b"\xef\xbb\xbf" + note("Local", **FORCE).encode()
    local = vault.write(folder / "push.md", original)
    vault.write(folder / "project_plan.md", "A plan")
    vault.write(folder / "who.md", note("Who", type="user"))
    index = vault.write(folder / "MEMORY.md", "- [Local](push.md) — fetch first\n- [Who](who.md)\n")
    shelf.shell("git push --force")
    assert shelf.funnel() == [1, 1, 1, 1] and shelf.row("Local")["this_machine_only"]
    vault.ok("lessons", "move", "Local", "--to", "repository")
    assert vault.files() == {
        "memory/feedback_push.md": original,
        "memory/MEMORY.md": "- [Local](feedback_push.md) — fetch first\n".encode(),
    }
    assert not local.exists() and index.read_text() == "- [Who](who.md)\n"
    assert shelf.funnel() == [1, 1, 1, 1] and not shelf.row("Local")["this_machine_only"]
    assert vault.run("lessons", "move", "Local", "--to", "repository").code == 1
    vault.ok("undo")
    assert local.read_bytes() == original and vault.files() == {}
    shelf.add("key", TOKEN, where=folder)
    assert vault.run("lessons", "move", "key", "--to", "repository").code == 1
    vault.ok("lessons", "move", "key", "--to", "knowledge")
    assert vault.files() == {}


def test_a_repositorys_link_does_not_reach_into_auto_memory(shelf):
    target = shelf.folder.write(shelf.auto_memory / "MEMORY.md", "")
    (shelf.folder.root / "memory").mkdir()
    shelf.folder.memory.symlink_to(target)
    assert shelf.folder.run("add", "x").code == 1 and target.read_text() == ""


def test_where_auto_memory_is(empty, home):
    assert claude_slug("/home/dev/作業 メモ_v1.0") == "-home-dev-------v1-0"
    assert claude_slug("/a🍣") == "-a--"
    assert claude_slug("/" + "a" * 200).startswith("-" + "a" * 199 + "-")
    for arguments in (["init"], ["commit", "--allow-empty", "-m", "x"], ["worktree", "add", "../other"]):
        empty.git(*arguments)
    expected = home / ".claude/projects" / claude_slug(empty.root) / "memory"
    assert (
        auto_memory_folder(empty.root.with_name("other"))
        == auto_memory_folder(empty.root / "sub")
        == expected
    )
    empty.write(".claude/settings.json", '{"autoMemoryDirectory": "~/theirs"}')
    assert auto_memory_folder(empty.root) == expected
    empty.write(home / ".claude/settings.json", '{"autoMemoryDirectory": "~/mine"}')
    assert auto_memory_folder(empty.root) == home / "mine"


def test_an_index_line_may_name_a_file_as_macos_lists_it(shelf):
    stem = normalize("NFD", "ログ_café")
    shelf.add(stem)
    shelf.folder.write("memory/MEMORY.md", f"- feedback_{stem}.md: about logs\n")
    assert shelf.audit()["problems"] == []


def test_a_candidate_that_is_cut_shows_no_part_of_a_token(shelf):
    for stem in "ab":
        shelf.add(stem, name=f"{'rotate ' * 6}{stem} {TOKEN}")
    refused = shelf.folder.run("lessons", "wire", "rotate", "--trigger", "always", "--wire", "wrap-up")
    assert refused.err.count("rotate a") == 1 and "a1a1" not in refused.err


def test_a_key_in_a_long_title_is_masked_before_the_title_is_cut(empty):
    empty.write("memory/feedback_x.md", f"---\nname: {'あ' * 80} {KEY}\n---\n\n本文\n")
    shown = empty.ok("lessons", "audit").out
    assert "あ [masked]" in shown and KEY[:12] not in shown


@pytest.mark.parametrize("title", ["", "# Lessons\n\n"])
@pytest.mark.parametrize(
    "body", ["Back up.\n", "- Mistake: a\n- Fix: b\n", "Why.\n- a\n- b\n", "Check:\n\n- [ ] a\n- [x] b\n"]
)
def test_the_lines_of_a_lesson_are_no_lessons(shelf, title, body):
    shelf.folder.write("tasks/lessons.md", f"{title}## Migrations\n{body}")
    assert [row["title"] for row in shelf.audit()["lessons"]] == ["Migrations"]
    shelf.folder.ok("lessons", "wire", "Migrations", "--trigger", "always", "--wire", "session-start")
    assert [(row["title"], row["wired"]) for row in shelf.audit()["lessons"]] == [("Migrations", True)]


def test_a_list_under_the_only_heading_is_still_a_list_of_lessons(shelf):
    shelf.folder.write("tasks/lessons.md", "## Lessons\n\n- First one\n- Second one\n")
    assert [row["title"] for row in shelf.audit()["lessons"]] == ["First one", "Second one"]


def test_a_wired_line_within_a_lesson_fires(shelf):
    wired = "- [ ] Back up\n  - trigger: always\n  - wire: session-start\n"
    shelf.folder.write("tasks/lessons.md", f"# Lessons\n\n## Migrations\nCheck:\n\n{wired}")
    assert "## Back up" in shelf.event("SessionStart").text
