MESSAGES = {
    "overdue": ("the deadline was {detail}", "期限の {detail} を過ぎています"),
    "deadline": ("the deadline is {detail}", "期限は {detail} です"),
    "started": ("it could start on {detail}", "{detail} から着手できます"),
    "not_yet": ("it starts on {detail}", "着手は {detail} 以降です"),
    "snoozed": ("snoozed until {detail}", "{detail} に再確認します"),
    "stale": ("untouched for {detail} days", "{detail} 日間動きがありません"),
    "attention": ("its kind says {detail}", "種別が「{detail}」です"),
    "incomplete": ("missing: {detail}", "未記入: {detail}"),
    "secret": ("holds a secret ({detail})", "秘密情報（{detail}）が含まれています"),
    "gate": ("waits on you: {detail}", "あなたの対応待ち: {detail}"),
    "reply": ("waits on someone else: {detail}", "相手の対応待ち: {detail}"),
    "no_reply": ("no reply for {detail} working days or more", "{detail} 営業日以上、回答がありません"),
    "gate_unnamed": ("waiting, but it does not say for what", "何を待っているのか書かれていません"),
    "unknown_state": (
        "'{detail}' is not one of the three states",
        "「{detail}」は 3 つの状態のどれでもありません",
    ),
    "interrupted": (
        "the session that held it is gone: {detail}",
        "担当していたセッションが終了しています: {detail}",
    ),
    "stalled": ("in progress, but last updated on {detail}", "進行中ですが、最終更新は {detail} です"),
}
