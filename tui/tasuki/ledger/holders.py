"""Which session holds which case. The record is the user's own, and stays out of the workspace."""

from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base import clock
from tasuki.base.json_values import has_its_types
from tasuki.clients.actor import Caller
from tasuki.flags.context import FlagContext
from tasuki.sessions.live.liveness import Liveness, session_label
from tasuki.sessions.live.tracked import LEASE_SECONDS, session_record
from tasuki.store.paths import holders_path
from tasuki.store.workspace import Workspace
from tasuki.system.processes import birth_of, is_running
from tasuki.system.user_files import changing, read_if_possible

_FORGOTTEN_AFTER = timedelta(days=30)


class Holder(NamedTuple):
    case: str
    client: str
    session: str
    pid: int | None
    birth: str | None
    seen: float
    """Seconds since the epoch."""
    hooked: bool = True
    """False if no hook will tell how the session ends. It then holds the case only while it runs."""

    @property
    def caller(self) -> Caller:
        return Caller(self.client, self.session)

    @property
    def label(self) -> str:
        return session_label(self.caller)

    @property
    def is_live(self) -> bool:
        # A session that was resumed lives on in another process, and one that was cleared ends in the same.
        liveness = Liveness(self.client)
        if session_record(self.session) or self.session in liveness.reported or not self.hooked:
            return liveness.is_live(self.session)
        running = None if self.pid is None else is_running(self.pid, self.birth, self.seen)
        return self.age.total_seconds() < LEASE_SECONDS if running is None else running

    @property
    def last_heard(self) -> float:
        seen = record.seen if (record := session_record(self.session)) else None
        return max(self.seen, seen.timestamp() if seen else 0)

    @property
    def age(self) -> timedelta:
        return timedelta(seconds=clock.now().timestamp() - self.seen)


_latest: tuple[FlagContext | None, dict[str, Holder]] = None, {}


def holders(workspace: Workspace) -> dict[str, Holder]:
    """By case id, a live holder if there is one. One that is not live was interrupted."""
    return _holders_at(workspace.root)


def _holders_at(root: Path) -> dict[str, Holder]:
    known = _holders_in(read_if_possible(holders_path(root)))
    return {holder.case: holder for holder in sorted(known, key=lambda h: (h.is_live, h.seen))}


def holder_of(case: str, flag_context: FlagContext) -> Holder | None:
    """The record is read once for each calendar, and so once for a whole list of cases."""
    global _latest
    if (latest := _latest)[0] is not flag_context:
        latest = _latest = flag_context, _holders_at(flag_context.root) if flag_context.root else {}
    return latest[1].get(case)


def hold(
    workspace: Workspace,
    case: str,
    client: str,
    session: str,
    pid: int | None = None,
    *,
    alone: bool = False,
    hooked: bool = True,
) -> Holder | None:
    """Record, or renew, that a session works on a case. `pid` is a process that lives as long as it does.

    Returns another live holder, if there is one. With `alone`, nothing is recorded then.
    """
    with changing(holders_path(workspace.root)) as record:
        known = _holders_in(record)
        rivals = [h for h in known if h.case == case and h.session != session and h.is_live]
        if not (alone and rivals):
            others = [h for h in known if h.case != case and (h.age < _FORGOTTEN_AFTER or h.is_live)]
            birth = None if pid is None else birth_of(pid)
            new = Holder(case, client, session, pid, birth, clock.now().timestamp(), hooked)
            _keep(record, [*others, *rivals, new])
    return rivals[0] if rivals else None


def release(workspace: Workspace, session: str, case: str | None = None) -> None:
    """A session has ended in good order, or has put one case down."""
    if holders_path(workspace.root).exists():
        with changing(holders_path(workspace.root)) as record:
            known = _holders_in(record)
            _keep(record, (h for h in known if h.session != session or case not in (None, h.case)))


def _holders_in(record: dict[str, Any]) -> list[Holder]:
    try:
        written = [Holder(**item) for item in record.get("holders", ())]
    except TypeError:  # Damaged. Like any other such record, it starts afresh.
        return []
    return list(filter(None, map(_as_it_stands, filter(has_its_types, written))))


def _as_it_stands(holder: Holder) -> Holder | None:
    """A case goes with its session into the background and past `/clear`. None if it was put down."""
    session = Liveness(holder.client).continuation(holder.caller, past_clear=True)
    record = session_record(session)
    if session != holder.session:
        holder = holder._replace(session=session, hooked=bool(record))
    may_be_put_down = record.cleared if record else not holder.hooked
    return None if may_be_put_down and not holder.is_live else holder


def _keep(record: dict[str, Any], kept: Iterable[Holder]) -> None:
    record["holders"] = [holder._asdict() for holder in kept]
