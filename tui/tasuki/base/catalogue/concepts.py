"""Team concepts."""

MESSAGES = {
    "title": ("Team concepts", "チーム方針"),
    "waiting": ("Concepts waiting for a person", "承認待ちのチーム方針"),
    "badge": ("rule", "方針"),
    "none": ("No concepts yet.", "チーム方針はまだありません"),
    "proposed": ("proposed", "提案中"),
    "approved": ("approved", "承認済"),
    "rejected": ("rejected", "却下"),
    "about_proposed": (
        "Once approved, it enters every brief.",
        "承認すると、以後すべてのセッションに伝わります",
    ),
    "about_approved": ("It enters every brief.", "すべてのセッションに伝わっています"),
    "about_rejected": ("No session is told of it.", "セッションには伝わりません"),
    "unsealed": (
        "The file says approved, but no person approved these words.",
        "ファイルには承認済みとありますが、この文面は人が承認したものではありません",
    ),
    "label_session": ("Source", "出典"),
    "label_day": ("Proposed", "提案日"),
    "no_title": ("A concept needs a title.", "方針のタイトルを入力してください"),
    "already_approved": ("It is approved already.", "すでに承認されています"),
    "already_rejected": ("It is rejected already.", "すでに却下されています"),
    "key_open": ("concepts: Team concepts", "方針: チーム方針を見る"),
    "key_approve": ("approve: Approve it for every session", "承認: 承認して全セッションに伝える"),
    "key_reject": ("reject: Reject it, or withdraw the approval", "却下: 却下する（承認の取り下げも）"),
    "help": (
        "Propose and list team concepts. Only a person approves one, in the app.",
        "チーム方針の提案と一覧。承認できるのは、アプリを操作する人だけです。",
    ),
    "help_propose": (
        "Propose a rule for every session. It waits in the review.",
        "全セッション向けの方針を提案します。人が承認するまでは伝わりません。",
    ),
    "help_list": ("List the concepts with their status.", "チーム方針を状態とともに一覧します。"),
    "help_session": (
        "The session that it comes from. By default, the one that runs this.",
        "出典のセッション。省略すると、実行中のセッションになります。",
    ),
}
