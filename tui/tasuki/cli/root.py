"""The `tasuki` command: finds the subcommand, and turns failures into a line and an exit code."""

import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tasuki import __version__
from tasuki.base.messages import language, t
from tasuki.cli.examples import examples_for
from tasuki.cli.output import tell
from tasuki.cli.running import run_with_config
from tasuki.store.settings import UserConfig
from tasuki.system.folder_contents import names_in
from tasuki.system.spelling import existing_spelling

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def _command(module: str) -> click.Command:
    command: click.Command = import_module(f"tasuki.cli.{module}").command
    return command


def _is_path(word: str) -> bool:
    return "." in word or os.sep in word or (word != "" and os.path.lexists(existing_spelling(Path(word))))


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = names_in(Path(__file__).with_name("commands"))
        return [name.removesuffix(".py") for name in files if name.endswith(".py") and name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command = _command(f"commands.{cmd_name}")
        command.epilog = examples_for(cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.list_commands(ctx) and _is_path(args[0]):
            return "", _command("desk"), args
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]


def root_command() -> click.Group:
    from tasuki.cli.common import directory_option

    @click.group(
        "tasuki",
        cls=Root,
        invoke_without_command=True,
        help=t("cli.root"),
        epilog=examples_for(""),
        subcommand_metavar="[FILE...] | COMMAND",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    @directory_option
    @click.version_option(__version__, message="%(prog)s %(version)s", help=t("cli.version"))
    @click.pass_context
    def root(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            context.exit(context.invoke(_command("desk"), files=()))

    return root


def _translate_click() -> None:
    """click asks gettext, which would want a compiled catalogue of its own beside ours."""

    def translated(english: str) -> str:
        if language() != "ja":
            return english
        from tasuki.base.catalogue.usage import MESSAGES

        return dict(MESSAGES.values()).get(english, english)

    for module in (
        click.core,
        click.decorators,
        click.exceptions,
        click.formatting,
        click.parser,
        click.types,
    ):
        vars(module).update(
            _=translated, ngettext=lambda one, several, n: translated(one if n == 1 else several)
        )


def run(arguments: list[str]) -> int:
    return run_with_config(partial(_run, arguments))


def _run(arguments: list[str], config: UserConfig) -> int:
    try:
        _translate_click()
        return root_command().main(arguments, "tasuki", standalone_mode=False, obj=config) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        if isinstance(error, click.UsageError) and error.ctx:
            sys.stderr.write(error.ctx.get_usage() + "\n")
        tell(error.format_message())
        return error.exit_code
    except click.Abort:
        return 130
