"""What a newcomer would misread on the desk and in the review."""

import pytest

from client_records import codex_runs
from driver import desk
from repositories import Repo, memo
from samples import case, entry
from tasuki.desk_state.evidence_tracker import EvidenceTracker
from tasuki.desk_state.running import RunningSessions
from tasuki.system import tmux
from tasuki.ui.review.rows import choices_of, row_choices
from tasuki.workflows.review.model import review
from tasuki.workflows.workspaces import Workspaces
from transcripts import Agents
from worktrees import LEDGER, repository, worktree


def without_old_tax(folder):
    repo = Repo(folder.root)
    repo.commit("Start", {"src/old_tax.py": "1"})
    repo.on("07-08").commit("Drop it", {"src/old_tax.py": None})


async def test_a_typed_digit_matches_a_filters_name_and_not_its_count(empty):
    empty.write(empty.memory, entry("[shop] a") + entry("[shop] b") + entry("[web2] c"))
    async with desk(empty.workspace()) as ui:
        await ui.press("f", "2")
        assert [choice.label for choice in ui.app.screen.menu.choices] == ["web2"]


async def test_the_footer_draws_arrows_and_offers_options_only_where_there_are_several(empty):
    empty.write("TODO.md", "- [ ] Ship\n")
    empty.write(empty.memory, entry("題"))
    async with desk(empty.workspace()) as ui:
        await ui.press("n")
        assert ui.shows("press ↓") and not ui.shows("options")
        await ui.press("escape")
        await ui.until("TODO.md")
        await ui.press("j")
        assert ui.shows("⇢ unfold")


async def test_the_evidence_key_does_not_wait_for_the_desk_to_gather(empty, monkeypatch):
    monkeypatch.setattr(EvidenceTracker, "follow", lambda *_: None)
    without_old_tax(empty)
    empty.write(empty.memory, memo("旧税", "`src/old_tax.py` を削除する"))
    async with desk(empty.workspace()) as ui:
        await ui.press("v")
        assert ui.shows("Evidence: 旧税") and ui.shows("old_tax.py deleted")


async def test_a_case_whose_step_looks_done_invites_the_next_step(empty):
    without_old_tax(empty)
    empty.write(empty.ledger, case("税", updated="2026-07-01 09:00", step="`src/old_tax.py` を削除する"))
    async with desk(empty.workspace()) as ui:
        await ui.press("t")
        assert ui.shows("Only this step") and ui.shows("n next d done")


async def test_a_worktrees_case_stands_in_the_ledger(empty):
    other = worktree(repository(empty))
    other.write(LEDGER, other.read(LEDGER) + case("返品"))
    async with desk(empty.workspace()) as ui:
        await ui.until("@feature")
        assert ui.text.index("Ledger") < ui.text.index("@feature") < ui.text.index("返品")


def test_the_review_lists_an_entry_once_and_dims_what_only_informs(empty):
    without_old_tax(empty)
    needs = "`src/old_tax.py` を直す"
    empty.write(empty.memory, memo("急ぎ", f"7/20 までに {needs}") + memo("別件の整理", needs, "倉庫の話"))
    result = review(Workspaces(empty.workspace()))
    assert sum(row.title == "急ぎ" for row in result.rows) == 2
    choices = choices_of(result, row_choices(result, {}), unfolded=False)[1:-1]
    assert [(choice.label, choice.is_quiet) for choice in choices] == [
        ("急ぎ", False),
        (f"{empty.root.name}: Uncommitted work", False),
        ("別件の整理", True),
    ]


@pytest.mark.parametrize(
    ("wait", "asks"),
    [
        ("先方確認待ち", False),
        ("田中さんの確認待ち", False),
        ("先方確認待ち・要対応", True),
        ("ユーザー確認待ち", True),
        ("確認待ち", True),
    ],
)
def test_waiting_on_someone_else_asks_nothing_of_me(empty, wait, asks):
    empty.write(empty.memory, entry("見積", kind=f"未完了タスク（{wait}）"))
    assert ("attention" in empty.json("list")[0]["flags"]) == asks


def test_a_codex_session_that_asks_is_seen_to_wait(empty, home, monkeypatch):
    thread = Agents(empty, home).start("codex").id
    titles = ["fix login | shop"]
    blank = tmux.TmuxPane(*[""] * len(tmux.TmuxPane._fields))
    monkeypatch.setattr(tmux, "panes", lambda: [blank._replace(id="%1", title=titles[-1])])
    monkeypatch.setattr(tmux, "programs_in", lambda _: {7: ["codex"]})
    running, workspace = RunningSessions(), empty.workspace()
    with codex_runs(home, thread, "fix login"):
        assert running.refresh(workspace) and running.of(workspace)[0].live.status == "unknown"
        titles.append("[ ! ] Action Required | fix login | shop")
        assert running.refresh(workspace) and running.of(workspace)[0].live.status == "waiting"
        titles.append(titles[0])
        assert running.refresh(workspace) and running.of(workspace)[0].live.status == "unknown"


async def test_titles_lose_their_backticks_and_a_long_branch_keeps_its_sign(empty):
    other = worktree(repository(empty), "dunning-emails-the-second-and-last-attempt")
    other.write("TODO.md", "- [ ] Fix `tax.py` and ``a`b``\n")
    async with desk(empty.workspace()) as ui:
        await ui.until("@dunning-emails")
        assert ui.shows("Fix tax.py and ``a`b``")


async def test_the_handoff_view_lists_the_handoffs_that_the_desk_has_found(empty):
    for name in ("HANDOFF.md", "docs/引継ぎメモ.md", "docs/handoffs/auth.md", "docs/TODO.md"):
        empty.write(name, "# Notes\n\n## Next steps\n- Ship\n")
    async with desk(empty.workspace()) as ui:
        await ui.press("3")
        await ui.until("docs/引継ぎメモ.md")
        paths = [choice.value.path.name for choice in ui.app.screen.menu.choices]
        assert sorted(paths) == ["HANDOFF.md", "auth.md", "引継ぎメモ.md"]


async def test_a_failure_in_the_evidence_is_a_notice_and_the_desk_still_works(vault, monkeypatch):
    monkeypatch.setattr(EvidenceTracker, "_gather", lambda _: 1 / 0)
    async with desk(vault.workspace()) as ui:
        await ui.until("The evidence could not be checked")
        await ui.press("!")
        assert ui.shows("ZeroDivisionError")
        await ui.press("escape", "d")
        assert ui.shows("Done:")
