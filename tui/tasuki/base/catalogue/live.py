MESSAGES = {
    "tmux": ("tmux failed: {cause}", "tmux でエラーが起きました: {cause}"),
    "jumped": (
        "Its session is running: went to that pane.",
        "セッションは実行中です。そのペインへ移動しました。",
    ),
    "runs_elsewhere": (
        "{session} is still running, but no pane of this tmux is known to show it. A second process would fork its history.",
        "{session} はまだ実行中ですが、この tmux のどのペインかを確認できません。二重に起動すると履歴が分かれます。",
    ),
    "help": (
        "List the agent sessions that are running in this workspace.",
        "このワークスペースで実行中のセッションを一覧します。",
    ),
    "none": ("No session is running here.", "実行中のセッションはありません"),
    "title": ("Running sessions", "実行中のセッション"),
    "count": ("{count} running", "稼働 {count}"),
    "idle": ("idle", "入力待ち"),
    "busy": ("working", "作業中"),
    "waiting": ("waits for you", "確認待ち"),
    "unknown": ("running", "実行中"),
    "in_pane": ("pane {place}", "ペイン {place}"),
    "in_daemon": ("background", "バックグラウンド"),
}
