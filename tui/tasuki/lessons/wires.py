"""The one table that leads from a type of scene to what brings a lesson up."""

import re
from typing import Literal, NamedTuple, get_args

from tasuki.base.text import fold


class Wire(NamedTuple):
    event: str
    """The hook that it hangs on. For `wrap-up`, one that only shows that a client is connected."""
    needs_match: bool
    stops: bool
    """What a hook says before a tool is read only after it has run, so these deny the call once."""
    scene: str
    """How a trigger for it tends to be worded, as a pattern for folded text."""


WireName = Literal["session-start", "prompt", "before-command", "before-edit", "wrap-up", "skill"]
WIRE_NAMES: tuple[WireName, ...] = get_args(WireName)

TABLE = {
    "session-start": Wire(
        "SessionStart",
        False,
        False,
        r"(?:せっしょん|作業|仕事).{0,2}(?:開始|始め|最初)|起動時|常に|session.{0,4}(?:start|begin)"
        r"|(?:start|beginning).{0,12}(?:session|work)|always",
    ),
    "prompt": Wire(
        "UserPromptSubmit", True, False, "頼まれ|依頼|聞かれ|言われ|指示され|質問|ask(?:ed|s)|request"
    ),
    "before-command": Wire(
        "PreToolUse",
        True,
        True,
        r"実行|こまんど|ぷっしゅ|こみっと|でぷろい|流す|\b(?:run|command|push|commit|deploy|git\b)",
    ),
    "before-edit": Wire(
        "PreToolUse", True, True, r"編集|書き換え|修正|変更|触る|直す|\b(?:edit|chang|modif|touch|writ)"
    ),
    "wrap-up": Wire(
        "Stop", False, False, r"終え|終わ|終了|仕上げ|完了報告|引き継|\b(?:wrap|finish|end of|hand.?off|done)"
    ),
    "skill": Wire("PreToolUse", True, False, r"すきる|\bskill"),
}
WIRES = tuple(TABLE)
KEYS = {"trigger": ("trigger", "場面"), "wire": ("wire", "接続先"), "match": ("match",)}
"""The names that each key goes by in a file: the English one first, and the Japanese one last."""

_ONE_PATTERN = r"""\s*+("[^"]*+"|'[^']*+')\s*+(?=[,、，]|$)|((?:\{[^{}]*+\}|[^,、，\n])++)"""


class Wiring(NamedTuple):
    trigger: str = ""
    """The scene in which to recall the lesson, in words."""
    wire: str = ""
    match: str = ""
    """Words or globs. Commas part alternatives, and `!` leads a command or a path that is exempt."""

    @property
    def kind(self) -> WireName | Literal[""]:
        """The wire's name in the table, or empty."""
        name = fold(self.wire).strip(" `")
        return next((wire for wire in WIRE_NAMES if wire == name), "")

    @property
    def patterns(self) -> list[str]:
        text = self.match.strip()
        if text.startswith("[") and text.endswith("]"):
            text = text[1:-1]
        parts = (quoted[1:-1] or plain for quoted, plain in re.findall(_ONE_PATTERN, text))
        return [pattern for part in parts if (pattern := part.strip().strip("`"))]

    @property
    def can_fire(self) -> bool:
        if not self.kind:
            return False
        return bool(split_exempt(self.kind, self.patterns)[0]) or not TABLE[self.kind].needs_match


def split_exempt(wire: str, patterns: list[str]) -> tuple[list[str], list[str]]:
    """What a lesson is about, and the correct forms that it lets pass, without their `!`."""
    marks = ("!", "！") if TABLE[wire].stops else ()
    exempt = (pattern[1:].strip(" \u3000`") for pattern in patterns if pattern.startswith(marks))
    return [pattern for pattern in patterns if not pattern.startswith(marks)], list(filter(None, exempt))


def key_named(label: str) -> str:
    """The key that a field's or a column's label stands for, or empty."""
    return next((key for key, names in KEYS.items() if fold(label) in names), "")


def as_match(patterns: list[str]) -> str:
    """Patterns as one `match` that gives them back."""
    return ", ".join(f'"{one}"' if len(Wiring(match=one).patterns) > 1 else one for one in patterns)


def likely_wire(trigger: str) -> str:
    """The wire for the type of scene that a trigger seems to describe, or empty."""
    words = fold(trigger)
    order = ("skill", "session-start", "wrap-up", "prompt", "before-command", "before-edit")
    return next((name for name in order if re.search(TABLE[name].scene, words)), "")
