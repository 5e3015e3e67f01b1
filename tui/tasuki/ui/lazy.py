"""Importing a feature at its first key, so that no screen waits for all that it could open."""

from importlib import import_module


class LazyPackage:
    """`LazyPackage("tasuki.ui").cases.flows` is that module. Its user imports it under `TYPE_CHECKING`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        module = import_module(f"{self._name}.{name}")
        return LazyPackage(module.__name__) if hasattr(module, "__path__") else module
