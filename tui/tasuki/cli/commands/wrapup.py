"""`tasuki wrapup`."""

import click

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.clients.actor import SAFE_ID, Caller, caller
from tasuki.sessions.live.tracked import session_record
from tasuki.sessions.transcripts.files import READERS
from tasuki.workflows.wrapup.closing import wrap_up
from tasuki.workflows.wrapup.recorded import transcripts_of


def _named(session: str) -> Caller:
    if record := session_record(session):
        return record.caller
    for client in READERS if SAFE_ID().fullmatch(session) else ():
        for transcript in transcripts_of(Caller(client, session)):
            if transcript.session_id == session:
                return Caller(client, session)
    raise Refusal("wrapup.no_session", session=session)


@click.command("wrapup", help=t("wrapup.help"))
@click.option("--check", is_flag=True, help=t("wrapup.help_check"))
@click.option("--session", metavar="ID", help=t("wrapup.help_session"))
@reader
def command(check: bool, session: str | None, as_json: bool) -> int:
    result = wrap_up(open_workspace(), _named(session) if session else caller(), told=not check)
    if as_json:
        say_json(result.record())
    elif check:
        say(f"{result.facts}\n\n{t('wrapup.saved' if result.is_saved else 'wrapup.not_saved')}")
    else:
        say(result.text)
    return int(check and not result.is_saved)
