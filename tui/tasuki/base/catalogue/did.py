MESSAGES = {
    "and_more": ("{subject} and {more} more", "{subject} ほか {more} 件"),
    "plain": ("{what}", "{what}"),
    "undo": ("Undid “{what}”", "「{what}」を取り消しました"),
    "redo": ("Redid “{what}”", "「{what}」をやり直しました"),
    "skip": ("Left as it is: “{what}”", "「{what}」はそのままにします"),
}
