"""Many tasuki processes, and writers that take no lock."""

import multiprocessing
import os
import random
import re
import statistics
import time

import pytest
from trials import Child, before_each_call, report, size, without_leases

from samples import entry
from tasuki.base.errors import Refusal
from tasuki.store.journal.overwritten import find_overwritten
from tasuki.store.journal.recovery import recover_if_needed
from tasuki.store.transactions import commit
from tasuki.system import leases
from tasuki.workflows.entries.marking import plan_done, plan_reopen

HAS_LEASES = os.path.exists("/proc/locks")
# Ten short runs race more often than a long one, in which the file outgrows the pauses between writes.
MODES = ["leases", "stalled", *["exchange"] * 10, "exchange-stalled", "neither"]


def test_eight_processes_apply_every_change(empty):
    each = size(5, 50)
    titles = [f"件{number:03d}" for number in range(8 * each)]
    empty.write(empty.memory, "# M\n\n" + "".join(map(entry, titles)))
    started = time.monotonic()
    children = [
        Child(lambda mine=titles[first::8]: [empty.run("done", title)[::2] for title in mine])
        for first in range(8)
    ]
    assert [child.result() for child in children] == [[(0, "")] * each] * 8
    done = "".join(entry(title, tail=" [完了 2026-11-16]") for title in titles)
    assert empty.files() == {"memory/working-memory.md": f"# M\n\n{done}".encode()}
    report(f"8 processes: {len(titles)} changes applied, none refused, in {time.monotonic() - started:.1f} s")


def appending(path, line, _chance):
    with path.open("ab") as file:
        file.write(line)


def with_line(path, line):
    """In the middle, so that no version is a prefix of the next."""
    return path.read_bytes().replace(b"## Log\n", b"## Log\n" + line)


def renaming(path, line, _chance):
    path.with_name("saving").write_bytes(with_line(path, line))
    path.with_name("saving").replace(path)


def truncating(path, line, chance):
    data = with_line(path, line)
    half = chance.randrange(len(data))
    with path.open("wb", buffering=0) as file:
        file.write(data[:half])
        time.sleep(chance.uniform(0, 0.05) if chance.random() < 0.02 else 0.0002)
        file.write(data[half:])


def stream_of_edits(folder, is_over, stalled):
    """Finish and reopen entries in turn. Returns each change's time, and counts of other outcomes."""
    chance, workspace = random.Random(2), folder.workspace()
    if stalled:
        before_each_call(lambda *_: chance.random() < 0.03 and time.sleep(chance.uniform(0, 0.03)))
    times, refused, overwritten, unreported = [], 0, 0, 0
    while not is_over():
        try:
            target = chance.choice([e for e in workspace.read(folder.memory).entries if e.is_standard_format])
            planner = plan_done if target.status == "open" else plan_reopen
            started = time.monotonic()
            commit(workspace, lambda draft, planner=planner, ref=target.ref: planner(draft, [ref]))
            times.append(time.monotonic() - started)
            time.sleep(0.003)
            if workspace.read(folder.memory).by_key[target.head.key][0].status == target.status:
                overwritten += 1
                unreported += not any(target.id in lost.summary.ids for lost in find_overwritten(workspace))
        except (Refusal, LookupError):  # Without leases, a look may catch the file half-written.
            refused += 1
    return times, refused, overwritten, unreported


def announce_exchanges(monkeypatch):
    """An event that is set just before tasuki exchanges two names, the worst moment for another write."""
    event, exchange = multiprocessing.get_context("fork").Event(), leases.exchange
    monkeypatch.setattr(leases, "exchange", lambda *names: (event.set(), exchange(*names)))
    return event


@pytest.mark.parametrize("mode", size(["stalled", "exchange"], MODES))
@pytest.mark.parametrize("write", [appending, renaming, truncating])
def test_a_writer_without_a_lock_loses_nothing(empty, monkeypatch, write, mode):
    if mode not in ("leases", "stalled"):
        without_leases(monkeypatch.setattr, exchange=mode != "neither")
    elif not HAS_LEASES:
        pytest.skip("needs leases")
    changes, chance = size(120, 2000), random.Random(1)
    records = [entry(f"件{number}") for number in range(30)]
    empty.write(empty.memory, "".join(["# M\n\n", *records[:15], "## Log\n\n", *records[15:], "## End\n"]))
    over = empty.root.with_name("over")
    exchanging = announce_exchanges(monkeypatch)
    editor = Child(lambda: stream_of_edits(empty, over.exists, mode.endswith("stalled")))
    try:
        for number in range(changes):
            # On a busy machine tasuki would hardly get a turn, and the two would never meet.
            if mode == "exchange" and number % 40 == 0:
                exchanging.clear()
                assert exchanging.wait(60)
            write(empty.memory, b"change %d.\n" % number, chance)
            time.sleep(chance.uniform(0, 0.008))
    finally:
        over.touch()
        times, refused, overwritten, unreported = editor.result()
    recover_if_needed(empty.workspace())

    def numbers(data):
        return [int(number) for number in re.findall(rb"change (\d+)\.\n", data)]

    in_file, anywhere = numbers(empty.memory.read_bytes()), set(numbers(b"".join(empty.files().values())))
    report(
        f"{write.__name__}, {mode}: of {changes}, {changes - len(anywhere)} destroyed and "
        f"{len(anywhere) - len(set(in_file))} only in a recovered copy; tasuki made {len(times)} "
        f"(median {statistics.median(times) * 1000:.1f} ms), {refused} refused, "
        f"{overwritten} overwritten, {unreported} of them unreported"
    )
    assert times
    if mode == "neither":
        assert len(anywhere) >= changes * 0.99
    elif mode.startswith("exchange"):
        assert anywhere == set(range(changes))
    else:
        assert anywhere == set(range(changes))
        assert len(in_file) == len(set(in_file))
        assert unreported == 0
    assert sum(e.is_standard_format for e in empty.workspace().read(empty.memory).entries) == len(records)


@pytest.mark.skipif(not HAS_LEASES, reason="needs leases")
def test_looking_never_sees_a_half_written_file(empty):
    empty.write(empty.memory, "# M\n\n## Log\n\n" + "".join(entry(f"件{number}") for number in range(30)))
    workspace, chance, over = empty.workspace(), random.Random(3), empty.root.with_name("over")
    workspace.read(empty.memory)

    def keep_writing():
        while not over.exists():
            truncating(empty.memory, b"line\n", chance)
            time.sleep(0.003)

    writer, versions = Child(keep_writing), set()
    try:
        while len(versions) < size(40, 1000):
            document = workspace.read(empty.memory)
            assert sum(e.is_standard_format for e in document.entries) == 30
            versions.add(len(document.text))
    finally:
        over.touch()
        writer.result()
