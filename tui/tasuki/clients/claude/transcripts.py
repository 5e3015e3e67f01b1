"""Claude Code's transcripts."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tasuki.base.json_values import JsonObject, as_dict, as_json, as_list, as_text
from tasuki.base.patterns import lazy
from tasuki.clients.transcript import (
    EditHunk,
    FileEdit,
    Transcript,
    TranscriptStep,
    hunk_of,
    lines_of,
    time_of,
)

_NOT_TYPED = lazy(r"\s*<(?:local-command-|system-reminder|task-notification|ide_|bash-std)")
_COMMAND_PART = lazy(r"<command-(?:name|args)>(.*?)</command-", re.DOTALL)
_SUBJECTS = ("file_path", "command", "pattern", "url", "query", "description", "title")


def files(home: Path) -> Iterator[Path]:
    # Folder names are lossy slugs that projects share, so they say nothing about whose a file is.
    yield from home.glob("projects/*/*.jsonl")
    yield from home.glob("projects/*/*/subagents/**/agent-*.jsonl")


def describe(path: Path, records: Iterable[JsonObject]) -> Transcript | None:
    born = ""
    for record in records:
        born = born or time_of(record)
        if cwd := as_text(record.get("cwd")):
            agent = path.stem.removeprefix("agent-") if path.stem.startswith("agent-") else ""
            session = as_text(record.get("sessionId")) if agent else path.stem
            return Transcript(str(path), "claude", session, agent, cwd, born)
    return None


def call_needles(transcript: Transcript) -> tuple[bytes, ...]:
    return (b'"tool_use"',)


def steps(record: JsonObject, transcript: Transcript) -> Iterator[TranscriptStep]:
    role = record.get("type")
    if role not in ("user", "assistant"):
        return
    time, content = time_of(record), as_dict(record.get("message")).get("content")
    for block in map(
        as_dict, [{"type": "text", "text": content}] if isinstance(content, str) else as_list(content)
    ):
        kind = block.get("type")
        if kind == "text" and (text := as_text(block.get("text")).strip()):
            yield (
                TranscriptStep("reply", time, text) if role == "assistant" else _from_user(record, time, text)
            )
        elif kind == "tool_use" and role == "assistant":
            yield _call(block, time, as_text(record.get("cwd")) or transcript.cwd, "forkedFrom" in record)
        elif kind == "tool_result":
            details = as_dict(record.get("toolUseResult"))
            yield TranscriptStep(
                "result",
                time,
                "",
                as_text(block.get("tool_use_id")),
                edits=_applied(details),
                output=as_text(block.get("content")),
                ok=not (block.get("is_error") or details.get("interrupted")),
            )


def _from_user(record: JsonObject, time: str, text: str) -> TranscriptStep:
    if record.get("isMeta") or record.get("isCompactSummary") or _NOT_TYPED().match(text):
        return TranscriptStep("note", time, text)
    if text.startswith("<command-"):
        text = " ".join(_COMMAND_PART().findall(text)).strip() or text
    return TranscriptStep("prompt", time, text)


def _call(block: JsonObject, time: str, cwd: str, copied: bool) -> TranscriptStep:
    tool, given = as_text(block.get("name")), as_dict(block.get("input"))
    subject = next(filter(None, (as_text(given.get(key)) for key in _SUBJECTS)), "")
    call = TranscriptStep("call", time, "", as_text(block.get("id")), tool, subject, cwd, copied=copied)
    path = os.path.join(cwd, subject)
    if tool == "Bash":
        return call._replace(tool="shell", text=subject)
    if tool == "Write":
        return call._replace(
            edits=(FileEdit(path, [EditHunk([], lines_of(given.get("content")))], "replaced"),)
        )
    if tool in ("Edit", "MultiEdit"):
        parts = map(as_dict, as_list(given.get("edits")) or [given])
        hunks = [
            EditHunk(lines_of(part.get("old_string")), lines_of(part.get("new_string"))) for part in parts
        ]
        return call._replace(edits=(FileEdit(path, hunks),))
    return call._replace(text=as_json(given))


def _applied(details: JsonObject) -> tuple[FileEdit, ...]:
    """What the edit really did. A subagent's records do not say."""
    original = details.get("originalFile")
    if details.get("type") == "create" and "content" in details:
        return (FileEdit("", [EditHunk([], lines_of(details["content"]))], "created"),)
    old, hunks = lines_of(original), []
    for part in map(as_dict, as_list(details.get("structuredPatch"))):
        start = part.get("oldStart")
        # The heading above a hunk says which entry it is in.
        earlier = old[: max(start - 1, 0)] if isinstance(start, int) else []
        above = next(([line] for line in reversed(earlier) if line.startswith("#")), [])
        hunks.append(hunk_of(map(as_text, as_list(part.get("lines"))), above))
    if not hunks and isinstance(original, str) and "content" in details:
        hunks = [EditHunk(old, lines_of(details["content"]))]
    return (FileEdit("", hunks, original=as_text(original)),) if hunks else ()


def joined(call: TranscriptStep, result: TranscriptStep) -> TranscriptStep:
    edits = call.edits
    if edits and result.edits:
        edits = (result.edits[0]._replace(path=edits[0].path),)
    elif edits and edits[0].whole and result.output.startswith("File created"):
        edits = (edits[0]._replace(whole="created"),)
    return call._replace(edits=edits, output=result.output, ok=result.ok)
