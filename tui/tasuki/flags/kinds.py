"""Every flag, with all that the desk, triage, the review and the brief need to know of it."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from tasuki.base.messages import Wording
from tasuki.flags.badges import Badge

BriefGroup = Literal["doubtful", "suspect", "due"]
FlagReviewKind = Literal["due", "gate", "incomplete"]


class Severity(Enum):
    URGENT = auto()
    WARNING = auto()
    QUIET = auto()


class FlagRow(NamedTuple):
    name: str
    """As `--json` gives it."""
    severity: Severity
    badge: Badge
    reason: Wording
    """Why one entry has it, given that entry's `detail`."""
    brief_group: BriefGroup | None = None
    review_kind: FlagReviewKind | None = None
    alert: Wording | None = None
    """Said, with the bell, when an entry gains the flag while the desk is open."""
    named_in_brief: bool = True
    can_wait: bool = False
    """Whether it asks for no decision while the entry is put off until later."""
    is_evidence: bool = False
    """The screens show the evidence itself in place of its reason."""


class FlagKind(Enum):
    """Most urgent first."""

    SECRET = FlagRow(
        "secret",
        Severity.URGENT,
        Badge.SECRET,
        reason=Wording("holds a secret ({detail})", "秘密情報（{detail}）が含まれています"),
    )
    LOOKS_DONE = FlagRow(
        "looks-done",
        Severity.WARNING,
        Badge.LOOKS_DONE,
        reason=Wording("looks done: {detail}", "済んでいるようです: {detail}"),
        brief_group="doubtful",
        can_wait=True,
        is_evidence=True,
    )
    OVERDUE = FlagRow(
        "overdue",
        Severity.URGENT,
        Badge.OVERDUE,
        reason=Wording("the deadline was {detail}", "期限の {detail} を過ぎています"),
        brief_group="due",
        review_kind="due",
        alert=Wording("Now overdue: {subject}", "期限を過ぎました: {subject}"),
    )
    DUE = FlagRow(
        "due",
        Severity.URGENT,
        Badge.DUE,
        reason=Wording("the deadline is {detail}", "期限は {detail} です"),
        brief_group="due",
        review_kind="due",
        alert=Wording("Now due: {subject}", "期日になりました: {subject}"),
    )
    GATE = FlagRow(
        "gate",
        Severity.URGENT,
        Badge.ACTION,
        reason=Wording("waits on you: {detail}", "あなたの対応待ち: {detail}"),
        review_kind="gate",
        named_in_brief=False,
        alert=Wording("Waiting for you: {subject}", "あなたの対応待ちです: {subject}"),
    )
    GATE_UNNAMED = FlagRow(
        "gate-unnamed",
        Severity.WARNING,
        Badge.INCOMPLETE,
        reason=Wording("waiting, but it does not say for what", "何を待っているのか書かれていません"),
        review_kind="incomplete",
    )
    UNKNOWN_STATE = FlagRow(
        "unknown-state",
        Severity.WARNING,
        Badge.INCOMPLETE,
        reason=Wording(
            "'{detail}' is not one of the three states", "「{detail}」は 3 つの状態のどれでもありません"
        ),
        review_kind="incomplete",
    )
    ATTENTION = FlagRow(
        "attention",
        Severity.WARNING,
        Badge.ACTION,
        reason=Wording("its kind says '{detail}'", "種別が「{detail}」です"),
        brief_group="due",
    )
    INTERRUPTED = FlagRow(
        "interrupted",
        Severity.WARNING,
        Badge.STALE,
        reason=Wording(
            "the session that held it is gone: {detail}", "担当していたセッションが終了しています: {detail}"
        ),
        brief_group="suspect",
    )
    STALLED = FlagRow(
        "stalled",
        Severity.WARNING,
        Badge.STALE,
        reason=Wording("in progress, but last updated on {detail}", "進行中ですが、最終更新は {detail} です"),
        brief_group="suspect",
    )
    OUTDATED = FlagRow(
        "outdated",
        Severity.WARNING,
        Badge.OUTDATED,
        reason=Wording("{detail}", "{detail}"),
        brief_group="doubtful",
        can_wait=True,
        is_evidence=True,
    )
    DUPLICATE = FlagRow(
        "duplicate",
        Severity.WARNING,
        Badge.DUPLICATE,
        reason=Wording("{detail}", "{detail}"),
        can_wait=True,
        is_evidence=True,
    )
    REPLY = FlagRow(
        "reply",
        Severity.QUIET,
        Badge.ON_HOLD,
        reason=Wording("waits on someone else: {detail}", "先方の対応待ち: {detail}"),
        named_in_brief=False,
        can_wait=True,
    )
    STALE = FlagRow(
        "stale",
        Severity.QUIET,
        Badge.STALE,
        reason=Wording("untouched for {detail} days", "{detail} 日間動きがありません"),
    )
    INCOMPLETE = FlagRow(
        "incomplete",
        Severity.QUIET,
        Badge.INCOMPLETE,
        reason=Wording("missing: {detail}", "未記入: {detail}"),
        review_kind="incomplete",
        named_in_brief=False,
        can_wait=True,
    )
    LATER = FlagRow(
        "later",
        Severity.QUIET,
        Badge.ON_HOLD,
        reason=Wording("snoozed until {detail}", "{detail} まで後回しにしています"),
        can_wait=True,
    )

    def __init__(self, *_: object) -> None:
        self.row: FlagRow = self._value_
        self.rank = len(type(self).__members__)


# Reasons other than a flag's usual one.
STARTED = Wording("it could start on {detail}", "{detail} から着手できます")
NO_REPLY = Wording("no reply for {detail} working days or more", "{detail} 営業日以上、回答がありません")
ENDED = Wording("by its own words, it held until {detail}", "{detail} までの内容で、その日を過ぎています")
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
