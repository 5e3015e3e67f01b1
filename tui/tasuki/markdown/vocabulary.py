"""The words and signs by which lists of work are known. Data only: `groups` and `status` apply it.

Words are in lower case and NFKC. `_` stands for a space or a hyphen inside an entry.
"""


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in text.split())


def _set(text: str) -> frozenset[str]:
    return frozenset(_words(text))


# --- The state of one piece of work.

CHECK_MARKS = "✅✓✔☑"
EMPTY_BOXES = "⬜☐🔲◻□"
TICK_OF_BOX = {"☐": "☑", "□": "☑"}
UNDER_WAY_SIGNS = "🔄🚧⏳⌛🔜⏸"
"""At the start of an item. In a list that is decorated with other pictures, they are decoration too."""
OPEN_HEADING_SIGNS = "⬜☐🔲◻🚧⏳🔜"
"""At either end of a heading, these make its list one of work."""
FAILED_SIGNS = "❌✗✘×"
OPEN_CELL_SIGNS = FAILED_SIGNS + "△📋⚠🔶🟡🟨🟠"
"""Alone in a table's status column, these are open."""
BOX_TICKS = "xXｘＸ✓✔✅☑-"
BOX_STATES = "?!*<>/~=+I"
"""Obsidian's further states of a box. None of them is finished."""

DONE_STATES = _words("""
    完了済み 完了済 完了 対応済み 対応済 解決済み 解決済 実施済み 実施済 実装済み 実装済 修正済み 修正済
    済み 済 done completed complete resolved closed fixed finished solved
""")
OPEN_STATES = _words("""
    未完了 未着手 未対応 未解決 未検証 未起草 未実装 未実施 進行中 作業中 対応中 着手中 調査中 検証中
    実装中 保留中 保留 要対応 open to_do todo wip in_progress doing active pending planned blocked waiting
    on_hold not_started not_implemented not_yet_implemented not_yet_started
""")
NOT_STARTED_STATES = _set("未着手 未実装 未対応 未完了 未解決 未実施 to_do todo planned pending not_started")
"""Said of a heading over a list, these describe each item."""
LATER_STATES = NOT_STARTED_STATES | _set("next upcoming future later deferred 予定 次 次回 将来 今後")
"""At the end of a heading, as in "Phase 4 - PLANNED", these make its list one of work."""
TODO_TOOL_STATES = _set("pending in_progress completed")
"""The three that the agents' own to-do tools use."""
TASK_LINE_LABELS = "TODO|ToDo|Todo|FIXME|残タスク|残作業|残課題|やり残し|宿題"
"""Those that make a task of a line which has no bullet."""
OPEN_LABELS = _set("""
    todo to_do to-do fixme follow-up follow_up followup remaining action_item action_required 残り 残件
    残課題 残タスク 残作業 未対応 未着手 未実装 未完了 未解決 要対応 要確認 宿題 やること 次にやること 次回
    pending blocked blocker still_open still_to_do still_needed outstanding open_question deferred 保留
    未実施 未確認 未検証 要検討 要修正 要調査 今後の課題 next next_step next_steps next_action next_up 次
    次のステップ 次の一手 次アクション 次のアクション 次の候補 次のタスク 次の作業 次回やること 次回作業
    次回の予定 残りの作業 remaining_work remaining_tasks next_session next_task next_time up_next not_done
    not_yet_done left_to_do open_item future_work 残todo 次回予定 次回の作業 次回タスク 次の予定
    次にすること 次にやりたいこと やり残し 積み残し 持ち越し 今後の予定 明日やること blockers ブロッカー
""")
"""An item that starts with one of these and a colon is open wherever it stands."""
ORDINARY_WORDS = _set("active open waiting doing")
"""Too common to be taken for a state in round brackets."""
CLOSED_STATES = _words("""
    closed cancelled canceled abandoned superseded obsolete withdrawn rejected archived
    クローズ 中止 廃止 却下 取り下げ deprecated
""")
"""A plan in one of these states has no open work, whatever it lists."""
OPEN_CELLS = _words("""
    backlog next ready_to_start partial partially missing incomplete unstarted queued in_review under_review
    not_implemented not_done not_yet needs tbd 未 途中 一部 部分 予定 着手 検討中 開発中 作成中 確認中
    レビュー中 ブロック中 要 deferred postponed proposed later future upcoming unverified untested
    not_tested 後回し 計画中 次 準備中 設計中 仕掛 依頼中
""")
"""In a table's status column, a cell that starts with one of these is open too."""
DONE_CELLS = _words("implemented shipped merged released")
DROPPED_CELLS = _words("dropped skipped won't wont not_planned not_applicable 中断 対象外 見送り 不要")
LEGEND_HINTS = ("凡例", "記号", "egend", "LEGEND", "tatus key", "tatus Key")
LEGEND_NAME = (
    r"(?:(?:status|progress|task) )?legend|status key|(?:ステータス|状態|進捗|記号|タスク)?の?凡例|記号の意味"
)
"""Each such name holds one of the hints, which are quicker to look for."""
RUNNING_CELLS = _words("active")
"""In a table, this describes a service rather than a task."""

NOTHING_BEFORE = _words("""
    特に 現在 現状 今は 今の所 今のところ 現時点 当面 まだ では は も で の 必須 必要 追加 残り 残 対応
    作業 タスク 課題 アクション 予定 該当 ブロッカー 明確な 具体的な 大きな 特段 特筆すべき 目立った
    緊急 直近 既知 重大な 主要な 現段階 今回 いま ところ 時点 における 他に ほかに その他 これ以上 もう 何も
    残件 残っている 未完了 未解決 未対応 未着手 未実装 保留中 進行中 作業中 事項 項目 問題 懸念 次 次回 今後
    新たな 新規 やること やるべきこと すべきこと ステップ todo 引き継ぎ 申し送り 積み残し 宿題 な 、
""")
NOTHING = _words("なし 無し ありません ない 不要 残っていない 残っていません ございません none nothing n/a")
NOTHING_AFTER = _words("""
    です yet currently now required needed pending outstanding remaining left open known identified
    blocking planned at_this_time at_the_moment at_present for_now right_now so_far to_do else further more
    remain remains at_this_point at_this_stage as_of_now for_this_session for_this_phase for_this_release
    in_progress to_report to_hand_over is are urgent found
""")
NO_SUCH = _words("""
    further more current currently active open known outstanding pending remaining immediate major
    critical next action actions step steps work task tasks item items blocker blockers issue issues
    question questions todos other additional new specific explicit clear urgent unresolved unfinished
    planned blocking follow_up follow_ups followups todo bugs problems concerns threads
""")
"""What may follow "no" in a sentence that says that there is no work."""
ALL_DONE = (
    r"(?:all(?: (?:the|planned|known|open|remaining))*(?: (?:tasks|items|work|issues|steps|todos|phases))?"
    r"|everything)(?: is| are| has been| have been)?(?: now)? (?:done|completed?|finished|resolved)"
    r"|(?:(?:残?タスク|残?作業|残?課題)は)?(?:すべて|全て|全部|全件?)の?(?:タスク|作業|課題|項目)?[はが]?"
    r"(?:完了|対応|解決|解消)(?:済み?|しました|している|しています)(?:です)?|(?:すべて|全て|全タスク|全件)完了"
)
"""Another way to say that there is no work."""
PLACEHOLDERS = _set("tbd tba todo 未定 xxx")

# --- English headings. A heading names open work when it is one of the phrases, or ends in a work noun
# after an open word: "Remaining integration work".

FILLERS = _set("""
    the our my all some other additional key main current currently immediate recommended suggested
    possible potential proposed optional recently still already important top quick genuinely very exact
    actual real concrete
""")
OPEN_PHRASES = _set("""
    next next_up up_next todo todos to_do to_dos todo_list to_do_list backlog in_progress doing pending open
    wip work_in_progress remaining outstanding unfinished unresolved incomplete planned upcoming later
    someday future deferred postponed blocked blockers blocker waiting on_hold not_started not_done left
    leftovers followup followups action_items action_item action_required action_needed loose_ends
    parking_lot icebox wishlist wish_list tomorrow for_tomorrow for_later for_next_time next_time coming_up
    coming_next coming_soon going_forward way_forward path_forward carry_over carried_over start_here
    pick_up_here resume_here continue_here where_to_resume where_to_continue where_to_pick_up
    where_to_go_next ongoing in_flight under_way underway unimplemented punch_list current_goals
    current_priorities current_objectives active_tasks active_work active_threads on_deck working_on
    in_review not_done_yet not_working_yet loose_threads immediate_actions recommended_actions action_plan
    next_session still_broken continue_with unfinished_business parked untested unverified not_tested
    not_verified not_completed not_finished partially_complete partially_completed partially_done
    partially_implemented carry_forward carried_forward carryover resume_point in_development to_review
    to_resume task_queue work_queue if_you_continue what_to_fix action_requested not_started_yet
    not_implemented_yet future_directions next_focus next_focus_areas next_pass next_round
    required_but_missing do_first do_now what_to_do_now first_thing_tomorrow half_done half_finished
    partially_working maybe_later looking_ahead moving_forward queued ready_to_start to_be_continued
    continue_from_here continuation_points resume_plan to_fix_later blocking_issues gaps_to_close known_gaps
    actions_for_you owner_actions user_actions immediate_needs still_to_build required_fixes recommended_fix
    recommended_fixes próximos_pasos próximos_passos prochaines_étapes nächste_schritte pendientes
    pendências
""")
OPEN_BEGINNINGS = _words("""
    what's_left whats_left what_is_left what's_next whats_next what_is_next what_next what_comes_next
    what_remains what's_remaining what_is_remaining what's_still what_is_still what_still what's_missing
    what_is_missing what's_pending what's_not_done what_is_not_done what's_not_yet what_is_not_yet
    what's_not_implemented what_is_not_implemented what's_in_progress what_needs what_to_do_next
    what_to_work_on what_to_build_next what_you_need_to_do what_we_need_to_do what_i_need_to_do not_yet
    not_implemented yet_to still_to left_to still_need still_needs still_needed still_missing need_to
    needs_work needs_attention needs_doing needs_fixing needs_testing needs_review needs_to_be to_be_done
    to_be_implemented to_be_decided waiting_on waiting_for blocked_on blocked_by for_next for_the_next
    where_to_go when_you_resume pick_up_from resume_from awaiting needs_verification what_should_happen_next
    what_i'd_do_next questions_for ideas_for_later next_session_should next_session_must next_session_start
    next_agent_should what_doesn't_work_yet what_does_not_work_yet what's_broken what_is_broken
    what's_not_working what_was_not_done what_wasn't_done what_i_didn't_do what_i_did_not_do
    what_we_didn't_do needs_decision needs_a_decision needs_your needs_human needs_input needs_investigation
    needs_follow to_resume_tomorrow where_to_start_next pick_up_next areas_for_future
    what_we_need_from what_i_need_from what's_not_built what_isn't_done what_isn't_built
    what_we're_working_on what_i'm_working_on where_to_pick_up needs_confirmation needs_improvement
    needs_approval needs_clarification requires_attention coming_in what's_coming
""")
OPEN_ENDINGS = _words("""
    not_yet_done not_yet_implemented not_yet_started not_done to_follow_up still_open to_be_done to_be_fixed
    to_be_implemented to_be_added not_completed not_yet_built not_yet_verified not_yet_tested not_yet_fixed
    still_pending still_needed still_to_do that_need_review that_need_work that_need_attention
    still_need_work intentionally_deferred are_deferred are_pending are_outstanding still_missing
""")
OPEN_WORDS = _set("""
    ongoing next remaining outstanding pending open unfinished unresolved incomplete upcoming planned future
    deferred blocked leftover followup todo backlog missing unimplemented queued tomorrow's unaddressed
    unanswered residual parked unfixed untested unverified stretch unmerged carryover
""")
WORK_NOUNS = _set("""
    work item items task tasks issue issues question questions gap gaps thread threads loop loops problem
    problems action actions step steps phase phases milestone milestones priority priorities goal goals
    objective objectives feature features improvement improvements enhancement enhancements fix fixes bug
    bugs point points decisions things plan plans sprint iteration session move moves implementation
    development candidates queue checklist cleanup changes deliverables ideas pieces releases feedback ends
    concerns slice batch target targets recommendations wins prs debt testing verification validation input
    experiment experiments checks scope recommendation
""")
NAMES_AFTER_NEXT = _set("""
    js auth intl config app router routes image link font server themes build page button buttons prev
    owner role update review meeting run payment billing to is was release options guide prompt tool handoff
    direction draft
""")
"""A short heading that starts with "next" names what is to be done, unless it holds one of these."""
QUESTION_BEGINNINGS = _words("what's what_is what_are what_seems")
"""Before an open phrase, as in "What's blocked"."""
LEFT_OVER_WORDS = _set("remaining outstanding unfinished unresolved unimplemented")
"""Whatever things follow one of these are still to do: "Remaining screens"."""
SOON = _words("next_session the_next_session next_time tomorrow the_next_agent next_agent")
"""As in "Plan for tomorrow"."""
AMBIGUOUS_WORDS = _set("open next missing future")
PLAIN_WORK_NOUNS = _set("""
    work items tasks issues questions problems steps actions priorities goals milestone milestones features
    bugs enhancements decisions plan phase step action task ends
""")
"""After an ambiguous word and a name, only these make a list: not "Open Graph improvements"."""
LIST_NOUNS = _set("todo todos backlog followups")
"""A heading that ends in one of these names open work, whatever comes before."""
STATES_AFTER_NOUN = _set("""
    remaining left outstanding pending open remain needed planned required
""")
"""As in "Work remaining"."""
WORK_VERBS = _set("""
    do add fix build implement investigate address finish complete resolve explore try revisit decide tackle
    verify test review check confirm refactor migrate discuss ship
""")
"""As in "Bugs to fix"."""
THINGS_TO_READ = _set("files docs documents documentation logs commands places links urls resources")
LOOKING_VERBS = _set("check review explore")
""""Files to check" says where to look, not what to do."""
PREPOSITIONS = _set("for in on after before from of to by with when if as at are is include includes this")
TASK_VERBS = _set("add fix update remove delete implement create refactor improve write clean migrate verify")
NOT_A_LIST = TASK_VERBS | _set("""
    how why about build show handle use using no completed finished resolved closed previous past old original
    archived nothing ready
""")
"""A heading that starts with one of these is a task or a topic, even if it ends like a list."""

# --- Japanese headings. One names open work when it has an open ending, or a cue and then a work noun.

JA_OPEN_PHRASES = _set("""
    次 次回 今後 残り 残 将来 明日 あとで 後で 後回し いつか 未完了 未解決 未着手 未対応 未実装 未実施
    未確認 未検証 未決 未完 進行中 作業中 対応中 着手中 実装中 保留 保留中 要対応 要確認 要検討 要修正
    要調査 待ち ブロッカー ブロック中 次回以降 次のセッション 次セッション 次回セッション 次回へ 現在の課題
    現在の目標 当面の課題 当面の目標 次回への引き継ぎ 次回への引継ぎ 次のセッションへ 待办 待办事项 下一步
    下一步计划 これから 続き 残対応 あとでやる 後でやる 現在進行中 次の段階 次の工程 次回はここから 申し送り
    申し送り事項 次回への申し送り 直近の予定 直近のタスク 当面のタスク 未決定事項 続きの作業 未修正 未テスト
    未反映 未確定 未整備 要改善 要実装 要テスト 要判断 検討中 開発中 計画中 着手前 作業途中 途中の作業
    仕掛かり 仕掛り 仕掛中 ペンディング 懸案 残務 残実装 次やる 次にやる 次回やる いずれやる できればやる
    余裕があれば 時間があれば 次のセッションで 次回再開時 再開時にやる まだのもの まだできていない
    今やっていること 現在取り組んでいること 今後の方針 todo項目 次アクション案
    今後の開発方針 今後の対応方針 今後の実装方針 未完成 未移行 未マージ 未デプロイ 未対処 未消化 未回答
    手つかず 次はここから 次に進むなら 再開地点 まだのこと あと必要なもの 手動作業が必要 要手動対応
    判断が必要 対応が必要 確認が必要 直すこと 決めること そのうち そのうちやる 後日対応 後で直す あとで直す
    先送り 将来的に すぐやる 今週やる 今後やりたい 来週以降 明日以降 いまやっていること 取り組み中 ネクスト
    nextアクション タスク残 今後に向けて 次回に向けて 次に向けて 次回の続き 次回の入口 残るは 本番までの残り
    再開時のタスク 引き継ぎタスク リリース前に必要なこと 次の確認 要相談
    다음단계 다음작업 남은작업 할일
""")
JA_OPEN_ENDINGS = _words("""
    todo backlog やること やる事 べきこと べき事 たいこと ほしいこと 欲しいこと バックログ 残件 積み残し
    やり残し 持ち越し 宿題 残課題 残タスク 残作業 残項目 再開ポイント ネクストアクション ネクストステップ
    フォローアップ アクションアイテム 実装予定 作業予定 対応予定 追加予定 確認待ち 対応待ち 回答待ち
    判断待ち いないこと いないもの ないといけないこと 残っていること 残っているもの 着手予定 実装待ち
    レビュー待ち 承認待ち したい点 たいところ 継続課題 継続タスク へのお願い 修正予定 改修予定 たい機能
    ほしい機能 欲しい機能 べき点 お願いすること への依頼 予定機能 てないこと てないもの 着手待ち 作業待ち
    積み残し事項
""")
JA_NEXT_CUES = _words("""
    次の 次タスク 次アクション 次ステップ 次フェーズ 次スプリント 次工程 次段階 次バージョン 次リリース
    次作業
""")
"""These also mean "the following", so they count only before a work noun."""
JA_OPEN_CUES = _words("""
    次に 次回 次期 次セッション 今後 これから 将来 来週 残る 残っ 残存 残され やり残 未完 未解決 未着手
    未対応 未実装 未実施 未確認 未検証 未決 未了 進行中 作業中 対応中 要対応 要確認 要検討 やるべき 継続中
    が必要な で必要な 後続 未解消 未修正 未反映 未確定 未整備 未テスト 懸案 ペンディング 計画中 検討中 当面
    不足している
""")
JA_OPEN_BEGINNINGS = _words("""
    未実装の 未対応の 未着手の 未完了の 未解決の 未確認の 残りの 残っている 保留中の 今後の 将来の 将来的な
    未修正の 未検証の 待办 待辦 待完成 待实现 待實作 待解决 待解決 待处理 下一步
""")
"""Whatever noun follows one of these, or 予定の, is still to do."""
JA_UNBUILT = _words("未実装 未対応 未着手")
"""So is a word in katakana or Latin letters straight after one of these: 未実装サービス."""
JA_HANDED_ON = r"(?:次|今後|後続|phase|フェーズ|step|ステップ).*への(?:引き?継ぎ?|申し送り)(?:事項|タスク)"
"""As in 「Phase 3への引き継ぎ事項」. With less, it is as often advice or a report."""
JA_NEEDED = _set("""
    必要な作業 必要な対応 必要なタスク
""")
JA_AMBIGUOUS_CUES = _words("残り 保留 明日 すべき")
JA_PLAIN_WORK_NOUNS = _words("""
    タスク 作業 課題 項目 事項 予定 案件 問題 もの こと アクション ステップ 工程
""")
"""After an ambiguous cue, only these make a list: not 「保留ボタンの実装」."""
JA_WORK_NOUNS = _words("""
    タスク 作業 課題 ステップ 一手 アクション 候補 予定 目標 フェーズ マイルストーン 計画 実装 開発 対応
    改善 拡張 展望 優先事項 優先順位 案件 工程 段階 構想 一歩 打ち手 実験 調査 修正 ゴール テーマ
""")
JA_THINGS = _words("""
    項目 事項 もの こと 問題 機能 点 案 バグ 不具合 内容 部分 の件 アイデア 論点 箇所 ギャップ ポイント 追加
    テスト
""")
JA_TRAILERS = _words("一覧 リスト まとめ について など 等")
JA_SETTLED = _words("決定事項 注意事項 注意点 考慮事項 変更点")
# With one of these, a heading is about the past, about advice, or uses 次 in another sense.
JA_OTHER_CUES = _words("""
    完了した 完了済 解決した 解決済 対応済 実装済 前回 過去 注意す 守る 知って 気をつけ 伝えた 実現した 日次
    週次 月次 年次 一次 二次 への影響 全件クローズ 活かす 生かす
""")

# --- Other headings, in both languages.

WORK_HEADINGS = _set("""
    tasks task_list task_breakdown work_items priorities priority priority_order plans roadmap quick_wins
    nice_to_have nice_to_haves must should must_do must_fix critical urgent now soon short_term near_term
    medium_term mid_term long_term this_week next_week p0 p1 p2 p3 p4 improvement_ideas feature_ideas
    reminders current_sprint before_launch リマインダー タスク タスク一覧 タスクリスト 実装タスク 作業タスク
    ロードマップ 最優先 高優先 中優先 低優先 高優先度 中優先度 低優先度 優先度高 優先度中 優先度低 優先度
    最優先タスク 優先タスク 優先対応 短期 中期 長期 改善案 改善候補 改善予定 拡張案 追加機能案 検討事項 予定
    現在の作業 現在のタスク 今後の流れ 今後の進め方 bugs known_bugs current_issues active_issues
    current_task active_task today's_tasks priority_actions priority_fixes priority_tasks required_actions
    areas_for_improvement post_mvp before_merging before_release 今日のタスク 本日のタスク 今日の予定
    本日の予定 今週の目標 今週のタスク 今週の予定 高優先度タスク 中優先度タスク 低優先度タスク 優先課題
    優先実装項目 検討課題 現状の課題 現在の問題 現在の問題点 既知のバグ 推奨アクション 作業リスト
    改善提案 改善タスク 短期的改善 中期的改善 長期的改善 短期改善 中期改善 長期改善 短期目標 中期目標
    長期目標 immediate this_sprint should_do could_do before_going_live current_work 今週 来週 今週中 至急
    中長期 最優先事項 優先事項 実装候補 追加候補 改善アイデア 改善の余地 ユーザー作業 ユーザー側タスク
    修正計画 対応計画 改修計画 fix_plan fix_order 修正順 修正順序 着手順 バグ 不具合 バグ一覧 不具合一覧
""")
"""A list under one of these is open, except in a record of what was done."""
ALERTS = _set("critical urgent must 至急")
"""Before a colon, as in "CRITICAL: Keep the lid on", these stress a point and rank no list."""
STANDING_RULE = (
    r"\b(?:always|never|do not (?:touch|change|modify|edit)|don't (?:touch|change|modify|edit))\b"
    r"|important reminders|原則とする|てはいけない|てはならない"
)
"""A heading or label with one of these is over rules to keep, whatever else it says."""
BUGS = _set("bugs バグ 不具合")
"""Beside something else, as in "Bugs and fixes", these head a report as often as work."""
PRIORITY_LEVELS = _set("high highest higher medium mid low lower lowest top critical term")
"""As in "High priority" and "Short-term goals"."""
JA_RANKED = r"(?:優先度[のが]?[高中低]い?の?|[短中長]+期[的なの]*)(?:タスク|作業|課題|項目|目標|対応|改善点?)"
"""As in 「優先度の高いタスク」 and 「長期的な改善点」."""
PRIORITY_NOUNS = _set("priority priorities goals tasks items")
TENTATIVE = _set("possible potential suggested proposed recommended optional further")
"""As in "Possible improvements"."""
NO_PLACE_FOR_NEW_WORK = _words("""
    in_progress doing wip block waiting hold defer later someday future question
    進行中 作業中 対応中 着手中 保留 待ち ブロッ 将来 いつか
""")
"""A new task goes under a heading with one of these only if the file has no other list."""
STAGES = _words("phase milestone sprint フェーズ 段階")
"""An item that is only such a label gathers the items under it."""
PLAN_NAMES = _words("""
    tasks task_list todo backlog roadmap implementation_plan development_plan タスク タスクリスト タスク一覧
    ロードマップ 実装計画 開発計画 作業計画 実装マイルストーン
""")
"""In a file whose name or title holds one of these, a numbered stage is work until it is marked done."""
BRIEF_NAMES = _words("next_session 次回セッション 次セッション 次のセッション")
"""A file with such a name or title is a handoff: most of its sections are background."""

DONE_BEFORE = _words("現在の 直近の 最近の 最近")
FINISHED_BEGINNINGS = _words("completed finished already 完了した 完了済 対応済 実装済")
FINISHED_THINGS = _set("""
    work item items task tasks issue issues question questions gap gaps thread threads loop loops problem
    problems action actions step steps タスク 項目 事項 課題 作業 案件 もの こと 問題
""")
LOG_HEADINGS = _set("""
    overview notes references 概要 メモ 備考 参考 履歴 更新履歴 変更履歴 作業履歴 変更 作業ログ
    セッションログ session_log sessionlog change_log changelog work_log worklog history recent_changes
""")
"""Under these, a date makes no task and a plain bullet is no work. A box or a label still counts."""
STATE_HEADINGS = _set("""
    position status state project_status project_state session_continuity summary implementation_summary
    session_summary conclusion 現在地 現状 現在の状況 現在の状態 まとめ サマリー
""")
"""A status or a next action under one of these is the whole project's."""
GUIDE_HEADINGS = _set("""
    役割 書き方 使い方 凡例 ルール 運用ルール 記入例 テンプレート フォーマット 書式 エントリテンプレート
    エントリフォーマット エントリ書式 エントリのテンプレート エントリのフォーマット エントリの書式
    ステータス凡例 ステータス定義 role roles how_to_write how_to_use usage legend rules template format
    entry_template entry_format status_legend status_definitions status_labels status_key task_template
    session_template issue_template template_for_next_session タスクテンプレート タスク凡例 記号の意味
""")
"""Nothing under these is work, not even a box."""
GUIDE_PATTERN = (
    r"légende|(?:priority|size|effort) (?:legend|key|definitions)|(?:優先度|記号|状態)の?(?:凡例|定義|意味)|"
    r"(?:checklist )?(?:before|after|for|on) (?:each|every) (?:new )?"
    r"(?:commit|push|merge|pr|release|deploy|deployment|session|task|change)(?: checklist)?"
    r"|(?:session (?:start|end)|(?:start|end) of session|pre commit) (?:checklist|protocol|routine)"
    r"|(?:handoff|log|update|report|pr) template|template for (?:new|future) \w+"
    r"|毎回(?:の|やる|行う|確認する)(?:こと|確認|チェック(?:リスト)?)"
    r"|セッション(?:開始|終了)時の(?:手順|チェック(?:リスト)?)|(?:引き?継ぎ?|記入|記録|追記|報告)用?テンプレート"
)
"""Nor under a legend, a checklist that is gone through again each time, or a form to copy."""
CRITERIA = (
    r"acceptance(?: (?:criteria|conditions|bar))?|(?:success|exit|done|completion) (?:criteria|conditions?)"
    r"|dod|definition of done|(?:done|complete|finished) (?:when|means)|(?:success|done) looks like"
    r"|(?:受け?入れ?|完了|合格|成功|達成|終了|検収)の?(?:条件|基準|定義|目安)"
)
"""What these head says when a task is finished, and is no task itself."""
RANKING = (
    r"(?:(?:優先度?)?[高中低]|最優先|必須|推奨|任意|(?:推奨)?(?:着手|実装|実行|優先)順[序位]?|p\d"
    r"|(?:high|medium|low)(?: priority)?|required|recommended|optional|(?:\w+ )?order) ?: ?"
    r"(?:(?:tasks?|phases?|steps?|タスク|フェーズ|ステップ|and|then)|\d++[a-z]?|[ ,、.・/&→>~〜–-])++"
)
"""As in 「高: タスク1, 2」, which only sorts tasks that are written out elsewhere."""
JA_REPORTED = r"[^。]*(?:完了|反映|実装|修正|更新|追加|対応|解決)(?:し|させ)ました。?"
REFERENCE_WORDS = _set("""
    purpose background context summary scope note notes tips commands files links resources reference
    references documentation docs created changed modified architecture structure stack decisions learnings
    lessons insights findings results metrics statistics criteria constraints assumptions dependencies
    prerequisites conventions guidelines principles rationale why benefits example examples troubleshooting
    state status position works working done completed accomplished accomplishments achievements implemented
    fixed shipped estimate timeline caution warning risks description goal contact constraint behavior
    behaviour help rules conclusion legend definitions contents commits challenges limitations
""")
"""A heading that ends in one of these describes something, and its list is no work."""
TOPICS = _set("documentation docs architecture ドキュメント 環境")
"""Alone, these name an area of work as often as a list of references."""
REFERENCE_BEGINNINGS = _words("""
    recently_fixed recently_completed how_to out_of_scope non_goals not_planned not_doing won't wont do_not
    don't what_not what_works what_was what_we_did what's_working what's_done completed finished already
    what's_already what_is_already when_to expected settled decided claiming completing why
    under_control
""")
JA_REFERENCE_ENDINGS = _words("""
    目的 背景 経緯 理由 前提 前提条件 現状 状況 状態 結果 原因 注意 注意点 注意事項 補足 メモ 参照 資料
    リンク ドキュメント ファイル コマンド 構成 環境 スタック 方針 基準 決定事項 学び 教訓 成果 成果物 対象外
    スコープ外 やらないこと しないこと しない 見送り したこと やったこと 済み 完了 割り当て 重要
    期待される動作 期待結果 完了条件 ヒント メンテナンス 運用 保守 依存関係 結論 概要 順序 情報 アカウント
    使い方 凡例 目次 原則 制約 妥協点 修正例 記入例 内訳 現在地
""")
REMARKS = _words("""
    note notes context background reason why rationale reference branch repository caution warning 備考 補足
    注意 注意点 参考 理由 背景 メモ 方針 確定事項 決定事項 リポジトリ ブランチ
""")
"""Among open work, an item with such a label is a remark. A Japanese label may only end in one."""
ATTRIBUTES = _set("""
    id type priority owner assignee effort estimate file files location destination depends_on dependencies
    優先度 担当 担当者 見積 見積もり 工数 対象 場所 依存 ファイル 依存関係
""")
"""Labels that describe a task. A heading over a list of them is that task."""

# --- The columns of a table.

STATUS_COLUMNS = _words("status state done progress 状態 ステータス 進捗 状況 完了 済")
TITLE_COLUMNS = _words("""
    title task todo item action feature work issue what name
    タイトル タスク タスク内容 作業内容 やること 項目 作業 課題 機能 件名 内容
    description summary 概要
""")
"""The column that makes the best title comes first."""
SIDE_COLUMNS = _set("id # no no. priority pri date owner 番号 優先度 優先 日付 担当 順 順番")
NOTE_COLUMNS = _set("notes note comment comments remarks 備考 メモ コメント 補足")
LEGEND_COLUMNS = _set("meaning definition count 意味 定義 件数")
