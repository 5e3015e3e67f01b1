"""An entry or a note as what is compared, and an index of many by their words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import chain, repeat
from math import fsum

from tasuki.base.passwords import mask_passwords
from tasuki.base.secrets import mask
from tasuki.evidence.model import Relative
from tasuki.evidence.terms import Terms, terms_of, topic_words
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import fields_of
from tasuki.markdown.groups import group_of
from tasuki.markdown.projects import project_key, project_names

_LONGEST_TITLE, _LONGEST_BODY = 240, 1200
_TELLING_FIELDS = (None, "background", "next", "summary", "gate")
_COMMON = 4
"""A word that more titles than this hold weighs less."""
_MOST_PER_WORD = 40
"""A word that more titles hold leads to none of them, which keeps the work linear."""
_MOST_CANDIDATES = 8


class Subject:
    may_name_another = True
    """False if it is known to withdraw nothing and to name no case."""

    def __init__(self, relative: Relative, content: Entry | str) -> None:
        """A note is given by its body."""
        title = mask_passwords(mask(relative.title))[:_LONGEST_TITLE]
        self.relative = relative if title == relative.title else relative._replace(title=title)
        self.title = terms_of(self.relative.title)
        self._content = content

    @property
    def entry(self) -> Entry | None:
        return None if isinstance(self._content, str) else self._content

    @cached_property
    def _unmasked_body(self) -> str:
        return self._content if isinstance(self._content, str) else _body_of(self._content)

    @property
    def whole_text(self) -> str:
        """Holds all that `unmasked` does, and is quicker to get."""
        content = self._content
        return f"{self.relative.title}\n{content if isinstance(content, str) else content.text}"

    @cached_property
    def body(self) -> str:
        return mask(self._unmasked_body)[:_LONGEST_BODY]

    @cached_property
    def body_words(self) -> frozenset[str]:
        return topic_words(self.body)

    @cached_property
    def words(self) -> frozenset[str]:
        return self.title.words | self.body_words

    @cached_property
    def context(self) -> tuple[str, ...]:
        """The headings that say what an entry belongs to, unlike "Next steps" or a date."""
        headings = self.entry.headings if self.entry else ()
        return tuple(name for name in headings if not group_of(name) and terms_of(name).words)

    @cached_property
    def projects(self) -> frozenset[str]:
        return frozenset(map(project_key, project_names(self.entry) if self.entry else ()))

    def is_of_another_project_than(self, other: "Subject") -> bool:
        return bool(self.projects - other.projects and other.projects - self.projects)

    @property
    def current(self) -> Relative:
        """As its file has it now."""
        return self.relative

    @property
    def step(self) -> str:
        return self.entry.fields.get("next", "")[:_LONGEST_BODY] if self.entry else ""

    @property
    def is_live(self) -> bool:
        return self.relative.state in ("open", "note")

    @property
    def day(self) -> date | None:
        return self.entry.day if self.entry else None

    @property
    def unmasked(self) -> str:
        """Only to search in."""
        return f"{self.relative.title}\n{self._unmasked_body[:_LONGEST_BODY]}"


class KeptSubject(Subject):
    """Known by its title alone. Its file is read only if that is like another's."""

    def __init__(
        self, relative: Relative, title: Terms, may_name_another: bool, read: Callable[[], list[Subject]]
    ) -> None:
        self.relative, self.title = relative, title
        self.may_name_another, self._read = may_name_another, read

    @property
    def current(self) -> Relative:
        _ = self._content
        return self.relative

    @cached_property
    def _content(self) -> Entry | str:  # type: ignore[override]
        for subject in self._read():
            if subject.relative.line == self.relative.line and subject.title == self.title:
                self.relative = subject.relative  # An id can change with a namesake in another file.
                return subject._content
        return ""


def _body_of(entry: Entry) -> str:
    """Without the labels, which all entries share, and the fields that say nothing of its matter."""
    text, position, pieces = entry.page.text, entry.body, []
    for field in fields_of(entry):
        pieces.append(text[position : field.start])
        if field.key in _TELLING_FIELDS:
            pieces.append(text[field.start if field.key is None else field.value_start : field.end])
        position = field.end
    return "".join([*pieces, text[position : entry.end]])


class SubjectIndex:
    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._holders: dict[str, list[Subject]] = {}
        self._same: dict[Terms, list[Subject]] = {}
        for subject in subjects:
            self._same.setdefault(subject.title, []).append(subject)
            for word in subject.title.words:
                self._holders.setdefault(word, []).append(subject)
        self._weights = {
            w: (_COMMON / len(all)) ** 0.3 for w, all in self._holders.items() if len(all) > _COMMON
        }

    def weight(self, words: Iterable[str]) -> float:
        return fsum(map(self._weights.get, words, repeat(1.0)))

    def likeness(self, one: frozenset[str], other: frozenset[str]) -> float:
        """From 0, for no word in common, to 1."""
        shared = one & other
        return 2 * self.weight(shared) / (self.weight(one) + self.weight(other)) if shared else 0

    def with_same_title(self, subject: Subject) -> list[Subject]:
        return [other for other in self._same[subject.title][:_MOST_CANDIDATES] if other is not subject]

    def sharing(self, words: Iterable[str]) -> list[Subject]:
        """The few whose titles hold the most of these words."""
        holders = (self._holders.get(word, ()) for word in sorted(words))
        counts = Counter(chain(*(some for some in holders if len(some) <= _MOST_PER_WORD)))
        return sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_CANDIDATES]
