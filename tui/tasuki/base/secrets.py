"""Finding and masking credentials.

Every pattern begins with a literal, which lets `re` skip through a large file; the check that
no word runs into that literal therefore comes after it.
"""

import json
import re
from functools import cache
from typing import Literal, NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.patterns import LazyPattern, lazy
from tasuki.base.text import printable

MASK = "[masked]"

_ESCAPE = lazy(r'\\([nt"])')
_ESCAPED = {"n": "\n", "t": "\t", '"': '"'}


SecretKind = Literal["api_key", "token", "private_key", "password", "password_url"]


class Secret(NamedTuple):
    start: int
    end: int
    kind: SecretKind


_STARTS_WORD = r"(?:(?<![A-Za-z0-9]LEAD)|(?<=[0-9\[]mLEAD))"  # Or follows a colour code such as `[31m`.
_HAS_DIGIT = r"(?=[\w-]{0,200}\d)"
_PREFIXED: dict[SecretKind, dict[str, str]] = {
    "api_key": {
        "sk-": rf"(?:(?:ant|proj)-|{_HAS_DIGIT}(?=[\w-]{{0,200}}[A-Za-z0-9]{{16}}))[\w-]{{16,}}",
        "sk_live_": r"\w{16,}",
        "rk_live_": r"\w{16,}",
        "AKIA": r"[0-9A-Z]{16}\b",
        "ASIA": r"(?=[A-Z]{0,15}\d)[0-9A-Z]{16}\b",
        "AIza": r"[\w-]{30,}",
    },
    "token": {
        "gh": r"[pousr]_[A-Za-z0-9]{30,}",
        "github_pat_": r"\w{30,}",
        "glpat-": r"[\w-]{20,}",
        "xox": r"[abeprs]-[\w-]{10,}",
        "npm_": r"[A-Za-z0-9]{36}",
        "hf_": r"[A-Za-z0-9]{30,}",
        "eyJ": r"[\w-]{8,2000}+\.eyJ[\w-]{8,}+\.[\w-]{8,}",
        "Bearer ": rf"(?P<value>{_HAS_DIGIT}[\w.~+/=-]{{20,}})",
        "hooks.slack.com/services/": r"(?P<value>T\w+/B\w+/\w{20,})",
    },
}
# A value needs letters and digits, and must not read as a variable, a placeholder, a path or a call.
_ASSIGNED = (
    r"""["'`*]{0,2}[ \t]{0,4}[:=：][*]{0,2}[ \t\u3000]{0,4}["'`「]?(?![$<{\[*./~]|https?:|1[Pp]assword)"""
    r"""(?![\w./-]{1,200}\.(?:md|json|ya?ml|txt|env|pem)\b)"""
    r"""(?=[!-~]{0,64}\d)(?=[!-~]{0,64}[A-Za-z])(?P<value>(?:(?!["'`(),;])[!-~]){%d,200}+)(?!\()"""
)
_LABELS: dict[SecretKind, tuple[int, list[str]]] = {
    "password": (7, ["assword", "ASSWORD", "asswd", "パスワード"]),
    "token": (20, ["oken", "OKEN", "ecret", "ECRET", "トークン"]),
    "api_key": (
        20,
        [
            "_KEY",
            "pi_key",
            "pi-key",
            "pi key",
            "piKey",
            "pikey",
            "PI-Key",
            "PI key",
            "PI Key",
            "ecret_key",
            "ccess_key",
            "APIキー",
            "API キー",
            "アクセスキー",
            "シークレットキー",
        ],
    ),
}

_ASCII = bytes(range(33, 127))
_SHORT = 200
"""Such a text is searched sooner than it is sketched."""


def _sketch(text: str) -> bytes:
    """The text without its commonest characters: quick to search, and it holds the sketch of any part."""
    return text.encode("ascii", "ignore").translate(None, b"0123456789 \n-#")


@cache
def _rules() -> list[tuple[str, bytes, SecretKind, LazyPattern]]:
    """(literal, its sketch, kind, pattern). A pattern is compiled only for a text that may hold it."""
    key_block = (
        r"[A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w\s+/=:,>\\]|-(?!----))*+(?:-----END[A-Z ]+-----)?"
    )
    rules: list[tuple[str, SecretKind, str]] = [
        ("-----BEGIN ", "private_key", key_block),
        (
            "://",
            "password_url",
            r"([^\s/:@]{0,100}+):(?![$<{\[*]|x{3,}@|\.\.\.|(?:\1|pass(?:word)?)@(?:localhost|127\.))"
            r"(?P<value>[^\s/]{1,200})@(?=[\w\[])",
        ),
    ]
    for kind, tails in _PREFIXED.items():
        rules += [
            (lead, kind, _STARTS_WORD.replace("LEAD", re.escape(lead)) + tail) for lead, tail in tails.items()
        ]
    for kind, (shortest, labels) in _LABELS.items():
        rules += [(label, kind, _ASSIGNED % shortest) for label in labels]
    return [(lead, _sketch(lead), kind, lazy(re.escape(lead) + rest, re.ASCII)) for lead, kind, rest in rules]


def find_secrets(text: str) -> list[Secret]:
    """Every credential in `text`, in order."""
    if len(text) < _SHORT and not [literal for literal, _, _, _ in _rules() if literal in text]:
        return []
    sketch = _sketch(text)
    absent = frozenset(_ASCII.translate(None, sketch))
    found = [
        Secret(*match.span(match.lastgroup or 0), kind)
        for literal, sign, kind, pattern in _rules()
        if absent.isdisjoint(sign) and sign in sketch and literal in text
        for match in pattern().finditer(text)
    ]
    return sorted(found)


def has_secret_value(value: object) -> bool:
    """Whether any string in these plain values holds a credential."""
    return is_secret_in_json(json.dumps(value, ensure_ascii=False, check_circular=False))


def is_secret_in_json(text: str) -> bool:
    return bool(find_secrets(_ESCAPE().sub(lambda escape: _ESCAPED[escape[1]], text)))


def mask(text: str) -> str:
    pieces, position = [], 0
    for secret in find_secrets(text):
        if secret.start >= position:
            pieces += [text[position : secret.start], MASK]
        position = max(position, secret.end)
    return "".join(pieces) + text[position:]


def safe(text: str) -> str:
    """Fit to show or hand on: it gives nothing away, and cannot steer a terminal."""
    return printable(mask(text))


def refuse_secrets(text: str, *, promoting: bool = False) -> None:
    for secret in find_secrets(text):
        raise Refusal(
            "secret.in_promoted" if promoting else "secret.in_new_text", kind=t(f"secret.{secret.kind}")
        )
