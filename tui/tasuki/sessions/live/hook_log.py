"""What tasuki's hooks note of themselves: when each last ran, and what went wrong."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.clients.client import HookEvent
from tasuki.sessions.live.tracked import read_stamp, write_stamp
from tasuki.system.folders import state_folder
from tasuki.system.spelling import spelt_under
from tasuki.system.user_files import read_record, workspace_state, write_record

_KEPT_FAULTS = 20
_FAULTS_SHOWN_FOR = timedelta(days=7)


class HookFault(NamedTuple):
    time: str
    event: str
    project: str
    message: str


def note_run(project: Path, client: str, event: HookEvent) -> None:
    write_stamp(_run_file(project, client, event))


def last_run(project: Path, client: str, event: HookEvent) -> datetime | None:
    return read_stamp(_run_file(project, client, event))


def _run_file(project: Path, client: str, event: HookEvent) -> Path:
    return workspace_state(project, "hooks") / f"{client}-{event}"


def note_fault(event: str, project: str, message: str) -> None:
    from tasuki.base.secrets import mask

    message = mask(message)
    # Not `clock.now`, which may be the very thing that failed.
    fault = HookFault(
        datetime.now().astimezone().isoformat(timespec="seconds"), event, project, message[:500]
    )
    others = [old for old in _faults() if old[1:] != fault[1:]]
    write_record(_faults_file(), {"faults": [*others, fault][-_KEPT_FAULTS:]})


def recent_faults(project: Path) -> list[HookFault]:
    oldest = (min(clock.now(), datetime.now().astimezone()) - _FAULTS_SHOWN_FOR).isoformat()
    here = (f for f in _faults() if not f.project or spelt_under(f.project, project).is_relative_to(project))
    return [fault for fault in here if fault.time >= oldest]


def _faults() -> list[HookFault]:
    rows = read_record(_faults_file()).get("faults", ())
    return [
        HookFault(*map(str, row))
        for row in rows
        if isinstance(row, list) and len(row) == len(HookFault._fields)
    ]


def _faults_file() -> Path:
    return state_folder() / "hook-faults.json"
