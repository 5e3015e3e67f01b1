from samples import entry
from tasuki.desk_state.filters import filter_name, filtered, next_filters
from tasuki.desk_state.snapshot import read_snapshot
from tasuki.workflows.entries.filtering import EVERYTHING


def test_each_offered_filter_leaves_as_many_entries_as_it_says(empty):
    memory = entry("[Shop] 税") + entry("[ｓｈｏｐ] 送料", kind="shop") + entry("古い", day="2026-01-05")
    empty.write(empty.memory, memory + entry("[api] 済み", tail=" [完了 2026-11-16]"))
    empty.write("TODO.md", "- [ ] [api] 認証\n")
    snapshot = read_snapshot(empty.workspace(), archives=False)
    offered = next_filters(snapshot, EVERYTHING)
    projects = {filter_name(only).lower(): count for only, count in offered if only.project}
    assert projects == {"shop": 2, "api": 1}
    assert {only.kind: count for only, count in offered if only.kind} == {"未完了タスク": 2, "shop": 1}
    for only, count in offered + next_filters(snapshot, offered[0][0]):
        assert len(list(filtered(snapshot, only))) == count
