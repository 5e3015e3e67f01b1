"""A module from the saved file is the one that Python would have imported."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import sys, traceback
from tasuki.base import beside_bytecode, saved_modules
beside_bytecode._PATH = sys.argv[1]
sys.path += sys.argv[2:]
saved_modules.reuse_saved_modules()
import shop.rates as rates
from importlib.resources import files
try:
    rates.fail()
except ValueError as error:
    line = traceback.extract_tb(error.__traceback__)[-1].line
name = files("shop").joinpath("name.txt").read_text()
print(type(rates.__loader__).__name__, rates.TAX, line, name, rates.__file__)
"""


def write_shop(folder, tax):
    (folder / "shop").mkdir(parents=True, exist_ok=True)
    (folder / "shop/__init__.py").write_text("")
    (folder / "shop/name.txt").write_text("corner")
    (folder / "shop/rates.py").write_text(f"TAX = {tax}\ndef fail():\n    raise ValueError\n")
    return folder


@pytest.fixture
def run(tmp_path):
    def run(*path, cwd=tmp_path):
        command = [sys.executable, "-B", "-c", SCRIPT, tmp_path / "saved", *path]
        finished = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
        return finished.stdout.split() or finished.stderr.splitlines()[-1]

    return run


def test_it_keeps_its_file_its_source_lines_and_its_data(tmp_path, run):
    library = write_shop(tmp_path / "library", 8)
    said = ["8", "raise", "ValueError", "corner", str(library / "shop/rates.py")]
    assert (run(library), run(library)) == (["SourceFileLoader", *said], ["_Loader", *said])


def test_an_upgrade_that_keeps_the_size_and_the_date_is_seen(tmp_path, run):
    source = write_shop(tmp_path / "library", 8) / "shop/rates.py"
    before = source.stat()
    assert run(tmp_path / "library")[1] == "8"
    write_shop(tmp_path / "library", 9)
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run(tmp_path / "library")[1] == "9"
    source.unlink()
    assert "No module named 'shop.rates'" in run(tmp_path / "library")


def test_another_search_path_gives_its_own_module(tmp_path, run):
    one, other = write_shop(tmp_path / "one", 8), write_shop(tmp_path / "other", 9)
    assert [run(*path)[1] for path in ([one], [other, one], [one, other], [one])] == ["8", "9", "8", "8"]


def test_an_upgrade_that_is_installed_in_front_of_the_old_copy_is_seen(tmp_path, run):
    """As `pip install --user` does with a library of the system's."""
    users, systems = tmp_path / "users", write_shop(tmp_path / "systems", 8)
    users.mkdir()
    assert [run(users, systems)[:2] for _ in range(2)] == [["SourceFileLoader", "8"], ["_Loader", "8"]]
    write_shop(users, 9)
    assert run(users, systems)[1] == "9"


def test_a_module_in_the_current_folder_is_not_imported_elsewhere(tmp_path, run):
    assert run(cwd=write_shop(tmp_path / "project", 8))[1] == "8"
    assert "No module named 'shop'" in run()
