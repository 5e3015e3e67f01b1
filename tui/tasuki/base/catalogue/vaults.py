"""Linking repositories to the vault that holds their memory."""

MESSAGES = {
    "how": (
        "If the entries are about code that lies elsewhere, press {press:link=L} on the desk to link its "
        "repositories. tasuki then shows what their commits have finished.",
        "コードが別の場所にあるなら、デスクで {press:link=L} を押してリポジトリをつないでください。"
        "コミットで済んだエントリが分かるようになります。",
    ),
    "ask": ("Which repositories keep their memory here?", "このメモリを使うリポジトリ"),
    "hint": ("Choose, or type a path", "選ぶか、パスを入力"),
    "all": ("All {count}", "{count} 件すべて"),
    "no_repository": (
        "{place} is not another git repository.",
        "{place} はほかの git リポジトリではありません",
    ),
    "no_memory": (
        "This folder holds no memory to share. Run tasuki in your vault, and link from there.",
        "このフォルダには共有するメモリがありません。Vault で tasuki を開いてつないでください",
    ),
    "taken": (
        "{place} is already linked to {vault}, in {config}.",
        "{place} はすでに {vault} につないであります（{config}）",
    ),
    "linked": (
        "Linked {places}: tasuki now uses this memory there. To unlink, press {press:link=L} again.",
        "{places} をつなぎました。そこでもこのメモリを使います。解除するには、もう一度 {press:link=L}",
    ),
    "unlink": ("unlink", "解除する"),
    "unlinked": (
        "Unlinked {place}. Its entries stay here.",
        "{place} を解除しました。エントリはこのメモリに残ります",
    ),
}
