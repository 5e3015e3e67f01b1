"""Which of the words that left a file may be passwords. A word diff needs the others.

Secrets that are known by their shape never get this far: every copy is masked as it is made.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from tasuki.base.secrets import MASK
from tasuki.base.text import shared_ends
from tasuki.markdown.source import line_end, line_start
from tasuki.workflows.changes.word_diff import pieces_of

_WORD = re.compile(r"""(?:(?![`"'(),;])[!-~]){4,}""")
_LABELLED = re.compile(
    r"(?i)(?:pass(?:word|phrase|code|wd)|(?<![a-z])(?:pwd?|pin)|パスワード|パスフレーズ|パスコード|合言葉|暗証番号)"
    r"""(?:\**\s?(?P<joint>[:=：は]|is |was )|(?![!-~]))[\s*`"'「(（]{0,6}(?=(?P<value>[!-~]{4,200}))"""
)
_NAMES_A_SECRET = re.compile(
    r"(?i)pass|secret|token|key|credential|login|パス|トークン|キー|鍵|認証|ログイン"
)
_BLANKED = re.compile(
    r"(?i)\*{3,}|x{3,}|[●■＊×]{2,}|redacted|masked|removed|hidden|secret|1password|bitwarden|keychain|vault"
    r"|\$\{?[A-Z_]{3,}|\.env\b|伏せ?字|削除済|マスク|秘匿|非公開|省略|環境変数"
)
_MOST_BLANKED = 50
_PLAIN_PART = re.compile(r"[0-9a-f]*|[A-Za-z]*\d*|\d+[a-z]+")


def redacted_words(before: str, after: str, removed_lines: Collection[str] = ()) -> set[str]:
    """Of a whole entry's `removed_lines`, few words count, since the entry may have to come back."""
    start, tail = shared_ends(before, after)
    old, new = (text[line_start(text, start) : line_end(text, len(text) - tail)] for text in (before, after))
    old_lines, new_lines = (dict.fromkeys(text.split("\n")) for text in (old, new))
    left = [line for line in old_lines if line not in new_lines]
    words = {word for line in left for word in _labelled(line)}
    suspects = (line for line in left if line not in removed_lines or _NAMES_A_SECRET.search(line))
    words.update(filter(_looks_random, _WORD.findall("\n".join(suspects))))
    blanked = [line for line in new_lines if line not in old_lines and _BLANKED.search(line)]
    for line in blanked[:_MOST_BLANKED] if left else ():
        words.update(_blanked_out(max(left, key=lambda one: sum(shared_ends(one, line))), line))
    return {word for word in words if word != MASK and word not in after}


def _labelled(line: str) -> Iterator[str]:
    for found in _LABELLED.finditer(line):
        for word in _WORD.findall(found["value"])[:1]:
            if (found["joint"] or not word.isalpha()) and not _BLANKED.fullmatch(word):
                yield word.rstrip(".")


def _looks_random(word: str) -> bool:
    """Letters and digits, and no hash, path, version, date or name in parts such as `db-prod-01`."""
    has_both = any(map(str.isdigit, word)) and any(map(str.isalpha, word))
    parts = re.split(r"[-_.:#=\[\]]", word.strip(".:*[]"))
    is_name = all(map(_PLAIN_PART.fullmatch, parts)) if parts[1:] else re.fullmatch("[0-9a-f]+", parts[0])
    return len(word) >= 7 and has_both and not is_name and "/" not in word


def _blanked_out(before: str, after: str) -> Iterator[str]:
    for (side, old), (next_side, new) in pairwise(pieces_of(before, after)):
        if (side, next_side) == ("old", "new") and _BLANKED.search(new) and any(shared_ends(before, after)):
            yield from _WORD.findall(old)


def without(words: Collection[str], text: str) -> str:
    for word in sorted(words, key=len, reverse=True):
        text = text.replace(word, MASK)
    return text
