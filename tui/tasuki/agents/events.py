"""What each hook event leads to. Most come to nothing, and those must not load the Markdown reader."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.agents import tickets
from tasuki.agents.stray_writes import stray_warning
from tasuki.agents.tracking import track, workspace_of, written_paths
from tasuki.base.errors import Refusal, explained
from tasuki.base.json_values import text_at
from tasuki.base.messages import prefer_language, t
from tasuki.clients.actor import SAFE_ID, Caller
from tasuki.clients.client import Client
from tasuki.clients.payloads import Payload, client_of, scope_of
from tasuki.lessons.firing import fire
from tasuki.lessons.places import places_of
from tasuki.sessions.live import hook_log, tracked
from tasuki.sessions.live.repeated_events import is_answered
from tasuki.sessions.own_workspace import paths_after_cd
from tasuki.store.paths import WorkspacePaths, paths_at
from tasuki.store.settings import load_user_config


class HookAnswer(NamedTuple):
    context: str = ""
    denial: str = ""


def read_payload(data: bytes) -> Payload:
    with suppress(ValueError, RecursionError):
        if isinstance(payload := json.loads(data), dict) and text_at(payload, "hook_event_name"):
            return payload
    raise Refusal("hook.bad_input")


def answer(payload: Payload, arguments: list[str]) -> HookAnswer:
    client, session = client_of(payload, arguments), text_at(payload, "session_id")
    if not (event := client.hooks.event_named(payload["hook_event_name"])):
        return HookAnswer()
    payload = payload | {"hook_event_name": event}
    config = load_user_config()
    prefer_language(config.language)
    here = paths_at(Path(os.path.abspath(text_at(payload, "cwd"))), config)
    who = Caller(client.name, session) if SAFE_ID().fullmatch(session) else None
    known = tracked.session_record(session)
    here = paths_after_cd(here, Path(known.project)) if known else here
    is_ours = keeps_memory(here)
    # The brief and the lessons are owed even if the disk is too full to keep a record.
    with _logged(payload):
        if who and is_ours and is_answered(session, payload, scope_of(arguments)):
            return HookAnswer()
        if who and event == "PreToolUse" and text_at(payload, "tool_name").startswith(tickets.OWN_TOOLS):
            tickets.issue(text_at(payload, "tool_use_id"), tickets.Ticket(who, text_at(payload, "cwd")))
        if is_ours:
            hook_log.note_run(here.project, client.name, event)
        # A session that has wandered off to another folder is still alive, and still ends.
        if who and (is_ours or known):
            own = paths_at(Path(known.project), config) if known and not is_ours else here
            track(payload, who, known, own)
    if is_ours and event == "PostToolUse":
        return HookAnswer(stray_warning(here, written_paths(payload)))
    if not is_ours or event not in ("SessionStart", "UserPromptSubmit", "PreToolUse"):
        return HookAnswer()
    if event == "SessionStart":
        return HookAnswer(_briefing(payload, who, here) + _missing_rules(client, arguments, here))
    firing = fire(here.project, payload)
    if firing is None:
        return HookAnswer()
    return HookAnswer(denial=firing.text) if firing.deny else HookAnswer(firing.text)


def keeps_memory(here: WorkspacePaths) -> bool:
    """Whether the hooks have anything to do here."""
    return here.has_memory or any(places_of(here.root, here.project, here.settings.lessons).files())


def _briefing(payload: Payload, who: Caller | None, here: WorkspacePaths) -> str:
    from tasuki.workflows.brief.byte_budget import LESSONS_ROOM
    from tasuki.workflows.brief.kept import brief_record
    from tasuki.workflows.changes.baseline import catch_up

    firing = None
    with _logged(payload):
        firing = fire(here.project, payload, LESSONS_ROOM)
    workspace = workspace_of(here)
    with _logged(payload):
        catch_up(workspace)
    return str(brief_record(workspace, who, firing.text if firing else "")["text"])


def _missing_rules(client: Client, arguments: list[str], here: WorkspacePaths) -> str:
    """A personal connection writes no rules file, which would be read where there is no memory, too."""
    if scope_of(arguments) == "project":
        return ""
    from tasuki.agents.connect.rules import has_rules

    return "" if has_rules(here.project, client) else f"\n\n{t('client.rules')}"


@contextmanager
def _logged(payload: Payload) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(Exception):
            log_fault(payload, error)


def log_fault(payload: Payload, error: BaseException) -> None:
    hook_log.note_fault(
        text_at(payload, "hook_event_name")[:40], text_at(payload, "cwd")[:1000], explained(error)
    )
