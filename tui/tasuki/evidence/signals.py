"""The ways in which a commit can resemble an entry: shared words, task numbers and paths."""

from collections.abc import Callable, Collection, Sequence
from math import fsum, log
from typing import NamedTuple

from tasuki.base.method_cache import cached_method
from tasuki.base.text import short_hash
from tasuki.evidence.glossary import translations_in, with_terms_apart
from tasuki.evidence.graph import Commits, Graph, each, newest_few, union
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.statements import Statement
from tasuki.evidence.task_numbers import cited_numbers, leading_numbers, series_of
from tasuki.evidence.words import is_asian, is_specific, words_in

_MOST_CANDIDATES = 48
_PRIOR_COMMITS = 10
_MANY_COMMITS = 256
_STRETCHES = 16
_PRIOR_WORDS = 3.0
"""Added below each share, so that one shared word is never a full match."""
_UNTRANSLATED = 0.2
_MOST = 0.7
_WORDS_OF_A_TOPIC = 2
_HABIT = 0.2


class Signals(NamedTuple):
    """How well one commit fits one entry, each from 0 to 1. Rare words count for more than common ones."""

    title: float
    """The share of the entry's title or next action that is in the commit's message and paths."""
    subject: float
    """The share of the commit's subject that is in the entry."""
    line: float
    """The same for the line of its message that fits best. Agents list what they did, one thing a line."""
    heading: float
    """The share of a list item's heading that is in the message and paths."""
    heading_in_subject: float
    number: float
    """The message has the entry's task number, or the subject has its heading's."""
    number_in_subject: float
    paths: float
    """The share of the paths that the entry names which the commit touches."""


class Query(NamedTuple):
    statement: Statement
    commits: Commits
    """Those that may have done the work."""
    paths: Sequence[Commits] = ()
    """For each path that it names, the commits that touch it."""
    path_names: Sequence[list[str]] = ()


class _Term(NamedTuple):
    spellings: frozenset[str]
    commits: Commits
    weight: float
    weight_in_english: float
    """An English message cannot be expected to hold a Japanese word."""


class SignalReader:
    """For the entries of one file, in one repository."""

    def __init__(self, history: CommitHistory, since: Commits, shared_numbers: set[str]) -> None:
        """`since` may have done the work of any of them. A shared number says nothing."""
        self._history, self._since, self._shared_numbers = history, since, shared_numbers
        self._commits = _steady_part(history.graph, since)
        self._basis = history.graph.digest_of(self._commits)
        self._count = self._commits.bit_count() + _PRIOR_COMMITS
        self._rarity, self._line_weight = cached_method(self._rarity_of), cached_method(self._weight_of_line)
        self._term = cached_method(self._term_of)

    def key_of(self, query: Query) -> str:
        """All that the signals between it and a given commit depend on."""
        statement = query.statement
        shared = sorted(leading_numbers(statement.title) & self._shared_numbers)
        return short_hash(
            self._basis, statement.asked, statement.headings, statement.task, query.path_names, shared
        )

    def signals(self, query: Query) -> tuple[Commits, Callable[[int], Signals]]:
        """The commits that are worth a look, and what gives a commit's signals."""
        history, statement = self._history, query.statement
        history.deadline.left()
        above = "".join(statement.headings[-1:])
        english = translations_in(f"{statement.asked} {above}")
        texts = statement.title, statement.step, above
        title, step, heading = (self._terms(words_in(text), english) if text else [] for text in texts)
        spelt = {word for term in title + step for word in term.spellings}
        own = statement.own_numbers - self._shared_numbers
        numbered = self._numbered(query, own)
        sources = [numbered, *query.paths, *(term.commits for term in dict.fromkeys(title + step + heading))]

        shares: dict[bool, list[_Share]] = {}
        rarity, line_weight = self._rarity, self._line_weight

        def signals_at(position: int) -> Signals:
            summary, bit = history.summaries[position], 1 << position
            if summary.is_asian not in shares:
                shares[summary.is_asian] = [_Share(one, summary.is_asian) for one in (title, step, heading)]
            of_title, of_step, of_heading = shares[summary.is_asian]
            in_subject = in_line = 0.0
            for number, words in enumerate(summary.lines):
                if not spelt.isdisjoint(words):
                    share = fsum(map(rarity, spelt.intersection(words))) / line_weight(position, number)
                    in_subject, in_line = in_subject if number else share, max(in_line, share)
            in_heading = of_heading.held_by(bit)
            return Signals(
                max(of_title.held_by(bit), of_step.held_by(bit)),
                in_subject,
                in_line,
                in_heading,
                in_heading and of_heading.held_by(bit, summary.lines[0]),
                bool(numbered & bit),
                not own.isdisjoint(summary.subject_numbers),
                sum(bool(commits & bit) for commits in query.paths) / len(query.paths) if query.paths else 0,
            )

        return _candidates(sources, query.commits), signals_at

    def is_passed_over(self, query: Query) -> bool:
        """Commits here cite such task numbers, and none cites this one."""
        history, keys = self._history, leading_numbers(query.statement.title)
        is_cited = any(history.by_term.get(key, 0) & query.commits for key in keys)
        citing = union(history.by_series.get(key.partition(":")[0], 0) for key in keys)
        return not is_cited and bool(citing & self._since)

    def lacks_its_number(self, query: Query) -> bool:
        """Commits here usually cite their task, and none cites this one."""
        history, task = self._history, query.statement.task
        if not task or history.by_term.get(task, 0) & query.commits:
            return False
        citing = history.by_series.get(series_of(task), 0) & query.commits
        return citing.bit_count() > _HABIT * query.commits.bit_count()

    def says_it_all(self, statement: Statement, position: int) -> bool:
        """A topic has many commits, so sharing it is not enough.

        The commit must say most of the next action, or most of a title that is more than a topic.
        """
        english = translations_in(statement.asked)
        title, step = (
            self._terms({word for word in words_in(with_terms_apart(text)) if is_specific(word)}, english)
            for text in (statement.title, statement.step)
        )
        subject = self._history.summaries[position].lines[0]
        if all(term.spellings.isdisjoint(subject) for term in title + step):
            return False
        adds_nothing = all(term in title for term in step)
        phrases = [title] if adds_nothing else [step] if len(title) <= _WORDS_OF_A_TOPIC else [step, title]
        if len(step) < _WORDS_OF_A_TOPIC and not adds_nothing:
            phrases[0] = [*title, *step]
        return any(
            sum(term.weight for term in terms if term.commits >> position & 1)
            > _MOST * sum(term.weight for term in terms)
            for terms in phrases
        )

    def _numbered(self, query: Query, own: set[str]) -> Commits:
        history, statement = self._history, query.statement
        above = {key for heading in statement.headings for key in leading_numbers(heading)}
        above = {key for key in above if key[0] != ":" or "." in key} | cited_numbers(statement.asked)
        above |= {statement.task} - {""}
        commits = union(history.by_term.get(key, 0) for key in own)
        for key in above | {key.partition(".")[0] for key in own if key[0] != ":"}:
            for position in each(history.by_term.get(key, 0) & query.commits):
                summary = history.summaries[position]
                commits |= (key in summary.subject_numbers or key in summary.closes) << position
        return commits

    def _rarity_of(self, word: str) -> float:
        return self._weight(self._history.by_term.get(word, 0))

    def _weight(self, commits: Commits) -> float:
        return log(self._count / ((commits & self._commits).bit_count() + 0.5))

    def _weight_of_line(self, position: int, number: int) -> float:
        return sum(map(self._rarity, self._history.summaries[position].lines[number])) + _PRIOR_WORDS

    def _terms(self, words: set[str], english: dict[str, frozenset[str]]) -> list[_Term]:
        return [self._term(word, english.get(word)) for word in sorted(words)]

    def _term_of(self, word: str, english: frozenset[str] | None) -> _Term:
        spellings = frozenset([word, *(english or ())])
        commits = union(self._history.by_term.get(spelling, 0) for spelling in spellings)
        weight = self._weight(commits)
        in_english = weight * _UNTRANSLATED if is_asian(word) and english is None else weight
        return _Term(spellings, commits, weight, in_english)


def _steady_part(graph: Graph, commits: Commits) -> Commits:
    """The commits that say how rare a word is. Of many, a stretch at each end is left out.

    Their hashes say where it stops, so most new commits change no weight, and the kept scores still hold.
    """
    if (count := commits.bit_count()) < _MANY_COMMITS:
        return commits
    stretch = (1 << count.bit_length() - 1) // _STRETCHES
    ends = list(each(commits & graph.every(stretch)))
    if len(ends) < _STRETCHES // 2:
        return commits
    first = ends[-1] if commits & graph.cut else 0  # Only a history that is cut loses its oldest commits.
    return commits & (2 << ends[0]) - (1 << first)


class _Share:
    """How much of a phrase a commit says, for messages in one language."""

    def __init__(self, terms: list[_Term], is_asian_message: bool) -> None:
        weights = [term.weight if is_asian_message else term.weight_in_english for term in terms]
        self._total = sum(weights, _PRIOR_WORDS)
        pairs = zip(terms, weights, strict=True)
        self._terms = [(term.commits, term.spellings, weight) for term, weight in pairs if term.commits]

    def held_by(self, bit: Commits, among: Collection[str] | None = None) -> float:
        held = 0.0
        for commits, spellings, weight in self._terms:
            if commits & bit and (among is None or not spellings.isdisjoint(among)):
                held += weight
        return held / self._total


def _candidates(sources: list[Commits], allowed: Commits) -> Commits:
    """The commits that share the most with an entry. Scoring all of a long history would be slow."""
    one = two = three = four = 0
    for source in (sources := [source & allowed for source in sources]):
        one, two, three, four = one | source, two | one & source, three | two & source, four | three & source
    found = 0
    for commits in (*(rare for rare in sources if 0 < rare.bit_count() <= 3), four, three, two, one):
        found |= newest_few(commits, _MOST_CANDIDATES - found.bit_count())
    return found
