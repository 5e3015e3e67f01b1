"""`tasuki review`."""

from collections.abc import Iterator
from itertools import groupby

import click

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.output import say, say_json, tell
from tasuki.markdown.status import OPEN
from tasuki.store.changes.diff import diff_of
from tasuki.store.plan import make_plan
from tasuki.store.search import resolve
from tasuki.store.transactions import commit
from tasuki.workflows.entries.json_rows import JsonRow
from tasuki.workflows.review.first_steps import FirstStep
from tasuki.workflows.review.model import Review, review, save_acknowledged
from tasuki.workflows.workspaces import Workspaces

_MOST_ITEMS = 10


@click.command("review", help=t("review.help"))
@click.option("--ack", "keys", metavar="KEY", multiple=True, help=t("review.help_ack"))
@click.option("--first", "firsts", metavar="ID", multiple=True, help=t("review.help_first"))
@click.option("--write", is_flag=True, help=t("review.help_write"))
@click.option("--here", is_flag=True, help=t("review.help_here"))
@writer
def command(
    keys: tuple[str, ...], firsts: tuple[str, ...], write: bool, here: bool, dry_run: bool, as_json: bool
) -> None:
    workspace = open_workspace()
    workspaces = Workspaces(workspace, listed=not here).with_vault_users
    result = review(workspaces, with_every_step=bool(firsts))
    rows = [row for row in result.rows if row.key in keys] if keys else []
    if unknown := set(keys) - {row.key for row in rows}:
        raise Refusal("review.unknown_row", key=min(unknown))
    if firsts:
        steps = dict.fromkeys(_step_named(result, query) for query in firsts)
        result = result._replace(first_steps=list(steps))
        if not dry_run:
            result.choose(result.first_steps)
    written: JsonRow = {}
    if write:
        plan = (make_plan if dry_run else commit)(workspace, result.plan_note)
        files = [workspace.name_of(step.change.path) for step in plan.steps]
        written = {"id": None, "files": files, "diff": diff_of(workspace, plan)}
        if files and not dry_run:
            tell(plan.summary.describe())
            result = review(workspaces, with_every_step=False)
    if rows:
        if not dry_run:
            save_acknowledged(rows)
        result = result.acknowledging(rows)
    if as_json:
        say_json(result.record() | written)
    else:
        say(str(written["diff"]) if write and dry_run else "\n".join(_lines(result)))


def _step_named(result: Review, query: str) -> FirstStep:
    """In the first workspace that knows the name."""
    refusals = []
    for workspace in result.workspaces.all:
        try:
            entry = resolve(workspace, query, fits=lambda entry: entry.status == OPEN)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        for step in result.candidates:
            if (step.entry.page.path, step.entry.id) == (entry.page.path, entry.id):
                return step
        refusals.append(Refusal("review.not_open", title=entry.title))
    raise refusals[0]


def _lines(result: Review) -> Iterator[str]:
    for kind, rows in groupby(result.rows, key=lambda row: row.kind):
        yield t(kind.heading)
        for row in rows:
            mark = f"[{'x' if row.acknowledged else ' '}] {row.key}" if kind.blocks else "-"
            yield f"  {mark} " + one_line(f"{row.title}{result.whose(row)}  {row.reason}")
            yield from (f"        {one_line(item)}" for item in row.items[:_MOST_ITEMS])
            if len(row.items) > _MOST_ITEMS:
                yield "        " + t("review.more", more=len(row.items) - _MOST_ITEMS)
        yield ""
    yield t("review.first_steps", day=result.next_day)
    yield from (f"  - {step}" for step in result.step_lines or [t("review.no_steps")])
    if result.steps_left_out:
        yield "  " + t("review.left_out", count=result.steps_left_out)
    yield ""
    yield result.verdict
