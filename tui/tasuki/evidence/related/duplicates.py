"""Whether two entries or notes say the same thing. In doubt they do not."""

import re

from tasuki.base.patterns import lazy
from tasuki.base.text import fold, shared_ends
from tasuki.evidence.references import requests_in
from tasuki.evidence.related.subjects import Subject, SubjectIndex
from tasuki.evidence.terms import terms_of
from tasuki.markdown.groups import group_of

_REPAIRS = frozenset({"fix", "study"})
_SAME_TITLE, _LIKE_TITLE, _SOME_TITLE = 0.85, 0.5, 0.25
_LIKE_BODY, _SAME_BODY = 0.3, 0.55
_FEWEST_BODY_WORDS = 4
_PATH = lazy(r"[\w/-]+\.[a-z]\w*", re.ASCII)
_LAST_BRACKET = lazy(r"[(（][^(（)）]+[)）]$")
_DIGIT = lazy(r"\d")
_CRITERION = lazy(
    r"(?<=. )(?:pass(?:es|ing)?|succeeds?|exits? (?:with )?(?:code )?0|green)\b(?! (?:the|an?|to)\b)"
    r"|\bno (?:\w+ )?(?:errors|warnings|regressions)\b"
    r"|(?:テスト|ビルド|CI).{0,8}(?:通る|パス|成功|グリーン)|エラー(?:がない|なし)",
    re.IGNORECASE,
)


def is_duplicate(one: Subject, other: Subject, index: SubjectIndex) -> bool:
    if not _are_alike(one, other, index) or _are_routine(one, other) or _are_told_apart(one, other):
        return False
    return not (_points_to(one, other) or _points_to(other, one))


def _are_alike(one: Subject, other: Subject, index: SubjectIndex) -> bool:
    first, second = one.title.words, other.title.words
    titles, shared = index.likeness(first, second), len(first & second)
    if titles < _SOME_TITLE:
        return False
    if _are_listed_together(one, other):
        return _plain(one) == _plain(other) and shared >= 2
    bodies = _body_likeness(one, other, index)
    if bodies is None:
        # A title is all there is to go by, so one must say nothing that the other does not.
        if one.context != other.context and one.context and other.context:
            return first == second and shared >= 5
        if first == second:
            fewest = 2 if one.context == other.context else 3
            return shared >= fewest and one.title.numbers == other.title.numbers
        is_within = first <= other.words or second <= one.words
        return shared >= 3 and is_within and titles >= _SAME_TITLE
    if titles >= _SAME_TITLE:
        return shared >= 3 or bodies >= _LIKE_BODY / 2
    return (titles >= _LIKE_TITLE and shared >= 2 and bodies >= _LIKE_BODY) or bodies >= _SAME_BODY


def _points_to(one: Subject, other: Subject) -> bool:
    """A line that links to a note stands for it."""
    name = other.relative.file.rpartition("/")[2]
    is_whole_file = other.entry is None or other.entry.shape == "file"
    return is_whole_file and any(form in one.relative.title for form in (name, f"[[{name[:-3]}"))


def _plain(subject: Subject) -> str:
    return "".join(fold(subject.relative.title).split()).rstrip(".。")


def _body_likeness(one: Subject, other: Subject, index: SubjectIndex) -> float | None:
    """Without the words that the titles share, which have been counted. None if one says too little."""
    counted = one.title.words & other.title.words
    if bool(one.entry) != bool(other.entry):  # A rule about a file and a task in it share its path's words.
        first, second = (terms_of(" ".join(_PATH().findall(subject.body))).words for subject in (one, other))
        counted |= first & second
    if min(len(one.body_words), len(other.body_words)) < _FEWEST_BODY_WORDS:
        return None
    return index.likeness(one.words - counted, other.words - counted)


def _are_listed_together(one: Subject, other: Subject) -> bool:
    """Whoever writes a list sees all of it, and means each line."""
    first, second = one.entry, other.entry
    if not (first and second) or first.page is not second.page:
        return False
    is_one_sitting = not (first.day and second.day) or (first.day == second.day and not first.head.stamp)
    return is_one_sitting and first.headings == second.headings


def _are_routine(one: Subject, other: Subject) -> bool:
    """What each part of a plan repeats, and means anew: its template's lines, and "the tests pass"."""
    if not (one.entry and other.entry) or (one.entry.head.stamp and other.entry.head.stamp):
        return False
    titles = one.relative.title, other.relative.title
    if any(group_of(title) or _CRITERION().search(title) for title in titles):
        return True
    first, second = one.entry.page.path, other.entry.page.path
    if first == second or "file" in (one.entry.shape, other.entry.shape):
        return False
    # Such as 01-PLAN.md and 02-PLAN.md, or the tasks.md of two features.
    if first.parent == second.parent:
        return bool(_DIGIT().search(first.name) and _DIGIT().search(second.name))
    is_named_alike = _DIGIT().sub("", first.name) == _DIGIT().sub("", second.name)
    return is_named_alike and first.parent.parent == second.parent.parent


def _are_told_apart(one: Subject, other: Subject) -> bool:
    first, second = one.title, other.title
    if one.is_of_another_project_than(other):
        return True
    if _each_has_own(first.numbers, second.numbers) or _each_has_own(first.names, second.names):
        return True
    if _each_has_own(_requests_of(one), _requests_of(other)):
        return True
    if _is_special_case_of(one, other) or _is_special_case_of(other, one):
        return True
    if first.words == second.words and first.numbers and second.numbers and first.numbers != second.numbers:
        return True  # "Sprint 3, day 2" and "Sprint 3, day 3"
    actions = [{"fix" if action in _REPAIRS else action for action in t.actions} for t in (first, second)]
    if actions[0] and actions[1] and actions[0].isdisjoint(actions[1]):
        return True
    if one.entry and other.entry and one.entry.page is other.entry.page:
        is_nested = one.entry.start < other.entry.end and other.entry.start < one.entry.end
        # A plan repeats a step such as "Run the tests" under each of its parts.
        is_repeated = one.context and other.context and one.context != other.context
        if is_nested or (is_repeated and not (one.day and other.day)):
            return True
    return _fill_one_pattern(one, other)


def _requests_of(subject: Subject) -> frozenset[str]:
    return frozenset(request.name for request in requests_in(subject.step))


def _is_special_case_of(one: Subject, other: Subject) -> bool:
    """As "Address completion (abroad)" is, if its next action is another."""
    remark = _LAST_BRACKET().search(one.relative.title)
    if not (remark and (own := terms_of(remark[0]).words) and own.isdisjoint(other.words)):
        return False
    first, second = (terms_of(subject.step).words - other.title.words for subject in (one, other))
    return bool(first and second) and first.isdisjoint(second)


def _each_has_own(one: frozenset[str], other: frozenset[str]) -> bool:
    return bool(one - other and other - one)


def _fill_one_pattern(one: Subject, other: Subject) -> bool:
    """As "Renew the staging certificate" and "Renew the production certificate" do."""
    first, second = one.relative.title, other.relative.title
    start, end = shared_ends(first, second)
    if (start + end) * 5 < 2 * min(len(first), len(second)):
        return False
    middles = [title[start : len(title) - end].strip() for title in (first, second)]
    if all(middle.isalnum() and middle.isascii() and len(middle) < 3 for middle in middles):
        return middles[0].lower() != middles[1].lower()  # "Plan A" and "Plan B"
    own = one.title.words - other.words, other.title.words - one.words
    return all(own) and terms_of(middles[0]).words.isdisjoint(terms_of(middles[1]).words)
