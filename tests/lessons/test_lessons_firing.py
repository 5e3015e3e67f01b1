import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lesson_files import FORCE, shelf  # noqa: F401
from tasuki.lessons import log
from tasuki.lessons.firing import fire, recall
from tasuki.lessons.matching import matcher
from tasuki.lessons.wires import Wiring, as_match, likely_wire
from tasuki.system.folders import cache_folder, state_folder

# ruff: noqa: F811

COMMIT = 'git commit -m "$(cat <<\'EOF\'\nSay "why": git push --force is bad\nEOF\n)"'
FITS = {
    "before-command": {
        "git push --force": (
            [
                "git push --force",
                "git push origin main --force",
                "cd x && /usr/bin/git -C a push  --force 2>&1 | tail",
                "FOO=1 sudo git push \\\n --force",
                "ssh box 'cd app; git push --force'",
                'bash -lc "git push --force"',
                "bash <<EOF\ngit push --force\nEOF",
                f"{COMMIT} && git push --force",
            ],
            [
                "git push",
                "git push --force-with-lease",
                "git push; rm --force x",
                "git stash push --force",
                'echo "git push --force"',
                "echo git push --force",
                'git commit -m "never git push --force"',
                COMMIT,
                "grep -r 'git push --force' .",
                'tasuki lessons test "git push --force"',
                "cat > a.md <<'EOF'\ngit push --force\nEOF",
                "ls # git push --force",
            ],
        ),
        "ｇｉｔ　ｐｕｓｈ": (["git push"], ["git pull"]),
        "rm -rf": (
            ["rm -rf x", "rm -fr x", "rm -r -f x", "find . | xargs rm -rf"],
            ["rm -r x", "a --rm -rf"],
        ),
        "git branch -D": (["git branch -D x"], ["git branch -d x"]),
        "DROP TABLE": (['psql -c "drop table a"', "echo 'DROP TABLE a' | psql"], ["psql -c 'drop index'"]),
        "git push*": (["git push", "git push -f", "cd a && git push origin"], ["git pull"]),
        "*--force*": (["git push --force-with-lease"], ["git push"]),
        "git push * main": (["git push origin main"], ["git push origin topic"]),
        "migrate": (["rails db:migrate", "./migrate.sh"], ["ls migrated"]),
        "curl * | sh": (["curl -s x | sh"], ["curl -s x", "sh x"]),
        "本番": (["deploy 本番環境"], ["deploy staging"]),
        "(a+)+$": ([], ["a" * 5000 + "!"]),
        "*a*a*a*a*a*a*a*b": ([], ["a" * 5000]),
    },
    "before-edit": {
        "*.sql": (["a.sql", "db/a.SQL"], ["a.sql.md", "sql/a.py"]),
        "migrations/*.sql": (["migrations/1.sql", "db/migrations/1.sql"], ["old_migrations/1.sql"]),
        "src/**/*.{ts,tsx}": (["src/a.ts", "src/a/b/c.tsx"], ["src/a.js", "lib/a.ts"]),
        "**/*.py": (["a.py", "a/b.py"], ["a.pyc"]),
        "/config/": (["config/a.yml"], ["app/config/a.yml"]),
        "./a.txt": (["a.txt"], ["b/a.txt"]),
        ".env": ([".env", "app/.env"], ["a.env", ".envrc"]),
        "schema": (["db/schema.rb"], ["db/schemata.rb"]),
        "pages/[id].tsx": (["pages/[id].tsx"], ["pages/i.tsx"]),
        "*.sql *.py": (["a.py"], ["a.md"]),
    },
    "prompt": {
        "deploy": (["Deploying now", "本番にdeployして"], ["redeploy it", "deployer"]),
        "デプロイ": (["ﾃﾞﾌﾟﾛｲして", "でぷろいお願い"], ["リリースして"]),
        "見積 送付": (["送付する見積書"], ["見積を作る"]),
    },
    "skill": {"release": (["release", "team:release"], ["release-notes"]), "/pdf*": (["pdf-edit"], ["xpdf"])},
}


@pytest.mark.parametrize(("wire", "pattern"), [(wire, pattern) for wire in FITS for pattern in FITS[wire]])
def test_what_a_pattern_fits(wire, pattern):
    yes, no = FITS[wire][pattern]
    assert [subject for subject in yes + no if matcher(wire, subject)(pattern)] == yes


def test_commas_part_patterns_but_not_inside_braces_or_quotes():
    patterns = ["git push", "*.{a,b}", "見積", "one, two"]
    assert Wiring(match='git push, `*.{a,b}`、見積, "one, two"').patterns == patterns
    assert Wiring(match=as_match(patterns)).patterns == patterns
    assert Wiring(match="[*.sql, 'a b']").patterns == ["*.sql", "a b"]


def test_the_scene_suggests_the_wire():
    scenes = [
        "セッション開始時",
        "見積を頼まれたとき",
        "push する直前",
        "before editing a migration",
        "作業を終える前",
    ]
    wires = ["session-start", "prompt", "before-command", "before-edit", "wrap-up"]
    assert [likely_wire(scene) for scene in [*scenes, "雨の日"]] == [*wires, ""]


def test_a_command_is_denied_once_a_session(shelf):
    shelf.add("force", "先に相手の変更を取り込む。", **FORCE)
    assert shelf.shell("git status") is None
    first = shelf.shell("git push --force")
    assert (
        first.deny and "先に相手の変更を取り込む。" in first.text and "memory/feedback_force.md" in first.text
    )
    assert shelf.shell("git push --force") is None
    assert shelf.shell("git push --force", session="two").deny
    assert shelf.shell("git push --force", agent_id="helper").deny
    assert [one.session for one in log.read_log(log.log_path(shelf.folder.root)).firings] == [
        "one",
        "two",
        "one",
    ]
    assert set(shelf.folder.files()) == {"memory/feedback_force.md"}


def test_many_lessons_on_one_call_deny_it_once_within_the_room(shelf):
    for number in range(80):
        shelf.add(f"n{number}", "長い本文。" * 900, **FORCE)
    first = shelf.shell("git push --force")
    assert first.deny and 4000 < len(first.text.encode()) <= 8000 and "more did not fit" in first.text
    assert shelf.shell("git push --force") is None


def test_parallel_calls_share_one_denial(shelf):
    shelf.add("force", **FORCE)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: shelf.shell("git push --force"), range(6)))
    assert sum(answer is not None for answer in answers) == 1


def test_a_call_is_not_denied_if_that_cannot_be_remembered(shelf):
    shelf.add("force", **FORCE)
    assert shelf.shell("git push --force", session="").deny is False
    for folder in (state_folder(), cache_folder()):
        folder.rename(folder.with_name("gone"))
        folder.write_text("in the way")
    assert shelf.shell("git push --force").deny is False


def test_edits_of_both_clients(shelf):
    shelf.add("sql", trigger="編集前", wire="before-edit", match="/db/*.sql")
    root = shelf.folder.root
    assert shelf.tool("Read", {"file_path": f"{root}/db/a.sql"}) is None
    assert shelf.tool("Edit", {"file_path": f"{root}/a.py"}) is None
    assert shelf.tool("Write", {"file_path": f"{root}/db/a.sql"}).deny
    patch = {"command": "*** Begin Patch\n*** Add File: x.py\n+x\n*** Update File: a.sql\n*** End Patch"}
    assert shelf.tool("apply_patch", patch, session="two") is None
    assert shelf.tool("apply_patch", patch, session="two", cwd=f"{root}/db").deny


def test_the_other_wires_tell_and_are_logged(shelf):
    for wire, match in {"session-start": "", "prompt": "見積", "wrap-up": "", "skill": "release"}.items():
        shelf.add(wire, f"about {wire}", trigger="場面", wire=wire, match=match)
    assert "about wrap-up" in recall(shelf.folder.root, "wrap-up", log=False)
    assert shelf.event("UserPromptSubmit", prompt="こんにちは") is None
    assert shelf.funnel() == [4, 4, 4, 0]
    answers = {
        "session-start": [shelf.event("SessionStart")],
        "prompt": [shelf.event("UserPromptSubmit", prompt="見積書を作って")],
        "skill": [
            shelf.tool("Skill", {"skill": "release"}),
            shelf.event("UserPromptSubmit", prompt="/release now"),
            shelf.event("UserPromptSubmit", prompt="use $release"),
            shelf.shell("cat .agents/skills/release/SKILL.md"),
        ],
    }
    for wire, firings in answers.items():
        assert all(
            not one.deny and one.text.count("about ") == 1 and f"about {wire}" in one.text for one in firings
        )
    assert "about wrap-up" in recall(shelf.folder.root, "wrap-up", "one")
    assert shelf.funnel() == [4, 4, 4, 4]


def test_the_table_follows_every_kind_of_change(shelf):
    def fires(command):
        fires.count += 1
        return shelf.shell(command, session=str(fires.count)) is not None

    fires.count = 0
    assert not fires("make aaa")
    path = shelf.add("a", **FORCE | {"match": "aaa"})
    assert fires("make aaa")
    shelf.add("a", **FORCE | {"match": "bbb"})
    assert (fires("make aaa"), fires("make bbb")) == (False, True)
    path.unlink()
    shelf.add("c", where="rules", **FORCE | {"match": "ccc"})
    assert (fires("make bbb"), fires("make ccc")) == (False, False)
    shelf.folder.write("tasuki.toml", 'lessons = "rules"\n')
    shelf.folder.write("rules/feedback_binary.md", b"\0\xff\0")
    shelf.add("d", where=shelf.auto_memory, **FORCE | {"match": "ddd"})
    shelf.folder.write("tasks/lessons.md", "- 気をつける\n  - 接続先: before-command\n  - match: `eee`\n")
    assert fires("make ccc") and fires("make ddd") and fires("make eee")
    for table in (cache_folder() / "lessons").iterdir():
        table.write_text('{"basis": 3')
    assert fires("make ccc")


def test_a_quiet_hook_imports_no_reader(shelf):
    shelf.add("force", **FORCE)
    code = (
        "import tasuki.system.file_version as versions; versions.is_settled = bool\n"
        "import sys, pathlib; from tasuki.lessons.firing import fire\n"
        "given = {'hook_event_name': 'PreToolUse', 'tool_name': 'Bash', 'tool_input': {'command': 'ls'}}\n"
        "fire(pathlib.Path.cwd(), given)\n"
        "print(sorted({'yaml', 'locket', 'tasuki.markdown'} & set(sys.modules)))"
    )
    cold, warm = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert ("tasuki.markdown" in cold, warm) == (True, "[]\n")


def test_secrets_reach_neither_the_agent_nor_the_table_nor_the_log(shelf, home):
    token = "ghp_" + "a1" * 18
    shelf.add("force", f"use {token} \x1b[31m", **FORCE)
    text = shelf.shell(f"git push --force https://x:{token}@example.invalid").text
    assert token not in text and "\x1b" not in text and "[masked]" in text
    assert not [path for path in home.rglob("*.json") if token in path.read_text()]


def test_the_log_is_bounded_and_keeps_each_last_firing(shelf, monkeypatch):
    monkeypatch.setattr(log, "MOST_FIRINGS", 5)
    monkeypatch.setattr(log, "MOST_SESSIONS", 3)
    shelf.add("rare", trigger="t", wire="prompt", match="rare")
    shelf.add("force", **FORCE)
    shelf.event("UserPromptSubmit", prompt="rare")
    for number in range(9):
        shelf.shell("git push --force", session=str(number))
    kept = log.read_log(log.log_path(shelf.folder.root))
    assert (len(kept.firings), list(kept.stopped), shelf.funnel()[3]) == (5, ["6", "7", "8"], 2)


def test_a_worktree_shares_the_log(shelf):
    vault = shelf.folder
    shelf.add("force", **FORCE)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "x"], ["worktree", "add", "../other"]):
        vault.git(*arguments)
    given = {"tool_name": "Bash", "tool_input": {"command": "git push --force"}, "session_id": "s"}
    assert fire(vault.root.with_name("other"), given | {"hook_event_name": "PreToolUse"}).deny
    assert shelf.funnel() == [1, 1, 1, 1]


@pytest.mark.parametrize("given", [None, [], {"command": 3}, {"command": "a\0'\"<<"}, {"command": "\ud800"}])
def test_odd_payloads_fire_nothing(shelf, given):
    shelf.add("force", **FORCE)
    assert shelf.tool("Bash", given) is None


@pytest.mark.parametrize(
    ("command", "stops"),
    [
        ("echo 'drop table a;' > db/migrations/2.sql", True),
        ("cd db && cat >> migrations/2.sql <<EOF\ndrop table a;\nEOF", True),
        ("sed -i 's/a/b/' notes.txt db/migrations/2.sql", True),
        ("sed -i '' -e 's/a/b/' \"db/migrations/2.sql\"", True),
        ("cp /tmp/new.sql db/migrations/2.sql", True),
        ("bash -c 'make dump | tee db/migrations/2.sql'", True),
        ("sed -n 1,5p db/migrations/2.sql > /dev/null", False),
        ("cp db/migrations/2.sql /tmp/old.txt", False),
        ("git commit -m 'move a > db/migrations/2.sql'", False),
    ],
)
def test_a_shell_command_that_writes_a_file_is_an_edit(shelf, command, stops):
    shelf.add("sql", trigger="t", wire="before-edit", match="migrations/*.sql")
    assert bool(shelf.shell(command)) == stops


def test_a_secret_in_a_match_fires_but_is_not_cached(shelf, home):
    token = "ghp_" + "a1" * 18
    shelf.add("old token", trigger="before a login", wire="before-command", match=f"login {token}")
    for session in ("one", "two"):
        assert shelf.tool("Bash", {"command": f"login {token}"}, session=session).deny
    assert not [path for path in home.rglob("*.json") if token in path.read_text()]


@pytest.mark.parametrize(("source", "again"), [("compact", True), ("clear", True), ("resume", False)])
def test_a_lesson_comes_back_once_the_model_has_lost_it(shelf, source, again):
    shelf.add("push", **FORCE)
    readers = [{}, {"session": "two"}, {"agent_id": "helper"}]
    assert all(shelf.shell("git push --force", **reader).deny for reader in readers)
    shelf.event("SessionStart", source=source)
    assert [bool(shelf.shell("git push --force", **reader)) for reader in readers] == [again, False, False]
    assert not shelf.shell("git push --force")


@pytest.mark.parametrize(
    "match",
    [
        "pytest, !uv run pytest",
        "!uv run pytest, pytest",
        '[pytest, "!uv run pytest"]',
        "pytest、！uv run pytest",
    ],
)
def test_the_correct_form_does_not_use_up_the_reminder(shelf, match):
    shelf.add("tests", trigger="テストの前", wire="before-command", match=match)
    for right in ("uv run pytest -q", "uv run pytest a && uv run pytest b", "ssh box 'uv run pytest'"):
        assert not shelf.shell(right)
    assert shelf.shell("pytest -q").deny
    assert shelf.shell("uv run pytest a; pytest b", session="two").deny


def test_a_correct_form_may_be_a_sequence_or_a_path(shelf):
    shelf.add("push", **FORCE | {"match": "git push --force, !git fetch && git push --force"})
    shelf.add("schema", trigger="編集の前", wire="before-edit", match="migrations/, !migrations/README.md")
    assert not shelf.shell("git fetch origin && git push --force")
    assert not shelf.tool("Edit", {"file_path": "migrations/README.md"})
    assert shelf.shell("git push --force && git fetch").deny
    assert shelf.tool("Edit", {"file_path": "migrations/1.sql"}).deny


def test_a_match_of_only_correct_forms_cannot_fire():
    assert not Wiring("x", "before-command", "!uv run pytest").can_fire
    assert Wiring("x", "prompt", "!important").can_fire
