"""The one kind of failure that is shown to people as it is."""

import errno
import os

from tasuki.base.messages import MessageKey, t


class Refusal(Exception):
    """tasuki will not or cannot do this, and has changed nothing. `str()` is the message."""

    def __init__(self, key: MessageKey, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return t(self.key, **self.values)


_CAUSES = {
    errno.ENOENT: MessageKey("file.missing"),
    errno.EACCES: MessageKey("file.denied"),
    errno.EPERM: MessageKey("file.denied"),
    errno.EROFS: MessageKey("file.read_only"),
    errno.ENOSPC: MessageKey("file.disk_full"),
    errno.EDQUOT: MessageKey("file.disk_full"),
    errno.EISDIR: MessageKey("file.not_regular"),
    errno.ELOOP: MessageKey("file.link_loop"),
}


def file_refusal(name: object, error: OSError) -> Refusal:
    """Name the file and the cause of a failed system call."""
    return Refusal(
        _CAUSES.get(error.errno or 0, MessageKey("file.failed")), file=name, cause=error.strerror or error
    )


def crash_report(error: BaseException) -> str:
    """Where a bug struck, without the exception's text or any variable: those may hold a file's contents."""
    from traceback import extract_tb

    frames = [frame for frame in extract_tb(error.__traceback__) if "tasuki" in frame.filename]
    places = " < ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in frames[:-4:-1])
    return t("file.bug", error=type(error).__name__, places=places)


def explained(error: BaseException) -> str:
    """A failure in words, for where no traceback may go."""
    if isinstance(error, OSError):
        error = file_refusal(error.filename or ".", error)
    return str(error) if isinstance(error, Refusal) else crash_report(error)
