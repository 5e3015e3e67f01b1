from samples import case
from tasuki.desk_state.alerts import news
from tasuki.desk_state.findings import examine
from tasuki.desk_state.snapshot import read_snapshot
from tasuki.workflows.workspaces import Workspaces


def test_only_a_gate_that_someone_else_reached_while_the_desk_is_open_is_news(empty):
    def alerts(text):
        empty.write(empty.ledger, text)
        workspace = empty.workspace()
        return examine(Workspaces(workspace), workspace, read_snapshot(workspace, archives=False)).alerts

    before, now = alerts(case("見積")), alerts(case("見積", "ゲート待ち", "承認待ち"))
    assert "見積" in news(before, now, ours=())
    assert news(None, now, ours=()) == news(now, now, ours=()) == news(before, now, ["20261101_見積"]) == ""
