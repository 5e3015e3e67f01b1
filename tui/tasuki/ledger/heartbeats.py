"""Scheduled jobs say nothing when they die, so each records its runs and silence is reported."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.messages import t
from tasuki.store.workspace import Workspace
from tasuki.system.user_files import changing, read_record, workspace_state

# A job that runs on time is late by its own duration, and by an hour when the clocks go back.
_MOST_GRACE = timedelta(hours=2)


class SilentJob(NamedTuple):
    name: str
    last: datetime | None

    def __str__(self) -> str:
        if self.last is None:
            return t("patrol.job_never", job=self.name)
        minutes = (clock.now() - self.last) // timedelta(minutes=1)
        if minutes // 1440 > 1:
            return t("patrol.job_days", job=self.name, count=minutes // 1440)
        if minutes // 60 > 1:
            return t("patrol.job_hours", job=self.name, count=minutes // 60)
        return t("patrol.job_minutes", job=self.name, count=minutes)


def beat(workspace: Workspace, job: str) -> None:
    with changing(_path(workspace)) as record:
        record[job] = clock.now().timestamp()


def silent_jobs(workspace: Workspace) -> list[SilentJob]:
    """The jobs of `tasuki.toml` whose last run is overdue or absent. `str()` of one is for the header."""
    jobs = workspace.settings.jobs
    record = read_record(_path(workspace)) if jobs else {}
    silent = []
    for name, seconds in jobs.items():
        interval, stamp = timedelta(seconds=seconds), record.get(name)
        last = datetime.fromtimestamp(stamp).astimezone() if isinstance(stamp, float) else None
        # A run recorded far ahead, by a wrong clock, would otherwise hide a dead job until then.
        if last and last - clock.now() > interval:
            last = None
        if last is None or clock.now() - last > interval + min(interval / 10, _MOST_GRACE):
            silent.append(SilentJob(name, last))
    return silent


def _path(workspace: Workspace) -> Path:
    return workspace_state(workspace.root, "beats.json")
