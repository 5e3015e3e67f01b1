"""Bytecode for what Python compiles at every start: generated methods, and annotations that are text.

Textual and tasuki have some 200 named tuples and dataclasses, which cost a tenth of the first paint.
"""

import atexit
import marshal
from functools import cache
from importlib import import_module
from types import CodeType

from tasuki.base.beside_bytecode import read_compiled, save_compiled

_new: dict[str, dict[str, bytes]] = {}


def reuse_generated_code() -> None:
    """Each module's own name for a built-in function is all that changes."""
    vars(import_module("collections"))["eval"] = lambda text, names: eval(
        _code("tuples", text, "eval"), names
    )
    vars(import_module("typing"))["compile"] = lambda text, _, mode: _code("annotations", text, mode)


def reuse_dataclass_code() -> None:
    """Apart, since a command is spared that module."""
    vars(import_module("dataclasses"))["exec"] = lambda text, *names: exec(
        _code("classes", text, "exec"), *names
    )


def _code(table: str, source: str, mode: str) -> CodeType:
    saved = _saved(table)
    if source not in saved:
        if not _new:
            atexit.register(save_generated_code)
        saved[source] = marshal.dumps(compile(source, "<string>", mode))
        _new[table] = saved
    code: CodeType = marshal.loads(saved[source])
    return code


@cache
def _saved(table: str) -> dict[str, bytes]:
    return marshal.loads(data) if (data := read_compiled(table)) else {}


def save_generated_code() -> None:
    while _new:
        table, codes = _new.popitem()
        save_compiled(table, marshal.dumps(codes))
