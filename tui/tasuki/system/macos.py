"""The calls of macOS's C library that Python does not offer. Each answers 0, or the error's number."""

import ctypes
import os
from pathlib import Path

_RENAME_SWAP = 0x2  # <sys/stdio.h>
_COPYFILE_ACL, _COPYFILE_XATTR = 0x1, 0x4  # <copyfile.h>


def _library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def swap_names(one: Path, other: Path) -> int:
    failed = _library().renamex_np(os.fsencode(one), os.fsencode(other), _RENAME_SWAP)
    return ctypes.get_errno() if failed else 0


def copy_attributes(source: int, target: int) -> int:
    """Extended attributes, such as Finder's tags, and the access control list, between two descriptors."""
    failed = _library().fcopyfile(source, target, None, _COPYFILE_ACL | _COPYFILE_XATTR)
    return ctypes.get_errno() if failed else 0
