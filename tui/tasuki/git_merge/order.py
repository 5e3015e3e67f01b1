"""The order of the pieces in a merged file."""

from collections import defaultdict, deque
from difflib import SequenceMatcher

from tasuki.git_merge.pieces import Name
from tasuki.git_merge.versions import MergeVersion


def merged_order(base: MergeVersion, ours: MergeVersion, theirs: MergeVersion) -> list[Name]:
    """Every piece of either side. What neither moved stays, and the rest goes after what it followed."""
    moved_by_us, moved_by_them = _moved(base, ours), _moved(base, theirs)
    # A move to another heading outweighs a change of places under the old one.
    moved_by_us -= {name for name in moved_by_them if theirs.has_moved(name, base)}
    shared = (name for name in base.pieces if name in ours.pieces and name in theirs.pieces)
    fixed = dict.fromkeys(name for name in shared if name not in moved_by_us and name not in moved_by_them)
    our_gaps = _gaps(ours, fixed, moved_by_them - moved_by_us)
    their_gaps = _gaps(theirs, fixed, moved_by_us)
    order: list[Name] = []
    for anchor in (None, *fixed):
        order += [anchor] if anchor else []
        if anchor in our_gaps or anchor in their_gaps:
            order += _interleave(our_gaps[anchor], their_gaps[anchor], ours, theirs)
    return list(dict.fromkeys(order))


def _moved(base: MergeVersion, side: MergeVersion) -> set[Name]:
    before = [name for name in base.pieces if name in side.pieces]
    after = [name for name in side.pieces if name in base.pieces]
    # What changed its heading has moved, even if it would be as short to say that the heading did.
    moved = {name for name in after if side.has_moved(name, base)}
    before, after = ([name for name in names if name not in moved] for names in (before, after))
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    return moved | set(before).difference(*(before[block.a : block.a + block.size] for block in blocks))


def _gaps(
    side: MergeVersion, fixed: dict[Name, None], left_out: set[Name]
) -> defaultdict[Name | None, deque[Name]]:
    gaps: defaultdict[Name | None, deque[Name]] = defaultdict(deque)
    anchor = None
    for name in side.pieces:
        if name in fixed:
            anchor = name
        elif name not in left_out:
            gaps[anchor].append(name)
    return gaps


def _interleave(
    mine: deque[Name], others: deque[Name], ours: MergeVersion, theirs: MergeVersion
) -> list[Name]:
    in_both = set(mine) & set(others)
    order = []
    while mine and others:
        if mine[0] == others[0]:
            others.popleft()
        elif (mine[0] in in_both) != (others[0] in in_both):
            order.append((others if mine[0] in in_both else mine).popleft())
            continue
        elif _goes_first(theirs, others[0], ours, mine[0]):
            order.append(others.popleft())
            continue
        order.append(mine.popleft())
    return [*order, *mine, *others]


def _goes_first(theirs: MergeVersion, their_name: Name, ours: MergeVersion, our_name: Name) -> bool:
    their, our = theirs.pieces[their_name].entry, ours.pieces[our_name].entry
    if not (their and our and their.shape == our.shape):
        # An item must not fall under a heading that the other side added.
        ranks = [2 if entry is None else entry.shape != "item" for entry in (their, our)]
        return ranks[0] < ranks[1]
    if not (their.when and our.when):
        return False
    if ours.document.order == "newest_first":
        return their.when.instant > our.when.instant
    return their.when.instant < our.when.instant
