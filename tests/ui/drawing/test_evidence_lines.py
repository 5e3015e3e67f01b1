from tasuki.flags.kinds import FlagKind
from tasuki.ui.drawing.evidence import evidence_lines, fitted, items_in
from tasuki.workflows.evidence import evidence_of
from transcripts import TITLE, agents  # noqa: F401


def test_a_narrow_pane_shows_what_a_session_said_of_the_title(agents, empty):  # noqa: F811
    session = agents.start("codex")
    session.edit(empty.root / "index.py", "a\n", "b\n")
    session.reply(f"{TITLE}が完了しました。")
    workspace = empty.workspace()
    entry = workspace.read(empty.memory).entries[0]
    evidence = evidence_of(workspace, entry, seconds=60, with_sessions=True)
    rows = [((" ", ""), line.words) for line in evidence_lines(entry, evidence, says_all=False)]
    assert ["".join(text for text, _ in line) for line in fitted(rows, 44)] == [
        " 11/10 codex: (this entry)が完了しました"
    ]


def test_the_commit_that_did_the_work_stands_beside_the_verdict(empty):
    def commit(subject, code):
        empty.write("src/login.py", code)
        empty.git("add", "-A")
        empty.git("commit", "-m", subject)

    task = "---\ntitle: Fix the login redirect\nstatus: To Do\n---\n\nIt is in `src/login.py`.\n"
    empty.git("init")
    empty.write(name := "backlog/tasks/task-2 - login.md", task)
    commit("Start", "a\n")
    commit("task-2: fix the login redirect", "b\n")
    commit("Sort the imports", "c\n")
    workspace = empty.workspace()
    [entry] = workspace.read(empty.root / name).entries
    evidence = evidence_of(workspace, entry, seconds=60)
    first, second = evidence_lines(entry, evidence, says_all=False)
    assert items_in(evidence)[0] == evidence.commits[0]
    assert first.label == FlagKind.LOOKS_DONE and first.words[-1][0].endswith("fix the login redirect")
    assert (second.label, second.words[-1][0]) == ("Since", "login.py changed")
