import json
import re
import subprocess
import tomllib

import pytest

from tasuki.agents.mcp.server import TOOLS
from tasuki.clients import CLIENTS
from tasuki.clients.client import HOOK_EVENTS
from tasuki.sessions.live.hooks import connected

both = pytest.mark.parametrize("client", ["claude", "codex"])

MINE = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint.sh&&bin/tasuki hook"}]}
SETTINGS = {"model": "速い", "hooks": {"PreToolUse": [MINE]}, "permissions": {"deny": []}, "n": 1.50}
USERS_FILES = {
    ".mcp.json": '{"mcpServers": {"db": {"command": "db"}}}',
    ".codex/config.toml": '# mine\nmodel = "x"  # why\n\n[mcp_servers.db]\ncommand = "db"',
    "CLAUDE.md": "# 規約\r\n\r\n丁寧に。\r\n".encode("cp932"),
    "AGENTS.md": "# Rules\n\nBe brief.".encode("utf-16"),
    ".claude/skills/mine/SKILL.md": "mine",
}


@pytest.fixture(autouse=True)
def installed(empty, home):
    empty.write(home / "bin/tasuki", "#!/bin/sh\n").chmod(0o755)


@both
def test_it_connects_once_and_removal_leaves_nothing(vault, client):
    before = vault.files()
    assert "SessionStart" in vault.ok("connect", client, "--dry-run").out
    assert vault.files() == before
    result = vault.ok("connect", client, "--yes")
    assert ("/hooks" in result.err) == (client == "codex")
    assert connected(vault.root) == {client: frozenset(HOOK_EVENTS)}
    assert len(vault.files()) == len(before) + 5
    assert vault.ok("check").out.count("never") == len(HOOK_EVENTS)
    assert vault.json("connect", client, "--yes")["files"] == []
    vault.ok("connect", client, "--yes", "--remove")
    assert sorted(path.name for path in vault.root.iterdir()) == ["06-todo", "memory"]


@both
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(SETTINGS, indent=2, ensure_ascii=False) + "\n",
        json.dumps(SETTINGS, separators=(",", ":")),
        "\ufeff" + json.dumps(SETTINGS, indent="\t").replace("\n", "\r\n"),
    ],
    ids=["spaced", "tight", "windows"],
)
def test_the_users_own_bytes_survive_both_ways(vault, client, text):
    hooks_file = ".claude/settings.json" if client == "claude" else ".codex/hooks.json"
    for name, content in (USERS_FILES | {hooks_file: text}).items():
        vault.write(name, content).chmod(0o600)
    before = vault.files()
    vault.ok("connect", client, "--yes")
    settings = json.loads(vault.files()[hooks_file])
    assert settings["hooks"]["PreToolUse"][0] == MINE
    assert settings["hooks"]["Stop"][0]["hooks"][0]["command"].endswith(f"; exec tasuki hook {client}")
    assert (vault.root / hooks_file).stat().st_mode & 0o777 == 0o600
    if client == "claude":
        assert json.loads(vault.read(".mcp.json"))["mcpServers"]["tasuki"] == {
            "command": "tasuki",
            "args": ["mcp"],
        }
        assert "ゲートを通せるのは人だけ。\r\n" in vault.files()["CLAUDE.md"].decode("cp932")
    else:
        assert list(tomllib.loads(vault.read(".codex/config.toml"))["mcp_servers"]) == ["db", "tasuki"]
        assert "Only a person opens a gate" in vault.files()["AGENTS.md"].decode("utf-16")
    assert vault.json("connect", client, "--yes")["files"] == []
    vault.ok("connect", client, "--yes", "--remove")
    assert vault.files() == before


@pytest.mark.parametrize(
    ("client", "name", "text"),
    [
        ("claude", ".claude/settings.json", '{\n  // mine\n  "model": "x"\n}'),
        ("claude", ".claude/settings.json", '{"hooks": {"Stop": {}}}'),
        ("claude", ".mcp.json", "[]"),
        ("claude", "CLAUDE.md", "<!-- tasuki:begin -->\nmy own rules\n"),
        ("codex", ".codex/config.toml", "model = "),
        ("codex", ".codex/config.toml", "# tasuki:begin\n[mine]\nx = 1\n# tasuki:end\n"),
        ("codex", ".codex/hooks.json", '{"hooks": '),
    ],
)
def test_a_file_that_it_cannot_read_stops_everything(vault, client, name, text):
    vault.write(name, text)
    before, result = vault.files(), vault.run("connect", client, "--yes")
    assert (result.code, vault.files()) == (1, before)
    assert name in result.err


def test_it_asks_first(vault):
    before, result = vault.files(), vault.spawn("connect", "claude", input="n\n")
    assert (result.code, vault.files()) == (1, before)
    assert "tasuki hook claude" in result.err


def test_a_link_out_of_the_project_is_not_written_through(vault, home):
    target = vault.write(home / "profile", "mine\n")
    (vault.root / "CLAUDE.md").symlink_to(target)
    assert vault.run("connect", "claude", "--yes").code == 1
    assert target.read_text() == "mine\n"


def test_a_shared_rules_file_gets_one_block_for_as_long_as_a_client_needs_it(vault):
    vault.write("AGENTS.md", "# Rules\n")
    for client in ("claude", "codex"):
        vault.ok("connect", client, "--yes")
    assert not (vault.root / "CLAUDE.md").exists(), "it would hide AGENTS.md from Claude Code"
    vault.ok("connect", "codex", "--yes", "--remove")
    assert vault.read("AGENTS.md").count("tasuki:begin") == 1
    vault.ok("connect", "claude", "--yes", "--remove")
    assert vault.read("AGENTS.md") == "# Rules\n"


def test_what_the_user_added_to_our_parts_stays(vault):
    vault.ok("connect", "claude", "--yes")
    settings = json.loads(vault.read(".claude/settings.json"))
    settings["hooks"]["Stop"][0]["hooks"] += MINE["hooks"]
    vault.write(".claude/settings.json", json.dumps(settings))
    vault.write("CLAUDE.md", f"above\n{vault.read('CLAUDE.md')}below\n")
    vault.write(".claude/skills/wrap-up/SKILL.md", "my own")
    vault.ok("connect", "claude", "--yes", "--remove")
    assert json.loads(vault.read(".claude/settings.json")) == {"hooks": {"Stop": [{"hooks": MINE["hooks"]}]}}
    assert (vault.read("CLAUDE.md"), vault.read(".claude/skills/wrap-up/SKILL.md")) == (
        "above\nbelow\n",
        "my own",
    )


@both
def test_a_full_path_is_used_off_the_path_and_replaced_later(vault, home, client):
    (home / "bin/tasuki").rename(home / "away")
    assert "not on the usual PATH" in vault.ok("connect", client, "--yes").err
    (home / "away").rename(home / "bin/tasuki")
    vault.ok("connect", client, "--yes")
    written = b"".join(vault.files().values()).decode()
    assert (written.count(f" hook {client}"), written.count("/tasuki")) == (len(HOOK_EVENTS), 0)


@both
def test_the_hooks_are_silent_where_tasuki_is_missing_and_pass_on_its_denial(vault, home, client):
    vault.ok("connect", client, "--yes")
    groups = json.loads(vault.read(CLIENTS[client].hooks.files[0]))["hooks"].values()
    (command,) = {group["hooks"][0]["command"] for (group,) in groups}

    def run():
        finished = subprocess.run(["sh", "-c", command], input="event", capture_output=True, text=True)
        return finished.returncode, finished.stdout, finished.stderr

    vault.write(home / "bin/tasuki", '#!/bin/sh\ncat; echo "$*" >&2; exit 2\n')
    assert run() == (2, "event", f"hook {client}\n")
    (home / "bin/tasuki").unlink()
    assert run() == (0, "", "")


def test_claude_may_use_just_the_tools_that_only_read(vault):
    vault.write(".claude/settings.json", '{"permissions": {"allow": ["Bash(ls)"]}}')
    vault.ok("connect", "claude", "--yes")
    allowed = json.loads(vault.read(".claude/settings.json"))["permissions"]["allow"]
    reading = {f"mcp__tasuki__{name}" for name, tool in TOOLS.items() if tool.reads_only}
    assert set(allowed) == {"Bash(ls)", *reading}
    vault.ok("connect", "claude", "--yes", "--remove")
    assert vault.read(".claude/settings.json") == '{"permissions": {"allow": ["Bash(ls)"]}}'


@both
def test_the_matchers_cover_every_tool_that_the_hook_handles(vault, client):
    vault.ok("connect", client, "--yes")
    setup = CLIENTS[client].hooks
    hooks = json.loads(vault.read(setup.files[0]))["hooks"]
    for event in ("PreToolUse", "PostToolUse"):
        for tool in (*setup.tools.shell, *setup.tools.edit, *setup.tools.patch):
            assert re.search(hooks[event][0]["matcher"], tool)


@both
@pytest.mark.parametrize("program", ["tasuki", "'/opt/my tools/tasuki'", "/opt/python -P -m tasuki"])
def test_the_hooks_of_the_first_release_are_upgraded_where_they_stand(vault, client, program):
    old = {"hooks": [{"type": "command", "command": f"{program} hook {client}", "timeout": 10}]}
    hooks = {
        event: [{"matcher": "^(Bash)$"} | old if "Tool" in event else old, MINE] for event in HOOK_EVENTS
    }
    name = CLIENTS[client].hooks.files[0]
    vault.write(name, json.dumps({"hooks": hooks}))
    vault.ok("connect", client, "--yes")
    upgraded = json.loads(vault.read(name))["hooks"]
    for ours, mine in upgraded.values():
        assert (ours["hooks"][0]["command"].startswith("command -v tasuki "), mine) == (True, MINE)
    assert "mcp__tasuki__" in upgraded["PreToolUse"][0]["matcher"]
    assert vault.json("connect", client, "--yes")["files"] == []


def blocks(vault):
    return sorted(
        name for name, data in vault.files().items() for _ in range(data.count(b"tasuki:begin -->"))
    )


@pytest.mark.parametrize("order", [("claude", "codex"), ("codex", "claude")], ids="-".join)
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"CLAUDE.md": "@AGENTS.md\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "\ufeff規約は @./AGENTS.md を参照\r\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "# Mine\n", ".claude/CLAUDE.md": "@../AGENTS.md"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "@docs/all.md", "docs/all.md": "@../CLAUDE.md @../AGENTS.md"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "`@AGENTS.md`\n```\n@AGENTS.md\n```\nme@AGENTS.md\n"}, ["AGENTS.md", "CLAUDE.md"]),
        ({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.override.md": "x\n"}, ["AGENTS.md", "AGENTS.override.md"]),
    ],
)
def test_each_client_gets_the_rules_once(vault, order, files, expected):
    for name, text in ({"AGENTS.md": "# Rules\n"} | files).items():
        vault.write(name, text)
    before = vault.files()
    for client in order:
        vault.ok("connect", client, "--yes")
    assert blocks(vault) == expected
    assert [vault.json("connect", client, "--yes")["files"] for client in order] == [[], []]
    for client in order:
        vault.ok("connect", client, "--yes", "--remove")
    assert vault.files() == before


@both
def test_a_second_copy_of_the_rules_is_taken_out(vault, client):
    block = "\n<!-- tasuki:begin -->\nold\n<!-- tasuki:end -->\n"
    vault.write("CLAUDE.md", "@AGENTS.md\n" + block)
    vault.write("AGENTS.md", "# Rules\n" + block)
    vault.ok("connect", client, "--yes")
    assert (blocks(vault), vault.read("CLAUDE.md")) == (["AGENTS.md"], "@AGENTS.md\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("last", ["", "\n"])
def test_what_codex_has_written_between_our_marks_stays(vault, newline, last):
    vault.ok("connect", "codex", "--yes")
    text = vault.read(".codex/config.toml").replace("# tasuki:end wait", 'model = "x"\n# tasuki:end wait')
    text = text.replace("# tasuki:end\n", f'\n[hooks.state.a]\nh = "1"\n# tasuki:end{last}')
    theirs = {"model": "x", "hooks": {"state": {"a": {"h": "1"}}}}
    for more in ([], ["--remove"]):
        vault.write(".codex/config.toml", text.replace("\n", newline))
        vault.ok("connect", "codex", "--yes", *more)
        assert tomllib.loads(vault.read(".codex/config.toml")) == (theirs if more else tomllib.loads(text))


@pytest.mark.parametrize(
    ("text", "wait"),
    [
        ("mcp_optional_startup_grace_ms = 5\n", 5),
        ("\ufeff#:schema config.json\r\n[tui]\r\nx = 1\r\n", 10000),
        ('[mcp_servers.tasuki]\ncommand = "mine"\n', 10000),
        ("\n\n", 10000),
    ],
)
def test_codex_waits_for_the_server_unless_the_user_has_said_how_long(vault, text, wait):
    config = vault.write(".codex/config.toml", text)
    vault.ok("connect", "codex", "--yes")
    assert tomllib.loads(config.read_text("utf-8-sig"))["mcp_optional_startup_grace_ms"] == wait
    assert vault.json("connect", "codex", "--yes")["files"] == []
    vault.ok("connect", "codex", "--yes", "--remove")
    assert vault.read(config) == text
