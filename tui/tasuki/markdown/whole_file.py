"""Files that are one entry: a note with front matter, a decision record, a single task or a closed plan."""

from collections.abc import Sequence

from tasuki.base.patterns import lazy
from tasuki.base.work_names import is_staged_task
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import key_of, read_values
from tasuki.markdown.front_matter import FrontMatter, read_front_matter
from tasuki.markdown.records import add_heading_fields, is_over, reshape, stated_status
from tasuki.markdown.status import DONE, NONE, OPEN, says_closed, status_of_value
from tasuki.markdown.titles import with_summary

_DECISION_PARTS = lazy(
    r"status|context\b.*|decision(?: outcome)?|consequences|ステータス|背景|決定|結果|影響"
)


def whole_file(root: Entry, title: Entry | None, entries: Sequence[Entry]) -> Entry | None:
    """The entry that stands for the file in place of `entries`, if there is one."""
    page, top = root.page, title or root
    if page.role == "note" or any(entry.shape not in ("section", "item", "row") for entry in entries):
        return None
    written = read_front_matter(page)
    whole, front = spanning_file(root, title, written), _front_fields(written)
    stated = stated_status(whole)
    is_closed = page.role == "other" and says_closed(whole.fields.get("status", ""))
    add_heading_fields(whole)
    stated = stated or status_of_value(whole.fields.get("status", ""))
    parts = sum(bool(_DECISION_PARTS().fullmatch(child.head.key.lower())) for child in top.children)
    is_note = "name" in front and not top.children and page.role == "other"
    is_task = stated is not None and (page.role != "memory" or not top.children)
    if any(map(_is_task, entries)):
        if not (is_closed or (is_task and "name" in front)):
            return None
        stated = DONE if is_closed else stated
    elif page.role == "other" and "status" not in front and page.text.strip() and is_staged_task(page.path):
        whole.implied = OPEN
        stated = stated or (DONE if is_closed or (title and is_over(title)) else OPEN)
    elif not (is_note or is_task or parts > 1):
        return None
    if title:
        whole.shape, whole.head = "file", with_summary(whole)
    else:
        reshape(whole, "file", front.get("name") or page.path.stem)
    whole.status = stated or NONE
    return whole


def spanning_file(root: Entry, title: Entry | None, front: FrontMatter) -> Entry:
    """An entry from the first byte to the last, with the fields of the front matter and the opening text."""
    page, top = root.page, title or root
    whole = Entry(page, 0, top.body, len(page.text), top.level, top.head, {})
    whole.own_end, whole.children = top.own_end, top.children
    whole.fields = _front_fields(front) | read_values(page.text, page.prose, top.body, top.own_end)
    return whole


def _front_fields(front: FrontMatter) -> dict[str, str]:
    return {key: value for name, value in front.items() if (key := key_of(name)) and isinstance(value, str)}


def _is_task(entry: Entry) -> bool:
    """A tick before a sentence, or in a table, is how a note reports. It does not make a list of tasks."""
    if entry.status == DONE and entry.implied == NONE:
        return any(marker.form in ("box", "strike") for marker in entry.head.markers)
    return entry.status in (OPEN, DONE)
