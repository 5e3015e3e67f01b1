"""`tasuki patrol`."""

import shlex

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.output import say, say_json, tell
from tasuki.ledger.heartbeats import beat
from tasuki.store.reading import read_files
from tasuki.workflows.conflict_problems import entry_copy_problems
from tasuki.workflows.entries.json_rows import case_record
from tasuki.workflows.patrol import PatrolResult, client_command, run_patrol, survey


@click.command("patrol", help=t("patrol.help"))
@click.option("--run", is_flag=True, help=t("patrol.help_run"))
@writer
def command(run: bool, dry_run: bool, as_json: bool) -> int:
    workspace = open_workspace(runs_long=True)
    loaded = read_files(workspace, workspace.live_files())
    stalled = survey(workspace, loaded)
    if run and dry_run:
        tell(t("patrol.would_run", command=shlex.join(client_command(workspace))))
    results = []
    for result in run_patrol(workspace, stalled) if run and not dry_run else stalled:
        results.append(result)
        if not as_json:
            say(_line(result))
    if as_json:
        flag_context = workspace.flag_context()
        say_json(
            [
                case_record(v.case, flag_context)
                | {"outcome": v.outcome, "log": v.log and str(v.log), "denied": v.denied}
                for v in results
            ]
        )
    for problem in loaded.listing_problems + entry_copy_problems(workspace):
        tell(problem)
    outcomes = {result.outcome for result in results}
    # A patrol that cannot read the ledger or start its client is as good as dead, and should look it.
    works = not loaded.unreadable and "failed" not in outcomes
    if works and not dry_run:
        beat(workspace, "patrol")
    return 0 if works and "timed_out" not in outcomes else 1


def _line(result: PatrolResult) -> str:
    case = result.case
    parts = (case.id, one_line(case.fields.get("updated", "")), result.reason, result.log)
    return "  ".join(str(part) for part in parts if part)
