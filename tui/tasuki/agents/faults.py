"""A failure in words, for where no traceback may go."""

from tasuki.base.errors import Refusal, crash_report, file_refusal


def explained(error: BaseException) -> str:
    if isinstance(error, OSError):
        error = file_refusal(error.filename or ".", error)
    return str(error) if isinstance(error, Refusal) else crash_report(error)
