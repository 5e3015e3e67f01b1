"""`tasuki sessions`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.workflows.running_sessions import sessions_at_work


@click.command("sessions", help=t("live.help"))
@reader
def command(as_json: bool) -> None:
    sessions = sessions_at_work(open_workspace())
    if as_json:
        return say_json([session.record() for session in sessions])
    for session in sessions:
        say("  ".join([session.live.label, session.status, *session.places()]))
        say("\n".join(f"  › {case.id}" for case in session.cases))
    return say("" if sessions else t("live.none"))
