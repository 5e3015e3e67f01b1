"""`tasuki check`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import files_argument, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.workflows import upkeep


@click.command("check", help=t("cli.check"))
@files_argument
@reader
def command(files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    checkup = upkeep.check(workspace)
    faults = checkup.problems + checkup.secrets
    if as_json:
        say_json(
            {
                "ok": not faults,
                "files": checkup.files,
                "problems": [problem._asdict() for problem in checkup.problems],
                "secrets": [secret._asdict() for secret in checkup.secrets],
            }
        )
    elif faults:
        say("\n".join(map(str, faults)))
    else:
        say(
            t("cli.check_ok", count=len(checkup.files))
            if checkup.files
            else t("cli.no_files", root=workspace.root)
        )
    return 1 if faults else 0
