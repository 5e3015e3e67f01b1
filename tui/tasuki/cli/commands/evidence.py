"""`tasuki evidence`."""

from collections import Counter
from collections.abc import Iterator

import click

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.output import say, say_json, tell
from tasuki.markdown.status import OPEN
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.workflows.evidence import EvidenceRow, evidence_rows, row_of_entry, row_of_note


@click.command("evidence", help=t("evidence.help"))
@click.argument("query", metavar="[ID]", required=False)
@file_option
@reader
def command(query: str | None, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    loaded = read_files(workspace, workspace.live_files() if query is None else [])
    rows = evidence_rows(workspace, loaded) if query is None else [_named_row(workspace, query)]
    if as_json:
        say_json([row.record() for row in rows])
    else:
        say("\n".join(_overview(rows) if query is None else _in_full(rows[0])))
    for problem in loaded.listing_problems:
        tell(problem)
    return 1 if loaded.unreadable else 0


def _named_row(workspace: Workspace, query: str) -> EvidenceRow:
    from tasuki.store.search import resolve

    if row := row_of_note(workspace, query):
        return row
    entry = resolve(workspace, query, fits=lambda entry: entry.status == OPEN)
    if entry.status != OPEN:
        raise Refusal("evidence.not_open", title=entry.title)
    return row_of_entry(workspace, entry)


def _findings(row: EvidenceRow) -> Iterator[str]:
    evidence = row.evidence
    flag = "  [looks-done]" if evidence.looks_done else "  [outdated]" if evidence.outdated else ""
    yield f"{row.id}  {one_line(row.title)}{flag}  ({row.file}:{row.line})"
    yield from (f"  {one_line(fact.text)}" for fact in evidence.facts)
    yield from (f"  {commit.id[:7]} {commit.time.date()} {commit.subject}" for commit, *_ in evidence.commits)


def _in_full(row: EvidenceRow) -> Iterator[str]:
    yield from _findings(row)
    yield from (f"  {t('evidence.unchecked', cause=gap.text)}" for gap in row.evidence.unchecked)
    if not any(row.evidence):
        yield f"  {t('evidence.nothing')}"


def _overview(rows: list[EvidenceRow]) -> Iterator[str]:
    """What looks done comes first. The entries with nothing to show are only counted."""
    for row in sorted(rows, key=lambda row: (not row.evidence.looks_done, not row.evidence.outdated)):
        if row.evidence.facts or row.evidence.commits:
            yield from _findings(row)
    if quiet := sum(not any(row.evidence) for row in rows):
        yield t("evidence.quiet", count=quiet)
    for gap, count in Counter(gap for row in rows for gap in row.evidence.unchecked).items():
        yield t("evidence.unchecked_many", count=count, cause=gap.text)
    if not rows:
        yield t("evidence.no_entries")
