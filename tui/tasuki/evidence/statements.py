"""An entry, or a line of a note, as the text that evidence is sought for. Secrets are masked."""

from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.base.secrets import mask
from tasuki.ledger.cases import next_step_of
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of

_LONGEST = 4000
# A done note, a finished step or a place to promote to is not what the entry is about.
_OTHER_FIELDS = ("promote_to", "promoted", "done", "session")
_TICKED_BOX = lazy(r"\n[ \t]*(?:[-*+]|\d+[.)]) \[[xX]\].*")
_FULL_WIDTH_PATH = lazy("[Ａ-Ｚａ-ｚ０-９＿／－]{1,200}．[ａ-ｚ]+")
_MAY_NAME_SOMETHING = lazy(r"\w[./_-]\w|\w/|[#＃!`(]|[a-z][A-Z]|\b(?:PR|MR|run|make|just|branch)")


class Statement(NamedTuple):
    title: str
    step: str
    """The next action, where it has a field of its own."""
    gate: str
    text: str
    entry: Entry | None = None

    @property
    def action(self) -> str:
        return self.step or self.title

    @property
    def asked(self) -> str:
        return f"{self.title}\n{self.step}"

    @property
    def is_in_a_list(self) -> bool:
        """A line of a task list, rather than an entry with fields of its own."""
        return self.entry is not None and self.entry.shape in ("item", "row") and not self.step

    @property
    def headings(self) -> tuple[str, ...]:
        return self.entry.headings if self.entry and self.is_in_a_list else ()

    @property
    def is_at_gate(self) -> bool:
        return self.entry is not None and at_gate(self.entry)


def statement_of(entry: Entry) -> Statement:
    text = _TICKED_BOX().sub("", entry.text)
    for key in _OTHER_FIELDS:
        if value := entry.fields.get(key):
            text = "".join(text.rsplit(value, 1))
    step, gate = next_step_of(entry) or "", gate_of(entry) or ""
    return Statement(_clean(entry.title), _clean(step), _clean(gate), _clean(text), entry)


def statements_of_note(text: str) -> list[tuple[str, Statement]]:
    """Each line that may name something, as it is written and as a statement."""
    masked = set(mask(text).split("\n"))
    lines = dict.fromkeys(filter(_MAY_NAME_SOMETHING().search, text.split("\n")))
    return [(line, Statement("", "", "", _clean(line))) for line in lines if line in masked]


def _clean(text: str) -> str:
    # A name that is pasted from macOS may be decomposed, and would end at its first dakuten or accent.
    text = normalize("NFC", mask(text)[:_LONGEST]) if text else ""
    return _FULL_WIDTH_PATH().sub(lambda path: normalize("NFKC", path[0]), text) if "．" in text else text
