MESSAGES = {
    "help": (
        "Give {title} the hooks, MCP server, rules and skills.",
        "{title} に、フック・MCP サーバー・ルール・スキルを追加します。",
    ),
    "scope": (
        "project: for everyone who has this project (the default). local: for you alone in it. user: for you, in every project.",
        "project: このプロジェクトの全員（既定）。local: このプロジェクトの自分だけ。user: 自分のすべてのプロジェクト",
    ),
    "tracked": (
        "git tracks {file}, so a change there would not be yours alone. Nothing was changed: use --scope user, or --scope project.",
        "{file} は git で管理されているため、自分だけの設定にできません。何も変更していません。--scope user か --scope project を使ってください。",
    ),
    "unparsed": (
        "{file} does not parse ({cause}). Nothing was changed: fix it and try again.",
        "{file} を解析できません（{cause}）。何も変更していません。直してからやり直してください。",
    ),
    "wrong_shape": (
        "{file}: “{cause}” is not as tasuki expects it. Nothing was changed: fix it and try again.",
        "{file}: 「{cause}」の形が想定と違います。何も変更していません。直してからやり直してください。",
    ),
    "skill_kept": (
        "{file} was written by you, and stays as it is.",
        "{file} は独自の内容なので、そのままにします。",
    ),
    "full_path": (
        "tasuki is not on the usual PATH, so the settings name {path}. Before you share them, install it (pipx, uv tool) and connect again.",
        "tasuki が通常の PATH にないため、設定には {path} と書きます。設定を共有する前に、pipx や uv tool でインストールして連携し直してください。",
    ),
    "no_memory": (
        "There is no memory file here yet, so the hooks stay silent. `tasuki init` creates one.",
        "メモリファイルがまだないため、フックは何もしません。tasuki init で作成できます。",
    ),
    "rules": (
        "## Working memory (tasuki)\n\n"
        "Use the `tasuki` MCP tools, or the `tasuki` command. If you have neither, skip this section.\n\n"
        "- A session starts with a brief. If none came, run `tasuki brief`.\n"
        "- Record work that you leave unfinished (`tasuki add`), and close what you finish (`tasuki done ID`).\n"
        "- Work that outlasts a session is a case: `tasuki case start`, then `case next` at each milestone.\n"
        "- Before an approval or anything sent outside, stop with `tasuki case gate`. Only a person opens a gate.\n"
        "- Before a handover, or when the context grows long, save a short baton (`tasuki baton save`). Long detail goes into `tasuki stash put KEY`.\n"
        "- When the user ends the session, follow `tasuki wrapup`.\n"
        "- Write no secrets into any of these.",
        "## ワーキングメモリ（tasuki）\n\n"
        "`tasuki` の MCP ツールか、`tasuki` コマンドを使う。どちらもなければ、この節は無視する。\n\n"
        "- セッションの最初にブリーフが届く。届かなければ `tasuki brief` を実行する。\n"
        "- やり残しは `tasuki add` で記録し、終えたものは `tasuki done ID` で閉じる。\n"
        "- セッションをまたぐ仕事は `tasuki case start` で案件にし、区切りごとに `case next` で更新する。\n"
        "- 承認や外部への送信の手前では `tasuki case gate` で止まる。ゲートを通せるのは人だけ。\n"
        "- 引き継ぐ前や会話が長くなったときは `tasuki baton save` で短いバトンを残す。長い詳細は `tasuki stash put KEY` へ。\n"
        "- ユーザーがセッションを終えるときは `tasuki wrapup` に従う。\n"
        "- どれにも秘密情報は書かない。",
    ),
    # `connect` knows its own skills by their exact text, so a rewording orphans those that users have.
    "compact_memory": (
        "Move finished entries of the working memory to the monthly archive. Use when asked to compact or tidy the memory.\n"
        "1. Run `tasuki compact --dry-run` and read its notes.\n"
        "2. If it points out a lesson or decision that was never promoted, ask the user whether to run `tasuki promote ID --to lesson` (or `adr`) first.\n"
        "3. Run `tasuki compact`. Do not move or summarise entries by hand.\n"
        "4. Say how many entries went where. `tasuki undo` reverses it.",
        "ワーキングメモリの完了エントリを月別アーカイブへ移す。メモリの圧縮や整理を頼まれたときに使う。\n"
        "1. `tasuki compact --dry-run` を実行し、注意書きを読む。\n"
        "2. 昇格していない失敗学習や ADR候補を指摘されたら、先に `tasuki promote ID --to lesson`（または `adr`）を行うかユーザーに尋ねる。\n"
        "3. `tasuki compact` を実行する。エントリを手で動かしたり要約したりしない。\n"
        "4. 何件をどこへ移したか報告する。`tasuki undo` で元に戻せる。",
    ),
    "wrap_up": (
        "Close the session so that the next one can continue. Use when the user ends the session or the day, or asks for a wrap-up.\n"
        "1. Run `tasuki wrapup`, or call the `wrapup` tool, and do as it says. Adding nothing can be the right answer.\n"
        "2. Run `tasuki wrapup --check`. If it exits 1, tell the user what is unsaved. Commit or push only if they allow it.",
        "次のセッションが続けられるようにセッションを仕上げる。ユーザーが作業を終えるときや、仕上げを頼まれたときに使う。\n"
        "1. `tasuki wrapup` を実行するか `wrapup` ツールを呼び、その指示に従う。何も足さないのが正解のこともある。\n"
        "2. `tasuki wrapup --check` を実行する。終了コードが 1 なら、何が未保存かをユーザーに伝える。commit や push は、認められた場合だけ行う。",
    ),
}
