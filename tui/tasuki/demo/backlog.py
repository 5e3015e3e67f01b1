"""The demo's oldest entries, and the session that finished one of them without saying so in the file."""

from datetime import datetime, timedelta
from pathlib import Path

from tasuki.base.messages import t
from tasuki.clients import CLIENTS
from tasuki.demo.history import OLD_TAX_CODE, TAX_CODE_REMOVED
from tasuki.demo.sessions import record_scene
from tasuki.demo.transcripts import ClaudeSession
from tasuki.demo.workspace import DemoEntry, append_to, entry_text
from tasuki.store.layout import DEFAULT_MEMORY

_BACKLOG = (
    DemoEntry("rounding", "task", timedelta(days=43, hours=3)),
    DemoEntry("tax_again", "task", timedelta(days=45, hours=6)),
    DemoEntry("redis", "adr", timedelta(days=49, hours=1)),
    DemoEntry("tax", "task", timedelta(days=54, hours=2)),
)


def write_backlog(root: Path, now: datetime) -> None:
    for scene in _BACKLOG:
        append_to(root / DEFAULT_MEMORY, f"\n{entry_text(scene, now)}")
        record_scene(root, scene, now)
    prompt, reply = t("demo.tax_work").split(" | ")
    session = ClaudeSession(CLIENTS["claude"].home, root, now - TAX_CODE_REMOVED)
    session.prompt(prompt)
    session.shell(f"git rm {OLD_TAX_CODE} && make test", "48 passed")
    session.reply(reply)
