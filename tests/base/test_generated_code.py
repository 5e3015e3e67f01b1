"""Classes that are made from saved bytecode are those that Python would have made."""

import subprocess
import sys

SCRIPT = """
import builtins, sys
from tasuki.base import beside_bytecode, generated_code
beside_bytecode._PATH = sys.argv[1]
generated_code.compile = lambda *arguments: print("compiled") or builtins.compile(*arguments)
generated_code.reuse_generated_code()
generated_code.reuse_dataclass_code()
from dataclasses import dataclass, field
from typing import NamedTuple, get_type_hints

class Point(NamedTuple):
    x: int
    y: int = 2

class Size(NamedTuple):
    x: "list[int]"
    y: int = 3

@dataclass(frozen=True, order=True)
class Row:
    name: str
    tags: list = field(default_factory=list)

@dataclass(frozen=True, order=True)
class Cell:
    name: str
    tags: list = field(default_factory=lambda: [0])

assert get_type_hints(Size)["x"] == list[int]
print(Point(1), Size(x=1), Row("a"), Cell("a"), Row("a") < Row("b"))
"""
PRINTED = "Point(x=1, y=2) Size(x=1, y=3) Row(name='a', tags=[]) Cell(name='a', tags=[0]) True\n"


def run(folder):
    return subprocess.check_output([sys.executable, "-c", SCRIPT, folder / "saved"], text=True)


def test_it_is_compiled_once_and_again_after_damage(tmp_path):
    (folder := tmp_path / "bytecode").mkdir()
    first = run(folder)
    assert first.startswith("compiled") and first.endswith(PRINTED)
    assert run(folder) == PRINTED
    for copy in folder.iterdir():
        copy.write_bytes(copy.read_bytes()[:20])
    assert (run(folder), run(folder)) == (first, PRINTED)


def test_an_installation_that_cannot_be_written_to_still_works(tmp_path):
    assert run(tmp_path / "missing").endswith(PRINTED)
