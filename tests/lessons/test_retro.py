from lesson_files import FORCE, shelf  # noqa: F401
from transcripts import Agents

# ruff: noqa: F811

TOKEN = "ghp_" + "a1" * 18


def test_the_evidence_names_its_sessions(shelf, home):
    vault, agents = shelf.folder, Agents(shelf.folder, home)
    shelf.add("force", **FORCE)
    claude, codex = agents.start(prompt="モックは使わないで、テストを書いて"), agents.start("codex")
    for session in (claude, codex):
        session.shell("npm  test", f"log\nError: bad token {TOKEN}", ok=False)
        session.shell("grep -r x .", ok=False)
        session.shell("git push --force", shelf.shell("git push --force", session=session.id).text, ok=False)
        session.prompt("ありがとう。問題ないです。No problem, go on")
    claude.shell("make once", ok=False)
    claude.prompt("いや、pnpm を使って")
    claude.prompt("[Request interrupted by user]")
    claude.prompt("先に一覧を見せて")
    codex.prompt(f"No, that's wrong. {'x' * 270} {TOKEN}")
    agents.start(cwd=home).prompt("違う、別のプロジェクトの話")
    before, found = vault.files(), vault.json("retro")
    assert [(one["session"], one["text"][:9]) for one in found["corrections"]] == [
        (codex.id, "No, that'"),
        (claude.id, "先に一覧を見せて"),
        (claude.id, "いや、pnpm を"),
    ]
    both = [claude.id, codex.id]
    assert [(one["command"], one["times"], one["sessions"]) for one in found["failing_commands"]] == [
        ("npm test", 2, both)
    ]
    assert [(one["title"], one["sessions"]) for one in found["lessons_fired"]] == [("force", both)]
    text = vault.ok("retro").out
    assert "Apply nothing" in text and "after: “make once”" in text and "ghp_" not in text
    assert vault.files() == before


def test_only_the_last_sessions_count(empty, home):
    assert empty.ok("retro").out == ""
    agents = Agents(empty, home)
    for number in range(7):
        agents.start(cwd=empty.root / "sub", prompt=f"違う、{number}")
    assert [one["text"][-1] for one in empty.json("retro", "--last", "5")["corrections"]] == list("65432")
    assert empty.run("retro", "--last", "0").code == 2
