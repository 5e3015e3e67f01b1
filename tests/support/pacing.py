"""A pytest plugin that slows one part of the app, so that a test which wins a race by luck fails."""

import asyncio
import random
import time
from inspect import iscoroutinefunction

import pytest
from textual import screen

from driver import Driver
from tasuki.desk_state.evidence_tracker import EvidenceTracker
from tasuki.desk_state.watching import WorkspaceWatcher
from tasuki.ui import live_app

# What is held up at each pace, and for how many seconds.
DELAYS = {
    "reader": [(Driver, "settle", 0.35), (Driver, "until", 0.35)],
    "threads": [
        (asyncio, "to_thread", 0.08),
        (live_app, "examine", 0.3),
        (EvidenceTracker, "_gather", 0.4),
        (WorkspaceWatcher, "_watch", 0.3),
    ],
}
SLOW_FRAME = 0.25


def pytest_addoption(parser):
    parser.addoption(
        "--pace", required=True, help="reader, threads, frames, or a number that seeds a mixture"
    )


def delayed(function, seconds):
    async def ending_late(*arguments, **options):
        result = await function(*arguments, **options)
        await asyncio.sleep(seconds())
        return result

    def starting_late(*arguments, **options):
        time.sleep(seconds())
        return function(*arguments, **options)

    return ending_late if iscoroutinefunction(function) else starting_late


@pytest.fixture(autouse=True)
def pace(request, monkeypatch):
    name = request.config.getoption("pace")
    chance = random.Random(name + request.node.nodeid)

    def share():
        return chance.choice([0, chance.random() ** 2]) if name.isdigit() else 1

    if name == "frames" or name.isdigit():
        monkeypatch.setattr(screen, "UPDATE_PERIOD", max(screen.UPDATE_PERIOD, SLOW_FRAME * share()))
    if name != "frames":
        for owner, attribute, most in (
            DELAYS["reader"] + DELAYS["threads"] if name.isdigit() else DELAYS[name]
        ):
            slow = delayed(getattr(owner, attribute), lambda most=most: most * share())
            monkeypatch.setattr(owner, attribute, slow)
