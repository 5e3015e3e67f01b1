"""What a git repository knows: uncommitted files, unpushed commits and a path's history."""

from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple

from tasuki.system.git import git, run_git, split_names
from tasuki.system.spelling import disk_spelling, real_path, unicode_forms
from tasuki.system.worktrees import top_of, worktree_folders

_SUBMODULE_MODE = "160000"


class Commit(NamedTuple):
    id: str
    time: datetime
    """In the local zone."""
    subject: str
    zone: timezone
    """The committer's."""

    def __str__(self) -> str:
        return f"{self.id[:7]} {self.time:%Y-%m-%d %H:%M} {self.subject}"


class Repository(NamedTuple):
    """Paths given to it come from `real_path`. Its methods refuse when git fails."""

    top: Path

    def path_of(self, name: str) -> Path:
        """On a Mac, git gives names in NFC, whatever the disk has."""
        return self.top / name if name.isascii() else disk_spelling(self.top / name)

    def uncommitted(self, *, whole_folders: bool = False) -> list[str]:
        """Changed, deleted and new files, relative to the top. A new folder can stand for its files."""
        # A home folder under git tracks a few dotfiles; the rest of it is not unsaved work.
        untracked = "no" if self.top == real_path(Path.home()) else "normal"
        options = ("--porcelain", "-z", "--no-renames", f"--untracked-files={untracked}")
        lines = split_names(run_git(self.top, "status", *options))
        if not whole_folders and any(line.endswith("/") for line in lines):
            # Installed packages are nobody's unsaved work, and would take seconds to list.
            others = ("ls-files", "-z", "--others", "--exclude-standard", "--exclude=node_modules/")
            lines = [line for line in lines if not line.startswith("??")]
            lines += (f"?? {name}" for name in split_names(run_git(self.top, *others)))
        same = self._intact_large_files([line[3:] for line in lines if line.startswith(" M")])
        # git takes a worktree that lies inside this one for a new folder.
        inside = {
            f"{top.relative_to(self.top)}/" for top in worktree_folders(self.top) if self.top in top.parents
        }
        same |= {form for name in inside for form in unicode_forms(name)}
        names = [line[3:] for line in lines if line[3:] not in same]
        for name, inner in self._submodules().items():
            names += (f"{name}/{file}" for file in inner.uncommitted(whole_folders=whole_folders))
        return names

    def _submodules(self) -> dict[str, "Repository"]:
        """Those that are checked out. Each is asked by itself, so that its config runs nothing either."""
        if not (self.top / ".gitmodules").exists():
            return {}
        lines = split_names(run_git(self.top, "ls-files", "-z", "--stage"))
        names = (line.partition("\t")[2] for line in lines if line.startswith(_SUBMODULE_MODE))
        return {name: Repository(path) for name in names if top_of(path := self.path_of(name)) == path}

    def _intact_large_files(self, names: list[str]) -> set[str]:
        """With its filter off, a Git LFS file that was only touched differs from its pointer."""
        if not names:
            return set()
        from hashlib import file_digest  # Late: it loads OpenSSL.

        large = split_names(run_git(self.top, "ls-files", "-z", "--", ":(attr:filter=lfs)"))
        intact = set()
        for name in set(large) & set(names):
            pointer, path = self.committed(name) or b"", self.top / name
            if path.is_file() and f"\nsize {path.stat().st_size}\n".encode() in pointer:
                with path.open("rb") as file:
                    if file_digest(file, "sha256").hexdigest().encode() in pointer:
                        intact.add(name)
        return intact

    def committed(self, name: str) -> bytes | None:
        return git(self.top, "cat-file", "blob", f"HEAD:{name}")

    def unpushed(self, since: datetime) -> list[Commit]:
        """What no remote has: of this branch, and of the others `since` then. Without a remote, nothing."""
        if not run_git(self.top, "remote").strip():
            return []
        # A submodule is often pinned to an old commit that was fetched without its branch.
        inner = [c for one in self._submodules().values() for c in one.unpushed(since) if c.time >= since]
        # Older commits on other branches are mostly work that was squashed or given up.
        others = self._log(_after(since), "--branches", "--not", "--remotes")
        return list(dict.fromkeys(self._log("HEAD", "--not", "--remotes") + others + inner))

    def history(self, path: Path | None = None, since: datetime | None = None) -> list[Commit]:
        """Newest first. Without `since`, only the last commit."""
        return self._log(_after(since) if since else "-1", "HEAD", *self._only(path))

    def zones(self, since: datetime, until: datetime, path: Path | None = None) -> set[timezone]:
        """Those in which the commits of that time were made."""
        before = f"--min-age={max(0, int(until.timestamp()))}"
        return {commit.zone for commit in self._log(_after(since), before, "HEAD", *self._only(path))}

    def _only(self, path: Path | None) -> list[str]:
        if path is None or path == self.top:
            return []
        return ["--", f":(literal){path.relative_to(self.top).as_posix()}"]

    def _log(self, *arguments: str) -> list[Commit]:
        options = ("--ignore-missing", "-z", "--encoding=UTF-8", "--date=raw", "--format=%H %cd %s")
        ending = () if "--" in arguments else ("--",)  # A file may be named HEAD.
        lines = (
            line.split(" ", 3)
            for line in split_names(run_git(self.top, "log", *options, *arguments, *ending))
        )
        return [
            Commit(id, datetime.fromtimestamp(int(time)).astimezone(), text, zone_at(int(offset)))
            for id, time, offset, text in lines
        ]


def zone_at(offset: int) -> timezone:
    """From git's `+0930`. git does not check that it is less than a day."""
    hours, minutes = divmod(abs(offset), 100)
    ahead = timedelta(hours=hours, minutes=minutes) % timedelta(days=1)
    return timezone(ahead if offset > 0 else -ahead)


def _after(moment: datetime) -> str:
    return f"--max-age={max(0, int(moment.timestamp()))}"


def repository_of(path: Path) -> Repository | None:
    return Repository(top) if (top := top_of(path)) else None
