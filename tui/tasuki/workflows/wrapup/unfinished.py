"""Sessions that ended today with unsaved work and recorded nothing: rows for the review, and the way back."""

from collections.abc import Iterator
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.work_names import holder_of, is_work_file
from tasuki.clients.transcript import Transcript
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.live.liveness import Liveness, session_name
from tasuki.sessions.live.resume import resume_launch
from tasuki.sessions.live.tracked import (
    SessionActivity,
    SessionRecord,
    activities_of,
    session_record,
    session_records,
)
from tasuki.sessions.project import Project
from tasuki.store.settings import real_place
from tasuki.store.workspace import Workspace
from tasuki.system.launcher import Launch
from tasuki.system.repository import Repository, repository_of
from tasuki.workflows.review.rows import ReviewRow, RowKind, WorkspaceDay

UNWRAPPED = RowKind("unwrapped", "wrapup.unwrapped", "wrapup.badge", 55)
_LAST_WRITE = 0.05  # Files are stamped by a coarser clock than the one that a process reads.


def unwrapped_sessions(day: WorkspaceDay) -> Iterator[ReviewRow]:
    """A row's `name` is the session's id. Sessions in the project's other worktrees count too."""
    project, dirty, liveness = Project(day.workspace.project), {}, Liveness()
    for session in session_records():
        seen, folder = session.seen, Path(session.project)
        if not seen or seen.date() != day.flag_context.today:
            continue
        if liveness.is_live(liveness.continuation(session.caller, past_clear=True)):
            continue
        if project.name_of(folder) != project.name_of(day.workspace.project) or not folder.is_dir():
            continue
        activities, repository = activities_of(session.session), repository_of(folder)
        if not (activities and repository and day.is_first_at(f"session {session.session}", folder)):
            continue
        there = Workspace(folder, day.workspace.config)
        if any(
            activity.kind == "record" or _is_record(there, Path(activity.name)) for activity in activities
        ):
            continue
        if repository not in dirty:
            dirty[repository] = repository.uncommitted()
        if files := tuple(_its_files(session, activities, there, repository, dirty[repository])):
            title = f"{session.client} {seen:%H:%M} {session_name(session.caller) or session.session[:8]}"
            reason = t("wrapup.why_unwrapped", count=len(files))
            row = ReviewRow(UNWRAPPED, day.workspace, title, reason, path=folder, name=session.session)
            yield row._replace(fixes=("wrapup",), items=files, facts=files)


def _is_record(workspace: Workspace, path: Path) -> bool:
    """Whether this is a place for what the next session should know, as opposed to the work itself."""
    root, settings, path = workspace.root, workspace.settings, workspace.own_spelling(path)
    folders = [settings.lessons, settings.knowledge, settings.concepts, settings.daily or "daily"]
    homes = [workspace.layout.decisions_folder, *(root / name for name in (*folders, "memory", ".claude"))]
    return path.suffix.lower() == ".md" and (
        path.name.lower() in ("claude.md", "agents.md", "lessons.md", "learnings.md", "memory.md")
        or is_work_file(path.stem, holder_of(path.parent))
        or workspace.role_of(path) != "other"
        or any(path.is_relative_to(home) for home in homes if home != root)
    )


def _its_files(
    session: SessionRecord,
    activities: list[SessionActivity],
    workspace: Workspace,
    repository: Repository,
    names: list[str],
) -> Iterator[str]:
    """The uncommitted files that the session edited, or that one of its shell commands may have written."""
    edited = _edited(activities)
    claimed = None
    for name in names:
        path = repository.path_of(name)
        if path in edited:
            yield name
        elif (
            SessionActivity("worked") in activities
            and not _is_record(workspace, path)
            and _written_during(session, path)
        ):
            if claimed is None:
                others = (other for other in session_records() if other.until >= session.since)
                claimed = _edited([activity for other in others for activity in activities_of(other.session)])
            if path not in claimed:
                yield name


def _edited(activities: list[SessionActivity]) -> set[Path]:
    return {real_place(activity.name) for activity in activities if activity.kind == "file"}


def _written_during(session: SessionRecord, path: Path) -> bool:
    try:
        return session.since - _LAST_WRITE <= path.lstat().st_mtime <= session.until + _LAST_WRITE
    except OSError:
        return False


def session_launch(workspace: Workspace, session_id: str) -> Launch:
    """Resume a session that the hooks have recorded."""
    session = known_session(session_id)
    transcript = Transcript(session.transcript, session.client, session.session, "", session.cwd, "")
    return resume_launch(TranscriptLocation(transcript), workspace.config.clients.get(session.client, ()))


def wrap_up_launch(workspace: Workspace, session_id: str) -> Launch:
    """The same with the closing instruction as its prompt. Slow: call it from a worker."""
    from tasuki.workflows.wrapup.closing import wrap_up

    launch, session = session_launch(workspace, session_id), known_session(session_id)
    instruction = wrap_up(Workspace(Path(session.project), workspace.config), session.caller).text
    return launch._replace(words=[*launch.words, instruction])


def known_session(session_id: str) -> SessionRecord:
    if not (session := session_record(session_id)):
        raise Refusal("source.cannot_resume")
    return session
