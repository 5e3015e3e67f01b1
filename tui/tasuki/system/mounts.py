"""Whether Linux sees every writer of a file, or the file is shared with a host or a server."""

import os
from pathlib import Path

# Of the file systems that have no block device, only these are this kernel's alone. Any other
# (nfs, cifs, virtiofs, 9p, drvfs, fakeowner, fuse.grpcfuse, vboxsf) can be written from elsewhere.
_LOCAL = {
    "bcachefs",
    "btrfs",
    "ecryptfs",
    "fuse.fuse-overlayfs",
    "overlay",
    "ramfs",
    "rootfs",
    "tmpfs",
    "zfs",
}
_local_devices: dict[int, bool] = {}


def is_local(descriptor: int) -> bool:
    device = os.fstat(descriptor).st_dev
    if os.major(device):
        return True
    if device not in _local_devices:
        try:
            _local_devices[device] = _file_systems_of(descriptor, device) <= _LOCAL
        except OSError:
            return False
    return _local_devices[device]


def _file_systems_of(descriptor: int, device: int) -> set[str]:
    """A file system that is stacked on another may report the lower one's device, so the mount counts too."""
    details = Path(f"/proc/self/fdinfo/{descriptor}").read_text().splitlines()
    found = set()
    for line in Path("/proc/self/mountinfo").read_text(errors="replace").rstrip("\n").split("\n"):
        mount, _parent, number, rest = line.split(" ", 3)
        if f"mnt_id:\t{mount}" in details or number == f"0:{os.minor(device)}":
            found.add(rest.partition(" - ")[2].partition(" ")[0])
    return found
