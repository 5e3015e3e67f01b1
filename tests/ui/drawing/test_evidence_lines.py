from tasuki.ui.drawing.evidence import evidence_lines, fitted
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
