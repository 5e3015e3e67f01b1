"""Fixtures for `make test-clients`, which installs the clients and takes the network away."""

import os
import shutil
import socket
import sys
from pathlib import Path

import pytest

from clients.real_clients import Claude, Codex
from clients.scripted_model import ScriptedModel

# What the clients and their shells run. No other agent client can be found on the tests' PATH.
PROGRAMS = {name: shutil.which(name) for name in ("bash", "ls", "rm", "touch", "uname", "dirname", "mkdir")}


@pytest.fixture
def clients(vault, home, monkeypatch):
    """Both, by name, for a project that is a git repository."""
    if not (folder := os.environ.get("PYTEST_CLIENTS")):
        pytest.skip("run by make test-clients")
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "the clients must not reach a network"
    for name, path in (PROGRAMS | {"tasuki": Path(sys.executable).with_name("tasuki")}).items():
        (home / "bin" / name).symlink_to(path)
    monkeypatch.setenv("SHELL", str(home / "bin/bash"))
    vault.git("init", "--quiet", "--initial-branch=main")
    model = ScriptedModel()
    yield {kind.name: kind(Path(folder) / "node_modules", model, vault, home) for kind in (Claude, Codex)}
    model.shutdown()
    model.server_close()


@pytest.fixture(params=["claude", "codex"])
def client(request, clients):
    return clients[request.param]
