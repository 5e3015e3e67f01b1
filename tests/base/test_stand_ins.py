import sys
from importlib import import_module

import pytest

from tasuki.base.stand_ins import LateModule, standing_in


@pytest.fixture
def library(tmp_path, monkeypatch):
    (tmp_path / "slow_part.py").write_text("SIZE = 3\ndef twice(text, end=''): return text * 2 + end\n")
    (tmp_path / "its_user.py").write_text("import slow_part\nfrom slow_part import twice\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("slow_part", "its_user"):
        sys.modules.pop(name, None)


@pytest.mark.usefixtures("library")
@pytest.mark.parametrize(
    ("use", "result"), [(lambda user: user.twice("a", end="!"), "aa!"), (lambda user: user.slow_part.SIZE, 3)]
)
def test_the_real_module_comes_at_its_first_use(use, result):
    with standing_in(LateModule("slow_part", "twice")):
        user = import_module("its_user")
    assert "slow_part" not in sys.modules
    assert use(user) == result and "slow_part" in sys.modules


@pytest.mark.usefixtures("library")
def test_a_library_that_takes_more_than_was_foreseen_gets_the_real_module():
    with standing_in(LateModule("slow_part")):
        user = import_module("its_user")
    assert user.twice is sys.modules["slow_part"].twice


@pytest.mark.usefixtures("library")
def test_a_module_that_is_loaded_already_stays():
    real = import_module("slow_part")
    with standing_in(LateModule("slow_part", "twice")):
        assert import_module("its_user").slow_part is real
    assert sys.modules["slow_part"] is real


@pytest.mark.usefixtures("library")
def test_a_missing_module_is_back_afterwards():
    with standing_in(missing=("slow_part",)), pytest.raises(ImportError):
        import_module("its_user")
    assert import_module("its_user").twice("a") == "aa"
