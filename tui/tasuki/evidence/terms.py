"""What a title or a sentence is about, in a form that survives rewording."""

import re
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.evidence.text_caches import text_cache
from tasuki.evidence.words import words_in

# The first that fits wins. Each becomes one word, whichever way it was said.
_ACTIONS = {
    "remove": r"削除|除去|撤去|廃止|消[すしさせ]|\b(?:remov|delet)(?:e[sd]?|ing|al|ion)\b|\bdrop(?:s|ped)?\b",
    "fail": (
        r"失敗|エラー|不具合|バグ|障害|落ち[るたて]|こけ[るた]|通らない"
        r"|\b(?:fail(?:s|ed|ing|ures?)?|errors?|bugs?|broken|breaks|crash(?:es|ed)?)\b"
    ),
    "stop": r"停止|止ま[るっり]|\b(?:stops|stopped|stall(?:s|ed)|hangs|hung)\b",
    "fix": r"修正|解消|対処|(?<!見)直[すしさせ]|\b(?:fix(?:es|ed|ing)?|repair|resolve[sd]?)\b",
    "study": r"調査|調べ|原因|\b(?:investigat\w+|look into|debug)\b",
    "make": (
        r"追加|作成|実装|導入|構築|作[るりっ]|書[くい]|足[すし]"
        r"|\b(?:add(?:s|ed|ing)?|creat(?:e[sd]?|ing)|implement(?:s|ed|ing)?|write|wrote|introduce)\b"
    ),
    "update": r"更新|アップデート|アップグレード|上げ[るたて]|\b(?:up(?:dat|grad)(?:e[sd]?|ing)|bump)\b",
    "check": r"確認|検証(?!環境|用|機)|確かめ|\b(?:check|verify|verified|confirm)\b",
    "old": r"旧|古い|\b(?:old|legacy)\b",
}
_DEEDS = frozenset(f"_{name}" for name in _ACTIONS.keys() - {"fail", "stop", "old"})
"""The others are states, and count as words."""
_RUN = lazy(r"(?i:look into\b)|[\w÷]+")
_AT_A_WORD = r"(?:\b|(?![ -~]))"  # Spares trying each of many words at each letter.
_ACTION = lazy(
    _AT_A_WORD + f"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _ACTIONS.items())})", re.I
)
_IDLE = lazy(
    r"また|再発|再び|再度|[のた]件|問題|必要|\b(?:again|still|keeps?|issue|problem|todo|needs?|has|have|was|were|its?"
    r"|our|we|up|out|so|but|then|now|also|do|does|step)\b",
    re.IGNORECASE,
)
_DATE = lazy(r"\d(?:\d{3}[-/.年]\d\d?[-/.月]\d\d?日?|(?<![\w/].)\d?/\d\d?(?![\w/])|\d?:\d\d)", re.ASCII)
_TASK_NUMBER = lazy(r"^\W*(?:[A-Z]{1,4}-?\d+|\d+(?:\.\d+)*[.):])\W*\s")
_TAGS = lazy(r"^(?:\s*[\[【][^\[\]【】]{1,40}[\]】](?!\())+")
_NUMBER = lazy(r"\d+(?:\.\d+)*")
_WITH_DIGIT = lazy(r"\b[A-Za-z]\d+[A-Za-z]?\b", re.ASCII)  # Such as E2E and S3.
_NAME = lazy(r"\w+(?:[./_]\w+)+|[A-Za-z][a-z]+(?:[A-Z][a-z0-9]+)+", re.ASCII)


class Terms(NamedTuple):
    words: frozenset[str]
    actions: frozenset[str]
    """What is to be done, as keys of the table of actions. These are not among the words."""
    numbers: frozenset[str]
    names: frozenset[str]
    """Paths and names in code."""


@text_cache
def terms_of(text: str) -> Terms:
    text = _without_labels(text)
    words, actions = _words_and_actions(text)
    names = (name.lower().rpartition("/")[2] for name in _NAME().findall(text) if not name[0].isdigit())
    return Terms(words, actions, frozenset(_NUMBER().findall(text)), frozenset(names))


def topic_words(text: str) -> frozenset[str]:
    """The `words` of its terms alone, which is quicker for a long text."""
    return _words_and_actions(_without_labels(text))[0]


def _without_labels(text: str) -> str:
    return _TAGS().sub("", _TASK_NUMBER().sub("", _DATE().sub(" ", normalize("NFKC", text))))


def _words_and_actions(text: str) -> tuple[frozenset[str], frozenset[str]]:
    found = frozenset(chain(*map(_said_by, _RUN().findall(text)), _WITH_DIGIT().findall(text.lower())))
    actions = found & _DEEDS
    return found - actions, frozenset(action[1:] for action in actions)


@text_cache
def _said_by(run: str) -> tuple[str, ...]:
    """Its words, and each action's key after an underscore. Most runs come up again and again."""
    actions = [f"_{match.lastgroup}" for match in _ACTION().finditer(run)]
    return *actions, *words_in(_IDLE().sub(" ", _ACTION().sub(" ", run) if actions else run))


def swaps_a_word(one: str, other: str) -> bool:
    """As "the staging certificate" and "the production certificate" do, before a word that they share."""
    first, second = _words_in_order(one), _words_in_order(other)
    led_by_own = [
        {word for lead, word in pairwise(words) if lead not in others}
        for words, others in ((first, second), (second, first))
    ]
    return not led_by_own[0].isdisjoint(led_by_own[1])


def _words_in_order(text: str) -> list[str]:
    plain = normalize("NFKC", text).lower()
    return sorted((word for word in sorted(terms_of(text).words) if word in plain), key=plain.rfind)
