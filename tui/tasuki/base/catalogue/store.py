MESSAGES = {
    "busy": (
        "{file}: another program is still writing it; try again",
        "{file}: ほかのプログラムが書き込み中です。もう一度お試しください",
    ),
    "locked": (
        "Another tasuki has held this workspace's lock for a minute.",
        "別の tasuki がロックを 1 分以上保持しています",
    ),
    "conflict": (
        "{file}: someone else changed those lines meanwhile; nothing was changed",
        "{file}: 同じ行がほかの書き手に変更されたため、何も変更しませんでした",
    ),
    "exists": ("{file}: already exists", "{file}: すでに存在します"),
    "nul": ("Text cannot hold a NUL character.", "NUL 文字は書き込めません"),
    "not_markdown": (
        "{file}: tasuki writes only .md files",
        "{file}: tasuki が書き込むのは .md ファイルだけです",
    ),
    "outside": (
        "{file}: outside the workspace; to write it, name it with --file",
        "{file}: ワークスペースの外です。書き込むには --file で指定してください",
    ),
    "link_outside": (
        "{file} leads outside the workspace, to {target}. To allow writing it, name it with --file, or add it to `writable` in {config}.",
        "{file} はワークスペース外の {target} へのリンクです。書き込むには --file で指定するか、{config} の writable に追加してください",
    ),
    "state_is_link": (
        "{file}: is a link; remove it so that tasuki can make its own",
        "{file}: リンクになっています。削除すると tasuki が作り直します",
    ),
    "tracked": (
        ".tasuki is tracked by git, so its journal is not replayed. Run `git rm -r --cached .tasuki` and delete the folder.",
        ".tasuki が git で管理されているため、履歴は使いません。git rm -r --cached .tasuki のあとフォルダを削除してください",
    ),
    "bad_journal": ("{file}: the record is damaged", "{file}: 履歴が壊れています"),
    "newer_journal": (
        "{file}: written by a newer tasuki; upgrade to use it",
        "{file}: 新しい版の tasuki が書いた履歴です。tasuki を更新してください",
    ),
    "nothing_to_undo": ("Nothing to undo.", "取り消せる変更はありません"),
    "nothing_to_redo": ("Nothing to redo.", "やり直せる変更はありません"),
    "only_agents_to_undo": (
        "You have nothing to undo. `tasuki undo --any` undoes an agent's last change.",
        "取り消せる自分の変更はありません。エージェントの変更は tasuki undo --any で取り消せます",
    ),
    "only_agents_to_redo": (
        "You have nothing to redo. `tasuki redo --any` redoes what an agent undid.",
        "やり直せる自分の変更はありません。エージェントが取り消した変更は tasuki redo --any でやり直せます",
    ),
    "any_by_agent": (
        "Only a person can use --any. An agent reverses its own session's changes.",
        "--any を使えるのは人だけです。エージェントが戻せるのは自分のセッションの変更に限られます",
    ),
    "other_branch": (
        "“{what}” was done on {branch}. Switch back there to reverse it.",
        "「{what}」は {branch} での変更です。戻すには、そのブランチに切り替えてください。",
    ),
    "branch_gone": (
        "“{what}” was done on {branch}, which is gone, and cannot be reversed on this branch.",
        "「{what}」は、すでにないブランチ {branch} での変更のため、ここでは戻せません。",
    ),
    "git_took": (
        "git has since put a version without “{what}” in place, so there is nothing to reverse here.",
        "その後 git が「{what}」を含まない版に切り替えたため、ここでは戻せません。",
    ),
    "redacted": (
        "“{what}” cannot be reversed: words in it have left the file. Its record is erased, in case it held a secret.",
        "「{what}」は戻せません。ファイルから消された語句を含むため、秘密情報が残らないよう履歴を消去しました。",
    ),
    "not_in_history": (
        "“{what}” is no longer among the changes that can be undone.",
        "「{what}」は履歴に残っていないため、取り消せません。",
    ),
    "nothing_overwritten": ("No change has been overwritten.", "上書きされた変更はありません"),
    "cannot_undo": (
        "Cannot undo “{what}”: those lines of {file} have changed since.",
        "「{what}」は取り消せません。{file} の同じ行がその後変更されています。",
    ),
    "cannot_redo": (
        "Cannot redo “{what}”: those lines of {file} have changed since.",
        "「{what}」はやり直せません。{file} の同じ行がその後変更されています。",
    ),
    "already_so": (
        "The files were already that way, so nothing was written.",
        "ファイルはすでにその内容だったため、何も書き込みませんでした",
    ),
    "doubled": (
        "“{title}” is also in {other}: a move was interrupted, and both copies were edited. Delete one.",
        "「{title}」は {other} にもあります。移動が中断された後に両方が編集されました。片方を削除してください",
    ),
    "unfinished": (
        "{cause}. No entry is lost: the next command that can write will finish the change or roll it back.",
        "{cause}。エントリは失われていません。書き込めるようになると、次のコマンドが変更を完了するか元に戻します",
    ),
    "finished": ("Finished an interrupted change: {what}", "中断された変更を完了しました: {what}"),
    "rolled_back": ("Rolled back an interrupted change: {what}", "中断された変更を元に戻しました: {what}"),
    "left_as_is": (
        "“{what}” was interrupted, and its files were edited since. Both copies stay; compare {files}.",
        "「{what}」が中断された後にファイルが編集されました。両方を残したので {files} を見比べてください",
    ),
    "carried_over": (
        "{file}: carried over a write that arrived during a change",
        "{file}: 変更中に届いた書き込みを反映しました",
    ),
    "recovered": (
        "{file}: a write that arrived during a change could not be merged; it is in {copy}",
        "{file}: 変更中に届いた書き込みを統合できず、{copy} に保存しました",
    ),
    "bad_toml": ("{file}: not valid TOML: {cause}", "{file}: TOML として読めません: {cause}"),
    "unknown_setting": ("{file}: there is no setting '{key}'", "{file}: 「{key}」という設定はありません"),
    "bad_setting": ("{file}: {key}: {cause}", "{file}: {key} の値が正しくありません: {cause}"),
    "path_outside": ("the path must lie inside the workspace", "ワークスペース内のパスを指定してください"),
}
