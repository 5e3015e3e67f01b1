"""Creating a workspace's first files."""

from tasuki.base.messages import t
from tasuki.base.verbs import Verb
from tasuki.store.plan import Draft, Summary


def plan_init(draft: Draft) -> Summary:
    """Create the memory file and the ledger, unless the workspace has one anywhere."""
    workspace, layout = draft.workspace, draft.workspace.layout
    wanted = (
        (layout.memory_files(), layout.new_memory_file, t("written.memory_template")),
        (workspace.ledger_layout.ledger_files(), layout.new_ledger_file, t("written.ledger_template")),
    )
    made, notes = [], []
    for existing, path, template in wanted:
        if existing:
            notes.append(t("entry.kept", file=workspace.name_of(existing[0])))
        else:
            draft.create(path, template)
            made.append(workspace.name_of(path))
    return Summary(Verb.INIT if made else Verb.NOTHING, ", ".join(made), notes=tuple(notes))
