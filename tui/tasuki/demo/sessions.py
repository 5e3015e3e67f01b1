"""The sessions that wrote the demo's entries, in the stage's own client folders."""

from datetime import datetime, timedelta
from pathlib import Path

from tasuki.base.messages import t
from tasuki.clients import CLIENTS
from tasuki.demo.transcripts import write_session
from tasuki.demo.workspace import PAST, DemoEntry, entry_text
from tasuki.markdown.document import Document
from tasuki.markdown.source import Source
from tasuki.store.layout import DEFAULT_LEDGER, DEFAULT_MEMORY

_BY_CODEX = ("fonts", "migration", "search")


def record_scene(root: Path, scene: DemoEntry, now: datetime) -> None:
    client = "codex" if scene.name in _BY_CODEX else "claude"
    prompt, reply = t(f"demo.{scene.name}_talk").split(" | ")
    text = entry_text(scene._replace(done_days_ago=None), now)
    start = now - scene.written - timedelta(seconds=20)
    write_session(
        client,
        root.parent / CLIENTS[client].variables.home.lower(),
        root,
        root / DEFAULT_MEMORY,
        text,
        prompt,
        start,
        reply,
    )


def write_sessions(root: Path, now: datetime) -> None:
    for scene in PAST:
        record_scene(root, scene, now)
    path = root / DEFAULT_LEDGER
    for case in Document(path, Source.decode(DEFAULT_LEDGER, path.read_bytes()), "ledger").entries:
        if case.when:
            prompt, reply = t("demo.case_talk", title=case.title).split(" | ")
            start = case.when.instant + timedelta(hours=10)
            write_session("claude", CLIENTS["claude"].home, root, path, case.text, prompt, start, reply)
