"""The clients' interactive screens beside the desk, in tmux. Run by `make test-client-screens`."""

import tomllib

import pytest

from clients.scripted_model import Asking, Create, Mcp, Shell
from hooked import CASE, save_all
from tasuki.sessions.live.hooks import connected
from tmux_server import TmuxServer, eventually

OPTIONS = {
    "claude": ["--permission-mode", "acceptEdits", "--allowedTools", "Bash(tasuki:*),mcp__tasuki"],
    "codex": [],
}
EMPTY_INPUT = {"claude": "for agents", "codex": "Ask Codex to do anything"}


class Workplace:
    def __init__(self, clients, vault, server):
        self.clients, self.vault, self.server, self.model = clients, vault, server, clients["claude"].model

    def start(self, name, *words):
        screen = self.server.open(name, *words, *OPTIONS[name])
        review = "Trust all and continue"
        is_trusted = "hooks.state" in self.vault.read(self.clients[name].home / ".codex/config.toml")
        if name == "codex" and name in connected(self.vault.root) and not is_trusted:
            screen.until(review)
            screen.press("2", "Enter")
        screen.until(lambda: screen.shows(EMPTY_INPUT[name]) and not screen.shows(review))
        return screen

    def ask(self, screen, prompt, *steps):
        self.model.steps[:], answers = steps, screen.text.count("Finished.")
        screen.submit(prompt)
        screen.until(lambda: not self.model.steps and screen.text.count("Finished.") > answers)

    def desk(self, *words):
        """With the cursor on the entry that these words find."""
        screen = self.server.open("tasuki")
        self.server.run("resize-window", "-t", screen.pane, "-x", "44", "-y", "30")
        screen.until("help")
        for word in words:
            screen.press("/", word, "Enter")
        return screen

    def sessions(self):
        """As the desk's tmux sees them."""
        environment = self.server.environment | {"TMUX": f"{self.server.socket},0,0"}
        return self.vault.spawn("sessions", "--json", env=environment).json

    def flags(self):
        return self.vault.json("show", CASE)["flags"]


@pytest.fixture
def place(clients, vault, home):
    variables = {}
    for client in clients.values():
        (home / "bin" / client.name).symlink_to(client.program)
        variables |= client.environment()
    server = TmuxServer(home, vault.root, variables)
    yield Workplace(clients, vault, server)
    server.stop()


def adding(title):
    return Mcp("memory_add", {"title": title, "background": "why", "next": "what"})


def resume_source(desk):
    desk.press("o")
    desk.until("Written here")
    desk.press("r")


def test_r_reaches_the_right_one_of_two_codex_panes(place):
    place.clients["codex"].connect()
    screens = {}
    for title in ("invoice", "shipping"):
        screens[title] = place.start("codex")
        place.ask(screens[title], f"note the {title} work", adding(title))
    assert [row["pid"] for row in place.sessions()] == [None, None], "one daemon runs both"
    for title, screen in screens.items():
        desk = place.desk(title)
        panes = place.server.panes
        resume_source(desk)
        desk.until("went to that pane")
        assert (place.server.front.pane, place.server.panes) == (screen.pane, panes)


def test_a_session_that_moved_to_the_background_keeps_its_case_and_is_attached_once(place):
    place.clients["claude"].connect()
    claude = place.start("claude")
    place.ask(claude, "note the invoice work", adding("invoice"), Shell(f"tasuki case next {CASE} check"))
    (before,) = place.sessions()
    assert (before["pane"], before["cases"]) == (claude.pane, [CASE])
    claude.press("Left")
    claude.until("moved to the background")
    eventually(lambda: [row["pid"] not in (None, before["pid"]) for row in place.sessions()] == [True])
    place.server.run("kill-pane", "-t", claude.pane)
    (after,) = place.sessions()
    assert after["session_id"] != before["session_id"]
    assert (after["pane"], after["cases"], place.flags()) == (None, [CASE], [])

    desk = place.desk("invoice")
    resume_source(desk)
    desk.until("Opened it in tmux")
    attached, panes = place.server.front, place.server.panes
    attached.until("note the invoice work")
    eventually(lambda: [row["pane"] for row in place.sessions()] == [attached.pane])
    desk.focus()
    desk.press("r")
    desk.until("went to that pane")
    assert (place.server.front.pane, place.server.panes) == (attached.pane, panes)


def add_lesson(vault):
    wiring = ["--trigger", "before it", "--wire", "before-command", "--match", "touch marker"]
    vault.ok("lessons", "add", "Careful", "--body", "Look first", *wiring)


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_compaction_brings_a_lesson_back(place, vault, name):
    add_lesson(vault)
    place.clients[name].connect()
    screen = place.start(name)
    place.ask(screen, "work", Shell("touch marker"))
    screen.submit("/compact")
    screen.until({"claude": "Compacted", "codex": "Context compacted"}[name])
    place.ask(screen, "go on", Shell("touch marker"))
    assert "Look first" in place.model.requests[-1] and not (vault.root / "marker").exists()


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_clear_is_no_interruption_and_brings_a_lesson_back(place, vault, name):
    add_lesson(vault)
    place.clients[name].connect()
    screen = place.start(name)
    place.ask(screen, "work", Shell(f"tasuki case next {CASE} check"), Shell("touch marker"))
    screen.submit("/clear")
    screen.until(lambda: not screen.shows("Finished."))
    assert place.flags() == []
    place.ask(screen, "go on", Shell("touch marker"))
    assert "Look first" in place.model.requests[-1] and not (vault.root / "marker").exists()
    # Codex's daemon lets go of the old thread a minute later.
    eventually(
        lambda: [(row["pane"], row["cases"]) for row in place.sessions()] == [(screen.pane, [CASE])],
        place.sessions,
    )


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_a_request_from_the_desk_waits_in_the_input(place, vault, name):
    vault.ok("add", "invoice", "--next", "look")
    screen = place.start(name)  # Nothing is connected.
    place.ask(screen, "hello")
    eventually(lambda: [row["pane"] for row in place.sessions()] == [screen.pane])
    asked, desk = len(place.model.requests), place.desk("invoice")
    desk.press(">", "Enter")
    desk.until("Put into the input")
    screen.until("Read each entry below")
    assert len(place.model.requests) == asked
    screen.press("Enter")
    eventually(lambda: "“invoice” (id " in place.model.requests[-1])

    screen.until(lambda: screen.text.count("Finished.") == 2)
    place.model.steps[:] = [Asking("bash -c 'touch marker'")]
    screen.submit("go on")
    eventually(lambda: [row["status"] for row in place.sessions()] == ["waiting"], place.sessions)
    desk.press(">", "Enter")
    desk.until("so it was copied")


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_a_teammate_without_tasuki_sees_no_hook_error(place, vault, home, name):
    place.clients[name].connect()
    (home / "bin/tasuki").unlink()
    screen = place.start(name)
    # More than a pipe holds, so that a hook which leaves it unread would show.
    place.ask(screen, "work", Shell("ls"), Create(str(vault.root / "big.txt"), "line\n" * 40_000))
    everything = place.server.run("capture-pane", "-p", "-S", "-", "-t", screen.pane).lower()
    assert (vault.root / "big.txt").exists()
    assert "hook error" not in everything and "hook failed" not in everything


def test_the_users_connection_comes_out_again_after_codex_has_saved_its_trust(place, home):
    codex = place.clients["codex"]
    codex.connect("--scope", "user")
    place.ask(place.start("codex"), "hello")
    assert "# tasuki brief" in place.model.requests[0]
    codex.connect("--scope", "user", "--remove")
    config = tomllib.loads((home / ".codex/config.toml").read_text())
    assert "mcp_servers" not in config and config["hooks"]["state"] and config["model_provider"]


def test_an_entry_from_a_worktree_session_survives_exit(place, vault):
    vault.write(".gitignore", "memory/\n06-todo/\n.claude/worktrees/\n")
    place.clients["claude"].connect()
    save_all(vault)
    claude = place.start("claude", "--worktree")
    (worktree,) = vault.root.glob(".claude/worktrees/*")
    place.ask(claude, "note the invoice work", adding("invoice"), Shell("tasuki add shipping --next look"))
    assert "旧証明書の削除予約" in place.model.requests[0], "the brief"
    assert [row["branch"] for row in place.sessions()] == [f"worktree-{worktree.name}"]
    claude.submit("/exit")
    eventually(lambda: claude.pane not in place.server.panes)
    assert not worktree.exists()
    assert {"invoice", "shipping"} <= {row["title"] for row in vault.json("list")}

    resume_source(desk := place.desk("invoice"))
    desk.until("Opened it in tmux")
    place.server.front.until("note the invoice work")
    eventually(lambda: [row["cwd"] for row in place.sessions()] == [str(vault.root)])
