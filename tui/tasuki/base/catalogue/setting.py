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
    "still_due": (
        "“{title}” comes up sooner, since it is due on {day}.",
        "「{title}」は期限が {day} なので、それまでにまた表示されます",
    ),
    "still_overdue": (
        "The deadline of “{title}” is still {day}.",
        "「{title}」の期限は {day} のままです",
    ),
    "move_hint": (
        "`tasuki set {id} due {day}` moves the deadline.",
        "期限も動かすには tasuki set {id} due {day} を実行します",
    ),
    "written_by": (" (by {day})", "（{day} まで）"),
    "written_despite": ("{until} (deadline {day} missed)", "{until}（期限 {day} 超過）"),
}
