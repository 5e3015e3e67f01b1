"""What the stress tests share: their size, forked processes, and faults between system calls."""

import os
import pickle
import traceback

from tasuki.system import leases

LONG = bool(os.environ.get("TASUKI_STRESS"))
_CHANGING_CALLS = ("write", "ftruncate", "fsync", "rename", "replace", "link", "unlink", "mkdir", "rmdir")


def size(short, long):
    return long if LONG else short


def report(text):
    if LONG:
        print(f"\n{text}")


class Child:
    """`work()` in a process of its own."""

    def __init__(self, work):
        reading, writing = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                try:
                    outcome = (work(), None)
                except BaseException:
                    outcome = (None, traceback.format_exc())
                with open(writing, "wb") as pipe:
                    pickle.dump(outcome, pipe)
            finally:
                os._exit(0)
        os.close(writing)
        self._reading = reading

    def result(self):
        """What it returned, or None if it was killed."""
        with open(self._reading, "rb") as pipe:
            data = pipe.read()
        os.waitpid(self.pid, 0)
        value, failure = pickle.loads(data) if data else (None, None)
        assert not failure, failure
        return value


def before_each_call(hook, patch=setattr):
    """Run `hook(name, call, arguments)` before every system call that changes a file."""

    def wrap(module, name):
        call = getattr(module, name)

        def hooked(*arguments, **options):
            hook(name, call, arguments)
            return call(*arguments, **options)

        patch(module, name, hooked)

    for name in _CHANGING_CALLS:
        wrap(os, name)
    wrap(leases, "_exchange_at_once")


def without_leases(patch=setattr, *, exchange=False):
    """With `exchange` as on a Mac's own disk, and without as on a shared mount."""
    patch(leases, "take", lambda *_, **__: None)
    if not exchange:
        patch(leases, "_exchange_at_once", lambda *_: False)
