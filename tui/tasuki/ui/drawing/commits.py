"""A commit's message and diff."""

from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.evidence.commit_diff import CommitDiff
from tasuki.ui.drawing.lines import (
    StyledLine,
    clip,
    diff_line,
    paragraphs,
    path_tail,
    safe_text,
    spread,
)


def commit_lines(diff: CommitDiff, short_hash: str, width: int) -> Iterator[StyledLine]:
    yield from paragraphs(diff.message, width)
    for file in diff.files:
        change = t(f"findings.diff_{file.change}") if file.change else ""
        name = path_tail(file.path, width - (11 if change else 2))
        yield []
        yield spread([(f" {name}", "bold")], [(f"{change} ", "")], width, "on-bar")
        if file.old_path:
            yield from paragraphs(t("findings.diff_renamed", path=file.old_path), width, "muted")
        for line in map(safe_text, file.lines):
            if line.startswith("@@"):
                yield clip([(f" {line}", "accent")], width)
            else:
                yield from diff_line(line, width)
    if diff.is_cut:
        yield from paragraphs(t("findings.diff_cut", hash=short_hash), width, "warning")
