"""What the tests of the ledger, the review and the patrol share."""

import os
import subprocess
import sys
import time


def configure(home, text):
    path = home / ".config/tasuki/config.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def commit_all(root, when="2026-11-13T12:00:00+09:00", message="Save"):
    environment = os.environ | {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
    for words in (["init", "-q", "-b", "main"], ["add", "-A"], ["commit", "-q", "-m", message]):
        subprocess.run(["git", *words], cwd=root, env=environment, check=True, capture_output=True)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def install_tasuki(folder):
    return script(folder / "tasuki", f'exec "{sys.executable}" -m tasuki "$@"')


def touch_everything(root, moment):
    for path in root.rglob("*"):
        if ".git" not in path.parts:
            os.utime(path, (moment, moment))


def travel(monkeypatch, now, zone="JST-9"):

    monkeypatch.setenv("TASUKI_NOW", now)
    monkeypatch.setenv("TZ", zone)
    time.tzset()


def open_rows(folder, *options):
    return [(row["kind"], row["title"]) for row in folder.json("review", *options)["rows"] if row["open"]]


def with_a_second_workspace(folder, home, memory):
    """The first workspace, and the memory file of another that the user's config lists."""
    from tasuki.store.settings import load_user_config
    from tasuki.store.workspace import Workspace

    path = folder.write("../shop/memory/working-memory.md", memory).resolve()
    configure(home, f'workspaces = ["{path.parents[1]}"]')
    return Workspace(folder.root, load_user_config()), path
