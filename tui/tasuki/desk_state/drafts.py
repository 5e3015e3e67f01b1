"""Text that was typed into a dialog and not written, kept for the next opening."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.system.user_files import changing, read_if_possible, workspace_state

_RECORD = "drafts.json"
_MOST_KEPT = 100

_in_memory: dict[tuple[Path, str], dict[str, str]] = {}
"""The record has secrets masked, and may be unwritable. This has the text as it was typed."""


class TextDraft:
    def __init__(self, root: Path, *subject: str) -> None:
        """`subject` says what the text is for, in the workspace at `root`. A longer one is a part of it."""
        self._root = root
        self._key = "".join(f"{word}\n" for word in subject)

    def load(self) -> dict[str, str]:
        """The texts, by the name of their field."""
        if (self._root, self._key) in _in_memory:
            return dict(_in_memory[self._root, self._key])
        texts = self._stored().get(self._key)
        if not isinstance(texts, dict):
            return {}
        return {name: text for name, text in texts.items() if isinstance(text, str)}

    def save(self, texts: Mapping[str, str]) -> None:
        if texts == self.load():
            return
        _in_memory[self._root, self._key] = dict(texts)
        with suppress(Refusal), changing(workspace_state(self._root, _RECORD)) as record:
            record.pop(self._key, None)
            if texts:
                record[self._key] = {name: mask(text) for name, text in texts.items()}
            for oldest in list(record)[:-_MOST_KEPT]:
                del record[oldest]

    def drop(self) -> None:
        """Forget it and its parts, once the text is written."""
        for root, key in list(_in_memory):
            if root == self._root and key.startswith(self._key):
                del _in_memory[root, key]
        if keys := [key for key in self._stored() if key.startswith(self._key)]:
            with suppress(Refusal), changing(workspace_state(self._root, _RECORD)) as record:
                for key in keys:
                    record.pop(key, None)

    def _stored(self) -> dict[str, object]:
        return read_if_possible(workspace_state(self._root, _RECORD))
