"""Importing modules from one saved file, which spares a command searching for each and opening it."""

import marshal
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType

from tasuki.base.beside_bytecode import can_save, keep_compiled, read_compiled

_Version = tuple[int, int] | None


def reuse_saved_modules() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, source: str, code: bytes) -> None:
        super().__init__(name, source)
        self._code = code

    def get_code(self, fullname: str) -> CodeType | None:
        code, self._code = self._code, b""  # A loader lives as long as its module.
        return marshal.loads(code) if code else super().get_code(fullname)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        # The first of `sys.path` may be the folder that the person works in.
        folders = list(sys.path[1:] if path is None else path)
        if saved := read_compiled((name, folders)):
            file, version, bytecode, inner_path, code = marshal.loads(saved)
            if version == _version_among(file, inner_path, folders):
                loader = _Loader(name, file, code) if code else ExtensionFileLoader(name, file)
                spec = ModuleSpec(name, loader, origin=file)
                spec.has_location, spec.cached, spec.submodule_search_locations = True, bytecode, inner_path
                return spec
        found = PathFinder.find_spec(name, path) if can_save() else None
        if found and isinstance(found.loader, SourceFileLoader | ExtensionFileLoader):
            file, inner_path = found.loader.path, found.submodule_search_locations
            if _folder_of(file, inner_path) in folders:
                version, code = _version_among(file, inner_path, folders), found.loader.get_code(name)
                record = file, version, found.cached, inner_path, code and marshal.dumps(code)
                keep_compiled((name, folders), marshal.dumps(record))
        return found


def _folder_of(file: str, inner_path: list[str] | None) -> str:
    return os.path.dirname(inner_path[0] if inner_path else file)


def _version_among(file: str, inner_path: list[str] | None, folders: list[str]) -> tuple[_Version, ...]:
    """Also of the folders that are searched before its own, where a newer copy may be installed."""
    earlier = folders[: folders.index(_folder_of(file, inner_path))] if len(folders) > 1 else []
    return _version_of(file), *map(_version_of_folder, earlier)


def _version_of(file: str) -> _Version:
    with suppress(OSError):
        status = os.stat(file)
        return status.st_size, status.st_ctime_ns
    return None


_version_of_folder = cache(_version_of)
