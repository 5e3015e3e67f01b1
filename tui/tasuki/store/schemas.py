"""Validation of the settings files. pydantic is slow to import, so this loads only when one has changed."""

import re
import shlex
import tomllib
from datetime import date
from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationError,
)

from tasuki.base.errors import Refusal
from tasuki.base.messages import t

_HOUR, _DAY = 3600, 86400
_NAMED_INTERVALS = {"hourly": "1h", "daily": "1d", "weekly": "1w", "monthly": "31d"}
_SECONDS = {
    "m": 60, "min": 60, "分": 60, "h": _HOUR, "時間": _HOUR, "d": _DAY, "日": _DAY,
    "w": 7 * _DAY, "週": 7 * _DAY, "週間": 7 * _DAY,
}  # fmt: skip


def _inside_root(path: str) -> str:
    windows = PureWindowsPath(path)
    if not path or "\0" in path or path.startswith("~") or windows.anchor or ".." in windows.parts:
        raise ValueError(t("store.path_outside"))
    return PurePosixPath(*windows.parts).as_posix()


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _words(value: object) -> object:
    return shlex.split(value) if isinstance(value, str) else value


def _seconds(value: object) -> int:
    text = normalize("NFKC", str(value)).strip().lower()
    interval = re.fullmatch(r"([1-9]\d{0,3}) ?(\w+)", _NAMED_INTERVALS.get(text, text))
    if not interval or interval[2] not in _SECONDS:
        raise ValueError(t("settings.bad_interval"))
    return int(interval[1]) * _SECONDS[interval[2]]


def _anchored(path: str) -> str:
    # A relative path would mean another folder wherever tasuki is started.
    if not (path.startswith(("/", "~")) or PureWindowsPath(path).is_absolute()):
        raise ValueError(t("settings.not_absolute"))
    return path


Word = Annotated[str, Field(pattern=r"^[^\x00]+$")]
CommandWords = Annotated[list[Word], Field(min_length=1), BeforeValidator(_words)]
UserPath = Annotated[Word, AfterValidator(_anchored)]
UserPaths = Annotated[list[UserPath], BeforeValidator(_listed)]
Interval = Annotated[int, BeforeValidator(_seconds)]
InsideRoot = Annotated[str, AfterValidator(_inside_root)]
Paths = Annotated[list[InsideRoot], BeforeValidator(_listed)]
Count = Annotated[int, Field(ge=0, le=100_000, strict=True)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class SettingsSchema(Strict):
    memory: Paths | None = None
    ledger: Paths | None = None
    decisions: InsideRoot | None = None
    daily: InsideRoot | None = None
    lessons: InsideRoot | None = None
    knowledge: InsideRoot | None = None
    concepts: InsideRoot | None = None
    stale_days: Count | None = None
    due_days: Count | None = None
    reply_days: Count | None = None
    compact_above: Count | None = None
    holidays: list[date] | None = None
    jobs: dict[Word, Interval] | None = None
    open_work: dict[InsideRoot, dict[Word, StrictBool]] | None = None


class PatrolConfigSchema(Strict):
    allow: UserPaths | None = None
    client: Word | None = None
    arguments: Annotated[list[Word], BeforeValidator(_words)] | None = None
    minutes: Annotated[float, Field(gt=0, le=24 * 60, strict=True)] | None = None


class UserConfigSchema(Strict):
    language: Literal["ja", "en"] | None = None
    theme: str | None = None
    keys: dict[str, str] | None = None
    writable: UserPaths | None = None
    clients: dict[Word, CommandWords] | None = None
    workspaces: UserPaths | None = None
    vaults: dict[UserPath, UserPath] | None = None
    patrol: PatrolConfigSchema | None = None


_SCHEMAS: dict[str, type[Strict]] = {"Settings": SettingsSchema, "UserConfig": UserConfigSchema}


def validate(schema: str, text: str, name: str) -> dict[str, Any]:
    return validate_with(_SCHEMAS[schema], text, name)


def validate_with(schema: type[Strict], text: str, name: str) -> dict[str, Any]:
    """The keys that the file sets, as plain JSON values."""
    try:
        return schema.model_validate(tomllib.loads(text)).model_dump(mode="json", exclude_none=True)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("store.bad_toml", file=name, cause=error) from None
    except ValidationError as error:
        raise invalid(name, error) from None


def invalid(name: object, error: ValidationError) -> Refusal:
    first = error.errors()[0]
    key = ".".join(str(part) for part in first["loc"])
    if first["type"] == "extra_forbidden":
        return Refusal("store.unknown_setting", file=name, key=key)
    return Refusal("store.bad_setting", file=name, key=key, cause=first["msg"].removeprefix("Value error, "))
