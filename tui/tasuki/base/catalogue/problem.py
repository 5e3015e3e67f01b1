MESSAGES = {
    "conflict": ("unresolved merge conflict", "マージの競合が解決されていません"),
    "conflict_copy": (
        "{copy} is a conflict copy of {original} and is left out; carry over what you need, then delete or rename it",
        "{copy} は {original} の競合コピーのため、対象から外しています。必要な内容を移してから、削除するか名前を変えてください",
    ),
    "named_like_copy": (
        "'{name}' would be taken for a conflict copy of {original}; choose another name",
        "「{name}」は {original} の競合コピーと見なされる名前です。別の名前にしてください",
    ),
    "duplicate_case": (
        "case {id} also stands at {there}; keep one of them",
        "案件 {id} は {there} にもあります。どちらか一方にしてください",
    ),
    "gate_elsewhere": (
        "Case {id} stands at {here} and at {there}, where it waits at a gate: {gate}. A person must keep one of them.",
        "案件 {id} は {here} のほか {there} にもあり、そちらは人間ゲート待ちです（{gate}）。人がどちらか一方に整理してください",
    ),
    "gate_in_worktree": (
        "Case {id} waits at a gate in another worktree: {gate}. A person must answer it there, as {there}.",
        "案件 {id} は、ほかの worktree で人間ゲート待ちです（{gate}）。人が {there} のゲートを通すか、差し戻してください",
    ),
    "unclosed_fence": ("this code fence is never closed", "コードブロックが閉じられていません"),
    "unclosed_comment": ("this comment is never closed", "コメントが閉じられていません"),
    "unclosed_front_matter": (
        "the front matter has no closing ---",
        "フロントマターを閉じる --- がありません",
    ),
    "front_matter": ("the front matter is not valid YAML", "フロントマターが YAML として読めません"),
    "impossible_date": ("there is no such date as {date}", "{date} という日付はありません"),
    "unreadable_date": (
        "this case's update time is not a date; write YYYY-MM-DD HH:mm",
        "最終更新が日時として読めません。YYYY-MM-DD HH:mm で書いてください",
    ),
    "ambiguous_date": (
        "cannot tell the month from the day in {date}; write YYYY-MM-DD",
        "{date} は月と日を判別できません。YYYY-MM-DD で書いてください",
    ),
}
