"""The status line and the window title for a case that reaches a gate or an entry that falls due."""

from collections.abc import Collection, Mapping

from tasuki.base.messages import t
from tasuki.desk_state.findings import ALERTING, Alert
from tasuki.flags.badges import Badge


def news(before: Mapping[Alert, str] | None, now: Mapping[Alert, str], ours: Collection[str]) -> str:
    """A line on the alerts that were not there `before`, less those about entries in `ours`."""
    fresh = [alert for alert in now if before is not None and alert not in before and alert.id not in ours]
    if not fresh:
        return ""
    title = now[fresh[0]]
    subject = t("did.and_more", subject=title, more=len(fresh) - 1) if len(fresh) > 1 else title
    return ALERTING[fresh[0].flag].text(subject=subject)


def window_title(name: str, badges: Mapping[Badge, int]) -> str:
    alerting = {kind.row.badge for kind in ALERTING}
    counts = [
        t("desk.flag_count", n=n, flag=one.word).strip() for one, n in badges.items() if one in alerting
    ]
    return " ".join([*counts, f"tasuki: {name}"])
