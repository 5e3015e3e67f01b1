"""Keeping a session's record as its hooks fire: that it lives, where, and what it has written."""

import os
import time
from typing import TYPE_CHECKING

from tasuki.base.json_values import text_at
from tasuki.clients.payloads import Payload, added_lines, command_of, edited_paths, output_of
from tasuki.clients.transcript import Step
from tasuki.sessions import presence
from tasuki.sessions.presence import Caller, Deed, Presence
from tasuki.store.site import Site
from tasuki.system.spelling import disk_spelling, identity_of

if TYPE_CHECKING:
    from tasuki.store.workspace import Workspace


def track(payload: Payload, who: Caller, known: Presence | None, site: Site) -> None:
    event = payload["hook_event_name"]
    restarted = event == "SessionStart" and payload.get("source") != "compact"
    if known is None or restarted or (known.ended and event == "UserPromptSubmit"):
        known = _arrive(payload, who, known, site)
    presence.heard_from(who.session)
    if event == "PreToolUse" and command_of(payload):  # After a command that fails, no hook of ours runs.
        presence.note_deeds(who.session, Deed("worked"))
    elif event == "PostToolUse":
        _after_tool(payload, who, site)
    elif event == "SessionEnd":
        presence.save_presence(known._replace(ended=True))
        if any(deed.kind == "record" for deed in presence.deeds_of(who.session)):
            from tasuki.workflows.handoff import release_handed_on

            release_handed_on(workspace_of(site), who)


def _arrive(payload: Payload, who: Caller, known: Presence | None, site: Site) -> Presence:
    from tasuki.system.ancestors import starter_pid
    from tasuki.system.processes import birth_of

    pid, socket = starter_pid(), presence.tmux_socket()
    # Resumed from another folder, Claude Code names a transcript that does not exist.
    first = known if known and os.path.isfile(known.transcript) else None
    arrived = Presence(
        *who,
        cwd=first.cwd if first else os.path.abspath(text_at(payload, "cwd")),
        project=str(site.project),
        transcript=first.transcript if first else text_at(payload, "transcript_path"),
        since=time.time(),
        pid=pid,
        birth=birth_of(pid) if pid else None,
        pid_space=presence.pid_space(),
        tmux=socket,
        pane=os.environ.get("TMUX_PANE", "") if socket else "",
    )
    presence.save_presence(arrived)
    presence.heard_from(who.session)
    if payload["hook_event_name"] == "SessionStart":
        presence.forget_old()
    return arrived


def _after_tool(payload: Payload, who: Caller, site: Site) -> None:
    paths, command, cwd = edited_paths(payload), command_of(payload), text_at(payload, "cwd")
    if ".md" in command:
        from tasuki.base.shell_writes import written_markdown

        paths = [write.path for write in written_markdown(command, cwd)]
    worked = [Deed("worked")] if command else []
    presence.note_deeds(who.session, *worked, *(Deed("file", path) for path in paths))
    if _in_ledger(site, paths):
        from tasuki.workflows.holding import note_edit

        note_edit(workspace_of(site), who, paths, command.split("\n") if command else added_lines(payload))
    if "tasuki " in command and not output_of(payload).lstrip().startswith(("tasuki: ", "Usage: ")):
        _after_own_command(
            Step("call", "", command, tool="shell", cwd=cwd, output=output_of(payload)), who, site
        )


def _after_own_command(call: Step, who: Caller, site: Site) -> None:
    """A sandbox keeps the command itself from writing to the user's folders, but not the hook."""
    from tasuki.sessions.own_calls import own_calls, records_anything, writes

    calls = own_calls(call)
    if any(map(records_anything, calls)):
        presence.note_deeds(who.session, Deed("record"))
    if any(writes(own) or own.verb == "resume" for own in calls):
        from tasuki.workflows.holding import note_command

        note_command(workspace_of(site), who, call)


def _in_ledger(site: Site, paths: list[str]) -> bool:
    notes = {identity_of(disk_spelling(path)) for path in paths if path.lower().endswith(".md")}
    return bool(notes and notes & set(map(identity_of, site.ledger_files)))


def workspace_of(site: Site) -> "Workspace":
    from tasuki.store.workspace import Workspace

    return Workspace(site.project, site.config)
