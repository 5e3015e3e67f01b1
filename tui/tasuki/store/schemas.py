"""Validation of the settings files. pydantic is slow to import, so this loads only when one exists."""

import shlex
import tomllib
from datetime import date
from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from tasuki.base.errors import Refusal
from tasuki.base.messages import t


def _inside_root(path: str) -> str:
    windows = PureWindowsPath(path)
    if not path or "\0" in path or path.startswith("~") or windows.anchor or ".." in windows.parts:
        raise ValueError(t("store.path_outside"))
    return PurePosixPath(*windows.parts).as_posix()


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _words(value: object) -> object:
    return shlex.split(value) if isinstance(value, str) else value


Word = Annotated[str, Field(pattern=r"^[^\x00]+$")]
Command = Annotated[list[Word], Field(min_length=1), BeforeValidator(_words)]
Inside = Annotated[str, AfterValidator(_inside_root)]
Paths = Annotated[list[Inside], BeforeValidator(_listed)]
Count = Annotated[int, Field(ge=0, le=100_000, strict=True)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Settings(Strict):
    memory: Paths | None = None
    ledger: Paths | None = None
    decisions: Inside | None = None
    daily: Inside | None = None
    lessons: Inside | None = None
    knowledge: Inside | None = None
    concepts: Inside | None = None
    stale_days: Count | None = None
    due_days: Count | None = None
    reply_days: Count | None = None
    compact_above: Count | None = None
    holidays: list[date] | None = None


class UserConfig(Strict):
    language: Literal["ja", "en"] | None = None
    theme: str | None = None
    writable: list[str] | None = None
    clients: dict[Word, Command] | None = None


_SCHEMAS: dict[str, type[Strict]] = {"Settings": Settings, "UserConfig": UserConfig}


def validate(schema: str, text: str, name: str) -> dict[str, Any]:
    """The keys that the file sets, as plain JSON values."""
    try:
        return _SCHEMAS[schema].model_validate(tomllib.loads(text)).model_dump(mode="json", exclude_none=True)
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
