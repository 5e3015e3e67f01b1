"""Generated workspaces. Entry N has `item-N-` in its title, which is how a benchmark sees it on screen."""

import random
from datetime import datetime, timedelta
from pathlib import Path

from tasuki.markdown.source import Source

MEMORY = "memory/working-memory.md"
_SUBJECTS = [
    "認証エラーの調査",
    "キャッシュ方針",
    "証明書の更新",
    "請求書の再送",
    "検索索引の作り直し",
    "画像の圧縮",
]
_KINDS = ["未完了タスク", "未完了タスク（要対応）", "失敗学習", "ADR候補", "調査保留"]


def entries(count: int, *, first: int = 1, done_every: int = 0, extra_lines: int = 0) -> str:
    """Newest first. One in five has a date in its next action, and one in four a nested value."""
    chance, moment, blocks = random.Random(count), datetime.now(), []
    for number in range(first, first + count):
        moment -= timedelta(minutes=chance.randint(5, 90))
        subject, day = chance.choice(_SUBJECTS), moment.date() + timedelta(days=chance.randint(1, 30))
        tag = f" [完了 {moment:%Y-%m-%d}]" if done_every and number % done_every == 0 else ""
        action = f"{day} {chance.choice(['以降', 'まで'])}に" if number % 5 == 0 else ""
        nested = f"\n  - ログ {number} 行目で再現\n  - 影響は一部の利用者" if number % 4 == 0 else ""
        blocks.append(
            f"## {moment:%Y-%m-%d %H:%M} JST - item-{number}- {subject}{tag}\n\n"
            f"- 種別: {chance.choice(_KINDS)}\n"
            f"- 背景: {subject}の途中でセッションが切れた（{number} 回目）{nested}\n"
            f"- 次アクション: {action}step-{number}- の設定を見直してテストを足す\n- 昇格先候補: ADR\n"
            + "".join(
                f"\n調査メモ {line}: `src/module_{line}.py` の **境界値** を確かめた。\n"
                for line in range(extra_lines)
            )
        )
    return "\n".join(blocks)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def plain(root: Path, count: int, **options: int) -> None:
    write(root / MEMORY, "# ワーキングメモリ\n\n" + entries(count, **options))


def backlog(root: Path, count: int, word: str = "item-") -> None:
    for number in range(1, count + 1):
        write(
            root / f"backlog/tasks/task-{number} - item-{number}.md",
            f"---\nid: TASK-{number}\ntitle: {word}{number}-\nstatus: To Do\nassignee: []\n"
            f"created_date: '2026-05-05 09:00'\nlabels: []\ndependencies: []\nordinal: {number}\n---\n\n"
            f"## Description\n\n{_SUBJECTS[number % 6]}の途中でセッションが切れた。設定を見直す。\n",
        )


def _task_files(root: Path) -> None:
    plain(root, 100, done_every=4)
    backlog(root, 1000, "task-")


def ledger_files(root: Path) -> None:
    plain(root, 100, done_every=4)
    for number in range(5000):
        write(
            root / f"06-todo/team-{number % 20}/case-{number}.md",
            f"## 20261101_案件{number}\n状態: 進行中\n次の一手: 続きをやる\n人間ゲート: （未到達）\n"
            f"最終更新: {datetime.now():%Y-%m-%d %H:%M}\n",
        )


def _archives(root: Path) -> None:
    plain(root, 100, done_every=4)
    for month in range(60):
        text = entries(200, first=1000 + month * 200, done_every=1)
        write(root / f"memory/working-memory-archive-{2021 + month // 12}-{month % 12 + 1:02d}.md", text)


def _ignored_files(root: Path) -> None:
    plain(root, 100, done_every=4)
    write(root / ".gitignore", "node_modules/\n")
    write(root / "tasuki.toml", "stale_days = 30\n")
    for package in range(2000):
        folder = root / f"node_modules/package-{package}"
        folder.mkdir(parents=True)
        for number in range(100):
            (folder / f"file-{number}.{'md' if number < 5 else 'js'}").touch()


def _free_form(root: Path) -> None:
    """What most real files are like: topical sections, task headings with a status field, checklists."""
    plain(root, 100, done_every=4)
    with (root / MEMORY).open("a", encoding="utf-8") as file:
        for phase in range(250):
            file.write(f"\n## Phase {phase}\n\nWhy this phase matters, in **a sentence** or two.\n\n")
            file.writelines(
                f"- [{' x'[n % 3 > 0]}] T{phase}.{n} Check `module_{n}.py`\n  on a second line\n"
                for n in range(30)
            )
            file.write(f"\n## Debt {phase}\n")
            file.writelines(
                f"\n### P{phase}-{n}: Untangle it\n- **Files**:\n  - `a.py`\n"
                f"- **Status**: {['open', 'Done'][n % 2]}\n"
                "\n```sh\n# run\nmake\n```\n"
                for n in range(10)
            )


def scaled_up(samples: Path, root: Path) -> None:
    """Real files, one after another until they are as large as 10,000 generated entries."""
    plain(root, 100, done_every=4)
    files = sorted(samples.rglob("*.md"))
    text = "\n".join(Source.decode(path.name, path.read_bytes()).text for path in files).encode()
    with (root / MEMORY).open("ab") as file:
        file.write((b"\n" + text) * (3_000_000 // len(text) + 1))


SHAPES = {
    "usual": lambda root: plain(root, 300, done_every=10),
    "10,000": lambda root: plain(root, 10_000, done_every=10),
    "tasks": _task_files,
    "ledgers": ledger_files,
    "archives": _archives,
    "100,000": lambda root: plain(root, 100_000, done_every=10),
    "free-form": _free_form,
    "long": lambda root: plain(root, 200, done_every=10, extra_lines=500),
    "ignored": _ignored_files,
}
LARGE_SHAPES = ("10,000", "tasks", "archives")
