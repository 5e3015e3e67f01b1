"""One folder under several spellings: on a stand-in for a Mac's disk, and on a disk that keeps them apart."""

import builtins
import io
import json
import os
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

import pytest

import transcripts
from conftest import Folder
from hooked import CASE, Session, committed
from samples import LEDGER, MEMORY
from tasuki.base.errors import Refusal
from tasuki.ledger.heartbeats import silent_jobs
from tasuki.ledger.holders import holders
from tasuki.lessons.events import path_in
from tasuki.lessons.log import log_path, read_log
from tasuki.sessions.live.hook_log import last_run
from tasuki.sessions.project import Project
from tasuki.store.settings import PatrolConfig, UserConfig, user_config_path
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable
from tasuki.system import state_migration
from tasuki.system.folders import state_folder
from tasuki.system.spelling import real_path
from tasuki.system.user_files import key_of_path
from tasuki.workflows.patrol import client_command
from tasuki.workflows.workspaces import Workspaces

agents = transcripts.agents

NFC, NFD = (normalize(form, "Myブログ") for form in ("NFC", "NFD"))
RELEASED = json.loads((Path(__file__).parents[1] / "release010/state.json").read_bytes())
"""For each spelling of one folder, the files that release 0.1.0 wrote into its state folder."""


@pytest.fixture
def blog(tmp_path, monkeypatch, capsys):
    """Named by Finder."""
    folder = Folder(tmp_path.resolve() / NFD, capsys)
    folder.write(folder.memory, MEMORY)
    folder.write(folder.ledger, LEDGER)
    monkeypatch.chdir(committed(folder).root)
    return folder


def accept_spelling(monkeypatch, typed, stored):
    """Make another spelling lead to the folder although only one is listed, as on APFS."""

    def as_stored(value):
        if isinstance(value, str | Path):
            for spelling in (typed, normalize("NFC", typed), normalize("NFD", typed)):
                value = str(value).replace(f"/{spelling}", f"/{stored}")
        return value

    def forgiving(call):
        return lambda *arguments, **options: call(*map(as_stored, arguments), **options)

    names = ("stat", "lstat", "listdir", "scandir", "open", "access", "mkdir", "chdir")
    for module, name in [*((os, name) for name in names), (io, "open"), (builtins, "open")]:
        monkeypatch.setattr(module, name, forgiving(getattr(module, name)))
    monkeypatch.setattr("tasuki.store.atomic.stable_read.FileIO", forgiving(io.FileIO))


@pytest.fixture(params=[NFC, NFC.lower(), NFD.upper()], ids=["nfc", "nfc-lower", "nfd-upper"])
def other(request, blog, monkeypatch):
    accept_spelling(monkeypatch, request.param, NFD)
    return blog.root.with_name(request.param)


def test_every_spelling_has_one_real_path(blog, other):
    assert real_path(other / "memory/new.md") == blog.root / "memory/new.md"
    assert key_of_path(other) == key_of_path(blog.root)
    assert Project(blog.root).contains(str(other / "memory"))
    assert path_in(blog.root, str(other / "src/app.py")) == "src/app.py"


def test_the_users_config_applies_under_any_spelling(blog, other, tmp_path):
    (notes := tmp_path.resolve() / "notes").mkdir()
    assert Workspace(blog.root, UserConfig(vaults={str(other): str(notes)})).root == notes
    assert Workspace(other, UserConfig(vaults={str(blog.root): str(notes)})).root == notes
    assert writable(Workspace(notes, UserConfig(writable=(str(other),))), blog.memory) == blog.memory
    assert writable(Workspace(notes, UserConfig(writable=(str(blog.root),))), other / "a.md").name == "a.md"
    assert len(Workspaces(Workspace(blog.root, UserConfig(workspaces=[str(other)]))).all) == 1
    config = UserConfig(patrol=PatrolConfig(allow=[str(other)]), clients={"claude": ["cat"]})
    assert Path(client_command(Workspace(blog.root, config))[0]).name == "cat"


def test_hooks_and_holders_are_seen_from_another_spelling(blog, other):
    session = Session(blog, cwd=other).start()
    line = next(line for line in LEDGER.partition(CASE)[2].splitlines() if "次の一手" in line)
    session.tool("Edit", {"file_path": str(other / "06-todo/ledger.md"), "new_string": line})
    assert last_run(blog.root, "claude", "SessionStart")
    assert holders(blog.workspace())[CASE].session == session.id


def test_a_file_named_in_another_spelling_is_the_workspaces_own(blog, other):
    assert blog.json("list", other / "06-todo/ledger.md") == blog.json("list", "06-todo/ledger.md")


def test_a_typed_name_finds_its_nfd_folder_on_linux_too(blog, tmp_path):
    typed = blog.root.with_name(NFC)
    assert Workspace(tmp_path, UserConfig(vaults={str(tmp_path): str(typed)})).root.samefile(blog.root)
    Session(blog, cwd=typed).start()
    assert last_run(blog.root, "claude", "SessionStart")


def stored_by_release(spelling, files):
    folder = state_folder() / "workspaces" / sha256(os.fsencode(spelling)).hexdigest()[:16]
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("name", [NFC, NFD.lower()])
def test_folders_that_the_disk_keeps_apart_stay_apart(blog, name):
    if (twin := blog.root.with_name(name)).exists():
        pytest.skip("this disk does not")
    twin.mkdir()
    stored_by_release(twin, RELEASED["NFC"])
    assert (holders(blog.workspace()), list(holders(Workspace(twin, UserConfig())))) == ({}, [CASE])
    with pytest.raises(Refusal, match="allow"):
        client_command(Workspace(blog.root, UserConfig(patrol=PatrolConfig(allow=[str(twin)]))))
    with pytest.raises(Refusal):
        writable(blog.workspace(), twin / "a.md")


def test_state_that_release_010_kept_under_two_spellings_is_all_found(blog, other, tmp_path):
    blog.write("tasuki.toml", '[jobs]\npatrol = "1h"\ncompact = "1d"\n')
    stored_by_release(other, RELEASED["NFC"])
    stored_by_release(blog.root, RELEASED["NFD"])
    # Only a vault's path was ever kept in the letter case that the person typed.
    by_vault = Workspace(tmp_path, UserConfig(vaults={str(tmp_path): str(other)}))
    for workspace in (blog.workspace() if other.name == NFC else by_vault, blog.workspace()):
        assert {holder.session for holder in holders(workspace).values()} == {"session-NFC", "session-NFD"}
        assert silent_jobs(workspace) == []
        assert all(last_run(workspace.root, client, "SessionStart") for client in ("claude", "codex"))
        assert sorted(one.lesson for one in read_log(log_path(workspace.root)).firings) == [
            "compact",
            "patrol",
        ]
    assert len(list((state_folder() / "workspaces").iterdir())) == 1


def test_an_excerpt_kept_under_a_vaults_typed_letter_case_is_found(agents, monkeypatch, home):
    folder, typed = agents.folder, agents.folder.root.with_name("VAULT")
    accept_spelling(monkeypatch, typed.name, folder.root.name)
    folder.write(user_config_path(), f'[vaults]\n"{folder.root}" = "{typed}"\n')
    session = agents.author()
    session.path.write_text(session.path.read_text().replace(str(folder.root), str(typed)))
    with monkeypatch.context() as release:
        release.setattr(
            "tasuki.sessions.project._real", lambda path: normalize("NFC", os.path.realpath(path))
        )
        assert agents.verdict() == ("verified", session.id)
    session.path.unlink()
    assert agents.verdict() == ("verified", session.id)


def test_old_state_is_read_where_it_is_if_it_cannot_be_moved(blog, monkeypatch):
    def refuse(_):
        raise PermissionError

    stored_by_release(blog.root.with_name(NFC), RELEASED["NFC"])
    monkeypatch.setattr(state_migration, "make_private", refuse)
    assert list(holders(blog.workspace())) == [CASE]


@pytest.fixture
def inner(vault):
    """A folder in the workspace that came from a Mac."""
    vault.write(f"{NFD}/TODO.md", "- [ ] oil the hinge\n")
    return vault


@pytest.mark.parametrize(
    "arguments",
    [("-C", NFC, "list"), ("list", f"{NFC}/TODO.md"), ("show", "hinge", "--file", f"{NFC}/TODO.md")],
)
def test_a_path_typed_in_a_command_finds_its_nfd_folder(inner, arguments):
    assert "oil the hinge" in inner.ok(*arguments).out


@pytest.mark.parametrize("typed", [NFC, f"{NFC}/", "{root}/" + NFC])
def test_the_desk_opens_an_nfd_folder_by_its_typed_name(inner, typed, monkeypatch):
    opened = []
    monkeypatch.setattr("tasuki.cli.desk.open_desk", lambda workspace: opened.extend(workspace.named))
    inner.ok(typed.format(root=inner.root))
    assert opened == [inner.root / NFD]


def test_a_missing_folder_is_not_taken_for_a_command(inner):
    assert inner.run("nowhere/").err == inner.run("list", "nowhere/").err


@pytest.mark.parametrize(
    ("file", "settings", "arguments", "written"),
    [
        ("tasuki.toml", "", ("promote", "hinge", "--to", f"{NFC}/notes.md"), "notes.md"),
        ("tasuki.toml", f'memory = "{NFC}/work.md"', ("add", "Sweep"), "work.md"),
        ("tasuki.toml", f'daily = "{NFC}"', ("promote", "hinge", "--to", "daily"), "2026-11-16.md"),
        (
            ".obsidian/daily-notes.json",
            json.dumps({"folder": NFC}),
            ("promote", "hinge", "--to", "daily"),
            "2026-11-16.md",
        ),
    ],
)
def test_a_write_makes_no_second_folder_of_the_same_name(inner, file, settings, arguments, written):
    inner.write(file, settings)
    inner.ok(*arguments)
    assert {name for name in inner.files() if name.startswith("My")} == {f"{NFD}/TODO.md", f"{NFD}/{written}"}
