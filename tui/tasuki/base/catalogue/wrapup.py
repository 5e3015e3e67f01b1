MESSAGES = {
    "help": (
        "Print the agent's closing instruction, with what is and is not saved.",
        "保存の状況を添えて、エージェントへの仕上げの指示を表示します。",
    ),
    "help_check": (
        "Print only the facts, and exit 1 until the work is saved.",
        "保存の状況だけを表示し、保存が済むまでは終了コード 1 を返します。",
    ),
    "help_session": (
        "The session. By default, the one that runs this.",
        "対象のセッション。省略すると、これを実行したセッションです。",
    ),
    "instruction": (
        "This session is about to end. Put what it settled where its next user will look.\n"
        "- For whoever continues this work: project files. Decisions and results go into the documents, loose ends into `tasuki add`, a case's next step into `tasuki case next`, and the point to resume from into `tasuki baton save`.\n"
        "- For yourself next time: your own memory. `tasuki lessons add` keeps a lesson in the repository, with the scene that recalls it.\n"
        "{for_team}Leave drafts and rejected ideas out, and do not repeat what is listed below. Adding nothing is a right answer when nothing is worth keeping. Commit and push only as far as the user allows. Run `tasuki wrapup --check`, then say what you put where and what is still unsaved.",
        "このセッションはまもなく終わります。確定したことを、次に使う相手が探す場所へ置いてください。\n"
        "- この仕事を続ける人へ: プロジェクトのファイル。判断と結果は文書に、やり残しは `tasuki add`、案件の次の一手は `tasuki case next`、再開地点は `tasuki baton save` に。\n"
        "- 次回の自分へ: 自分のメモリ。`tasuki lessons add` なら、思い出す場面つきでリポジトリに残ります。\n"
        "{for_team}下書きや不採用の案は入れず、下の一覧にあるものは書き直さないでください。残すほどのものがなければ、何も足さないのが正解です。コミットとプッシュは、ユーザーが許可した範囲に限ります。`tasuki wrapup --check` を実行してから、どこに何を置いたか、何が未保存かを報告してください。",
    ),
    "for_team": (
        "- For everyone: a team concept. `tasuki concept propose` puts it to a person, who decides.\n",
        "- 全員へ: チーム方針。`tasuki concept propose` で提案すると、人が採否を決めます。\n",
    ),
    "recorded": ("Recorded by this session", "このセッションが記録したもの"),
    "nothing": ("nothing found", "見つかりません"),
    "entry": ("entry", "エントリ"),
    "case": ("case", "案件"),
    "baton": ("baton", "バトン"),
    "stash": ("stash", "スタッシュ"),
    "document": ("document", "文書"),
    "git": (
        "git {name}: {files} uncommitted, {commits} unpushed",
        "git {name}: 未コミット {files}、未プッシュ {commits}",
    ),
    "uncommitted": ("uncommitted: {file}", "未コミット: {file}"),
    "unpushed": ("unpushed: {commit}", "未プッシュ: {commit}"),
    "clean": ("clean", "変更なし"),
    "unconfirmed": ("Not confirmed", "確認できていないこと"),
    "unknown_session": (
        "What this session recorded is unknown: no hook or transcript identifies it.",
        "フックの記録も会話ログも見つからず、このセッションが何を記録したかは分かりません。",
    ),
    "gone": (
        "{file} was written, and is no longer there.",
        "{file} は書き込まれましたが、今は存在しません。",
    ),
    "case_untouched": (
        "This session holds {case}, and no update of it and no baton was found.",
        "このセッションは {case} を担当していますが、その更新もバトンも見つかりません。",
    ),
    "no_git": (
        "This is not a git repository, so nothing shows that the files exist anywhere else.",
        "git リポジトリではないため、ファイルがこのマシン以外にもあるかは確認できません。",
    ),
    "no_remote": (
        "{name} has no remote, so its commits are on this machine only.",
        "{name} にはリモートがなく、コミットはこのマシンにしかありません。",
    ),
    "ignored": (
        "git ignores {file}, so it is on this machine only.",
        "{file} は git の対象外で、このマシンにしかありません。",
    ),
    "unreached": (
        "The next brief would not lead to these (name them in a baton or an open entry)",
        "次のブリーフからたどれないもの（バトンか未完了エントリに書くと届きます）",
    ),
    "saved": ("The work is saved.", "保存は済んでいます。"),
    "not_saved": ("The work is not saved yet.", "保存が済んでいません。"),
    "no_session": ("No session has the id {session}.", "ID が {session} のセッションはありません。"),
    "unwrapped": ("Sessions that ended without a wrap-up", "仕上げずに終わったセッション"),
    "badge": ("wrap", "仕上げ"),
    "why_unwrapped": (
        "{count} uncommitted file, nothing recorded|{count} uncommitted files, nothing recorded",
        "未コミット {count} 件、記録なし",
    ),
    "key_resume": (
        "wrap up: Resume the session with the closing instruction",
        "仕上げ: 仕上げの指示を添えてセッションを再開",
    ),
    "key_session": (
        "session: Go to the session that holds it, or resume that session",
        "セッション: 担当のセッションへ移動、または再開",
    ),
    "not_held": (
        "No session is known to hold this case.",
        "この案件を担当しているセッションは記録されていません。",
    ),
    "running": ("running", "稼働"),
}
