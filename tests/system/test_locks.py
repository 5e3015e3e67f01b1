"""A lock that was taken at once and one of filelock's keep each other out."""

import pytest
from filelock import FileLock

from tasuki.system.locks import file_lock


def test_a_held_lock_keeps_others_out_until_it_is_left(tmp_path):
    path = tmp_path / "lock"
    for first in (file_lock(path, 0), FileLock(path, timeout=0)):
        with first:
            for second in (file_lock(path, 0), FileLock(path, timeout=0)):
                with pytest.raises(TimeoutError), second:
                    pass
    with file_lock(path, 0):
        assert path.stat().st_mode & 0o077 == 0


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "lock").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(OSError), file_lock(tmp_path / "lock", 0):
        pass
    assert not (tmp_path / "elsewhere").exists()
