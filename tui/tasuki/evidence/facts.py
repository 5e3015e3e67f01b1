"""The hard facts about what one statement names, and what they mean for its next action."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from tasuki.evidence.dating import Period, Written, period_since
from tasuki.evidence.function_facts import FunctionFacts
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.intents import Intent, Phrasing
from tasuki.evidence.mentions import mentions_in
from tasuki.evidence.merge_facts import MergeFacts
from tasuki.evidence.model import Fact, FactEffect, FactKind
from tasuki.evidence.path_facts import PathFacts
from tasuki.evidence.references import Reference, branches_in, code_names_in, requests_in
from tasuki.evidence.script_facts import ScriptFacts
from tasuki.evidence.statements import Statement

_GONE: tuple[FactKind, ...] = ("deleted", "renamed", "name_gone")
_FULFILLED_BY: dict[Intent, tuple[FactKind, ...]] = {
    "remove": ("deleted", "name_gone"),
    "rename": ("renamed", "name_gone"),
    "make": ("created",),
    "finish": ("merged",),
}


class FactFinder:
    """All that one repository can be asked."""

    def __init__(self, history: CommitHistory) -> None:
        self.history = history
        self.paths = PathFacts(history)
        self.merges = MergeFacts(history)
        self.functions = FunctionFacts(history)
        self.scripts = ScriptFacts(history)
        self.references: dict[object, list[Reference]] = {}
        """Those of each text that has been read, since facts and scores both ask for them."""


class Scope(NamedTuple):
    """One repository, as one statement sees it."""

    finder: FactFinder
    folders: tuple[Path, ...]
    """What a path may be relative to. The last is the folder of the statement's own file."""
    period: Period
    doubtful: Collection[str] = ()
    """The commits whose number may be another repository's."""

    def paths_of(self, name: str, *, is_link: bool = False) -> list[str]:
        folders = self.folders[::-1] if is_link else self.folders
        return self.finder.paths.matching(name, folders, self.period.to_read)

    def is_branch(self, name: str) -> bool:
        return self.finder.merges.is_branch(name, self.period.to_read)

    def fact_about(self, reference: Reference) -> Fact | None:
        if reference.kind == "path":
            paths = self.paths_of(reference.name, is_link=reference.is_link)
            return self.finder.paths.fact_about(paths, self.period) if paths else None
        if reference.kind in ("request", "branch"):
            fact = self.finder.merges.fact_about(reference, self.period)
            is_doubtful = fact and reference.kind == "request" and fact.commit.id in self.doubtful
            return fact and fact._replace(is_doubtful=bool(is_doubtful))
        return self._code(reference).fact_about(reference.name, self.period)

    def fact_in_own_commit(self, reference: Reference) -> Fact | None:
        own = self.period.own
        return self._replace(period=Period(own, own, own, True)).fact_about(reference) if own else None

    def is_news(self, fact: Fact) -> bool:
        """Whether the writer cannot have known it. Without a date, that is assumed."""
        commit = self.finder.history.graph.only(fact.commit.id)
        return not self.period.is_dated or bool(commit & self.period.surely)

    def _code(self, reference: Reference) -> FunctionFacts | ScriptFacts:
        return self.finder.scripts if reference.kind == "script" else self.finder.functions

    def merge_at_any_time(self, reference: Reference) -> Fact | None:
        """Also one from before the writing. It reads the whole history."""
        history = self.finder.history
        history.read(history.graph.all)
        return self._replace(period=period_since(Written(), history)).fact_about(reference)

    def holds(self, reference: Reference) -> bool:
        if reference.kind == "path":
            return self.finder.paths.is_present(self.paths_of(reference.name, is_link=reference.is_link))
        return self._code(reference).is_present(reference.name)


def scope_of(finder: FactFinder, project: Path, file: Path, written: Written) -> Scope:
    folders = dict.fromkeys([project, finder.history.top])
    return Scope(finder, (*folders, file.parent), period_since(written, finder.history))


class Reading(NamedTuple):
    facts: list[Fact]
    is_unfinished: bool
    """The facts show that the next action was not carried out in full, whatever a message says."""
    other_work: set[str]
    """The doubtful commits, and those that merged what the action only follows up, waits for or holds."""


def references_in(text: str, scopes: Sequence[Scope]) -> list[Reference]:
    if not text:
        return []
    known = scopes[0].finder.references if scopes else {}
    read = (one.period.to_read & one.finder.history.summarized for one in scopes)
    key = text, *read, *(one.folders for one in scopes)
    if key not in known:
        known[key] = _read_references(text, scopes)
    return known[key]


def _read_references(text: str, scopes: Sequence[Scope]) -> list[Reference]:
    """Where two readings overlap, the first of these wins: pull request, branch, path, script, function."""

    def is_path(name: str) -> bool:
        return any(scope.paths_of(name) for scope in scopes)

    def is_branch(name: str) -> bool:
        return any(scope.is_branch(name) for scope in scopes) and not is_path(name)

    mentions = (mention for mention in mentions_in(text, is_path) if not mention.is_url)
    paths = (Reference("path", one.name, one.start, one.end, one.is_link) for one in mentions)
    branches = (branch for branch in branches_in(text) if is_branch(branch.name))
    found: list[Reference] = []
    taken: set[int] = set()
    for reference in (*requests_in(text), *branches, *paths, *code_names_in(text)):
        if taken.isdisjoint(span := range(reference.start, reference.end)):
            found.append(reference)
            taken.update(span)
    return sorted(found, key=lambda reference: reference.start)


def read_facts(statement: Statement, scopes: Sequence[Scope]) -> Reading:
    """The action is read first, then the gate, the title and the rest. A name keeps its first meaning."""
    doubtful = {commit for scope in scopes for commit in scope.doubtful}
    fields = (
        text for text in (statement.title, statement.step, statement.gate) if text not in statement.text
    )
    if not any(references_in(text, scopes) for text in (statement.text, *fields)):
        return Reading([], False, doubtful)
    facts: dict[tuple[FactKind, str, Path], Fact] = {}
    action = _FieldFacts(statement.action, scopes, is_action=True)
    title = _FieldFacts(statement.title if statement.step else "", scopes, is_action=True)
    asking = action if action.targets or action.phrasing.is_conditional else title.only_ends()
    is_met = bool(asking.targets) and all(asking.is_fulfilled(target) for target in asking.targets)
    goes_on = is_met and asking.phrasing.goes_on_after(asking.targets[-1])
    is_undercut = False
    gate = _FieldFacts(statement.gate, scopes, is_action=True)
    for field in (asking, action, gate, title, _FieldFacts(statement.text, scopes, is_action=False)):
        for reference, found in field.facts.items():
            intent = field.phrasing.intent_for(reference) if found else "use"
            for fact, is_news in found:
                effect: FactEffect | None = None
                if field is asking and field.fulfils(fact, reference):
                    effect = "fulfils" if is_met and not goes_on and not statement.is_at_gate else "unblocks"
                elif fact.kind == "merged" and (field is gate or intent in ("await", "finish")):
                    effect = "unblocks" if field.is_action else None
                elif _undercuts(fact, intent, field is asking) and (is_news or field.is_action):
                    effect = "undercuts"
                    is_undercut |= field is action
                effect = None if fact.is_doubtful else effect
                if effect or is_news or field.is_action:
                    facts.setdefault((fact.kind, fact.name, fact.repository), fact._replace(effect=effect))
    is_waiting = "await" in (action.phrasing.intent_for(one) for one in action.facts if one.kind == "request")
    is_open = any(asking.is_still_open(target) for target in asking.targets)
    is_unfinished = is_open or is_undercut or (bool(statement.step) and goes_on) or (is_waiting and not facts)
    other_work = {
        fact.commit.id
        for reference, found in action.facts.items()
        for fact, _ in found
        if fact.kind == "merged" and action.phrasing.intent_for(reference) in ("recall", "await", "hold")
    }
    return Reading(list(facts.values()), is_unfinished, other_work | doubtful)


def _undercuts(fact: Fact, intent: Intent, is_asked: bool) -> bool:
    """A file that was to be deleted and has been moved instead is still there to delete, by another name."""
    if fact.kind not in _GONE:
        return fact.kind == "merged" and intent == "hold"
    is_otherwise = (intent == "remove" and fact.kind == "renamed") or (intent == "rename" and is_asked)
    return intent in ("use", "make", "produce") or is_otherwise


class _FieldFacts:
    """One field of a statement, with the facts about each thing that it names."""

    def __init__(self, text: str, scopes: Sequence[Scope], *, is_action: bool) -> None:
        references = references_in(text, scopes)
        self.is_action = is_action
        self.phrasing = Phrasing(text, references, is_action=is_action)
        self._scopes = scopes
        self.facts = {reference: self._facts_about(reference) for reference in references}
        """With each fact, whether it is news."""
        self.targets = [one for one in references if is_action and self._is_target(one)]

    def _facts_about(self, reference: Reference) -> list[tuple[Fact, bool]]:
        found = [
            (one, one.fact_about(reference) or self._done_at_once(reference, one)) for one in self._scopes
        ]
        facts = [(fact, scope.is_news(fact)) for scope, fact in found if fact]
        if any(fact.kind in _GONE for fact, _ in facts):
            # What is gone from one repository may be meant in another.
            others = (scope for scope, fact in found if not (fact and fact.kind in _GONE))
            if any(scope.holds(reference) for scope in others):
                return [(fact, is_news) for fact, is_news in facts if fact.kind not in _GONE]
        return facts

    def _done_at_once(self, reference: Reference, scope: Scope) -> Fact | None:
        """The writer knew what the entry's own commit did, so it counts only if it is what was asked for."""
        fact = scope.fact_in_own_commit(reference) if self.is_action else None
        is_asked = fact and fact.kind in _FULFILLED_BY.get(self.phrasing.intent_for(reference), ())
        return fact if is_asked else None

    def _is_target(self, reference: Reference) -> bool:
        intent = self.phrasing.intent_for(reference)
        if reference.kind in ("function", "script"):  # Its look alone does not prove that it is one.
            return intent in ("remove", "rename") and bool(self.facts[reference] or self._is_held(reference))
        return intent in _FULFILLED_BY

    def _is_held(self, reference: Reference) -> bool:
        return any(scope.holds(reference) for scope in self._scopes)

    def only_ends(self) -> "_FieldFacts":
        """A title says what the work is for. A file that it names may be made long before it is over."""
        self.targets = [target for target in self.targets if self.phrasing.intent_for(target) != "make"]
        return self

    def is_fulfilled(self, target: Reference) -> bool:
        return any(self.fulfils(fact, target) for fact, _ in self.facts[target])

    def fulfils(self, fact: Fact, target: Reference) -> bool:
        intent = self.phrasing.intent_for(target)
        if fact.is_doubtful or fact.kind not in _FULFILLED_BY.get(intent, ()):
            return False
        if intent == "make":
            scope = next(scope for scope in self._scopes if scope.finder.history.top == fact.repository)
            # A file that came with the entry may be the draft that the entry is about.
            return scope.is_news(fact) and not scope.finder.paths.is_placeholder(fact.name)
        if intent == "rename" and (place := self.phrasing.destination_of(target)):
            wanted = f"/{place.name.removeprefix('./').strip('/')}/"
            return wanted in f"/{fact.new_name}/" if fact.new_name else self._is_held(place)
        return True

    def is_still_open(self, target: Reference) -> bool:
        intent = self.phrasing.intent_for(target)
        if self.is_fulfilled(target):
            return False
        if intent == "make":
            return any(fact.kind == "created" and is_news for fact, is_news in self.facts[target])
        return intent == "finish" or self._is_held(target)
