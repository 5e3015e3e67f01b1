"""Commits that share nearly all of an entry's words and still did other work."""

import re
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.evidence.glossary import translations_in
from tasuki.evidence.statements import Statement
from tasuki.evidence.summaries import CommitSummary
from tasuki.evidence.terms import terms_of
from tasuki.evidence.words import is_specific

_AROUND_A_SUBJECT = lazy(r"^\w+(?:\(.*?\))?!?: |\s*\(#\d+\)$", re.ASCII)
_NEW_VALUE = lazy(r"\bto v?(\d[\d.]*)|(\d[\d.]*) ?[^\s\dぁ-ん]{0,3} ?[にへ](?![つお])", re.IGNORECASE)
_OPPOSITES = (
    (r"\benabl|\bturn on|有効[化に]", r"\bdisabl|\bturn off|無効[化に]"),
    (r"\bshow\b|(?<!非)表示", r"\bhide\b|非表示|隠[すし]"),
    (r"\b(?:increas|rais|extend)|増や|延長|上げ", r"\b(?:decreas|lower|reduc|shorten)|減ら|短縮|下げ"),
    (r"\ballow|許可", r"\b(?:disallow|forbid|deny)|禁止|拒否"),
)
_RUN = lazy(r"[A-Za-z]+|[\u30a1-\u30fa\u30fc]+|[\u3400-\u9fff]+")
_PART_OF_A_WHOLE = (
    lazy(r"\w+ (?P<part>.{1,40}?) (?:for|to|of|in|on) (?P<whole>.+)", re.IGNORECASE),
    lazy(r"(?P<whole>.+)[のに](?P<part>[^のにを]{1,20})を[^を]*"),
)
_MOST_SWAPPED = 2


def is_near_miss(statement: Statement, summary: CommitSummary) -> bool:
    action, title = normalize("NFKC", statement.action), normalize("NFKC", statement.title)
    subject = _AROUND_A_SUBJECT().sub("", normalize("NFKC", summary.subject))
    return (
        _sets_another_value(action, subject)
        or _does_the_opposite(action, subject)
        or any(_does_it_to_another(text, subject, summary, action) for text in {action, title})
        or _lacks_the_part(action, subject, summary)
    )


def _sets_another_value(action: str, subject: str) -> bool:
    """Node to 20, where 22 was asked for. Version 22.1 is 22."""
    asked, reached = (
        [
            f"{(a or b).rstrip('.').removesuffix('.0')}."
            for a, b in _NEW_VALUE().findall(text.replace(",", ""))
        ]
        for text in (action, subject)
    )
    agrees = any(one.startswith(other) or other.startswith(one) for one in asked for other in reached)
    return bool(asked and reached) and not agrees


def _does_the_opposite(action: str, subject: str) -> bool:
    for pair in _OPPOSITES:
        asked, done = ({side for side in pair if re.search(side, text, re.I)} for text in (action, subject))
        if asked and done and asked.isdisjoint(done):
            return True
    return False


def _does_it_to_another(text: str, subject: str, summary: CommitSummary, action: str) -> bool:
    """The same sentence, with staging where production was asked for."""
    asked, done = ([run for run in _RUN().findall(one) if _topic_of(run)] for one in (text, subject))
    shared = 0
    for end in (0, -1):
        while asked and done and _topic_of(asked[end]) == _topic_of(done[end]):
            del asked[end], done[end]
            shared += 1
    if shared < max(2, len(asked), len(done)) or max(len(asked), len(done)) > _MOST_SWAPPED:
        return False
    # An English sentence starts with its verb, and verbs have many synonyms.
    pairs = (asked, text), (done, subject)
    if any(own and one.isascii() and one.startswith(own[0]) for own, one in pairs):
        return False
    return bool(done) and any(run in action for run in asked) and is_missing(" ".join(asked), summary)


def _lacks_the_part(action: str, subject: str, summary: CommitSummary) -> bool:
    """The commit made the endpoint, and what was asked for is its alerts."""
    said = _topic_of(subject)
    found = filter(None, (pattern().fullmatch(action) for pattern in _PART_OF_A_WHOLE))
    return any(said <= _topic_of(one["whole"]) and is_missing(one["part"], summary) for one in found)


def _topic_of(text: str) -> set[str]:
    return {word for word in terms_of(text).words if is_specific(word) and word[0] != "_"}


def is_missing(text: str, summary: CommitSummary) -> bool:
    """Whether it says something, and the commit says none of it in either language."""
    if not (words := _topic_of(text)):
        return False
    held = set(summary.words).union(*translations_in(summary.subject).values())
    return held.isdisjoint(words.union(*translations_in(text).values()))
