"""The top of the desk: what needs attention, and what is wrong."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tasuki.base.messages import t
from tasuki.ui.entry_view import FLAG_ROLES
from tasuki.ui.lines import Line, brief, spread, width_of
from tasuki.workflows.desk import FLAG_ORDER

if TYPE_CHECKING:
    from tasuki.ui.app import TasukiApp

_QUIET = ("later", "incomplete")
_ROOM_FOR_NAME = 10


def notices(app: "TasukiApp") -> list[str]:
    findings = app.findings
    lost = [t("desk.overwritten", what=change.summary.describe()) for change in findings.overwritten]
    return [*lost, *findings.news, *map(str, findings.problems)]


def header_lines(app: "TasukiApp", width: int) -> Iterator[Line]:
    workspace, flags = app.workspace, app.findings.flags
    counts: Line = []
    for name in FLAG_ORDER:
        count = (t("desk.flag_count", n=flags[name], flag=t(f"badge.{name}")), FLAG_ROLES[name])
        if flags[name] and name not in _QUIET and width_of([*counts, count]) <= width - _ROOM_FOR_NAME:
            counts.append(count)
    name = workspace.named[0].name if len(workspace.named) == 1 else workspace.root.name
    yield spread([(f" {brief(name)}", "bold")], counts, width)
    if wrong := notices(app):
        more = [(f"+{len(wrong) - 1} ", "danger")] if len(wrong) > 1 else []
        yield spread([(" ! ", "danger bold reverse"), (f" {brief(wrong[0])}", "danger")], more, width)
