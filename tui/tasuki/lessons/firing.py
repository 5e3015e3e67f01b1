"""Which lessons fire on a hook's event, and what the agent is told. This never grants a permission."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.json_values import text_at
from tasuki.base.messages import MessageKey, prefer_language, t
from tasuki.clients.payloads import Payload
from tasuki.lessons.events import Scene, scenes_of
from tasuki.lessons.matching import lesson_matcher
from tasuki.lessons.table import Rule, RuleTable, load_table
from tasuki.lessons.wires import TABLE

_SHORTEST_TEXT = 120
_CONTEXT_LOST = ("compact", "clear")


class Firing(NamedTuple):
    text: str
    """Masked."""
    deny: bool
    """Deny the call with `text` as the reason. Otherwise `text` is context."""


def fire(project: Path, payload: Payload, room: int = 8000) -> Firing | None:
    """Answer SessionStart, UserPromptSubmit or PreToolUse in at most `room` bytes, and log what fires."""
    if not (scenes := scenes_of(project, payload)):
        return None
    table = _watched_table(project)
    rules, session = matching(table.rules, scenes), text_at(payload, "session_id")
    # A subagent has its own context, and has not read what its parent was told.
    reader = f"{session} {text_at(payload, 'agent_id')}".strip()
    if payload.get("source") in _CONTEXT_LOST:
        _forget(table, reader)
    stopping = [rule for rule in rules if TABLE[rule.wire].stops]
    if stopping and session:
        # If it cannot be noted that the call was denied, every retry would be denied too.
        with suppress(Refusal):
            if text := _stop(table, stopping, room, session, reader):
                return Firing(text, deny=True)
            rules = [rule for rule in rules if rule not in stopping]
    text = _tell(table, rules, room, session)
    return Firing(text, deny=False) if text else None


def recall(project: Path, wire: str, session: str = "", room: int = 3000, *, log: bool = True) -> str:
    """The lessons of a wire that needs no match, such as `wrap-up`."""
    table = _watched_table(project) if log else load_table(project)
    rules = matching(table.rules, [(wire, "")])
    return _tell(table, rules, room, session) if log else worded(rules, "lessons.told", room)[0]


def matching(rules: list[Rule], scenes: list[Scene]) -> list[Rule]:
    found: dict[str, Rule] = {}
    for wire, subject in scenes:
        fits, always = lesson_matcher(wire, subject), not TABLE[wire].needs_match
        found |= {r.id: r for r in rules if r.wire == wire and (always or fits(r.patterns))}
    return list(found.values())


def _watched_table(project: Path) -> RuleTable:
    table = load_table(project)
    if table.language:
        prefer_language(table.language)
    if table.has_files and (table.is_new or not table.log.exists()):
        _note(table, [], "")
    return table


def _note(table: RuleTable, rules: list[Rule], session: str) -> None:
    from tasuki.lessons.log import note, watch_key

    with suppress(Refusal):  # A lesson is worth more than the record of it.
        present = (watch_key(rule.id, rule.wire, rule.patterns) for rule in table.rules)
        note(table.log, present, [(rule.id, rule.wire) for rule in rules], session)


def _forget(table: RuleTable, reader: str) -> None:
    from tasuki.lessons.log import forget_stops

    with suppress(Refusal):
        forget_stops(table.log, reader)


def _stop(table: RuleTable, rules: list[Rule], room: int, session: str, reader: str) -> str:
    from tasuki.lessons.log import note, read_log

    known = read_log(table.log).stopped.get(reader, ())
    if not (due := [(rule.id, rule.wire) for rule in rules if rule.id not in known]):
        return ""
    # All count as told, even those that the room leaves out: the retry must go through.
    ids = note(table.log, (), due, session, once=reader)
    return worded([rule for rule in rules if rule.id in ids], "lessons.stopped", room)[0]


def _tell(table: RuleTable, rules: list[Rule], room: int, session: str) -> str:
    text, told = worded(rules, "lessons.told", room)
    if told:
        _note(table, told, session)
    return text


def worded(rules: list[Rule], opening: MessageKey, room: int) -> tuple[str, list[Rule]]:
    """The text, and the lessons that it had room for. A long one gives way, since its file is named."""
    if not rules:
        return "", []
    from tasuki.base.text import printable

    parts = [t(opening)]
    left = room - _size(parts[0]) - _size(t("lessons.more", count=len(rules))) - 2
    for number, rule in enumerate(rules):
        scene = t("lessons.scene", trigger=rule.trigger) if rule.trigger else ""
        head = printable("\n".join(filter(None, [f"## {rule.title}", scene, f"({rule.file})"])))
        share = min(left, max(left // (len(rules) - number), _size(head) + _SHORTEST_TEXT)) - 2
        if share < min(_size(head), _SHORTEST_TEXT):
            break
        parts.append(_cut(f"{head}\n{printable(rule.text)}".rstrip(), share))
        left -= _size(parts[-1]) + 2
    told = rules[: len(parts) - 1]
    if len(told) < len(rules):
        parts.append(t("lessons.more", count=len(rules) - len(told)))
    return _cut("\n\n".join(parts), room), told


def _size(text: str) -> int:
    return len(text.encode())


def _cut(text: str, room: int) -> str:
    if _size(text) <= room:
        return text
    return text.encode()[: room - 3].decode(errors="ignore") + "..." if room > 3 else ""
