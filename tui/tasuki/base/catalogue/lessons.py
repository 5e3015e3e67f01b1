"""Lessons: what an agent is told, the audit, and its screen."""

MESSAGES = {
    "stopped": (
        "tasuki held this call once, because a saved lesson applies to it. Nothing was run. If the call is still right after reading the lesson, the same call will go through.",
        "tasuki: この操作に当てはまる教訓があるため、一度だけ止めました。まだ実行されていません。教訓を読んだうえで問題がなければ、同じ操作をやり直すと通ります。",
    ),
    "told": ("Saved lessons that apply now (tasuki):", "いまの場面に当てはまる教訓です (tasuki):"),
    "scene": ("When: {trigger}", "場面: {trigger}"),
    "more": (
        "{count} more did not fit; `tasuki lessons audit` lists them.",
        "入りきらない教訓があと {count} 件あります（tasuki lessons audit）。",
    ),
    # What is wrong
    "no_trigger": ("It has no trigger to say when to recall it.", "いつ思い出すか（場面）が書かれていません"),
    "no_wire": ("It has no wire, so nothing brings it up.", "呼び出す仕組み（接続先）がありません"),
    "near_wire": (
        "'{wire}' is not a wire. The nearest is {near}.",
        "「{wire}」という接続先はありません。近いのは {near} です",
    ),
    "no_match": (
        "It cannot fire until it has a match: {wire} needs words or globs.",
        "条件（match）がないため、まだ発火しません。{wire} には語句かグロブが必要です",
    ),
    "not_connected": (
        "The {event} hook is not connected: run `tasuki connect claude` or `tasuki connect codex`.",
        "{event} フックが未連携です。tasuki connect claude（または codex）で連携できます",
    ),
    "silent": (
        "Wired, but silent for 30 days: check its trigger, or move it to knowledge.",
        "接続済みですが 30 日間発火していません。場面を見直すか、知識へ移せます",
    ),
    "this_machine_only": (
        "In Claude Code's auto-memory: it reaches this machine only.",
        "Claude Code の自動メモリにあるため、このマシンにしか届きません",
    ),
    "no_log": (
        "No hook has run yet, so none is marked dead yet.",
        "フックの記録がまだないため、休眠の判定はしません",
    ),
    "young_log": (
        "The log is {count} day old, under 30, so none is marked dead yet.|The log is {count} days old, under 30, so none is marked dead yet.",
        "記録はまだ {count} 日分です。30 日たつまで休眠の判定はしません",
    ),
    "index_no_file": ("the index names {file}, which does not exist", "索引にある {file} が見つかりません"),
    "not_indexed": ("no line in MEMORY.md names this file", "MEMORY.md の索引に載っていません"),
    "no_index": ("its folder has no MEMORY.md to name it", "このフォルダには索引の MEMORY.md がありません"),
    "index_too_long": (
        "Claude Code loads {lines} lines or {characters:,} characters, so nothing from line {line} on",
        "Claude Code が読むのは {lines} 行・{characters:,} 文字までです。{line} 行目から先は届きません",
    ),
    # Refusals
    "no_title": ("A lesson needs a title.", "教訓のタイトルを入力してください"),
    "unknown": ("No lesson matches '{query}'.", "「{query}」に該当する教訓はありません"),
    "is_knowledge": (
        "'{query}' is a knowledge note ({file}), not a lesson.",
        "「{query}」は教訓ではなく知識ノート（{file}）です",
    ),
    "ambiguous": (
        "'{query}' matches {matches} lessons; give an id:{candidates}",
        "「{query}」に {matches} 件の教訓が該当します。ID を指定してください:{candidates}",
    ),
    "needs_both": (
        "A lesson needs a trigger and a wire. One that has no trigger belongs in knowledge.",
        "教訓には場面と接続先が必要です。場面がないものは知識へ移せます",
    ),
    "already_shared": ("It is in the repository already.", "すでにリポジトリにあります"),
    "is_link": (
        "{file} is a link; move the file that it leads to by hand.",
        "{file} はリンクです。リンク先のファイルを手で移してください",
    ),
    "is_empty": ("{file} is empty, so there is nothing to keep.", "{file} は空のため、移す内容がありません"),
    "not_a_lesson": (
        "This row is about a file, not a lesson: {press:edit=e} opens it.",
        "この行は教訓ではありません。{press:edit=e} でファイルを開けます",
    ),
    "no_session": ("No session is known for this.", "元のセッションは分かりません"),
    "links_left": (
        "Links to its old place remain in {files}.",
        "{files} には、元の場所へのリンクが残っています",
    ),
    "share_title": ("Move into the repository, for all who read it", "リポジトリへ移して共有する"),
    "wire_it": (
        "Wire it: Claude Code no longer loads it by itself.",
        "Claude Code は自動では読まなくなります。接続先を設定してください",
    ),
    # The audit
    "title": ("Lessons", "教訓"),
    "total": ("Lessons", "教訓の総数"),
    "with_trigger": ("With a trigger", "場面あり"),
    "wired": ("Validly wired", "接続が有効"),
    "fired_30d": ("Fired in 30 days", "30 日以内に発火"),
    "none_here": (
        "No lessons yet. Press {press:lessons.add=a} to add one.",
        "教訓はまだありません。{press:lessons.add=a} で追加できます",
    ),
    "reading": ("Reading", "読み込んでいます"),
    "precondition": ("precondition", "前段条件"),
    "prohibition": ("prohibition", "禁止形"),
    "fact": ("fact", "事実メモ"),
    "guessed": ("{form} (a guess from the wording)", "{form}（文面からの推測）"),
    "forms": (
        "Forms, guessed from the wording: {precondition} precondition, {prohibition} prohibition, {fact} fact",
        "書き方（文面からの推測）: 前段条件 {precondition}、禁止形 {prohibition}、事実メモ {fact}",
    ),
    "never": ("not in the log", "記録なし"),
    "label_form": ("Form", "書き方"),
    "label_match": ("Match", "条件"),
    "label_fired": ("Fired", "発火"),
    "state_live": ("fired", "発火"),
    "state_wired": ("wired", "接続"),
    "state_unhooked": ("no hook", "未連携"),
    "state_broken": ("broken", "要修正"),
    "state_bare": ("unwired", "未接続"),
    "state_dead": ("dead", "休眠"),
    "state_file": ("index", "索引"),
    "local": ("local", "ローカル"),
    "key_wire": ("wire: Say when it should come up", "接続: 場面と接続先を書く"),
    "key_add": ("add: Add a lesson", "追加: 教訓を追加する"),
    "key_knowledge": ("knowledge: Move it to knowledge", "知識へ: 知識へ移す"),
    "key_share": (
        "to repo: Move it from Claude's auto-memory into the repository",
        "共有: 自動メモリからリポジトリへ移す",
    ),
    "key_open": ("lessons: Lessons, and whether they fire", "教訓: 教訓（発火の状況）"),
    "key_source": ("source: Open the session behind it", "出典: 元のセッションを開く"),
    "key_filter": ("find: Jump to a row by name", "検索: 名前で探して移動する"),
    "unread": ("Could not be read.", "読み込めませんでした"),
    "funnel": (
        "{fired_30d} of {total} fired, {wired} wired",
        "{total} 件中 接続 {wired}、発火 {fired_30d}",
    ),
    # The form
    "new": ("New lesson", "教訓を追加"),
    "ask_text": ("What to do", "どうするか"),
    "about_session-start": (
        "At the start of every session. No match needed.",
        "セッションの開始時に毎回伝えます。条件は不要です",
    ),
    "about_prompt": ("When a prompt holds these words.", "依頼文にこの語句があるとき伝えます"),
    "about_before-command": (
        "Stops a matching command once a session.",
        "該当するコマンドをセッションで一度だけ止めます",
    ),
    "about_before-edit": (
        "Stops an edit to a matching path once a session.",
        "該当するファイルの編集をセッションで一度だけ止めます",
    ),
    "about_wrap-up": (
        "When the agent wraps up. No match needed.",
        "作業の仕上げのときに伝えます。条件は不要です",
    ),
    "about_skill": ("When the skill of this name is used.", "この名前のスキルを使うとき伝えます"),
    "likely": ("This scene suggests {wire}.", "この場面なら {wire} が合いそうです"),
    "counting": ("Counting in recent sessions", "最近のセッションを調べています"),
    "no_history": ("No recent session to try it on.", "試せる最近のセッションがありません"),
    "would_before-command": (
        "Fits {hits} of {total} recent commands: {stops} stopped, one a session.",
        "最近のコマンド {total} 件中 {hits} 件が該当（止まるのは {stops} 回）",
    ),
    "would_before-edit": (
        "Fits {hits} of {total} recent edits: {stops} stopped, one a session.",
        "最近の編集 {total} 件中 {hits} 件が該当（止まるのは {stops} 回）",
    ),
    "would_prompt": ("Fits {hits} of {total} recent prompts.", "最近の依頼文 {total} 件中 {hits} 件が該当"),
    "would_skill": (
        "Fits {hits} of {total} recent uses of a skill.",
        "最近のスキル利用 {total} 件中 {hits} 件が該当",
    ),
    # Commands
    "help": ("Audit, add, wire and try lessons.", "教訓を点検・追加・接続し、発火を試します。"),
    "help_audit": (
        "Count the lessons that can fire and do, and say what is wrong with the rest.",
        "発火できる教訓と発火した教訓を数え、残りの問題点を示します。",
    ),
    "help_add": (
        "Add a lesson. Without a trigger and a wire it is filed as knowledge.",
        "教訓を追加します。場面と接続先がなければ知識として保存します。",
    ),
    "help_wire": (
        "Set one lesson's trigger, wire and match. What is left out stays.",
        "教訓 1 件の場面・接続先・条件を設定します。省略した項目はそのままです。",
    ),
    "help_move": (
        "Move one lesson to knowledge, or from Claude's auto-memory into the repository.",
        "教訓 1 件を知識へ、または自動メモリからリポジトリへ移します。",
    ),
    "help_test": (
        "Show what a command, path, prompt or skill would fire. Logs nothing.",
        "コマンド・パス・依頼文・スキルで発火する教訓を表示します。記録は残しません。",
    ),
    "help_body": ("The text. The title is used if there is none.", "本文。省略するとタイトルを使います。"),
    "help_match": (
        "Words or globs. Commas, or the option again, give alternatives.",
        "語句かグロブ。カンマ区切りか、繰り返しの指定で複数書けます。",
    ),
    "help_only": ("Try this wire only.", "この接続先だけを試します。"),
    "help_to": ("Where to.", "移動先。"),
    "nothing_fires": ("No lesson would fire.", "発火する教訓はありません"),
    "would_stop": ("stops once", "一度止める"),
    "would_tell": ("tells", "伝える"),
}
