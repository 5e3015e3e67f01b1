MESSAGES = {
    "memory": ("Memory", "メモリ"),
    "ledger": ("Ledger", "台帳"),
    "detail": ("Detail", "詳細"),
    "count_open": ("{count} open", "未完了 {count}"),
    "count_active": ("{count} active", "進行中 {count}"),
    "count_waiting": ("{count} waiting", "待ち {count}"),
    "count_parked": ("{count} on hold", "保留 {count}"),
    "count_unknown": ("{count} unknown", "状態不明 {count}"),
    "count_elsewhere": ("{count} in other files", "別ファイルに {count} 件"),
    "count_unclassified": ("{count} list unclassified|{count} lists unclassified", "未分類のリスト {count}"),
    "count_items": ("{count} unclassified", "未分類 {count}"),
    "about_unclassified": (
        "Nothing says whether this is work left to do.",
        "やり残しかどうか判断できないリストです。",
    ),
    "nothing_open_here": ("Nothing is open here.", "未完了のものはありません"),
    "is_group": (
        "This row stands for several entries. {press:open=enter} unfolds it.",
        "複数のエントリをまとめた行です（{press:open=enter} で開閉）",
    ),
    "count_done": ("{count} done: {press:compact=c} compacts", "完了 {count}（{press:compact=c} で圧縮）"),
    "count_done_short": ("{count} done", "完了 {count}"),
    "list_separator": (", ", "  "),
    "flag_count": ("  {n} {flag}", " {flag}{n}"),
    "picked": ("{count} selected", "{count} 件を選択中"),
    "found": ("{count} found", "{count} 件"),
    "no_match": ("No match.", "該当なし"),
    "all_clear": ("All clear.", "すべて片づきました"),
    "nothing_yet": ("Nothing yet.", "まだありません"),
    "minutes": ("{n}m", "{n}分"),
    "hours": ("{n}h", "{n}時間"),
    "days": ("{n}d", "{n}日"),
    "today": ("0d", "今日"),
    "years": ("{n}y", "{n}年"),
    "search_hint": ("words to find", "検索する語句"),
    "showing_all": ("Showing done entries and notes too.", "完了済みとメモも表示します"),
    "showing_open": ("Showing open entries only.", "未完了だけを表示します"),
    "no_entry": (
        "There is no entry here. {press:add=a} adds one.",
        "エントリがありません（{press:add=a} で追加）",
    ),
    "is_desk": (
        "This is the desk.",
        "デスクを表示しています",
    ),
    "after_init": (
        "{press:add=a} adds an entry. To let an agent write here: tasuki connect claude",
        "{press:add=a} でエントリを追加できます。エージェントとの連携は tasuki connect claude",
    ),
    "to_undo": ("{press:undo=u} undoes", "{press:undo=u} で取消"),
    "to_redo": ("{press:redo=ctrl+r} redoes", "{press:redo=ctrl+r} でやり直し"),
    "one_workspace": (
        "To switch, list your folders under `workspaces` in {config}.",
        "切り替えるには {config} の workspaces にフォルダを並べてください",
    ),
    "switch_key": (" {press:workspace=W}", " {press:workspace=W}"),
    "notices_key": (" {press:notices=!} ", " {press:notices=!} "),
    "not_written": ("Not written: {cause}", "書き込めませんでした: {cause}"),
    "key_taken": (
        "config.toml: '{name}' has lost its key {key} to '{other}'",
        "config.toml: {key} は「{other}」に割り当てられたため、「{name}」には使えません",
    ),
    "double_click": ("To confirm, double-click or press the key.", "ダブルクリックかキー操作で確定します"),
    "working": ("Working.", "処理しています"),
    "bad_colour": (
        "write #rrggbb, a terminal colour such as red, or default",
        "#rrggbb、red などのターミナルの色、または default を指定してください",
    ),
    "watch_failed": (
        "Changes to the files may show late. {cause}",
        "ファイルの変更が遅れて表示されることがあります。{cause}",
    ),
    "no_theme": (
        "config.toml: there is no theme '{name}'",
        "config.toml: 「{name}」というテーマはありません",
    ),
    "no_action": (
        "config.toml: there is no action '{name}'",
        "config.toml: 「{name}」という操作はありません",
    ),
    "no_key": (
        "config.toml: {name}: there is no key '{key}'",
        "config.toml: {name}: 「{key}」というキーはありません",
    ),
    "ime_is_on": ("Switch off the IME to use the keys.", "キーで操作するには日本語入力をオフにしてください"),
    "cannot_suspend": (
        "This terminal cannot be handed to another program.",
        "このターミナルではほかのプログラムを開けません",
    ),
    "copied": ("Copied.", "コピーしました"),
    "sent_to_terminal": ("Sent to the terminal's clipboard.", "ターミナルのクリップボードへ送りました"),
    "welcome": (
        "tasuki shows the Markdown files in which your agent keeps unfinished work. This folder has none yet.\n\n"
        "Press {press:init=i} (or run tasuki init) to create:\n  memory/working-memory.md\n  06-todo/ledger.md\n\n"
        "Memory in a vault: run tasuki there and press {press:link=L}\n"
        "To open any other file: tasuki FILE\nTo look around first: tasuki demo",
        "tasuki は、エージェントがやり残しを書きとめる Markdown を表示します。このフォルダにはまだありません。\n\n"
        "{press:init=i} キー（または tasuki init）で作成:\n  memory/working-memory.md\n  06-todo/ledger.md\n\n"
        "メモリが Vault にあるなら、そこで tasuki を開いて {press:link=L}\n"
        "ほかのファイルを開く: tasuki FILE\nまず試してみる: tasuki demo",
    ),
}
