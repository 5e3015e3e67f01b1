"""The part of the app that keeps the snapshot equal to the files, and runs transactions."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from functools import cached_property, partial
from threading import Event
from typing import TYPE_CHECKING, Protocol, cast

from textual import events

from tasuki.base import clock
from tasuki.base.beside_bytecode import save_compiled
from tasuki.base.errors import Refusal, explained
from tasuki.base.messages import MessageKey, t
from tasuki.desk_state.change_list import ChangeList
from tasuki.desk_state.evidence_tracker import EvidenceTracker
from tasuki.desk_state.findings import Findings, examine
from tasuki.desk_state.snapshot import WorkspaceSnapshot, read_snapshot
from tasuki.desk_state.source_tracker import SourceTracker
from tasuki.desk_state.watching import WorkspaceWatcher
from tasuki.store.workspace import Workspace
from tasuki.system.gc_tuning import return_large_blocks
from tasuki.ui.compat.app import PatchedApp
from tasuki.ui.input.key_queue import KeyQueue

if TYPE_CHECKING:
    from tasuki.store.plan import Plan
    from tasuki.workflows.workspaces import Workspaces


class LiveScreen(Protocol):
    """What the app asks of a screen. Screens import the app, so it knows them only this far."""

    async def handle_input(self, event: events.Key | events.Paste) -> None: ...
    def say(self, message: str, roles: str = "", hint: str = "", *, lasting: bool = False) -> None: ...
    def files_changed(self) -> None: ...
    def repaint(self) -> None: ...


class LiveDesk(LiveScreen, Protocol):
    is_searching: bool

    def start_over(self) -> None: ...
    def flags_changed(self) -> None: ...
    async def list_ahead(self, snapshot: WorkspaceSnapshot) -> None: ...
    def show_snapshot(self, ours: Collection[str] | None) -> None: ...


class LiveApp(PatchedApp, inherit_bindings=False):
    desk: LiveDesk

    def __init__(self, workspace: Workspace, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self.workspace = workspace
        self.snapshot: WorkspaceSnapshot = read_snapshot(workspace, archives=False, is_first=True)
        self.findings = Findings()
        self.changes = ChangeList()
        self._listing_changes = asyncio.Lock()
        self.last_changed: Collection[str] = ()
        """The ids of the person's own latest change."""
        self.keys = KeyQueue(self._show_progress, self.fail)
        self.last_clicked: tuple[object, object] = None, None
        """The screen, and what was clicked on it."""
        self.is_single_click = False
        """Whether the action that is running came from one click."""
        self.awaits_second_click = False
        """Whether the last click was refused for being only one."""
        self._reading = asyncio.Lock()
        self._io_idle = Event()
        self._io_idle.set()
        self._first_workspace = workspace
        self.watcher = WorkspaceWatcher(
            lambda: self.workspaces.all,
            lambda: self.from_thread(self._stale.set),
            lambda: self.from_thread(self._advance_ages),
            self.every_few_seconds,
            partial(self._report_fault, MessageKey("desk.watch_failed")),
        )
        self._trackers: dict[Workspace, SourceTracker] = {}
        self._evidence: dict[Workspace, EvidenceTracker] = {}
        self._stale = asyncio.Event()
        self._unexamined = asyncio.Event()

    @property
    def screens(self) -> list[LiveScreen]:
        return cast("list[LiveScreen]", self.screen_stack) or [self.desk]

    @property
    def front(self) -> LiveScreen:
        return self.screens[-1]

    @cached_property
    def workspaces(self) -> "Workspaces":
        from tasuki.workflows.workspaces import Workspaces

        return Workspaces(self._first_workspace)

    @property
    def sources(self) -> SourceTracker:
        return self.sources_of(self.workspace)

    def sources_of(self, workspace: Workspace) -> SourceTracker:
        if workspace not in self._trackers:
            self._trackers[workspace] = SourceTracker(
                workspace,
                self._io_idle,
                lambda: self.from_thread(lambda: self.front.repaint()),
                lambda error: self.from_thread(lambda: self.fail(error)),
            )
        return self._trackers[workspace]

    def _evidence_of(self, workspace: Workspace) -> EvidenceTracker:
        if workspace not in self._evidence:
            self._evidence[workspace] = EvidenceTracker(
                workspace,
                lambda: self.from_thread(self._show_evidence),
                partial(self._report_fault, MessageKey("findings.failed")),
            )
        return self._evidence[workspace]

    def _show_evidence(self) -> None:
        self.snapshot = self._evidence_of(self.workspace).applied_to(self.snapshot)
        self.desk.flags_changed()
        self._unexamined.set()

    def _report_fault(self, key: MessageKey, error: Exception) -> None:
        """From a thread that the desk can do without for a while, so the session goes on."""

        def report() -> None:
            news = dict.fromkeys((*self.findings.news, t(key, cause=explained(error))))
            self.findings = self.findings._replace(news=tuple(news))
            self.desk.repaint()

        self.from_thread(report)

    def _show_progress(self) -> None:
        if self.is_running and self.screen_stack:
            self.front.repaint()

    def findings_changed(self, before: Findings) -> None:
        raise NotImplementedError

    def every_few_seconds(self) -> None:
        """Called from the watcher's thread."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.call_after_refresh(self._start_following)

    def _start_following(self) -> None:
        save_compiled()
        return_large_blocks()
        self.watcher.start(self.workspace)
        self.run_worker(self._follow_files())
        self.run_worker(self._examine_files())

    def on_unmount(self) -> None:
        self.keys.stop()
        self.watcher.stop()
        for tracker in self._trackers.values():
            tracker.stop()
        for gatherer in self._evidence.values():
            gatherer.stop()
        self.changes.remember()

    async def switch_to(self, workspace: Workspace) -> None:
        if workspace is self.workspace:
            return
        async with self._exclusive_io():
            await asyncio.to_thread(self.watcher.stop)
            snapshot = await self._snapshot_of(workspace)
            self.workspace, self.snapshot = workspace, snapshot
            self.findings = Findings(news=self.findings.news)
            self.desk.start_over()
            self.watcher.start(self.workspace)

    def _advance_ages(self) -> None:
        self.snapshot = self.snapshot._replace(now=clock.now())
        self.desk.repaint()

    async def _follow_files(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            await self.reload()

    async def _examine_files(self) -> None:
        while await self._unexamined.wait():
            await asyncio.sleep(0.03)
            self._unexamined.clear()
            workspace, snapshot = self.workspace, self.snapshot
            await self.list_changes()
            findings = await asyncio.to_thread(examine, self.workspaces, workspace, snapshot)
            if workspace is self.workspace:
                news = dict.fromkeys(self.findings.news + findings.news)
                before, self.findings = self.findings, findings._replace(news=tuple(news))
                self.findings_changed(before)
                self.sources.follow(snapshot)
                self._evidence_of(workspace).follow(snapshot)
                self.desk.repaint()

    async def list_changes(self) -> None:
        async with self._listing_changes:
            if await asyncio.to_thread(self.changes.refresh, self.workspaces.all):
                self.front.repaint()

    @asynccontextmanager
    async def _exclusive_io(self) -> AsyncIterator[None]:
        """One read or write at a time, and with the interpreter to itself as far as may be."""
        async with self._reading:
            self._io_idle.clear()
            try:
                yield
            finally:
                self._io_idle.set()

    async def reload(self) -> None:
        async with self._exclusive_io():
            await self._read()

    async def _snapshot_of(self, workspace: Workspace) -> WorkspaceSnapshot:
        """Read, and made ready to list, away from the screen's thread."""

        def read() -> WorkspaceSnapshot:
            snapshot = read_snapshot(workspace, archives=self.desk.is_searching)
            for document in snapshot.documents:
                document.work_ahead()
            return snapshot

        snapshot = await asyncio.to_thread(read)
        await self.desk.list_ahead(snapshot)
        return self._evidence_of(workspace).applied_to(snapshot)

    async def _read(self, ours: Collection[str] | None = None) -> None:
        self.snapshot = await self._snapshot_of(self.workspace)
        self.desk.show_snapshot(ours)
        for screen in self.screens[1:]:
            screen.files_changed()
        self._unexamined.set()

    def refuse_single_click(self) -> None:
        """One click never writes: it may only have been meant to focus the terminal."""
        if self.is_single_click:
            self.awaits_second_click = True
            raise Refusal("desk.double_click")

    async def write(self, change: Callable[[], "Plan"]) -> "Plan":
        """Run a transaction, then show the files as they are, whether or not it was refused."""
        self.refuse_single_click()
        async with self._exclusive_io():
            try:
                plan = await asyncio.to_thread(change)
            except Refusal:
                await self._read()
                raise
            self.last_changed = set(plan.summary.ids)
            await self._read(self.last_changed)
        return plan
