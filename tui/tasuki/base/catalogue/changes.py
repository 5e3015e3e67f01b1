MESSAGES = {
    "help": (
        "List what others have added, edited, finished or removed.",
        "ほかの書き手が追加・編集・完了・削除したものを一覧します。",
    ),
    "help_since": (
        "A date, a time, `yesterday`, or a span such as 2h or 3d. Today by default.",
        "日付、時刻、「昨日」、または 2h や 3d などの期間。省略すると今日の分です。",
    ),
    "bad_since": (
        "“{value}” is not a time. Give 2026-07-27, 09:30, yesterday, 2h or 3d.",
        "「{value}」を日時として読めません。2026-07-27、09:30、昨日、2h、3d のように指定してください",
    ),
    "title": ("Changes", "変更"),
    "key_open": (
        "changes: What others have changed since you last looked",
        "変更: 前回見てからの変更を見る",
    ),
    "key_revert": ("revert: Take the edit back", "戻す: 編集を取り消す"),
    "key_bring_back": ("restore: Bring back what was removed", "復元: 削除されたものを元の場所に戻す"),
    "strip_key": (" {press:changes.open=C}", " {press:changes.open=C}"),
    "all_seen": ("All seen", "すべて既読"),
    "nothing_to_revert": (
        "Nobody else has edited this entry lately.",
        "このエントリは最近編集されていません",
    ),
    "key_all_seen": ("all seen: Mark every change as seen", "全既読: すべて既読にする"),
    "added": ("added", "追加"),
    "edited": ("edited", "編集"),
    "done": ("done", "完了"),
    "removed": ("removed", "削除"),
    "overwritten": ("lost", "消失"),
    "overwrote": ("Overwritten by another writer: {what}", "ほかの書き込みで消えました: {what}"),
    "unseen": ("{count} unseen", "未読 {count}"),
    "unanswered": ("{count} to check", "要確認 {count}"),
    "none": ("Nobody else has changed anything.", "ほかの書き手による変更はありません"),
    "review_heading": ("An open entry or a lesson was removed", "未完了のエントリや教訓が削除されました"),
    "review_reason": ("Removed from {file} at {time}", "{time} に {file} から削除"),
    "review_reason_by": ("Removed from {file} at {time} by {who}", "{time} に {who} が {file} から削除"),
    "told": (
        "Another writer has removed “{title}”, which tasuki had added. `tasuki reapply` or `tasuki restore {id}` brings it back.",
        "tasuki で追加した「{title}」が、ほかの書き込みで削除されました。tasuki reapply か tasuki restore {id} で戻せます",
    ),
    "only_added": (
        "It was added, so there is nothing to go back to. Close it on the desk if it is not wanted.",
        "追加されたものなので、戻せる内容がありません。不要ならデスクで完了にしてください",
    ),
    "no_earlier_text": ("Its earlier text was not recorded.", "変更前の内容は記録されていません"),
    "restored_already": (
        "“{title}” has been restored already. An earlier edit can be taken back in the desk's list of changes.",
        "「{title}」はすでに元に戻してあります。それより前の編集は、デスクの変更一覧から戻せます",
    ),
    "is_back": ("“{title}” is already as it was.", "「{title}」はすでに元に戻っています"),
    "edited_since": (
        "Those lines of “{title}” have changed again. Take back the later change first.",
        "「{title}」の同じ行が、その後にも変更されています。新しいほうから先に戻してください",
    ),
    "holds_secret": (
        "That edit of “{title}” touched a secret, of which tasuki keeps no copy. Change it in the file.",
        "「{title}」の編集箇所には秘密情報があり、変更前の内容を保存していません。ファイルで直してください",
    ),
    "was_masked": (
        "It held a secret, of which tasuki keeps no copy. {mask} stands in its place.",
        "秘密情報は保存していないため、その箇所は {mask} になります",
    ),
    "would_mask": (
        "“{title}” held a secret, of which tasuki keeps no copy. To bring it back with {mask} in its place, "
        "run `tasuki restore {id} --masked`.",
        "「{title}」にあった秘密情報は保存していません。その箇所を {mask} にして戻すには、"
        "tasuki restore {id} --masked を実行してください",
    ),
    "masked_title": ("Restore it without its secret", "秘密情報を伏せたまま戻す"),
    "no_place": (
        "“{title}” would no longer be read as an entry in {file}. `tasuki changes --json` has its text.",
        "「{title}」を {file} に戻してもエントリとして読めません。本文は tasuki changes --json で確認できます",
    ),
    "not_on_desk": ("It is not on the desk.", "このエントリはデスクにありません"),
    "nothing_to_accept": ("This change needs no check.", "この変更に確認は要りません"),
}
