"""Reading a client's own settings."""

import json
from pathlib import Path
from typing import Any


def client_settings(path: Path) -> dict[str, Any]:
    """A client's JSON settings. Like the client, tasuki does without a file that it cannot read."""
    try:
        settings = json.loads(path.read_bytes()) if path.is_file() else {}
    except (OSError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}
