"""The words and marks with which authors say that something is open or done."""

import re
from functools import lru_cache
from typing import Final, Literal
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import STAMP

Status = Literal["open", "done", "none"]
Group = Literal["open", "done", "log", "guide"]

OPEN: Final = "open"
DONE: Final = "done"
NONE: Final = "none"

CHECK_MARKS = "✅✓✔☑"
_DONE_WORD = r"(?:完了(?:済み?)?|(?:対応|解決)?済み?|done|completed?|resolved|closed|fixed|finished)"
_OPEN_WORD = (
    r"(?:未(?:完了|着手|対応|解決|検証|起草|実装)|進行中|作業中|対応中|着手中|調査中|検証中"
    r"|保留中?|要対応|[^\s/]{0,20}待ち"
    r"|open|to[ -]?do|wip|in[ _-]progress|doing|active|pending|planned|blocked|waiting|on hold|not started)"
)
STATUS_WORD = f"{_OPEN_WORD}|{_DONE_WORD}"
_STILL_GOING = lazy(
    r"未|継続|予定|残|待ち|一部|中(?:$|\W)|\b(?:but|except|pending|partial|not|wip|in progress)"
)
_DECORATION = re.compile(r"[*`]|^[^\w\[]+")
_DONE_VALUE = lazy(rf"{_DONE_WORD}(?:$|\s*[-–—:,、。.(/#\"{CHECK_MARKS}]|\s*(?:on )?\d)")
_OPEN_VALUE = lazy(rf"{_OPEN_WORD}(?![a-z])")
_DONE_TAG = lazy(rf"{_DONE_WORD}(?:$|\s*[:,、]|[\s_-]*(?:on )?\d)")

_BEFORE = r"(?:(?:high.priority|immediate|recommended|suggested|current|recently|現在の|直近の|最近の?) ?)?"
_THINGS = r"(?:work|items?|tasks?|issues?|questions?|gaps?|threads?|loops?|problems?|actions?|steps?)"
_JA_THINGS = r"(?:の|した)?(?:タスク|項目|事項|課題|作業|案件|もの|こと|問題)"
_GROUPS: dict[Group, str] = {
    OPEN: (
        rf"(?:未(?:完了|解決|着手|対応)|進行中|作業中|対応中|保留中?|要対応|積み残し)(?:{_JA_THINGS})?"
        rf"|(?:残り?|残存|今後){_JA_THINGS}|残件|ネクスト(?:アクション|ステップ)"
        r"|(?:次に?|次回|今日|明日)?やること(?:リスト)?"
        r"|次(?:回|のセッション)?の?(?:ステップ|一手|アクション|タスク|作業)"
        rf"|next(?: up| phases?| {_THINGS})?|up next|to[ -]?dos?(?: list|リスト)?|backlog|in progress|doing"
        rf"|pending|(?:open|pending|outstanding|remaining|unfinished)(?:[ /]{_THINGS})+"
        r"|action items|follow[- ]ups?"
    ),
    DONE: rf"{_DONE_WORD}(?:{_JA_THINGS}| {_THINGS})?",
    "log": (
        r"(?:更新|変更|作業)?履歴|変更|(?:作業|セッション)ログ"
        r"|(?:session|change|work) ?log|history|recent changes"
    ),
    "guide": (
        r"役割|書き方|使い方|凡例|概要|メモ|備考|参考|(?:運用)?ルール|記入例"
        r"|(?:エントリの?)?(?:テンプレート|フォーマット|書式)"
        r"|roles?|how to (?:write|use)|usage|legend|overview|notes|references|rules"
        r"|(?:entry )?(?:template|format)"
    ),
}
_GROUP = lazy(
    rf"[\W\d]*{_BEFORE}(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _GROUPS.items())})"
    r"\W*(?:$|[(:].*|(?<=[-–—] ).*)"
)
_NOTHING = re.compile(
    r"(?:(?:特に|現在|今は)?(?:なし|無し|ありません)|none|nothing|n/a)(?:$|\s*[(。.:–—-])|\W*$"
)


def _plain(text: str) -> str:
    return _DECORATION.sub("", normalize("NFKC", text[:200]).lower()).strip()


@lru_cache(maxsize=1024)
def status_of_value(value: str) -> Status | None:
    """What a status field says, or None for a word that is neither open nor done."""
    words = _plain(value.partition("\n")[0])
    if words.startswith(("[x]", "[ ]")):
        return DONE if words[1] == "x" else OPEN
    if _OPEN_VALUE().match(words):
        return OPEN
    if _DONE_VALUE().match(words) or value.startswith(tuple(CHECK_MARKS)):
        return OPEN if _STILL_GOING().search(words) else DONE
    return None


@lru_cache(maxsize=4096)
def status_of_tag(content: str) -> tuple[Status | None, bool]:
    """What a bracketed tag says, and whether that is all it says."""
    words = _plain(content)
    if _DONE_TAG().match(words):
        dated = re.match(rf"{_DONE_WORD}\W*{STAMP}\s*(?:$|[,、:])", words)
        return (DONE if dated or not _STILL_GOING().search(words) else OPEN), False
    if re.fullmatch(_OPEN_WORD, words):
        return OPEN, True
    is_open = any(re.fullmatch(rf".*?{_OPEN_WORD}", part.strip()) for part in re.split("[/、,]", words))
    return (OPEN if is_open and not words.isascii() else None), False


def group_of(title: str) -> Group | None:
    """What a heading such as 未完了 or "Next steps" says about the things under it."""
    match = _GROUP().fullmatch(_plain(title))
    return next(name for name in _GROUPS if match[name]) if match else None


def says_nothing(text: str) -> bool:
    """なし, "none" or a bare dash, which fill a place without naming anything."""
    return bool(_NOTHING.match(_plain(text)))
