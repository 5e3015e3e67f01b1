"""Every flag, with all that the desk, triage, the review and the brief need to know of it."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from tasuki.base.messages import Wording

BriefGroup = Literal["doubtful", "suspect", "due"]
FlagReviewKind = Literal["due", "gate", "incomplete"]


class Severity(Enum):
    CRITICAL = auto()
    URGENT = auto()
    BROKEN = auto()
    WARNING = auto()
    HOPEFUL = auto()
    WAITING = auto()
    QUIET = auto()

    @property
    def is_urgent(self) -> bool:
        return self in (Severity.CRITICAL, Severity.URGENT)


class FlagRow(NamedTuple):
    name: str
    """As `--json` gives it."""
    severity: Severity
    badge: Wording
    """No wider than that of `overdue`."""
    about: Wording
    """For the help screen."""
    reason: Wording
    """Why one entry has it, given that entry's `detail`."""
    brief_group: BriefGroup | None = None
    review_kind: FlagReviewKind | None = None
    alert: Wording | None = None
    """Said, with the bell, when an entry gains the flag while the desk is open."""
    in_header: bool = True
    named_in_brief: bool = True
    can_wait: bool = False
    """Whether it asks for no decision while the entry is put off until later."""
    is_evidence: bool = False
    """The screens show the evidence itself in place of its reason."""


class FlagKind(Enum):
    """Most urgent first."""

    SECRET = FlagRow(
        "secret",
        Severity.CRITICAL,
        badge=Wording("secret", "秘密"),
        about=Wording("Holds a key, token or password", "キーやパスワードが書かれている"),
        reason=Wording("holds a secret ({detail})", "秘密情報（{detail}）が含まれています"),
    )
    LOOKS_DONE = FlagRow(
        "looks-done",
        Severity.HOPEFUL,
        badge=Wording("done?", "済？"),
        about=Wording("git suggests that it is finished", "git の履歴では済んでいるように見える"),
        reason=Wording("looks done: {detail}", "済んでいるようです: {detail}"),
        brief_group="doubtful",
        can_wait=True,
        is_evidence=True,
    )
    OVERDUE = FlagRow(
        "overdue",
        Severity.CRITICAL,
        badge=Wording("overdue", "超過"),
        about=Wording("Its deadline has passed", "期限を過ぎている"),
        reason=Wording("the deadline was {detail}", "期限の {detail} を過ぎています"),
        brief_group="due",
        review_kind="due",
        alert=Wording("Now overdue: {subject}", "期限を過ぎました: {subject}"),
    )
    DUE = FlagRow(
        "due",
        Severity.URGENT,
        badge=Wording("due", "期日"),
        about=Wording("Time to start, or deadline near", "着手日が来た、または期限が近い"),
        reason=Wording("the deadline is {detail}", "期限は {detail} です"),
        brief_group="due",
        review_kind="due",
        alert=Wording("Now due: {subject}", "期日になりました: {subject}"),
    )
    GATE = FlagRow(
        "gate",
        Severity.URGENT,
        badge=Wording("gate", "待ち"),
        about=Wording("Waits for you at a human gate", "人間ゲートであなたを待っている"),
        reason=Wording("waits on you: {detail}", "あなたの対応待ち: {detail}"),
        review_kind="gate",
        named_in_brief=False,
        alert=Wording("Waiting for you: {subject}", "あなたの対応待ちです: {subject}"),
    )
    GATE_UNNAMED = FlagRow(
        "gate-unnamed",
        Severity.WARNING,
        badge=Wording("unnamed", "未記"),
        about=Wording("Waits, without saying for what", "何を待っているか書かれていない"),
        reason=Wording("waiting, but it does not say for what", "何を待っているのか書かれていません"),
        review_kind="incomplete",
    )
    UNKNOWN_STATE = FlagRow(
        "unknown-state",
        Severity.WARNING,
        badge=Wording("unknown", "不明"),
        about=Wording("Its state is none of the three", "状態が 3 つのどれでもない"),
        reason=Wording(
            "'{detail}' is not one of the three states", "「{detail}」は 3 つの状態のどれでもありません"
        ),
        review_kind="incomplete",
    )
    ATTENTION = FlagRow(
        "attention",
        Severity.WARNING,
        badge=Wording("action", "注意"),
        about=Wording("Its kind asks for action", "種別が要対応・確認待ち"),
        reason=Wording("its kind says {detail}", "種別が「{detail}」です"),
        brief_group="due",
    )
    INTERRUPTED = FlagRow(
        "interrupted",
        Severity.BROKEN,
        badge=Wording("cut off", "中断"),
        about=Wording("The session that held it is gone", "担当のセッションが終了している"),
        reason=Wording(
            "the session that held it is gone: {detail}", "担当していたセッションが終了しています: {detail}"
        ),
        brief_group="suspect",
    )
    STALLED = FlagRow(
        "stalled",
        Severity.WARNING,
        badge=Wording("stalled", "停滞"),
        about=Wording("In progress, but not updated", "進行中なのに更新が止まっている"),
        reason=Wording("in progress, but last updated on {detail}", "進行中ですが、最終更新は {detail} です"),
        brief_group="suspect",
    )
    OUTDATED = FlagRow(
        "outdated",
        Severity.WARNING,
        badge=Wording("dated", "古い"),
        about=Wording("Names what is gone, or was withdrawn", "対象がもうない、または撤回された"),
        reason=Wording("{detail}", "{detail}"),
        brief_group="doubtful",
        can_wait=True,
        is_evidence=True,
    )
    DUPLICATE = FlagRow(
        "duplicate",
        Severity.WARNING,
        badge=Wording("repeat", "重複"),
        about=Wording("Another entry or note says the same", "同じ内容がほかにもある"),
        reason=Wording("{detail}", "{detail}"),
        can_wait=True,
        is_evidence=True,
    )
    REPLY = FlagRow(
        "reply",
        Severity.WAITING,
        badge=Wording("reply", "先方"),
        about=Wording("Waits for someone else's reply", "先方の回答を待っている"),
        reason=Wording("waits on someone else: {detail}", "相手の対応待ち: {detail}"),
        named_in_brief=False,
        can_wait=True,
    )
    STALE = FlagRow(
        "stale",
        Severity.QUIET,
        badge=Wording("stale", "放置"),
        about=Wording("Untouched for a long time", "長い間動きがない"),
        reason=Wording("untouched for {detail} days", "{detail} 日間動きがありません"),
    )
    INCOMPLETE = FlagRow(
        "incomplete",
        Severity.QUIET,
        badge=Wording("partial", "不足"),
        about=Wording("Lacks one of its four fields", "4 項目のどれかが空いている"),
        reason=Wording("missing: {detail}", "未記入: {detail}"),
        review_kind="incomplete",
        named_in_brief=False,
        in_header=False,
        can_wait=True,
    )
    LATER = FlagRow(
        "later",
        Severity.QUIET,
        badge=Wording("later", "後日"),
        about=Wording("Snoozed, or starts later", "後回し中、または着手日がまだ先"),
        reason=Wording("snoozed until {detail}", "{detail} に再確認します"),
        in_header=False,
        can_wait=True,
    )

    def __init__(self, *_: object) -> None:
        self.row: FlagRow = self._value_
        self.rank = len(type(self).__members__)


# Reasons other than a flag's usual one.
STARTED = Wording("it could start on {detail}", "{detail} から着手できます")
NO_REPLY = Wording("no reply for {detail} working days or more", "{detail} 営業日以上、回答がありません")
NOT_YET = Wording("it starts on {detail}", "着手は {detail} 以降です")


class Flag(NamedTuple):
    kind: FlagKind
    detail: object = None
    other_reason: Wording | None = None

    @property
    def name(self) -> str:
        return self.kind.row.name

    @property
    def reason(self) -> str:
        return (self.other_reason or self.kind.row.reason).text(detail=self.detail)
