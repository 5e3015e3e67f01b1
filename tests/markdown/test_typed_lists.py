"""Lists numbered as Japanese is typed, and work under a heading that is ticked. All text is invented."""

from datetime import date
from pathlib import Path

import pytest

from tasuki.markdown.document import Document
from tasuki.markdown.new_tasks import add_task
from tasuki.markdown.source import Source
from tasuki.markdown.status_edits import mark_done

NUMBERS = [
    "①|②|③", "① |② |③ ", "１．|２．|３．", "(1) |(2) |(3) ", "（１）|（２）|（３）", "1.|2.|3.",
    "8、|9、|10、", "1）|2）|3）", "⑲|⑳|(21)", "・|・|・",
]  # fmt: skip


def read(text, name="notes.md"):
    return Document(Path(name), Source.decode(name, text.encode()))


def tasks(text, name="notes.md"):
    entries = [entry for entry in read(text, name).entries if entry.status != "none"]
    return [("x " if entry.status == "done" else "") + entry.title for entry in entries]


def edited(document, splices):
    return document.source.apply(splices).decode()


def finished(text, title):
    document = read(text)
    [entry] = [entry for entry in document.entries if entry.title == title]
    return edited(document, mark_done(document, entry, date(2027, 1, 4)))


@pytest.mark.parametrize("numbers", NUMBERS)
@pytest.mark.parametrize("heading", ["## 次にやること", "## 船体\n**残り:**"])
def test_each_numbered_line_is_a_task_that_can_be_finished_and_followed(numbers, heading):
    first, second, third = numbers.split("|")
    text = f"# 舟\n{heading}\n{first}帆を縫う\n{second}櫂を削る\n"
    assert tasks(text) == ["帆を縫う", "櫂を削る"]
    assert tasks(finished(text, "帆を縫う")) == ["x 帆を縫う", "櫂を削る"]
    assert edited(read(text), add_task(read(text), "錨を買う", {}, "ja")) == f"{text}{third}錨を買う\n"
    for title in ("5本の綱", "のりを炊く", "oil"):
        assert tasks(edited(read(text), add_task(read(text), title, {}, "ja")))[2:] == [title]


@pytest.mark.parametrize(
    "line", ["①の結果は良好", "①と②は同じ", "１．５倍になった", "1.5 m", "(1)は不要", "1、2日かかる"]
)
def test_a_sentence_that_starts_with_a_number_is_no_item(line):
    assert tasks(f"# 舟\n## 残タスク\n- 帆を縫う\n\n{line}\n") == ["帆を縫う"]


def test_numbered_lines_right_below_a_bullet_or_a_field_stay_in_it():
    assert tasks("# 舟\n## 残タスク\n- 帆を縫う\n①布を買う\n②裁つ\n") == ["帆を縫う"]
    [entry] = read(
        "## 2027-01-04 - 帆\n- 種別: 未完了タスク\n- 次アクション: 順に\n①布を買う\n②裁つ\n"
    ).entries
    assert entry.fields["next"] == "順に\n①布を買う\n②裁つ"


def test_a_numbered_name_of_a_list_is_its_label():
    assert tasks("# 舟\n## 報告\n① 残タスク\n- 帆を縫う\n\n② 完了\n- 櫂を削る\n") == ["帆を縫う"]


@pytest.mark.parametrize(
    "heading", ["✅ Hull", "Hull ✅", "船体（完了）", "完了: 船体", "完了", "✅ 2027-01-02 Hull"]
)
@pytest.mark.parametrize("level", ["##", "###"])
def test_next_steps_outlive_a_ticked_heading(level, heading):
    text = f"# Boat\n{level} {heading}\nPlanked.\n\n**Next steps:**\n- caulk\n- paint\n"
    assert tasks(text) == ["caulk", "paint"]
    assert tasks(finished(finished(text, "caulk"), "paint")) == ["x caulk", "x paint"]


def test_so_do_open_rows():
    text = "# Boat\n## ✅ Progress\n| Part | Status |\n|---|---|\n| Hull | Done |\n| Mast | Todo |\n"
    assert tasks(text) == ["x Hull", "Mast"]


def test_done_on_a_task_covers_its_next_steps_even_in_a_file_of_ticks():
    text = "# Boat\n## ✅ Keel\nLaid.\n## Hull [WIP]\nNext steps:\n- caulk\n"
    assert tasks(finished(text, "Hull")) == ["x Keel", "x Hull"]


@pytest.mark.parametrize("mark", ["[done]", "✅"])
@pytest.mark.parametrize("hull", ["## Hull [WIP]", "## Hull\n- Status: in progress"])
def test_a_heading_finished_after_its_sub_headings_stays_an_entry(hull, mark):
    text = f"# Boat\n## Keel {mark}\nLaid.\n{hull}\n### Plank {mark}\nOak.\n### Caulk {mark}\nTar.\n"
    assert tasks(text) == ["x Keel", "Hull"]
    assert tasks(finished(text, "Hull")) == ["x Keel", "x Hull"]


@pytest.mark.parametrize(
    "body",
    ["<details><summary>Remaining</summary>\n\n- caulk\n\n</details>",
     "<details>\n<summary><b>Next steps</b></summary>\n\n- caulk\n</details>"],
)  # fmt: skip
def test_the_summary_of_a_folded_block_is_a_label(body):
    assert tasks(f"# Boat\n## Hull\n{body}\n\n- oak\n") == ["caulk"]


def test_a_todo_may_name_its_owner():
    assert tasks("# Boat\n## Hull\n- oak\n- TODO(yard): caulk\n") == ["TODO(yard): caulk"]


@pytest.mark.parametrize(
    ("name", "found"), [("TODO-rigging.md", ["Mast"]), ("TODO_APP_DESIGN.md", []), ("TODO_ARCHIVE_05.md", [])]
)
def test_a_file_named_todo_and_a_subject_is_work(name, found):
    assert tasks("# Rigging\n## Aloft\n- Mast\n## Notes\n- spruce\n", name) == found


def test_a_templates_hint_is_no_task():
    assert tasks("# Log\n## Template\n### Next steps\n_Say what comes next_\n") == []


def test_a_callout_is_not_under_the_bullet_before_it():
    *_, box = read("# Boat\n## Todo\n1. caulk\n\n> [!todo]\n> - [x] paint\n").entries
    assert (box.title, box.headings) == ("paint", ("Todo",))


@pytest.mark.parametrize(
    "line", ["TODO: mend the sail", "**FIXME:** the oar", "残タスク：帆を縫う", "> 宿題: 櫂"]
)
def test_a_line_that_starts_like_a_task_needs_no_bullet(line):
    text = f"# 舟\n\n浜に上げた。\n{line}\n\n潮は夕方に満ちる。\n"
    (title,) = tasks(text)
    assert title == line.replace("**", "").lstrip("> ")
    assert tasks(finished(text, title)) == [f"x {title}"]
    assert add_task(read(text), "錨を買う", {}, "ja") is None  # It gets a list of its own.


@pytest.mark.parametrize(
    "line",
    [
        "残作業: なし",
        "TODO: (add as needed)",
        "やり残し: 3件",
        "Remaining: 39-61 hours",
        "See TODO: it is long",
    ],
)
def test_a_line_that_only_looks_so_is_no_task(line):
    assert tasks(f"# 舟\n\n浜に上げた。\n\n{line}\n") == []


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_new_task_joins_the_list_and_not_the_line_below_it(gap):
    document = read(f"# Boat\n\n- [ ] caulk\n{gap}TODO: mend the sail\n")
    after = document.after(add_task(document, "paint", {}, "en"))
    assert after.text == "# Boat\n\n- [ ] caulk\n- [ ] paint\n\nTODO: mend the sail\n"
