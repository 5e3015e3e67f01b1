MESSAGES = {
    "help": (
        "Check a case against the disk and git, and print a prompt that resumes it.",
        "案件をファイルや git の現状と照合し、再開用の依頼文を出力します。",
    ),
    "title": ("Resume: {title}", "再開: {title}"),
    "checking": ("Checking the disk and git.", "ディスクと git を確認しています"),
    "step_1": ("The ledger as a whole", "台帳の全体"),
    "step_2": ("The case", "案件の 4 項目"),
    "step_3": ("The ledger against the files and git", "実物との照合"),
    "step_4": ("Human gate", "人間ゲート"),
    "step_5": ("Next step", "次の一手"),
    "counts": (
        "{active} in progress, {waiting} at a gate",
        "進行中 {active} 件、人間ゲート待ち {waiting} 件",
    ),
    "held": (
        "A running session holds this case: {client} {session}",
        "この案件は実行中のセッションが担当しています: {client} {session}",
    ),
    "interrupted": (
        "The session that held this case is gone: {client} {session}",
        "担当していたセッションは終了しています: {client} {session}",
    ),
    "unchanged": (
        "exists; unchanged since the ledger's update",
        "台帳の更新後に変更はありません",
    ),
    "committed": (
        "committed after the ledger's update ({detail})",
        "台帳の更新後にコミットされています（{detail}）",
    ),
    "missing": ("missing{detail}", "見つかりません{detail}"),
    "planned": ("to be created by the next step", "次の一手で作成する予定です"),
    "uncommitted": (
        "has uncommitted changes, which carry no date",
        "未コミットの変更があります（変更日時は不明）",
    ),
    "undated": ("exists; no record says which is newer", "存在しますが、新旧を比べられる記録がありません"),
    "unchecked": ("unchecked; open it yourself", "未確認です。開いて確かめてください"),
    "failed": ("exists, but {detail}", "存在します。ただし {detail}"),
    "merged": ("{detail}", "{detail}"),
    "already_merged": ("{detail}, before the ledger's update", "{detail}。台帳の更新より前です"),
    "ambiguous": (
        "{detail}, but another repository may be meant",
        "{detail}。ただし、別のリポジトリの番号かもしれません",
    ),
    "name_gone": ("{detail}", "{detail}"),
    "unmerged": (
        "no merge of it is in this clone; fetch, or open it yourself",
        "このクローンにはマージの記録がありません。fetch するか、開いて確かめてください",
    ),
    "newer_ledger": ("The ledger is newer.", "台帳のほうが新しい状態です。"),
    "newer_world": (
        "The files are newer: correct the ledger before going on.",
        "実物のほうが新しい状態です。先に台帳を直してください。",
    ),
    "newer_unknown": (
        "Which is newer is unknown: look before going on.",
        "どちらが新しいかは不明です。先に実物を見てください。",
    ),
    "newer_nothing": (
        "The case names no path, branch or pull request, so nothing was checked.",
        "案件にパス・ブランチ・PR が書かれていないため、何も確認していません。",
    ),
    "no_gate": ("None reached.", "未到達です。"),
    "stop_here": (
        "Stop here until a person passes or rejects the gate.",
        "人が通すか差し戻すまで、ここで止まります。",
    ),
    "no_next": (
        "None is written. Decide on one and write it down first.",
        "書かれていません。まず次の一手を決めて台帳に書いてください。",
    ),
    "opening": (
        "Resume the case {id} in {folder}. Take these steps in order.",
        "{folder} の案件 {id} を再開します。次の順に進めてください。",
    ),
    "orders_go": (
        "At each milestone, rewrite the next step and the update time (`tasuki case next ID TEXT`). Before anything that cannot be taken back, such as sending, publishing, deleting or paying, stop at a human gate and record what for (`tasuki case gate ID approval|send|reply TEXT`). Never pass a gate yourself.",
        "区切りがつくたびに、次の一手と最終更新を書き直してください（`tasuki case next ID TEXT`）。送信・公開・削除・支払いなど元に戻せない操作の前では人間ゲートで止まり、何を待つのかを記録してください（`tasuki case gate ID approval|send|reply TEXT`）。ゲートを自分で通してはいけません。",
    ),
    "orders_stop": (
        "This case waits at a human gate. Do not take its next step, and do not pass the gate. Report what it waits for, and stop.",
        "この案件は人間ゲート待ちです。次の一手には進まず、ゲートも通さないでください。何を待っているかを報告して止まってください。",
    ),
}
