MESSAGES = {
    "conflict": ("unresolved merge conflict", "マージの競合が解決されていません"),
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
