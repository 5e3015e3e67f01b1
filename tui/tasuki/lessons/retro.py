"""Evidence from recent sessions, as a prompt that asks for candidates and applies nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tasuki.base.messages import LANGUAGES, t, t_in
from tasuki.base.patterns import lazy
from tasuki.base.progress import ProgressWatch
from tasuki.base.secrets import mask
from tasuki.base.shell_words import simple_commands
from tasuki.base.text import fold, one_line, printable
from tasuki.clients.transcript import TranscriptStep
from tasuki.lessons.log import log_path, read_log
from tasuki.lessons.records import read_lessons
from tasuki.sessions.project import project_of
from tasuki.sessions.transcripts.files import user_folders
from tasuki.sessions.transcripts.recent import PastSession, recent_sessions, recent_steps
from tasuki.store.workspace import Workspace

SPANS = ("5", "10", "20", "50")
MOST_SHOWN = 40

_CORRECTION = lazy(
    r"^\W*(?:いや|いえ|ちが[うい]|待って|まって|すとっぷ|だめ|no(?:pe)?\s*(?:[,.!—-]|$)|wait\b|actually\b"
    r"|stop(?:[,.!]|$| \w+ing\b)|don['’]?t\b(?! worry)"
    r"|do not\b|never\b(?! mind)|why did you|undo that|revert that)"
    r"|違う(?:[。、!よ\s]|$)|違います|間違(?:って|えて|いです)|じゃなく|ではなく|やり直し|やめて|勝手に"
    r"|ないで(?:[。、!\s]|$|くだ|ほし|欲し|って|と)|(?:前|さっき|何度|何回)に?も言|言った(?:よ|のに|はず|でしょ)|元に戻して"
    r"|\b(?:i (?:already )?(?:told you|said)|that['’]?s (?:wrong|not)|that is (?:wrong|not)|not what i"
    r"|you (?:forgot|missed|broke|ignored|should(?:n['’]t| not)? have)|instead of|please don['’]?t)\b"
    r"|\binstead\W*$"
)
# "Don't use mocks" in a first prompt is an instruction. These correct something wherever they stand.
_REBUKE = lazy(r"\W*(?:いや[、,]|違う[。、!]|no[,.!]|i (?:already )?told you)|.*(?:前|何度)に?も言")
_INTERRUPTED = "[Request interrupted by user"
_REJECTED = lazy(r"The user doesn't want to proceed(?:.*?the user said:\s*(.+))?", re.DOTALL)
# These say "no" by their exit code, which is an answer and not a failure.
_ASKING = {"grep", "rg", "diff", "test", "[", "which", "cmp", "pgrep"}


class Correction(NamedTuple):
    session: str
    client: str
    time: str
    text: str
    after: str
    """What the agent had done last."""


class Failure(NamedTuple):
    command: str
    times: int
    sessions: list[str]
    output: str


class FiredLesson(NamedTuple):
    id: str
    title: str | None
    """None if the lesson is gone."""
    times: int
    sessions: list[str]


class Retro(NamedTuple):
    sessions: list[PastSession]
    corrections: list[Correction]
    failures: list[Failure]
    fired: list[FiredLesson]

    def record(self) -> dict[str, object]:
        return {
            "sessions": [
                {"client": s.client, "session_id": s.id, "last": s.last or None} for s in self.sessions
            ],
            "corrections": [one._asdict() for one in self.corrections],
            "failing_commands": [one._asdict() for one in self.failures],
            "lessons_fired": [one._asdict() for one in self.fired],
            "prompt": self.prompt() if self.sessions else None,
        }

    def prompt(self) -> str:
        sections = {
            t("retro.corrections"): list(map(_correction_text, self.corrections)),
            t("retro.failures"): list(map(_failure_text, self.failures)),
            t("retro.fired"): [f"{one.title or one.id}\n  {_tally(one)}" for one in self.fired],
        }
        parts = [t("retro.ask", count=len(self.sessions))]
        for heading, items in sections.items():
            shown = items[:MOST_SHOWN]
            if len(items) > MOST_SHOWN:
                shown.append(t("retro.more", count=len(items) - MOST_SHOWN))
            lines = (f"- {item}" for item in shown or [t("retro.none")])
            parts.append("\n".join([f"## {heading}", "", *lines]))
        return "\n\n".join(parts)


def _correction_text(correction: Correction) -> str:
    where = f"{correction.client} {correction.session}"
    if correction.time:
        where += f" {datetime.fromisoformat(correction.time).astimezone():%Y-%m-%d %H:%M}"
    text = f"“{correction.text}”\n  {where}"
    return f"{text}\n  {t('retro.after', call=correction.after)}" if correction.after else text


def _failure_text(failure: Failure) -> str:
    text = f"“{failure.command}”\n  {_tally(failure)}"
    return f"{text}\n  “{failure.output}”" if failure.output else text


def _tally(item: Failure | FiredLesson) -> str:
    return t("retro.tally", count=item.times, sessions=", ".join(item.sessions))


def _quote(text: str, length: int) -> str:
    """Masked before it is cut: half a key would no longer be recognised."""
    line = printable(one_line(mask(text)))
    return line if len(line) <= length else f"{line[:length]}..."


def retro(workspace: Workspace, count: int) -> Retro:
    sessions = recent_sessions(project_of(workspace), user_folders(), count, ProgressWatch())
    corrections = []
    failed: dict[str, list[tuple[str, str]]] = {}  # By command, each failure's session and output.
    last_call: dict[str, str] = {}
    interrupted: set[str] = set()
    begun: set[str] = set()
    for session, transcript, step in recent_steps(sessions, ProgressWatch()):
        said = ""
        if step.kind == "call":
            last_call[session.id] = f"{step.tool} {step.subject}".removeprefix("shell ")
            if rejected := step.ok is False and _REJECTED().match(step.output):
                said = rejected[1] or ""
            elif _has_failed(step):
                failed.setdefault(" ".join(step.text.split()), []).append((session.id, step.output))
        elif transcript.agent_id:
            continue  # A subagent's prompts come from its parent, not from the user.
        elif step.text.startswith(_INTERRUPTED):
            interrupted.add(session.id)
        elif session.id in interrupted or _corrects(step.text, is_first=session.id not in begun):
            said = step.text
            interrupted.discard(session.id)
        begun.add(session.id)
        if said:
            after = _quote(last_call.get(session.id, ""), 120)
            corrections.append(Correction(session.id, session.client, step.time, _quote(said, 300), after))
    failures = [
        Failure(_quote(command, 200), len(runs), list(dict(runs)), _quote(_ending(runs[-1][1]), 200))
        for command, runs in failed.items()
        if len(runs) > 1
    ]
    corrections.sort(key=lambda one: one.time, reverse=True)
    failures.sort(key=lambda one: -one.times)
    return Retro(sessions, corrections, failures, list(_fired(workspace, {one.id for one in sessions})))


def _corrects(prompt: str, *, is_first: bool) -> bool:
    words = fold(prompt[:400])
    return bool(_REBUKE().match(words) if is_first else _CORRECTION().search(words))


def _has_failed(call: TranscriptStep) -> bool:
    if call.tool != "shell" or call.ok is not False:
        return False
    is_held = any(t_in(code, "lessons.stopped")[:25] in call.output for code in LANGUAGES)
    return not is_held and not any(one.called[0] in _ASKING for one in simple_commands(call.text)[-1:])


def _ending(output: str) -> str:
    return "\n".join(mask(output).strip().split("\n")[-2:])


def _fired(workspace: Workspace, sessions: set[str]) -> Iterator[FiredLesson]:
    firings = [one for one in read_log(log_path(workspace.root)).firings if one.session in sessions]
    titles = {one.id: _quote(one.title, 120) for one in read_lessons(workspace).lessons} if firings else {}
    for lesson, times in Counter(one.lesson for one in firings).most_common():
        where = dict.fromkeys(one.session for one in firings if one.lesson == lesson)
        yield FiredLesson(lesson, titles.get(lesson), times, list(where))
