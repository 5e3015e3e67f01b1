"""A repository's worktrees."""

MESSAGES = {
    "heading": ("Only in other worktrees", "ほかの worktree だけにあるエントリ"),
    "badge": ("tree", "別作業"),
    "about": (
        "What exists or differs only in this worktree. A change is written there.",
        "この worktree だけにあるエントリと、内容が違うエントリです。変更はその worktree に書き込みます。",
    ),
    "about_stray": (
        "Written to the worktree's own copy, which is deleted with it. {press:rescue=R} moves it to the shared memory.",
        "worktree 内のコピーに書かれており、worktree を削除すると消えます。{press:rescue=R} で共有のメモリへ回収します。",
    ),
    "stray": (
        "{file} in the worktree of {branch} will be deleted with it. `tasuki rescue` moves it to the shared memory.",
        "{branch} の worktree にある {file} は、worktree を削除すると消えます。`tasuki rescue` で共有のメモリへ回収できます。",
    ),
    "review_stray": ("Would be deleted with their worktree", "worktree と一緒に消える記録"),
    "rescue_title": ("Move into the shared memory", "共有のメモリへ回収"),
    "badge_stray": ("stray", "未回収"),
    "why_stray": ("it is not in the shared memory", "共有のメモリに入っていません"),
    "not_stray": (
        "“{title}” is not in a worktree's own copy of shared memory. Bring in what git tracks by merging the branch.",
        "「{title}」は回収の対象ではありません。git で管理しているエントリは、マージで取り込んでください。",
    ),
    "differs": (
        "“{title}” stays, since the shared memory has another version. To replace that, "
        "press {press:rescue=R} on this entry on the desk, or run `tasuki rescue {id}`.",
        "「{title}」は、共有のメモリに別の版があるため残します。置き換えるには、"
        "デスクのこのエントリで {press:rescue=R} を押すか、`tasuki rescue {id}` を実行します。",
    ),
    "no_place": (
        "“{title}” would read differently in {home}. Move the entries of {file} by hand.",
        "「{title}」は {home} に移すと正しく読み取れません。{file} のエントリは手で移してください。",
    ),
    "gone": (
        "“{what}” cannot be reversed: the worktree that held {file} is gone.",
        "「{what}」は、{file} のあった worktree が削除されているため戻せません。",
    ),
    "once_more": (
        "{file} of {branch} is left. Run this once more to add it.",
        "{branch} の {file} が残っています。もう一度実行すると追加されます。",
    ),
    "shared": (
        "This worktree uses the memory in {root}. Write it with tasuki or under that folder: a copy made here is deleted with the worktree.",
        "この worktree は {root} のメモリを使います。記録は tasuki を使うか、そのフォルダのファイルに書いてください。ここに作ったコピーは worktree と一緒に消えます。",
    ),
    "just_written": (
        "tasuki: {file} is this worktree's own copy, and will be deleted with it. Run `tasuki rescue` now to move what you wrote to {home}.",
        "tasuki: {file} はこの worktree だけのコピーで、worktree と一緒に消えます。いま `tasuki rescue` を実行して、{home} へ移してください。",
    ),
    "help_rescue": (
        "Move what was written to a worktree's own copy into the shared memory.",
        "worktree 内のコピーに書かれた記録を、共有のメモリへ回収します。",
    ),
    "key_rescue": (
        "rescue: Move a worktree's own copy into the shared memory",
        "回収: worktree 内のコピーを共有のメモリへ移す",
    ),
}
