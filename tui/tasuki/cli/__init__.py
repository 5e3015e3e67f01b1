"""The command line."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

from tasuki.base.generated_code import reuse_generated_code
from tasuki.base.patterns import saving_patterns
from tasuki.base.saved_modules import reuse_saved_modules
from tasuki.base.stand_ins import OF_OTHER_SYSTEMS, LateModule, standing_in


def _hook_arguments(arguments: list[str]) -> list[str] | None:
    """None for another command. click would answer bad usage with 2, which a client takes for a denial."""
    name, *rest = (arguments[2:] if arguments[:1] == ["-C"] else arguments) or [""]
    return rest if name == "hook" and rest not in (["-h"], ["--help"]) else None


def _is_plain(arguments: list[str]) -> bool:
    is_done = len(arguments) > 1 and arguments[0] == "done"
    return arguments in ([], ["list"]) or (is_done and not any(word.startswith("-") for word in arguments))


def _import_libraries(*names: str) -> None:
    """Without what only their other features need, which would be a sixth of a command's time."""
    reuse_saved_modules()
    reuse_generated_code()
    unused = (
        LateModule("urllib.parse", "quote_from_bytes"),  # For pathlib.
        LateModule("tempfile", "TemporaryFile", "gettempdir"),  # For platformdirs.
        # For click. No option takes a UUID, and no help text has a docstring's indentation.
        LateModule("uuid", UUID=object),
        LateModule("inspect", cleandoc=str),
        LateModule("gettext", "gettext", "ngettext"),
    )
    with saving_patterns(), standing_in(*unused, missing=OF_OTHER_SYSTEMS):
        for name in ("json", "platformdirs", *names):
            import_module(name)


def main() -> None:
    # A command is over before collecting cycles would pay. The TUI turns it back on.
    gc.disable()
    if (arguments := _hook_arguments(sys.argv[1:])) is not None:
        _import_libraries()
        from tasuki.agents import hook

        _exit_now(hook.run(arguments))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    with suppress(OSError):  # The terminal may have closed.
        sys.stderr.flush()
    _exit_now(code)


def _run(arguments: list[str]) -> int:
    if not _is_plain(arguments) or "_TASUKI_COMPLETE" in os.environ:
        _import_libraries("click")
        from tasuki.cli.root import run

        return run(arguments)
    _import_libraries()
    from tasuki.cli.plain_commands import run_plain
    from tasuki.cli.running import run_with_config

    return run_with_config(lambda config: run_plain(arguments, config))


def _exit_now(code: int) -> None:
    atexit._run_exitfuncs()
    os._exit(code)  # Freeing every module and entry would only keep the caller waiting.
