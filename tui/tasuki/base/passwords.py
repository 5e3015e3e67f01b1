"""Words that may be passwords. Unlike what `secrets` finds, they are shown, and only kept out of copies."""

import re
from collections.abc import Collection, Iterator

from tasuki.base.patterns import lazy
from tasuki.base.secrets import MASK

WORD = lazy(r"""(?:(?![`"'(),;])[!-~]){4,}""")
_BLANK = r"(?i)\*{3,}|x{3,}|[●○〇■＊×ｘ•]{2,}|redacted|masked|1password|bitwarden|伏せ?字|秘匿"
BLANK = lazy(_BLANK)
"""The placeholders that have no other use."""
PLACEHOLDER = lazy(
    _BLANK
    + r"|removed|hidden|secret|keychain|vault|\$\{?[A-Z_]{3,}|\.env\b|削除済|マスク|非公開|省略|環境変数"
)
_LABELLED = lazy(
    r"(?i)(?:pass(?:word|phrase|code|wd)|(?<![a-z])(?:pwd?|pin|pass(?= ?[:=：]| is ))"
    r"|パスワード|パスフレーズ|パスコード|合言葉|暗証番号)"
    r"""(?:\**\s?(?P<joint>[:=：は]|is |was )|(?![!-~]))(?P<opening>[\s*`"'「『(（]{0,6})"""
    r"""(?=(?P<value>[!-~]{4,200})|(?P<other>[^\s*`"'(),;、。，（）「」『』]{3,200}))"""
)
_COPULA = lazy(r"(?:です|でした|だよ?|である)?[.!！]?$")
_NO_SENTENCE = lazy(r"(?:[ぁ-ゖー!-~]+|[^ぁ-ゖ一-鿿]+)(?<!ません)(?<!ない|ます|する|した|ある|なし|まま)")
_SUBJECTS = (
    "pass", "pw", "pin", "secret", "token", "key", "credential", "login",
    "パス", "トークン", "キー", "鍵", "認証", "ログイン", "合言葉", "暗証番号",
)  # fmt: skip
_PLAIN_PART = lazy(r"[0-9a-f]*|[A-Za-z]*\d*|\d+[a-z]+")


def likely_passwords(text: str) -> set[str]:
    """Those after a label, and those that look random on a line that speaks of a key or a login."""
    lines = filter(speaks_of_secrets, text.split("\n")) if speaks_of_secrets(text) else ()
    return {word for line in lines for word in (*_labelled(line), *random_words(line)) if word != MASK}


def speaks_of_secrets(text: str) -> bool:
    return any(map(text.lower().__contains__, _SUBJECTS))


def _labelled(line: str) -> Iterator[str]:
    for found in _LABELLED().finditer(line):
        if found["other"]:
            yield from _in_other_script(found)
        for word in WORD().findall(found["value"] or "")[:1]:
            if (found["joint"] or not word.isalpha()) and not PLACEHOLDER().fullmatch(word):
                yield word.rstrip(".")


def _in_other_script(found: re.Match[str]) -> Iterator[str]:
    """Straight after は, where a sentence may go on without a space, it must not read as one."""
    word = _COPULA().sub("", found["other"])
    is_set_apart = set(found["opening"]) & set("`\"'「『") or found["joint"] not in (None, "は")
    is_value = is_set_apart or (found["joint"] and _NO_SENTENCE().fullmatch(word))
    if is_value and len(word) > 2 and not (word.isascii() or PLACEHOLDER().match(word)):
        yield word


def random_words(text: str) -> Iterator[str]:
    return filter(_looks_random, WORD().findall(text))


def _looks_random(word: str) -> bool:
    """Letters and digits, and no hash, path, version, date or name in parts such as `db-prod-01`."""
    if len(word) < 7 or "/" in word or not (any(map(str.isdigit, word)) and any(map(str.isalpha, word))):
        return False
    parts = re.split(r"[-_.:#=\[\]]", word.strip(".:*[]"))
    return not (
        all(map(_PLAIN_PART().fullmatch, parts)) if parts[1:] else re.fullmatch("[0-9a-f]+", parts[0])
    )


def pattern_of(word: str) -> str:
    """A plain word is not looked for inside another."""
    return rf"(?<![A-Za-z]){word}(?![A-Za-z])" if is_plain(word) else re.escape(word)


def is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha()


def without(words: Collection[str], text: str) -> str:
    for word in sorted(words, key=len, reverse=True):
        if word in text:
            text = re.sub(pattern_of(word), MASK, text)
    return text


def mask_passwords(text: str) -> str:
    """For a copy of a transcript or a commit. A plain word after "is" stays: "the password is wrong"."""
    words = (word for word in likely_passwords(text) if len(word.encode(errors="replace")) > 3)
    return without({w for w in words if not (is_plain(w) and re.search(rf"s +{w}", text))}, text)
