import pytest

from tasuki.lessons.matching import lesson_matcher
from tasuki.lessons.proposing import proposed_wiring


@pytest.mark.parametrize(
    ("title", "text", "expected", "scene"),
    [
        (
            "履歴を消した",
            "- 背景: git push --forceで消した。`git revert` を使う",
            ("git push --force を実行する直前", "before-command", "git push --force"),
            "git push origin main --force",
        ),
        (
            "Lost rows",
            "Before running a migration, take a dump. `bin up` hung.",
            ("Before running a migration", "before-command", "bin up"),
            "bin up --all",
        ),
        (
            "本番の設定",
            "- 次アクション: .env.local を編集する前に控えを取る",
            (".env.local を編集する前", "before-edit", ".env.local"),
            "app/.env.local",
        ),
        (
            "DB 認証失敗（3回目）",
            "30 日前に Next.js の https://example.com/a.html で切れた",
            ("「DB 認証」について頼まれたとき", "prompt", "DB 認証"),
            "DB の認証を直して",
        ),
    ],
)
def test_the_proposal_comes_from_the_text_and_fires(title, text, expected, scene):
    wiring = proposed_wiring(title, text)
    assert wiring == expected
    assert lesson_matcher(wiring.wire, scene)(wiring.patterns)


def test_nothing_is_made_up():
    assert proposed_wiring("あれ", "git is slow") == ("", "", "")
