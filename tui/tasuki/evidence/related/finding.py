"""All the relations among a workspace's entries and notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.model import Related, Relation
from tasuki.evidence.related.duplicates import is_duplicate
from tasuki.evidence.related.replacements import replacements, speaks_of_replacing
from tasuki.evidence.related.subjects import Subject, SubjectIndex

_CASE_ID = lazy(r"(?<!\d)\d{8}_")
_CALLED_A_CASE = lazy(r"案件|台帳|\bcase\b", re.IGNORECASE)
_MOST_RELATED = 8
_ORDER: tuple[Relation, ...] = ("superseded_by", "supersedes", "duplicate", "case")


class Progress:
    """How far a search has got, so that another with the same subjects can go on from there."""

    def __init__(self, steps: int = 0, pairs: Iterable[tuple[int, int, Relation]] = ()) -> None:
        self.steps = steps
        """Each subject takes two: first all are read for what they replace, then all are compared."""
        self.pairs = list(pairs)
        """By the subjects' places, with what the first is to the second."""


def find_related(
    subjects: Sequence[Subject], deadline: Deadline, progress: Progress
) -> dict[Subject, list[Related]]:
    """For each open entry and each note that has any. A pair has one relation, seen from both sides."""
    index, cases = SubjectIndex(subjects), _Cases(subjects)
    by_id = {subject.relative.id: subject for subject in subjects}
    places = {subject: place for place, subject in enumerate(subjects)}
    found: dict[Subject, dict[Subject, Relation]] = {}

    def relate(one: Subject, other: Subject, relation: Relation) -> None:
        found.setdefault(one, {}).setdefault(other, relation)
        found.setdefault(other, {}).setdefault(one, "superseded_by" if relation == "supersedes" else relation)

    def compared(subject: Subject) -> Iterator[tuple[Subject, Subject, Relation]]:
        yield from ((subject, case, "case") for case in cases.named_by(subject))
        for other in dict.fromkeys(index.with_same_title(subject) + index.sharing(subject.title.words)):
            is_new = other is not subject and other not in found.get(subject, ())
            if is_new and is_duplicate(subject, other, index):
                yield subject, other, "duplicate"

    def pairs_at(step: int) -> Iterator[tuple[Subject, Subject, Relation]]:
        subject = subjects[step % len(subjects)]
        if step < len(subjects):
            yield from ((newer, older, "supersedes") for newer, older in replacements(subject, index, by_id))
        elif subject.is_live:
            yield from compared(subject)

    for first, second, relation in progress.pairs:
        relate(subjects[first], subjects[second], relation)
    while progress.steps < 2 * len(subjects):
        deadline.left()
        for one, other, relation in pairs_at(progress.steps):
            relate(one, other, relation)
            progress.pairs.append((places[one], places[other], relation))
        progress.steps += 1
    return {subject: _listed(others) for subject, others in found.items() if subject.is_live}


def may_name_another(subject: Subject) -> bool:
    text = normalize("NFKC", subject.unmasked)
    return speaks_of_replacing(subject) or bool(_CASE_ID().search(text) or _CALLED_A_CASE().search(text))


def _listed(others: dict[Subject, Relation]) -> list[Related]:
    related = [Related(relation, other.current) for other, relation in others.items()]
    related.sort(key=lambda one: (_ORDER.index(one.relation), one.other.state != "open"))
    return related[:_MOST_RELATED]


class _Cases:
    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._by_day: dict[str, list[tuple[str, Subject]]] = {}
        self._by_name: dict[str, list[tuple[str, Subject]]] = {}
        for subject in subjects:
            if subject.relative.is_case and subject.entry:
                id = normalize("NFKC", subject.entry.head.key)
                self._by_day.setdefault(id[:9], []).append((id, subject))
                if subject.is_live and len(name := _CASE_ID().sub("", id)) >= 4:
                    self._by_name.setdefault(name[:4], []).append((name, subject))

    def named_by(self, subject: Subject) -> Iterator[Subject]:
        """By its id, or by its name in a line that calls it a case."""
        text = normalize("NFKC", subject.unmasked) if self._by_day and subject.may_name_another else ""
        places = [(found.start(), self._by_day.get(found[0], [])) for found in _CASE_ID().finditer(text)]
        for word in _CALLED_A_CASE().finditer(text):
            near = range(max(0, word.start() - 40), word.end() + 12)
            places += [(at, self._by_name.get(text[at : at + 4], [])) for at in near]
        for at, cases in places:
            fitting = [(len(name), case) for name, case in cases if text.startswith(name, at)]
            if fitting and (case := max(fitting, key=lambda pair: pair[0])[1]) is not subject:
                yield case
