"""All the relations among a workspace's entries and notes."""

import re
from collections.abc import Iterator, Sequence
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


def find_related(subjects: Sequence[Subject], deadline: Deadline) -> dict[Subject, list[Related]]:
    """For each open entry and each note that has any. A pair has one relation, seen from both sides."""
    index, cases = SubjectIndex(subjects), _Cases(subjects)
    by_id = {subject.relative.id: subject for subject in subjects}
    found: dict[Subject, dict[Subject, Relation]] = {}

    def relate(one: Subject, other: Subject, relation: Relation, inverse: Relation) -> None:
        found.setdefault(one, {}).setdefault(other, relation)
        found.setdefault(other, {}).setdefault(one, inverse)

    for subject in subjects:
        deadline.left()
        for newer, older in replacements(subject, index, by_id):
            relate(newer, older, "supersedes", "superseded_by")
    for subject in (subject for subject in subjects if subject.is_live):
        deadline.left()
        for case in cases.named_by(subject):
            relate(subject, case, "case", "case")
        for other in dict.fromkeys(index.with_same_title(subject) + index.sharing(subject.title.words)):
            is_new = other is not subject and other not in found.get(subject, ())
            if is_new and is_duplicate(subject, other, index):
                relate(subject, other, "duplicate", "duplicate")
    return {subject: _listed(others) for subject, others in found.items() if subject.is_live}


def may_name_another(subject: Subject) -> bool:
    text = normalize("NFKC", subject.unmasked)
    return speaks_of_replacing(subject) or bool(_CASE_ID().search(text) or _CALLED_A_CASE().search(text))


def _listed(others: dict[Subject, Relation]) -> list[Related]:
    related = [Related(relation, other.relative) for other, relation in others.items()]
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
