"""`tasuki lessons`."""

from collections import Counter
from collections.abc import Iterator

import click

from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.base.text import one_line
from tasuki.cli.common import id_argument, open_workspace, reader, writer
from tasuki.cli.outcome import carry_out
from tasuki.cli.output import say, say_json, tell
from tasuki.cli.wiring import wiring_options
from tasuki.lessons import plans
from tasuki.lessons.audit import Audit, audit, audit_record
from tasuki.lessons.new import plan_add_lesson
from tasuki.lessons.records import read_lessons
from tasuki.lessons.trying import would_fire
from tasuki.lessons.wires import TABLE, WIRES, Wiring
from tasuki.store.workspace import Workspace


@click.group("lessons", help=t("lessons.help"))
def command() -> None:
    pass


@command.command("audit", help=t("lessons.help_audit"))
@reader
def show_audit(as_json: bool) -> None:
    workspace = open_workspace()
    result = audit(workspace)
    if as_json:
        say_json(audit_record(workspace, result))
    else:
        say("\n".join(_audit_lines(workspace, result)))


def _audit_lines(workspace: Workspace, result: Audit) -> Iterator[str]:
    for finding in result.findings:
        lesson = finding.lesson
        last = f"{finding.last_fired:%Y-%m-%d %H:%M}" if finding.last_fired else t("lessons.never")
        facts = [
            f"{workspace.name_of(lesson.path)}:{lesson.line}",
            t("lessons.guessed", form=t(f"lessons.{finding.form}")),
            f"{t('lessons.label_fired')}: {last}",
        ]
        yield f"{lesson.id}  [{t(f'lessons.state_{finding.state}')}] {one_line(mask(lesson.title))[:100]}"
        yield f"    {' | '.join(facts)}"
        yield from (f"    ! {fault.reason}" for fault in finding.faults)
    if result.problems:
        yield from ("", *map(str, result.problems))
    if result.findings or result.problems:
        yield ""
    # The counts come last, where they are still on the screen after a long list.
    yield from (f"{count:5}  {t(f'lessons.{name}')}" for name, count in result.funnel.items())
    if result.findings:
        forms = Counter(precondition=0, prohibition=0, fact=0)
        forms.update(finding.form for finding in result.findings)
        yield from (t("lessons.forms", **forms), result.caveat)


@command.command("add", help=t("lessons.help_add"))
@click.argument("title")
@click.option("--body", default="", help=t("lessons.help_body"))
@wiring_options
@writer
def add(title: str, body: str, trigger: str, wire: str | None, match: str | None, **how: bool) -> None:
    wiring = Wiring(trigger, wire or "", match or "")
    carry_out(open_workspace(), lambda draft: plan_add_lesson(draft, title, body, wiring), **how)


@command.command("wire", help=t("lessons.help_wire"))
@id_argument
@wiring_options
@writer
def set_wiring(query: str, trigger: str, wire: str | None, match: str | None, **how: bool) -> None:
    workspace = open_workspace()
    lesson = plans.find_lesson(workspace, query)
    old = lesson.wiring
    wiring = Wiring(trigger or old.trigger, wire or old.wire, old.match if match is None else match)
    carry_out(workspace, lambda draft: plans.plan_wire(draft, lesson, wiring), **how)


@command.command("move", help=t("lessons.help_move"))
@id_argument
@click.option(
    "--to", type=click.Choice(["knowledge", "repository"]), required=True, help=t("lessons.help_to")
)
@writer
def move(query: str, to: str, **how: bool) -> None:
    from tasuki.workflows.lesson_moves import plan_to_knowledge, plan_to_repository

    workspace = open_workspace()
    lesson = plans.find_lesson(workspace, query)
    planner = plan_to_knowledge if to == "knowledge" else plan_to_repository
    carry_out(workspace, lambda draft: planner(draft, lesson), **how)


@command.command("test", help=t("lessons.help_test"))
@click.argument("text", default="")
@click.option("--wire", type=click.Choice(WIRES), help=t("lessons.help_only"))
@reader
def try_out(text: str, wire: str | None, as_json: bool) -> None:
    if not text.strip() and (wire is None or TABLE[wire].needs_match):
        raise click.MissingParameter(param_type="argument", param_hint="'TEXT'")
    lessons, unreadable = read_lessons(workspace := open_workspace())
    rules = would_fire(workspace, lessons, text, wire)
    for problem in unreadable:
        tell(problem)
    if as_json:
        return say_json(
            [
                {"id": r.id, "file": r.file, "title": r.title, "wire": r.wire, "match": r.patterns}
                | {"denies": TABLE[r.wire].stops}
                for r in rules
            ]
        )
    for rule in rules:
        effect = t("lessons.would_stop" if TABLE[rule.wire].stops else "lessons.would_tell")
        say(f"{rule.id}  {rule.wire} ({effect})  {rule.title}  {rule.file}")
    if not rules:
        tell(t("lessons.nothing_fires"))
