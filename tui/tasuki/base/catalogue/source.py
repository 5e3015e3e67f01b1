MESSAGES = {
    "help": ("Show the session that wrote an entry.", "エントリを書いたセッションを表示します。"),
    "verified": ("verified: this session added the entry", "確認済み: このセッションが追加しました"),
    "likely": (
        "likely: a shell command of this session holds the text",
        "推定: このセッションのシェルコマンドに同じ文面があります",
    ),
    "claimed": (
        "claimed: the entry names this session, but no transcript confirms it",
        "自己申告: エントリに記載がありますが、会話ログでは確認できません",
    ),
    "none": (
        "No transcript shows who added this entry.",
        "このエントリを追加したセッションは、会話ログに見つかりません",
    ),
    "subagent": ("subagent {agent}", "サブエージェント {agent}"),
    "copied": (
        "Found in a forked session. The original session is gone.",
        "分岐したセッションに残っていたコピーです。分岐元のセッションは見つかりません",
    ),
    "gone": ("The transcript is no longer on this computer.", "会話ログはこのマシンに残っていません"),
    "prompt": ("Prompt", "依頼"),
    "reply": ("Reply", "応答"),
    "written": ("Written", "書き込み"),
    "later": ("Changed later by", "その後に変更したセッション"),
    "failed": ("(failed)", "（失敗）"),
    "indexing": ("Reading transcripts {percent}%", "会話ログを読み込み中 {percent}%"),
    "unkept": ("Excerpts cannot be saved in {folder}: {cause}", "抜粋を {folder} に保存できません: {cause}"),
    "bad_id": (
        "Cannot resume: that is not a session id.",
        "再開できません。セッション ID の形式が正しくありません",
    ),
    "cannot_resume": (
        "Cannot resume: the transcript is no longer on this computer.",
        "再開できません。会話ログが残っていません",
    ),
    "archived": (
        "Codex has archived this session. First run: codex unarchive {session}",
        "このセッションは Codex でアーカイブ済みです。先に codex unarchive {session} を実行してください",
    ),
    "no_folder": (
        "Cannot resume: the session's folder {folder} is gone.",
        "再開できません。セッションのフォルダ {folder} がありません",
    ),
    "no_client": (
        "Cannot resume: {client} is not installed, or not on PATH.",
        "再開できません。{client} が見つかりません。インストールと PATH を確認してください",
    ),
    "client_failed": ("{client} ended with exit code {code}.", "{client} が終了コード {code} で終了しました"),
    "cannot_copy": (
        "Not copied: the command holds a character that is unsafe to paste.",
        "コピーしませんでした。貼り付けると危険な文字がコマンドに含まれています",
    ),
    "demo_looking": ("I will check where things stand first.", "まず現状を確認します。"),
    "demo_noting": (
        "This cannot be finished today, so I will note it down.",
        "今日は終えられないので、メモに残しておきます。",
    ),
    "demo_noted": (
        "I added it to {file}. The next session can pick it up from there.",
        "{file} に追記しました。次のセッションはここから再開できます。",
    ),
}
