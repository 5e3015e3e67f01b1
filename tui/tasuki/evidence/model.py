"""What is known about one entry or note: facts, likely commits, and what could not be checked."""

from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.messages import t
from tasuki.system.repository import Commit

FactKind = Literal["deleted", "renamed", "created", "changed", "merged", "name_gone"]
FactEffect = Literal["fulfils", "unblocks", "undercuts"]
"""On the next action. `unblocks`: what it waited for, or its first part, has happened, and more remains."""
GapCause = Literal[
    "no_repository", "no_folder", "failed", "out_of_time", "undated", "shallow", "too_long", "missing_objects"
]


class Fact(NamedTuple):
    kind: FactKind
    name: str
    """A path from the top of the repository, a branch, `#140`, or the name of a function or script."""
    commit: Commit
    repository: Path
    effect: FactEffect | None = None
    new_name: str = ""

    @property
    def text(self) -> str:
        name = f"PR {self.name}" if self.kind == "merged" and self.name.startswith("#") else self.name
        return t(f"evidence.{self.kind}", name=name, new_name=self.new_name, day=self.commit.time.date())


class LikelyCommit(NamedTuple):
    commit: Commit
    repository: Path
    is_strong: bool
    """Whether the entry looks done because of it."""


class Gap(NamedTuple):
    """Something that could not be checked."""

    cause: GapCause
    detail: str = ""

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

    @property
    def looks_done(self) -> bool:
        return any(likely.is_strong for likely in self.commits)

    @property
    def outdated(self) -> bool:
        return not self.looks_done and any(fact.effect == "undercuts" for fact in self.facts)
