"""What each hook event leads to. Most come to nothing, and those must not load the Markdown reader."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tasuki.agents import tickets
from tasuki.agents.faults import explained
from tasuki.agents.payloads import (
    Payload,
    added_lines,
    client_of,
    command_of,
    edited_paths,
    output_of,
    text_at,
)
from tasuki.base.errors import Refusal
from tasuki.base.messages import prefer_language
from tasuki.lessons.firing import fire
from tasuki.lessons.places import places_of
from tasuki.sessions import hooks, presence
from tasuki.sessions.presence import Caller, Deed, Presence
from tasuki.store.settings import load_user_config
from tasuki.store.site import Site, site_at
from tasuki.system.client_folders import auto_memory_folder

if TYPE_CHECKING:
    from tasuki.store.workspace import Workspace


class Answer(NamedTuple):
    context: str = ""
    denial: str = ""


def read_payload(data: bytes) -> Payload:
    with suppress(ValueError, RecursionError):
        if isinstance(payload := json.loads(data), dict) and text_at(payload, "hook_event_name"):
            return payload
    raise Refusal("hook.bad_input")


def answer(payload: Payload, arguments: list[str]) -> Answer:
    event, session = payload["hook_event_name"], text_at(payload, "session_id")
    if event not in hooks.EVENTS:
        return Answer()
    config = load_user_config()
    prefer_language(config.language)
    site = site_at(Path(os.path.abspath(text_at(payload, "cwd"))), config)
    client = client_of(payload, arguments)
    who = Caller(client, session) if presence.SAFE_ID.fullmatch(session) else None
    is_ours = site.has_memory or _has_lessons(site)
    # The brief and the lessons are owed even if the disk is too full to keep a record.
    with _logged(payload):
        if who and event == "PreToolUse" and text_at(payload, "tool_name").startswith(tickets.OWN_TOOLS):
            tickets.issue(text_at(payload, "tool_use_id"), tickets.Ticket(who, text_at(payload, "cwd")))
        known = presence.presence_of(session)
        if is_ours:
            hooks.note_run(site.project, client, event)
        # A session that has wandered off to another folder is still alive, and still ends.
        if who and (is_ours or known):
            _track(
                payload, who, known, site_at(Path(known.project), config) if known and not is_ours else site
            )
    if not is_ours or event not in ("SessionStart", "UserPromptSubmit", "PreToolUse"):
        return Answer()
    if event == "SessionStart":
        return Answer(_briefing(payload, who, site))
    firing = fire(site.project, payload)
    return Answer() if firing is None else Answer(denial=firing.text) if firing.deny else Answer(firing.text)


def _has_lessons(site: Site) -> bool:
    folder = site.root / site.settings.lessons
    return any(places_of([site.root, site.project], folder, auto_memory_folder(site.project)).files())


def _briefing(payload: Payload, who: Caller | None, site: Site) -> str:
    from tasuki.workflows.brief import LESSONS_ROOM, brief

    firing = None
    with _logged(payload):
        firing = fire(site.project, payload, LESSONS_ROOM)
    return brief(_workspace(site), who, firing.text if firing else "").text


def _track(payload: Payload, who: Caller, known: Presence | None, site: Site) -> None:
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

            release_handed_on(_workspace(site), who)


def _arrive(payload: Payload, who: Caller, known: Presence | None, site: Site) -> Presence:
    from tasuki.system.ancestors import starter_pid
    from tasuki.system.processes import birth_of

    pid, socket = starter_pid(), os.environ.get("TMUX", "").rsplit(",", 2)[0]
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
        tmux=socket,
        pane=os.environ.get("TMUX_PANE", "") if socket else "",
    )
    presence.save_presence(arrived)
    presence.heard_from(who.session)
    if payload["hook_event_name"] == "SessionStart":
        presence.forget_old()
    return arrived


def _after_tool(payload: Payload, who: Caller, site: Site) -> None:
    paths, command = edited_paths(payload), command_of(payload)
    presence.note_deeds(who.session, *([Deed("worked")] if command else [Deed("file", p) for p in paths]))
    if "tasuki " in command or (".md" in command and any(sign in command for sign in (">", "tee ", " -i"))):
        from tasuki.workflows.holding import note_command

        note_command(_workspace(site), who, command, output_of(payload), text_at(payload, "cwd"))
    elif _in_ledger(site, paths):
        from tasuki.workflows.holding import note_edit

        note_edit(_workspace(site), who, paths, added_lines(payload))


def _in_ledger(site: Site, paths: list[str]) -> bool:
    notes = {os.path.realpath(path) for path in paths if path.lower().endswith(".md")}
    return bool(notes and notes & set(map(os.path.realpath, site.ledger_files)))


def _workspace(site: Site) -> "Workspace":
    from tasuki.store.workspace import Workspace

    return Workspace(site.project, site.config)


@contextmanager
def _logged(payload: Payload) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(Exception):
            log_fault(payload, error)


def log_fault(payload: Payload, error: BaseException) -> None:
    from tasuki.base.secrets import mask

    message = explained(error)
    hooks.note_fault(text_at(payload, "hook_event_name")[:40], text_at(payload, "cwd")[:1000], mask(message))
