"""Entries and notes that say that they withdraw or replace another, or were replaced by one."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from tasuki.base.patterns import lazy
from tasuki.base.text import fold
from tasuki.evidence.related.subjects import Subject, SubjectIndex
from tasuki.evidence.terms import terms_of

_IS_REPLACED = (
    r"(?:に|へ)(?:置き換え|差し替え|統合|移行)(?:済|られ|た)|により(?:撤回|廃止|無効)|で撤回済"
    r"|\b(?:superseded|replaced|withdrawn|overridden|obsoleted) (?:by|in favou?r of)\b|superseded[_-]by"
)
_IT_WITHDRAWS = (
    r"(?:撤回|取り下げ|取りやめ|取り止め|白紙|方針(?:を)?(?:変更|転換)|見送[るりっ]|中止|(?<=[はを])やめ(?=[るてた、。]|$))"
    r"(?!は?(?:しない|せず|ない|ず|るか|するか|すべきか|を検討|の検討|ボタン|機能|画面))"
    r"|(?<!not )(?<!n't )\b(?:supersed(?:es?|ing)|withdraw(?:s|n|ing)?|retract(?:s|ed)?|revers(?:es|ing)"
    r"|overrules|abandon(?:s|ed|ing)?|scrap(?:s|ped)?)\b"
)
# These are as often said of code, so they count only beside an id or a whole title.
_IT_REPLACES = r"置き換え|差し替え|代わり|上書き|\b(?:replaces|overrides|instead of|cancels)\b"
_REPLACED, _WITHDRAWS = lazy(_IS_REPLACED, re.IGNORECASE), lazy(_IT_WITHDRAWS, re.IGNORECASE)
_ANY_CUE = lazy(f"{_IS_REPLACED}|{_IT_WITHDRAWS}|{_IT_REPLACES}", re.IGNORECASE)
# Each cue holds one of these, which are found ten times as fast.
_PARTS_OF_CUES = (
    "換え 替え 統合 移行 により 撤回 取り 白紙 方針 見送 中止 やめ 代わり 上書き"  # noqa: SIM905
    " supersed replace withdraw overr obsolet retract revers abandon scrap instead cancels".split()
)
_SENTENCE = lazy(r"(?:[^。\n.]|\.(?=\S))+")
_ID = lazy(r"(?<![0-9a-z])[0-9a-f]{6,8}(?![0-9a-z])")
_DAY = lazy(r"(?<!\d)(?:\d{4}[-/年])?(\d\d?)[-/月](\d\d?)(?!\d)")
_MOST_OF_A_TITLE = 0.6


def replacements(
    subject: Subject, index: SubjectIndex, by_id: Mapping[str, Subject]
) -> Iterator[tuple[Subject, Subject]]:
    """Each pair is the newer and the one that it replaces."""
    if not (subject.may_name_another and speaks_of_replacing(subject)):
        return
    for sentence in filter(
        _ANY_CUE().search, _SENTENCE().findall(f"{subject.relative.title}\n{subject.body}")
    ):
        words = terms_of(sentence).words
        others = [other for other in index.sharing(words | subject.title.words) if other is not subject]
        named = [by_id[id] for id in _ID().findall(sentence) if by_id.get(id, subject) is not subject]
        named = named or [other for other in others if _is_quoted(other, sentence, subject)]
        if _REPLACED().search(sentence):
            yield from ((other, subject) for other in named if not _is_later(subject.day, other.day))
            continue
        if not named and _WITHDRAWS().search(sentence):
            meant = [other for other in others if _is_meant(other, sentence, subject, index)]
            named = sorted(meant, key=lambda other: -index.likeness(words, other.title.words))[:1]
        yield from ((subject, other) for other in named if not _is_later(other.day, subject.day))


def speaks_of_replacing(subject: Subject) -> bool:
    may = any(map(subject.whole_text.lower().__contains__, _PARTS_OF_CUES))
    return may and bool(_ANY_CUE().search(subject.unmasked))


def _is_later(one: date | None, other: date | None) -> bool:
    return bool(one and other and one > other)


def _is_quoted(other: Subject, sentence: str, subject: Subject) -> bool:
    title = fold(other.relative.title).rpartition("] ")[2]
    is_own = other.title == subject.title
    forms = [title] if len(other.title.words) >= 2 else [f"「{title}」", f'"{title}"', f"“{title}”"]
    return not is_own and any(form in fold(sentence) for form in forms)


def _is_meant(other: Subject, sentence: str, subject: Subject, index: SubjectIndex) -> bool:
    if subject.is_of_another_project_than(other) or _is_later(other.day, subject.day):
        return False
    if _WITHDRAWS().search(other.relative.title):
        return False
    title, said = other.title.words, terms_of(sentence).words
    days = {(int(month), int(day)) for month, day in _DAY().findall(sentence)}
    if other.day and (other.day.month, other.day.day) in days:
        return bool(title & subject.words)
    # "That plan is withdrawn" leaves it to the title to say which.
    if _is_later(subject.day, other.day) and (title & said or len(said) <= 3):
        said |= subject.title.words
    return len(title & said) >= 2 and index.weight(title & said) >= _MOST_OF_A_TITLE * index.weight(title)
