"""The index, the kept excerpts, and readers that are given damaged files."""

import io
import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import transcripts
from tasuki.base.progress import ProgressWatch
from tasuki.sessions.attribution.effects import effect_at, places_of
from tasuki.sessions.attribution.index import INDEX_NAME
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.attribution.source_text import location_label
from tasuki.sessions.attribution.sources import Sources
from tasuki.sessions.transcripts import lines
from tasuki.sessions.transcripts.files import READERS, user_folders
from tasuki.sessions.transcripts.steps import StepPosition, TranscriptSteps
from tasuki.sessions.transcripts.view import TranscriptView
from transcripts import AFTER, BEFORE, ENTRY, TITLE, both_clients, call_tasuki_tool

agents = transcripts.agents


def refresh(agents, **watch):
    workspace = agents.folder.workspace()
    sources, entries = Sources(workspace), workspace.read(agents.folder.memory).entries
    return sources.refresh(entries, ProgressWatch(**watch)), [sources.known(entry) for entry in entries]


def bytes_read(agents):
    reports = [(0, 0)]
    refresh(agents, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]
    return reports[-1][0]


def test_only_new_bytes_are_read(agents):
    session = agents.start()
    size = session.path.stat().st_size
    assert (bytes_read(agents), bytes_read(agents)) == (size, 0)
    session.edit(agents.folder.memory, BEFORE, AFTER)
    assert bytes_read(agents) == session.path.stat().st_size - size
    assert location_label(refresh(agents)[1][0].author) == "claude 11-10 10:00"


@both_clients
def test_a_transcript_caught_at_any_point_of_being_written(agents, client):
    session = agents.author(client)
    data = session.path.read_bytes()
    for end in range(0, len(data) - 1, 173):
        session.path.write_bytes(data[:end])
        assert agents.verdict() == ("none", None)
    session.path.write_bytes(data[:-1])
    assert agents.verdict() == ("verified", session.id)


def test_a_rewritten_transcript_is_read_again(agents):
    session = agents.author()
    offset = agents.source()["offset"]
    session.path.write_bytes(b"{torn\n" + session.path.read_bytes())
    assert agents.source()["offset"] == offset + 6


def test_cancelling_keeps_what_was_read(agents):
    session = agents.start()
    for _ in range(20):
        session.reply("x" * 50_000)
    session.edit(agents.folder.memory, BEFORE, AFTER)
    reports = []
    outcome = refresh(
        agents, progress=lambda *report: reports.append(report), cancelled=lambda: len(reports) > 1
    )
    assert outcome == (False, [None, None])
    assert 0 < bytes_read(agents) == session.path.stat().st_size - reports[-1][0]
    assert agents.verdict() == ("verified", session.id)


@pytest.mark.parametrize("damage", ["deleted", "garbage", "cut", "scribbled", "blocked"])
def test_a_damaged_index_rebuilds_and_excerpts_survive(agents, damage):
    gone, living = agents.author(), agents.start()
    living.edit(agents.folder.memory, "", BEFORE)
    refresh(agents)
    gone.path.unlink()
    index = user_folders().cache / INDEX_NAME
    data = index.read_bytes()
    if damage in ("deleted", "blocked"):
        shutil.rmtree(index.parent)
        if damage == "blocked":
            index.parent.touch()
    else:
        index.write_bytes(
            {"garbage": b"x" * 999, "cut": data[:5000], "scribbled": data.replace(b'["', b"{{")}[damage]
        )
    source = agents.source()
    assert (source["session_id"], source["transcript"], TITLE in source["excerpt"]) == (gone.id, None, True)
    assert agents.source("人が")["transcript"] == str(living.path)
    assert "no longer" in agents.folder.ok("source", TITLE).out


def test_what_is_kept_is_masked_short_and_private(agents):
    key = "ghp_" + "a1B2" * 9
    agents.author(prompt=f"\x1b[2J{'あ' * 580} {key} {'い' * 5000}")
    excerpt = refresh(agents)[1][0].excerpt
    assert "[masked]" in excerpt.prompt
    assert len(excerpt.prompt) < 700
    assert "\x1b" not in excerpt.prompt
    folders = user_folders()
    for path in [*folders.state.rglob("*"), *folders.cache.rglob("*")]:
        assert path.stat().st_mode & 0o077 == 0
        assert path.is_dir() or b"ghp_" not in path.read_bytes()


def test_a_later_copyist_does_not_replace_a_deleted_author(agents):
    author = agents.author()
    refresh(agents)
    author.path.unlink()
    agents.author()
    assert agents.verdict() == ("verified", author.id)


def test_excerpts_that_cannot_be_saved_are_reported(agents):
    session = agents.author()
    agents.folder.write(user_folders().state, "")
    result = agents.folder.ok("source", TITLE)
    assert session.id in result.out
    assert "cannot be saved" in result.err


def test_several_processes_at_once(agents):
    session = agents.author()
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: agents.folder.spawn("source", TITLE, "--json"), range(4)))
    assert [(result.err, result.json["session_id"]) for result in results] == [("", session.id)] * 4
    assert bytes_read(agents) == 0


@pytest.mark.parametrize("seed", range(20))
def test_every_way_of_reading_lines_agrees(seed, monkeypatch):
    monkeypatch.setattr(lines, "_CHUNK", 4096)
    monkeypatch.setattr(lines, "LONGEST", 50_000)
    chance, data, expected = random.Random(seed), b"", []
    for _ in range(40):
        line = b"x" * chance.choice([0, 1, 30, 4089, 4096, 32_761, 40_000, 120_000]) + b"needle"
        expected += [(len(data), line)] if len(line) < 50_000 else []
        data += line + b"\n"
    file = io.BytesIO(data)
    assert [(at, line[:-1]) for at, line in lines.lines_from(file, 0)] == expected
    assert list(lines.lines_before(file, len(data)))[::-1] == expected
    chunks = list(lines.search(io.BufferedReader(io.BytesIO(data)), 0, [b"needle"]))
    assert [line for _, found in chunks for line in found] == expected
    assert chunks[-1][0] == len(data)


ODD = [
    None,
    True,
    -1,
    1e99,
    "",
    "\ud83d",
    "\0.md",
    "a\n'\"",
    [],
    [None],
    [[]],
    {},
    {"type": []},
    "0001-01-01",
]


def mutated(value, chance):
    if chance.random() < 0.04:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: mutated(item, chance) for key, item in value.items() if chance.random() > 0.02}
    return [mutated(item, chance) for item in value] if isinstance(value, list) else value


@both_clients
def test_damaged_records_hide_no_sound_one(agents, client):
    session, chance = agents.start(client), random.Random(3)
    other = agents.folder.root / "other.md"
    session.edit(other, BEFORE, AFTER)
    session.shell(f"cat > other.md <<E\n{ENTRY}E\ntasuki add 'x", "ok")
    call_tasuki_tool(session, "add", {"title": "x"}, '{"id": "abcdef"}')
    records = [json.loads(line) for line in session.path.read_bytes().splitlines()]
    with session.path.open("ab") as file:
        for record in records * 150:
            line = json.dumps(mutated(record, chance)).encode()
            cut = chance.randrange(len(line))
            file.write(chance.choice([line] * 8 + [line[:cut], line[:cut] + b"\xff\0" + line[cut:]]) + b"\n")
        file.write(b"[" * 100_000 + b"\n")
    session.edit(agents.folder.memory, BEFORE, AFTER)
    assert agents.verdict() == ("verified", session.id)
    assert bytes_read(agents) == 0
    transcript = READERS[client].describe(session.path, records)
    with TranscriptSteps(transcript) as log:
        calls = [
            (spot, log.completed(spot, step))
            for spot, step in log.after(StepPosition(0))
            if step.kind == "call"
        ]
        effects = [effect_at(log, spot, call, place) for spot, call in calls for place in places_of(call)]
    assert len(effects) > 100
    view = TranscriptView(TranscriptLocation(transcript))
    assert view.first(9999) == view.last(9999)
    view.close()


@pytest.mark.parametrize("names", [["plan.md"], ["my plan.md"], ["予定.md"], [f"p{n}.md" for n in range(8)]])
def test_files_first_asked_about_later_are_looked_for_from_the_start(agents, names):
    session = agents.author()
    paths = [agents.folder.write(name, ENTRY) for name in names]
    for path in paths:
        session.edit(path, "", ENTRY)
    refresh(agents)
    workspace = agents.folder.workspace()
    sources, entries = Sources(workspace), [workspace.read(path).entries[0] for path in paths]
    sources.refresh(entries)
    assert {sources.known(entry).confidence for entry in entries} == {"verified"}
    assert bytes_read(agents) == 0
