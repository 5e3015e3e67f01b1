"""A saved pattern is the one that `re` would have compiled."""

import ast
import gc
import re
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

import tasuki
from tasuki.base import beside_bytecode, patterns, secrets

pytestmark = pytest.mark.skipif(not patterns._CAN_SAVE, reason="This Python saves no pattern.")
SOURCE = Path(tasuki.__file__).parent


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "bytecode"
    folder.mkdir()
    monkeypatch.setattr(beside_bytecode.__spec__, "cached", str(folder / "patterns.pyc"))
    return folder


def users_of_lazy():
    return [path for path in SOURCE.rglob("*.py") if re.search(r"patterns import .*lazy", path.read_text())]


def test_every_pattern_equals_what_re_compiles_before_and_after_it_is_saved(folder):
    for path in users_of_lazy():
        import_module(".".join(path.relative_to(SOURCE.parent).with_suffix("").parts))
    secrets.find_secrets("")
    declared = {
        one.args for one in gc.get_objects() if type(one) is partial and one.func is patterns._compiled
    }
    assert len(declared) > 200
    for text, flags in declared:
        expected = re.compile(text, flags)
        for pattern in (patterns.lazy(text, flags)(), patterns.lazy(text, flags)()):
            # Patterns are equal if their text, flags and programs are.
            assert (pattern, pattern.groups, pattern.groupindex) == (
                expected,
                expected.groups,
                expected.groupindex,
            )


def test_a_saved_pattern_is_not_compiled_again(folder, monkeypatch):
    patterns.lazy("(a)(?P<name>済)")()
    monkeypatch.setattr(patterns, "_code_of", None)
    assert patterns.lazy("(a)(?P<name>済)")().match("a済").lastgroup == "name"


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-3], lambda d: d.replace(b"q", b"r")]
)
def test_a_damaged_copy_is_replaced(folder, damage):
    patterns.lazy("q+")()
    (copy,) = folder.iterdir()
    copy.write_bytes(damage(whole := copy.read_bytes()))
    assert patterns.lazy("q+")().findall("qq rr") == ["qq"]
    assert copy.read_bytes() == whole


def test_an_installation_that_cannot_be_written_to_still_works(folder):
    folder.rmdir()
    assert patterns.lazy("q+")().findall("qq rr") == ["qq"]


def test_no_function_with_arguments_saves_a_pattern_so_none_holds_a_users_text():
    calls = [
        (path.name, function.name)
        for path in users_of_lazy()
        for function in ast.walk(ast.parse(path.read_text()))
        if isinstance(function, ast.FunctionDef) and ast.unparse(function.args)
        if any(isinstance(node, ast.Name) and node.id == "lazy" for node in ast.walk(function))
    ]
    assert not calls


def test_a_librarys_patterns_are_saved_only_while_it_is_imported(folder):
    with patterns.saving_patterns():
        assert re.compile(rb"(?i)a library's").match(b"A LIBRARY'S")
    re.compile("a user's words")
    assert len(list(folder.iterdir())) == 1


def test_a_later_python_uses_nothing_private(folder, monkeypatch):
    monkeypatch.setattr(patterns, "_CAN_SAVE", False)
    for name in ("_sre", "_compiler", "_parser"):
        monkeypatch.delattr(patterns, name)
    with patterns.saving_patterns():
        assert patterns.lazy("q+")().findall("qq rr") == ["qq"]
