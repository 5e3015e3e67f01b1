"""The demo's git history, so that a resume has something to compare the ledger with."""

import os
import shutil
import subprocess
from datetime import datetime, timedelta
from pathlib import Path

from tasuki.base.messages import t

# Nothing of the user's applies: no hook, signing key, template or ignore file.
_VARIABLES = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_TEMPLATE_DIR": ""}
_SETTINGS = ("-c", "user.name=demo", "-c", "user.email=demo@example.invalid", "-c", "maintenance.auto=false")


def write_history(root: Path, now: datetime) -> None:
    """The pricing page is committed after its case's last update. Without git there is no history."""
    try:
        _git(root, now, "init")
        _commit(root, now - timedelta(days=3), t("demo.commit_first"))
        with (root / "docs/pricing.md").open("ab") as page:
            page.write(t("demo.pricing_table").encode())
        _commit(root, now - timedelta(minutes=20), t("demo.commit_pricing"))
    except (OSError, subprocess.CalledProcessError):
        shutil.rmtree(root / ".git", ignore_errors=True)


def _commit(root: Path, when: datetime, subject: str) -> None:
    _git(root, when, "add", "--all")
    _git(root, when, "commit", "--message", subject)


def _git(root: Path, when: datetime, *arguments: str) -> None:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), when.isoformat(timespec="seconds"))
    environment = inherited | _VARIABLES | dates
    subprocess.run(
        ["git", *_SETTINGS, *arguments], cwd=root, env=environment, capture_output=True, check=True
    )
