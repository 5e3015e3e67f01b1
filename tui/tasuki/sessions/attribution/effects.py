"""From a tool call to the places that it writes, and to what it did there."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from tasuki.base import shell_writes
from tasuki.base.patterns import lazy
from tasuki.clients.transcript import EditHunk, TranscriptStep
from tasuki.sessions.attribution import own_calls, shell
from tasuki.sessions.attribution.marks import FILE, Effect, blocks_of, effect_of
from tasuki.sessions.transcripts.steps import REACH, StepPosition, TranscriptSteps

NOTHING = Effect({}, [], [], {}, False)

_MOST_NEEDLES = 5  # Beyond this, one search for every Markdown file is quicker.
_LINE_NUMBER = lazy(r"^ *\d+[\t→:]", re.MULTILINE)


class WrittenPlace(NamedTuple):
    path: str
    by_tasuki: bool

    @property
    def is_folder(self) -> bool:
        """tasuki was run there without `--file`, so the call may have written any file of that project."""
        return self.by_tasuki and not self.path.lower().endswith(".md")


def needles_for(names: Iterable[str]) -> list[str]:
    """Every call that writes a file of one of these names holds one of these. Longer is faster."""
    # Only the end of a name that no shell or JSON writer would escape.
    endings = {re.split(r"[^A-Za-z0-9_.-]", name)[-1] for name in names}
    if len(endings) > _MOST_NEEDLES or ".md" in endings or "" in endings:
        endings = {ending[-3:] or ".md" for ending in endings}
    return sorted({*endings, "tasuki"})


def needles_in(cwd: str, needles: list[str]) -> list[bytes]:
    """In a folder that is itself named after tasuki, every record would hold that needle."""
    if "tasuki" in cwd:
        needles = [*(needle for needle in needles if needle != "tasuki"), "tasuki ", "tasuki__", '"tasuki"']
    return [needle.encode() for needle in needles]


def places_of(call: TranscriptStep) -> set[WrittenPlace]:
    paths = [os.path.normpath(edit.path) for edit in call.edits if edit.path.lower().endswith(".md")]
    if call.tool == "shell":
        paths += [write.path for write in shell_writes.written_markdown(call.text, call.cwd)]
    places = {WrittenPlace(path, False) for path in paths}
    places |= {WrittenPlace(own.place, True) for own in own_calls.own_calls(call) if own_calls.writes(own)}
    return {place for place in places if "\0" not in place.path}


def effect_at(log: TranscriptSteps, spot: StepPosition, call: TranscriptStep, place: WrittenPlace) -> Effect:
    if not call.ok:
        return NOTHING
    if place.by_tasuki:
        return own_calls.effect_of_own(call, place.path)
    if call.tool == "shell":
        effect = shell.effect_of_command(call.text)
        if shell_writes.Write(place.path, True) in shell_writes.written_markdown(call.text, call.cwd):
            return effect
        seen = _seen_before(log, spot, place.path)
        known = {block.mark for block in blocks_of(seen or ())[0]}
        added = {key: lines for key, lines in effect.added.items() if key not in known}
        return effect._replace(added=added | ({FILE: []} if seen is None and "<<" in call.text else {}))
    edits = [edit for edit in call.edits if os.path.normpath(edit.path) == place.path]
    hunks = [hunk for edit in edits for hunk in edit.hunks]
    if not any(edit.whole for edit in edits):
        return effect_of(hunks)
    # Whoever writes a file whole is the author only of what they had not read in it.
    seen = _seen_before(log, spot, place.path)
    if seen is None and edits[0].whole == "replaced":
        return NOTHING._replace(changed=[FILE])
    effect = effect_of([EditHunk(seen or [], hunks[0].after)])
    return effect._replace(added=effect.added | ({} if seen else {FILE: []}), removed=[])


def _seen_before(log: TranscriptSteps, spot: StepPosition, path: str) -> list[str] | None:
    """The file as the session last had it in full, or None if it never looked."""
    name, parts = os.path.basename(path), []
    for earlier, step in log.before(spot, holding=name, reach=REACH):
        if step.kind != "call" or name not in step.subject:
            continue
        step = log.completed(earlier, step)
        if not step.ok or (step.tool != "shell" and path not in os.path.join(step.cwd, step.subject)):
            continue
        if step.edits:
            parts += [
                line for edit in step.edits for hunk in edit.hunks for line in hunk.after or hunk.before
            ]
            if step.edits[0].whole:
                return parts
        elif step.tool == "Read" or re.search(r"\b(?:cat|sed|nl|head|tail|grep|rg)\b", step.text):
            parts += _LINE_NUMBER().sub("", step.output).split("\n") if step.output else []
            if step.tool == "Read" and not re.search('"(?:offset|limit)"', step.text):
                return parts
    return parts if any(line.startswith(("#", "-")) for line in parts) else None
