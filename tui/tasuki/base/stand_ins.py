"""Importing a library without the modules that it imports for features which tasuki seldom or never uses."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from types import ModuleType

OF_OTHER_SYSTEMS = ("org",) if sys.platform == "win32" else ("org", "nt", "_winapi", "msvcrt")
"""The standard library tries these, and each try searches every folder of the path."""


class LateModule(ModuleType):
    """Imports the real module once one of its `functions` is called, or any other name is asked for."""

    def __init__(self, name: str, *functions: str, **values: object) -> None:
        super().__init__(name)
        vars(self).update({function: partial(self._call, function) for function in functions}, **values)

    def _call(self, function: str, /, *arguments: object, **named: object) -> object:
        return getattr(self._real(), function)(*arguments, **named)

    def __getattr__(self, name: str) -> object:
        if name == "__path__":  # The import system asks every module whether it is a package.
            raise AttributeError(name)
        return getattr(self._real(), name)

    def _real(self) -> ModuleType:
        _withdraw(self.__name__, self)
        return import_module(self.__name__)


@contextmanager
def standing_in(*modules: LateModule, missing: tuple[str, ...] = ()) -> Iterator[None]:
    """The `missing` ones seem not to be installed. Whoever imports a module later gets the real one."""
    stand_ins = {module.__name__: module for module in modules} | dict.fromkeys(missing)
    for name, stand_in in stand_ins.items():
        sys.modules.setdefault(name, stand_in)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name, stand_in in stand_ins.items():
            _withdraw(name, stand_in)


def _withdraw(name: str, stand_in: object) -> None:
    if sys.modules.get(name, False) is stand_in:
        del sys.modules[name]
