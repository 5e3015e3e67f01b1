"""How a file came to be shown."""

from enum import Enum, auto


class FileOrigin(Enum):
    OWN = auto()
    """In a usual place, in the settings or on the command line. No other is written unasked."""
    DISCOVERED = auto()
    """Found by its name, or in a folder that was named."""
    AUTO_MEMORY = auto()
    WORKTREE = auto()
    STRAY_COPY = auto()
    """In a worktree that should use the shared memory."""
