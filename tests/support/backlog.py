from datetime import datetime

import pytest

from repositories import Repo, memo
from tasuki.clients import CLIENTS
from tasuki.demo.transcripts import ClaudeSession

BATCH = "トークンの期限切れで 401 が返る"


@pytest.fixture
def backlog(empty):
    """One entry of each sort. Returns the commit that removed the old tax code."""
    repo = Repo(empty.root)
    files = {"src/legacy_tax.py": "-- old rates\n", "src/cart.py": "1\n", "docs/料金表.md": "# 料金\n"}
    repo.commit("Start", files | {"TODO.md": "# TODO\n\n- [ ] Delete `src/cart.py`\n- [ ] Draw a logo\n"})
    subject = "旧税計算を削除して新 API に寄せる (#140)"
    removal = repo.on("07-08").commit(subject, {"src/legacy_tax.py": None, "docs/料金表.md": None})
    repo.on("11-16", "08:00").commit("Tidy (#171)", {"src/cart.py": None})
    entries = [
        memo("夜間バッチの認証失敗", "更新処理を調べる", f"昨夜も{BATCH}", "2026-11-15"),
        memo("ドメインの更新", "レジストラで手続きする", day="2026-07-03"),
        memo("年額プランの追記", "`docs/料金表.md` に年額を足す", day="2026-07-02"),
        memo("税計算の旧コードを消す", "`src/legacy_tax.py` を消す", "PR #140 を待つ"),
        memo("夜間バッチが認証エラーで落ちる", "自動更新を入れる", BATCH, "2026-06-20"),
    ]
    empty.write(empty.memory, "".join(entries))
    waiting = "状態: 人間ゲート待ち\n次の一手: 告知する\n人間ゲート: 承認待ち（PR #171 のレビュー）\n"
    empty.write(empty.ledger, f"## 20261110_送料改定\n{waiting}最終更新: 2026-11-13\n")
    start = datetime.fromisoformat("2026-07-09T10:00+09:00")
    session = ClaudeSession(CLIENTS["claude"].home, empty.root, start)
    session.prompt("税計算の旧コードを消して")
    session.shell("git rm src/legacy_tax.py")
    session.reply("削除まで完了しました。")
    return removal
