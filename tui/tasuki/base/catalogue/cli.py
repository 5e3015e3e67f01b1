MESSAGES = {
    "root": (
        "A desk for your AI agent's memory. With no command, opens this workspace or the given Markdown files.",
        "AI エージェントのメモリを片づけるデスクです。コマンドなしで、このワークスペースか指定した Markdown ファイルを開きます。",
    ),
    "examples": ("Examples:", "例:"),
    "version": ("Show the version and exit.", "バージョンを表示します。"),
    "dir": (
        "Use DIR as the workspace root, and read paths from there.",
        "DIR をワークスペースとし、パスもそこを起点にします。",
    ),
    "file": (
        "Work on this file instead of the usual ones.",
        "通常のファイルの代わりに、このファイルを対象にします。",
    ),
    "json": ("Print JSON.", "JSON で出力します。"),
    "dry_run": ("Print the diff and write nothing.", "差分を表示するだけで、書き込みません。"),
    "demo": ("Try tasuki on a throwaway workspace.", "使い捨てのワークスペースで試します。"),
    "init": (
        "Create the memory file and ledger. Never overwrites.",
        "メモリと台帳を作ります。上書きはしません。",
    ),
    "check": ("Report problems and secrets in the files.", "ファイルの問題と秘密情報を調べます。"),
    "check_ok": (
        "{count} file, no problem.|{count} files, no problem.",
        "{count} ファイルを確認しました。問題はありません。",
    ),
    "list": ("List open memory entries.", "未完了のエントリを一覧します。"),
    "list_all": ("Also done entries and other sections.", "完了済みとその他の節も含めます。"),
    "show": ("Show one entry, live or archived.", "エントリを 1 件表示します（アーカイブも対象）。"),
    "search": ("Search the live files and the archives.", "アーカイブも含めて検索します。"),
    "add": ("Add an entry to working memory.", "メモリにエントリを追加します。"),
    "kind": (
        "Unfinished task (default), Lesson, ADR candidate or Open question.",
        "未完了タスク（既定）、失敗学習、ADR候補、調査保留。",
    ),
    "background": ("Why the entry exists.", "背景。"),
    "next": ("What to do next.", "次アクション。"),
    "promote_to": ("Where it should end up.", "昇格先候補。"),
    "done": ("Mark entries done.", "エントリを完了にします。"),
    "note": ("A line on how it ended.", "結果を一言添えます。"),
    "reopen": ("Mark done entries open again.", "完了したエントリを未完了に戻します。"),
    "snooze": ("Keep entries quiet until a day.", "指定した日までエントリを後回しにします。"),
    "until": ("2026-11-16, 11/16, tomorrow, fri, 3d or 2w.", "2026-11-16、11/16、明日、金曜、3d、2w など。"),
    "promote": (
        "Copy an entry into a lasting document, such as an ADR.",
        "エントリを ADR などの正式な文書へ昇格します。",
    ),
    "to": ("The destination.", "昇格先。"),
    "trigger": ("For a lesson: the situation in which to recall it.", "教訓を思い出すべき場面。"),
    "wire": ("For a lesson: what brings it up.", "教訓の接続先。"),
    "close": (
        "Mark the entry done, or not, whatever its kind.",
        "種別にかかわらず、完了にする／しないを指定します。",
    ),
    "compact": (
        "Move finished entries to monthly archives.",
        "完了したエントリを月別のアーカイブへ移します。",
    ),
    "auto": (
        "Act only above 20 done entries (`compact_above`).",
        "完了済みが 20 件（compact_above）を超えたときだけ実行します。",
    ),
    "restore_masked": (
        "Bring back a removed entry even though its secret is lost.",
        "削除されたエントリを、秘密情報が伏せられたままでも戻します。",
    ),
    "restore": (
        "Bring back an entry that was archived or removed, or take back another writer's last edit of it.",
        "アーカイブ済み・削除済みのエントリを戻します。残っているエントリなら、ほかの書き手による最後の編集を取り消します。",
    ),
    "case": ("Work with the task ledger.", "タスク台帳を扱います。"),
    "case_list": ("List unfinished cases.", "未完了の案件を一覧します。"),
    "case_list_all": ("Also finished cases.", "完了した案件も含めます。"),
    "undo": ("Undo your last change, and only that.", "自分の直前の変更だけを取り消します。"),
    "any": (
        "Take the last change by anyone, agents included. For a person only.",
        "エージェントを含め、誰の変更でも直前のものを対象にします。人だけが使えます。",
    ),
    "skip": (
        "Leave your last change, so that undo reaches the one before.",
        "直前の変更はそのままにして、その前を取り消せるようにします。",
    ),
    "skip_hint": (
        "`tasuki undo --skip{options}` passes over it.",
        "tasuki undo --skip{options} で飛ばせます。",
    ),
    "redo": ("Redo what you undid.", "自分が取り消した変更をやり直します。"),
    "reapply": ("Apply again a change that was overwritten.", "上書きされて消えた変更をもう一度適用します。"),
    "dismiss": ("Do not apply it; only stop the notice.", "適用せず、通知だけ止めます。"),
    "overwritten": (
        "Another writer has overwritten or removed “{what}”. `tasuki reapply` applies it again; `tasuki reapply --dismiss` lets it go.",
        "「{what}」がほかの書き込みで上書きされました。tasuki reapply で再適用、tasuki reapply --dismiss で通知を止めます",
    ),
    "no_files": (
        "No such file in {root} yet. `tasuki init` creates one.",
        "{root} には対象のファイルがまだありません。tasuki init で作れます",
    ),
    "no_terminal": (
        "The desk needs a terminal. In a script, use `tasuki list`.",
        "画面を開くにはターミナルが必要です。スクリプトでは tasuki list を使ってください",
    ),
}
