"""Field labels in the detail pane, kept short to leave the room to the values."""

MESSAGES = {
    "kind": ("Kind", "種別"),
    "background": ("Context", "背景"),
    "next": ("Next", "次"),
    "step": ("Next", "一手"),
    "promote_to": ("Promote", "昇格"),
    "status": ("State", "状態"),
    "gate": ("Gate", "ゲート"),
    "updated": ("Updated", "更新"),
    "snooze": ("Recheck", "再確認"),
    "done": ("Done", "完了"),
    "promoted": ("Went to", "昇格済"),
    "deadline": ("Due", "期限"),
    "summary": ("Summary", "要約"),
    "name": ("Title", "タイトル"),
    "session": ("Session", "会話"),
    "project": ("Project", "PJ"),
}
