"""A guard against a key that was meant for what the screen showed a moment ago."""

import time

_SECONDS_TO_NOTICE = 2.0


class StaleKeyGuard:
    """Someone else has changed what the screen shows, so the next key may be meant for what was there."""

    def __init__(self) -> None:
        self._until = 0.0

    def arm(self) -> None:
        self._until = time.monotonic() + _SECONDS_TO_NOTICE

    def consume(self) -> bool:
        """Whether that was too recent to be noticed. True only once."""
        until, self._until = self._until, 0.0
        return time.monotonic() < until
