"""What must be noticed from the corner of the eye: a case reaching a gate, an entry falling due."""

from collections.abc import Collection, Mapping

from tasuki.base.messages import t
from tasuki.desk_state.findings import ALERTING, Alert
from tasuki.flags.kinds import FlagKind


def news(before: Mapping[Alert, str] | None, now: Mapping[Alert, str], ours: Collection[str]) -> str:
    """A line on the new alerts. Each maps to its entry's title; those at the start are not new."""
    fresh = [alert for alert in now if before is not None and alert not in before and alert.id not in ours]
    if not fresh:
        return ""
    title = now[fresh[0]]
    subject = t("did.and_more", subject=title, more=len(fresh) - 1) if len(fresh) > 1 else title
    return ALERTING[fresh[0].flag].text(subject=subject)


def window_title(name: str, flags: Mapping[FlagKind, int]) -> str:
    counts = [
        t("desk.flag_count", n=flags[f], flag=f.row.badge.text()).strip() for f in ALERTING if f in flags
    ]
    return " ".join([*counts, f"tasuki: {name}"])
