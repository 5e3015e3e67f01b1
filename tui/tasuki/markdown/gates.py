"""What "at a human gate" means. It is defined here, below the store, so that every change is held to it."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import names_a_gate, without_bracket
from tasuki.markdown.status import DONE

_WAITING = lazy(
    r"(?:人間ゲート待ち?|waiting(?: (?:at|for|on) (?:a |the )?(?:human gate|human|gate))?)\W*", re.IGNORECASE
)
_HISTORY = lazy(
    r"(?: ?[(（]\d{4}-\d\d-\d\d "
    r"(?:approved|sent|answered|passed|sent back|承認済み|送信済み|回答あり|通過|差し戻し)"
    r"(?:: [^()（）]*+)?[)）])++$"
)


@lru_cache(maxsize=256)
def state_word(value: str) -> str:
    """A state field without its signs and remarks."""
    return without_bracket(re.sub(r"^\W+", "", normalize("NFKC", value[:200]).partition("\n")[0]))


def says_waiting(entry: Entry) -> bool:
    return entry.is_case and bool(_WAITING().fullmatch(state_word(entry.fields.get("status", ""))))


def gate_history(entry: Entry) -> str:
    """What became of its earlier gates, as it stands in brackets at the end of the gate field."""
    gate = entry.fields.get("gate", "")
    return found[0] if gate.endswith((")", "）")) and (found := _HISTORY().search(gate, 1)) else ""


def gate_of(entry: Entry) -> str | None:
    gate = entry.fields.get("gate", "")
    gate = gate.removesuffix(gate_history(entry))
    return gate if gate and names_a_gate(gate) else None


def at_gate(entry: Entry) -> bool:
    """Its gate field names a gate, whatever the state says, or its state says that it waits."""
    return gate_of(entry) is not None or (entry.status != DONE and says_waiting(entry))


class _Wait(NamedTuple):
    """What a person is asked to decide on."""

    key: str
    gate: str | None
    next_step: str
    says_waiting: bool


def _wait_of(entry: Entry) -> _Wait:
    return _Wait(entry.head.key, gate_of(entry), entry.fields.get("next", ""), says_waiting(entry))


def left_gates(before: Document, after: Document) -> list[Entry]:
    """The entries at a gate that are then gone or finished, or have another gate, state or next step."""
    waiting = [entry for entry in after.entries if at_gate(entry)]
    remaining = Counter(map(_wait_of, waiting))
    still_open = Counter(_wait_of(entry) for entry in waiting if entry.status != DONE)
    left = []
    for entry in filter(at_gate, before.entries):
        counts, wait = remaining if entry.status == DONE else still_open, _wait_of(entry)
        counts[wait] -= 1
        if counts[wait] < 0:
            left.append(entry)
    return left
