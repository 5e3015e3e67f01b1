"""`tasuki source`."""

from collections.abc import Iterator

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, id_argument, open_workspace, reader
from tasuki.cli.output import say, say_json, tell
from tasuki.sessions.attribution.origins import Origin, TranscriptLocation
from tasuki.sessions.attribution.source_text import excerpt_text, source_record
from tasuki.sessions.attribution.sources import Sources
from tasuki.store.search import resolve


@click.command("source", help=t("source.help"))
@id_argument
@file_option
@reader
def command(query: str, files: tuple[str, ...], as_json: bool) -> None:
    workspace = open_workspace(files)
    entry, sources = resolve(workspace, query), Sources(workspace)
    origin = sources.origin_of(entry)
    if as_json:
        say_json({"id": entry.id} | source_record(origin))
    else:
        say("\n".join(_lines(origin)))
    if sources.failure:
        tell(sources.failure)


def _lines(origin: Origin) -> Iterator[str]:
    if author := origin.author:
        yield _session(author)
    yield t(f"source.{origin.confidence}")
    if author:
        yield author.transcript.path if author.exists else t("source.gone")
        if author.copied:
            yield t("source.copied")
    if origin.excerpt:
        yield f"\n{excerpt_text(origin.excerpt)}"
    if origin.later:
        yield f"\n{t('source.later')}:"
        yield from map(_session, origin.later)


def _session(location: TranscriptLocation) -> str:
    transcript, when = location.transcript, location.when
    agent = transcript.agent_id and t("source.subagent", agent=transcript.agent_id)
    parts = [transcript.client, transcript.session_id, when and f"{when:%Y-%m-%d %H:%M}", agent]
    return "  ".join(part for part in parts if part)
