"""The word at the start of a row that has no flag. None is wider than the badge of `overdue`."""

MESSAGES = {
    "new": ("new", "新着"),
    "changed": ("edited", "更新"),
    "open": ("open", "未了"),
    "active": ("active", "進行"),
    "done": ("done", "完了"),
    "none": ("note", "メモ"),
    "archived": ("archive", "書庫"),
    "gone": ("gone", "消失"),
    "about_mark": ("Changed by others, not yet seen", "他で変更され、まだ見ていない"),
}
