"""Lessons reach the real clients' model in time, and the library and retro can read what they record."""

from clients.scripted_model import Create, Native, Shell


def add(vault, wire, match=""):
    text = f"The text of the {wire} lesson"  # Codex drops a full stop from the end of a denial.
    vault.ok(
        "lessons", "add", wire, "--body", text, "--trigger", "その直前", "--wire", wire, "--match", match
    )
    return text


def test_a_lesson_stops_a_command_before_it_runs_and_the_retry_runs(client, vault):
    text, marker = add(vault, "before-command", "touch marker"), vault.root / "marker"
    client.connect()
    stopped = client.run("go", Shell("ls"), Shell("touch marker"))
    assert [text in request for request in stopped.requests] == [False, False, True]
    assert not marker.exists()

    retried = client.run("again", Shell("touch marker"), Shell("touch marker"))
    assert marker.exists() and retried.requests[2].count(text) == 1
    found = vault.json("retro")
    assert found["lessons_fired"][0]["sessions"] == [stopped.session, retried.session]
    assert found["failing_commands"] == []
    assert vault.json("lessons", "audit")["lessons"][0]["connected"] == [client.name]


def test_a_lesson_stops_an_edit_before_it_is_made_and_the_retry_makes_it(client, vault):
    text, path = add(vault, "before-edit", "*.sql"), vault.root / "schema.sql"
    client.connect()
    stopped = client.run("go", Create(str(path), "select 1;\n"))
    assert text in stopped.requests[1] and not path.exists()
    client.run("again", Create(str(path), "select 1;\n"), resume=stopped.session)
    assert path.exists()


def test_the_wires_that_only_tell(client, vault):
    start, prompt, skill = (
        add(vault, "session-start"),
        add(vault, "prompt", "見積"),
        add(vault, "skill", "ship"),
    )
    for folder in (".claude", ".agents"):
        vault.write(f"{folder}/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ship it\n---\nSteps\n")
    client.connect()
    use = {"claude": Native("Skill", {"skill": "ship"}), "codex": Shell("cat .agents/skills/ship/SKILL.md")}
    first, second, *_ = client.run("見積書を作って", use[client.name]).requests
    assert start in first and prompt in first and skill not in first and skill in second
    assert vault.json("lessons", "audit")["fired_30d"] == 3


def test_the_library_sees_who_wrote_a_document_and_who_read_it(client, vault):
    def row():
        (found,) = [row for row in vault.json("library")["documents"] if row["path"] == "notes.md"]
        return found["session"], found["read_by"]

    path = vault.root / "notes.md"
    author = client.run("write", Create(str(path), "# 調査\n\n結果\n"), Shell("cat notes.md"))
    assert row() == (author.session, [])
    reader = client.run("read", Shell("cat notes.md"))
    assert row() == (author.session, [reader.session])
    vault.write(path, vault.read(path) + "人の追記\n")
    assert row() == (None, [reader.session])
