"""The demo's git history, so that the entries and cases have evidence."""

import os
import shutil
import subprocess
from datetime import datetime, timedelta
from pathlib import Path

from tasuki.base.messages import t
from tasuki.demo.workspace import append_to

# Nothing of the user's applies: no hook, signing key, template or ignore file.
_VARIABLES = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_TEMPLATE_DIR": ""}
_SETTINGS = ("-c", "user.name=demo", "-c", "user.email=demo@example.invalid", "-c", "maintenance.auto=false")

OLD_TAX_CODE = "src/legacy_tax.py"
TAX_CODE_REMOVED = timedelta(days=19, hours=4)
"""How long ago."""
_OLD_TAX = "RATE = 0.10\n\n\ndef legacy_tax(price):\n    return int(price * RATE)\n"
_CART = "from {0} import {1}\n\n\ndef total(price):\n    return price + {1}(price)\n"


def write_history(root: Path, now: datetime) -> None:
    """The pricing page is committed after its case's last update. Without git there is no history."""
    try:
        _git(root, now, "init")
        _write_code(root, now)
        _commit(root, now - timedelta(days=3), t("demo.commit_first"))
        append_to(root / "docs/pricing.md", t("demo.pricing_table"))
        _commit(root, now - timedelta(minutes=20), t("demo.commit_pricing"))
    except (OSError, subprocess.CalledProcessError):
        shutil.rmtree(root / ".git", ignore_errors=True)


def _write_code(root: Path, now: datetime) -> None:
    append_to(root / OLD_TAX_CODE, _OLD_TAX)
    append_to(root / "src/cart.py", _CART.format("legacy_tax", "legacy_tax"))
    _commit(root, now - timedelta(days=90), t("demo.commit_code"), "src")
    (root / OLD_TAX_CODE).unlink()
    (root / "src/cart.py").write_bytes(_CART.format("rates_api", "tax_on").encode())
    _commit(root, now - TAX_CODE_REMOVED, t("demo.commit_tax"), "src")


def _commit(root: Path, when: datetime, subject: str, folder: str = ".") -> None:
    _git(root, when, "add", "--all", folder)
    _git(root, when, "commit", "--message", subject)


def _git(root: Path, when: datetime, *arguments: str) -> None:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), when.isoformat(timespec="seconds"))
    environment = inherited | _VARIABLES | dates
    subprocess.run(
        ["git", *_SETTINGS, *arguments], cwd=root, env=environment, capture_output=True, check=True
    )
