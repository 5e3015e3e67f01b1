"""The command line."""

import atexit
import gc
import io
import os
import sys


def _is_hook(arguments: list[str]) -> bool:
    """click answers bad usage with exit code 2, which a client takes for a denial."""
    command = arguments[2:] if arguments[:1] == ["-C"] else arguments
    return command[:1] == ["hook"] and command[1:] not in (["-h"], ["--help"])


def main() -> None:
    # A command is over before collecting cycles would pay. The TUI turns it back on.
    gc.disable()
    if _is_hook(sys.argv[1:]):
        from tasuki.agents import hook

        # Nothing is left to flush or free, and a client is waiting.
        os._exit(hook.run(sys.argv[1:]))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    from contextlib import suppress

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
