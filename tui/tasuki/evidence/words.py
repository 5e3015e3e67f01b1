"""Text as a set of words that can be compared: stems of Latin words, pairs of kanji, runs of katakana."""

from functools import cache
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.evidence.text_caches import text_cache

_WORD = lazy(
    r"[A-Z]+(?![a-z])|[A-Z]?[a-zß-ÿ]+|[А-я]+|[\u30a1-\u30fa\u30fc]{2,}|[\u3400-\u9fff\uac00-\ud7af]+"
)
_EMPTY_WORDS = frozenset(
    "a add added adds all an and any are as at be by can create each feat for from if implement in into is it"  # noqa: SIM905
    " md no not of on or per should that the this to use via when with".split()
)
_EMPTY_KANJI = lazy("実装|追加|作成|対応|機能")
_COMMON = (
    "again bug but cause continue do does finish fix has have investigate issue look make need new next old"
    " out problem remaining rest still then up was we work bump upgrade update remove delete"
    " 原因 調査 修正 不具合 バグ 問題 作業 再開 完了 必要 導入 更新 削除"
)
_ENDING = lazy(r"(?<=...)(?:ation|ing|ion|ies|ed|es|s|e|y)$")
_STEM_LENGTH = 6
_FIRST_KANA, _FIRST_KANJI = "\u3041", "\u3400"


def words_in(text: str) -> set[str]:
    """Hiragana is left out: it is mostly particles and endings."""
    return {stem for word in set(_WORD().findall(normalize("NFKC", text))) for stem in _stems(word)}


def is_specific(word: str) -> bool:
    """False for what any task might say. A lone kanji is mostly the stem of a verb."""
    return word not in _common_words() and len(word) > 1


@cache
def _common_words() -> set[str]:
    return words_in(_COMMON)


def is_asian(word: str) -> bool:
    return word >= _FIRST_KANA


@text_cache
def _stems(word: str) -> tuple[str, ...]:
    if word >= _FIRST_KANJI:
        runs = filter(None, _EMPTY_KANJI().split(word))
        return tuple(run[at : at + 2] for run in runs for at in range(max(1, len(run) - 1)))
    if is_asian(word):
        return (word.rstrip("ー") or word,)
    word = word.lower()
    return () if word in _EMPTY_WORDS or len(word) < 2 else (_ENDING().sub("", word)[:_STEM_LENGTH],)
