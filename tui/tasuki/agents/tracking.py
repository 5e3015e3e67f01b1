"""Keeping a session's record as its hooks fire: that it lives, where, and what it has written."""

import os
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tasuki.base.json_values import text_at
from tasuki.clients import CLIENTS
from tasuki.clients.actor import Actor, Caller
from tasuki.clients.claude.note_files import INDEX
from tasuki.clients.payloads import Payload, added_lines, command_of, edited_paths, output_of
from tasuki.clients.transcript import TranscriptStep
from tasuki.lessons.places import places_of
from tasuki.sessions.live import tracked
from tasuki.sessions.live.tracked import SessionActivity, SessionRecord
from tasuki.store.paths import WorkspacePaths
from tasuki.system.spelling import disk_spelling, identity_of

if TYPE_CHECKING:
    from tasuki.store.workspace import Workspace

File = TypeVar("File", bound=str | Path)


def track(payload: Payload, who: Caller, known: SessionRecord | None, here: WorkspacePaths) -> None:
    event = payload["hook_event_name"]
    restarted = event == "SessionStart" and payload.get("source") != "compact"
    if known is None or restarted or ((known.ended or known.replaced_by) and event == "UserPromptSubmit"):
        known = _arrive(payload, who, known, here)
    last_heard = known.until
    tracked.heard_from(who.session)
    # Looking before the tool runs keeps what others wrote earlier from being put down to this session.
    paths = written_paths(payload) if event in ("PreToolUse", "PostToolUse") else []
    notes = [disk_spelling(path) for path in paths if path.lower().endswith(".md")]
    workspace = cache(partial(workspace_of, here))  # One for all steps, since it knows what it has listed.
    ledgers = _among(workspace().ledger_files(), notes) if any(map(here.may_be_ledger, notes)) else []
    others = _among(_memory_and_lessons(here), notes) if notes and not ledgers else []
    if ledgers or others:
        _look_for_changes(workspace(), who, paths if event == "PostToolUse" else [], last_heard)
    if event == "PreToolUse" and command_of(payload):  # After a command that fails, no hook of ours runs.
        tracked.note_activities(who.session, SessionActivity("worked"))
    elif event == "PostToolUse":
        _after_tool(payload, who, workspace, ledgers)
    elif event == "SessionEnd":
        _end(payload, known)
        if any(activity.kind == "record" for activity in tracked.activities_of(who.session)):
            from tasuki.workflows.handoff.selection import release_handed_on

            release_handed_on(workspace(), who)


def _arrive(
    payload: Payload, who: Caller, known: SessionRecord | None, here: WorkspacePaths
) -> SessionRecord:
    from tasuki.system.ancestors import starter_pid
    from tasuki.system.processes import birth_of, pid_space

    pid = starter_pid()
    # Resumed from another folder, Claude Code names a transcript that does not exist.
    first = known if known and os.path.isfile(known.transcript) else None
    arrived = SessionRecord(
        *who,
        cwd=first.cwd if first else os.path.abspath(text_at(payload, "cwd")),
        project=str(here.project),
        transcript=first.transcript if first else text_at(payload, "transcript_path"),
        since=time.time(),
        pid=pid,
        birth=birth_of(pid) if pid else None,
        pid_space=pid_space(),
    )
    tracked.save_session_record(arrived)
    tracked.heard_from(who.session)
    if payload["hook_event_name"] == "SessionStart":
        tracked.forget_old()
    if payload.get("source") == "clear":
        _take_over(arrived)
    return arrived


def _take_over(arrived: SessionRecord) -> None:
    """`/clear` gives the same terminal a new session, which carries on with the cases of the old one."""
    records = [one for one in tracked.session_records() if one.session != arrived.session]
    if any(one.replaced_by == arrived.session for one in records):
        return
    beside = [
        one
        for one in records
        if (one.client, one.pid, one.project) == (arrived.client, arrived.pid, arrived.project)
        and not one.replaced_by
    ]
    # A daemon runs the sessions of other terminals too. Which was cleared then shows only when it ends.
    found = [one for one in beside if one.cleared] or [one for one in beside if not one.ended]
    if len(found) == 1:
        tracked.save_session_record(found[0]._replace(replaced_by=arrived.session))


def _end(payload: Payload, known: SessionRecord) -> None:
    client, replacement = CLIENTS[known.client], ""
    if client.load_session_reader:
        replacement = client.load_session_reader().replacement_of(client.home, known.session)
    replacement = replacement or known.replaced_by
    cleared = bool(replacement) or payload.get("reason") == "clear"
    tracked.save_session_record(known._replace(ended=True, cleared=cleared, replaced_by=replacement))


def written_paths(payload: Payload) -> list[str]:
    if ".md" in (command := command_of(payload)):
        from tasuki.base.shell_writes import written_markdown

        return [write.path for write in written_markdown(command, text_at(payload, "cwd"))]
    return edited_paths(payload)


def _look_for_changes(workspace: "Workspace", who: Caller, written: list[str], since: float) -> None:
    from tasuki.workflows.changes.baseline import catch_up
    from tasuki.workflows.changes.log import credit

    catch_up(workspace)
    credit(workspace, Actor(*who), written, int(since * 10**9))


def _after_tool(
    payload: Payload, who: Caller, workspace: "Callable[[], Workspace]", ledgers: list[Path]
) -> None:
    paths, command, cwd = written_paths(payload), command_of(payload), text_at(payload, "cwd")
    worked = [SessionActivity("worked")] if command else []
    tracked.note_activities(who.session, *worked, *(SessionActivity("file", path) for path in paths))
    if ledgers:
        from tasuki.workflows.handoff.case_claims import note_edit

        note_edit(workspace(), who, ledgers, command.split("\n") if command else added_lines(payload))
    if "tasuki " in command and not output_of(payload).lstrip().startswith(("tasuki: ", "Usage: ")):
        _after_own_command(
            TranscriptStep("call", "", command, tool="shell", cwd=cwd, output=output_of(payload)),
            who,
            workspace,
        )


def _after_own_command(call: TranscriptStep, who: Caller, workspace: "Callable[[], Workspace]") -> None:
    """Note what a `tasuki` command did. A sandbox keeps the command from noting it, but not the hook."""
    from tasuki.sessions.attribution.own_calls import own_calls, records_anything, writes

    calls = own_calls(call)
    if any(map(records_anything, calls)):
        tracked.note_activities(who.session, SessionActivity("record"))
    if any(writes(own) or own.verb == "resume" for own in calls):
        from tasuki.workflows.handoff.case_claims import note_command

        note_command(workspace(), who, call)


def _among(files: Iterable[File], written: list[Path]) -> list[File]:
    """The files that the written paths lead to."""
    wanted = set(map(identity_of, written))
    return [file for file in files if identity_of(file) in wanted]


def _memory_and_lessons(here: WorkspacePaths) -> list[str | Path]:
    lessons = places_of(here.root, here.project, here.settings.lessons)
    memory = (path for layout in here.layouts for path in layout.memory_files())
    return [*lessons.files(), *(f"{folder}/{INDEX}" for folder in lessons.own), *memory]


def workspace_of(here: WorkspacePaths) -> "Workspace":
    from tasuki.store.workspace import Workspace

    return Workspace(here.project, here.config)
