"""The same files, at the same moment, give the same answer in any time zone."""

import time
from datetime import datetime

import pytest

from tasuki.git_merge.lines import merge_lines
from tasuki.ledger.holders import hold
from tasuki.markdown.dates import home_zone, parse_when, stamp_like

ZONES = ["JST-9", "UTC0", "PST8", "XXX-14", "IST-5:30"]
ID = "20261109_pricing"


def case(updated):
    fields = (
        f"Status: In progress\nNext step: check docs/a.md\nHuman gate: (not reached)\nUpdated: {updated}\n"
    )
    return f"## {ID}\n{fields}"


@pytest.fixture
def everywhere(monkeypatch):
    """Asks in each zone, and gives the one answer."""

    def ask(question):
        answers = []
        for zone in ZONES:
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            answers.append(question())
        assert answers == [answers[0]] * len(ZONES)
        return answers[0]

    return ask


@pytest.mark.parametrize(
    ("updated", "commits", "finding"),
    [
        ("2026-11-09 10:00", ["2026-11-09T12:00:00+09:00"], "committed"),
        ("2026-11-09 10:00", ["2026-11-09T09:00:00+09:00"], "unchanged"),
        ("2026-11-09 10:00", ["2026-11-09T09:00:00-08:00"], "unchanged"),
        ("2026-11-09 10:00", ["2026-11-09T10:00:30+09:00"], "unchanged"),
        # From a container, which does not tell where the stamp was written.
        ("2026-11-09 10:00", ["2026-11-09T03:00:00+00:00"], "undated"),
        ("2026-11-09 10:00", ["2026-11-08T03:00:00+09:00", "2026-11-09T03:00:00+00:00"], "undated"),
        ("2026-11-09 10:00", ["2026-11-10T03:00:00+00:00"], "committed"),
        ("2026-11-09 10:00", ["2026-11-08T03:00:00+00:00"], "unchanged"),
        ("2026-11-09 10:00 JST", ["2026-11-09T03:00:00+00:00"], "committed"),
        ("2026-11-09 10:00 UTC", ["2026-11-09T12:00:00+09:00"], "unchanged"),
        ("2026-11-09", ["2026-11-09T01:00:00+09:00"], "undated"),
        ("2026-11-09", ["2026-11-10T01:00:00+09:00"], "committed"),
    ],
)
def test_a_stamp_against_commits(empty, monkeypatch, everywhere, updated, commits, finding):
    empty.git("init", "-q")
    for moment in commits:
        monkeypatch.setenv("GIT_COMMITTER_DATE", moment)
        empty.write("docs/a.md", moment)
        empty.git("add", "docs")
        empty.git("commit", "-qm", "work")
    empty.write(empty.ledger, case(updated))
    (check,) = everywhere(lambda: empty.json("resume", ID)["checks"])
    assert check["finding"] == finding


@pytest.mark.parametrize(
    ("updated", "interrupted"),
    [("2026-11-09 11:00", True), ("2026-11-10 11:00", False), ("2026-11-09 13:00 JST", False)],
)
def test_a_stamp_against_the_session_that_held_the_case(empty, monkeypatch, everywhere, updated, interrupted):
    empty.write(empty.ledger, case(updated))
    monkeypatch.setenv("TASUKI_NOW", "2026-11-09T12:00+09:00")
    hold(empty.workspace(), ID, "claude", "gone")
    monkeypatch.setenv("TASUKI_NOW", "2026-11-10T18:00+09:00")
    assert everywhere(lambda: "interrupted" in empty.json("case", "list")[0]["flags"]) == interrupted


def test_days_are_counted_in_the_zone_of_the_files_stamps(empty, monkeypatch, everywhere):
    monkeypatch.setenv("TASUKI_NOW", "2026-11-11T08:00+09:00")
    empty.write(
        empty.ledger, case("2026-11-09 23:00 JST") + "\n" + case("2026-11-09 16:00 UTC").replace(ID, ID + "2")
    )
    entries = "## 2026-11-01 08:00 JST - a\n- Next action: by 11/10\n\n"
    entries += "## 2026-10-27 08:00 - b\n- Next action: ask\n"
    empty.write(empty.memory, entries)
    assert [row["flags"] for row in everywhere(lambda: empty.json("case", "list"))] == [["stalled"], []]
    assert [row["flags"][0] for row in everywhere(lambda: empty.json("list"))] == ["overdue", "stale"]


@pytest.mark.parametrize("model", [None, "2026-11-01 08:00", "2026/11/01 08:00 JST", "2026-11-01T08:00:00"])
def test_a_time_that_tasuki_writes_means_one_moment(everywhere, model):
    moment = datetime.fromisoformat("2026-11-09T15:40+09:00")
    for stamp in (stamp_like(model, moment), stamp_like(model, moment.astimezone())):
        assert everywhere(lambda stamp=stamp: parse_when(stamp).instant) == moment
    assert everywhere(lambda: parse_when(stamp_like(model, moment.astimezone())).instant) == moment


def test_an_update_adds_the_zone_to_a_stamp_that_had_none(empty, monkeypatch):
    monkeypatch.setenv("TASUKI_NOW", "2026-11-10T18:00+09:00")
    empty.write(empty.ledger, case("2026-11-09 10:00"))
    empty.ok("case", "next", ID, "go on")
    assert empty.read(empty.ledger).endswith("Updated: 2026-11-10 18:00 JST\n")


def test_a_range_of_hours_and_a_pasted_log_name_no_zone():
    assert home_zone("## 2026-11-09 10:00-11:00 meeting\n2026-11-09T10:00:00-08:00 timeout\n") is None
    assert home_zone("## 2026-11-09 15:40-05:00 a\n").utcoffset(None).total_seconds() == -5 * 3600


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
def test_a_pasted_space_does_not_hide_the_time_or_the_zone(everywhere, space):
    stamp = "2026-11-09 15:40 JST".replace(" ", space)
    assert everywhere(lambda: parse_when(stamp).instant) == datetime.fromisoformat("2026-11-09T15:40+09:00")


def test_a_merge_keeps_the_later_of_a_stamp_with_a_zone_and_one_without(everywhere):
    base, ours, theirs = map(case, ["2026-11-09 09:00", "2026-11-09 10:00", "2026-11-09 12:00 JST"])
    assert everywhere(lambda: merge_lines(base, ours, theirs)) == theirs


def test_json_never_says_that_a_time_without_a_zone_is_utc(empty, everywhere, monkeypatch):
    def updated():
        return empty.json("case", "list")[0]["updated"]

    empty.write(empty.ledger, case("2026-11-16 09:00 JST"))
    assert everywhere(updated) == "2026-11-16T09:00:00+09:00"
    empty.write(empty.ledger, case("2026-11-16 09:00"))
    assert everywhere(lambda: updated()[:19]) == "2026-11-16T09:00:00"
    monkeypatch.setenv("TZ", "UTC0")
    time.tzset()
    assert not updated().endswith("+00:00")
