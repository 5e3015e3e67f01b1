"""What a session said that it had done. A transcript is read once, then only as it grows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.base.shell_words import simple_commands
from tasuki.base.work_names import holder_of, is_work_file
from tasuki.clients.transcript import Transcript, TranscriptStep
from tasuki.evidence.deadline import Deadline
from tasuki.sessions.attribution.excerpts import clipped_to_keep
from tasuki.sessions.transcripts.steps import StepPosition, TranscriptSteps

_ONLY_LOOKS = frozenset(
    "cat ls grep rg head tail sed awk find fd wc cd echo printf pwd date tree sort uniq cut nl jq test [ true"  # noqa: SIM905
    " stat file which less bat diff tasuki mkdir tee".split()
)
_GIT_WORK = frozenset("commit rm mv merge push rebase revert cherry-pick apply tag".split())  # noqa: SIM905
_DID = lazy(
    r"(?:しました|ました|済み?|完了|できた|した(?:$|[。（(]))|\b(?:\w{2,}ed|done|wrote|built|made|gone|now)\b",
    re.IGNORECASE,
)
_NOT_DONE = lazy(
    r"未[完着対実解]|残[っりるタ課作]|まだ|後回し|保留|あとで|次[はに回の]|予定|ません|手つかず|[?？]"
    r"|記録|メモリ|メモ[しに]|書き留|追記しました|台帳|読みました|読み込みました"
    r"|\b(?:remain\w*|pending|todo|later|next|still|not|yet|left|untouched|skip\w*|memory|ledger|noted|recorded"
    r"|open (?:items?|entries|tasks?))\b|n't\b",
    re.IGNORECASE,
)
_SETBACK = lazy(
    r"未(?:完|対応|実装|解決)|まだ|途中|失敗し|(?:でき|終わ[っり]|通[っり]|直[っり]|完了し|済ん)[てで]?い?(?:ません|な[いか])"
    r"|(?:元に|差し)戻し|\b(?:unfinished|incomplete|reverted|rolled back|unable to|not yet|still fail\w*)\b"
    r"|(?:\bnot|n't)(?: been| fully)? (?:finish\w*|done|complete\w*|work\w*|pass\w*|fix\w*)\b"
    r"|\bcould ?n[o']t\b",
    re.IGNORECASE,
)
_SENTENCE = lazy(r"(?:[^。\n.]|\.(?=\S))+")
_DECORATION = lazy(r"^[\s>#*+・-]+|\*\*|`")
_LONGEST_LINE, _LONGEST_PROMPT, _LONGEST_REPLY, _MOST_LINES = 160, 300, 4000, 8
_MOST_KEPT = 200
"""Of a session's reports, the newest; of the lines that it wrote, the first."""


class Report(NamedTuple):
    """A reply that followed work in its turn."""

    offset: int
    part: int
    time: str
    asked: str
    """What the person asked for in that turn, if that was short."""
    lines: list[str]
    setback: str
    """The sentence by which it says that the work is not finished, if any."""


class SessionDigest(NamedTuple):
    """All its text is masked."""

    reports: list[Report]
    written: list[tuple[str, str]]
    """When it added which first line to a memory file."""
    position: int = 0
    """Of the last line that was read."""
    asked: str = ""
    has_worked: bool = False


def read_on(
    transcript: Transcript, digest: SessionDigest, memory_names: set[str], deadline: Deadline
) -> Iterator[SessionDigest]:
    """The digest after each further step, so that a reader who runs out of time keeps what it has."""
    digest.reports[:] = [report for report in digest.reports if report.offset < digest.position]
    with suppress(OSError), TranscriptSteps(transcript) as log:
        for spot, step in log.after(StepPosition(digest.position)):
            deadline.left()
            asked, has_worked = digest.asked, digest.has_worked
            if transcript.is_copy(step):
                pass
            elif step.kind == "prompt":
                asked, has_worked = _request_in(step.text), False
            elif step.kind == "call":
                has_worked = has_worked or _is_work(step, memory_names)
                digest.written.extend((step.time, line) for line in _added_lines(step, memory_names))
                del digest.written[_MOST_KEPT:]
            elif step.kind == "reply" and has_worked:
                reply = clipped_to_keep(step.text, _LONGEST_REPLY)
                lines, setback = _reported_in(reply), _setback_in(reply) if asked else ""
                if lines or setback:
                    digest.reports.append(Report(*spot, step.time, asked, lines, setback))
                    del digest.reports[:-_MOST_KEPT]
            digest = digest._replace(position=spot.offset, asked=asked, has_worked=has_worked)
            yield digest


def _is_memory(path: str, memory_names: set[str]) -> bool:
    file = Path(path)
    if file.name in memory_names:
        return True
    return file.suffix == ".md" and ("/memory/" in path or is_work_file(file.stem, holder_of(file.parent)))


def _is_work(call: TranscriptStep, memory_names: set[str]) -> bool:
    """Reading is none, and neither is keeping the memory files."""
    if call.ok is False:
        return False
    if call.edits:
        return not all(_is_memory(edit.path, memory_names) for edit in call.edits)
    for program, *words in (one.called for one in simple_commands(call.text) if call.tool == "shell"):
        if program == "git":
            if not _GIT_WORK.isdisjoint(words[:3]):
                return True
        elif program and program not in _ONLY_LOOKS and not any(_is_memory(w, memory_names) for w in words):
            return True
    return False


def _added_lines(call: TranscriptStep, memory_names: set[str]) -> Iterator[str]:
    lines: list[str] = []
    for edit in (edit for edit in call.edits if _is_memory(edit.path, memory_names)):
        for hunk in edit.hunks:
            before = set(hunk.before)
            lines += (
                line for line in hunk.after if line not in before and re.match(r"#|\s*[-*] \[ \]", line)
            )
    is_adding = call.tool.endswith("memory_add") or (
        call.tool == "shell"
        and ("tasuki add" in call.text or any(name in call.text for name in memory_names))
    )
    if is_adding and (call.tool != "shell" or "tasuki add" in call.text or ">" in call.text):
        lines.append(call.text)
    return (clipped_to_keep(line, _LONGEST_PROMPT) for line in lines[:50])


def _request_in(prompt: str) -> str:
    sentences = (
        _SENTENCE().findall(clipped_to_keep(prompt, _LONGEST_PROMPT))
        if len(prompt) <= _LONGEST_PROMPT
        else []
    )
    return " ".join(sentence for sentence in sentences if not _NOT_DONE().search(sentence))


def _reported_in(reply: str) -> list[str]:
    """The sentences that tell of something done, except those under a lead such as "Still open:"."""
    sentences: list[str] = []
    is_under_lead = False
    for line in reply.split("\n"):
        if line.startswith("#") or line.rstrip("* ").endswith((":", "：")):
            is_under_lead = bool(_NOT_DONE().search(line))
        elif line[:1].isalnum() and not line[0].isdigit():
            is_under_lead = False
        sentences += [] if is_under_lead else _SENTENCE().findall(line)
    found = [
        sentence for sentence in sentences if _DID().search(sentence) and not _NOT_DONE().search(sentence)
    ]
    return list(map(_as_quoted, found[:_MOST_LINES]))


def _setback_in(reply: str) -> str:
    return next(map(_as_quoted, filter(_SETBACK().search, _SENTENCE().findall(reply))), "")


def _as_quoted(sentence: str) -> str:
    return _DECORATION().sub("", sentence).strip()[:_LONGEST_LINE]
