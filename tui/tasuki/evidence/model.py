"""What is known about one entry or note: facts, commits, sessions, relatives, and what was not checked."""

from datetime import datetime, timezone
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.messages import t
from tasuki.clients.transcript import Transcript
from tasuki.system.repository import Commit

FactKind = Literal["deleted", "renamed", "created", "changed", "merged", "name_gone"]
FactEffect = Literal["fulfils", "unblocks", "undercuts"]
"""On the next action. `unblocks`: what it waited for, or its first part, has happened, and more remains."""
Relation = Literal["duplicate", "supersedes", "superseded_by", "case"]
RelativeState = Literal["open", "done", "dropped", "note"]
GapCause = Literal[
    "no_repository",
    "no_folder",
    "failed",
    "out_of_time",
    "undated",
    "shallow",
    "too_long",
    "missing_objects",
    "related_late",
    "sessions_late",
]


class Fact(NamedTuple):
    kind: FactKind
    name: str
    """A path from the top of the repository, a branch, `#140`, or the name of a function or script."""
    commit: Commit
    repository: Path
    effect: FactEffect | None = None
    new_name: str = ""
    is_doubtful: bool = False
    """The entry may mean another repository's pull request of this number."""

    @property
    def shown_name(self) -> str:
        name = f"PR {self.name}" if self.kind == "merged" and self.name.startswith("#") else self.name
        return f"{self.repository.name} {name}" if self.is_doubtful else name

    @property
    def text(self) -> str:
        name = self.shown_name
        return t(f"evidence.{self.kind}", name=name, new_name=self.new_name, day=self.commit.time.date())


class LikelyCommit(NamedTuple):
    commit: Commit
    repository: Path
    is_strong: bool
    """Whether the entry looks done because of it."""


class SessionMention(NamedTuple):
    """A later session's reply that tells of work on the entry."""

    transcript: Transcript
    offset: int
    part: int
    time: str
    line: str
    """Masked."""

    @property
    def when(self) -> datetime:
        return datetime.fromisoformat(self.time)

    @property
    def text(self) -> str:
        return t("findings.mentioned", client=self.transcript.client, day=self.when.date(), line=self.line)


class Relative(NamedTuple):
    """An entry, case or note, as another's evidence names it."""

    id: str
    file: str
    line: int
    title: str
    """Masked."""
    state: RelativeState
    day: str = ""
    """When it ended or, while it is open, was written. In ISO form, or empty."""
    is_case: bool = False


class Related(NamedTuple):
    relation: Relation
    """What the entry that has this evidence is to the other."""
    other: Relative

    @property
    def text(self) -> str:
        relation, other = self.relation, self.other
        if relation == "case" and not other.is_case:
            return t("findings.named_by", title=other.title, id=other.id)
        if relation != "duplicate":
            return t(f"findings.{relation}", title=other.title, id=other.id)
        when = t("findings.when", day=other.day) if other.day else ""
        return t(f"findings.duplicate_{other.state}", title=other.title, id=other.id, when=when)


class Gap(NamedTuple):
    """Something that could not be checked."""

    cause: GapCause
    detail: str = ""

    @property
    def is_usual(self) -> bool:
        """No fault, but how the workspace is kept, and so true of entry after entry."""
        return self.cause in ("no_repository", "undated")

    @property
    def text(self) -> str:
        return t(f"evidence.gap_{self.cause}", detail=self.detail)


class Evidence(NamedTuple):
    """With no facts and no commits, nothing was found only if `unchecked` is empty too."""

    facts: tuple[Fact, ...] = ()
    """Those with an effect first, then the newest."""
    commits: tuple[LikelyCommit, ...] = ()
    """Best first."""
    unchecked: tuple[Gap, ...] = ()
    mentions: tuple[SessionMention, ...] = ()
    """Newest first."""
    related: tuple[Related, ...] = ()

    def in_zone(self, zone: timezone | None) -> "Evidence":
        """With its days counted as the entry's file counts them, and so the same on every machine."""

        def moved(commit: Commit) -> Commit:
            return commit._replace(time=commit.time.astimezone(zone))

        return self._replace(
            facts=tuple(one._replace(commit=moved(one.commit)) for one in self.facts),
            commits=tuple(one._replace(commit=moved(one.commit)) for one in self.commits),
            mentions=tuple(one._replace(time=one.when.astimezone(zone).isoformat()) for one in self.mentions),
        )

    @property
    def looks_done(self) -> bool:
        return any(likely.is_strong for likely in self.commits)

    @property
    def has_findings(self) -> bool:
        return bool(self.facts or self.commits or self.mentions or self.related)

    @property
    def finishing_commit(self) -> Commit | None:
        return next((likely.commit for likely in self.commits if likely.is_strong), None)

    @property
    def outdated(self) -> bool:
        return not self.looks_done and any(fact.effect == "undercuts" for fact in self.facts)
