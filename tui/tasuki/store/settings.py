"""`tasuki.toml`, which a repository brings along, and the user's own `config.toml`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base.errors import Refusal, file_refusal
from tasuki.markdown.source import Source
from tasuki.system.folders import config_folder

SETTINGS_FILE = "tasuki.toml"
DEFAULT_CLIENTS: Mapping[str, Sequence[str]] = {"claude": ("claude",), "codex": ("codex",)}


class Settings(NamedTuple):
    """Paths are relative to the root. None means the usual places."""

    memory: list[str] | None = None
    ledger: list[str] | None = None
    decisions: str | None = None
    daily: str | None = None
    lessons: str = "memory"
    knowledge: str = "memory/knowledge"
    concepts: str = "memory/concepts"
    stale_days: int = 14
    due_days: int = 3
    reply_days: int = 3
    compact_above: int = 20
    holidays: tuple[str, ...] = ()


class UserConfig(NamedTuple):
    language: str | None = None
    theme: str | None = None
    writable: tuple[str, ...] = ()
    """Files outside a workspace that its links may lead to."""
    clients: Mapping[str, Sequence[str]] = DEFAULT_CLIENTS
    """The words that start each agent client."""


def user_config_path() -> Path:
    return config_folder() / "config.toml"


def load_settings(root: Path) -> Settings:
    return Settings(**_load(root / SETTINGS_FILE, SETTINGS_FILE, "Settings"))


def load_user_config() -> UserConfig:
    path = user_config_path()
    config = UserConfig(**_load(path, str(path), "UserConfig"))
    return config._replace(clients={**DEFAULT_CLIENTS, **config.clients})


def _load(path: Path, name: str, schema: str) -> dict[str, Any]:
    if not path.is_file():
        return {}
    from tasuki.store.schemas import validate

    return validate(schema, _read(path, name), name)


def _read(path: Path, name: str) -> str:
    try:
        return Source.decode(name, path.read_bytes()).text
    except OSError as error:
        raise file_refusal(name, error) from None


def save_user_setting(key: str, value: object) -> None:
    """Set one key of the user's config, keeping its comments and other keys."""
    import tomlkit

    path = user_config_path().resolve()
    try:
        config = tomlkit.parse(_read(path, str(path)) if path.exists() else "")
        config[key] = value
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_text(tomlkit.dumps(config), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise file_refusal(path, error) from None
    except ValueError as error:
        raise Refusal("store.bad_toml", file=path, cause=error) from None
