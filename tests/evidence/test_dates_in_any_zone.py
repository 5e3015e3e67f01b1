import time

import pytest

from hooked import committed


@pytest.mark.parametrize("zone", ["JST-9", "UTC0", "PST8"])
def test_days_are_those_of_the_file(empty, monkeypatch, zone):
    for name in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{name}_DATE", "2026-11-01T08:00+09:00")
    empty.write("src/old_tax.py", "rate = 1\n")
    committed(empty)
    empty.write(empty.memory, "## 2026-11-10 06:00 JST - Tax\n\n- Next action: delete src/old_tax.py\n")
    for name in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{name}_DATE", "2026-11-10T08:00+09:00")
    empty.git("rm", "-q", "src/old_tax.py")
    empty.git("commit", "-qm", "Delete the old tax")
    monkeypatch.setenv("TZ", zone)
    time.tzset()
    for _ in ("cold", "warm"):
        [row] = empty.json("evidence")
        assert row["commits"][0]["date"] == "2026-11-10" and "2026-11-10" in row["facts"][0]["text"]
