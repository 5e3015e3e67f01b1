"""Numbers that tie a commit to a task: `T012`, `AUTH-2`, `Phase 3`, `1.4`, `#57`."""

import re
from unicodedata import normalize

from tasuki.base.patterns import lazy

_NUMBERED = lazy(
    r"(?<![A-Za-z0-9.])(?:(?P<word>(?i:task|phase|step|sprint|milestone|stage|story|week|day))s?[ -]?"
    r"|(?P<kana>フェーズ|タスク|ステップ|スプリント) ?|(?P<prefix>[A-Z]{1,8}(?:-[A-Z])?)-?|#)"
    r"(?P<number>\d{1,6}(?:[.-]\d{1,2}(?!\d))*[a-z]?)(?![A-Za-z0-9])"
)
_KANA = {"フェーズ": "phase", "タスク": "task", "ステップ": "step", "スプリント": "sprint"}
# Names of things, not of tasks.
_NOT_A_TASK = lazy(r"(?:s|ec|r|d|h|v|es|mp|utf|sha|md|http|tls|iso|rfc|aes|rs|hs|ga|ipv|x|p|q|jis):")
_PLAIN_PREFIXES = ("task:", "t:", "step:")
_LAST_OF_RANGE = lazy(r" ?(?:[-–~〜]|\.\.) ?(?:[A-Z]+-?)?(\d{1,6})\b")
_FURTHER = lazy(r"(?: ?[,/&+] ?\d{1,6}\b)+")
_OUTLINE = lazy(r"(?<![\w.])\d{1,2}\.\d{1,2}(?![\w.%])")
_LEADING_OUTLINE = lazy(r"(\d{1,3}(?:\.\d+)*)[.:) ]")
_DIGIT = lazy(r"\d")
_LOWER_CASE_PREFIX = lazy(r"\b[a-z]{2,8}(?=-\d)")
_ID = lazy(r"(?:[A-Z]{1,8}[-_]|T)\d+(?:\.\d+)*(?![A-Z\d]|-\d\d-\d\d)")
_LONGEST_RANGE = 60


def _key(match: re.Match[str]) -> str:
    series = match["word"] or _KANA.get(match["kana"]) or match["prefix"] or "#"
    return series.lower() + ":" + re.sub(r"\b0+(?=\d)", "", match["number"])


def _with_plain(key: str) -> set[str]:
    """`Task 1.2` in one place is `1.2` in another."""
    return {key, ":" + key.partition(":")[2]} if key.startswith(_PLAIN_PREFIXES) else {key}


def leading_numbers(title: str) -> set[str]:
    """The number that a title or a heading starts with."""
    title = normalize("NFKC", title).lstrip("*[`( ")
    if match := _NUMBERED().match(title):
        key = _key(match)
        return _with_plain(key) if "." in key else {key}
    return {f":{match[1]}"} if (match := _LEADING_OUTLINE().match(title)) else set()


def number_of_task(*names: str) -> str:
    """From the first name that starts with an id, as `back-12 - Fix it` and `T012-login` do. Else empty."""
    for name in names:
        id = _ID().match(normalize("NFKC", name).upper())
        if id and (keys := cited_numbers(id[0].replace("_", "-"))):
            return min(keys)
    return ""


def series_of(number: str) -> str:
    return number.partition(":")[0]


def cited_numbers(text: str) -> set[str]:
    """Numbers anywhere in an entry, without the likes of `S3` and `UTF-8`."""
    keys = map(_key, _NUMBERED().finditer(normalize("NFKC", text)))
    return {key for key in keys if not _NOT_A_TASK().match(key)}


def numbers_in_message(message: str) -> set[str]:
    """`T029-T031` and `AUTH-2/3/5` are spelt out."""
    message = "\n".join(filter(_DIGIT().search, normalize("NFKC", message).split("\n")))
    message = _LOWER_CASE_PREFIX().sub(lambda prefix: prefix[0].upper(), message)
    keys = {f":{number}" for number in _OUTLINE().findall(message)}
    for match in _NUMBERED().finditer(message):
        key = _key(match)
        keys |= _with_plain(key)
        series, _, number = key.partition(":")
        first, _, last = number.partition("-")
        if not last and (ending := _LAST_OF_RANGE().match(message, match.end())):
            last = ending[1]
        if first.isdecimal() and last.isdecimal() and int(last) - int(first) < _LONGEST_RANGE:
            keys.update(f"{series}:{each}" for each in range(int(first), int(last) + 1))
        if further := _FURTHER().match(message, match.end()):
            keys.update(f"{series}:{int(each)}" for each in re.findall(r"\d+", further[0]))
    return keys
