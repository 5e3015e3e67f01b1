"""Discovered files, and lists that may or may not be work."""

MESSAGES = {
    "in_doubt": (
        "Nothing is known to be open, but {count} list may be work.|Nothing is known to be open, but {count} lists may be work.",
        "未完了と分かるものはありませんが、未分類のリストが {count} 件あります。",
    ),
    "see_list": (" `tasuki list --all` shows the items.", "中身は `tasuki list --all` で確認できます。"),
    "brief_files": (
        "Work in other files (`tasuki list --all FILE`)",
        "ほかのファイルにある作業（`tasuki list --all FILE`）",
    ),
    "brief_due": (", {count} due", "（期限・要対応 {count}）"),
    "review_heading": ("Lists that may be work", "やり残しかもしれないリスト"),
    "review_badge": ("lists", "未分類"),
    "why_review": (
        "on the desk, {press:is_work=+} says that a list is open work and {press:is_no_work=-} that it is not",
        "デスクで、やり残しなら {press:is_work=+}、違えば {press:is_no_work=-} を押してください",
    ),
    "key_is_work": (
        "is work: This section or file is open work",
        "やり残し: この節・ファイルをやり残しにする",
    ),
    "key_is_no_work": (
        "not work: This section or file is not open work",
        "対象外: この節・ファイルをやり残しから外す",
    ),
    "key_unfold": ("unfold: Unfold a file or list", "開く: ファイルやリストを開く"),
    "key_fold": ("fold: Fold a file or list", "畳む: ファイルやリストを畳む"),
    "no_group": ("There is nothing to fold or unfold here.", "ここには開閉できる行がありません"),
    "outside": (
        "{file} lies outside {root}, so the tasuki.toml there cannot name it.",
        "{file} は {root} の外にあるため、tasuki.toml に記録できません",
    ),
    "has_cases": (
        "{file} holds cases, whose own state says whether they are open.",
        "{file} は案件の台帳です。未完了かどうかは各案件の状態で決まります",
    ),
}
