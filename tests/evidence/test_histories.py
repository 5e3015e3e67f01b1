"""Dating, choosing repositories, odd clones, the cache and the time budget."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from repositories import Repo, flag_of, kinds_of, memo
from samples import case
from tasuki.evidence import deadline, history, signals
from tasuki.evidence.gather import gather
from tasuki.evidence.signals import Signals

MEMORY = "memory/working-memory.md"


@pytest.fixture
def repo(empty):
    repo = Repo(empty.root)
    repo.commit("Start", {"old.py": "def old_helper():\n    pass\n", "keep.py": "1\n"})
    return repo


@pytest.fixture
def calls(monkeypatch):
    """The arguments of each run of git."""
    calls, run = [], deadline.run_git
    monkeypatch.setattr(
        deadline, "run_git", lambda *words, **how: calls.append(words[1:]) or run(*words, **how)
    )
    return calls


def only(folder, *arguments):
    (row,) = folder.json("evidence", *arguments)
    return row


def test_an_undated_item_is_dated_by_git(empty, repo):
    repo.commit("Add the price filter", {"filter.py": "1"})
    repo.commit("Plan", {"TODO.md": "- [ ] Add the price filter\n- [ ] Add the sales report\n"})
    work = repo.commit("Add the sales report", {"report.py": "1"})  # All within one second.
    empty.write("TODO.md", "- [ ] Add a sales report\n" + empty.read("TODO.md"))
    rows = empty.json("evidence", "--file", "TODO.md")
    assert [row["looks_done"] for row in rows] == [False, False, True]
    assert rows[2]["commits"][0]["hash"] == work
    assert [bool(row["unchecked"]) for row in rows] == [True, False, False]


@pytest.mark.parametrize(
    ("item", "kinds", "flag"),
    [
        ("Delete old.py", ["deleted"], "done"),
        ("old_helper を削除する", ["name_gone"], "done"),
        ("Merge PR #140", ["merged"], "done"),
        ("Write docs/rates.md", ["created"], None),
        ("Update the pages that mention old.py", [], None),
        ("Review keep.py", [], None),
        ("Rework the monthly rates", [], None),
    ],
)
def test_the_commit_that_adds_an_item_counts_only_for_what_it_plainly_did(empty, repo, item, kinds, flag):
    work = {"old.py": None, "keep.py": "2\n", "docs/rates.md": "A first draft.\n"}
    repo.on("07-01").commit("Rework the monthly rates (#140)", work | {"TODO.md": f"- [ ] {item}\n"})
    row = only(empty)
    assert (kinds_of(row), flag_of(row)) == (kinds, flag)


@pytest.mark.parametrize("action", ["Add the monthly sales report", "Write report.py"])
@pytest.mark.parametrize(("day", "is_done"), [("07-01", False), ("07-02", False), ("07-04", True)])
def test_an_entry_that_waited_days_for_its_commit_may_be_done_by_it(empty, repo, action, day, is_done):
    files = {MEMORY: memo("Monthly sales report", action, day="2026-07-01"), "report.py": "1"}
    repo.on(day).commit("Add the monthly sales report", files)
    assert only(empty)["looks_done"] == is_done


def test_one_search_tells_which_scripts_are_left(empty, repo, calls):
    names = ["build:old", "build:web", "make-old", "make-web"]
    scripts, targets = '{\n"build:old": "a",\n"build:web": "b"\n}\n', "make-old:\nmake-web:\n"
    repo.commit("Scripts", {"package.json": scripts, "Makefile": targets})
    empty.write(MEMORY, "".join(memo(name, f"delete `{name}`") for name in names))
    moved = {
        "web/package.json": '{"scripts": {"build:web" : "b"}}',
        "web/justfile": "make-web port: make-old\n",
    }
    repo.on("07-05").commit("Tidy", {"package.json": "{}\n", "Makefile": "all:\n"} | moved)
    assert [flag_of(row) for row in empty.json("evidence")] == ["done", None, "done", None]
    assert sum(call[0] == "grep" for call in calls) == 1


def test_a_commit_for_a_ticked_item_is_not_its_neighbours(empty, repo):
    items = "- [{}] Add the monthly sales report by region\n- [ ] Add a sales report export\n"
    repo.commit("Plan", {"TODO.md": items.format(" ")})
    repo.commit("Add the monthly sales report by region", {"report.py": "1", "TODO.md": items.format("x")})
    assert not only(empty, "--file", "TODO.md")["looks_done"]


def test_task_numbers_and_boxes_inside_a_task(empty, repo):
    boxes = "- [ ] T001 Lay out\n- [ ] T002 Wire up\n- [ ] T010 Polish\n  - [ ] Icons\n"
    tasks = f"# Plan\n\n### Task 1.1: Base\n\n{boxes}- **依存**: なし\n"
    repo.commit("Plan", {"TODO.md": tasks})
    repo.commit("feat: lay out and wire up (T001-T003)", {"a.py": "1"})
    rows = {row["title"]: row["looks_done"] for row in empty.json("evidence", "--file", "TODO.md")}
    assert rows["T001 Lay out"] and rows["T002 Wire up"] and not rows["T010 Polish"] and not rows["Icons"]


PLAN = (
    "Coupon table with its migration",
    "Gift cards",
    "Basket totals, rounded half up, in every currency",
    "Checkout page",
    "Receipt mail",
    "Refund endpoint",
    "Stock reservation",
    "Loyalty points",
)


@pytest.mark.parametrize("has_got_further", [True, False])
def test_a_loose_match_counts_only_where_the_list_has_got_further(empty, repo, has_got_further):
    repo.commit("Plan", {"TODO.md": "".join(f"- [ ] {item}\n" for item in PLAN)})
    repo.commit("Compute rounded basket totals on the server", {"a.py": "1"})
    for item in PLAN[3:7] if has_got_further else ():
        repo.commit(f"Add the {item.lower()}", {f"{len(item)}.py": item})
    done = [row["looks_done"] for row in empty.json("evidence", "--file", "TODO.md")]
    assert done == [False, False, *[has_got_further] * 5, False]


def test_a_line_of_a_long_message_is_enough(empty, repo):
    repo.commit("Plan", {"TODO.md": "- [ ] Round basket totals half up\n"})
    work = repo.commit("Friday's work\n\n- Checkout page\n- Round basket totals half up", {"a.py": "1"})
    repo.commit("Show basket totals", {"b.py": "1"})
    assert only(empty, "--file", "TODO.md")["commits"][0]["hash"] == work


def test_an_item_without_any_date(empty, repo):
    repo.commit("Add the sales report", {"old.py": None})
    empty.write("TODO.md", "- [ ] Add the sales report\n- [ ] Delete old.py\n- [ ] Write keep.py\n")
    report, removal, writing = empty.json("evidence", "--file", "TODO.md")
    assert not writing["facts"]
    assert not report["commits"] and "when it was" in report["unchecked"][0] and removal["looks_done"]


def test_work_on_the_day_of_writing(empty, repo):
    repo.on("07-01", "10:00").commit("Add the sales report", {"a.py": "1"})
    empty.write(MEMORY, memo("Sales report", "Add the sales report"))
    assert not only(empty)["looks_done"]
    repo.on("07-01", "11:00").commit(
        "Add the sales report, with notes", {"a.py": "2", MEMORY: empty.read(MEMORY)}
    )
    assert not only(empty)["looks_done"]
    work = repo.on("07-01", "15:00").commit("Add the sales report", {"a.py": "3"})
    assert only(empty)["looks_done"] and only(empty)["commits"][0]["hash"] == work


def test_an_entry_committed_late_keeps_its_date_until_its_action_is_rewritten(empty, repo):
    repo.on("07-05").commit("Add the sales report", {"a.py": "1"})
    repo.on("07-20").commit("Notes", {MEMORY: memo("Sales report", "Add it")})
    assert only(empty)["looks_done"]
    repo.on("07-21").commit("Notes", {MEMORY: memo("Sales report", "Add its totals")})
    assert not only(empty)["looks_done"]


def test_a_deletion_counts_from_when_it_is_merged(empty, repo):
    repo.on("06-20").branch("tidy", "Tidy", {"old.py": None})
    empty.write(MEMORY, memo("Old code", "delete old.py"))
    assert not only(empty)["facts"]
    repo.on("07-05").merge("tidy", "Bring it in")
    assert only(empty)["looks_done"]
    empty.write("old.py", "")
    assert not only(empty)["facts"]
    (empty.root / "old.py").unlink()
    assert only(empty)["looks_done"]


@pytest.mark.parametrize("way", ["merge", "named", "forward", "squash", "rebase", "title"])
def test_ways_to_merge_a_branch(empty, repo, way):
    repo.on("06-20").branch("feat/gift-wrap", "Wrap gifts", {"gift.py": "1"})
    empty.write(MEMORY, memo("あの件", "feat/gift-wrap をマージする"))
    assert not only(empty)["facts"]
    repo.on("07-05")
    if way == "forward":
        repo.git("checkout", "-q", "feat/gift-wrap")
        repo.commit("More", {"gift.py": "2"})
        assert not only(empty)["facts"]
        repo.git("checkout", "-q", "main")
        repo.git("merge", "-q", "feat/gift-wrap")
    elif way == "rebase":
        repo.commit("Other", {"keep.py": "2"})
        repo.git("cherry-pick", "feat/gift-wrap")
    elif way in ("squash", "title"):
        repo.squash("feat/gift-wrap", "Presents" if way == "squash" else "Feat/gift wrap (#9)")
    else:
        repo.merge("feat/gift-wrap", "Presents" if way == "merge" else "Merge branch 'feat/gift-wrap'")
    if way in ("named", "title"):
        repo.git("branch", "-D", "feat/gift-wrap")
    assert only(empty)["looks_done"] and kinds_of(only(empty)) == ["merged"]


def test_a_branch_that_goes_on_after_its_merge_is_not_finished(empty, repo):
    repo.on("07-02").branch("feat/x", "One", {"x.py": "1"})
    repo.on("07-03").merge("feat/x", "Merge branch 'feat/x'")
    repo.git("checkout", "-q", "feat/x")
    repo.on("07-04").commit("Two", {"x.py": "2"})
    empty.write(MEMORY, memo("あの件", "finish feat/x"))
    assert not only(empty)["facts"]


def test_a_detached_head_and_another_branch_see_what_main_has_merged(empty, repo):
    repo.on("07-05").commit("Presents (#9)", {"gift.py": "1"})
    empty.write(MEMORY, memo("あの件", "merge #9"))
    repo.git("checkout", "-q", "--detach", "HEAD~1")
    assert only(empty)["looks_done"] and not only(empty)["unchecked"]


def test_a_gate_is_unblocked_and_never_done(empty, repo):
    repo.on("11-10").commit("Presents (#9)", {"gift.py": "1"})
    empty.write(
        empty.ledger, case("贈答", "人間ゲート待ち", "PR #9 の承認待ち", "2026-11-05 09:00", "告知する")
    )
    row = only(empty)
    assert not row["looks_done"] and row["facts"][0]["effect"] == "unblocks"


def test_a_vault_looks_where_the_tag_says_or_else_everywhere(empty, home, tmp_path):
    shop, blog = Repo(tmp_path / "shop"), Repo(tmp_path / "blog")
    shop.commit("Start", {"old.py": "1", "both.py": "1"})
    blog.commit("Start", {"both.py": "1"})
    shop.on("07-05").commit("Tidy (#9)", {"old.py": None, "both.py": None})
    config = home / ".config/tasuki/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text("[vaults]\n" + "".join(f'"{one.root}" = "{empty.root}"\n' for one in (shop, blog)))
    asked = [
        ("[shop] 1", "merge #9"), ("[Blog] 2", "merge #9"), ("3", "delete old.py"), ("4", "edit both.py"),
        ("[shop] 5", "edit both.py"), ("[P1] 6", "delete old.py"),
    ]  # fmt: skip
    empty.write(MEMORY, "".join(memo(*one) for one in asked))
    expected = ["done", None, "done", None, "outdated", "done"]
    assert [flag_of(row) for row in empty.json("evidence")] == expected
    assert [flag_of(row) for row in empty.json("evidence", "-C", blog.root)] == expected
    blog.commit("Plan", {"TODO.md": "- [ ] 2026-07-01 delete old.py\n"})
    assert not only(empty, "-C", blog.root, "--file", blog.root / "TODO.md")["facts"]
    blog.root.rename(tmp_path / "away")
    gaps = [bool(row["unchecked"]) for row in empty.json("evidence", "-C", empty.root)]
    assert gaps == [False, True, True, True, False, True]


def test_a_bare_number_gives_no_verdict_where_it_may_be_another_repositorys(empty, home, tmp_path):
    shop, blog = Repo(tmp_path / "shop"), Repo(tmp_path / "blog")
    shop.commit("Start")
    blog.commit("Start")
    blog.commit("Long before the entries (#7)")
    shop.on("07-05").branch("feat/tax", "Round the invoice totals", {"src/tax.py": "1"})
    shop.merge("feat/tax", "Merge pull request #140 from team/feat/tax")
    shop.commit("Widen the mobile layout (#7)", {"page.css": "1"})
    shop.commit("Tidy\n\nCloses #8", {"page.css": "2"})
    config = home / ".config/tasuki/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text("[vaults]\n" + "".join(f'"{one.root}" = "{empty.root}"\n' for one in (shop, blog)))
    expected = {
        ("[mobile] あの件", "merge PR #140"): None,
        ("[mobile] その件", "PR #7 をマージする"): None,
        ("[mobile] 保留", "do not merge PR #140"): None,
        ("[mobile] 保存の件", "handle #8"): None,
        ("[mobile] Invoice of the month", "merge PR #140"): None,
        ("両方にある", "merge PR #7"): None,
        ("片方にある", "merge PR #140"): "done",
        ("[shop] この件", "merge PR #7"): "done",
        ("[shop] 保存の件", "handle #8"): "done",
        ("名前つき", "shop の PR #7 をマージする"): "done",
        ("リンクつき", "merge https://example.com/team/shop/pull/7"): "done",
        ("[billing] Invoice totals", "merge PR #140"): "done",
        ("[billing] パス", "merge PR #140", "src/tax.py を直した"): "done",
        ("[billing] 枝", "merge PR #140", "feat/tax で作業中"): "done",
    }
    empty.write(MEMORY, "".join(memo(*one) for one in expected))
    rows = empty.json("evidence")
    assert dict(zip(expected, map(flag_of, rows), strict=True)) == expected
    assert [(fact["text"], fact["effect"]) for fact in rows[0]["facts"]] == [
        ("shop PR #140 was merged on 2026-07-05", None)
    ]
    assert empty.json("evidence") == rows
    empty.write(empty.ledger, case("改訂", step="PR #7 を見る", updated="2026-07-01 09:00"))
    (check,) = empty.json("resume", "改訂")["checks"]
    assert (check["finding"], check["newer"]) == ("ambiguous", "unknown")


def test_notes(empty, repo):
    notes = {
        "memory/feedback_a.md": "Always call `old_helper` in old.py.\n",
        "memory/knowledge/b.md": "old.py は廃止した。\n",
        "memory/knowledge/c.md": "See keep.py and future.py.\n",
    }
    repo.commit("Notes", notes)
    repo.on("07-05").commit("Tidy", {"old.py": None, "keep.py": "2"})
    repo.on("07-06").commit("Notes", {"memory/knowledge/d.md": "The bug was in old.py.\n"})
    rows = {row["file"]: row for row in empty.json("evidence")}
    assert {name: flag_of(row) for name, row in rows.items()} == {
        "memory/feedback_a.md": "outdated", "memory/knowledge/b.md": None,
    }  # fmt: skip
    lesson = rows["memory/feedback_a.md"]
    assert sorted(kinds_of(lesson)) == ["deleted", "name_gone"] and only(empty, lesson["id"]) == lesson


def test_without_git(empty, home):
    empty.write(MEMORY, memo("あの件"))
    assert "not in a git repository" in only(empty)["unchecked"][0]
    assert "not fully checked" in empty.ok("evidence").out
    Repo(empty.root)
    assert only(empty)["unchecked"] == [] and "nothing found" in empty.ok("evidence", "あの件").out
    (home / "bin/git").unlink()
    assert "git" in only(empty)["unchecked"][0]


@pytest.fixture
def origin(tmp_path):
    origin = Repo(tmp_path / "origin")
    files = {"old.py": "def old_helper():\n    pass\n", "a.py": "a\n" * 30}
    origin.commit("Start", files | {MEMORY: memo("A", "delete old.py") + memo("B", "call old_helper()")})
    origin.on("07-05").commit("Tidy", {"old.py": None, "a.py": None, "b.py": "a\n" * 29})
    origin.on("07-06").commit("More", {"c.py": "1"})
    origin.git("config", "uploadpack.allowFilter", "true")
    return origin


def test_a_shallow_clone(empty, origin):
    empty.git("clone", "-q", "--depth=1", f"file://{origin.root}", ".")
    assert all(not row["facts"] and "shallow" in row["unchecked"][0] for row in empty.json("evidence"))
    empty.git("fetch", "-q", "--unshallow")
    assert [(flag_of(row), row["unchecked"]) for row in empty.json("evidence")] == [
        ("done", []),
        ("outdated", []),
    ]


def test_a_partial_clone_is_not_filled_in(empty, origin):
    empty.git("clone", "-q", "--filter=blob:none", f"file://{origin.root}", ".")
    packs = sorted((empty.root / ".git/objects/pack").iterdir())
    removal, function = empty.json("evidence")
    assert removal["looks_done"] and not removal["unchecked"]
    assert not function["facts"] and "lacks" in function["unchecked"][0]
    assert sorted((empty.root / ".git/objects/pack").iterdir()) == packs
    empty.git("log", "-p")  # The person's own git fetches what is missing.
    assert empty.json("evidence")[1]["outdated"]


def test_a_missing_tree(empty, origin):
    empty.git("clone", "-q", "--no-hardlinks", str(origin.root), ".")
    tree = empty.git("rev-parse", "HEAD~2^{tree}").strip()
    (empty.root / ".git/objects" / tree[:2] / tree[2:]).unlink()
    assert all("lacks" in row["unchecked"][0] for row in empty.json("evidence"))


def test_a_history_that_is_too_long(empty, repo, monkeypatch):
    monkeypatch.setattr(history, "MOST_COMMITS", 2)
    for day in ("07-02", "07-03", "07-10"):
        repo.on(day).commit("More")
    empty.write(MEMORY, memo("Old") + memo("New", day="2026-07-05"))
    assert [bool(row["unchecked"]) for row in empty.json("evidence")] == [True, False]


def test_a_new_commit_costs_only_that_commit(empty, repo, calls):
    old = [repo.on("07-05").commit("More", {"keep.py": str(number)}) for number in range(3)]
    empty.write(MEMORY, memo("あの件", "remove old_helper"))
    cold = empty.json("evidence")
    calls.clear()
    assert empty.json("evidence") == cold and [call[0] for call in calls] == ["show-ref"]
    new = repo.commit("Tidy", {"old.py": ""})
    assert only(empty)["looks_done"]
    read = {word for call in calls if "--no-walk=unsorted" in call for word in call}
    assert new in read and read.isdisjoint(old)


@pytest.mark.parametrize(
    ("definition", "is_one"),
    [
        ("export async function loadRates(day) {", True),
        ("  const loadRates = async () => {", True),
        ("func (s *Shop) loadRates() error {", True),
        ("pub(crate) fn loadRates() {", True),
        ("    private List<Rate> loadRates(int day) {", True),
        ("  async loadRates(day: Date): Promise<Rate[]> {\r", True),
        ("loadRates() {", True),
        ("import { loadRates } from 'rates'", False),
        ("  return loadRates(day);", False),
    ],
)
def test_what_was_a_function(empty, repo, definition, is_one):
    repo.commit("More", {"rates.src": f"{definition}\n}}\n"})
    repo.on("07-05").commit("Tidy", {"rates.src": "// loadRates used to be here\n}\n"})
    empty.write(MEMORY, memo("あの件", "loadRates() を速くする"))
    assert only(empty)["outdated"] == is_one
    repo.commit("Other", {"keep.py": "2"})
    assert only(empty)["outdated"] == is_one
    repo.commit("Bring it back", {"new.src": f"{definition}\n}}\n"})
    assert not only(empty)["facts"]


@pytest.mark.parametrize("damage", [b"", b"[1", b"\0" * 5000, None])
def test_a_damaged_cache(empty, repo, home, damage):
    repo.on("07-05").commit("Tidy", {"old.py": None})
    empty.write(MEMORY, memo("あの件", "delete old.py"))
    rows = empty.json("evidence")
    for path in (home / ".cache/tasuki/evidence").iterdir():
        path.unlink()
        path.mkdir() if damage is None else path.write_bytes(damage)
    assert empty.json("evidence") == rows


def test_messages_are_masked_and_the_cache_holds_no_secret(empty, repo, home):
    token = "ghp_" + "aB3dE6gH9" * 4
    repo.commit("Start", {"old.py": f"{token} = 1\n", MEMORY: memo("あの件", f"delete old.py, {token}")})
    repo.on("07-05").commit(f"Drop {token} \x1b[2J\u202e\n\npassword=hunterTwoHunter9", {"old.py": None})
    before = empty.files()
    shown = empty.ok("evidence").out + empty.ok("evidence", "--json").out
    assert "Drop" in shown and not any(part in shown for part in (token, "\x1b", "\u202e", "\\u001b"))
    kept = b"".join(
        path.read_bytes() for path in home.rglob("*") if ".cache" in path.parts and path.is_file()
    )
    assert b"Drop" in kept and b"aB3d" not in kept and b"hunter" not in kept.lower()
    assert empty.files() == before


def test_a_time_budget(empty, repo, monkeypatch):
    repo.on("07-05").commit("Tidy", {"old.py": None})
    workspace = empty.workspace()
    document = workspace.read(empty.write(MEMORY, memo("あの件", "delete old.py")))
    (late,) = gather(workspace, [document], (), deadline.Deadline(0)).entries.values()
    assert [gap.cause for gap in late.unchecked] == ["out_of_time"] and not late.looks_done
    limits, run = [], deadline.run_git
    monkeypatch.setattr(
        deadline, "run_git", lambda *words, **how: limits.append(how["timeout"]) or run(*words, **how)
    )
    (found,) = gather(workspace, [document], (), deadline.Deadline(50)).entries.values()
    assert found.looks_done and max(limits) <= 50
    repo.commit("More")
    (earlier,) = gather(workspace, [document], (), deadline.Deadline(0)).entries.values()
    assert earlier.facts == found.facts and earlier.unchecked == late.unchecked
    edited = workspace.read(empty.write(MEMORY, memo("別の件", "keep old.py") + document.text))
    new, same = gather(workspace, [edited], (), deadline.Deadline(0)).entries.values()
    assert new == late and same == earlier


def test_threads_at_once(empty, repo):
    repo.on("07-05").commit("Tidy", {"old.py": None})
    workspace = empty.workspace()
    document = workspace.read(empty.write(MEMORY, memo("あの件", "delete old.py")))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: gather(workspace, [document]), range(4)))
    assert (
        all(result == results[0] for result in results) and results[0].entries[document.entries[0]].looks_done
    )


def test_resume_checks_branches_pull_requests_and_names(empty, repo):
    repo.on("10-01").commit("Earlier (#7)", {"e.py": "1"})
    repo.on("11-02").branch("feat/open", "Sketch", {"x.py": "1"})
    repo.on("11-10").commit("Tidy (#9)", {"old.py": None})
    step = "PR #7 と PR #9 と PR #90 と feat/open と old.py の old_helper() を見る。手順 #3"
    empty.write(empty.ledger, case("改訂", step=step, updated="2026-11-05 09:00"))
    checks = {check["path"]: check for check in empty.json("resume", "改訂")["checks"]}
    assert {name: (check["finding"], check["newer"]) for name, check in checks.items()} == {
        "#7": ("already_merged", "ledger"), "#9": ("merged", "world"), "#90": ("unmerged", "unknown"),
        "feat/open": ("unmerged", "unknown"), "old.py": ("missing", "world"),
        "old_helper": ("name_gone", "world"),
    }  # fmt: skip
    assert "deleted on 2026-11-10" in checks["old.py"]["reason"]


def test_resume_does_not_list_an_unignored_folder(empty, repo):
    from tasuki.system.repository import Repository

    for name in ("node_modules/a/index.js", "node_modules/b/index.js", "out/deep/report.md"):
        empty.write(name, "")
    empty.write(empty.ledger, case("改訂", step="out/deep/report.md を見る"))
    assert empty.json("resume", "改訂")["checks"][0]["finding"] == "uncommitted"
    assert Repository(empty.root).uncommitted(whole_folders=True) == ["06-todo/", "node_modules/", "out/"]


def long_history(repo, count):
    stream = "".join(
        f"commit refs/heads/main\ncommitter t <t@example.invalid> {1783200000 + number} +0900\n"
        f"data <<.\nAdd {WORDS[number % 7]} {WORDS[number % 5]} {WORDS[number % 11]}\n.\n"
        + ("" if number else "from refs/heads/main^0\n")
        for number in range(count)
    )
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.root, input=stream.encode(), check=True)


WORDS = "basket coupon invoice refund search banner ledger parcel receipt wallet quota".split()  # noqa: SIM905


@pytest.fixture
def scored(monkeypatch):
    """A mark for each pair of an entry and a commit that is scored."""
    pairs = []
    monkeypatch.setattr(signals, "Signals", lambda *values: pairs.append(1) or Signals(*values))
    return pairs


def test_a_new_commit_is_all_that_is_scored_and_gives_what_a_fresh_start_does(empty, repo, scored, home):
    long_history(repo, 300)
    empty.write(MEMORY, "".join(memo(f"{word} {other}", "continue") for word, other in pairwise(WORDS)))
    empty.json("evidence")
    at_first, later = len(scored), []
    for number in range(4):
        scored.clear()
        repo.on("07-20").commit(f"Polish the wallet quota, part {number + 2}")
        kept = empty.json("evidence")
        later.append(len(scored))
    assert min(later) < at_first / 10
    shutil.rmtree(home / ".cache/tasuki/evidence")
    assert empty.json("evidence") == kept


def test_short_runs_add_up_to_the_whole_answer(empty, repo, monkeypatch, home):
    repo.on("07-05").commit("Tidy", {"old.py": None})
    workspace = empty.workspace()
    document = workspace.read(
        empty.write(MEMORY, "".join(memo(f"件 {n}", "delete old.py") for n in range(40)))
    )
    whole = gather(workspace, [document]).entries
    shutil.rmtree(home / ".cache/tasuki/evidence")
    ticks, checked = count(), []
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: next(ticks) * 100))
    for _ in range(8):
        found = gather(workspace, [document], (), deadline.Deadline(6500)).entries
        checked.append(sum(not one.unchecked for one in found.values()))
    assert checked[0] == 0 and len(set(checked)) > 2 and checked == sorted(checked) and found == whole
