"""Cutting a transcript's words down to what is short and safe to show."""

from tasuki.base.passwords import mask_passwords
from tasuki.base.secrets import mask
from tasuki.base.text import printable
from tasuki.clients.transcript import TranscriptStep
from tasuki.sessions.attribution.marks import blocks_of
from tasuki.sessions.attribution.origins import Excerpt
from tasuki.sessions.transcripts.steps import REACH, StepPosition, TranscriptSteps


def clipped(text: str, length: int) -> str:
    # Masked first: half a key is no longer recognised. Nor is one that JSON or printf has escaped.
    text = mask(text[: length + 20_000].replace("\r\n", "\n"))
    unescaped = text.replace("\\n", "\n").replace("\\t", "\t").replace('\\"', '"')
    if unescaped != text and (masked := mask(unescaped)) != unescaped:
        text = masked
    text = printable(text).strip()
    return text if len(text) <= length else text[:length] + "…"


def clipped_to_keep(text: str, length: int) -> str:
    """A copy may outlast its transcript, so it has no likely password either."""
    return clipped(mask_passwords(clipped(text, length + 200)), length)


class CallInContext:
    """A call and what led to it, read once for all the entries that it wrote."""

    def __init__(self, log: TranscriptSteps, spot: StepPosition) -> None:
        said: dict[str, str] = {}
        for _, step in log.before(spot, reach=REACH):
            said.setdefault(step.kind, step.text)
            if step.kind == "prompt":
                break
        self._said = Excerpt(*(clipped_to_keep(said.get(kind, ""), 600) for kind in ("prompt", "reply")))
        call = log.at(spot) or TranscriptStep("call", "", "")
        lines = [line for edit in call.edits for hunk in edit.hunks for line in hunk.after]
        lines = lines or call.text.split("\n")
        self._whole = "\n".join(lines)
        self._blocks = {block.mark: block.lines for block in blocks_of(lines)[0]}

    def excerpt(self, mark: str) -> Excerpt:
        return self._said._replace(
            written=clipped_to_keep("\n".join(self._blocks.get(mark, [self._whole])), 800)
        )
