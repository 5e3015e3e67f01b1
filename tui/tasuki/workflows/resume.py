"""Picking a case up again: five steps, always in the same order."""

from collections import Counter
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, language, t
from tasuki.base.secrets import safe
from tasuki.base.text import one_line
from tasuki.evidence.case_checks import Check, check_case, verdict
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.ledger.cases import next_step_of, state_of
from tasuki.ledger.heartbeats import silent_jobs
from tasuki.ledger.holders import holders
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import label_of
from tasuki.markdown.fields import CASE_FIELDS
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.status import DONE
from tasuki.store.duplicate_cases import gate_elsewhere
from tasuki.store.reading import open_cases, read_files
from tasuki.store.workspace import Workspace
from tasuki.workflows.conflict_problems import entry_copy_problems
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.entries.json_rows import JsonRow, case_record

_TITLES = (
    MessageKey("resume.step_1"),
    MessageKey("resume.step_2"),
    MessageKey("resume.step_3"),
    MessageKey("resume.step_4"),
    MessageKey("resume.step_5"),
)


class ResumeStep(NamedTuple):
    number: int
    title: str
    lines: list[str]
    """Text from files: mask it and make it printable before showing it."""


class Resume(NamedTuple):
    workspace: Workspace
    case: Entry
    checks: list[Check]
    steps: list[ResumeStep]
    """Five, or four for a case at a gate."""

    @property
    def checklist(self) -> str:
        return "\n".join("\n   ".join([f"{step.number}. {step.title}", *step.lines]) for step in self.steps)

    @property
    def prompt(self) -> str:
        """For any agent. Secrets are masked."""
        mark = self.case.page.worktree
        folder = mark.folder if mark and not mark.is_stray else self.workspace.project
        opening = t("resume.opening", id=self.case.id, folder=folder)
        orders = t("resume.orders_stop" if at_gate(self.case) else "resume.orders_go")
        return safe("\n\n".join([opening, self.checklist, orders])) + "\n"

    def record(self) -> JsonRow:
        return case_record(self.case, self.workspace.flag_context()) | {
            "steps": [step._asdict() for step in self.steps],
            "checks": [
                {"path": check.name, "finding": check.finding, "newer": check.newer, "reason": check.reason}
                for check in self.checks
            ],
            "newer": verdict(self.checks),
            "stopped_at_gate": at_gate(self.case),
            "prompt": self.prompt,
        }


def resume(workspace: Workspace, case: Entry, session: str = "") -> Resume:
    """Runs git and walks the workspace, so a screen calls it from a worker. `session` is the one asking."""
    if not case.is_case:
        raise Refusal("ledger.not_a_case", title=case.title)
    if case.status == DONE:
        raise Refusal("entry.already_done", title=case.title)
    if refusal := gate_elsewhere(workspace, case):
        raise refusal
    checks = check_case(workspace, case)
    found = [f"{check.name}: {check.reason}" for check in checks]
    contents = [
        _overview(workspace, case, session),
        _fields(workspace, case),
        [*found, t(f"resume.newer_{verdict(checks) or 'nothing'}")],
    ]
    if at_gate(case):
        contents.append(
            [one_line(gate_of(case) or Flag(FlagKind.GATE_UNNAMED).reason), t("resume.stop_here")]
        )
    else:
        gate, step = gate_of(case), next_step_of(case) or t("resume.no_next")
        contents += [[one_line(gate) if gate else t("resume.no_gate")], step.splitlines()]
    steps = [ResumeStep(number, t(_TITLES[number - 1]), lines) for number, lines in enumerate(contents, 1)]
    return Resume(workspace, case, checks, steps)


def _overview(workspace: Workspace, case: Entry, session: str) -> list[str]:
    loaded = read_files(workspace, workspace.live_files())
    states = Counter(map(state_of, open_cases(loaded)))
    lines = [t("resume.counts", active=states["active"], waiting=states["waiting"])]
    holder = holders(workspace).get(case.id)
    if holder and holder.session != session and state_of(case) == "active":
        key = MessageKey("resume.held") if holder.is_live else MessageKey("resume.interrupted")
        lines.append(t(key, client=holder.client, session=holder.session))
    doubles = loaded.duplicate_problems + entry_copy_problems(workspace)
    return lines + [str(fault) for fault in (*silent_jobs(workspace), *loaded.unreadable, *doubles)]


def _fields(workspace: Workspace, case: Entry) -> list[str]:
    file = case.page.name if workspace.project == workspace.root else case.page.path
    values = (
        f"{label_of(key, language(), case=True)}: {one_line(case.fields.get(key) or '?')}"
        for key in CASE_FIELDS
    )
    reasons = (f"! {one_line(flag.reason)}" for flag in flags_of(case, workspace.flag_context()))
    return [f"{case.id}  {file}:{case.line}", *values, *reasons]
