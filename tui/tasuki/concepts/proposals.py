"""Proposing a team concept, and a person's verdict on it."""

from pathlib import Path

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.base.text import one_line, slug
from tasuki.base.verbs import Verb
from tasuki.clients.actor import caller
from tasuki.concepts.records import Concept, concept_in, id_of, seal_of
from tasuki.markdown.front_matter import front_matter_text, set_keys
from tasuki.store.plan import Draft, Summary


def proposal_path(draft: Draft, title: str) -> Path:
    return draft.unused(draft.workspace.root / draft.workspace.settings.concepts / f"{slug(title)}.md")


def propose(draft: Draft, title: str, body: str, session: str = "") -> Path:
    path = proposal_path(draft, title)
    values = {"name": title, "type": "concept", "status": "proposed", "proposed": str(clock.today())}
    session = session or str(caller() or "")
    draft.create(path, f"{front_matter_text(values | {'session': session})}\n{body}")
    return path


def plan_propose(draft: Draft, title: str, body: str, session: str = "") -> Summary:
    """`session` is the client's name and the id of the session that proposes it: by default, the caller's."""
    if not (title := one_line(title)):
        raise Refusal("concepts.no_title")
    path = propose(draft, title, f"{body.strip() or title}\n", session)
    return Summary(Verb.PROPOSE_CONCEPT, title[:80], (id_of(draft.workspace.name_of(path)),))


def plan_verdict(draft: Draft, seen: Concept, *, approve: bool) -> Summary:
    """For the TUI alone: no command and no tool may reach this."""
    document = draft.read(seen.path)
    concept = concept_in(document)
    if (concept.title, concept.body) != (seen.title, seen.body):
        raise Refusal("entry.changed", title=seen.title)
    status = "approved" if approve else "rejected"
    if concept.status == status:
        raise Refusal("concepts.already_approved" if approve else "concepts.already_rejected")
    values = {"status": status, "decided": str(clock.today()), "seal": seal_of(concept) if approve else ""}
    draft.edit(document, set_keys(document.page, {(key,): value for key, value in values.items()}))
    return Summary(
        Verb.APPROVE_CONCEPT if status == "approved" else Verb.REJECT_CONCEPT,
        mask(concept.title)[:80],
        (concept.id,),
    )
