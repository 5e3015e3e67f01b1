"""Telling whether two rows of successive reviews are the same."""

from tasuki.workflows.review.rows import ReviewRow


def is_about(row: ReviewRow, other: ReviewRow) -> bool:
    if row.entry and other.entry:
        return row.entry.id == other.entry.id and row.entry.ref == other.entry.ref
    return row.key == other.key


def is_covered(item: object, seen: object) -> bool:
    """Whether a key that was meant for `seen` does no more than that on `item`."""
    if not isinstance(item, ReviewRow) or not isinstance(seen, ReviewRow):
        return not isinstance(item, ReviewRow)
    return item.key == seen.key and is_about(item, seen) and set(item.facts) <= set(seen.facts)
