"""A repository's own files and config must not make git run anything, and git must not write."""

import subprocess
from hashlib import sha256

import pytest

from samples import case
from tasuki.system.git import git
from tasuki.system.repository import Repository
from workday import commit_all, open_rows, script, touch_everything


@pytest.fixture
def trap(empty, home):
    """A repository with a program that leaves a mark when it is run."""
    empty.write(empty.ledger, case("改訂", step="a.txt と old_name() を確認"))
    empty.write("a.txt", "1\n")
    empty.write(".gitattributes", "*.txt filter=x=y diff=x\n")
    commit_all(empty.root, "2026-11-16T09:30:00+09:00")
    return script(home / "trap", f'echo >> "{home}/sprung"\nexit 1')


def assert_only_plain_git_springs(folder, home, *plain):
    def contents():
        return {path: path.read_bytes() for path in (folder.root / ".git").rglob("*") if path.is_file()}

    touch_everything(folder.root, 1e9)
    before = contents()
    folder.ok("review")
    folder.ok("resume", "改訂")
    folder.ok("evidence")
    git(folder.root, *plain)
    assert not (home / "sprung").exists()
    assert contents() == before
    subprocess.run(["git", *plain], cwd=folder.root, capture_output=True)
    assert (home / "sprung").exists()


@pytest.mark.parametrize(
    ("key", "plain"),
    [
        ("core.fsmonitor", "status"),
        ("filter.x=y.clean", "status"),
        ("filter.x=y.process", "status"),
        ("filter.x=y.clean", "ls-files -m"),
        ("diff.x.textconv", "log -p"),
        ("diff.x.command", "diff"),
    ],
)
def test_configured_commands(empty, home, trap, key, plain):
    empty.write(".git/more", "")
    empty.git("config", "--file", ".git/more", key, str(trap))
    empty.git("config", "include.path", "more")
    empty.write("a.txt", "2\n")
    assert_only_plain_git_springs(empty, home, *plain.split())


def test_hooks(empty, home, trap):
    (empty.root / ".git/hooks").mkdir(exist_ok=True)
    (empty.root / ".git/hooks/post-index-change").symlink_to(trap)
    assert_only_plain_git_springs(empty, home, "status")


def test_submodules(empty, home, trap):
    empty.write("inner/b.txt", "1")
    empty.write("inner/.gitattributes", "* filter=z\n")
    commit_all(empty.root / "inner")
    commit_all(empty.root)
    empty.git("-C", "inner", "config", "filter.z.clean", str(trap))
    assert_only_plain_git_springs(empty, home, "status")


def test_signatures(empty, home, trap):
    signed = empty.git("cat-file", "commit", "HEAD").replace(
        "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n", 1
    )
    name = empty.git("hash-object", "-t", "commit", "-w", empty.write(".git/signed", signed)).strip()
    empty.git("update-ref", "HEAD", name)
    empty.git("config", "log.showSignature", "true")
    empty.git("config", "gpg.program", str(trap))
    assert_only_plain_git_springs(empty, home, "log")


def test_a_partial_clone_fetches_nothing(empty, home, trap):
    blob = empty.git("rev-parse", "HEAD:a.txt").strip()
    (empty.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    for key, value in (("url", empty.root), ("promisor", "true"), ("uploadpack", trap)):
        empty.git("config", f"remote.origin.{key}", str(value))
    empty.git("config", "protocol.file.allow", "always")
    assert_only_plain_git_springs(empty, home, "cat-file", "blob", blob)


def test_a_touched_large_file_is_not_uncommitted(empty):
    empty.write(".gitattributes", "*.bin filter=lfs\n")
    empty.write("a.bin", f"version 1\noid sha256:{sha256(b'data').hexdigest()}\nsize 4\n")
    commit_all(empty.root)
    empty.write("a.bin", "data")
    assert Repository(empty.root).uncommitted() == []
    empty.write("a.bin", "DATA")
    assert Repository(empty.root).uncommitted() == ["a.bin"]


def test_git_that_fails_is_a_row_and_a_folder_without_git_is_not(empty, home):
    assert open_rows(empty) == []
    empty.git("init")
    empty.git("remote", "add", "origin", str(home))
    assert open_rows(empty) == []
    empty.write(".git/index", "damaged")
    assert open_rows(empty) == [("failed", "vault")]
    (empty.root / ".git/index").unlink()
    (home / "bin/git").unlink()
    assert open_rows(empty) == [("failed", "vault")]
