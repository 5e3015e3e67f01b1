"""Bytecode for the methods that named tuples and dataclasses generate, which Python compiles at every start.

Textual and tasuki have some 200 such classes, and compiling for them was a tenth of the first paint.
"""

import atexit
import marshal
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from tasuki.base.beside_bytecode import read_compiled, save_compiled

_NAME = "generated code"
_RUN_BY = {"collections": eval, "dataclasses": exec}
_new: dict[str, bytes] = {}


def reuse_generated_code(module: str) -> None:
    """The module's own name for the built-in function is all that changes."""
    run = _RUN_BY[module]
    setattr(import_module(module), run.__name__, partial(_run_saved, run))


def _run_saved(run: Callable[..., object], source: str, *namespaces: object) -> object:
    if not (code := _saved().get(key := f"{run.__name__} {sys.flags.optimize} {source}")):
        if not _new:
            atexit.register(save_generated_code)
        code = _new[key] = marshal.dumps(compile(source, "<string>", run.__name__))
    return run(marshal.loads(code), *namespaces)


@cache
def _saved() -> dict[str, bytes]:
    return marshal.loads(table) if (table := read_compiled(_NAME)) else {}


def save_generated_code() -> None:
    if _new:
        _saved().update(_new)
        _new.clear()
        save_compiled(_NAME, marshal.dumps(_saved()))
