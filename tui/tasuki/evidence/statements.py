"""An entry, or a line of a note, as the text that evidence is sought for. Secrets are masked."""

import re
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.base.secrets import mask
from tasuki.evidence.task_numbers import leading_numbers, number_of_task
from tasuki.ledger.cases import next_step_of
from tasuki.markdown.entry import Entry
from tasuki.markdown.front_matter import written_keys
from tasuki.markdown.gates import at_gate, gate_of

_LONGEST = 4000
# A done note, a finished step or a place to promote to is not what the entry is about.
_OTHER_FIELDS = ("promote_to", "promoted", "done", "session")
_TICKED_BOX = lazy(r"\n[ \t]*(?:[-*+]|\d+[.)]) \[[xX]\].*")
_FIRST_ORDINAL = lazy(r"\[.\] #1 ")
_FULL_WIDTH_PATH = lazy("[Ａ-Ｚａ-ｚ０-９＿／－]{1,200}．[ａ-ｚ]+")
_MAY_NAME_SOMETHING = lazy(r"\w[./_-]\w|\w/|[#＃!`(]|[a-z][A-Z]|\b(?:PR|MR|run|make|just|branch)")


class Statement(NamedTuple):
    title: str
    step: str
    """The next action, where it has a field of its own."""
    gate: str
    text: str
    entry: Entry | None = None
    task: str = ""
    """The number of the task that has this file to itself. The entry is that task, or a step of it."""

    @property
    def is_whole_task(self) -> bool:
        return bool(self.task and self.entry and self.entry.shape == "file")

    @property
    def own_numbers(self) -> set[str]:
        return leading_numbers(self.title) | ({self.task} if self.is_whole_task else set())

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
    title = entry.title
    if "] #" in text and _FIRST_ORDINAL().search(entry.page.prose):
        # Backlog.md numbers a task's boxes `#1`, `#2` and so on. They are no issues.
        text = re.sub(r"(?<=\[.\] )#\d+ +", "", text)
        title = re.sub(r"^#\d+ +", "", title) if entry.is_step else title
    return Statement(_clean(title), _clean(step), _clean(gate), _clean(text), entry, task_number_of(entry))


def task_number_of(entry: Entry) -> str:
    if not (entry.shape == "file" or entry.is_step) or entry.page.role == "note":
        return ""
    if number := number_of_task(entry.page.path.stem):
        return number
    id = written_keys(entry.page).get("id")
    return number_of_task(id.value.lstrip("\"'")) if id else ""


def statements_of_note(text: str) -> list[tuple[str, Statement]]:
    """Each line that may name something, as it is written and as a statement."""
    masked = set(mask(text).split("\n"))
    lines = dict.fromkeys(filter(_MAY_NAME_SOMETHING().search, text.split("\n")))
    return [(line, Statement("", "", "", _clean(line))) for line in lines if line in masked]


def _clean(text: str) -> str:
    # A name that is pasted from macOS may be decomposed, and would end at its first dakuten or accent.
    text = normalize("NFC", mask(text)[:_LONGEST]) if text else ""
    return _FULL_WIDTH_PATH().sub(lambda path: normalize("NFKC", path[0]), text) if "．" in text else text
