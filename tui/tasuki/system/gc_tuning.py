"""Freeing memory in an open desk, without a pause that a key would feel.

A large file is a million objects, and Python stops every thread to look at them all.
"""

import gc
import sys

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_NEVER = 2**30
_WORTH_A_FULL_COLLECTION = 30


def collect_in_small_steps() -> None:
    gc.freeze()  # What is loaded by now stays for good.
    gc.set_threshold(10_000, 1, _NEVER)
    gc.enable()


def collect_fully() -> None:
    """The full collection that the small steps leave out. For when the person is away."""
    if gc.get_count()[2] >= _WORTH_A_FULL_COLLECTION:
        gc.collect()


def return_large_blocks() -> None:
    """glibc would keep what each thread has freed, which after a few edits is many copies of a large file."""
    from ctypes import CDLL

    if sys.platform == "linux" and (mallopt := getattr(CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 1 << 19)
        mallopt(_M_ARENA_MAX, 1)
