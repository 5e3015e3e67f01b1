"""Finding stalled cases and, where the user allows it, resuming them through a headless client."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal, NamedTuple

from tasuki.base import clock
from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.base.text import one_line
from tasuki.clients import CLIENTS
from tasuki.clients.actor import PATROL_VARIABLE, SESSION_VARIABLES
from tasuki.ledger.cases import is_stalled, next_step_of, state_of
from tasuki.ledger.holders import hold, holders, release
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.store.duplicate_cases import gate_elsewhere
from tasuki.store.reading import LoadedFiles, open_cases, read_files
from tasuki.store.run_logs import logs_folder, mask_logs
from tasuki.store.settings import real_place, user_config_path
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import names_in
from tasuki.system.processes import run_limited
from tasuki.system.user_files import changing, make_private, read_record, workspace_state
from tasuki.workflows.resume import resume

MOST_FRUITLESS_RUNS = 3
_KEPT_LOGS = 100
_LONGEST_DENIAL = 200
# Those that the prompt, the brief and the rules name. None starts a program or changes a setting.
_AGENTS_COMMANDS = (
    "add", "baton", "brief", "case", "check", "concept", "done", "evidence", "lessons add", "list", "resume",
    "review", "search", "set", "show", "stash", "wrapup",
)  # fmt: skip
_SKIPS_PERMISSIONS = re.compile(
    r"dangerously|bypass.?permissions|danger-full-access|--full-auto|--yes-always|(?:^|[=\s]|--)yolo\b|^-y$",
    re.IGNORECASE,
)

PatrolOutcome = Literal[
    "ready", "at_gate", "duplicate", "held", "given_up", "moved_on", "progressed", "no_progress",
    "timed_out", "failed",
]  # fmt: skip


class PatrolResult(NamedTuple):
    case: Entry
    outcome: PatrolOutcome
    log: Path | None = None
    denied: tuple[str, ...] = ()
    """What the client was not allowed to do. Masked."""

    @property
    def reason(self) -> str:
        if self.denied and self.outcome == "failed":
            return t("patrol.denied", calls="; ".join(self.denied[:3]))
        return t(f"patrol.{self.outcome}", runs=MOST_FRUITLESS_RUNS)


def survey(workspace: Workspace, loaded: LoadedFiles) -> list[PatrolResult]:
    """The stalled cases, each `ready` or with the reason why a run would leave it alone."""
    flag_context = workspace.flag_context()
    held = {case for case, holder in holders(workspace).items() if holder.is_live}
    return [
        PatrolResult(case, "held" if case.id in held else _readiness(workspace, case))
        for case in open_cases(loaded)
        if is_stalled(case, flag_context)
    ]


def client_command(workspace: Workspace) -> list[str]:
    """The words that start the client. Refuses unless the user's own config allows a run here."""
    config, where = workspace.config, user_config_path()
    patrol = config.patrol
    if real_place(workspace.project) not in map(real_place, patrol.allow):
        raise Refusal("patrol.not_allowed", folder=workspace.project, config=where)
    if os.environ.get(PATROL_VARIABLE):
        raise Refusal("patrol.nested")
    if patrol.client not in config.clients:
        raise Refusal("patrol.unknown_client", client=patrol.client, config=where)
    program, *words = config.clients[patrol.client]
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    if client := CLIENTS.get(patrol.client):
        before, after = client.headless.before, client.headless.after(patrol.arguments, _AGENTS_COMMANDS)
    words += [*(word for word in before if word not in words), *patrol.arguments, *after]
    if word := next(filter(_SKIPS_PERMISSIONS.search, words), None):
        raise Refusal("patrol.skips_permissions", word=word, config=where)
    found = shutil.which(os.path.expanduser(program))
    # A relative path would name a file that came with the workspace.
    if not found or not os.path.isabs(found):
        raise Refusal("patrol.no_client", program=program, config=where)
    return [found, *words]


def run_patrol(workspace: Workspace, results: list[PatrolResult]) -> Iterator[PatrolResult]:
    """Resume each ready case in turn."""
    command, session = client_command(workspace), f"patrol-{os.getpid()}"
    for result in results:
        if result.outcome != "ready":
            yield result
        elif hold(workspace, result.case.id, "patrol", session, os.getpid(), alone=True):
            yield result._replace(outcome="held")
        else:
            try:
                result = _run(workspace, result.case, command, session)
            finally:
                release(workspace, session)
                release(workspace, f"{session}-client")
            yield result


def _run(workspace: Workspace, seen: Entry, command: list[str], session: str) -> PatrolResult:
    # The runs before this one took time, in which the case may have reached a gate.
    case = _as_it_is_now(workspace, seen)
    if case is None or not is_stalled(case, workspace.flag_context()):
        return PatrolResult(seen, "moved_on")
    if (readiness := _readiness(workspace, case)) != "ready":
        return PatrolResult(case, readiness)
    prompt = resume(workspace, case, session).prompt + "\n" + t("patrol.orders") + "\n"
    patrol = workspace.config.patrol
    # Counted beforehand, so that a run which takes the machine down with it counts too.
    with changing(_runs_file(workspace)) as runs:
        runs[_key(case)] = {_progress(case): _fruitless_runs(workspace, case) + 1}
    log = _new_log(workspace, case)
    try:
        with log.open("ab") as file:
            code = run_limited(
                command,
                folder=workspace.project,
                environment=_environment(case),
                stdin=prompt.encode(),
                log=file,
                seconds=patrol.minutes * 60,
                # The client holds the case too, in case it outlives a patrol that is killed.
                started=lambda pid: hold(workspace, case.id, patrol.client, f"{session}-client", pid),
            )
    except OSError as error:
        raise file_refusal(command[0], error) from None
    finally:
        mask_logs(workspace.root)
    after = _as_it_is_now(workspace, case)
    if progressed := after is None or _progress(after) != _progress(case):
        with changing(_runs_file(workspace)) as runs:
            runs.pop(_key(case), None)
    denied = _denials(patrol.client, log)
    if code != 0 or denied:
        return PatrolResult(case, "timed_out" if code is None else "failed", log, denied)
    # Taking the case back drops the hold of the client's session, whose end was no interruption.
    hold(workspace, case.id, "patrol", session, os.getpid())
    return PatrolResult(case, "progressed" if progressed else "no_progress", log)


def _environment(case: Entry) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in SESSION_VARIABLES}
    # A scheduler may have started tasuki by its full path, and the prompt orders it by name.
    if not shutil.which("tasuki"):
        environment["PATH"] = os.pathsep.join([*os.get_exec_path(), os.path.dirname(sys.executable)])
    return environment | {PATROL_VARIABLE: case.id}


def _denials(client: str, log: Path) -> tuple[str, ...]:
    if client not in CLIENTS:
        return ()
    with log.open("rb") as lines:
        calls = (call for line in lines for call in CLIENTS[client].headless.denials(line))
        return tuple(dict.fromkeys(one_line(safe(call))[:_LONGEST_DENIAL] for call in calls))


def _as_it_is_now(workspace: Workspace, case: Entry) -> Entry | None:
    loaded = read_files(workspace, [case.page.path])
    return next((entry for entry in open_cases(loaded) if entry.id == case.id), None)


def _readiness(workspace: Workspace, case: Entry) -> PatrolOutcome:
    if at_gate(case) or gate_elsewhere(workspace, case):
        return "at_gate"
    if case.id in {shown.id for shown in read_files(workspace, workspace.usual_files()).duplicates.values()}:
        return "duplicate"
    return "given_up" if _fruitless_runs(workspace, case) >= MOST_FRUITLESS_RUNS else "ready"


def _progress(case: Entry) -> str:
    """What a run must change to count. A fresh stamp on the same next step is not progress."""
    return sha256_hex(repr((state_of(case), next_step_of(case), gate_of(case))).encode())[:16]


def _key(case: Entry) -> str:
    return f"{case.page.name}#{case.id}"


def _fruitless_runs(workspace: Workspace, case: Entry) -> int:
    return int(read_record(_runs_file(workspace)).get(_key(case), {}).get(_progress(case), 0))


def _runs_file(workspace: Workspace) -> Path:
    return workspace_state(workspace.root, "patrol.json")


def _new_log(workspace: Workspace, case: Entry) -> Path:
    folder = logs_folder(workspace.root)
    make_private(folder)
    for old in names_in(folder)[:-_KEPT_LOGS]:
        (folder / old).unlink(missing_ok=True)
    name = re.sub(r"[^\w.+-]+", "_", case.id)[:60]
    prefix = f"{clock.now():%Y%m%d-%H%M}-{name}-"
    with NamedTemporaryFile(dir=folder, prefix=prefix, suffix=".log", delete=False) as log:
        return Path(log.name)
