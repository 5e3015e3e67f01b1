"""`tasuki evidence`."""

from collections import Counter
from collections.abc import Iterator

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.output import say, say_json, tell
from tasuki.store.reading import read_files
from tasuki.workflows.evidence import EvidenceRow, evidence_rows, read_work, row_named


@click.command("evidence", help=t("evidence.help"))
@click.argument("query", metavar="[ID]", required=False)
@file_option
@reader
def command(query: str | None, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    loaded = read_work(workspace) if query is None else read_files(workspace, [])
    rows = evidence_rows(workspace, loaded) if query is None else [row_named(workspace, query)]
    if as_json:
        say_json([row.record() for row in rows])
    else:
        say("\n".join(_overview(rows) if query is None else _in_full(rows[0])))
    for problem in loaded.listing_problems:
        tell(problem)
    return 1 if loaded.unreadable else 0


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
