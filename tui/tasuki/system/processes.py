"""Other processes: whether one still runs, and running one against the clock."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import current_thread, main_thread
from typing import BinaryIO

_GRACE = 5
_CLOCK_SLACK = 2
_BEFORE = "before "


def has_proc() -> bool:
    return os.path.isdir("/proc/self")


def proc_stat(pid: int) -> tuple[bytes, list[bytes]]:
    """Linux's name for the process, and the fields after it, from its state on."""
    name, _, rest = Path(f"/proc/{pid}/stat").read_bytes().partition(b"(")[2].rpartition(b")")
    return name, rest.split()


def ask_ps(pid: int, *columns: str) -> bytes:
    """Where there is no /proc. Hooks come here, and they never import psutil."""
    options = [word for column in columns for word in ("-o", f"{column}=")]
    return subprocess.run(["/bin/ps", *options, "-p", str(pid)], capture_output=True, timeout=2).stdout


def birth_of(pid: int) -> str | None:
    """What tells a running process from a later one with the same number."""
    if not has_proc():
        return f"{_BEFORE}{time.time()}"  # That is enough, and spares a hook the import of psutil.
    try:
        state, *fields = proc_stat(pid)[1]
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return None
    return "exited" if state == b"Z" else f"{boot} {int(fields[18])}"


def is_running(pid: int, birth: str | None, recorded: float) -> bool | None:
    """None where that cannot be known. A record without a birth is judged by when it was `recorded`."""
    if os.name != "posix" or pid <= 0:
        return None
    try:
        os.kill(pid, 0)
    except (ProcessLookupError, PermissionError):  # Another user's process is not the one that was meant.
        return False
    if birth is None:
        return _started_before(pid, recorded)
    if birth.startswith(_BEFORE):
        return _started_before(pid, float(birth.removeprefix(_BEFORE)))
    return birth != "exited" and birth == birth_of(pid)


def is_same_process(pid: object, ticks: object, written: Path) -> bool:
    """For another program's record, the file `written`, of a process and of its start as /proc gives it."""
    if type(pid) is not int or not 0 < pid < 2**31:
        return False
    if has_proc() and str(ticks).isdigit():
        return (birth_of(pid) or "").endswith(f" {ticks}")
    try:
        return bool(is_running(pid, None, written.stat().st_mtime + _CLOCK_SLACK))
    except OSError:
        return False


def foreground_group(pid: int) -> int | None:
    """The process group that has this process's terminal."""
    try:
        return int(proc_stat(pid)[1][5] if has_proc() else ask_ps(pid, "tpgid"))
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None


def pid_space() -> str:
    """A process number means something only among processes for which this is the same."""
    try:
        return os.readlink("/proc/self/ns/pid")
    except OSError:
        return ""


def _started_before(pid: int, moment: float) -> bool | None:
    import psutil

    try:
        # psutil shifts start times by as much as the clock has been corrected since it was imported.
        correction = abs(_first_boot_time() - psutil.boot_time())
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE and process.create_time() <= moment + correction
    except psutil.NoSuchProcess:
        return False
    except (psutil.Error, OSError):
        return None


@cache
def _first_boot_time() -> float:
    import psutil

    return psutil.boot_time()


def run_limited(
    command: list[str],
    *,
    folder: Path,
    environment: Mapping[str, str],
    stdin: bytes,
    log: BinaryIO,
    seconds: float,
    started: Callable[[int], object],
) -> int | None:
    """The exit code, or None if time ran out. However it ends, the command's process group ends too."""
    with _exiting_on_signals():
        child = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            started(child.pid)
            child.communicate(stdin, timeout=seconds)
            return child.returncode
        except subprocess.TimeoutExpired:
            return None
        finally:
            _stop(child)


def _stop(child: "subprocess.Popen[bytes]") -> None:
    if os.name != "posix":
        child.kill()
        return
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
            os.killpg(child.pid, number)
            child.wait(_GRACE)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Being told to stop must not leave the child running without its time limit."""

    def leave(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    numbers = (
        (signal.SIGTERM, signal.SIGHUP) if os.name == "posix" and current_thread() is main_thread() else ()
    )
    previous = {n: signal.signal(n, leave) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
