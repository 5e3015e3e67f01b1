"""`tasuki baton`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader, writer
from tasuki.cli.handing_on import case_option, earlier_option
from tasuki.cli.outcome import carry_out
from tasuki.cli.output import say, say_json, tell
from tasuki.clients.actor import caller
from tasuki.handoff.batons import BatonPart, baton_of, listed
from tasuki.workflows.handoff import selection
from tasuki.workflows.handoff.plans import plan_save


@click.group("baton", help=t("handoff.help_baton"))
def command() -> None:
    pass


@command.command("save", help=t("handoff.help_save"))
@click.option("--goal", required=True, help=t("handoff.help_goal"))
@click.option("--state", required=True, help=t("handoff.help_state"))
@click.option("--next", "next_action", required=True, help=t("handoff.help_next"))
@click.option("--decision", "decisions", multiple=True, help=t("handoff.help_decision"))
@click.option("--blocker", "blockers", multiple=True, help=t("handoff.help_blocker"))
@click.option("--validation", default="", help=t("handoff.help_validation"))
@click.option("--stash", "keys", metavar="KEY", multiple=True, help=t("handoff.help_key"))
@case_option
@click.option("--topic", default="", help=t("handoff.help_topic"))
@writer
def save(
    goal: str,
    state: str,
    next_action: str,
    decisions: tuple[str, ...],
    blockers: tuple[str, ...],
    validation: str,
    keys: tuple[str, ...],
    case: str,
    topic: str,
    **how: bool,
) -> None:
    parts: dict[BatonPart, str] = {
        "goal": goal,
        "state": state,
        "next": next_action,
        "validation": validation,
    }
    parts |= {"decisions": listed(decisions), "blockers": listed(blockers)}
    carry_out(open_workspace(), lambda draft: plan_save(draft, parts, keys, case, topic, caller()), **how)


@command.command("show", help=t("handoff.help_show"))
@click.argument("name", default="")
@earlier_option
@reader
def show(name: str, back: int, as_json: bool) -> None:
    workspace = open_workspace()
    present = selection.find_baton(workspace, name, caller()).note
    baton = baton_of(selection.earlier(workspace, present, back))
    if as_json:
        say_json(baton.record() | {"id": present.name, "text": baton.note.body})
    else:
        say(selection.baton_text(baton, selection.cases_by_id(workspace)))


@command.command("list", help=t("handoff.help_list"))
@reader
def list_batons(as_json: bool) -> int:
    batons, unreadable = selection.read_batons(open_workspace())
    if as_json:
        say_json([baton.record() for baton in batons])
    else:
        say("\n".join(f"{selection.baton_label(baton.note)}  {baton.headline}" for baton in batons))
    for problem in unreadable:
        tell(problem)
    return 1 if unreadable else 0
