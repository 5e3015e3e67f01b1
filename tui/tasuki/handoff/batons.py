"""Batons: where the work stands and what comes next, short enough to be read at every start."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, get_args
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import LANGUAGES, language, t, t_in
from tasuki.base.patterns import lazy
from tasuki.base.secrets import mask
from tasuki.base.text import fold, language_of, one_line
from tasuki.base.verbs import Verb
from tasuki.handoff.notes import HandoffNote, handoff_folder, markdown_in, replace_note
from tasuki.handoff.stashes import find_stash
from tasuki.markdown.fields import defused
from tasuki.store.paths import HANDOFF_FILES
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace

BatonPart = Literal["goal", "state", "next", "decisions", "blockers", "validation", "stash"]
PARTS: tuple[BatonPart, ...] = get_args(BatonPart)
LONGEST_BATON = 4000
"""In UTF-8 bytes, so that a whole baton always fits into the brief."""

_REQUIRED = PARTS[:3]
_PART_OF_LABEL: dict[str, BatonPart] = {
    **{fold(t_in(code, f"handoff.{part}")): part for part in PARTS for code in LANGUAGES},
    "workstash": "stash",
    "next steps": "next",
    "次にやること": "next",
    "次の一手": "next",
}
_HEADING = lazy(r"^#{2,3}[ \u3000]+(.{1,24}?)[:：]?[ \t]*$", re.MULTILINE)
_LABEL = lazy(r"^(?:- )?\**([^\n:：*]{1,24})\**[:：]\**", re.MULTILINE)


class Baton(NamedTuple):
    note: HandoffNote
    parts: dict[BatonPart, str]
    """Empty for a handoff file of some other shape."""

    @property
    def headline(self) -> str:
        text = self.parts.get("goal") or self.note.body.lstrip().partition("\n")[0].lstrip("# ")
        return one_line(mask(text)[:400])

    @property
    def stash_keys(self) -> list[str]:
        text = normalize("NFC", self.parts.get("stash", ""))
        keys = re.findall(r"entry_key=([\w.-]*\w)", text)
        return keys or re.findall(r"^(?:- )?(\w[\w.-]*)$", text, re.MULTILINE)

    @property
    def is_all_parts(self) -> bool:
        """False where showing the parts alone would leave out what a person wrote above them."""
        first = _HEADING().match(self.note.body.lstrip())
        return bool(self.parts and first and fold(first[1]).strip() in _PART_OF_LABEL)

    @property
    def text(self) -> str:
        """For an agent to read. It is not masked yet."""
        if not self.is_all_parts:
            return self.note.body.strip()
        lines = []
        for part, value in self.parts.items():
            value = ", ".join(self.stash_keys) or value if part == "stash" else value
            gap = "\n" if value.startswith("- ") else " "
            lines.append(f"{t(f'handoff.{part}')}:{gap}{value}".replace("\n", "\n  "))
        return "\n".join(lines)

    def record(self) -> dict[str, object]:
        parts = {str(part): self.parts.get(part) for part in PARTS}
        return self.note.record() | parts | {"stash": self.stash_keys}


def baton_files(workspace: Workspace) -> list[Path]:
    """Batons, and the handoff files that were written without tasuki."""
    folders = dict.fromkeys((workspace.root, workspace.project))
    loose = (folder / name for folder in folders for name in HANDOFF_FILES)
    return markdown_in(handoff_folder(workspace)) + [path for path in loose if os.path.lexists(path)]


def baton_of(note: HandoffNote) -> Baton:
    body = note.body
    prose = note.document.page.prose[len(note.document.text) - len(body) :]
    for pattern in (_HEADING(), _LABEL()):
        marks = [found for found in pattern.finditer(prose) if fold(found[1]).strip() in _PART_OF_LABEL]
        parts: dict[BatonPart, str] = {}
        for mark, end in zip(marks, [*(later.start() for later in marks[1:]), len(body)], strict=False):
            part = _PART_OF_LABEL[fold(mark[1]).strip()]
            value = "\n".join(map(_as_typed, body[mark.end() : end].strip().split("\n")))
            parts[part] = f"{parts.get(part, '')}\n{value}".strip()
        if "goal" in parts and "next" in parts:
            return Baton(note, {part: parts[part] for part in PARTS if parts.get(part)})
    return Baton(note, {})


def _as_typed(line: str) -> str:
    """Without the backslash that `baton_body` put in."""
    bare = line.replace("\\", "", 1)
    return bare if defused(bare) == line else line


def listed(items: Sequence[str]) -> str:
    return "\n".join(f"- {one_line(item).removeprefix('- ')}" for item in items if item.strip())


def plan_baton(
    draft: Draft, path: Path, parts: Mapping[BatonPart, str], keys: Sequence[str], **about: str
) -> Summary:
    """`about` goes into the front matter: the case, branch and session."""
    stashes = dict.fromkeys(find_stash(draft.workspace, key).name for key in keys)
    parts = {part: parts.get(part, "").strip() for part in PARTS}
    parts["stash"] = listed(list(stashes))
    if missing := [t(f"handoff.{part}") for part in _REQUIRED if not parts[part]]:
        raise Refusal("handoff.incomplete", parts=", ".join(missing))
    sizes = {part: len(text.encode(errors="replace")) + 2 * text.count("\n") for part, text in parts.items()}
    if (size := sum(sizes.values())) > LONGEST_BATON:
        longest = max(sizes, key=sizes.__getitem__)
        raise Refusal(
            "handoff.too_long",
            size=size,
            most=LONGEST_BATON,
            part=t(f"handoff.{longest}"),
            its=sizes[longest],
        )
    code = "ja" if language_of("".join(parts.values())) == "ja" else language()
    replace_note(draft, path, {"type": "baton", **about}, baton_body(parts, code))
    return Summary(Verb.SAVE_BATON, t("handoff.did_baton"), (path.stem,))


def baton_body(parts: Mapping[BatonPart, str], code: str) -> str:
    return "\n".join(
        f"## {t_in(code, f'handoff.{part}')}\n\n"
        + "".join(f"{defused(line)}\n" for line in text.splitlines())
        for part, text in parts.items()
        if text
    )
