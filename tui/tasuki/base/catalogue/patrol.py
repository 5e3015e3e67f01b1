MESSAGES = {
    "help": ("List stalled cases.", "止まっている案件を一覧します。"),
    "help_run": (
        "Resume each through your client, headless.",
        "設定したクライアントで、各案件を無人で再開します。",
    ),
    "help_beat": ("Record that a scheduled job has run.", "定期ジョブが動いたことを記録します。"),
    "no_job": ("Name the job.", "ジョブ名を指定してください"),
    "unwatched": (
        "'{job}' is not under [jobs] in {root}/tasuki.toml, so its silence will not be noticed.",
        "「{job}」は {root}/tasuki.toml の [jobs] にないため、止まっても通知されません",
    ),
    "job_never": ("{job}: never ran", "{job}: 実行記録なし"),
    "job_days": ("{job}: silent for {count} days", "{job}: {count} 日間記録なし"),
    "job_hours": ("{job}: silent for {count} hours", "{job}: {count} 時間記録なし"),
    "job_minutes": ("{job}: silent for {count} min", "{job}: {count} 分間記録なし"),
    "ready": ("stalled", "止まっています"),
    "at_gate": ("left alone: it names a human gate", "人間ゲートが書かれているため再開しません"),
    "duplicate": ("left alone: its id stands twice", "同じ ID の案件が複数あるため再開しません"),
    "held": ("left alone: a running session holds it", "実行中のセッションが担当しているため再開しません"),
    "given_up": (
        "left alone: {runs} runs made no progress",
        "{runs} 回再開しても進まなかったため再開しません",
    ),
    "moved_on": ("no longer stalled", "すでに動き出しています"),
    "progressed": ("resumed; the ledger moved on", "再開し、台帳が進みました"),
    "no_progress": ("resumed, without progress", "再開しましたが、進みませんでした"),
    "timed_out": ("stopped at the time limit", "制限時間に達したため止めました"),
    "failed": ("the client failed", "クライアントが異常終了しました"),
    "denied": (
        "failed: the client denied {calls}. Allow what the case needs in `arguments` under [patrol]",
        "失敗しました。クライアントが {calls} を拒否しました。必要な操作は [patrol] の arguments で許可してください",
    ),
    "would_run": ("Would run: {command}", "実行するコマンド: {command}"),
    "orders": (
        "This run is unattended: nobody can answer a question. Work on this case only. At any human gate, or when a permission is denied, write what is needed into the ledger and stop.",
        "これは無人での実行で、質問に答える人はいません。この案件だけを進めてください。人間ゲートに達したときや権限が足りないときは、必要なことを台帳に書いて止まってください。",
    ),
    "not_allowed": (
        "The patrol may not start a client in {folder}. To allow it, add that folder to `allow` under [patrol] in {config}.",
        "{folder} では自動再開が許可されていません。許可するには {config} の [patrol] の allow にこのフォルダを追加してください",
    ),
    "nested": (
        "A run that the patrol started cannot start another.",
        "パトロールが起動したセッションからは、パトロールを実行できません",
    ),
    "unknown_client": (
        "There is no client '{client}' under [clients] in {config}.",
        "クライアント「{client}」が {config} の [clients] にありません",
    ),
    "no_client": (
        "Cannot find the program '{program}'. Give its full path under [clients] in {config}.",
        "プログラム「{program}」が見つかりません。{config} の [clients] にフルパスを書いてください",
    ),
    "skips_permissions": (
        "The patrol never runs a client with '{word}', which skips permissions. Remove it from {config}.",
        "「{word}」は権限の確認を省くため、パトロールでは使えません。{config} から外してください",
    ),
}
