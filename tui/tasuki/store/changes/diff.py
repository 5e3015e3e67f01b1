"""A plan as a unified diff. The hunks are known, so no file is compared with another."""

from collections.abc import Iterator
from typing import NamedTuple

from tasuki.base.secrets import mask
from tasuki.markdown.source import line_end, line_start, unix_lines
from tasuki.store.plan import Plan, PlanStep
from tasuki.store.workspace import Workspace

_CONTEXT = 2


class DiffEdit(NamedTuple):
    line: int
    offset: int
    """Where that line starts in the text."""
    old: list[str]
    new: list[str]


def diff_of(workspace: Workspace, plan: Plan) -> str:
    """For showing: secrets are masked, and the text is Unicode with `\\n` whatever the file has."""
    lines = []
    for step in plan.steps:
        name = workspace.name_of(step.change.path)
        lines.append("--- /dev/null\n" if step.base is None else f"--- a/{name}\n")
        lines.append("+++ /dev/null\n" if step.change.after is None else f"+++ b/{name}\n")
        lines += _file_diff(step)
    return mask(
        "".join(line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines)
    )


def _text(step: PlanStep, data: bytes) -> str:
    # To git, a UTF-8 file's BOM is part of its first line.
    return unix_lines(data.decode()) if step.change.codec == "utf_8" else step.change.text(data)


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole] + ([rest] if rest else [])


def _edits(step: PlanStep) -> Iterator[DiffEdit]:
    base, hunks = step.base or b"", step.change.hunks
    starts = [0, *(hunk.at + len(hunk.old) for hunk in hunks)]
    ends = [*(hunk.at for hunk in hunks), len(base)]
    line, offset, old, new = 0, 0, "", ""
    for start, end, hunk in zip(starts, ends, [*hunks, None], strict=True):
        between = _text(step, base[start:end])
        # A hunk may begin or end within a line, where a file has no last line end.
        first, last = between.find("\n") + 1, between.rfind("\n") + 1
        if first or hunk is None:
            first = first or len(between)
            yield _trimmed(
                DiffEdit(line, offset, _lines(old + between[:first]), _lines(new + between[:first]))
            )
            line += old.count("\n") + between.count("\n")
            offset += len(old) + last
            old, new, between = "", "", between[last:]
        if hunk:
            old, new = old + between + _text(step, hunk.old), new + between + _text(step, hunk.new)


def _shared(old: list[str], new: list[str]) -> int:
    """How many lines they begin with in common."""
    differences = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differences, min(len(old), len(new)))


def _trimmed(edit: DiffEdit) -> DiffEdit:
    tail = _shared(edit.old[::-1], edit.new[::-1])
    old, new = edit.old[: len(edit.old) - tail], edit.new[: len(edit.new) - tail]
    head = _shared(old, new)
    return DiffEdit(edit.line + head, edit.offset + sum(map(len, old[:head])), old[head:], new[head:])


def _lines_before(text: str, end: int, count: int) -> list[str]:
    start = end
    for _ in range(count):
        start = line_start(text, start - 1)
    return _lines(text[start:end])


def _lines_from(text: str, start: int, count: int) -> list[str]:
    end = start
    for _ in range(count):
        end = line_end(text, end) + 1
    return _lines(text[start:end])


def _file_diff(step: PlanStep) -> Iterator[str]:
    text = _text(step, step.base or b"")
    edits = [edit for edit in _edits(step) if edit.old or edit.new]
    body: list[str] = []
    first = shift = 0
    for index, (at, offset, old, new) in enumerate(edits):
        if not body:
            first = max(0, at - _CONTEXT)
            body = [f" {line}" for line in _lines_before(text, offset, at - first)]
        body += [*(f"-{line}" for line in old), *(f"+{line}" for line in new)]
        end = at + len(old)
        following = edits[index + 1].line if index + 1 < len(edits) else None
        joined = following is not None and following - end <= 2 * _CONTEXT
        count = following - end if following is not None and joined else _CONTEXT
        body += [f" {line}" for line in _lines_from(text, offset + sum(map(len, old)), count)]
        if not joined:
            removed = sum(line[0] != "+" for line in body)
            added = sum(line[0] != "-" for line in body)
            yield f"@@ -{first + bool(removed)},{removed} +{first + shift + bool(added)},{added} @@\n"
            yield from body
            shift += added - removed
            body = []
