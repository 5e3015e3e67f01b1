MESSAGES = {
    "help": (
        "Rewrite an entry's title, one of its fields or its deadline. A deadline is a day such as 11/16 or 2w, or none.",
        "エントリのタイトル、項目、期限のどれか 1 つを書き換えます。期限は 11/16 や 2w のように指定し、「なし」で消します。",
    ),
    "empty": ("{name} cannot be empty.", "{name}を入力してください"),
    "unchanged": ("It says that already.", "すでにその内容になっています"),
    "not_of_a_case": (
        "“{title}” is a case: only its next step and its deadline can be set.",
        "「{title}」は案件です。書き換えられるのは次の一手と期限だけです",
    ),
    "no_place": (
        "“{title}” has no place where “{name}” would be read, so nothing was written.",
        "「{title}」には{name}を書ける場所がないため、書き込みませんでした",
    ),
    "changes_status": (
        "This would change whether “{title}” counts as open, so nothing was written.",
        "「{title}」の未完了・完了の扱いが変わってしまうため、書き込みませんでした",
    ),
    "deadline_in_words": (
        "The deadline of “{title}” is part of a sentence. Reword that sentence instead.",
        "「{title}」の期限は文の中に書かれています。その文を書き換えてください",
    ),
    "earlier_deadline": (
        "An earlier deadline, {day}, is still written in it.",
        "これより早い期限（{day}）が残っています",
    ),
    "left_project": (
        "Without [{name}] in its title, it now belongs to no project.",
        "タイトルから [{name}] がなくなったため、プロジェクトなしになりました",
    ),
    "still_due": (
        "It comes up sooner, since it is due on {day}.",
        "期限が {day} なので、近づくとまた表示されます",
    ),
    "still_overdue": (
        "The deadline is still {day}.",
        "期限は {day} のままです",
    ),
    "move_hint": (
        "`tasuki set {id} due {day}` moves the deadline.",
        "期限も動かすには tasuki set {id} due {day} を実行します",
    ),
    "written_by": (" (by {day})", "（{day} まで）"),
    "written_despite": ("{until} (deadline {day} missed)", "{until}（期限 {day} 超過）"),
    "key_next": ("next: Write an entry's next action", "次: 次アクションを書く"),
    "key_line": (
        "fix: Change the title, deadline, a field or a checkbox",
        "修正: タイトル・期限・項目などを直す",
    ),
    "key_move": (
        "deadline too: Move the deadline to the day of the snooze",
        "期限も延ばす: 後回しにした日まで期限も延ばす",
    ),
    "ask_line": ("Fix: {title}", "修正: {title}"),
    "ask_deadline": ("Due {day}: {title}", "期限 {day}: {title}"),
    "no_deadline": ("not set", "なし"),
    "remove_deadline": ("No deadline", "期限を消す"),
    "now": ("Now", "現在"),
    "hint_kinds": ("press ↓ to choose a kind", "↓ キーで種別を選択"),
    "deadline_now": ("The deadline is now {day}.", "期限を {day} に延ばしました"),
    "nothing_snoozed": (
        "This key moves a deadline just after you have snoozed an entry past it.",
        "期限を延ばすキーです。期限より先まで後回しにした直後に使えます",
    ),
}
