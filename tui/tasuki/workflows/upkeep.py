"""Setting a workspace up, and checking it."""

from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.base.verbs import Verb
from tasuki.flags.rules import secret_flag
from tasuki.markdown.outline import Problem
from tasuki.store.plan import Draft, Summary
from tasuki.store.recovery import split_problems
from tasuki.store.workspace import Workspace
from tasuki.workflows.conflicts import copy_problems
from tasuki.workflows.desk import Shelf, read_files


class Checkup(NamedTuple):
    files: list[str]
    problems: list[Problem]
    secrets: list[Problem]


def plan_init(draft: Draft) -> Summary:
    """Create the memory file and the ledger, unless the workspace has one anywhere."""
    workspace, layout = draft.workspace, draft.workspace.layout
    wanted = (
        (layout.memory_files(), layout.new_memory_file, "written.memory_template"),
        (layout.ledger_files(), layout.new_ledger_file, "written.ledger_template"),
    )
    made, notes = [], []
    for existing, path, template in wanted:
        if existing:
            notes.append(t("entry.kept", file=workspace.name_of(existing[0])))
        else:
            draft.create(path, t(template))
            made.append(workspace.name_of(path))
    return Summary(Verb.INIT if made else Verb.NOTHING, ", ".join(made), notes=tuple(notes))


def check(workspace: Workspace) -> Checkup:
    files = workspace.live_files() + workspace.archive_files()
    shelf = read_files(workspace, files)
    return Checkup(
        [workspace.name_of(path) for path in files],
        shelf.problems + copy_problems(workspace) + split_problems(workspace),
        secrets_on(shelf),
    )


def secrets_on(shelf: Shelf) -> list[Problem]:
    found = {}
    for document in shelf.documents:
        for secret in document.page.secrets[:100]:
            message = secret_flag(secret).reason
            line = document.source.line_of(secret.start)
            found[document.name, line] = Problem(document.name, line, "secret", message)
    return list(found.values())
