"""Importing modules from one saved file, which spares a command searching for each and opening it."""

import marshal
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType

from tasuki.base.beside_bytecode import can_save, keep_compiled, read_compiled


def reuse_saved_modules() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)


class _Loader(SourceFileLoader):
    code: bytes = b""

    def get_code(self, fullname: str) -> CodeType | None:
        code, self.code = self.code, b""  # A loader lives as long as its module.
        return marshal.loads(code) if code else super().get_code(fullname)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        # The first of `sys.path` may be the folder that the person works in.
        folders = list(sys.path[1:] if path is None else path)
        if saved := read_compiled((name, folders)):
            source, version, bytecode, inner_path, code = marshal.loads(saved)
            if version == _version_of(source):
                loader = _Loader(name, source)
                spec = ModuleSpec(name, loader, origin=source)
                spec.has_location, spec.cached, spec.submodule_search_locations = True, bytecode, inner_path
                loader.code = code
                return spec
        found = PathFinder.find_spec(name, path) if can_save() else None
        if found and isinstance(found.loader, SourceFileLoader):
            source, inner_path = found.loader.path, found.submodule_search_locations
            if os.path.dirname(inner_path[0] if inner_path else source) in folders:
                version, code = _version_of(source), marshal.dumps(found.loader.get_code(name))
                keep_compiled(
                    (name, folders), marshal.dumps((source, version, found.cached, inner_path, code))
                )
        return found


def _version_of(source: str) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.stat(source)
        return status.st_size, status.st_ctime_ns
    return None
