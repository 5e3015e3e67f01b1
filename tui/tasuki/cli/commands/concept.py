"""`tasuki concept`. Approving and rejecting are a person's keys in the app, and no command."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader, writer
from tasuki.cli.outcome import carry_out
from tasuki.cli.output import say, say_json, tell
from tasuki.concepts.proposals import plan_propose
from tasuki.concepts.records import read_concepts


@click.group("concept", help=t("concepts.help"))
def command() -> None:
    pass


@command.command("propose", help=t("concepts.help_propose"))
@click.argument("title")
@click.argument("text", default="")
@click.option("--body", default="", help=t("lessons.help_body"))
@click.option("--session", default="", help=t("concepts.help_session"))
@writer
def propose(title: str, text: str, body: str, session: str, **how: bool) -> None:
    words = "\n\n".join(filter(None, [text, body]))
    carry_out(open_workspace(), lambda draft: plan_propose(draft, title, words, session), **how)


@command.command("list", help=t("concepts.help_list"))
@reader
def list_concepts(as_json: bool) -> None:
    workspace = open_workspace()
    concepts, unreadable = read_concepts(workspace)
    for refusal in unreadable:
        tell(refusal)
    if as_json:
        return say_json(
            [
                {"id": one.id, "file": workspace.name_of(one.path), "title": one.title, "status": one.status}
                | {"proposed": one.proposed or None, "session": one.session or None, "body": one.body}
                for one in concepts
            ]
        )
    for one in concepts:
        say(f"{one.id}  [{t(f'concepts.{one.status}')}] {one.title}  {workspace.name_of(one.path)}")
    if not concepts:
        tell(t("concepts.none"))
