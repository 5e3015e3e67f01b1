"""The demo's baton, with an earlier version, and the stash that it names."""

from datetime import datetime, timedelta
from pathlib import Path

from tasuki.base.messages import language, t
from tasuki.demo.workspace import append_to
from tasuki.handoff.batons import PARTS, baton_body
from tasuki.markdown.front_matter import front_matter_text
from tasuki.store.paths import HANDOFF_FOLDER

_KEY = "pricing-attempts"


def write_handoff(root: Path, now: datetime) -> None:
    def write(name: str, kind: str, age: timedelta, body: str) -> None:
        values = {"type": kind, "session": "claude", "saved": (now - age).isoformat(timespec="seconds")}
        append_to(root / HANDOFF_FOLDER / name, f"{front_matter_text(values)}\n{body}")

    def baton(text: str) -> str:
        return baton_body(dict(zip(PARTS, text.split(" | "), strict=False)), language())

    write("pricing.md", "baton", timedelta(minutes=50), baton(t("handoff.demo_baton", key=_KEY)))
    write("earlier/pricing/001.md", "baton", timedelta(days=1), baton(t("handoff.demo_earlier", key=_KEY)))
    write(f"stash/{_KEY}.md", "stash", timedelta(minutes=52), t("handoff.demo_stash"))
