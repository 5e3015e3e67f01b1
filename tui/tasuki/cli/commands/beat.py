"""`tasuki beat`."""

import click

from tasuki.base import clock
from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.output import say_json, tell
from tasuki.ledger.heartbeats import beat


@click.command("beat", help=t("patrol.help_beat"))
@click.argument("job")
@writer
def command(job: str, dry_run: bool, as_json: bool) -> None:
    if not job.strip():
        raise click.UsageError(t("patrol.no_job"))
    workspace = open_workspace()
    if not dry_run:
        beat(workspace, job)
    if job not in workspace.settings.jobs:
        tell(t("patrol.unwatched", job=job, root=workspace.root))
    if as_json:
        say_json({"id": job, "files": [], "diff": "", "time": clock.now().isoformat(timespec="seconds")})
