"""Codex's rollouts, in the paginated format and the legacy one."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from tasuki.base.json_values import JsonObject, as_dict, as_json, as_list, as_text, parse_object
from tasuki.base.patterns import lazy
from tasuki.clients.codex import ARCHIVE
from tasuki.clients.transcript import (
    EditHunk,
    FileEdit,
    StepKind,
    Transcript,
    TranscriptStep,
    hunk_of,
    lines_of,
    time_of,
)

_MESSAGES: dict[str, StepKind] = {
    "UserMessage": "prompt",
    "user_message": "prompt",
    "AgentMessage": "reply",
    "agent_message": "reply",
    "HookPrompt": "note",
}
_SHELLS = ("exec_command", "shell", "shell_command")
_FAILED = lazy(
    r"""^(?:Process exited with code|Exit code:) -?[1-9]|"exit_code": ?-?[1-9]"""
    r"|\A(?:Script failed|apply_patch verification failed|exec_command failed|aborted|.{0,40}rejected)",
    re.MULTILINE,
)
_SCRIPT_COMMAND = lazy(r"""\bcmd"?\s*:\s*("(?:[^"\\]|\\.)*+")""")


def files(home: Path) -> Iterator[Path]:
    for folder in ("sessions", ARCHIVE):
        for path in (home / folder).rglob("rollout-*.jsonl*"):
            if path.suffix == ".jsonl" or (path.suffix == ".zst" and not path.with_suffix("").exists()):
                yield path


def describe(path: Path, records: Iterable[JsonObject]) -> Transcript | None:
    for record in records:
        if record.get("type") == "session_meta":
            meta = as_dict(record.get("payload"))
            thread = as_text(meta.get("id"))
            session = as_text(meta.get("session_id")) or thread
            agent = "" if thread == session else thread
            cwd, mode = as_text(meta.get("cwd")), as_text(meta.get("history_mode"))
            return Transcript(str(path), "codex", session, agent, cwd, time_of(record), mode)
    return None


def call_needles(transcript: Transcript) -> tuple[bytes, ...]:
    needles = (b'"item_completed"', b'"call_id"')
    return needles[:1] if transcript.dialect == "paginated" else needles


def steps(record: JsonObject, transcript: Transcript) -> Iterator[TranscriptStep]:
    payload, kind = as_dict(record.get("payload")), record.get("type")
    blank = TranscriptStep("call", time_of(record), "", as_text(payload.get("call_id")), cwd=transcript.cwd)
    step = None
    if kind == "event_msg":
        item = as_dict(payload.get("item")) if payload.get("type") == "item_completed" else payload
        step = _event(item, blank._replace(call_id=blank.call_id or as_text(item.get("id"))))
    elif kind == "response_item":
        step = _model_facing(payload, blank, transcript.dialect == "paginated")
    elif kind == "compacted" and (summary := as_text(payload.get("message"))):
        step = TranscriptStep("note", blank.time, summary)
    if step:
        yield step


def _event(item: JsonObject, call: TranscriptStep) -> TranscriptStep | None:
    kind = as_text(item.get("type"))
    completed = item.get("status", "completed") == "completed"
    if kind in _MESSAGES:
        text = as_text(item.get("content") or item.get("message") or item.get("fragments")).strip()
        return TranscriptStep(_MESSAGES[kind], call.time, text) if text else None
    if kind in ("FileChange", "patch_apply_end"):
        changes = as_dict(item.get("changes")).items()
        edits = tuple(_edit(call.cwd, as_text(path), as_dict(change)) for path, change in changes)
        return call._replace(
            tool="apply_patch",
            subject=" ".join(edit.path for edit in edits),
            edits=edits,
            output=as_text(item.get("stdout")) + as_text(item.get("stderr")),
            ok=completed and item.get("success", True) is True,
        )
    if kind == "CommandExecution":
        folder = as_text(item.get("cwd"))
        folder = unquote(folder.removeprefix("file://")) if folder.startswith("file://") else folder
        return _shell(call, item.get("command"), folder)._replace(
            output=as_text(item.get("aggregated_output")), ok=completed and not item.get("exit_code")
        )
    if kind in ("McpToolCall", "mcp_tool_call_end"):
        asked, outcome = as_dict(item.get("invocation")) or item, as_dict(item.get("result"))
        result = as_dict(outcome.get("Ok")) or outcome
        return call._replace(
            tool=f"mcp__{as_text(asked.get('server'))}__{as_text(asked.get('tool'))}",
            text=as_json(asked.get("arguments")),
            output=as_text(result.get("content")) or as_json(result.get("structuredContent") or outcome),
            ok=completed and "Err" not in outcome and not result.get("isError"),
        )
    return None


def _edit(cwd: str, path: str, change: JsonObject) -> FileEdit:
    path, content = (
        os.path.join(cwd, as_text(change.get("move_path")) or path),
        lines_of(change.get("content")),
    )
    if change.get("type") == "add":
        return FileEdit(path, [EditHunk([], content)], "created")
    if change.get("type") == "delete":
        return FileEdit(path, [EditHunk(content, [])])
    parts = re.split(r"^@@.*\n", as_text(change.get("unified_diff")), flags=re.MULTILINE)[1:]
    return FileEdit(path, [hunk_of(lines_of(part.removesuffix("\n"))) for part in parts])


def _shell(call: TranscriptStep, command: object, folder: str) -> TranscriptStep:
    parts = [as_text(part) for part in as_list(command)]
    script = (
        parts[2] if len(parts) == 3 and parts[1] in ("-c", "-lc") else as_text(command) or shlex.join(parts)
    )
    cwd = os.path.join(call.cwd, folder) if folder else call.cwd
    return call._replace(tool="shell", text=script, subject=script, cwd=cwd)


def _model_facing(item: JsonObject, call: TranscriptStep, paginated: bool) -> TranscriptStep | None:
    """Only the calls that no event repeats. A patch is taken from its event, which a failed one lacks."""
    kind, name = item.get("type"), as_text(item.get("name"))
    if kind in ("function_call_output", "custom_tool_call_output"):
        output = as_text(item.get("output"))
        return call._replace(kind="result", output=output, ok=not _FAILED().search(output[:300]))
    if kind not in ("function_call", "custom_tool_call") or name == "apply_patch":
        return None
    given = as_text(item.get("arguments") or item.get("input"))
    if (as_text(item.get("namespace")) or name).startswith("mcp__"):
        return None
    if name in _SHELLS or name == "exec":
        if paginated:
            return None
        if name == "exec":
            scripts = [
                as_text(parse_object(f'{{"a":{text}}}').get("a")) for text in _SCRIPT_COMMAND().findall(given)
            ]
            return _shell(call, "\n".join(scripts), "") if scripts else None
        arguments = parse_object(given)
        return _shell(
            call, arguments.get("cmd") or arguments.get("command"), as_text(arguments.get("workdir"))
        )
    return call._replace(tool=name, text=given, subject=given)


def joined(call: TranscriptStep, result: TranscriptStep) -> TranscriptStep:
    return call._replace(output=result.output, ok=result.ok)
