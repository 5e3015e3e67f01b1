"""`tasuki show`."""

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import file_option, id_argument, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.evidence.collect import SHORT_WAIT
from tasuki.evidence.flags import with_evidence
from tasuki.store.naming import twin_note
from tasuki.store.search import resolve
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.entries.json_rows import full_record
from tasuki.workflows.evidence import evidence_of


@click.command("show", help=t("cli.show"))
@id_argument
@file_option
@reader
def command(query: str, files: tuple[str, ...], as_json: bool) -> None:
    workspace = open_workspace(files)
    entry = resolve(workspace, query)
    evidence = evidence_of(workspace, entry, seconds=SHORT_WAIT)
    flag_context = with_evidence(workspace.flag_context(), evidence)
    unchecked = [gap.text for gap in evidence.unchecked] if evidence else []
    if as_json:
        record = full_record(entry, flag_context, archived=workspace.layout.is_archive(entry.page.path))
        say_json(record | {"unchecked": unchecked})
        return
    reasons = [f"{flag.name}: {one_line(flag.reason)}" for flag in flags_of(entry, flag_context)]
    gaps = (gap for gap in evidence.unchecked if not gap.is_usual) if evidence else ()
    reasons += (t("evidence.unchecked", cause=gap.text) for gap in gaps)
    place = f"{entry.page.name}:{entry.line}{twin_note(entry)}"
    say("\n".join([f"{entry.id}  {entry.status}  {place}", *reasons, "", entry.text]))
