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
    "key": (" {press:sessions.open=S}", " {press:sessions.open=S}"),
    "key_open": ("sessions: Running sessions", "セッション: 実行中のセッションを見る"),
    "ended": ("{session} has ended.", "{session} は終了しています。"),
    "idle": ("idle", "入力待ち"),
    "busy": ("working", "作業中"),
    "waiting": ("waits for you", "確認待ち"),
    "unknown": ("running", "実行中"),
    "in_pane": ("pane {place}", "ペイン {place}"),
    "in_daemon": ("background", "バックグラウンド"),
    "key_hand": ("ask agent: Hand to the agent in another tmux pane", "依頼: 隣のペインのエージェントに頼む"),
    "ask_request": (
        "Ask the agent: {title}|Ask the agent: {count} entries",
        "エージェントに頼む（{count} 件）: {title}",
    ),
    "ask_session": ("Which session?", "どのセッションに頼みますか"),
    "to_check": ("Check whether it is done", "終わっているか確かめる"),
    "to_do": ("Do it", "作業を進める"),
    "to_write_up": ("Write it up properly", "分かるように書き直す"),
    "request_check": (
        "Read each entry below and check, in the code and its history, whether it is already done. Close what is done with `tasuki done ID --note EVIDENCE`, and tell me what is left of the rest, without doing it. Entries:",
        "次のエントリを読み、もう終わっているかをコードと履歴で確かめてください。終わっていれば `tasuki done ID --note 根拠` で閉じ、まだなら作業はせずに、何が残っているかを教えてください。対象:",
    ),
    "request_do": (
        "Read each entry below, check that what it says is still true, and do it. Stop at any human gate. Close it with `tasuki done ID` when it is finished, or update its next action. Entries:",
        "次のエントリを読み、内容が今も正しいかを確かめてから進めてください。人間ゲートの手前では止まってください。終わったら `tasuki done ID` で閉じ、途中なら次アクションを更新してください。対象:",
    ),
    "request_write_up": (
        "Rewrite each entry below in its file, so that a new session could take it up: why it exists, where it stands, and one concrete next action. Keep its heading, add only what you can confirm, and do not do the work. Entries:",
        "次のエントリを、新しいセッションが読んでも着手できるように、そのファイルの中で書き直してください。背景、現状、具体的な次アクションを書きます。見出しは変えず、確認できた事実だけを足し、作業そのものはしないでください。対象:",
    ),
    "quoted": ("“{title}”", "「{title}」"),
    "handed": (
        "Put into the input of {session}. Send it there.",
        "{session} の入力欄に入れました。そのペインで送信してください。",
    ),
    "copied": (
        "No agent pane can take the prompt, so it was copied.",
        "依頼できるペインが見つからないため、依頼文をコピーしました。",
    ),
}
