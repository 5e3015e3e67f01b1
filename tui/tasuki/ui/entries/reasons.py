"""Closing entries with a reason or a note."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.evidence.model import Evidence
from tasuki.markdown.done_notes import CLOSE_REASONS, IN_FAVOUR_OF_ANOTHER
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.status import NONE, OPEN
from tasuki.store.reading import read_with_others
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.entries.marking import seen_targets
from tasuki.ui.entries.retiring import retire_target
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of
from tasuki.ui.writing.targets import target_of
from tasuki.workflows.entries.endings import Ending, Survivor
from tasuki.workflows.entries.marking import plan_done
from tasuki.workflows.entries.relatives import ending_as_twin, survivor_of


async def close_picked(desk: DeskScreen) -> None:
    entries = seen_targets(desk, lambda entry: entry.status == OPEN)
    evidence = desk.tasuki.snapshot.evidence_of(entries[0])
    await _ask_reason(desk, desk.tasuki.workspace, entries, lambda _: desk.unpick(), evidence)


async def close_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await _ask_reason(screen, target.workspace, [target.entry], target.then, target.evidence)


async def close_as_twin(screen: ActionScreen) -> None:
    target = target_of(screen)
    ending = await asyncio.to_thread(ending_as_twin, target.workspace, target.entry, target.evidence)
    if is_note(target.entry) and target.entry.status != OPEN:  # It has nothing to mark done.
        await retire_target(screen)
    else:
        await target.apply(lambda draft: plan_done(draft, [target.entry.ref], ending))


async def _ask_reason(
    screen: ActionScreen,
    workspace: Workspace,
    entries: Sequence[Entry],
    then: AfterWrite,
    evidence: Evidence | None,
) -> None:
    refs = [entry.ref for entry in entries]
    # Say so now if it cannot be done, not after the question.
    await preview_of(workspace, lambda draft: plan_done(draft, refs))

    async def close(ending: Ending) -> None:
        await apply(screen, lambda draft: plan_done(draft, refs, ending), reasons, then, workspace)

    async def chosen(ending: Ending) -> None:
        if ending.reason not in IN_FAVOUR_OF_ANOTHER:
            return await close(ending)
        others = await asyncio.to_thread(_survivors, workspace, entries, evidence)
        heading, hint = t(f"closing.ask_{ending.reason}"), t("closing.other_hint")
        return await screen.tasuki.open(
            Picker(heading, others, lambda by: close(ending._replace(by=by)), hint)
        )

    def noted(text: str) -> Choice[Ending] | None:
        # Whoever moves with j and k elsewhere is on the way to a reason, and does not mean "done".
        return Choice(Ending(text), f"{t('closing.done')}: {text}") if text.strip("jkｊｋ") else None

    reasons = Picker(
        t("closing.ask", title=entries[0].title if len(entries) == 1 else len(entries)),
        [Choice(Ending(reason=reason), t(f"closing.{reason}")) for reason in CLOSE_REASONS],
        chosen,
        t("closing.ask_hint"),
        noted,
        invented_first=True,
        draft=TextDraft(workspace.root, "close", " ".join(entry.id for entry in entries)),
    )
    await screen.tasuki.open(reasons)


def _survivors(
    workspace: Workspace, closed: Sequence[Entry], evidence: Evidence | None
) -> list[Choice[Survivor | None]]:
    """The entries that could stay instead: related ones first, then open ones, then done ones."""
    taken = {(entry.page.name, entry.id) for entry in closed}
    choices: list[Choice[Survivor | None]] = []
    for _, other in evidence.related if evidence else ():
        with suppress(Refusal):
            if (other.file, other.id) not in taken:
                choices.append(
                    Choice(survivor_of(workspace, other), other.title, t("findings.label_related"))
                )
                taken.add((other.file, other.id))
    own_files = dict.fromkeys(workspace.live_files())
    # Another worktree's copy may be the very entry that is being closed.
    entries = [entry for entry in read_with_others(workspace, own_files).entries if not entry.page.worktree]
    others = [entry for entry in entries if entry.status != NONE and (entry.page.name, entry.id) not in taken]
    others.sort(key=lambda entry: entry.status != OPEN)
    for entry in others:
        state = "" if entry.status == OPEN else t("badge.done")
        file = "" if entry.page.path in own_files else entry.page.path.name
        choices.append(Choice(Survivor.of(entry), entry.title, f"{state} {file}".strip(), key=entry.id))
    return [*choices, Choice(None, t("closing.no_other"))]
