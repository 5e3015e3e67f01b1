"""After any sequence of commits and edits, `evidence` says what it would say with an empty cache."""

import os
import shutil
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random

import pytest

from repositories import Repo, memo
from tasuki.clients import CLIENTS
from tasuki.demo.transcripts import SESSIONS
from tasuki.evidence import blocks, signals
from tasuki.store import document_cache
from tasuki.system import file_version
from tasuki.system.folders import cache_folder

WORDS = ["basket", "coupon", "invoice", "refund"]
TOPICS = ["layout", "export", "wording"]
ACTIONS = [
    "delete {word}.py",
    "delete `{word}`",
    "edit {word}.py",
    "write docs/{word}.md",
    "remove load_{word}",
    "merge PR #{number}",
    "merge try/{word}",
    "run `npm run build:{word}`",
    "{word} の {topic} を直す",
    "Polish the {word} {topic}",
    "T{number} Polish the {word} {other} {topic}",
]
SUBJECTS = ["Polish the {word} {topic}", "Polish the {word} {other} {topic} (#{number})", "T{number} {word}"]
CODE = ["{word}.py", "src/{word}.py", "{word}/main.py", "docs/{word}.md", "package.json"]
MEMORY = "memory/working-memory.md"
LISTS = ["TODO.md", "docs/TODO.md", "HANDOFF.md"]


class Team:
    """Each of its steps changes something that the evidence rests on."""

    def __init__(self, folder, seed):
        self.folder, self.random, self.repo = folder, Random(seed), Repo(folder.root)
        self.now, self.parts, self.ticks = datetime.fromisoformat(self.repo.when), {}, count(1)
        folder.write(".git/info/exclude", ".tasuki/\n")
        self.repo.commit("Start", {f"{word}.py": f"def load_{word}():\n    pass\n" for word in WORDS})

    def filled(self, *patterns):
        word, other = self.random.sample(WORDS, 2)
        topic, number = self.random.choice(TOPICS), self.random.randint(1, 4)
        return self.random.choice(patterns).format(word=word, other=other, topic=topic, number=number)

    def write(self, name, text):
        """With a time of its own, however coarse the disk's clock."""
        os.utime(self.folder.write(name, text), (tick := next(self.ticks), tick))

    def change_of_code(self):
        name = self.filled(*CODE)
        if self.repo.git("ls-files", name) and self.random.random() < 0.6:
            return {name: None}
        return {name: self.filled("def load_{word}():\n    pass\n", '  "build:{word}": "make {number}"\n')}

    def commit(self):
        self.repo.commit(self.filled(*SUBJECTS), self.change_of_code())

    def commit_all(self):
        self.repo.git("add", "-A")
        self.commit()

    def merge(self):
        """One step in a branch's life."""
        name, how = self.filled("try/{word}"), self.random.randrange(3)
        if not self.repo.git("branch", "--list", name):
            self.repo.branch(name, self.filled(*SUBJECTS), {f"src/new{next(self.ticks)}.py": "x = 1\n"})
        elif how == 2:
            more = self.repo.git("commit-tree", "-p", name, "-m", "Go on", f"{name}^{{tree}}")
            self.repo.git("branch", *self.random.choice([("-f", name, more), ("-D", name)]))
            return
        if how == 0:
            self.repo.merge(name, f"Merge branch '{name}'")
        elif how == 1:
            self.repo.squash(name, self.filled(*SUBJECTS))

    def revert(self):
        target = self.random.choice(self.repo.git("rev-list", "HEAD").split())
        self.repo.commit(f"Take it back\n\nThis reverts commit {target}.")

    def amend(self):
        self.repo.git("commit", "--amend", "--allow-empty", "-m", self.filled(*SUBJECTS))

    def put_back(self):
        """A file comes or goes without a commit."""
        name = self.filled("{word}.py")
        if not self.repo.git("ls-files", name):
            path = self.folder.root / name
            path.unlink() if path.exists() else path.touch()

    def edit(self):
        name = self.random.choice([MEMORY, MEMORY, *LISTS])
        parts, day = self.parts.setdefault(name, []), str(self.now.date())
        at = self.random.randint(0, len(parts))
        parts[at : at + self.random.randrange(2)] = [
            memo(self.filled(*ACTIONS[-3:]), self.filled(*ACTIONS), day=day)
            if name == MEMORY
            else f"- [{self.random.choice('   x')}] {self.filled(*ACTIONS)}\n"
            for _ in range(self.random.randint(0 if parts else 1, 4))
        ]
        self.write(name, "# TODO\n\n" + "".join(parts))

    def note(self):
        text = self.filled("# Polish the {word} {topic}\n\nRun `{other}.py`, which calls load_{word}.\n")
        self.write(self.filled("memory/feedback_{word}.md"), text)

    def archive(self):
        entry = memo(self.filled("Polish the {word} {topic} [完了 2026-05-02]"), day="2026-05-01")
        self.write("memory/working-memory-archive-2026-05.md", entry)

    def session(self):
        self.report(self.filled("polish the {word} {topic}"), self.now)

    def report(self, work, when):
        session = SESSIONS["claude"](CLIENTS["claude"].home, self.folder.root, when)
        session.prompt("Go on")
        session.shell("git commit -a")
        session.reply(f"Finished: {work}.")

    def step(self):
        self.now += timedelta(days=1)
        self.repo.when = self.now.isoformat()
        usual = [self.commit, self.commit_all, self.edit] * 4 + [self.merge] * 3
        rare = [self.revert, self.amend, self.put_back, self.note, self.archive, self.session]
        self.random.choice(usual + rare)()


@pytest.mark.parametrize("seed", range(3))
def test_a_warm_answer_is_the_cold_one(empty, home, monkeypatch, seed):
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)
    if seed % 2:  # What only large workspaces and long histories are given.
        monkeypatch.setattr(blocks, "USUAL_SIZE", 3)
        monkeypatch.setattr(document_cache, "MANY_FILES", 2)
        monkeypatch.setattr(signals, "_MANY_COMMITS", 4)
        monkeypatch.setattr(signals, "_STRETCHES", 2)
    team, cache, rows = Team(empty, seed), home / ".cache/tasuki", []
    for _ in range(16):
        team.step()
    for _ in range(20):
        team.step()
        rows += (warm := empty.json("evidence"))
        assert empty.json("evidence") == warm
        told = empty.json("brief")
        cache.mkdir(parents=True, exist_ok=True)
        aside = cache.rename(cache.with_name("aside"))
        assert (warm, told) == (empty.json("evidence"), empty.json("brief"))
        shutil.rmtree(cache, ignore_errors=True)
        aside.rename(cache)
    assert any(row["facts"] for row in rows) and any(row["commits"] for row in rows)


@pytest.fixture
def team(empty, monkeypatch):
    """With one entry that looks done."""
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)
    team = Team(empty, 0)
    team.write(MEMORY, memo("Polish the coupon layout", "delete coupon.py", day="2026-06-02"))
    team.repo.on("06-05").commit("Drop it", {"coupon.py": None})
    return team


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_no_file_is_parsed_while_nothing_changes(empty, team, monkeypatch, options):
    team.write("TODO.md", "- [ ] Call the bank\n\n```\nA fence that is never closed\n")
    first = empty.run("evidence", *options)
    monkeypatch.delattr(document_cache.DocumentCache, "_new_document")
    assert empty.run("evidence", *options) == first and "coupon.py" in first.out and "TODO.md" in first.err


def _plan_in_a_worktree(team):
    team.repo.git("worktree", "add", "--detach", "../other")
    team.folder.json("evidence")
    team.write(f"../other/{MEMORY}", memo("Call the bank"))


CHANGES = {
    "commit": lambda team: team.repo.commit("Put it back", {"coupon.py": "1"}),
    "disk": lambda team: team.write("coupon.py", ""),
    "list": lambda team: team.write("TODO.md", "- [ ] Call the bank\n"),
    "note": lambda team: team.write("memory/feedback_a.md", "# Rates\n\nRun `coupon.py` first.\n"),
    "archive": lambda team: team.write(
        "memory/working-memory-archive-2026-05.md",
        memo("Polish the coupon layout [完了 2026-05-02]", "delete coupon.py", day="2026-05-01"),
    ),
    "session": lambda team: team.report("polish the coupon layout", team.now + timedelta(days=9)),
    "worktree": _plan_in_a_worktree,
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_kept_output_follows(empty, team, change):
    team.write("memory/feedback_a.md", "# Rates\n")
    before = empty.json("evidence")
    CHANGES[change](team)
    assert empty.json("evidence") != before


def test_the_kept_output_follows_the_language(empty, team, monkeypatch):
    assert "was deleted" in empty.ok("evidence").out
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    assert "削除" in empty.ok("evidence").out


def test_a_secret_in_a_title_is_not_kept(empty, team, home):
    token = "ghp_" + "a1B2" * 9
    team.write("TODO.md", f"- [ ] Rotate {token}\n")
    assert len(empty.json("evidence")) == 2
    assert not any(token.encode() in file.read_bytes() for file in home.glob(".cache/**/*") if file.is_file())


@pytest.mark.parametrize(
    "item", ["delete coupon.py", "merge try/rates and polish the banner wording", "T7 Polish the banner"]
)
def test_an_older_entry_in_another_file_changes_nothing(empty, item):
    """It has more of the history read, but only in a run that judges it."""
    repo = Repo(empty.root).on("07-01")
    repo.commit("Start", {"coupon.py": "1", "src/coupon.py": "2"})
    repo.on("07-03").branch("try/rates", "T1 Move the coupon", {"coupon.py": None})
    repo.merge("try/rates", "Merge branch 'try/rates'")
    repo.git("branch", "-D", "try/rates")
    others = "".join(f"- [ ] Sort the {word} {word}s\n" for word in WORDS)
    repo.on("07-05").commit("Plan", {"TODO.md": f"- [ ] {item}\n{others}"})
    repo.on("07-06").commit("Merge try/rates and polish the banner wording", {"src/coupon.py": None})
    alone = empty.json("evidence")
    empty.write(MEMORY, memo("Call the bank", day="2026-06-01"))
    shutil.rmtree(Path.home() / ".cache/tasuki")
    assert empty.json("evidence")[1:] == alone and alone[0]["commits"]


def test_a_replaced_commit_is_read_as_it_was_made(empty, team):
    before = empty.json("evidence")
    team.repo.git("replace", "--graft", "HEAD")
    shutil.rmtree(cache_folder())
    assert empty.json("evidence") == before
