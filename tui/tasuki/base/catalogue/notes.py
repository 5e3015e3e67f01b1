MESSAGES = {
    "left_behind": (
        "This project has moved, and Claude Code no longer reads its notes in {old}. Move them to {new}.",
        "プロジェクトが移動したため、Claude Code は {old} のメモを読まなくなりました。{new} へ移してください。",
    ),
    "kept_in": ("It is kept in {folder}/, beside the notes.", "メモの隣の {folder}/ に保管しています"),
    "stays_private": (
        "A private note stays on this machine. To share one, move it into the repository first.",
        "個人のメモはこのマシンに残します。共有するには、先にリポジトリへ移動してください",
    ),
    "no_task": (
        "“{title}” is a note, not a task. To take it out of the memory, press {press:retire=x} "
        "or run `tasuki retire {id}`.",
        "「{title}」はタスクではなくメモです。メモリから外すには、{press:retire=x} を押すか "
        "`tasuki retire {id}` を実行します",
    ),
    "not_a_note": (
        "'{title}' is not in Claude Code's memory, so it cannot be retired.",
        "「{title}」は Claude Code のメモではないため、外せません",
    ),
    "is_part": (
        "'{title}' is a part of the note {file}, which moves only as a whole.",
        "「{title}」はメモ {file} の一部です。メモ全体を指定してください",
    ),
    "is_index_line": (
        "'{title}' is an index line. Retire its note, and the line goes too.",
        "「{title}」は索引の行です。メモを外すと、この行も外れます",
    ),
    "already_retired": (
        "'{title}' is retired already. 'tasuki restore {id}' brings it back.",
        "「{title}」はすでに外してあります。tasuki restore {id} で戻せます",
    ),
    "put_away_by_hand": (
        "tasuki did not retire '{title}', and does not know where it was. Move {file} yourself.",
        "「{title}」は tasuki が外したメモではないため、元の場所が分かりません。{file} を手で移動してください",
    ),
    "ignored_in_project": (
        "{file}: tasuki ignores autoMemoryDirectory ({value}), since a project's settings can arrive with a "
        "clone. It reads {folder}. Set it in {users}, or make that folder a link.",
        "{file}: プロジェクトの設定はクローンに含まれることがあるため、autoMemoryDirectory（{value}）は"
        "使いません。読んでいるのは {folder} です。{users} に書くか、このフォルダをリンクにしてください",
    ),
    "ignored_relative": (
        "{file}: tasuki ignores autoMemoryDirectory ({value}), which is no absolute path. It reads {folder}.",
        "{file}: autoMemoryDirectory（{value}）は絶対パスではないため使いません。読んでいるのは {folder} です",
    ),
    "type_project": ("project", "PJ"),
    "type_feedback": ("lesson", "教訓"),
    "type_user": ("user", "個人"),
    "type_reference": ("ref", "参照"),
    "key_retire": ("retire: Take it out of Claude Code's memory", "外す: Claude Code のメモリから外す"),
    "type_dangling": ("missing", "欠落"),
    "dangling": (
        "Claude Code reads this index line, but its note is gone. {press:retire=x} takes the line out.",
        "リンク先のメモがないのに、索引に残っています。{press:retire=x} でこの行を外せます",
    ),
    "type_index": ("index", "索引"),
    "group": ("Claude Code's memory", "Claude Code のメモリ"),
    "count": ("{count} note|{count} notes", "メモ {count} 件"),
    "about": (
        "Claude Code keeps {count} note on this project. {press:retire=x} retires it.|"
        "Claude Code keeps {count} notes on this project. {press:retire=x} retires one, or all that "
        "{press:pick=space} has picked.",
        "Claude Code がこのプロジェクトについて覚えているメモ {count} 件です。不要なメモは {press:retire=x} で"
        "外せます。{press:pick=space} で選ぶと、まとめて外せます。",
    ),
    "brief_heading": (
        "Notes in Claude Code's memory that may no longer be true: check before relying on them",
        "Claude Code のメモのうち、古くなっている可能性があるもの（頼る前に確認）",
    ),
    "cut_off": ("Memory that Claude Code does not load", "Claude Code が読み込まないメモリ"),
    "badge_cut_off": ("index", "索引"),
}
