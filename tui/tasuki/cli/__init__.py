"""The command line."""

import atexit
import gc
import io
import os
import sys


def _hook_arguments(arguments: list[str]) -> list[str] | None:
    """None for another command. click would answer bad usage with 2, which a client takes for a denial."""
    name, *rest = (arguments[2:] if arguments[:1] == ["-C"] else arguments) or [""]
    return rest if name == "hook" and rest not in (["-h"], ["--help"]) else None


def main() -> None:
    # A command is over before collecting cycles would pay. The TUI turns it back on.
    gc.disable()
    if (arguments := _hook_arguments(sys.argv[1:])) is not None:
        from tasuki.agents import hook

        # Nothing is left to flush or free, and a client is waiting.
        os._exit(hook.run(arguments))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    from contextlib import suppress

    from tasuki.base.patterns import saving_patterns

    with saving_patterns():
        from tasuki.cli.root import run

    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    with suppress(OSError):  # The terminal may have closed.
        sys.stderr.flush()
    atexit._run_exitfuncs()
    os._exit(code)  # Freeing every module and entry would only keep the caller waiting.
