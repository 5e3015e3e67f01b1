"""The demo's files, dated back from now."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.messages import language, t
from tasuki.markdown.block_edits import record_text
from tasuki.markdown.dates import stamp_like
from tasuki.markdown.field_edits import FieldStyle, label_of
from tasuki.markdown.fields import MEMORY_FIELDS
from tasuki.memory.kinds import EntryKind, kind_name
from tasuki.store.layout import DEFAULT_LEDGER, DEFAULT_MEMORY


class DemoEntry(NamedTuple):
    name: Literal[
        "cache",
        "webhook",
        "fonts",
        "certificate",
        "postcode",
        "migration",
        "images",
        "logs",
        "coupon",
        "search",
        "seed",
        "bounce",
        "tax",
        "tax_again",
        "rounding",
        "redis",
    ]
    kind: EntryKind
    written: timedelta = timedelta()
    """How long ago."""
    done_days_ago: int | None = None
    urgent: bool = False


PAST = (
    DemoEntry("cache", "adr", timedelta(minutes=25)),
    DemoEntry("webhook", "task", timedelta(days=1, hours=2), urgent=True),
    DemoEntry("fonts", "question", timedelta(days=3, hours=4)),
    DemoEntry("certificate", "task", timedelta(days=7, hours=1)),
    DemoEntry("postcode", "task", timedelta(days=9, hours=3), done_days_ago=8),
    DemoEntry("migration", "lesson", timedelta(days=19, hours=2)),
    DemoEntry("images", "task", timedelta(days=26), done_days_ago=22),
    DemoEntry("logs", "adr", timedelta(days=41, hours=5), done_days_ago=38),
)
TO_COME = (
    DemoEntry("coupon", "task"),
    DemoEntry("search", "adr"),
    DemoEntry("seed", "lesson"),
    DemoEntry("bounce", "question"),
)


def entry_text(scene: DemoEntry, now: datetime) -> str:
    today = now.date()
    days = {"today": today, "soon": today + timedelta(days=2), "later": today + timedelta(days=4)}
    days["missed"] = today - timedelta(days=30)
    title, *rest = t(f"demo.{scene.name}", **days).split(" | ")
    heading = f"{stamp_like(None, now - scene.written)} - {title}"
    if scene.done_days_ago is not None:
        heading += " " + t("written.done_tag", day=today - timedelta(days=scene.done_days_ago))
    kind = kind_name(scene.kind, language()) + (t("demo.attention") if scene.urgent else "")
    values = zip(MEMORY_FIELDS, [kind, *rest], strict=True)
    labelled = {key: (label_of(key, language()), value) for key, value in values}
    return record_text(heading, labelled, None, FieldStyle(), spaced=True)


def write_workspace(root: Path, now: datetime) -> None:
    def ago(**span: float) -> str:
        return stamp_like(None, now - timedelta(**span))

    started = {name: now - timedelta(days=days) for name, days in (("old", 15), ("older", 6), ("recent", 2))}
    times = {
        "finished": ago(days=11),
        "asked": ago(days=1),
        "worked": ago(minutes=50),
        "waiting": ago(hours=3),
    }
    files = {
        DEFAULT_MEMORY: "\n".join(
            [t("written.memory_template"), *(entry_text(scene, now) for scene in PAST)]
        ),
        DEFAULT_LEDGER: "\n".join([t("written.ledger_template"), t("demo.ledger", **started, **times)]),
        "docs/project.md": t("demo.project"),
        "docs/pricing.md": t("demo.pricing"),
        "docs/shipping.md": t("demo.shipping"),
        "docs/decisions/0001-one-database.md": t("demo.adr"),
    }
    for name, text in files.items():
        append_to(root / name, text)


def append_to(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(text.encode())
