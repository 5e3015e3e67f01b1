"""Other people's files. The expected counts are model-labelled, from reading each file."""

import re

import pytest

# (open, done, other), by the end of the file's name.
WILD = {
    "google-scholar-research__decisionLog.md": (0, 0, 5),  # Preamble, a blank round and 3 decisions.
    "AutoPalExpress__decisions.md": (0, 0, 41),  # Preamble, the template and 39 decisions.
    "0008-add-status-field.md": (0, 0, 1),
    "ADR-0004-shared-postgres-topology.md": (0, 0, 1),
    "引き継ぎ.md": (12, 0, 6),  # 4 remaining problems, 3 future plans and 5 next steps.
    "lean-doc__handoff.md": (1, 0, 5),  # It says itself that one thing is left.
    "SESSION_HANDOFF.md": (10, 0, 11),  # The live checkpoint, 8 next steps and a planned milestone.
    "harness__Plans.md": (11, 4, 9),  # 6 tasks and 5 acceptance boxes are open.
    "UniversalCamerawork__progress.md": (3, 14, 4),
    "technical-debt-tasks.md": (2, 25, 2),
    "GaOTTT__ToDo.md": (86, 7, 15),  # Also the open boxes of finished tasks and standing checklists.
    "openperception__task-ledger.md": (1, 137, 5),
    "compiler__lessons.md": (0, 0, 5),
    "Account-Tracker__LEARNINGS.md": (6, 0, 0),
    "TaroViz__LEARNINGS.md": (3, 0, 0),
    "veritas-kanban__LEARNINGS.md": (1, 0, 0),
    "feedback_db_transactions.md": (0, 0, 1),
    "claude-obsidian__log.md": (0, 0, 23),
    "recommendarr__MEMORY.md": (2, 0, 14),  # The two lines under TODOs.
    "metadata_route_followups.md": (0, 0, 1),
    "google-scholar-research__activeContext.md": (0, 0, 3),
    "UniversalCamerawork__activeContext.md": (3, 0, 5),
    "scoop-rs__WORKING_MEMORY.md": (3, 0, 7),
    "turul-mcp-framework__WORKING_MEMORY.md": (13, 24, 12),
    "vibe-check__WORKING_MEMORY.md": (4, 13, 10),
}


def test_every_wild_file_is_labelled(shared):
    names = [path.name for path in (shared / "samples/wild").glob("*/*.md")]
    assert sorted(ending for name in names for ending in WILD if name.endswith(ending)) == sorted(WILD)
    assert len(names) == len(WILD)


@pytest.mark.parametrize("ending", WILD)
def test_a_wild_file_reads_as_its_author_meant_and_edits_safely(shared, empty, ending):
    [original] = (shared / "samples/wild").glob(f"*/*{ending}")
    path = empty.write(original.name, original.read_bytes())

    def counts():
        statuses = [entry.status for entry in empty.workspace().read(path).entries]
        return tuple(statuses.count(status) for status in ("open", "done", "none"))

    assert counts() == WILD[ending]
    assert empty.run("check", path).code == 0
    if ids := [row["id"] for row in empty.json("list", path)]:
        empty.ok("done", *ids, "--file", path)
        left = empty.workspace().read(path).entries
        assert all(entry.is_step for entry in left if entry.status == "open")
        empty.ok("undo", "--file", path)
        assert path.read_bytes() == original.read_bytes()


@pytest.mark.parametrize("ending", WILD)
def test_reopening_a_wild_entry_keeps_its_id(shared, empty, ending):
    [original] = (shared / "samples/wild").glob(f"*/*{ending}")
    path = empty.write(original.name, original.read_bytes())
    rows = [row for row in empty.json("list", "--all", path) if row["status"] != "none"]
    if done := [row["id"] for row in rows if row["status"] == "done"]:
        empty.ok("reopen", *done, "--file", path)
    assert {row["id"] for row in empty.json("list", path)} >= set(done)


def test_the_memory_articles_examples(shared, empty):
    article = (shared / "sources/working-memory.txt").read_text()
    examples = re.findall(r"^## 2026.*\n\n(?:[- ].*\n)+", article, re.MULTILINE)
    empty.write(empty.memory, "\n".join(examples))
    rows = empty.json("list", "--all")
    assert [(row["date"], row["kind"], row["status"], row["flags"]) for row in rows] == [
        ("2026-05-09", "未完了タスク", "open", ["due", "stale"]),
        ("2026-05-05", "未完了タスク", "open", ["attention", "stale"]),
        ("2026-04-26", "未完了タスク", "done", []),
    ]
    for row, example in zip(rows, examples, strict=True):
        assert row["title"] == re.match(r".*? - (.*?)(?: \[完了.*)?\n", example)[1]
        written = dict(re.findall(r"^- (\w+):((?:.*\n)(?: .*\n)*)", example, re.MULTILINE))
        for key, label in [("background", "背景"), ("next", "次アクション"), ("promote_to", "昇格先候補")]:
            assert (row[key] or "").split() == written.get(label, "").split()
    preview = empty.json("promote", rows[1]["id"], "--to", "lesson", "--dry-run")
    assert preview["files"][0].startswith("memory/knowledge/")


def test_the_ledger_articles_example(shared, empty):
    example = re.search(
        r"^## (\d{8}_.*)\n.*\n.*?: (.*)\n.*\n.*\n", (shared / "sources/task-ledger.txt").read_text(), re.M
    )
    empty.write(empty.ledger, example[0])
    [case] = empty.json("case", "list")
    assert (case["id"], case["state"], case["next"], case["gate"]) == (example[1], "active", example[2], None)
    assert case["updated"] == "2026-07-28T15:40:00+09:00"
