"""Text that goes into files. It follows the file's language, and the reader must know both forms."""

_MEMORY_EN = """\
# Working memory

Work that must outlast a session but is not yet settled enough for the docs.

## Roles

| Kind | What it holds | Where it goes |
|---|---|---|
| Unfinished task | Work that a session left undone | ledger / daily note |
| Lesson | A mistake that could happen again | feedback_*.md |
| ADR candidate | A design choice that may need a record | ADR |
| Open question | A guess that still needs checking | ADR / project notes |

## How to write

Put the newest entry first. When it is finished, end its heading with `[done YYYY-MM-DD]`.

```md
## YYYY-MM-DD HH:mm - Title

- Kind:
- Background:
- Next action:
- Promote to:
```
"""
_MEMORY_JA = """\
# ワーキングメモリ

次のセッションに渡したいけれど、正式な文書にするにはまだ早いことを置く場所です。

## 役割

| 種別 | 置くもの | 行き先 |
|---|---|---|
| 未完了タスク | やり残した作業 | 台帳 / デイリーノート |
| 失敗学習 | また起きそうな失敗 | feedback_*.md |
| ADR候補 | 記録に残すか迷う設計上の選択 | ADR |
| 調査保留 | まだ裏が取れていない見立て | ADR / PJメモ |

## 書き方

最新のエントリを先頭に置きます。終わったら見出しの末尾に `[完了 YYYY-MM-DD]` を付けます。

```md
## YYYY-MM-DD HH:mm - 見出し

- 種別:
- 背景:
- 次アクション:
- 昇格先候補:
```
"""
_LEDGER_EN = """\
# Task ledger

One heading per case, with four fields. Status is In progress, Waiting or Done.

```md
## YYYYMMDD_name
Status: In progress
Next step:
Human gate: (not reached)
Updated: YYYY-MM-DD HH:mm
```
"""
_LEDGER_JA = """\
# タスク台帳

案件ごとに見出しを 1 つ立て、4 項目だけ書きます。状態は 進行中・人間ゲート待ち・完了 のどれかです。

```md
## YYYYMMDD_案件名
状態: 進行中
次の一手:
人間ゲート: （未到達）
最終更新: YYYY-MM-DD HH:mm
```
"""

MESSAGES = {
    "memory_template": (_MEMORY_EN, _MEMORY_JA),
    "ledger_template": (_LEDGER_EN, _LEDGER_JA),
    "ledger_title": ("# Task ledger\n", "# タスク台帳\n"),
    "archive_title": ("# Archive: {name}\n", "# アーカイブ: {name}\n"),
    "done_group": ("## Done", "## 完了"),
    "done_tag": ("[done {day}]", "[完了 {day}]"),
    "open_group": ("## Next steps", "## 次のステップ"),
    "open_tag": ("[open]", "[未完了]"),
    "state_active": ("In progress", "進行中"),
    "state_done": ("done", "完了"),
    "state_new": ("todo", "未着手"),
    "state_open": ("open", "未完了"),
    "state_to_do": ("To Do", "未着手"),
    "recheck": (" (recheck {until})", "（再確認 {until}）"),
    "recheck_gate": (" (recheck {until}, gate too)", "（再確認 {until}、ゲートも保留）"),
    "no_gate": ("(not reached)", "（未到達）"),
    "kind_task": ("Unfinished task", "未完了タスク"),
    "kind_lesson": ("Lesson", "失敗学習"),
    "kind_adr": ("ADR candidate", "ADR候補"),
    "kind_question": ("Open question", "調査保留"),
    "undecided": ("undecided", "不明・次回判断"),
    "origin": ("From: {origin}", "出典: {origin}"),
    "adr_head": (
        "# {name}: {title}\n\n- Status: Proposed\n- Date: {day}\n",
        "# {name}: {title}\n\n- ステータス: Proposed\n- 日付: {day}\n",
    ),
    "adr_context": ("Context", "背景"),
    "adr_decision": ("Decision", "決定"),
    "adr_proposed": ("Proposed", "提案中"),
    "trigger_command": ("just before running {subject}", "{subject} を実行する直前"),
    "trigger_edit": ("just before editing {subject}", "{subject} を編集する直前"),
    "trigger_prompt": ("when asked about {subject}", "「{subject}」について頼まれたとき"),
    "weekdays": (
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日",
    ),
}
