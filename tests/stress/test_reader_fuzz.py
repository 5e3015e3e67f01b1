"""The Markdown reader and the secret guard on text that was made to hurt them."""

import random
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trials import LONG, report, size

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.markdown.document import Document
from tasuki.markdown.source import Source
from tasuki.store.plan import make_plan
from tasuki.workflows.entries.compact import plan_compact
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.entries.marking import plan_done, plan_reopen, plan_snooze

ATOMS = [
    " ", "\t", "\u3000", "\n", "\r", "#", "# ", "## ", "### ", "- ", "1. ", "> ", "*", "**", "`", "```",
    "~~", "~~~", "[", "]", "[ ] ", "[x] ", "(", ")", "（", "【", "<!--", "-->", "---", "<<<<<<< ",
    ">>>>>>> ", "|", ":", ": ", "：", "\\", "&#9999;", "&#55296;", "a", "あ", "1", "²", "１", "/", "-", ".",
    "_", "@", "✅", "2026-11-09", "9999-12-31", "0001-01-01", "2026/2/30", "11/9", "11月9日", "20261109_",
    " 25:61", " 09:00", "+09:00", "+99:00", " JST", "明日", " 以降", " まで", "by ", "完了",
    "[完了 2026-11-09]", "未完了", "Next steps", "状態: ", "Status: ", "種別: ", "次アクション: ",
    "再確認: ", "人間ゲート: ", "人間ゲート待ち", "先方回答待ち", "最終更新: ", "name: ", "\u2028", "\x0c",
    "\x85", "\ufeff", "sk-", "eyJ", "://", "Bearer ", "password=", "token: ", "-----BEGIN PRIVATE KEY-----",
    "xoxb-", "hooks.slack.com/services/T", "⬜", "🔄 ", "\xa0", "[pending] ", "[?] ", "📅 ", "なし", "none ",
    "next ", "次の", "TODO:", "| a ", "| a | todo |", "- a:", "  - ", "**TODO**", "the ",
]  # fmt: skip
STARTS = [
    "", "## ", "## 2026-11-09 ", "### ", "- ", "- [ ] ", "  - ", "## Next steps\n- ",
    "## 2026-11-09 x\n- 次アクション: ", "## 2026-11-09 x\n- 種別: ", "## x\nStatus: ",
    "## 20261109_x\n状態: 人間ゲート待ち\n人間ゲート: ", "最終更新: ", "---\na: ",
    "> - [ ] ", "TODO:\n- ", "| Task | Status |\n|-|-|\n| ", "## TODO\n### ", "⬜ ", "## TODO\n",
]  # fmt: skip
lines = st.builds(
    str.__add__, st.sampled_from(STARTS), st.lists(st.sampled_from(ATOMS), max_size=6).map("".join)
)
texts = st.lists(lines, max_size=8).map("\n".join)


def read_everything(text, flag_context, role="memory"):
    document = Document(Path("x.md"), Source.decode("x.md", text.encode()), role)
    for entry in document.entries:
        flags_of(entry, flag_context)
    mask(document.text)
    return document, document.problems


@settings(max_examples=size(200, 10_000))
@given(text=texts, role=st.sampled_from(["memory", "ledger", "other"]))
def test_any_text_is_read_into_entries_that_do_not_overlap(empty, text, role):
    document, problems = read_everything(text, empty.workspace().flag_context(), role)
    # A section holds the items in it, and a finished entry the boxes that are still open.
    entries = [entry for entry in document.entries if entry.shape != "section" and not entry.is_step]
    for step in (entry for entry in document.entries if entry.is_step):
        assert any(entry.start <= step.start and step.end <= entry.end for entry in entries)
    edges = [0, *(edge for entry in entries for edge in (entry.start, entry.end)), len(document.text)]
    assert edges == sorted(edges)
    assert all(problem.line <= document.text.count("\n") + 1 for problem in problems)


@settings(max_examples=size(400, 20_000))
@given(
    st.lists(lines, max_size=12),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 30), texts), max_size=3),
)
def test_a_version_reads_the_same_whatever_came_before_it(start, edits):
    def read(text, previous=None):
        document = Document(Path("x.md"), Source.decode("x.md", text.encode()), "memory", previous)
        entries = [(e.id, e.start, e.end, e.status, e.head, e.fields) for e in document.entries]
        return document, (entries, document.page.secrets)

    text = "\n".join(start)
    document, _ = read(text)
    for at, length, new in edits:
        at %= len(text) + 1
        text = text[:at] + new + text[at + length :]
        document, reading = read(text, document)
        assert reading == read(text)[1]


@settings(max_examples=size(100, 3000))
@given(text=texts)
def test_any_entry_can_be_acted_on_or_is_refused_and_the_plan_reverses_exactly(empty, text):
    empty.write(empty.memory, text)
    workspace = empty.workspace()
    today = workspace.flag_context().today
    for entry in workspace.read(empty.memory).entries:
        for planner in (
            plan_done,
            plan_reopen,
            plan_compact,
            lambda draft, refs: plan_snooze(draft, refs, today),
        ):
            with suppress(Refusal):
                plan = make_plan(
                    workspace, lambda draft, planner=planner, ref=entry.ref: planner(draft, [ref])
                )
                for change, base, _ in plan.steps:
                    assert change.inverse().apply(change.apply(base)) == (base or b"")


@settings(max_examples=size(100, 3000))
@given(bom=st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), data=st.binary(max_size=30))
def test_any_bytes_are_refused_or_map_back_exactly(bom, data):
    with suppress(Refusal):
        source = Source.decode("x.md", bom + data)
        assert source.bom + source.raw(0, len(source.text)).data == bom + data


@pytest.mark.skipif(not LONG, reason="it measures time")
def test_time_is_linear_in_the_length_of_hostile_text(empty):
    flag_context = empty.workspace().flag_context()

    def seconds(text, tries):
        times = []
        for _ in range(tries):
            started = time.process_time()
            read_everything(text, flag_context)
            times.append(time.process_time() - started)
        return min(times)

    shapes = [(start, atom) for start in STARTS for atom in ATOMS]
    shapes += [("", f"{start}{atom}\n") for start in STARTS for atom in ("", "x", "```", "<!--", "[x] x")]
    shapes += [
        (start, f"\n{atom}")
        for start in ("", "## TODO", "|Task|Status|\n|-|-|", "- [ ] x", "## 2026-11-09 x\n- 背景: y")
        for atom in ATOMS
    ]
    chance = random.Random(4)
    shapes += [(chance.choice(STARTS), "".join(chance.choices(ATOMS, k=2))) for _ in range(1500)]
    slow = []
    for start, unit in shapes:
        short, long = (f"{start}{unit * (length // len(unit))}x\n" for length in (15_000, 60_000))
        # Four times the text: a linear reader takes four times as long, a quadratic one sixteen.
        if seconds(long, 1) > 0.02 and (taken := seconds(long, 2)) > 9 * seconds(short, 3):
            slow.append((start, unit, round(taken, 2)))
    report(f"hostile text: {len(slow)} of {len(shapes)} shapes are worse than linear: {slow}")
    assert not slow
