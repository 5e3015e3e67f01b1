import shutil
from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from editing import FORMS
from samples import entry

TAGS = ["", "", " [完了 2026-11-02]", " [完了 2026-10-30]"]
EXTRAS = [
    "",
    "",
    "\n",
    "### 詳細\n本文  \n\n",
    "```\n## 2026-01-01 - 例 [完了 2026-01-02]\n```\n\n",
    "---\n\n",
]
blocks = st.builds(
    lambda title, day, tail, extra: entry(title, day, tail=tail) + extra,
    st.sampled_from(["甲", "乙", "表示ソ", "plain"]),
    st.sampled_from(["2026-10-01", "2026-10-15"]),
    st.sampled_from(TAGS),
    st.sampled_from(EXTRAS),
)
memories = st.lists(blocks, min_size=1, max_size=6)
forms = st.sampled_from(list(FORMS))
TITLE = "# メモ\n\n"


def start(folder, blocks, form):
    for name in (".tasuki", "memory", "daily"):
        shutil.rmtree(folder.root / name, ignore_errors=True)
    folder.write(folder.memory, FORMS[form](TITLE + "".join(blocks)))
    return folder.files()


@settings(max_examples=50)
@given(blocks=memories, form=forms, data=st.data())
def test_an_edit_leaves_all_other_bytes_alone_and_undo_restores_the_rest(empty, blocks, form, data):
    before = start(empty, blocks, form)
    index = data.draw(st.integers(0, len(blocks) - 1))
    rows = empty.json("list", "--all")
    row = rows[index]
    assume([other["id"] for other in rows].count(row["id"]) == 1)
    choices = (
        [("done", "--note", "済"), ("snooze", "--until", "3d")] if row["status"] == "open" else [("reopen",)]
    )
    verb, *options = data.draw(st.sampled_from([*choices, ("promote", "--to", "daily")]))
    empty.ok(verb, row["id"], *options)
    encode, result = FORMS[form], empty.memory.read_bytes()
    assert result.startswith(encode(TITLE + "".join(blocks[:index]) + "## 2026"))
    assert result.endswith(encode("".join(blocks[index + 1 :]))[len(encode("")) :])
    assert result != before["memory/working-memory.md"]
    empty.ok("undo")
    assert empty.files() == before


@settings(max_examples=50)
@given(blocks=memories, form=forms)
def test_compaction_neither_loses_nor_doubles_an_entry(empty, blocks, form):
    before = start(empty, blocks, form)
    workspace = empty.workspace()

    def entries(paths):
        found = (e for path in paths for e in workspace.read(path).entries if e.shape == "record")
        return Counter(e.page.source.raw(e.start, e.start + len(e.text.rstrip())).data for e in found)

    everything = entries([empty.memory])
    assert everything.total() == len(blocks)
    empty.ok("compact")
    assert entries([empty.memory, *workspace.archive_files()]) == everything
    assert entries([empty.memory]).total() == sum("[完了" not in block.split("\n")[0] for block in blocks)
    empty.run("undo")
    assert empty.files() == before
