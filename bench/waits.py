"""The longest that a key waits for an answer while something slow is going on."""

import time
from collections.abc import Callable
from pathlib import Path

from harness import TASUKI, Bench, Terminal, rest, until_seen
from workspaces import MEMORY

HOME, END = "\x1b[H", "\x1b[F"
# Each probe is keys that undo each other, with what the screen is sent in answer to each.
ON_THE_DESK = ((END, r"(?<!\d)(\d+)/\1 "), (HOME, r"(?<!\d)1/\d\d"))
IN_A_VIEW = (("?", "Keys"), ("q", " help"))
IN_SEARCH = (("Ω", "Ω"), ("\x7f", "words to find|ords to"))


def longest_wait(terminal: Terminal, probe: tuple, seconds: float) -> float:
    """Press the probe's keys, as fast as a person could."""
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        for key, answer in probe:
            waits.append(until_seen(terminal, answer, lambda key=key: terminal.send(key)))
            until = time.monotonic() + 0.05
            while time.monotonic() < until:
                terminal.read(0.01)
    return max(waits)


def waits(bench: Bench, root: Path, results: dict) -> None:
    memory = root / MEMORY
    text = memory.read_text(encoding="utf-8")
    with bench.open(TASUKI, root, (44, 30)) as terminal:
        # Nothing takes five times as long as reading the workspace.
        seconds = until_seen(terminal, "item-1-") * 5 / 1000

        def press(keys: str, words: str = "") -> None:
            terminal.send(keys)
            if words:
                until_seen(terminal, words)
                rest(terminal)

        def during(name: str, start: Callable[[], object], probe: tuple = ON_THE_DESK) -> None:
            start()
            results[f"wait: {name}"].append(longest_wait(terminal, probe, seconds))
            rest(terminal)

        during("start-up", lambda: None)
        during("outside edit", lambda: memory.write_text(text.replace("step-9-", "edited"), encoding="utf-8"))
        memory.write_text(text, encoding="utf-8")
        rest(terminal)
        during("done", lambda: press("d"))
        during("undo", lambda: press("u"))
        for name, key, ready in (("promote", "p", "Proposed"), ("compact", "c", "enter")):
            press(key, ready)
            during(name, lambda: press("\r"))
            press("u", "Undid")
        during("search", lambda: until_seen(terminal, "cancel", lambda: press("/")), IN_SEARCH)
        press("\x1b", "promote")
        for name, key in (("review", "w"), ("library", "4")):
            during(name, lambda key=key: until_seen(terminal, " help", lambda: press(key)), IN_A_VIEW)
            press("\x1b", "compact")
