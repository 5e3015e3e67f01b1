"""Which of the words that left a file may be passwords, and erasing them. A word diff needs the others.

Secrets that are known by their shape never get this far: every copy is masked as it is made.
"""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from tasuki.base.errors import Refusal
from tasuki.base.passwords import (
    BLANK,
    PLACEHOLDER,
    WORD,
    is_plain,
    likely_passwords,
    random_words,
    speaks_of_secrets,
    without,
)
from tasuki.base.secrets import MASK
from tasuki.base.text import fold, shared_ends
from tasuki.markdown.source import line_end, line_start
from tasuki.store.run_logs import mask_logs
from tasuki.system.file_table import forget_changed_files
from tasuki.system.folders import cache_folder, state_folder
from tasuki.system.user_files import changing, workspace_state
from tasuki.workflows.changes.word_diff import pieces_of

_MOST_BLANKED = 50
_MOST_ERASED = 100
_LEAD = 8


def redacted_words(before: str, after: str, removed_lines: Collection[str] = ()) -> set[str]:
    """Of a whole entry's `removed_lines`, few words count, since the entry may have to come back."""
    start, tail = shared_ends(before, after)
    old, new = (text[line_start(text, start) : line_end(text, len(text) - tail)] for text in (before, after))
    old_lines, new_lines = (dict.fromkeys(text.split("\n")) for text in (old, new))
    left = [line for line in old_lines if line not in new_lines]
    words = likely_passwords("\n".join(left))
    words.update(random_words("\n".join(line for line in left if line not in removed_lines)))
    blanked = [line for line in new_lines if line not in old_lines and PLACEHOLDER().search(line)]
    for line in blanked[:_MOST_BLANKED] if left else ():
        words.update(_blanked_out(max(left, key=lambda one: sum(shared_ends(one, line))), line))
    return {word for word in words if word != MASK and word not in after}


def _blanked_out(before: str, after: str) -> Iterator[str]:
    for (side, old), (next_side, new) in pairwise(pieces_of(before, after)):
        is_blanked = (side, next_side) == ("old", "new") and PLACEHOLDER().search(new)
        if is_blanked and any(shared_ends(before, after)):
            yield from WORD().findall(old)
            # Japanese has no words to tell apart, so all that the placeholder replaced counts.
            start, tail = shared_ends(old, new)
            text = old[start : len(old) - tail].strip()
            if not text.isascii() and len(text) > 1 and (BLANK().search(new) or speaks_of_secrets(after)):
                yield text


def erase_from_copies(root: Path, words: Collection[str], old_text: str) -> None:
    """Erase the words that stood in `old_text` from excerpts, drafts, the patrol's logs and caches."""
    from tasuki.sessions.attribution.kept_origins import KeptOrigins

    signs = {word: found for word in sorted(words)[:_MOST_ERASED] if (found := _signs_of(word, old_text))}
    if not signs:
        return

    def quoted_in(path: Path) -> list[str]:
        with suppress(OSError):
            data = path.read_bytes().lower()
            return [word for word, found in signs.items() if any(sign in data for sign in found)]
        return []

    forget_changed_files(root)
    # Another workspace may have read the same file.
    caches = (*cache_folder().glob("evidence/*"), *cache_folder().glob("files/*/*.*"))
    for cache in filter(quoted_in, caches):
        cache.unlink(missing_ok=True)
    KeptOrigins(state_folder()).erase(quoted_in)
    mask_logs(root, words=signs)
    if quoted := quoted_in(drafts := workspace_state(root, "drafts.json")):
        with suppress(Refusal), changing(drafts) as record:
            record.update({key: _without_in(quoted, texts) for key, texts in record.items()})


def _signs_of(word: str, text: str) -> set[bytes]:
    """As JSON may have them. A plain word counts only after what led to it, since any text may use it."""
    lead = f".{{0,{_LEAD}}}" if is_plain(word) else ""
    signs = {form for sign in re.findall(lead + re.escape(word), text) for form in (sign, fold(sign))}
    spelt = (json.dumps(sign, ensure_ascii=escaped) for sign in signs for escaped in (True, False))
    return {one[1:-1].encode(errors="backslashreplace").lower() for one in spelt}


def _without_in(words: Collection[str], texts: Any) -> Any:
    return (
        {name: without(words, str(text)) for name, text in texts.items()} if isinstance(texts, dict) else {}
    )
