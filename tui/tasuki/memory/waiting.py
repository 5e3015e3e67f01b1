"""Whom an entry waits for, by its own words."""

import re
from datetime import date

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry
from tasuki.markdown.schedule import schedule_of

_WAIT = lazy(
    r"(?P<who>[^\s・、。,(（\[【:：]{0,12}?)の? ?(?:最終)?"
    r"(?:確認|承認|判断|送信|返答|回答|指示)待ち(?![一-龠ァ-ヶ]|の[一-龠ァ-ヶ])"
    r"|(?:awaiting|waiting (?:for|on)|pending) (?P<whose>[a-z']+ |)"
    r"(?:confirmation|approval|decision|sign-?off)",
    re.IGNORECASE,
)
_ME = lazy(r"ユーザ|人間|本人|自分|私|あなた|オーナー|user|human|owner|my |your ", re.IGNORECASE)
_SOMEONE_ELSE = lazy(
    r"先方|顧客|客先|取引先|相手|クライアント|ベンダ|法務|経理|上長|部長|課長|チーム|さん|様|社|CI|動作|から"
)


def waits_on_me(entry: Entry, day: date) -> str | None:
    """The words by which an entry that is not put off beyond `day` says so, such as ユーザー確認待ち."""
    if entry.is_case:
        return None
    fields = entry.fields
    label = "\n".join((fields.get("kind", ""), fields.get("status", ""), entry.title))[:600]
    text = f"{label}\n{fields.get('next', '')[:600]}"
    for wait in _WAIT().finditer(text) if "待ち" in text or "ing " in text.lower() else ():
        who = wait["who"] or wait["whose"] or ""
        # A reply is someone else's to give, and a next action may only speak of a wait.
        is_implied = wait.start() < len(label) and not (wait["whose"] or re.search("返答|回答", wait[0]))
        if _ME().search(who) or (is_implied and not _SOMEONE_ELSE().search(who)):
            start, _, snooze = schedule_of(entry)
            return wait[0].strip() if max(start or day, snooze or day) <= day else None
    return None


def waits_on_another(words: str) -> bool:
    """As 先方確認待ち does."""
    waited_for = (wait["who"] or wait["whose"] or "" for wait in _WAIT().finditer(words))
    return any(_SOMEONE_ELSE().search(who) and not _ME().search(who) for who in waited_for)
