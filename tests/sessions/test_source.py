"""Who wrote an entry, and who did not."""

import json
import shutil
from pathlib import Path

import pytest
import zstandard

import transcripts
from tasuki.base import clock
from tasuki.demo.transcripts import write_session
from tasuki.store.settings import user_config_path
from transcripts import AFTER, BEFORE, ENTRY, HEADING, OLDER, TITLE, both_clients, call_tasuki_tool

agents = transcripts.agents

NOBODY = ("none", None)
UUID = "0f0f0f0f-1111-4222-8333-444444444444"

SAMPLE_AUTHORS = {
    "claude/basic": ("bc9cb0d2", {"09:00": "verified", "09:05": "likely"}),
    "claude/stale": ("269ff736", {"10:02": "verified"}),
    "claude/subagent": ("9b7abe91", {"11:00": "verified"}),
    "codex/code": ("01a2d52a-b4fe", {"13:00": "verified", "13:05": "likely"}),
    "codex/direct": ("01a2d52a-c1c9", {"12:00": "verified", "12:05": "likely", "12:06": "verified"}),
    "codex/legacy": ("01a2d52b-7a68", {"12:00": "verified", "12:05": "likely", "12:06": "verified"}),
    "codex/subagent": ("01a2d52b-02b5", {"15:00": "verified"}),
}


@pytest.mark.parametrize("case", SAMPLE_AUTHORS)
def test_every_entry_of_the_real_samples(case, shared, empty, home):
    samples, (client, name) = shared / "samples/clients", case.split("/")
    # Two of the samples replay one script, so each is tried without the other.
    rival = {"direct": "7a68", "legacy": "c1c9"}.get(name, "no rival")
    for owner in ("claude", "codex"):
        for path in (samples / owner / "home").rglob("*.jsonl"):
            if rival not in path.name:
                copy = home / f".{owner}" / path.relative_to(samples / owner / "home")
                empty.write(copy, path.read_bytes().replace(b"/home/dev/vault", bytes(empty.root)))
    empty.write(empty.memory, (samples / client / "cases" / name / "working-memory.after.md").read_bytes())
    session, expected = SAMPLE_AUTHORS[case]
    found = {}
    for entry in empty.workspace().read(empty.memory).entries:
        source = empty.json("source", entry.id)
        if source["confidence"] != "none":
            found[entry.head.key[11:16]] = source["confidence"]
            assert (source["client"], source["session_id"][: len(session)]) == (client, session)
            assert entry.title in source["excerpt"]
            assert bool(source["agent_id"]) == (name == "subagent")
            assert source["later"] == []
    assert found == expected


@both_clients
def test_an_edit_is_verified_with_its_turn(agents, client):
    session = agents.author(client)
    source = agents.source()
    assert (source["client"], source["session_id"], source["confidence"]) == (client, session.id, "verified")
    assert source["transcript"] == str(session.path)
    written = ENTRY.replace("\n\n", "\n").strip()
    assert TITLE.encode() in session.path.read_bytes()[source["offset"] :].split(b"\n")[0]
    assert source["excerpt"] == f"Prompt:\n残りをメモして\n\nReply:\n書いておきます\n\nWritten:\n{written}"
    assert session.id in agents.folder.ok("source", TITLE).out
    assert agents.verdict("人が書いた") == NOBODY
    assert list(agents.folder.files()) == ["memory/working-memory.md"]


def test_with_no_client_installed(agents):
    assert {key for key, value in agents.source().items() if value} == {"id", "confidence"}
    assert agents.folder.run("source", "no such entry").code == 1


def read(session, file, text):
    numbered = "\n".join(f"{number}\t{line}" for number, line in enumerate(text.split("\n"), 1))
    session.tool("Read", {"file_path": str(file)}, numbered)


def write(session, file, text, output="The file has been updated."):
    session.tool("Write", {"file_path": str(file), "content": text}, output)


REORDERED = f"# メモ\n\n{OLDER}\n{ENTRY}"
NON_AUTHORS = {
    "read": lambda s, f: s.shell(f"cat {f}", AFTER),
    "searched": lambda s, f: s.shell(f"grep -n '{HEADING}' {f} > /tmp/out.txt", HEADING),
    "quoted": lambda s, f: s.reply(ENTRY),
    "failed edit": lambda s, f: s.edit(f, BEFORE, AFTER, ok=False),
    "failed command": lambda s, f: s.shell(f"cat >> {f} <<'EOF'\n{ENTRY}EOF", "denied", ok=False),
    "other file": lambda s, f: s.edit(f.with_name("notes.md"), BEFORE, AFTER),
    "other file by shell": lambda s, f: s.shell(f"cat {f}; cat > notes.md <<'EOF'\n{ENTRY}\n> {f}\nEOF"),
    "moved": lambda s, f: s.edit(f, REORDERED, AFTER),
    "moved in two edits": lambda s, f: (s.edit(f, REORDERED, BEFORE), s.edit(f, BEFORE, AFTER)),
    "copied, then removed": lambda s, f: (s.edit(f, BEFORE, AFTER), s.edit(f, REORDERED, BEFORE)),
    "rewrote": lambda s, f: s.edit(f, ENTRY, AFTER),
    "rewrote by shell": lambda s, f: (s.shell(f"cat {f}", ENTRY), s.shell(f"cat > {f} <<'EOF'\n{AFTER}EOF")),
    "reopened": lambda s, f: s.edit(f, AFTER.replace(TITLE, f"{TITLE} [完了 2026-11-11]"), AFTER),
    "retitled": lambda s, f: s.edit(f, AFTER.replace(TITLE, "仮の題"), AFTER),
    "used as anchor": lambda s, f: s.shell(
        f"python3 - <<'EOF'\np = Path('{f}')\n"
        f"p.write_text(p.read_text().replace('{HEADING}', '## x\\n{HEADING}'))\nEOF"
    ),
    "dry run": lambda s, f: s.shell(f"tasuki add {TITLE} --dry-run", ENTRY),
    "only mentioned": lambda s, f: s.shell(f"echo tasuki add {TITLE}", f"tasuki add {TITLE}"),
}


@both_clients
@pytest.mark.parametrize("deed", NON_AUTHORS)
def test_who_is_not_the_author(agents, client, deed):
    NON_AUTHORS[deed](agents.start(client), agents.folder.memory)
    assert agents.verdict() == NOBODY


@both_clients
def test_another_project_with_the_same_slug_is_not_the_author(agents, client, monkeypatch):
    ours, theirs = (agents.folder.root / name for name in ("営業", "経理"))
    agents.folder.write(ours / "working-memory.md", AFTER)
    monkeypatch.chdir(ours)
    other = agents.start(client, theirs)
    other.edit(theirs / "working-memory.md", BEFORE, AFTER)
    other.shell(f"cat >> working-memory.md <<EOF\n{ENTRY}EOF")
    other.shell(f"tasuki add {TITLE}", f"Added  ({agents.source()['id']})")
    assert agents.verdict() == NOBODY
    own = agents.start(client, ours)
    own.edit(ours / "working-memory.md", BEFORE, AFTER)
    assert own.path.parent == other.path.parent
    assert agents.verdict() == ("verified", own.id)


def test_a_write_without_its_patch_adds_only_what_was_not_read(agents):
    write(agents.start(), agents.folder.memory, AFTER)
    assert agents.verdict() == NOBODY
    session = agents.start()
    read(session, agents.folder.memory, BEFORE)
    write(session, agents.folder.memory, AFTER)
    assert (agents.verdict(), agents.verdict("人が書いた")) == (("verified", session.id), NOBODY)


def test_codex_adding_a_file_over_one_that_it_read(agents):
    session = agents.start("codex")
    session.shell("cat memory/working-memory.md", BEFORE)
    session.item("FileChange", changes={str(agents.folder.memory): {"type": "add", "content": AFTER}})
    assert (agents.verdict(), agents.verdict("人が書いた")) == (("verified", session.id), NOBODY)


@pytest.mark.parametrize(
    "command",
    [
        f"cat >> memory/working-memory.md <<'EOF'\n\n{ENTRY}EOF",
        f"cd memory && cat <<EOF | tee -a working-memory.md\n{ENTRY}EOF",
        f'F="$PWD/memory/working-memory.md"; echo "{HEADING}" >> "$F"',
        f"printf '\\n{HEADING}\\n\\n- 種別: x\\n' >> ./memory/working-memory.md",
        f"printf '%s\\n' '' '{HEADING}' '' >> memory/working-memory.md",
        f"sed -i '2a {HEADING}' memory/working-memory.md",
        f"cat >> memory/working-memory.md <<EOF\n## $(date '+%Y-%m-%d %H:%M') JST - {TITLE}\nEOF",
        f"python3 - <<'EOF'\nopen('memory/working-memory.md', 'a').write('''{ENTRY}''')\nEOF",
        f"cat - memory/working-memory.md > t <<'EOF' && mv t memory/working-memory.md\n{ENTRY}EOF",
        f"tasuki add {TITLE} >/dev/null",
    ],
)
def test_a_shell_command_is_likely(agents, command):
    session = agents.start()
    session.shell(command)
    assert agents.verdict() == ("likely", session.id)


def fork_of(session, first_line=""):
    fork = session.path.with_name(f"{UUID}.jsonl")
    fork.write_text(first_line + session.path.read_text().replace(session.id, UUID))
    return fork


@pytest.mark.parametrize(
    "first_line", ["", '{"type":"queue-operation","timestamp":"2026-11-12T00:00:00Z"}\n']
)
def test_of_a_fork_and_its_parent_the_parent_is_the_author_even_once_deleted(agents, first_line):
    parent = agents.author()
    fork = fork_of(parent, first_line)
    fork.write_text(fork.read_text() + agents.start().path.read_text())
    assert agents.verdict() == ("verified", parent.id)
    parent.path.unlink()
    assert agents.verdict() == ("verified", parent.id)
    assert agents.source()["later"] == []


@both_clients
@pytest.mark.parametrize("output", ["text", "json", "mcp", "chained"])
def test_a_tasuki_call_is_verified(agents, client, output):
    folder, session = (
        agents.folder,
        agents.start(client, agents.folder.root / "src" if output == "mcp" else agents.home),
    )
    printed = folder.ok("add", "新しい 件", *(["--json"] if output != "text" else [])).out
    if output == "mcp":
        call_tasuki_tool(session, "memory_add", {"title": "新しい 件"}, printed)
    elif output == "chained":
        listed = folder.ok("list", "--json").out
        session.shell(
            f"cd {folder.root} && tasuki add --json '新しい 件'; tasuki list --json", printed + listed
        )
    else:
        session.shell(f"uvx tasuki -C {folder.root} add --kind ADR候補 \\\n '新しい 件' 2>&1", printed)
    assert (agents.verdict("新しい 件"), agents.verdict()) == (("verified", session.id), NOBODY)


def test_later_sessions_that_changed_it(agents):
    folder, author = agents.folder, agents.author()
    edited = AFTER.replace("辞書を足す", "辞書を二つ足す")
    author.edit(folder.memory, AFTER, AFTER.replace("漏れる", "落ちる"))
    changers = [agents.start("codex"), agents.start("claude"), agents.start("claude")]
    changers[0].edit(folder.memory, AFTER, edited)
    changers[1].edit(folder.memory, edited, edited.replace("PJメモ", "ADR"))
    folder.write(folder.memory, edited)
    changers[2].shell(f"tasuki done {agents.source()['id']}", folder.ok("done", TITLE).out)
    neighbour = "## 2026-11-09 09:00 JST - 隣\n\n- 種別: 未完了タスク\n- 昇格先候補: PJメモ\n\n"
    agents.start("codex").edit(folder.memory, edited, edited.replace(OLDER, neighbour + OLDER))
    agents.start().edit(folder.memory, edited, edited.replace("返事", "連絡"))
    call_tasuki_tool(agents.start(), "show", {"id": agents.source()["id"]}, json.dumps(agents.source()))
    source = agents.source()
    assert source["session_id"] == author.id
    assert [visit["session_id"] for visit in source["later"]] == [session.id for session in changers]


def test_a_new_title_keeps_the_author(agents):
    author, editor = agents.author(), agents.start()
    agents.folder.write(agents.folder.memory, AFTER.replace(TITLE, "改題"))
    editor.edit(agents.folder.memory, AFTER, AFTER.replace(TITLE, "改題"))
    source = agents.source("改題")
    assert (source["session_id"], source["later"][0]["session_id"]) == (author.id, editor.id)


@pytest.mark.parametrize("deleted", [False, True])
def test_it_holds_after_promote_done_and_archive(agents, deleted):
    session, folder = agents.author(), agents.folder
    if deleted:
        agents.source()
        session.path.unlink()
    for command in (["promote", TITLE, "--to", "adr"], ["done", TITLE], ["compact"], ["restore", TITLE]):
        folder.ok(*command)
        assert agents.verdict() == ("verified", session.id)


def test_whoever_archives_an_entry_is_not_its_author(agents):
    folder, session = agents.folder, agents.start()
    archive = folder.write("memory/working-memory-archive-2026-11.md", ENTRY)
    folder.write(folder.memory, BEFORE)
    session.edit(archive, "", ENTRY)
    session.edit(folder.memory, AFTER, BEFORE)
    assert agents.verdict() == NOBODY


def test_from_and_to_a_worktree(agents, monkeypatch):
    folder, tree = agents.folder, agents.home / "tree"
    for command in (["init"], ["add", "."], ["commit", "-m", "x"], ["worktree", "add", tree]):
        folder.git(*command)
    there, here = agents.start(cwd=tree), agents.start()
    there.edit(tree / "memory/working-memory.md", BEFORE, AFTER)
    here.edit(folder.root / ".claude/worktrees/removed/memory/working-memory.md", "", OLDER)
    for place in (folder.root, tree):
        monkeypatch.chdir(place)
        shutil.rmtree(agents.home / ".local", ignore_errors=True)
        assert (agents.verdict(), agents.verdict("人が")) == (("verified", there.id), ("verified", here.id))


def test_through_a_link_and_with_crlf(agents):
    (agents.home / "link").symlink_to(agents.folder.root)
    agents.folder.write(agents.folder.memory, AFTER.replace("\n", "\r\n").encode("cp932"))
    session = agents.start()
    given = {"file_path": f"{agents.home}/link/memory/working-memory.md", "old_string": ""}
    session.tool("Edit", given | {"new_string": ENTRY.replace("\n", "\r\n")}, "ok")
    assert agents.verdict() == ("verified", session.id)


def test_a_case_until_it_is_archived(agents):
    case = "## 20261110_価格表\n状態: 進行中\n次の一手: 直す\n"
    case += "人間ゲート: （未到達）\n最終更新: 2026-11-10 09:00\n"
    session = agents.start("codex")
    session.edit(agents.folder.write(agents.folder.ledger, case), "", case)
    agents.folder.write(agents.folder.ledger, case.replace("進行中", "完了"))
    agents.folder.ok("compact")
    assert "価格表" not in agents.folder.ledger.read_text()
    assert agents.verdict("20261110_価格表") == ("verified", session.id)


def test_a_list_item_that_comes_again_belongs_to_whoever_added_it_last(agents):
    empty, added = "# Plan\n\n- [ ] ship\n", "# Plan\n\n- [ ] ship\n- [ ] run the tests\n"
    file = agents.folder.write("plan.md", added.replace("[ ] run", "[x] run"))
    first, second, third = agents.start(), agents.start("codex"), agents.start()
    first.edit(file, empty, added)
    first.edit(file, added, empty)
    second.edit(file, empty, added)
    third.edit(file, added, file.read_text())
    source = agents.source("run the tests", "--file", file)
    assert (source["session_id"], source["later"][0]["session_id"]) == (second.id, third.id)
    assert agents.verdict("ship", "--file", file) == NOBODY


def test_twins_have_their_own_authors(agents):
    twin = ENTRY.replace("辞書を足す", "別の手を打つ")
    first, second = agents.author(), agents.start()
    both = AFTER.replace(ENTRY, f"{twin}\n{ENTRY}")
    second.edit(agents.folder.write(agents.folder.memory, both), AFTER, both)
    ids = [entry["id"] for entry in agents.folder.json("list")]
    assert [agents.verdict(name)[1] for name in ids] == [second.id, first.id, None]


def test_a_claim_counts_only_until_a_transcript_speaks(agents):
    agents.folder.write(agents.folder.memory, AFTER.replace("- 背景", f"- session: {UUID}\n- 背景"))
    assert agents.verdict() == ("claimed", UUID)
    author = agents.author()
    assert agents.verdict() == ("verified", author.id)


def test_a_note_names_its_session_or_was_created_by_one(agents):
    session = agents.start()
    note = f"---\nname: 鍵の扱い\nmetadata:\n  originSessionId: {session.id}\n---\n\n鍵は金庫に置く\n"
    file = agents.folder.write("memory/feedback_keys.md", note)
    source = agents.source("鍵の扱い", "--file", file)
    assert (source["confidence"], source["transcript"]) == ("claimed", str(session.path))
    write(session, file, note, "File created successfully")
    assert agents.verdict("鍵の扱い", "--file", file) == ("verified", session.id)


def test_an_archived_compressed_rollout_in_codex_home(agents, monkeypatch):
    session = agents.author("codex")
    packed = agents.home / f"elsewhere/archived_sessions/{session.path.name}.zst"
    data = session.path.read_bytes()
    agents.folder.write(packed, zstandard.compress(data[:99]) + zstandard.compress(data[99:]))
    agents.folder.write(packed.with_name("rollout-broken.jsonl.zst"), b"not zstandard")
    monkeypatch.setenv("CODEX_HOME", str(agents.home / "elsewhere"))
    source = agents.source()
    assert (source["transcript"], TITLE in source["excerpt"]) == (str(packed), True)


def test_a_legacy_rollout(agents):
    session = agents.start("codex")
    session.path.write_text(session.path.read_text().replace("paginated", "legacy"))
    for call, text, code in (("a", ENTRY, 0), ("b", OLDER, 1)):
        arguments = json.dumps({"cmd": f"cat >> working-memory.md <<E\n{text}E", "workdir": "memory"})
        for payload in (
            {"type": "function_call", "name": "exec_command", "arguments": arguments},
            {"type": "function_call_output", "output": f"Wall time: 0\nProcess exited with code {code}\n"},
        ):
            session.append({"type": "response_item", "payload": payload | {"call_id": call}})
    assert (agents.verdict(), agents.verdict("人が")) == (("likely", session.id), NOBODY)
    changes = {str(agents.folder.memory): {"type": "update", "unified_diff": f"@@ -1 +1 @@\n+{HEADING}\n"}}
    event = {"type": "patch_apply_end", "call_id": "c", "success": True, "changes": changes}
    session.append({"type": "event_msg", "payload": event})
    assert agents.verdict() == ("verified", session.id)


def test_a_subagent_answers_for_its_parent_in_claude_config_dir(agents, monkeypatch):
    session = agents.author()
    moved = agents.home / f"config/projects/p/{session.id}/subagents/agent-a1.jsonl"
    agents.folder.write(moved, session.path.read_bytes())
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(agents.home / "config"))
    source = agents.source()
    assert (source["session_id"], source["agent_id"], Path(source["transcript"])) == (session.id, "a1", moved)


@both_clients
def test_the_demo_writer(agents, client):
    folder = agents.folder
    home = agents.home / f".{client}"
    session = write_session(client, home, folder.root, folder.memory, ENTRY, "検索を直して", clock.now())
    assert agents.verdict() == ("verified", session.id)


def test_a_move_seen_half_way_is_not_remembered_as_authorship(agents):
    session = agents.author()
    assert agents.verdict() == ("verified", session.id)
    session.edit(agents.folder.memory, REORDERED, BEFORE)
    assert agents.verdict() == NOBODY
    session.path.unlink()
    assert agents.verdict() == NOBODY


def test_whoever_restores_a_lost_entry_is_not_its_author(agents):
    author, file = agents.author(), agents.folder.memory
    agents.start().edit(file, AFTER, BEFORE)
    agents.start().edit(file, BEFORE, agents.folder.write(file, AFTER.replace("辞書", "表")).read_text())
    assert agents.verdict() == ("verified", author.id)


def test_a_twin_that_is_left_alone_keeps_its_author(agents):
    agents.author()
    twin, second = ENTRY.replace("辞書を足す", "別の手を打つ"), agents.start()
    second.edit(agents.folder.write(agents.folder.memory, twin), ENTRY, f"{twin}\n{ENTRY}")
    assert agents.verdict() == ("verified", second.id)


@both_clients
def test_calls_of_tasuki_in_a_folder_named_after_it(agents, client):
    session = agents.start(client, agents.folder.root / "tasuki")
    session.shell("tasuki add first", agents.folder.ok("add", "first").out)
    call_tasuki_tool(session, "add", {"title": "second"}, agents.folder.ok("add", "second", "--json").out)
    assert agents.verdict("first") == agents.verdict("second") == ("verified", session.id)


@pytest.mark.parametrize("secret", ["\\nghp_" + "a1B2" * 9, ' password=\\"a1B2a1B2a1B2\\"'])
def test_an_escaped_secret_is_masked_too(agents, secret):
    agents.start().shell(f'printf "{HEADING}\\n{secret}" >> memory/working-memory.md')
    assert "[masked]" in agents.source()["excerpt"]
    assert not any(b"a1B2" in path.read_bytes() for path in agents.home.rglob("excerpts/*"))


def test_a_session_field_that_is_prose_claims_nothing(agents):
    agents.folder.write(
        agents.folder.memory, AFTER.replace("- 背景", "- セッション: 3回目 2026-11-10\n- 背景")
    )
    assert agents.verdict() == NOBODY


def test_a_call_of_tasuki_in_a_repository_that_keeps_its_memory_here(agents):
    session = agents.start(cwd=agents.home / "app")
    session.shell("tasuki add first", agents.folder.ok("add", "first").out)
    assert agents.verdict("first") == NOBODY
    agents.folder.write(user_config_path(), f'[vaults]\n"~/app" = "{agents.folder.root}"\n')
    assert agents.verdict("first") == ("verified", session.id)


@pytest.mark.parametrize("line", ["⏳ {}", "🚧 {}", "⬜ {}", "[?] {}", "{} → 完了"])
def test_an_item_is_traced_whatever_marks_its_state(empty, agents, line):
    text = f"# TODO\n\n- {line.format('請求書を送る')}\n"
    session = agents.start()
    session.edit(empty.write("TODO.md", text), "", text)
    assert agents.verdict("請求書を送る") == ("verified", session.id)
