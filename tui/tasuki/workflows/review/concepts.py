"""Team concepts that wait for a person."""

from collections.abc import Iterator
from textwrap import wrap

from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.concepts.records import read_concepts, seal_of
from tasuki.workflows.review.rows import FAILED, ReviewRow, RowKind, WorkspaceDay

CONCEPT = RowKind("concept", "concepts.waiting", "concepts.badge", 55)


def waiting_concepts(day: WorkspaceDay) -> Iterator[ReviewRow]:
    workspace = day.workspace
    if not day.is_first_at("concepts", workspace.root):
        return
    concepts, unreadable = read_concepts(workspace)
    for refusal in unreadable:
        yield ReviewRow(FAILED, workspace, t("concepts.title"), str(refusal), name=str(refusal.values))
    for concept in concepts:
        if concept.status == "proposed":
            # A screen cuts an item that is too long, and nobody should approve words that they cannot see.
            lines = [piece for line in mask(concept.body).split("\n") for piece in wrap(line, 400)]
            origin = [f"{t('concepts.label_session')}: {concept.session}"] * bool(concept.session)
            yield ReviewRow(
                CONCEPT,
                workspace,
                concept.title,
                t("concepts.unsealed" if concept.is_unsealed else "concepts.about_proposed"),
                path=concept.path,
                fixes=("approve", "decline", "edit", "proposer"),
                items=(*(line.removeprefix("- ") for line in lines), *origin),
                facts=(seal_of(concept),),
                subject=concept,
            )
