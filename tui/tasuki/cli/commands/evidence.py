"""`tasuki evidence`."""

from collections import Counter
from collections.abc import Iterator

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.output import say_rows, tell
from tasuki.workflows.evidence import EvidenceRow, row_named
from tasuki.workflows.kept_evidence import overview_of, records_of


@click.command("evidence", help=t("evidence.help"))
@click.argument("query", metavar="[ID]", required=False)
@file_option
@reader
def command(query: str | None, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    if query is not None:
        row = row_named(workspace, query)
        say_rows([row.record()] if as_json else list(_in_full(row)), as_json)
        return 0
    overview = overview_of(workspace, records_of if as_json else _lines_of)
    say_rows(overview.shown, as_json)
    for problem in overview.problems:
        tell(problem)
    return 1 if overview.has_unreadable_files else 0


def _lines_of(rows: list[EvidenceRow]) -> list[str]:
    return list(_overview(rows))


def _findings(row: EvidenceRow) -> Iterator[str]:
    flags = f"  [{', '.join(row.flags)}]" if row.flags else ""
    yield f"{row.id}  {one_line(row.title)}{flags}  ({row.file}:{row.line})"
    yield from (f"  {one_line(line)}" for line in row.lines)


def _in_full(row: EvidenceRow) -> Iterator[str]:
    yield from _findings(row)
    yield from (f"  {t('evidence.unchecked', cause=gap.text)}" for gap in row.evidence.unchecked)
    if not any(row.evidence):
        yield f"  {t('evidence.nothing')}"


def _overview(rows: list[EvidenceRow]) -> Iterator[str]:
    """What looks done comes first. The entries with nothing to show are only counted."""
    for row in sorted(rows, key=lambda row: (not row.evidence.looks_done, not row.flags)):
        if row.evidence.has_findings:
            yield from _findings(row)
    if quiet := sum(not any(row.evidence) for row in rows):
        yield t("evidence.quiet", count=quiet)
    for gap, count in Counter(gap for row in rows for gap in row.evidence.unchecked).items():
        yield t("evidence.unchecked_many", count=count, cause=gap.text)
    if not rows:
        yield t("evidence.no_entries")
