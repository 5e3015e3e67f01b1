MESSAGES = {
    "help_list": ("Only the entries of this project.", "このプロジェクトのエントリだけを一覧します。"),
    "unknown": (
        "No entry belongs to '{name}'. The projects here: {known}",
        "「{name}」のエントリはありません。ここにあるプロジェクト: {known}",
    ),
}
