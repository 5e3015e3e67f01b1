"""Regular expressions that are compiled at their first use, and only once for each installation.

`re` compiles in Python, which took a quarter of a command's time. It has no public way to save the result, so
this repeats the last step of `re.compile` on a saved copy, which lies beside the bytecode.

In those that run on every line, `(?:x|)` stands for `(?:x)?`: `re` takes half as long over it.
"""

import marshal
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial

from tasuki.base.beside_bytecode import compiled

# Those that tests/base/test_patterns.py has passed on. A later Python compiles as usual.
if _CAN_SAVE := sys.version_info < (3, 16):
    import _sre  # type: ignore[import-not-found]
    from re import _compiler, _parser  # type: ignore[attr-defined]

LazyPattern = Callable[[], re.Pattern[str]]


def lazy(pattern: str, flags: int = 0) -> LazyPattern:
    """For a module's constants. A pattern that holds a user's text must not be saved."""
    return cache(partial(_compiled if _CAN_SAVE else re.compile, pattern, int(flags)))


@contextmanager
def saving_patterns() -> Iterator[None]:
    """The same for the constants of the libraries that are imported meanwhile. No other thread may run."""
    if not _CAN_SAVE:
        yield
        return
    usual = _compiler.compile
    _compiler.compile = _compiled
    try:
        yield
    finally:
        _compiler.compile = usual


def _compiled(pattern: str, flags: int) -> re.Pattern[str]:
    code = compiled((pattern, flags), partial(_code_of, pattern, flags))
    made: re.Pattern[str] = _sre.compile(pattern, *marshal.loads(code))
    return made


def _code_of(pattern: str, flags: int) -> bytes:
    parsed = _parser.parse(pattern, flags)
    program, state = list(map(int, _compiler._code(parsed, flags))), parsed.state
    names = {number: name for name, number in state.groupdict.items()}
    by_number = tuple(map(names.get, range(state.groups)))
    return marshal.dumps((flags | state.flags, program, state.groups - 1, state.groupdict, by_number))
