import subprocess

import pytest

from editing import COMMANDS, FORMS
from samples import LEDGER, MEMORY


def assert_git_agrees(folder, command, *options):
    before = folder.files()
    diff = folder.ok(*command, "--dry-run").out
    assert folder.files() == before
    subprocess.run(["git", "apply", *options], input=diff.encode(), cwd=folder.root, check=True)
    patched = folder.files()
    for name in patched.keys() - before.keys():
        (folder.root / name).unlink()
    for name, data in before.items():
        folder.write(name, data)
    folder.ok(*command)
    assert folder.files() == patched


@pytest.mark.parametrize("form", ["utf8", "no-final-newline"])
@pytest.mark.parametrize("name", COMMANDS)
def test_git_makes_the_same_change_from_the_dry_run(vault, name, form):
    vault.write(vault.memory, FORMS[form](MEMORY))
    vault.write(vault.ledger, FORMS[form](LEDGER))
    assert_git_agrees(vault, COMMANDS[name])
    assert_git_agrees(vault, ["undo"])


@pytest.mark.parametrize("text", ["\ufeff- [ ] a\n- [ ] b\n", "- [ ] a", "- [ ] b\n- [ ] a"])
@pytest.mark.parametrize("command", [("done", "a", "--note", "n"), ("add", "c")])
def test_the_ends_of_a_file(empty, text, command):
    empty.write(empty.memory, text)
    assert_git_agrees(empty, command)


@pytest.mark.parametrize("form", ["crlf", "utf16le", "bom"])
def test_other_forms_show_the_same_diff(vault, form):
    plain = vault.ok("done", "旧証明書", "--dry-run").out
    vault.write(vault.memory, FORMS[form](MEMORY))
    assert vault.ok("done", "旧証明書", "--dry-run").out == plain
    assert not (vault.root / ".tasuki").exists()
