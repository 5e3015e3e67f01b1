"""A plan as a unified diff. The hunks are known, so no file is compared with another."""

from collections.abc import Iterator

from tasuki.base.secrets import mask
from tasuki.base.text import shared_length
from tasuki.store.plan import Plan, Step
from tasuki.store.workspace import Workspace

_CONTEXT = 2


def diff_of(workspace: Workspace, plan: Plan) -> str:
    lines = []
    for step in plan.steps:
        name = workspace.name_of(step.change.path)
        lines.append("--- /dev/null" if step.base is None else f"--- a/{name}")
        lines.append("+++ /dev/null" if step.change.after is None else f"+++ b/{name}")
        lines += _file_diff(step)
    return mask("".join(f"{line}\n" for line in lines))


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _edits(step: Step) -> Iterator[tuple[int, list[str], list[str]]]:
    """For each hunk: the index of its first line, its old lines and its new ones."""
    change, base = step.change, step.base or b""
    line = position = 0
    for hunk in change.hunks:
        skipped = change.text(base[position : hunk.at])
        line += skipped.count("\n")
        position = hunk.at
        old, new = change.text(hunk.old), change.text(hunk.new)
        if skipped and not skipped.endswith("\n"):  # Added after a last line that had no line end.
            yield line + 1, _lines(old.removeprefix("\n")), _lines(new.removeprefix("\n"))
            continue
        same = (old + "\n")[: shared_length(old + "\n", new + "\n")].count("\n") if old and new else 0
        yield line + same, _lines(old)[same:], _lines(new)[same:]


def _file_diff(step: Step) -> Iterator[str]:
    lines = _lines(step.change.text(step.base or b""))
    edits = list(_edits(step))
    body: list[str] = []
    first = shift = 0
    for index, (at, old, new) in enumerate(edits):
        if not body:
            first = max(0, at - _CONTEXT)
            body = [f" {line}" for line in lines[first:at]]
        body += [*(f"-{line}" for line in old), *(f"+{line}" for line in new)]
        end = at + len(old)
        following = edits[index + 1][0] if index + 1 < len(edits) else None
        joined = following is not None and following - end <= 2 * _CONTEXT
        body += [f" {line}" for line in lines[end : following if joined else end + _CONTEXT]]
        if not joined:
            removed = sum(line[0] != "+" for line in body)
            added = sum(line[0] != "-" for line in body)
            yield f"@@ -{first + bool(removed)},{removed} +{first + shift + bool(added)},{added} @@"
            yield from body
            shift += added - removed
            body = []
