MESSAGES = {
    "changed": (
        "“{title}” has changed since you saw it, so nothing was done.",
        "「{title}」は表示後に変更されたため、何もしませんでした",
    ),
    "gone": ("“{title}” is no longer in {file}.", "「{title}」はもう {file} にありません"),
    "unknown": (
        "No entry has the id or title '{query}'.",
        "ID またはタイトルが「{query}」のエントリはありません",
    ),
    "unknown_unreadable": ("Cannot look for '{query}' in {cause}", "「{query}」を探せません。{cause}"),
    "ambiguous": (
        "'{query}' matches {matches} entries; give an id or --file:{candidates}",
        "「{query}」に {matches} 件が該当します。ID か --file を指定してください:{candidates}",
    ),
    "no_title": ("An entry needs a title.", "タイトルを入力してください"),
    "add_to_folder": (
        "{folder} is a folder. Name the file to add to.",
        "{folder} はフォルダです。追加先のファイルを指定してください",
    ),
    "not_addable": (
        "{file}: the new text would not read as one entry there; see `tasuki check`",
        "{file}: 追加しても 1 件のエントリとして読めません。tasuki check で確認してください",
    ),
    "file_is_one": (
        "{file} is one entry, “{title}”, and has no list to add to",
        "{file} は全体で 1 件のエントリ（{title}）なので、追加できる一覧がありません",
    ),
    "changes_others": (
        "{file}: this would change how “{title}” is read, so nothing was written",
        "{file}: 「{title}」が正しく読み取れなくなるため、書き込みませんでした",
    ),
    "no_column": (
        "“{title}” is a row of a table that has no column for {label}",
        "「{title}」は表の行で、この表には「{label}」を書く列がありません",
    ),
    "recurs": (
        "“{title}” recurs in Obsidian Tasks. tasuki does not write its next occurrence.",
        "「{title}」は Obsidian Tasks の繰り返しタスクです。次回分は作成していません",
    ),
    "box_count": (
        "A tool that counts the boxes in {file} will see {after} done, not {before}.",
        "{file} のチェックボックスを数えるツールでは、進捗が {before} から {after} に変わります",
    ),
    "left_for_reading": (
        "Left in place, since the rest of its file would be read differently without it: {title}",
        "移動するとファイルの残りが正しく読み取れなくなるため、残しました: {title}",
    ),
    "rows_stay": (
        "Finished rows of a table stay where they are: {count}",
        "表の完了した行（{count} 件）は移動しません",
    ),
    "not_a_task": ("“{title}” is a note, not a task.", "「{title}」はタスクではありません"),
    "already_done": ("“{title}” is already done.", "「{title}」はすでに完了しています"),
    "already_open": ("“{title}” is not done.", "「{title}」は完了していません"),
    "archived": (
        "“{title}” is archived; restore it first.",
        "「{title}」はアーカイブ済みです。先に復元してください",
    ),
    "not_archived": (
        "“{title}” is not in an archive, and has no edit to take back.",
        "「{title}」はアーカイブされておらず、元に戻せる編集もありません",
    ),
    "damaged": ("“{title}” cannot be copied: {cause}.", "「{title}」は移せません: {cause}"),
    "at_gate": (
        "“{title}” waits at a human gate ({gate}), which must be passed first.",
        "「{title}」は人間ゲート待ち（{gate}）です。先にゲートを通してください",
    ),
    "case_needs_both": ("A case needs a name and a next step.", "案件には名前と次の一手が必要です"),
    "case_exists": ("{file} already has the case {id}.", "案件 {id} はすでに {file} にあります"),
    "already_case": ("“{title}” is a case already.", "「{title}」はすでに案件です"),
    "bad_day": (
        "'{text}' is not a date. Try 2026-11-16, 11/16, tomorrow, fri, 3d or 2w.",
        "「{text}」は日付として読めません。例: 2026-11-16、11/16、明日、金曜、3d、2w",
    ),
    "past_day": ("{day} is in the past.", "{day} は過去の日付です"),
    "nothing_to_compact": ("No finished entry to compact.", "圧縮できる完了済みエントリはありません"),
    "moves_if_named": (
        "The finished entries of {file} ({count}) move only if you name it: `tasuki compact {file}`",
        "{file} の完了済み {count} 件は、`tasuki compact {file}` のようにファイルを指定すると移動します",
    ),
    "below_threshold": (
        "{count} done, and --auto acts above {above}.",
        "完了済みは {count} 件です。--auto は {above} 件を超えると圧縮します",
    ),
    "left_damaged": ("“{title}” stays: {cause}.", "「{title}」は残します: {cause}"),
    "left_unfinished": (
        "“{title}” stays: a box in it is not ticked.",
        "「{title}」は残します: 未完了のチェックボックスがあります",
    ),
    "alike": (
        "'{query}' matches {matches} entries that nothing tells apart; choose one on the desk, or reword one:{candidates}",
        "「{query}」に該当する {matches} 件は区別できません。デスクで選ぶか、どれかの文言を変えてください:{candidates}",
    ),
    "old_id": (
        "No entry has the id '{query}' now. These have the same title:{candidates}",
        "ID が「{query}」のエントリは現在ありません。同じタイトルのエントリ:{candidates}",
    ),
    "never_promoted": ("Never promoted ({kind}): {title}", "未昇格の{kind}: {title}"),
    "promoted_before": ("Promoted before, to {link}", "昇格済みです: {link}"),
    "same_file": (
        "{file}: the entry is in that file already",
        "{file}: エントリが書かれているファイルには昇格できません",
    ),
    "unknown_wire": (
        "'{wire}' is not a wire. Choose from {wires}.",
        "「{wire}」という接続先はありません。{wires} から選んでください",
    ),
    "kept_for_day": (
        "The entry stays open, so that {day} is not missed.",
        "{day} の予定があるため、エントリは未完了のまま残します",
    ),
    "title_for_decision": (
        "The entry states no decision, so its title stands in for one.",
        "「決定」も「結論」も書かれていないため、タイトルを決定として書きます",
    ),
    "filed_as_knowledge": (
        "Filed as knowledge: a lesson needs a trigger and a wire.",
        "知識として保存します。教訓にするには場面と接続先が必要です",
    ),
    "daily_format": (
        "{file}: cannot follow '{token}' in the date format; set `daily` in tasuki.toml",
        "{file}: 日付書式の「{token}」に対応していません。tasuki.toml の daily を設定してください",
    ),
    "kept": ("{file} exists and is left as it is.", "{file} はすでにあるので、そのままにします"),
    "prompt": (
        "Pick up this unfinished item. First check that what it says is still true, and update the entry when you stop.|Pick up these unfinished items. First check that what they say is still true, and update the entries when you stop.",
        "次のエントリの続きをお願いします。書かれている内容が今も正しいかを先に確かめ、区切りがついたらエントリを更新してください。",
    ),
}
