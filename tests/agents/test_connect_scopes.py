"""Connections for one person: in one project, or in all."""

import json
from itertools import permutations

import pytest

from hooked import Session, committed, save_all
from tasuki.agents import events
from tasuki.base.messages import LANGUAGES, t_in
from tasuki.clients.client import SCOPES
from tasuki.sessions.live.hooks import connected
from tasuki.workflows.brief.sections import LONGEST_BRIEF

both = pytest.mark.parametrize("client", ["claude", "codex"])
RULE = "Only a person opens a gate"


@pytest.fixture(autouse=True)
def installed(empty, home):
    empty.write(home / "bin/tasuki", "#!/bin/sh\n").chmod(0o755)


def connect(folder, client, scope, *more):
    return folder.json("connect", client, "--scope", scope, "--yes", *more)["files"]


def users_files(home):
    paths = (
        path
        for pattern in (".claude*", ".claude/**/*", ".codex/**/*", ".agents/**/*")
        for path in home.glob(pattern)
    )
    return {path: path.read_bytes() for path in paths if path.is_file()}


def send(session, scope, event="SessionStart", **more):
    return events.answer(session.payload(event, **more), [session.client, f"--scope={scope}"])


@both
@pytest.mark.parametrize("scope", ["local", "user"])
def test_git_sees_nothing_of_it_and_removal_leaves_nothing(vault, home, client, scope):
    committed(vault)
    vault.write(home / ".claude.json", json.dumps({"projects": {str(vault.root): {"x": 1}}}, indent=2))
    before = vault.files(), users_files(home), vault.read(".git/info/exclude")
    assert connect(vault, client, scope)
    assert (list(connected(vault.root)), vault.git("status", "--short")) == ([client], "")
    assert (vault.files() == before[0]) == (scope == "user")
    assert connect(vault, client, scope) == []
    connect(vault, client, scope, "--remove")
    assert (vault.files(), users_files(home), vault.read(".git/info/exclude")) == before


def test_claudes_server_goes_where_claude_keeps_its_own(vault, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    connect(vault, "claude", "user")
    connect(vault, "claude", "local")
    servers = {"mcpServers": {"tasuki": {"command": "tasuki", "args": ["mcp"]}}}
    path = home / "work/.claude.json"
    assert json.loads(path.read_text()) == servers | {"projects": {str(vault.root): servers}}
    assert path.stat().st_mode & 0o777 == 0o600


def test_the_users_own_files_may_be_links(vault, home):
    target = vault.write(home / "dotfiles/settings.json", '{"model": "x"}')
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").symlink_to(target)
    connect(vault, "claude", "user")
    assert "--scope=user" in target.read_text() and (home / ".claude/settings.json").is_symlink()


def test_a_local_connection_does_not_change_a_tracked_file(vault):
    vault.write(".codex/config.toml", 'model = "x"\n')
    before, result = committed(vault).files(), vault.run("connect", "codex", "--scope", "local", "--yes")
    assert (result.code, vault.files()) == (1, before)
    assert "--scope user" in result.err


@both
def test_a_local_connection_can_become_the_teams_and_then_leaves_that_alone(vault, client):
    committed(vault)
    connect(vault, client, "local")
    connect(vault, client, "project")
    save_all(vault)
    shared = vault.git("ls-files").split()
    assert len(shared) == 7 and "--scope" not in "".join(map(vault.read, shared))
    for more in ([], ["--remove"]):
        connect(vault, client, "local", *more)
        assert vault.git("status", "--short") == ""


def test_the_users_hook_is_silent_and_keeps_nothing_where_there_is_no_memory(empty, home):
    assert not any(send(Session(empty), "user"))
    assert [path.name for path in home.iterdir()] == ["bin"]


def test_each_event_is_answered_once_in_whatever_order_the_hooks_run(vault):
    session = Session(vault)
    for order in permutations(SCOPES):
        assert [bool(send(session, scope, source="compact").context) for scope in order] == [
            True,
            False,
            False,
        ]
    assert all(send(session, "user", source="resume").context for _ in range(2)), "it runs alone now"


def test_a_lesson_is_told_once_beside_the_projects_hooks(vault):
    vault.ok(
        "lessons",
        "add",
        "税",
        "--body",
        "税込で書く",
        "--trigger",
        "見積",
        "--wire",
        "prompt",
        "--match",
        "見積",
    )
    session = Session(vault)
    for prompt in ("見積を作って", "見積を直して"):
        answers = [send(session, scope, "UserPromptSubmit", prompt=prompt).context for scope in SCOPES]
        assert "".join(answers).count("税込で書く") == 1


@both
def test_the_rules_come_with_the_brief_unless_a_file_brings_them(vault, client):
    assert RULE in send(Session(vault, client), "user").context
    connect(vault, client, "project")
    assert RULE not in send(Session(vault, client), "user").context


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_rules_fit_beside_the_longest_brief(code):
    assert LONGEST_BRIEF + len(f"\n\n{t_in(code, 'client.rules')}".encode()) < 10_000
