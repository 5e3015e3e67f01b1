"""macOS and shared mounts, against stand-ins for their system calls. Nothing here runs on either."""

import ctypes
import errno
import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from hooked import CASE, Session
from samples import MEMORY
from tasuki.ledger.holders import hold, holders
from tasuki.sessions.live.liveness import Liveness
from tasuki.sessions.live.tracked import save_session_record, session_record
from tasuki.system import ancestors, attributes, leases, macos, mounts, processes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are built on Linux's calls")
DONE = MEMORY.replace("削除予約\n", "削除予約 [完了 2026-11-16]\n")


class AppleLibrary:
    """rename(2) and copyfile(3), with the constants of Apple's headers."""

    def __init__(self):
        self.swapped, self.error = [], 0

    def renamex_np(self, source: bytes, target: bytes, flags):
        assert (type(source), type(target), flags) == (bytes, bytes, 0x00000002)
        if self.error:
            ctypes.set_errno(self.error)
            return -1
        self.swapped.append(os.fsdecode(target))
        return -bool(leases._renameat2_exchange(source, target))

    def fcopyfile(self, source, target, state, flags):
        # Not COPYFILE_STAT or COPYFILE_DATA, which would bring the old times and bytes along.
        assert (state, flags) == (None, 1 << 0 | 1 << 2)
        for name in os.listxattr(source):
            os.setxattr(target, name, os.getxattr(source, name))
        return 0


@pytest.fixture
def apple(monkeypatch):
    library = AppleLibrary()
    monkeypatch.setattr(macos, "_library", lambda: library)
    monkeypatch.setattr(leases, "take", lambda *_, **__: None)
    for module in (leases, attributes):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    return library


def test_names_are_exchanged_in_one_call(vault, apple):
    vault.ok("done", "旧証明書")
    assert (vault.read(vault.memory), apple.swapped) == (DONE, [str(vault.memory)])


@pytest.mark.parametrize(
    ("error", "code", "text"), [(errno.ENOTSUP, 0, DONE), (errno.EINVAL, 0, DONE), (errno.EACCES, 1, MEMORY)]
)
def test_a_disk_that_cannot_exchange_is_told_from_a_failure(vault, apple, error, code, text):
    apple.error = error
    assert (vault.run("done", "旧証明書").code, vault.read(vault.memory)) == (code, text)


@pytest.mark.parametrize("on_mac", [True, False])
def test_extended_attributes_stay(vault, request, on_mac):
    tags = "user.com.apple.metadata:_kMDItemUserTags"
    try:
        os.setxattr(vault.memory, tags, b"bplist00\0red")
    except OSError:
        pytest.skip("this disk has no extended attributes")
    if on_mac:
        request.getfixturevalue("apple")
    for command in (["done", "旧証明書"], ["undo"]):
        vault.ok(*command)
        assert os.getxattr(vault.memory, tags) == b"bplist00\0red"


SHARED = ["virtiofs", "fuse.grpcfuse", "fakeowner", "9p", "drvfs", "fuse.osxfs", "vboxsf", "nfs4", "cifs"]


@pytest.mark.parametrize("device", ["0:77", "0:78"])
@pytest.mark.parametrize("kind", [*SHARED, "overlay", "btrfs", "tmpfs"])
def test_a_lease_counts_only_where_this_kernel_sees_every_writer(vault, monkeypatch, kind, device):
    def proc(name):
        table = (
            f"1 0 0:5 / /x rw - nfs host:/x rw\n91 1 {device} /a /my\\040work rw shared:1 - {kind} host rw\n"
        )
        return SimpleNamespace(
            read_text=lambda **_: table if "mountinfo" in name else "pos:\t0\nmnt_id:\t91\n"
        )

    status = SimpleNamespace(st_dev=os.makedev(0, 77))
    monkeypatch.setattr(mounts, "os", SimpleNamespace(fstat=lambda _: status, major=os.major, minor=os.minor))
    monkeypatch.setattr(mounts, "Path", proc)
    monkeypatch.setattr(mounts, "_local_devices", {})
    with vault.memory.open("rb") as file:
        assert leases.take(file.fileno()) is (None if kind in SHARED else True)
        leases.release(file.fileno())
        with vault.memory.open("ab"):
            assert leases.take(file.fileno()) is (None if kind in SHARED else False)


@pytest.fixture
def no_proc(monkeypatch):
    for module in (processes, ancestors):
        monkeypatch.setattr(module, "has_proc", lambda: False)


@pytest.fixture
def child():
    with subprocess.Popen(["sleep", "60"]) as process:
        yield process
        process.kill()


def test_without_proc_a_reused_pid_is_not_the_holder(vault, no_proc, child, monkeypatch):
    workspace = vault.workspace()
    hold(workspace, CASE, "claude", "one", child.pid)
    assert holders(workspace)[CASE].is_live
    # The same number, as it was recorded before this process had it.
    monkeypatch.setattr(processes, "time", SimpleNamespace(time=lambda: time.time() - 60))
    hold(workspace, CASE, "claude", "one", child.pid)
    assert not holders(workspace)[CASE].is_live


def test_without_proc_a_process_that_has_exited_is_not_running(no_proc, child):
    birth = processes.birth_of(child.pid)
    child.kill()
    os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    assert processes.is_running(child.pid, birth, 0) is False


@pytest.mark.parametrize(("age", "is_live"), [(0, True), (60, False)])
def test_a_session_that_release_010_recorded_on_a_mac_has_no_birth(vault, no_proc, child, age, is_live):
    session = Session(vault).start()
    save_session_record(
        session_record(session.id)._replace(pid=child.pid, birth=None, since=time.time() - age)
    )
    assert Liveness().is_live(session.id) is is_live


def test_a_birth_that_release_010_recorded_on_linux_is_understood(child):
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    ticks = int(Path(f"/proc/{child.pid}/stat").read_text().split()[21])
    assert processes.is_running(child.pid, f"{boot} {ticks}", 0) is True
    assert processes.is_running(child.pid, f"{boot} {ticks - 1}", time.time()) is False


def test_without_proc_the_client_is_found_behind_its_shells(no_proc, monkeypatch):
    table = {
        os.getppid(): b"  9000001 /bin/sh\n",
        9000001: b"9000002 -zsh\n",
        9000002: b" 1 /My Apps/claude\n",
    }
    monkeypatch.setattr(subprocess, "run", lambda words, **_: SimpleNamespace(stdout=table[int(words[-1])]))
    assert ancestors.starter_pid() == 9000002


def test_without_proc_noting_a_birth_does_not_import_psutil():
    script = (
        "import os, sys, tasuki.agents.events, tasuki.system.processes as p; p.has_proc = lambda: False\n"
        "sys.exit(not p.birth_of(os.getpid()) or 'psutil' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
