MESSAGES = {
    "key_open": (
        "triage: Decide on each flagged entry",
        "仕分け: 印のあるエントリを順に仕分ける",
    ),
    "key_week": ("week: Snooze for a week", "来週: 1 週間後まで後回しにする"),
    "key_day": ("Snooze until a day", "日を決めて後回しにする"),
    "key_skip": ("skip: Leave it, and go on", "飛ばす: そのままにして次へ"),
    "key_back": ("back: Step back, undoing the decision", "前へ: 判断を取り消して 1 件戻る"),
    "key_leave": ("close: Back to the desk", "閉じる: デスクへ戻る"),
    "title": ("Triage  {position}", "仕分け  {position}"),
    "position": ("{number} of {total}", "{number} / {total} 件目"),
    "over": ("finished", "終了"),
    "new": ("not yet seen", "まだ見ていないエントリです"),
    "source_unknown": ("unknown", "不明"),
    "upcoming": ("Up next", "次は"),
    "empty": (
        "Nothing needs a decision: no entry is flagged or new.",
        "仕分けが必要なエントリはありません",
    ),
    "left_out": ("Left out: {problem}", "読めないため対象外: {problem}"),
    "at_first": ("This is the first entry.", "これが最初のエントリです"),
    "at_end": ("No entry is left.", "すべて見終わりました"),
    "settled": (
        "Someone else has finished or removed this. {press:triage.skip=s} goes on.",
        "ほかの書き手が完了または削除しました。{press:triage.skip=s} で次へ進みます",
    ),
    "changed": ("Someone has just changed this entry.", "たった今、ほかの書き手が変更しました"),
    "cannot_take_back": (
        "“{what}” has been edited since, and stays. {press:triage.back=u} again steps back.",
        "「{what}」はその後に編集されたため取り消せません。もう一度 {press:triage.back=u} で前へ戻ります",
    ),
    "tally": (
        "{decided} decided, {left} left as they were.",
        "{decided} 件を処理し、{left} 件はそのままです",
    ),
}
