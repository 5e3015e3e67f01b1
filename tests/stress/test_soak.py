"""The real app on a terminal, while an outside writer never rests."""

import random
import re
import sys
import time
from multiprocessing import RawValue
from pathlib import Path

import pytest
from trials import Child, report, size

from editing import append
from samples import LEDGER, entry
from terminal import Terminal

ROWS = 12


def write_for_long(path, edits, done):
    """Each edit gives one row a new title, or adds a line to the last."""
    chance = random.Random(7)
    titles = [f"row{row}-0." for row in range(ROWS)]
    for number in range(1, edits + 1):
        way = chance.choice(["in place", "rename", "append", "truncate"]) if number < edits else "rename"
        if way == "append":
            append(path, f"- note {number}\n")
        else:
            row = chance.randrange(ROWS)
            titles[row] = f"row{row}-{number}."
            rewrite_by(way, path, memory_of(titles), chance)
        done.value = number
        time.sleep(chance.uniform(0, 0.008))
    return True


def rewrite_by(way, path, data, chance):
    if way == "rename":
        path.with_suffix(".tmp").write_bytes(data)
        path.with_suffix(".tmp").replace(path)
        return
    with open(path, "r+b" if way == "in place" else "wb", buffering=0) as file:
        half = chance.choice([0, chance.randrange(len(data))]) if way == "truncate" else 0
        file.write(data[:half])
        if way == "truncate" and chance.random() < size(0.1, 0.02):
            time.sleep(chance.choice(size([0.02, 0.05], [0.02, 0.05, 0.1, 0.4])))
        file.write(data[half:])
        file.truncate()


def memory_of(titles):
    return ("# M\n\n" + "".join(map(entry, titles))).encode()


def titles_in(text):
    return list(dict.fromkeys(re.findall(r"row\d+-\d+\.", text)))


def megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="needs leases and /proc")
def test_the_screen_follows_a_restless_writer(empty):
    edits = size(400, 20_000)
    empty.write(empty.memory, memory_of(f"row{row}-0." for row in range(ROWS)))
    empty.write(empty.ledger, LEDGER)
    with Terminal([sys.executable, "-m", "tasuki"], (70, 50)) as terminal:
        terminal.until(f"{ROWS} open")
        held, shown, done = {}, set(), RawValue("i")

        def watch():
            # A line that is half redrawn can spell any number, so the writer says how far it is.
            written = done.value
            newest = max(map(int, re.findall(r"row\d+-(\d+)\.", terminal.text)), default=0)
            held.setdefault(written * 4 // edits, megabytes(terminal.process))
            shown.add(newest)
            return newest == written == edits

        writer = Child(lambda: write_for_long(empty.memory, edits, done))
        try:
            terminal.until(watch, timeout=size(60, 900))
        finally:
            assert writer.result()
        terminal.send("j")  # The selected row stays, marked as gone, until the cursor leaves it.
        wanted = sorted(titles_in(empty.read(empty.memory)))
        terminal.until(lambda: sorted(titles_in(terminal.text.partition(" Ledger")[0])) == wanted)
        terminal.hang_up()
        started = time.monotonic()
        terminal.process.wait(30)
    report(
        f"{edits} edits, {len(shown)} seen; MB by quarter: {[round(mb, 1) for mb in held.values()]}; "
        f"exit {time.monotonic() - started:.2f} s after the terminal closed"
    )
    # Every frame that was ever sent, however briefly it stood.
    assert set(re.findall(rb"(\d+) open", terminal.raw)) == {b"%d" % ROWS}
    assert b"not text" not in terminal.raw and b"Nothing yet" not in terminal.raw
    # A slow machine sees fewer versions, so its change log is full only by the last quarter.
    assert held[4] - held[min(quarter for quarter in held if quarter >= size(1, 3))] < size(10, 1.5)


@pytest.mark.skipif(sys.platform != "linux", reason="needs leases")
def test_half_of_an_edited_file_is_not_shown_however_long_its_writer_pauses(empty):
    whole, workspace = memory_of(["one", "two"]), empty.workspace()
    workspace.read(empty.write(empty.memory, whole))
    with open(empty.memory, "wb", buffering=0) as file:
        file.write(memory_of(["new", "one", "two"])[:100])
        assert workspace.read(empty.memory).source.data == whole
