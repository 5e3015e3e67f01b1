"""The three setups of the getting-started page, each as a small workspace to take a picture of."""

import os
import subprocess
from pathlib import Path

from tasuki.base.messages import Wording
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.demo.workspace import append_to
from tasuki.store.layout import DEFAULT_MEMORY
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace

ENTRY = Wording(
    "## {day} 10:00 JST - {title}\n\n- Kind: Unfinished task\n- Background: {why}\n"
    "- Next action: {step}\n- Promote to: project notes\n\n",
    "## {day} 10:00 JST - {title}\n\n- 種別: 未完了タスク\n- 背景: {why}\n"
    "- 次アクション: {step}\n- 昇格先候補: PJメモ\n\n",
)
# Each is a day, and a title, background and next action.
FEED = (
    "2026-11-16",
    Wording(
        "The feed repeats posts | Edited posts get a new id | Keep the id by 11/19",
        "フィードの記事が重複する | 編集すると ID が変わる | 11/19 までに ID を固定する",
    ),
)
INVOICE = (
    "2026-11-12",
    Wording(
        "Add the tax number | Invoices must show it | Change the template",
        "登録番号を載せる | 請求書に必須 | テンプレートを直す",
    ),
)
ROUNDING = (
    "2026-11-10",
    Wording(
        "Round totals half up | They are one yen short | Fix the cart",
        "合計を四捨五入する | 1 円ずれる | カートを直す",
    ),
)
TAX = (
    "2026-09-24",
    Wording(
        "Remove the old tax code | The rates API is live | Delete src/legacy_tax.py",
        "税計算の旧コードを消す | 新 API へ移行済み | src/legacy_tax.py を消す",
    ),
)
NOTES = {
    "project_tax": Wording(
        "Move to the rates API | ## Next steps\n\n- Delete src/legacy_tax.py\n- Tell the support team",
        "税率 API への移行 | ## 次にやること\n\n- src/legacy_tax.py を消す\n- サポートに連絡する",
    ),
    "feedback_pnpm": Wording(
        "Use pnpm | npm breaks the lock file.", "pnpm を使う | npm ではロックファイルが壊れる。"
    ),
    "reference_staging": Wording(
        "Staging is shared | Support tests there too.", "ステージングは共用 | サポートも使っている。"
    ),
}


def auto_memory(folder: Path) -> Workspace:
    shop = repository(folder / "shop")
    notes = auto_memory_folder(shop)
    for name, wording in NOTES.items():
        title, body = wording.text().split(" | ")
        front = f"name: {title}\ntype: {name.split('_')[0]}\nmodified: 2026-09-24"
        append_to(notes / f"{name}.md", f"---\n{front}\n---\n\n{body}\n")
        append_to(notes / "MEMORY.md", f"- [{title}]({name}.md)\n")
    return Workspace(shop, UserConfig())


def vault(folder: Path) -> Workspace:
    root = folder / "vault"
    for project, entry in (("blog", FEED), ("billing", INVOICE), ("shop", ROUNDING), ("shop", TAX)):
        write_entry(root, *entry, tag=f"[{project}] ")
    return Workspace(root, UserConfig(vaults={str(repository(folder / "shop")): str(root)}))


def worktrees(folder: Path) -> Workspace:
    write_entry(folder / "shop", *TAX)
    shop = repository(folder / "shop")
    for branch, entry in (("fix-tax", ROUNDING), ("invoices", INVOICE)):
        git(shop, "2026-11-10", "worktree", "add", "-b", branch, str(folder / branch))
        write_entry(folder / branch, *entry)
    return Workspace(shop, UserConfig())


def write_entry(root: Path, day: str, wording: Wording, tag: str = "") -> None:
    title, why, step = wording.text().split(" | ")
    append_to(root / DEFAULT_MEMORY, ENTRY.text(day=day, title=tag + title, why=why, step=step))


def repository(root: Path) -> Path:
    """Its last commit deletes the old tax code."""
    append_to(root / "src/legacy_tax.py", "RATE = 0.10\n")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(root, "2026-09-24", *arguments)
    (root / "src/legacy_tax.py").unlink()
    git(root, "2026-10-29", "commit", "-am", Wording("Drop old tax", "旧税計算を削除").text())
    return root


def git(root: Path, day: str, *arguments: str) -> None:
    variables = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    for role in ("GIT_AUTHOR", "GIT_COMMITTER"):
        variables |= {f"{role}_NAME": "demo", f"{role}_EMAIL": "demo@example.invalid"}
        variables[f"{role}_DATE"] = f"{day}T10:00:00+09:00"
    subprocess.run(["git", *arguments], cwd=root, env=variables, capture_output=True, check=True)
