"""Finding the case that a command names, and finishing one."""

from tasuki.base.errors import Refusal
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft, Summary
from tasuki.store.search import resolve
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.marking import plan_done


def find_case(workspace: Workspace, query: str) -> Entry:
    return resolve(workspace, query, fits=lambda entry: entry.is_case and entry.status == OPEN)


def plan_finish(draft: Draft, ref: Ref) -> Summary:
    """Mark a case done and move it to this month's archive, as one change."""
    document, entry = draft.find(ref)
    if document.page.role != "ledger" and not entry.is_case:
        raise Refusal("ledger.not_a_case", title=entry.title)
    return plan_done(draft, [ref])
