"""Whether a note or a lesson says of itself that it no longer holds."""

from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.done_notes import reason_of
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.fields import LABELS
from tasuki.markdown.front_matter import FrontMatter, value_of
from tasuki.markdown.status import plain, says_nothing

_ABOUT_ITSELF = r"superseded|retired|obsoleted?|withdrawn|(?:撤回|廃止|置き?換え?|失効)済み?|撤回"
# These also start sentences about something else, as in "Deprecated: the v1 API".
_ONLY_AS_STATUS = (
    r"deprecated|archived|inactive|disabled|replaced|outdated|rejected|cancell?ed"
    r"|廃止|失効|無効|引退|退役|却下|取り下げ|アーカイブ済み?"
)
_WORD_ENDS = r"(?=\s*(?:$|[^\w\s-]|-\s|\d)| (?:by|on|as of|since|in \d)\b)"
_STATUS = lazy(rf"\[?(?:{_ABOUT_ITSELF}|{_ONLY_AS_STATUS}){_WORD_ENDS}")
_OPENING = lazy(rf"(?:this (?:note|lesson|rule|memory) (?:is|was|has been) )?(?:{_ABOUT_ITSELF}){_WORD_ENDS}")
_TAG = lazy(rf"[\[【(](?:{_ABOUT_ITSELF}|{_ONLY_AS_STATUS}){_WORD_ENDS}[^\]】)]*[\]】)]")
_SUCCESSOR = lazy(r"(?im)^[-*> ]*(?:superseded|replaced)[ _-]by\**[:：]\**(.*)")
_FLAGS = ("retired", "superseded", "deprecated", "archived", "obsolete")
_STATUS_LABELS = tuple(label.lower() for label in LABELS["status"])


def is_note_superseded(page: Page, front: FrontMatter) -> bool:
    """By its front matter, its first heading or its opening words."""
    if any(_is_set(value_of(front, flag)) for flag in _FLAGS):
        return True
    if _is_set(value_of(front, "superseded_by", "superseded-by", "supersededby", "replaced_by")):
        return True
    lines = [line for line in page.prose[page.outline.body :][:1000].split("\n") if line.strip("\0 ")]
    heading = lines.pop(0).lstrip("# ") if lines and lines[0].startswith("#") else ""
    titles = (value_of(front, "name", "title"), value_of(front, "description"), heading)
    if is_superseded_status(value_of(front, *_STATUS_LABELS)) or any(map(_title_says_so, titles)):
        return True
    return bool(lines) and (_opens_so(lines[0]) or any(map(_is_status_line, lines[:3])))


def is_entry_superseded(entry: Entry) -> bool:
    """For one of the many lessons in a file."""
    head = entry.head
    if any(marker.form == "strike" for marker in head.markers):
        return True
    successor = _SUCCESSOR().search(entry.page.prose, entry.body, entry.own_end)
    return (
        is_superseded_status(entry.fields.get("status", ""))
        or reason_of(entry) in ("superseded", "duplicate", "dropped")
        or _title_says_so(head.title)
        or _title_says_so(head.text)
        or bool(successor and _is_set(successor[1]))
        or any(_is_place_for_them(heading) for heading in entry.headings)
    )


def is_superseded_status(value: str) -> bool:
    return bool(_STATUS().match(plain(value)))


def _is_set(value: str) -> bool:
    return plain(value) not in ("false", "no", "0") and not says_nothing(value)


def _title_says_so(title: str) -> bool:
    """A tag in brackets counts at either end."""
    text = normalize("NFKC", title).lower().strip("*` ")
    return _opens_so(title) or any(
        tag.start() == 0 or tag.end() == len(text) for tag in _TAG().finditer(text)
    )


def _opens_so(text: str) -> bool:
    return bool(_OPENING().match(plain(text).lstrip("[")))


def _is_status_line(line: str) -> bool:
    label, _, value = plain(line).partition(":")
    return label.strip() in _STATUS_LABELS and is_superseded_status(value)


def _is_place_for_them(heading: str) -> bool:
    """Such as "Retired lessons"."""
    words = plain(heading).removesuffix(" lessons").removesuffix(" rules").removesuffix("の教訓")
    return words == "archive" or bool(_STATUS().fullmatch(words))
