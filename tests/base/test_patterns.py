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
    (folder := tmp_path / "bytecode").mkdir()
    monkeypatch.setattr(beside_bytecode, "_PATH", str(folder / "saved"))
    monkeypatch.setattr(beside_bytecode, "_unsaved", {})
    next_run()
    yield folder
    next_run()


def next_run():
    beside_bytecode.save_compiled()
    beside_bytecode._opened.cache_clear()
    beside_bytecode.can_save.cache_clear()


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
    for _ in range(2):
        next_run()
        for text, flags in declared:
            pattern, expected = patterns.lazy(text, flags)(), re.compile(text, flags)
            # Patterns are equal if their text, flags and programs are.
            assert (pattern, pattern.groups, pattern.groupindex) == (
                expected,
                expected.groups,
                expected.groupindex,
            )


def test_a_saved_pattern_is_not_compiled_again(folder, monkeypatch):
    patterns.lazy("(a)(?P<name>済)")()
    next_run()
    monkeypatch.setattr(patterns, "_code_of", lambda *_: None)
    assert patterns.lazy("(a)(?P<name>済)")().match("a済").lastgroup == "name"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda d: b"\xff" * len(d), lambda d: d.replace(b"q", b"r")],
)
def test_a_damaged_copy_is_replaced(folder, damage):
    patterns.lazy("q+")()
    next_run()
    (copy,) = folder.iterdir()
    copy.write_bytes(damage(whole := copy.read_bytes()))
    assert patterns.lazy("q+")().findall("qq rr") == ["qq"]
    next_run()
    assert copy.read_bytes() == whole


def test_what_another_process_has_saved_meanwhile_stays(folder, monkeypatch):
    patterns.lazy("a+")()
    with monkeypatch.context() as other:
        other.setattr(beside_bytecode, "_unsaved", {})
        patterns.lazy("b+")()
        beside_bytecode.save_compiled()
    next_run()
    assert beside_bytecode.read_compiled(("a+", 0)) and beside_bytecode.read_compiled(("b+", 0))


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
    assert len(beside_bytecode._unsaved) == 1


def test_a_later_python_uses_nothing_private(folder, monkeypatch):
    monkeypatch.setattr(patterns, "_CAN_SAVE", False)
    for name in ("_sre", "_compiler", "_parser"):
        monkeypatch.delattr(patterns, name)
    with patterns.saving_patterns():
        assert patterns.lazy("q+")().findall("qq rr") == ["qq"]
