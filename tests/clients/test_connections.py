"""Each scope of `connect` as the real clients read it, and the patrol with a real client."""

import pytest

from clients.scripted_model import Mcp, Shell
from samples import case, entry
from workday import configure

ENTRY = {"title": "請求書の丸め誤差", "background": "1円ずれる", "next": "端数処理を直す"}


@pytest.mark.parametrize("scopes", ["local", "user", "user local project"])
def test_the_brief_the_rules_and_the_tools_arrive_once(client, vault, scopes):
    vault.write("CLAUDE.md", "@AGENTS.md\n")
    vault.write("AGENTS.md", "# Rules\n")
    for scope in scopes.split():
        client.connect("--scope", scope)
    first = client.run("note this", Mcp("memory_add", ENTRY)).requests[0]
    assert (first.count("# tasuki brief"), first.count("Only a person opens a gate")) == (1, 1)
    assert "compact-memory" in first
    assert ENTRY["title"] in vault.read(vault.memory)
    for scope in scopes.split():
        client.connect("--scope", scope, "--remove")
    assert "tasuki brief" not in client.run("hello").requests[0]


def test_claude_reads_without_asking_but_does_not_write(clients, vault):
    claude = clients["claude"]
    claude.connect()
    claude.allowed = ("--permission-mode", "acceptEdits")
    vault.write(vault.memory, entry("調査", action="続きを読む") + "\n本文にだけある語\n")
    read = Mcp("memory_read", {"action": "show", "query": "調査"})
    run = claude.run("look", read, Mcp("memory_add", ENTRY))
    assert ["本文にだけある語" in request for request in run.requests] == [False, True, True]
    assert ENTRY["title"] not in vault.read(vault.memory)


@pytest.fixture
def patrol(client, vault, home, monkeypatch):
    vault.write(vault.ledger, case("停滞", updated="2026-11-10 09:00"))
    client.connect()
    (home / "bin" / client.name).symlink_to(client.program)
    for name, value in client.environment().items():
        monkeypatch.setenv(name, value)
    arguments = {
        "claude": '["--permission-mode", "acceptEdits"]',
        "codex": '["--sandbox", "workspace-write"]',
    }

    def run(*steps, arguments=arguments[client.name]):
        settings = f'allow = ["{vault.root}"]\nclient = "{client.name}"\narguments = {arguments}'
        configure(home, f"[patrol]\n{settings}\n")
        client.model.steps[:] = steps
        return vault.spawn("patrol", "--run", "--json")

    return run


def test_a_patrol_run_advances_a_case(patrol, vault):
    by_tool = Mcp("case_update", {"action": "gate", "id": "20261101_停滞", "text": "公開の承認"})
    result = patrol(Shell("tasuki case next 20261101_停滞 3列目を書く"), by_tool)
    assert (result.code, [visit["outcome"] for visit in result.json]) == (0, ["progressed"])
    assert "3列目を書く" in vault.read(vault.ledger) and "公開の承認" in vault.read(vault.ledger)


@pytest.mark.parametrize("client", ["claude"], indirect=True)
def test_a_patrol_run_that_was_denied_another_program_has_failed(patrol, vault):
    result = patrol(Shell("bash -c 'touch made.txt'"))
    assert (result.code, [visit["outcome"] for visit in result.json]) == (1, ["failed"])
    assert "touch made.txt" in result.out and not (vault.root / "made.txt").exists()


@pytest.mark.parametrize("client", ["codex"], indirect=True)
def test_a_patrol_run_whose_sandbox_kept_it_from_writing_has_failed(patrol):
    result = patrol(
        Shell("tasuki case next 20261101_停滞 3列目を書く"), arguments='["--sandbox", "read-only"]'
    )
    assert (result.code, [visit["outcome"] for visit in result.json]) == (1, ["failed"])
    assert result.json[0]["denied"]
