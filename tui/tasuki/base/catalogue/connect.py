MESSAGES = {
    "help": ("Connect tasuki to another program.", "tasuki をほかのプログラムと連携させます。"),
    "git": (
        "Have git merge memory and ledger files by entry, in this clone.",
        "このクローンで、メモリと台帳をエントリ単位でマージするよう git を設定します。",
    ),
    "driver": ("The merge driver that git runs.", "git から呼び出されるマージドライバです。"),
    "yes": ("Do not ask.", "確認せずに実行します。"),
    "remove": ("Disconnect.", "連携を解除します。"),
    "preview": ("This will change:", "次のように変更します:"),
    "ask": ("Go ahead? [y/N] ", "よろしいですか？ [y/N] "),
    "declined": (
        "Nothing was changed. With --yes it goes ahead without asking.",
        "何も変更しませんでした。--yes を付けると確認せずに実行します",
    ),
    "connected": ("Connected to {program}.", "{program} と連携しました"),
    "removed": ("Disconnected from {program}.", "{program} との連携を解除しました"),
    "unchanged": ("Nothing to change for {program}.", "{program} の設定に変更はありません"),
    "no_repository": ("{folder}: not in a git repository", "{folder}: git リポジトリではありません"),
    "by_line": (
        "{cause} (git merges this file by line)",
        "{cause}（このファイルは git が行単位でマージします）",
    ),
}
