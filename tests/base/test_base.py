import ast
import pkgutil
import re
import string
import subprocess
import sys
from collections import Counter
from importlib import import_module
from itertools import takewhile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tasuki
from tasuki.base import catalogue
from tasuki.base.messages import language, t
from tasuki.base.secrets import find_secrets, mask
from tasuki.base.text import shared_length

AREAS = {
    m.name: import_module(f"{catalogue.__name__}.{m.name}").MESSAGES
    for m in pkgutil.iter_modules(catalogue.__path__)
}
AREAS["wordings"] = {
    f"{path.name}:{node.lineno}": tuple(text.value for text in node.args)
    for path in Path(tasuki.__file__).parent.rglob("*.py")
    if "Wording(" in (source := path.read_text(encoding="utf-8"))
    for node in ast.walk(ast.parse(source))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Wording"
    if all(isinstance(text, ast.Constant) for text in node.args)
}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_take_the_same_values(area):
    for name, pair in AREAS[area].items():
        english, japanese = (
            {field for _, field, _, _ in string.Formatter().parse(text) if field} for text in pair
        )
        assert english - {"count"} == japanese - {"count"}, name


def test_a_key_that_a_message_names_is_its_actions_usual_one():
    reference = (Path(__file__).parents[2] / "docs/reference/keys.md").read_text()
    usual = {(name, key) for key, name in re.findall(r"^\| `(\S+)`.*`([\w.]+)` \|$", reference, re.MULTILINE)}
    texts = [text for area in AREAS.values() for pair in area.values() for text in pair]
    named = {press for text in texts for press in re.findall(r"\{press:([\w.]+)=(\S+?)\}", text)}
    assert len(named) > 12 and named <= usual


def test_mypy_finds_a_wrong_message_key(tmp_path):
    sample = tmp_path / "sample.py"
    sample.write_text(
        "from typing import Literal\n"
        "from tasuki.base.messages import t\n"
        "def say(known: Literal['undo', 'never'], unknown: str) -> None:\n"
        "    t('did.undo'), t('did.typo'), t(f'did.{known}'), t(f'did.{unknown}')\n"
    )
    command = [sys.executable, "-m", "mypy", "--cache-dir", str(tmp_path / "cache"), str(sample)]
    found = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    assert sorted(re.findall(r'no message "(.+)"', found)) == ["did.never", "did.typo"]
    assert found.count('expected "MessageKey') == 1


def test_the_language_comes_from_the_variable_then_the_locale(monkeypatch):
    assert language() == "en" and t("review.files", count=1) == "1 file"
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    assert language() == "ja"
    monkeypatch.setenv("TASUKI_LANG", "en")
    assert t("review.files", count=2) == "2 files"


VALUE = "Zq8" * 12


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"鍵はsk-ant-api03-{VALUE}です", "api_key"),
        (f"sk-{VALUE}", "api_key"),
        (f"OPENAI_API_KEY={VALUE}", "api_key"),
        (f"ghp_{VALUE}", "token"),
        (f"\x1b[31mghp_{VALUE}\x1b[0m", "token"),
        (f"xoxb-{VALUE}", "token"),
        (f"Authorization: Bearer {VALUE}", "token"),
        (f"eyJ{VALUE}.eyJ{VALUE}.{VALUE}", "token"),
        (f'"client_secret": "{VALUE}"', "token"),
        (f"パスワード：{VALUE}", "password"),
        (f"**Password**: `{VALUE}`", "password"),
        (f"postgres://app:{VALUE}@db:5432/x", "password_url"),
        (f"-----BEGIN RSA PRIVATE KEY-----\n  {VALUE}\n  -----END RSA PRIVATE KEY-----", "private_key"),
    ],
)
def test_a_secret_is_found_and_masked(text, kind):
    assert find_secrets(text)[0].kind == kind
    assert "Zq8" not in mask(f"before {text} after") and mask(f"before {text} after").endswith(" after")
    assert find_secrets(mask(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "password authentication failed", "パスワード: 再取得する",
        "password: ${DB_PASSWORD}", "token: <your-token>",
        "task-management-system-for-2026-planning", "commit 3f9a1c0de4b5a6978877665544332211aabbccdd",
        "https://example.com:8080/a@b",
        "postgres://user:***@host", "postgres://postgres:postgres@localhost/dev",
        "postgres://user:password@localhost/db", "secret: docs/security/secrets-2026.md",
        "git@github.com:a/b.git", "password: 1Password",
        "session 269ff736-24c5-4955-ba87-b4ab6b8707d0", "entry_key=article-workbaton-2026-template",
        "token = os.environ.get('TOKEN_FOR_2026_RELEASE')",
    ],
)  # fmt: skip
def test_ordinary_text_is_no_secret(text):
    assert find_secrets(text) == []


@given(st.text("ab", max_size=9), st.text("ab", max_size=9))
def test_shared_length(one, other):
    assert shared_length(one, other) == len(
        list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
    )
    assert shared_length(one, other, at_end=True) == shared_length(one[::-1], other[::-1])


def test_no_class_or_alias_name_is_defined_twice():
    source = "".join(path.read_text() for path in Path(tasuki.__file__).parent.rglob("*.py"))
    defined = re.findall(r"^class (\w+)|^([A-Z][a-z]\w*) = (?!TypeVar)", source, re.MULTILINE)
    names = Counter(one or other for one, other in defined)
    assert len(names) > 200 and [name for name, count in names.items() if count > 1] == []
