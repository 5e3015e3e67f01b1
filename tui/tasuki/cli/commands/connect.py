"""`tasuki connect`. Each program is a subcommand that plans rewrites and hands them to `connect`."""

import sys

import click

from tasuki.agents.connect.plan import plan_connect
from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.cli.common import Function, open_workspace, writer
from tasuki.cli.output import say, say_json, tell
from tasuki.clients import CLIENTS
from tasuki.clients.client import SCOPES, Client, ConnectScope
from tasuki.git_merge.setup import plan_connect_git
from tasuki.system.config_rewrite import Rewrite


@click.group("connect", help=t("connect.help"))
def command() -> None:
    pass


def connector(function: Function) -> Function:
    yes = click.option("--yes", is_flag=True, help=t("connect.yes"))
    return yes(click.option("--remove", is_flag=True, help=t("connect.remove"))(writer(function)))


def connect(
    program: str, rewrites: list[Rewrite], *, remove: bool, yes: bool, dry_run: bool, as_json: bool
) -> None:
    rewrites = [rewrite for rewrite in rewrites if rewrite.new != rewrite.old]
    diff = "".join(rewrite.diff() for rewrite in rewrites)
    if rewrites and not dry_run:
        if not yes:
            _confirm(diff)
        for rewrite in rewrites:
            rewrite.write()
    if as_json:
        say_json({"id": None, "files": [str(rewrite.path) for rewrite in rewrites], "diff": diff})
    elif dry_run:
        say(diff)
    else:
        done = MessageKey("connect.removed" if remove else "connect.connected")
        say(t(done if rewrites else MessageKey("connect.unchanged"), program=program))


def _confirm(diff: str) -> None:
    tell(f"{t('connect.preview')}\n{diff.rstrip()}")
    sys.stderr.write(t("connect.ask"))
    sys.stderr.flush()
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():
        sys.stderr.write("\n")
    if answer.strip().lower() not in ("y", "yes", "ｙ"):
        raise Refusal("connect.declined")


@command.command("git", help=t("connect.git"))
@connector
def git(**how: bool) -> None:
    connect("git", plan_connect_git(open_workspace(here=True), remove=how["remove"]), **how)


def _client_command(client: Client) -> None:
    @command.command(client.name, help=t("client.help", title=client.title))
    @click.option("--scope", type=click.Choice(SCOPES), default="project", help=t("client.scope"))
    @connector
    def connect_client(scope: ConnectScope, **how: bool) -> None:
        rewrites, notes = plan_connect(open_workspace(here=True), client, scope, remove=how["remove"])
        connect(client.name, rewrites, **how)
        for note in notes:
            tell(note)


for _client in CLIENTS.values():
    _client_command(_client)
