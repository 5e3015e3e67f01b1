MESSAGES = {
    "help": (
        "Show what git says has happened since each open entry was written.",
        "未完了のエントリが書かれたあとに何が起きたかを、git の履歴から示します。",
    ),
    "deleted": ("{name} was deleted on {day}", "{name} は {day} に削除されています"),
    "renamed": (
        "{name} was renamed to {new_name} on {day}",
        "{name} は {day} に {new_name} へ移動しています",
    ),
    "created": ("{name} was created on {day}", "{name} は {day} に作成されています"),
    "changed": ("{name} was last changed on {day}", "{name} は {day} に変更されています"),
    "merged": ("{name} was merged on {day}", "{name} は {day} にマージされています"),
    "name_gone": ("{name} is gone from the code since {day}", "{name} は {day} にコードから消えています"),
    "gap_no_repository": ("{detail} is not in a git repository", "{detail} は git リポジトリではありません"),
    "gap_no_folder": ("{detail} does not exist", "{detail} が見つかりません"),
    "gap_failed": ("{detail}", "{detail}"),
    "gap_out_of_time": ("git was not read in time", "時間内に git を読み終えられませんでした"),
    "gap_undated": (
        "neither its text nor git says when it was last written, so no commit is matched to it",
        "いつ書かれたかが本文からも git からも分からないため、コミットとは照合していません",
    ),
    "gap_shallow": (
        "{detail} is a shallow clone that does not go back far enough",
        "{detail} は履歴の浅いクローンのため、当時までさかのぼれません",
    ),
    "gap_too_long": (
        "only the newest 5,000 commits of {detail} were read",
        "{detail} は新しい 5,000 コミットだけを調べました",
    ),
    "gap_missing_objects": (
        "this clone of {detail} lacks some commits' files",
        "{detail} のクローンに、一部のコミットのファイルがありません",
    ),
    "gap_related_late": ("entries were not compared in time", "時間内にエントリを比べ終えられませんでした"),
    "gap_sessions_late": (
        "the transcripts were not read in time",
        "時間内に会話ログを読み終えられませんでした",
    ),
    "unchecked": ("not checked: {cause}", "未確認: {cause}"),
    "nothing": ("nothing found", "関連する動きはありません"),
    "quiet": (
        "Nothing was found for {count} entry.|Nothing was found for {count} entries.",
        "{count} 件には関連する動きがありませんでした。",
    ),
    "unchecked_many": (
        "{count} entry was not fully checked: {cause}|{count} entries were not fully checked: {cause}",
        "{count} 件は確認しきれていません: {cause}",
    ),
    "not_open": ('"{title}" is not open.', "「{title}」は未完了のエントリではありません。"),
    "no_entries": ("There is no open entry.", "未完了のエントリはありません。"),
}
