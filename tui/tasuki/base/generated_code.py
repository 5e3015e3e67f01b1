"""Bytecode for what Python compiles at every start: generated methods, and annotations that are text.

Textual and tasuki have some 200 named tuples and dataclasses, which cost a tenth of the first paint.
"""

import marshal
from importlib import import_module
from types import CodeType

from tasuki.base.beside_bytecode import compiled


def reuse_generated_code() -> None:
    """Each module's own name for a built-in function is all that changes."""
    vars(import_module("collections"))["eval"] = lambda text, names: eval(_code(text, "eval"), names)
    vars(import_module("typing"))["compile"] = lambda text, _, mode: _code(text, mode)


def reuse_dataclass_code() -> None:
    """Apart, since a command is spared that module."""
    vars(import_module("dataclasses"))["exec"] = lambda text, *names: exec(_code(text, "exec"), *names)


def _code(source: str, mode: str) -> CodeType:
    code: CodeType = marshal.loads(
        compiled((source, mode), lambda: marshal.dumps(compile(source, "<string>", mode)))
    )
    return code
