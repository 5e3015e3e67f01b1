"""Bytecode for the methods that named tuples and dataclasses generate, which Python compiles at every start.

Textual and tasuki have some 200 such classes, and compiling for them was a tenth of the first paint.
"""

import atexit
import marshal
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from tasuki.base.beside_bytecode import read_compiled, save_compiled

_RUN_BY: dict[str, Callable[..., object]] = {"collections": eval, "dataclasses": exec}
_new: dict[str, dict[str, bytes]] = {}


def reuse_generated_code(module: str) -> None:
    """The module's own name for the built-in function is all that changes."""
    setattr(import_module(module), _RUN_BY[module].__name__, partial(_run_saved, module))


def _run_saved(module: str, source: str, *namespaces: dict[str, object]) -> object:
    run, saved = _RUN_BY[module], _saved(module)
    if not (code := saved.get(source)):
        if not _new:
            atexit.register(save_generated_code)
        code = saved[source] = marshal.dumps(compile(source, "<string>", run.__name__))
        _new[module] = saved
    return run(marshal.loads(code), *namespaces)


@cache
def _saved(module: str) -> dict[str, bytes]:
    """A table for each module, since a command needs no dataclass."""
    return marshal.loads(table) if (table := read_compiled(module)) else {}


def save_generated_code() -> None:
    while _new:
        module, table = _new.popitem()
        save_compiled(module, marshal.dumps(table))
