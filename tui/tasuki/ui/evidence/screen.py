"""All of one entry's evidence. `enter` opens a commit's diff, a session's turn or a related entry."""

import asyncio
from collections.abc import Iterable
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.evidence.commit_diff import commit_diff
from tasuki.evidence.model import Evidence, Fact, Gap, LikelyCommit, Related, Relative, SessionMention
from tasuki.evidence.notes import note_files
from tasuki.markdown.entry import Entry
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.transcripts.steps import StepPosition
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.commits import commit_lines
from tasuki.ui.drawing.entries import entry_lines
from tasuki.ui.drawing.evidence import EvidenceItem, items_in, short_words
from tasuki.ui.drawing.lines import StyledLine, paragraphs, short_place
from tasuki.ui.drawing.prose import prose_lines
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.input.actions import Action
from tasuki.ui.transcript.opening import open_later_turn
from tasuki.ui.widgets.browser import Browser
from tasuki.ui.widgets.canvas import Painter
from tasuki.ui.widgets.dialog import TextDialog
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.targets import target_of
from tasuki.workflows.entries.relatives import entry_of


async def show_evidence(screen: ActionScreen) -> None:
    target = await target_of(screen).with_evidence()
    if target.evidence is None:
        raise Refusal("findings.only_open")
    if not any(target.evidence):
        raise Refusal("findings.nothing")
    await screen.tasuki.open(EvidenceScreen(target.workspace, target.entry, target.evidence))


class EvidenceScreen(Browser[EvidenceItem]):
    def __init__(self, workspace: Workspace, entry: Entry, evidence: Evidence) -> None:
        inspect: Action[EvidenceScreen] = Action(
            ActionId.EVIDENCE_INSPECT,
            "enter",
            EvidenceScreen.inspect,
            lambda s: not isinstance(s.menu.chosen(), Gap),
        )
        super().__init__(t("findings.title", title=entry.title), [inspect])
        self._workspace, self._entry = workspace, entry
        self.menu.show(
            [
                Choice(
                    one, "".join(text for text, _ in short_words(one, entry)), _sort_of(one), key=str(number)
                )
                for number, one in enumerate(items_in(evidence))
            ]
        )

    def detail(self, value: EvidenceItem, width: int) -> Iterable[StyledLine]:
        if not isinstance(value, LikelyCommit):
            yield from paragraphs(value.text, width)
        if isinstance(value, Fact | LikelyCommit):
            yield from paragraphs(value.commit.subject, width, "bold")
            commit = value.commit
            yield from paragraphs(
                f"{value.repository.name} {commit.id[:7]} {commit.time:%Y-%m-%d %H:%M}", width, "muted"
            )
        elif isinstance(value, Gap) and value.cause == "no_repository":
            yield from paragraphs(t("vaults.how"), width, "muted")
        elif isinstance(value, Related):
            yield from paragraphs(f"{short_place(value.other.file)}:{value.other.line}", width, "muted")

    async def inspect(self) -> None:
        match self.menu.chosen():
            case Fact(commit=commit, repository=top) | LikelyCommit(commit=commit, repository=top) as one:
                first = one.name if isinstance(one, Fact) else ""
                diff = await asyncio.to_thread(commit_diff, top, commit.id, first)
                painter = partial(commit_lines, diff, commit.id[:7])
                await self.tasuki.open(TextDialog(f"{commit.id[:7]} {commit.subject}", painter, full=True))
            case SessionMention(transcript=transcript, offset=offset, part=part, time=time):
                turn = TranscriptLocation(transcript, StepPosition(offset, part), time)
                await open_later_turn(self, self._entry.title, turn)
            case Related(other=other):
                whole = await asyncio.to_thread(_relative_painter, self._workspace, other)
                await self.tasuki.open(TextDialog(other.title, whole, full=True))
            case Gap() as gap:
                raise Refusal("findings.unchecked", cause=gap.text)


def _sort_of(item: EvidenceItem) -> str:
    """For a row that does not say it itself."""
    if isinstance(item, Related) and item.relation == "duplicate":
        return t("badge.duplicate")
    return t("findings.label_guess") if isinstance(item, LikelyCommit) and not item.is_strong else ""


def _relative_painter(workspace: Workspace, relative: Relative) -> Painter:
    if entry := entry_of(workspace, relative):
        return partial(entry_lines, entry, workspace.flag_context())
    for path in note_files(workspace):
        if workspace.name_of(path) == relative.file:
            page = workspace.read(path).page
            text = (
                page.text.split("\n", relative.line - 1)[-1]
                if relative.line > 1
                else page.text[page.outline.body :]
            )
            return lambda width: prose_lines(text, width - 1)
    raise Refusal("findings.relative_gone", title=relative.title)
