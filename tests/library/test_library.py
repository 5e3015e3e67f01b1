import json
import os
import shutil

import pytest

from tasuki.library.files import history_of
from transcripts import Agents, both_clients

ONE, TWO = "# 設計\n\n最初の版\n", "# 設計\n\n最初の版\n追記した行\n"


class Project(Agents):
    def create(self, name, text=ONE, client="claude"):
        session, path = self.start(client), self.folder.write(name, text)
        if client == "claude":
            session.tool("Write", {"file_path": str(path), "content": text}, "File created")
        else:
            session.item("FileChange", changes={str(path): {"type": "add", "content": text}})
        return session

    def read(self, session, name, **how):
        session.tool("Read", {"file_path": str(self.folder.root / name)}, "text", **how)

    def commit(self, day):
        os.environ["GIT_COMMITTER_DATE"] = f"2026-11-{day}T12:00:00+09:00"
        for arguments in (["init"], ["add", "."], ["commit", "-m", "x"]):
            self.folder.git(*arguments)
        del os.environ["GIT_COMMITTER_DATE"]

    def column(self, key):
        return {row["path"]: row[key] for row in self.folder.json("library")["documents"]}


@pytest.fixture
def project(empty, home):
    return Project(empty, home)


def test_seventeen_of_sixty_eight(project):
    names = [f"docs/n{number:02}.md" for number in range(68)]
    early = project.start()
    project.read(early, names[40])
    for name in names:
        project.read(project.create(name), name)
    claude, codex = project.start(), project.start("codex")
    for name in names[:9]:
        project.read(claude, name)
    codex.shell(f"sed -n 1,80p {names[8]} && cat {' '.join(names[9:15])}; cd docs && head n15.md")
    project.read(project.start(cwd=project.home), names[16])
    project.read(claude, names[20], ok=False)
    codex.shell(f"ls {names[21]}; echo cat {names[22]}; grep -l x {names[23]}")
    project.read(project.start(cwd=project.home), names[24].replace("docs", "../other/docs"))
    for _ in ("cold", "from the cache"):
        library = project.folder.json("library")
        assert [row["path"] for row in library["documents"] if row["read_again"]] == names[:17]
        assert (library["total"], library["read_again"], library["share"]) == (68, 17, 0.25)
    assert project.folder.ok("library").out.startswith("17 of 68 read again (25%)")
    assert not (project.folder.root / ".tasuki").exists()


def test_without_transcripts_reading_is_unknown(project):
    assert project.folder.json("library")["documents"] == []
    project.folder.write("a.md", ONE)
    assert project.folder.json("library")["share"] is None


def test_a_fork_neither_reads_nor_writes_by_copying(project):
    parent = project.create("a.md")
    project.read(parent, "a.md")
    fork = project.start()
    fork.path.write_text(parent.path.read_text().replace(parent.id, fork.id) + fork.path.read_text())
    assert (project.column("read_again"), project.column("session")) == ({"a.md": False}, {"a.md": parent.id})


@both_clients
def test_the_session_is_empty_after_a_persons_edit(project, client):
    first, path = project.create("a.md", client=client), project.folder.root / "a.md"
    path.write_bytes(ONE.replace("\n", "\r\n").encode())
    assert project.column("session") == {"a.md": first.id}
    assert project.column("updated_at")["a.md"].startswith("2026-11-10T10:00")
    second = project.start(client)
    second.edit(project.folder.write("a.md", TWO), ONE, TWO)
    project.start(client).edit(path, TWO, "refused", ok=False)
    project.commit(11)
    assert project.column("session") == {"a.md": second.id}
    path.write_text(TWO + "人の一言\n")
    assert (project.column("session"), project.column("updated_at")) == ({"a.md": None}, {"a.md": None})
    project.commit(12)
    assert project.column("session") == {"a.md": None}
    assert project.column("updated_at") == {"a.md": "2026-11-12T12:00:00+09:00"}


@pytest.mark.parametrize("how", ["claude", "codex", "subagent", "append", "heredoc"])
def test_an_edit_to_a_persons_document(project, how):
    path = project.folder.write("a.md", ONE)
    project.commit("01")
    session = project.start("codex" if how == "codex" else "claude")
    after = ONE.replace("初の", "新の") if how == "subagent" else TWO
    if how == "subagent":
        session.tool("Edit", {"file_path": str(path), "old_string": "初の", "new_string": "新の"}, "updated")
    elif how in ("append", "heredoc"):
        session.shell("cat >> a.md <<'E'\n追記した行\nE" if how == "append" else f"cat > a.md <<E\n{TWO}E")
    else:
        session.edit(path, ONE, TWO)
    path.write_text(after)
    assert project.column("session") == {"a.md": session.id}
    path.write_text(after.replace("設計", "仕様"))
    assert project.column("session") == {"a.md": None}


def test_the_real_clients_records(project, shared, home):
    project.folder.write("tasuki.toml", 'memory = ["other.md"]\n')  # The samples' file is then a document.
    for client, case in (("claude", "basic"), ("codex", "direct"), ("codex", "code"), ("codex", "legacy")):
        samples = shared / "samples/clients" / client
        index = json.dumps(json.loads((samples / "index.json").read_text())[case])
        for folder in (".claude", ".codex"):
            shutil.rmtree(home / folder, ignore_errors=True)
        for path in (samples / "home").rglob("*.jsonl"):
            if path.name in index:
                text = path.read_text().replace("/home/dev/vault", str(project.folder.root))
                project.folder.write(home / f".{client}" / path.relative_to(samples / "home"), text)
        project.folder.write(
            project.folder.memory, (samples / f"cases/{case}/working-memory.after.md").read_bytes()
        )
        (session,) = project.column("session").values()
        assert session and session in index, case


LINKS = {
    "wiki": ("[[設計 メモ]] [[設計 メモ#節|別名]]", 1),
    "wiki with a folder": ("| [[docs/設計 メモ.md\\|x]] |", 1),
    "escaped": ("[a](../docs/%E8%A8%AD%E8%A8%88%20%E3%83%A1%E3%83%A2.md#x 'title')", 1),
    "angled": ("[a](<../docs/設計 メモ.md>)", 1),
    "from the root": ("[a](/docs/設計%20メモ.md)", 1),
    "defined": ("[a][1]\n\n[1]: <../docs/設計 メモ.md>", 1),
    "in a list": ("- a\n\n    [[設計 メモ]]", 1),
    "after a lone backtick": ("a ` b\n\n[[設計 メモ]] `", 1),
    "wrong folder": ("[a](設計%20メモ.md)", 0),
    "web": ("[a](https://example.invalid/docs/設計%20メモ.md)", 0),
    "fenced": ("~~~\n[[設計 メモ]]\n~~~", 0),
    "inline code": ("`[[設計 メモ]]` ``a ` [[設計 メモ]]``", 0),
    "indented code": ("a\n\n    [[設計 メモ]]", 0),
    "comment": ("a <!-- [[設計 メモ]] -->", 0),
}


@pytest.mark.parametrize("form", LINKS)
def test_links(project, form):
    text, count = LINKS[form]
    project.folder.write("docs/設計 メモ.md", "[[設計 メモ]]")
    project.folder.write("notes/a.md", text.encode("cp932"))
    assert project.column("referenced_by") == {"docs/設計 メモ.md": count, "notes/a.md": 0}


def test_a_wikilink_means_the_nearest_namesake_and_follows_edits(project):
    for name, text in {"a/x.md": "", "b/x.md": "", "b/y.md": "[[X]]", "binary.md": b"\0\1\0\xff"}.items():
        project.folder.write(name, text)
    assert [name for name, count in project.column("referenced_by").items() if count] == ["b/x.md"]
    project.folder.write("b/y.md", "[[a/x]]")
    assert [name for name, count in project.column("referenced_by").items() if count] == ["a/x.md"]
    assert [name for name, problem in project.column("problem").items() if problem] == ["binary.md"]


@pytest.mark.parametrize("under_git", [True, False])
def test_gitignore_is_respected(project, under_git):
    vault = project.folder
    vault.write(".gitignore", "build/\n*.tmp.md\n!keep.tmp.md\n")
    for name in ("a.md", "build/b.md", "c.tmp.md", "keep.tmp.md", "node_modules/x/d.md", "gone.md"):
        vault.write(name, "[[a]]")
    (vault.root / "link.md").symlink_to("a.md")
    if under_git:
        project.commit("01")
    (vault.root / "gone.md").unlink()
    assert project.column("referenced_by") == {"a.md": 1, "keep.tmp.md": 0}


def test_the_table_stays_between_its_markers(project):
    vault, start, end = project.folder, "<!-- tasuki:library:start -->", "<!-- tasuki:library:end -->"
    session = project.create("docs/a|[b] (c).md")
    head = f"# 目次\r\n\r\n[[z]]\r\n\r\n```\r\n{start}\r\n```"
    page = vault.write("docs/index.md", head)
    vault.ok("library", "--write")
    page.write_bytes(page.read_bytes() + "あとがき".encode())
    assert vault.json("library", "--write")["files"] == []
    vault.write("z.md", "")
    vault.ok("library", "--write")
    assert page.read_bytes().decode().split("\r\n") == [
        *head.split("\r\n"),
        *("", start, ""),
        "| path | updated_at | session | referenced_by | read_again |",
        "| --- | --- | --- | --- | --- |",
        rf"| [docs/a\|\[b\] (c).md](a%7C%5Bb%5D%20%28c%29.md) | 2026-11-10T10:00:03+09:00 "
        f"| {session.id} | 0 |  |",
        "| [z.md](../z.md) |  |  | 1 |  |",
        *("", end, "あとがき"),
    ]
    page.write_text(f"{start}\nmine\n")
    assert vault.run("library", "--write").code == 1 and page.read_text() == f"{start}\nmine\n"


def test_daily_notes_and_tasukis_own_files_stay_out_but_their_links_count(vault):
    vault.write("tasuki.toml", 'daily = "日誌"\n')
    logs = ["日誌/週報.md", "01_Daily/2026-11-16 Mon.md", "log/2026/11/16.md", "2026年11月16日（月）.md"]
    own = ["memory/MEMORY.md", "memory/feedback_a.md", "memory/handoff/main.md", "memory/concepts/a.md"]
    own += [".claude/skills/wrap-up/SKILL.md", ".agents/skills/compact-memory/SKILL.md"]
    kept = ["docs/2026-11-16-障害報告.md", "docs/design.md", "memory/knowledge/a.md"]
    for name in logs + own + kept:
        vault.write(name, "# x\n" + "[[design]]\n" * (name == logs[0]))
    vault.ok("compact")
    found = vault.json("library")
    assert [one["path"] for one in found["documents"]] == kept and found["total"] == 3
    assert found["documents"][1]["linked_from"] == logs[:1]


def test_the_files_of_a_new_folder_are_uncommitted(project):
    for name in ("docs/old.md", "docs/edited.md", "newer.md"):
        project.folder.write(name, ONE)
    project.commit("01")
    changed = ("docs/edited.md", "docs/added.md", "new/a.md", "new/deep/b.md")
    for name in changed:
        project.folder.write(name, TWO)
    assert project.column("uncommitted") == dict.fromkeys(changed, True) | {
        "docs/old.md": False,
        "newer.md": False,
    }


def test_a_project_that_is_a_new_folder_of_a_repository_is_uncommitted(project):
    project.folder.write("old.md", ONE)
    project.commit("01")
    project.folder.write("new/inner/a.md", ONE)
    assert history_of(project.folder.root / "new/inner").is_uncommitted("a.md")


def test_a_link_to_a_file_of_another_name_is_known_to_be_read(project, tmp_path):
    (outside := tmp_path / "outside.md").write_text(ONE)
    (project.folder.root / "guide.md").symlink_to(outside)
    project.read(project.start(), "guide.md")
    assert project.column("read_again") == {"guide.md": True}
