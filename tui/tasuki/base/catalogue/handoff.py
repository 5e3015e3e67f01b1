MESSAGES = {
    "goal": ("Goal", "目的"),
    "state": ("Current state", "現在の状態"),
    "next": ("Next action", "次アクション"),
    "decisions": ("Decisions", "決定事項"),
    "blockers": ("Blockers", "ブロッカー"),
    "validation": ("Validation", "検証状況"),
    "stash": ("Stash", "スタッシュ"),
    "none": ("none", "なし"),
    "did_baton": ("baton", "バトン"),
    "did_stash": ("stash", "スタッシュ"),
    "bad_key": (
        "“{key}” cannot be a stash key. Use up to 64 letters, digits, _ - and . and start with a letter or digit.",
        "「{key}」はスタッシュのキーにできません。文字か数字で始め、文字・数字・_ - . の 64 文字以内にしてください。",
    ),
    "twin_key": (
        "“{key}” differs only in case from the stash “{twin}”. Use that key, or another.",
        "「{key}」は既存のスタッシュ「{twin}」と大文字・小文字しか違いません。そのキーか、別のキーを使ってください。",
    ),
    "no_stash": (
        "There is no stash “{key}”. Put it first (tasuki stash put). Existing keys: {known}",
        "スタッシュ「{key}」はありません。先に tasuki stash put で保存してください。既存のキー: {known}",
    ),
    "empty_stash": (
        "A stash needs some text: give it as an argument or on stdin.",
        "スタッシュの本文が空です。引数か標準入力で渡してください。",
    ),
    "huge_stash": (
        "A stash holds at most 1 MiB. Keep the part that matters, and name the file that has the rest.",
        "スタッシュは 1 MiB までです。必要な部分だけを残し、残りはファイル名で示してください。",
    ),
    "others_stash": (
        "The stash “{key}” belongs to the case {case}. Use another key, or name that case.",
        "スタッシュ「{key}」は案件 {case} のものです。別のキーを使うか、その案件を指定してください。",
    ),
    "incomplete": ("A baton needs: {parts}", "バトンには次の項目が必要です: {parts}"),
    "too_long": (
        "The baton has {size} bytes, and may have {most}. Its longest part is “{part}” ({its} bytes). Move logs, error text, failed attempts and file lists to a stash (tasuki stash put KEY), and give the baton only that key.",
        "バトンが {size} バイトあります（上限 {most}）。最も長いのは「{part}」（{its} バイト）です。ログ、エラー全文、失敗した案、ファイル一覧はスタッシュ（tasuki stash put KEY）へ移し、バトンにはキーだけを書いてください。",
    ),
    "no_baton": (
        "No such baton. `tasuki baton list` shows them all.{cause}",
        "該当するバトンがありません。一覧は tasuki baton list で見られます。{cause}",
    ),
    "ambiguous": ("Name one of these batons: {names}", "どのバトンか指定してください: {names}"),
    "no_version": ("Earlier versions of {name}: {kept}.", "{name} の以前の版は {kept} 件です。"),
    "at_gate": (
        "Its case now waits at a human gate, which only a person opens: {gate}",
        "この案件は現在、人間ゲート待ちです（通せるのは人だけです）: {gate}",
    ),
    "prompt": (
        "Take over the work in {folder}. This is the handoff from {file}.",
        "{folder} の作業を引き継いでください。以下は {file} の引き継ぎです。",
    ),
    "prompt_check": (
        "Compare it with the files and git before you act: they may have moved on.",
        "書かれた後に状況が変わっているかもしれません。着手の前に、ファイルと git の実物と照らし合わせてください。",
    ),
    "prompt_stash": (
        " Fetch a stash only when you need it: tasuki stash get KEY",
        "スタッシュは必要になったときだけ tasuki stash get KEY で取り出してください。",
    ),
    "characters": ("{count} character|{count} characters", "{count} 文字"),
    "help_baton": (
        "The short note that the next session reads first.",
        "次のセッションが最初に読む、短い再開メモ。",
    ),
    "help_save": (
        "Save the baton of a case or branch. The last version is kept.",
        "案件またはブランチのバトンを保存します。前の版は残ります。",
    ),
    "help_show": (
        "Print a baton: without NAME, that of this case or branch.",
        "バトンを表示します。NAME を省くと、この案件かブランチのものです。",
    ),
    "help_list": ("List batons and other handoff files.", "バトンとその他の引き継ぎファイルを一覧します。"),
    "help_goal": ("What the work is for.", "この作業の目的。"),
    "help_state": ("Where it stands.", "どこまで進んだか。"),
    "help_next": ("The first thing to do next.", "次に最初にやること。"),
    "help_decision": ("Something that is settled. May be repeated.", "決定済みのこと。複数指定できます。"),
    "help_blocker": ("Something in the way. May be repeated.", "妨げになっていること。複数指定できます。"),
    "help_validation": ("What was checked, and what was not.", "確認できたこと、できていないこと。"),
    "help_key": (
        "The key of a stash with more detail. May be repeated.",
        "詳細を入れたスタッシュのキー。複数指定できます。",
    ),
    "help_case": (
        "The case. By default, the one that this session holds.",
        "対象の案件。省略すると、このセッションが担当している案件です。",
    ),
    "help_topic": (
        "A name that tells this baton from others of the same case or branch.",
        "同じ案件・ブランチの別のバトンと区別する名前。",
    ),
    "help_earlier": ("The version from N saves ago.", "N 回前に保存した版。"),
    "help_stash": (
        "Long detail under a key, fetched when it is needed.",
        "必要なときだけキーで取り出す、長い補足。",
    ),
    "help_put": (
        "Save TEXT, or stdin, under KEY. The last version is kept.",
        "TEXT か標準入力を KEY で保存します。前の版は残ります。",
    ),
    "help_get": ("Print a stash.", "スタッシュを表示します。"),
    "help_stashes": ("List stashes.", "スタッシュを一覧します。"),
    "title": ("Handoff", "引き継ぎ"),
    "key_view": (
        "handoff: Batons, stashes and other handoff files",
        "引き継ぎ: 引き継ぎ（バトンとスタッシュ）",
    ),
    "key_copy": (
        "copy: Copy a prompt that resumes this work",
        "コピー: この作業を再開する依頼文をコピー",
    ),
    "key_earlier": ("older: Step through the earlier versions", "前の版: 以前の版を順に見る"),
    "key_read": ("read: Read it on the whole screen", "読む: 全画面で読む"),
    "badge_next": ("next", "次回"),
    "badge_baton": ("baton", "バトン"),
    "badge_file": ("file", "文書"),
    "badge_stash": ("stash", "スタッシュ"),
    "badge_done": ("done", "完了"),
    "loading": ("Reading", "読み込んでいます"),
    "empty": ("No handoff yet.", "引き継ぎはまだありません。"),
    "how": (
        "Ask the agent to save a baton, or run tasuki baton save.",
        "エージェントにバトンの保存を頼むか、tasuki baton save を実行してください。",
    ),
    "is_next": (
        "The next session gets this baton in full.",
        "次のセッションには、このバトンが全文で届きます。",
    ),
    "is_done": (
        "Its case is no longer open, so the brief leaves it out.",
        "案件が終わっているため、ブリーフには載りません。",
    ),
    "versions": ("{count} earlier version|{count} earlier versions", "以前の版 {count} 件"),
    "version": ("Earlier version {back} of {kept}", "{back} 回前の版（全 {kept} 件）"),
    "no_earlier": ("It has no earlier version.", "以前の版はありません。"),
    "demo_baton": (
        "Publish the new pricing page | Two of the table's three columns are done | Fill in the business plan's column | - Prices include tax\n- Yearly billing waits for the next release | - The business plan's price is not final | Checked at 360 px; not yet in Safari | - {key}",
        "新しい料金ページを公開する | 比較表は3列のうち2列まで完成 | 法人プランの列を埋める | - 価格は税込で表示する\n- 年払いは次のリリースに回す | - 法人プランの価格が未確定 | 幅 360px で確認済み。Safari は未確認 | - {key}",
    ),
    "demo_earlier": (
        "Publish the new pricing page | The copy is agreed; the table is not begun | Try a layout for the table",
        "新しい料金ページを公開する | 文面は合意済み。比較表は未着手 | 比較表のレイアウトを試す",
    ),
    "demo_stash": (
        "# Layouts that did not work\n\n- Scrolling sideways: the third plan went unnoticed.\n- Tabs: plans could not be compared.\n- Smaller type: unreadable at 360 px.\n\nCards, stacked on narrow screens, were kept.\n",
        "# うまくいかなかったレイアウト\n\n- 横スクロール: 3つ目のプランに気づかれない。\n- タブ: プラン同士を見比べられない。\n- 文字の縮小: 幅 360px で読めない。\n\n狭い画面では縦に積むカード型を採用した。\n",
    ),
    "missing_stash": ("The stash “{key}” is missing.", "スタッシュ「{key}」が見つかりません。"),
}
