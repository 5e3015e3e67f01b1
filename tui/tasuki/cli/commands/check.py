"""`tasuki check`."""

from collections.abc import Iterator
from datetime import datetime

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import files_argument, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.clients import CLIENTS
from tasuki.sessions.live import hook_log, hooks
from tasuki.store.journal.overwritten import find_overwritten
from tasuki.workflows.check import check
from tasuki.workflows.notes.ignored_settings import ignored_settings
from tasuki.workflows.notes.left_behind import notes_left_behind


@click.command("check", help=t("cli.check"))
@files_argument
@reader
def command(files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files, tell_lost=False)
    lost = [change.summary.describe() for change in find_overwritten(workspace)]
    checkup = check(workspace)
    faults = checkup.problems + checkup.secrets
    runs, hook_faults = hooks.last_runs(workspace.project), hook_log.recent_faults(workspace.project)
    ignored = [] if workspace.named else ignored_settings(workspace)
    left = [] if workspace.named else notes_left_behind(workspace)
    if as_json:
        say_json(
            {
                "ok": not faults,
                "files": checkup.files,
                "problems": [problem._asdict() for problem in checkup.problems],
                "secrets": [secret._asdict() for secret in checkup.secrets],
                "overwritten": lost,
                "ignored_settings": [problem._asdict() for problem in ignored],
                "left_behind": [problem._asdict() for problem in left],
                "hooks": [
                    {"client": client, "event": event, "last_run": time and time.isoformat()}
                    for client, times in runs.items()
                    for event, time in times.items()
                ],
                "hook_faults": [fault._asdict() for fault in hook_faults],
            }
        )
    else:
        if faults:
            say("\n".join(map(str, faults)))
        elif checkup.files:
            say(t("cli.check_ok", count=len(checkup.files)))
        else:
            say(t("cli.no_files", root=workspace.root))
        say("\n".join(t("cli.overwritten", what=what) for what in lost))
        say("\n".join([*map(str, ignored), *(problem.message for problem in left)]))
        say("\n".join(_hook_lines(runs, hook_faults)))
    return 1 if faults else 0


def _hook_lines(
    runs: dict[str, dict[str, datetime | None]], faults: list[hook_log.HookFault]
) -> Iterator[str]:
    for client, times in runs.items():
        yield t("hook.last_runs", client=client)
        for event, time in times.items():
            yield f"  {event:17} {f'{time:%Y-%m-%d %H:%M}' if time else t('hook.never')}"
        if not any(times.values()):
            yield f"  {CLIENTS[client].hooks.if_never_run.text()}"
    if faults:
        yield t("hook.faults")
        yield from (one_line(f"- {f.time[:16].replace('T', ' ')} {f.event} {f.message}") for f in faults)
