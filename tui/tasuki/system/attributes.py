"""A file's extended attributes, which a new version of it must keep."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def copy_extended_attributes(original: Path, descriptor: int) -> None:
    """All that the system lets us set: some are its own, and some disks have none."""
    with suppress(OSError):
        if sys.platform == "darwin":
            from tasuki.system import macos

            with original.open("rb") as file:
                macos.copy_attributes(file.fileno(), descriptor)
        elif sys.platform == "linux":
            for name in os.listxattr(original):
                with suppress(OSError):
                    os.setxattr(descriptor, name, os.getxattr(original, name))
