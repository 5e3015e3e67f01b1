from threading import Event

from tasuki.evidence.ahead import gather_ahead
from tasuki.evidence.collect import collect
from tasuki.evidence.inquiry import Inquiry
from tasuki.evidence.related import finding


def test_after_the_other_process_nothing_is_left_to_work_out(vault, monkeypatch):
    vault.write("json.py", "raise SystemExit('imported from the project')\n")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add the memory"]):
        vault.git(*arguments)
    workspace = vault.workspace()
    gather_ahead(workspace, Event())
    monkeypatch.delattr(Inquiry, "about")
    monkeypatch.delattr(finding, "find_related")
    found = collect(workspace, [workspace.read(vault.memory)]).entries
    assert found and not any(evidence.unchecked for evidence in found.values())
