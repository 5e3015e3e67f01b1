"""`tasuki stash`."""

import sys

import click

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader, writer
from tasuki.cli.handing_on import case_option, earlier_option
from tasuki.cli.outcome import carry_out
from tasuki.cli.output import say, say_json, tell
from tasuki.clients.actor import caller
from tasuki.handoff.stashes import LARGEST_STASH, find_stash, stash_record
from tasuki.markdown.source import Source
from tasuki.workflows.handoff import selection
from tasuki.workflows.handoff.plans import plan_put


@click.group("stash", help=t("handoff.help_stash"))
def command() -> None:
    pass


@command.command("put", help=t("handoff.help_put"))
@click.argument("key")
@click.argument("text", default="-")
@case_option
@writer
def put(key: str, text: str, case: str, **how: bool) -> None:
    body = _piped() if text == "-" else text
    carry_out(open_workspace(), lambda draft: plan_put(draft, key, body, case, caller()), **how)


def _piped() -> str:
    data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(LARGEST_STASH + 1)
    if len(data) > LARGEST_STASH:
        raise Refusal("handoff.huge_stash")
    return Source.decode("stdin", data).text


@command.command("get", help=t("handoff.help_get"))
@click.argument("key")
@earlier_option
@reader
def get(key: str, back: int, as_json: bool) -> None:
    workspace = open_workspace()
    present = find_stash(workspace, key)
    stash = selection.earlier(workspace, present, back)
    if as_json:
        say_json(stash_record(stash) | {"id": present.name, "entry_key": present.name, "text": stash.body})
    else:
        say(stash.body)


@command.command("list", help=t("handoff.help_stashes"))
@reader
def list_stashes(as_json: bool) -> int:
    stashes, unreadable = selection.stashes_and_unreadable(open_workspace())
    if as_json:
        say_json([stash_record(stash) for stash in stashes])
    else:
        sizes = ((stash, t("handoff.characters", count=len(stash.body))) for stash in stashes)
        say("\n".join(f"{selection.baton_label(stash)}  {size}" for stash, size in sizes))
    for problem in unreadable:
        tell(problem)
    return 1 if unreadable else 0
