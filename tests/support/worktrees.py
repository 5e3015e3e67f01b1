"""A repository with linked worktrees."""

from hooked import committed
from samples import case, entry

MEMORY = "memory/working-memory.md"
LEDGER = "06-todo/ledger.md"
CASE = "20261101_料金改訂"


def repository(folder, *, ignoring=""):
    folder.write(".gitignore", f"{ignoring}\n.claude/worktrees/\n")
    folder.write(MEMORY, "# Working memory\n\n" + entry("税率を直す") + entry("請求書を送る", "2026-11-14"))
    folder.write(LEDGER, "# 台帳\n\n" + case("料金改訂"))
    return committed(folder)


def worktree(folder, branch="feature", *, nested=False):
    path = folder.root / ".claude/worktrees" / branch if nested else folder.root.with_name(branch)
    folder.git("worktree", "add", "--quiet", "-b", branch, str(path))
    return type(folder)(path, folder._capsys)


def at(folder, *arguments):
    """A command's JSON, run in that folder."""
    return folder.json(*arguments, "-C", folder.root)


def titles(folder, *arguments):
    return [row["title"] for row in at(folder, "list", *arguments)]
