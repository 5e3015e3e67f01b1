"""Everything that tasuki can write, as the journal names it and as it is reported."""

from enum import Enum
from typing import Literal, NamedTuple

from tasuki.base.messages import Wording

VerbEffect = Literal["creates", "changes", "records"]


class VerbRow(NamedTuple):
    name: str
    """Stored in the journal, so it never changes."""
    did: Wording
    effect: VerbEffect | None = None
    """What it says of the session that runs it: it added an entry, changed one, or saved some other note."""
    command: str | None = None
    """The words that run it, if they are not its name."""


class Verb(Enum):
    ADD = VerbRow("add", Wording("Added: {subject}", "追加: {subject}"), effect="creates")
    DONE = VerbRow("done", Wording("Done: {subject}", "完了: {subject}"), effect="changes")
    REOPEN = VerbRow("reopen", Wording("Reopened: {subject}", "未完了に戻す: {subject}"), effect="changes")
    SNOOZE = VerbRow("snooze", Wording("Snoozed: {subject}", "後回し: {subject}"), effect="changes")
    SET = VerbRow("set", Wording("Edited: {subject}", "書き換え: {subject}"), effect="changes")
    PROMOTE = VerbRow("promote", Wording("Promoted: {subject}", "昇格: {subject}"), effect="changes")
    COMPACT = VerbRow(
        "compact",
        Wording("Archived {count} entry|Archived {count} entries", "圧縮: {count} 件をアーカイブへ"),
    )
    RESTORE = VerbRow("restore", Wording("Restored: {subject}", "復元: {subject}"), effect="changes")
    REVERT = VerbRow("revert", Wording("Put back as it was: {subject}", "元に戻しました: {subject}"))
    START = VerbRow("start", Wording("Started: {subject}", "起票: {subject}"), effect="creates")
    NEXT = VerbRow(
        "next", Wording("Next step written: {subject}", "次の一手を更新: {subject}"), effect="changes"
    )
    GATE = VerbRow(
        "gate", Wording("Waiting at a gate: {subject}", "人間ゲート待ち: {subject}"), effect="changes"
    )
    PASS = VerbRow("pass", Wording("Gate passed: {subject}", "ゲート通過: {subject}"), effect="changes")
    REJECT = VerbRow("reject", Wording("Sent back: {subject}", "差し戻し: {subject}"), effect="changes")
    FINISH = VerbRow("finish", Wording("Done and archived: {subject}", "完了してアーカイブへ: {subject}"))
    FIRST_STEPS = VerbRow(
        "first_steps", Wording("First steps written: {subject}", "最初の一手を記入: {subject}")
    )
    INIT = VerbRow("init", Wording("Created {subject}", "作成: {subject}"))
    SAVE_BATON = VerbRow(
        "save_baton", Wording("Added: {subject}", "追加: {subject}"), effect="records", command="baton save"
    )
    PUT_STASH = VerbRow(
        "put_stash", Wording("Added: {subject}", "追加: {subject}"), effect="records", command="stash put"
    )
    ADD_LESSON = VerbRow(
        "add_lesson", Wording("Added: {subject}", "追加: {subject}"), effect="records", command="lessons add"
    )
    WIRE_LESSON = VerbRow("lessons.did_wire", Wording("Wired: {subject}", "接続: {subject}"))
    MOVE_TO_KNOWLEDGE = VerbRow(
        "lessons.did_knowledge", Wording("Moved to knowledge: {subject}", "知識へ移動: {subject}")
    )
    SHARE_LESSON = VerbRow(
        "lessons.did_share", Wording("Moved into the repository: {subject}", "リポジトリへ移動: {subject}")
    )
    RESCUE = VerbRow("rescue", Wording("Moved into the shared memory: {subject}", "回収: {subject}"))
    RETIRE = VerbRow("retire", Wording("Retired: {subject}", "メモを外しました: {subject}"))
    WRITE_LIBRARY = VerbRow(
        "library.did_write", Wording("Wrote the table in {subject}", "一覧を書き出し: {subject}")
    )
    PROPOSE_CONCEPT = VerbRow(
        "concepts.did_propose",
        Wording("Proposed, for a person to approve: {subject}", "提案（人の承認待ち）: {subject}"),
        effect="records",
        command="concept propose",
    )
    APPROVE_CONCEPT = VerbRow("concepts.did_approved", Wording("Approved: {subject}", "承認: {subject}"))
    REJECT_CONCEPT = VerbRow("concepts.did_rejected", Wording("Rejected: {subject}", "却下: {subject}"))
    IS_WORK = VerbRow("is_work", Wording("Open work: {subject}", "やり残しとして扱う: {subject}"))
    IS_NO_WORK = VerbRow("is_no_work", Wording("Not open work: {subject}", "やり残しから外す: {subject}"))
    # Only in journals that release 0.1.0 wrote.
    TAKE_BACK = VerbRow("take_back", Wording("Taken back: {subject}", "取り消し: {subject}"))
    NOTHING = VerbRow("nothing", Wording("Nothing changed", "変更なし"))
    UNKNOWN = VerbRow("unknown", Wording("Changed: {subject}", "変更: {subject}"))


def verb_named(name: str) -> Verb:
    """A journal may come from a release with other verbs."""
    return next((verb for verb in Verb if verb.value.name == name), Verb.UNKNOWN)


def commands_that(effect: VerbEffect) -> set[str]:
    return {verb.value.command or verb.value.name for verb in Verb if verb.value.effect == effect}
