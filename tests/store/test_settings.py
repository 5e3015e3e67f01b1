import os
import re
from pathlib import Path

import pytest

from tasuki.base.errors import Refusal
from tasuki.store import schemas
from tasuki.store.settings import (
    PatrolConfig,
    Settings,
    UserConfig,
    load_settings,
    load_user_config,
    save_user_setting,
    user_config_path,
)
from workday import configure

DOCS = Path(__file__).parents[2] / "docs"


def test_a_configured_client_joins_the_default_ones(home):
    assert load_user_config().clients == {"claude": ("claude",), "codex": ("codex",)}
    configure(home, "[clients]\nclaude = \"'/my tools/claude' --model x\"\n")
    assert load_user_config().clients == {"claude": ["/my tools/claude", "--model", "x"], "codex": ("codex",)}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("[clients]\nclaude = []", "clients.claude"),
        ('workspaces = ["vault"]', "workspaces.0"),
        ('[patrol]\nallow = ["."]', "patrol.allow.0"),
        ("[patrol]\nminutes = 0", "patrol.minutes"),
    ],
)
def test_a_bad_user_setting_is_named(home, text, key):
    configure(home, text)
    with pytest.raises(Refusal, match=re.escape(key)):
        load_user_config()


@pytest.mark.parametrize(
    "text", ['[patrol]\nallow = ["/"]', '[clients]\nclaude = "sh"', 'workspaces = ["/"]', "[jobs]\nx = 5"]
)
def test_a_repository_cannot_grant_itself_anything(vault, text):
    vault.write("tasuki.toml", text)
    result = vault.run("list")
    assert result.code == 1 and "tasuki.toml" in result.err


def test_intervals(empty):
    empty.write("tasuki.toml", '[jobs]\na = "30m"\nb = "１日"\nc = "monthly"\nd = "6 h"')
    assert load_settings(empty.root).jobs == {"a": 1800, "b": 86400, "c": 31 * 86400, "d": 21600}


def test_unchanged_settings_do_not_import_pydantic(vault, home):
    configure(home, 'language = "en"')
    settings = vault.write("tasuki.toml", "stale_days = 10")
    profiled = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    assert "pydantic" in vault.spawn("list", env=profiled).err
    again = vault.spawn("list", env=profiled)
    assert "stale" in again.out and "pydantic" not in again.err
    before = settings.stat()
    settings.write_text("stale_days = 99")
    os.utime(settings, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_settings(vault.root).stale_days == 99


def test_a_damaged_or_unwritable_cache_changes_nothing(empty, home, monkeypatch):
    empty.write("tasuki.toml", "due_days = 5")
    load_settings(empty.root)
    [cached] = (home / ".cache/tasuki/settings").iterdir()
    assert not (cached.stat().st_mode | cached.parent.parent.stat().st_mode) & 0o077
    cached.write_text("{")
    assert load_settings(empty.root).due_days == 5
    monkeypatch.setenv("XDG_CACHE_HOME", str(cached))
    assert load_settings(empty.root).due_days == 5


def test_the_manual_has_every_setting_and_its_examples_are_valid():
    manual = (DOCS / "reference/settings.md").read_text()
    for model in (Settings, UserConfig, PatrolConfig):
        assert set(model._fields) == set(getattr(schemas, f"{model.__name__}Schema").model_fields)
    names = [*Settings._fields, *UserConfig._fields, *(f"patrol.{name}" for name in PatrolConfig._fields)]
    assert [name for name in names if f"| `{name}` |" not in manual] == ["patrol"]
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    for schema, example in zip(("Settings", "Settings", "UserConfig", "UserConfig"), examples, strict=True):
        assert schemas.validate(schema, example, "example")


def test_saving_a_setting_keeps_the_files_mode_and_line_ends(home):
    path = user_config_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("\ufeff# 私の設定\r\nlanguage = 'ja'\r\n".encode())
    path.chmod(0o640)
    save_user_setting("theme", "washi")
    assert path.read_bytes().decode() == "\ufeff# 私の設定\r\nlanguage = 'ja'\r\ntheme = \"washi\"\r\n"
    assert path.stat().st_mode & 0o777 == 0o640
