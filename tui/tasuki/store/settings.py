"""`tasuki.toml`, which a repository brings along, and the user's own `config.toml`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from tasuki import __version__
from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal, file_refusal
from tasuki.clients import CLIENTS
from tasuki.system.folders import cache_folder, config_folder
from tasuki.system.spelling import real_path, spelt_inside
from tasuki.system.user_files import key_of_path, read_if_possible, write_if_possible

SETTINGS_FILE = "tasuki.toml"
DEFAULT_CLIENTS: Mapping[str, Sequence[str]] = {name: (name,) for name in CLIENTS}
_PATH_KEYS = ("memory", "ledger", "decisions", "daily", "lessons", "knowledge", "concepts")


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
    jobs: Mapping[str, int] = {}
    """How many seconds may pass between the runs of each scheduled job."""
    open_work: Mapping[str, Mapping[str, bool]] = {}
    """For a file, the headings that the person says are or are not open work. `*` is all of it."""

    @property
    def names_its_files(self) -> bool:
        """Then no other file is looked for."""
        return self.memory is not None or self.ledger is not None


class PatrolConfig(NamedTuple):
    allow: Sequence[str] = ()
    """The workspaces in which `patrol --run` may start a client."""
    client: str = "claude"
    arguments: Sequence[str] = ()
    minutes: float = 30


class UserConfig(NamedTuple):
    language: str | None = None
    theme: str | None = None
    keys: Mapping[str, str] = {}
    """For an action's name, its keys."""
    writable: tuple[str, ...] = ()
    """Files outside a workspace that its links may lead to."""
    clients: Mapping[str, Sequence[str]] = DEFAULT_CLIENTS
    """The words that start each agent client."""
    workspaces: Sequence[str] = ()
    vaults: Mapping[str, str] = {}
    """For a repository, the folder that holds its memory."""
    patrol: PatrolConfig = PatrolConfig()


def real_place(place: str | Path) -> Path:
    """A path of the user's config, as it is compared: `~` and links resolved, in the disk's spelling."""
    return real_path(os.path.expanduser(place))


def folder_to_open(place: str) -> Path:
    """A folder of the user's config, still spelt as it is there: release 0.1.0 keyed its state by that."""
    folder = Path(os.path.realpath(os.path.expanduser(place)))
    return folder if os.path.isdir(folder) else real_path(folder)


def user_config_path() -> Path:
    return config_folder() / "config.toml"


def vault_of(project: Path, config: UserConfig) -> Path | None:
    for repository, place in config.vaults.items():
        if real_place(repository) == real_place(project):
            # On a disk that is not mounted, an empty desk would pass for a clear one.
            if not os.path.isdir(vault := folder_to_open(place)):
                raise Refusal("settings.no_folder", folder=place, config=user_config_path())
            return vault
    return None


def load_settings(root: Path) -> Settings:
    values = _load(root / SETTINGS_FILE, SETTINGS_FILE, "Settings")
    for key in _PATH_KEYS:
        if isinstance(given := values.get(key), str):
            values[key] = spelt_inside(root, given)
        elif given:
            values[key] = [spelt_inside(root, name) for name in given]
    return Settings(**values)


def load_user_config() -> UserConfig:
    path = user_config_path()
    values = _load(path, str(path), "UserConfig")
    values["clients"] = {**DEFAULT_CLIENTS, **values.get("clients", {})}
    values["patrol"] = PatrolConfig(**values.get("patrol", {}))
    return UserConfig(**values)


def _load(path: Path, name: str, schema: str) -> dict[str, Any]:
    """The file's validated values. They are cached, since importing pydantic outlasts most commands."""
    if not path.is_file():
        return {}
    data = _read_bytes(path, name)
    rules = Path(__file__).with_name("schemas.py").read_bytes()
    digest = sha256_hex(f"{__version__} {schema}".encode() + rules + data)
    cache = cache_folder() / "settings" / f"{key_of_path(path)}.json"
    if isinstance(cached := read_if_possible(cache).get(digest), dict):
        return cached
    from tasuki.markdown.source import Source
    from tasuki.store.schemas import validate

    values = validate(schema, Source.decode(name, data).text, name)
    write_if_possible(cache, {digest: values})
    return values


def _read_bytes(path: Path, name: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise file_refusal(name, error) from None


def save_user_setting(key: str, value: object) -> None:
    """Set one key of the user's config, or some keys of one table, where None removes. The rest is kept."""
    import tomlkit

    from tasuki.markdown.source import Source, Splice
    from tasuki.system.atomic_write import replacing

    path = user_config_path().resolve()
    try:
        source = Source.decode(str(path), path.read_bytes() if path.exists() else b"")
        config = tomlkit.parse(source.text)
        if isinstance(value, dict) and key in config:
            table = cast("dict[str, object]", config[key])
            for name, item in value.items():
                if item is None:
                    table.pop(name, None)
                else:
                    table[name] = item
        else:
            config[key] = value
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(source.apply([Splice(0, len(source.text), tomlkit.dumps(config))]))
    except OSError as error:
        raise file_refusal(path, error) from None
    except ValueError as error:
        raise Refusal("store.bad_toml", file=path, cause=error) from None


def users_of_vault(vault: Path, config: UserConfig) -> list[Path]:
    """The projects that keep their memory there."""
    return list(map(real_place, places_linked_to(vault, config)))


def places_linked_to(vault: Path, config: UserConfig) -> list[str]:
    """The same, as the config spells them."""
    return [user for user, its in config.vaults.items() if real_place(its) == real_path(vault)]
