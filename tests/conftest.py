"""Every test runs at a fixed time, with a scratch HOME and a PATH that holds no agent client."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from samples import LEDGER, MEMORY, NOW
from tasuki.base.messages import prefer_language
from tasuki.cli.root import run
from tasuki.store.settings import UserConfig
from tasuki.store.transactions import commit
from tasuki.store.workspace import Workspace

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TOOLS = {name: shutil.which(name) for name in ("git", "sh", "env", "cat", "sleep")}
KEPT_VARIABLES = ("PYTEST", "TMPDIR", "TEXTUAL_SNAPSHOT")
# No result depends on how busy the machine is. A test of one of these limits sets it itself.
UNHURRIED = {
    "desk_state.evidence_tracker._TRIES": (60,),
    "desk_state.stale_key_guard._SECONDS_TO_NOTICE": 600,
    "ui.file_browser._WORTH_WAITING": 20,
    "ui.widgets.screen._STATUS_SECONDS": 600,
    "workflows.brief.sections._EVIDENCE_WAIT": 60,
    "workflows.evidence.SHORT_WAIT": 60,
    "workflows.review.model.SHORT_WAIT": 60,
    "workflows.triage.SHORT_WAIT": 60,
}


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    (home / "bin").mkdir()
    for name, path in TOOLS.items():
        if path:
            (home / "bin" / name).symlink_to(path)
    for name in list(os.environ):
        if not name.startswith(KEPT_VARIABLES):
            monkeypatch.delenv(name)
    variables = {"HOME": home, "PATH": home / "bin", "TZ": "JST-9", "LANG": "C.UTF-8", "TASUKI_NOW": NOW}
    variables |= {f"GIT_{role}_NAME": "test" for role in ("AUTHOR", "COMMITTER")}
    variables |= {f"GIT_{role}_EMAIL": "test@example.invalid" for role in ("AUTHOR", "COMMITTER")}
    for name, value in variables.items():
        monkeypatch.setenv(name, str(value))
    time.tzset()
    prefer_language(None)
    for name, seconds in UNHURRIED.items():
        monkeypatch.setattr(f"tasuki.{name}", seconds)
    return home


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Folder:
    """A workspace on disk, and tasuki run in it."""

    def __init__(self, root: Path, capsys):
        self.root = root
        self.memory = root / "memory/working-memory.md"
        self.ledger = root / "06-todo/ledger.md"
        self._capsys = capsys

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def files(self):
        """Every file's bytes, but for tasuki's and git's own."""
        paths = (path for path in self.root.rglob("*") if path.is_file())
        names = {path.relative_to(self.root).as_posix(): path for path in paths}
        return {
            name: path.read_bytes()
            for name, path in names.items()
            if not name.startswith((".tasuki/", ".git/"))
        }

    def workspace(self, *named):
        return Workspace(self.root, UserConfig(), [self.root / name for name in named])

    def run(self, *arguments):
        self._capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Result(code, *self._capsys.readouterr())

    def ok(self, *arguments):
        result = self.run(*arguments)
        assert result.code == 0, result.err
        return result

    def json(self, *arguments):
        return self.ok(*arguments, "--json").json

    def choose(self, planner, name, index):
        """Act on a file's nth entry as the desk does, which can pick one of several identical entries."""
        workspace = self.workspace()
        ref = workspace.read(self.root / name).entries[index].ref
        commit(workspace, lambda draft: planner(draft, ref))

    def spawn(self, *arguments, **options):
        """The same in a real process."""
        command = [sys.executable, "-m", "tasuki", *map(str, arguments)]
        finished = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
        return Result(finished.returncode, finished.stdout, finished.stderr)

    def git(self, *arguments):
        return subprocess.run(
            ["git", *arguments], cwd=self.root, check=True, capture_output=True, text=True
        ).stdout


@pytest.fixture
def empty(tmp_path, monkeypatch, capsys):
    root = tmp_path.resolve() / "vault"
    root.mkdir()
    monkeypatch.chdir(root)
    return Folder(root, capsys)


@pytest.fixture
def vault(empty):
    empty.write(empty.memory, MEMORY)
    empty.write(empty.ledger, LEDGER)
    return empty


@pytest.fixture
def shared():
    """Other people's files, which are not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared samples are not here")
    return folder
