"""A repository with a scripted history."""

import os
import subprocess


class Repo:
    def __init__(self, root):
        self.root = root
        self.when = "2026-06-01T12:00:00+09:00"
        root.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *words):
        dates = {"GIT_AUTHOR_DATE": self.when, "GIT_COMMITTER_DATE": self.when}
        run = subprocess.run(["git", *words], cwd=self.root, env=os.environ | dates, capture_output=True)
        assert run.returncode == 0, run.stderr
        return run.stdout.decode().strip()

    def on(self, day, time="12:00"):
        """A day of 2026, as `07-08`."""
        self.when = f"2026-{day}T{time}:00+09:00"
        return self

    def commit(self, message, files=None):
        """A file whose text is None is deleted. Returns the commit's hash."""
        for name, text in (files or {}).items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_text(text, encoding="utf-8")
        if files:
            self.git("add", "-A", "--", *files)
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def move(self, message, old, new):
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        self.git("mv", old, new)
        return self.commit(message)

    def branch(self, name, message, files):
        """A branch with one commit. `main` stays checked out."""
        self.git("checkout", "-q", "-b", name)
        self.commit(message, files)
        self.git("checkout", "-q", "main")

    def merge(self, name, message):
        self.git("merge", "-q", "--no-ff", "-m", message, name)
        return self.git("rev-parse", "HEAD")

    def squash(self, name, message):
        self.git("merge", "-q", "--squash", name)
        return self.commit(message)


def memo(title, action="続きをやる", background="途中まで", day="2026-07-01", kind="未完了タスク"):
    fields = f"- 種別: {kind}\n- 背景: {background}\n- 次アクション: {action}\n- 昇格先候補: なし\n"
    return f"## {day} - {title}\n\n{fields}\n"


def flag_of(row):
    return "done" if row["looks_done"] else "outdated" if row["outdated"] else None


def kinds_of(row):
    return [fact["kind"] for fact in row["facts"]]
