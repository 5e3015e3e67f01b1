"""`Label: value` lines, in every way that authors decorate them."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.status import says_nothing

# The first two spellings are the ones that tasuki writes, in English and in Japanese.
LABELS = {
    "kind": ("Kind", "種別"),
    "background": ("Background", "背景"),
    "next": (
        "Next action", "次アクション", "Next step", "次の一手", "次のアクション", "次のステップ",
        "ネクストアクション", "次にやること", "Next", "Next actions", "Next steps",
    ),
    "promote_to": ("Promote to", "昇格先候補", "昇格先"),
    "status": ("Status", "状態", "ステータス", "State"),
    "gate": ("Human gate", "人間ゲート"),
    "updated": ("Updated", "最終更新", "更新", "更新日", "更新日時", "最終更新日", "Last updated"),
    "snooze": ("Recheck", "再確認", "Snooze", "Snoozed until"),
    "done": ("Done", "完了"),
    "promoted": ("Promoted", "昇格済み"),
    "deadline": ("Due", "期限", "Deadline", "締切", "締め切り", "〆切"),
    "summary": ("Summary", "要約", "Description"),
    "name": ("Title", "タイトル", "Name"),
    "session": ("Session", "セッション", "originSessionId"),
    "project": ("Project", "プロジェクト", "PJ", "プロジェクト名"),
}  # fmt: skip
MEMORY_FIELDS = ("kind", "background", "next", "promote_to")
CASE_FIELDS = ("status", "next", "gate", "updated")

_KEY_OF_LABEL = {label.lower(): key for key, labels in LABELS.items() for label in labels}
_SPACE = r"[^\S\n]"
_PLAIN_BULLET = rf"[-*+•－]{_SPACE}++|・{_SPACE}*+|\d{{1,9}}[.)]{_SPACE}++"
TYPED_NUMBER = (
    r"(?:[①-⑳]|[(（]\d\d?[)）]|\d\d?(?:）|[．、](?!\d)|[.)](?=[^\x00-\x7f\d\s]|[A-Z\[~*])))"
    r"(?![のはをが〜～・、]|[~とや]?[①-⑳])"
)
"""`①`, `(1)` or `１．`, which need no space after them. 「①の結果」 only refers to an item."""
BULLET = rf"(?:{_PLAIN_BULLET}|{TYPED_NUMBER}{_SPACE}*+)"
_LABEL = rf"(?:\*\*|__|)(?P<label>[^\n:：*\0]{{1,24}}+)(?:\*\*|){_SPACE}*+[:：](?:\*\*(?!\w+\*\*)|__|)"
PROSE_LINE = rf"(?![\s#>|\0<=]|{_PLAIN_BULLET}|[-*_]{{3}}|-[^\x00-\x7f]|[^\n:：]{{1,28}}+[:：](?!//)).++"
"""A line without an indent that starts nothing of its own, and so goes on from the line above."""
# One top-level line with all that continues it, so that a label nested in a value is no field.
_LOGICAL_LINE = lazy(
    rf"^(?P<indent>{_SPACE}*+)(?=\S)(?:>[ >]*+|)(?:(?:{BULLET}|-(?=[^\x00-\x7f]))(?P<bullet>)|)"
    rf"(?:{_LABEL}{_SPACE}*+(?P<value>"
    # A bare label takes the list below it.
    rf"(?(bullet)|(?:\n\n?(?={BULLET})(?:\n?{BULLET}.*+(?:\n{_SPACE}++\S.*+)*+)++)?+).*+"
    # Before the next bullet, or at the end, there is nothing more to look for.
    rf"(?:(?=\n- |\n*+\Z)|(?:\n(?:{_SPACE}*+\n)*+(?P=indent){_SPACE}++\S.*+"
    rf"|\n{PROSE_LINE})*+))"
    rf"|.*+(?(bullet)(?:\n(?:{_SPACE}*+\n)*+(?P=indent){_SPACE}++\S.*+)*+))",
    re.MULTILINE,
)
_WHOLE_ENTRY, _WHOLE_CASE = frozenset(MEMORY_FIELDS), frozenset(CASE_FIELDS)
LABEL_ENDINGS = tuple({label[-3:].split()[-1] if label.isascii() else label[-1] for label in _KEY_OF_LABEL})
_UNREACHED = r"(?:未\s?到\s?達(?:です)?|not\s(?:yet\s)?reached(?:\syet)?)"
_NOT_REACHED = lazy(
    rf"[\W_]*{_UNREACHED}(?![^\W_])|\W*(?:不要|no(?: gate)?|not (?:needed|required))\W*$"
    # A gate that lies ahead, as in 「公開前の承認（未到達）」.
    rf"|(?!.*(?:待ち|waiting)).*\({_UNREACHED}\)\W*$",
    re.IGNORECASE,
)
# What was so before, as in 「（未到達）→ 承認待ち」 and 「~~未到達~~ 承認待ち」.
_CORRECTED = lazy(r"(?s:.*)(?:[→⇒➡]|[-=]>|~~)(?=\W*\w)")
_ONE_BULLET = lazy(BULLET)
_BRACKETED = lazy(r"\s*[(（\[［【].*", re.DOTALL)
_STRUCTURE = lazy(rf"({BULLET}*+)(#|```|~~~|<!--|<{{7}}|={{3}}|-{{3}}|\[[ xX]\])")


class Field(NamedTuple):
    key: str | None
    """A key of LABELS, or None for a label that tasuki does not know."""
    label: str
    start: int
    label_start: int
    value_start: int
    end: int


@lru_cache(maxsize=2048)
def key_of(label: str) -> str | None:
    return _KEY_OF_LABEL.get(" ".join(normalize("NFKC", label).strip("_*: ").lower().split()))


def find_fields(prose: str, start: int, end: int) -> Iterator[Field]:
    """Where each field stands. `prose` is the text with its code and comments hidden."""
    lines = [_field_in(line) for line in _LOGICAL_LINE().finditer(prose, start, end)]
    if _may_be_joined({line.key for line in lines if line.key}, prose, start, end):
        from tasuki.markdown.joined_fields import split_joined  # Late: few files need it.

        lines = split_joined(prose, lines, end)
    return (line for line in lines if line.label)


def _field_in(line: re.Match[str]) -> Field:
    if label := line["label"]:
        return Field(key_of(label), label.strip("_ "), line.start(), line.start("label"), *line.span("value"))
    return Field(None, "", line.start(), line.start(), *line.span())


def _may_be_joined(keys: Set[str], prose: str, start: int, end: int) -> bool:
    """Whether a field is missing, and something ends like a label besides those that start a line."""
    if keys >= _WHOLE_ENTRY or keys >= _WHOLE_CASE:
        return False
    *labelled, _ = prose[start:end].replace("：", ":").split(":")
    if len(labelled) <= len(keys):
        return False
    return sum(text.rstrip("*_ ")[-3:].lower().endswith(LABEL_ENDINGS) for text in labelled) > len(keys)


def read_values(text: str, prose: str, start: int, end: int) -> dict[str, str]:
    """The known fields' values."""
    values: dict[str, str] = {}
    for _, _, label, value in _LOGICAL_LINE().findall(prose, start, end):
        if label and (key := key_of(label)) and (key not in values or gives_way(key, values[key])):
            if "\0" in value:  # Part of it is hidden in `prose`.
                at = prose.index(value, prose.index(label, start, end), end)
                value = text[at : at + len(value)]
            values[key] = clean_value(value) if "\n" in value or "*" in value else value.strip()
    if end > start + 1 and _may_be_joined(values.keys(), prose, start, end):
        values = {}
        for field in find_fields(prose, start, end):
            if field.key and (field.key not in values or gives_way(field.key, values[field.key])):
                values[field.key] = clean_value(text[field.value_start : field.end])
    return values


def gives_way(key: str, value: str) -> bool:
    """Of a repeated field the first counts, but the last snooze or update, and a gate that is named."""
    return key in ("snooze", "updated") or (key == "gate" and not names_a_gate(value))


@lru_cache(maxsize=256)
def names_a_gate(value: str) -> bool:
    """Any words do, except those that say that no gate is reached or that there is none."""
    if says_nothing(value) or _NOT_REACHED().match(normalize("NFKC", value)):
        correction = _CORRECTED().match(value)
        return correction is not None and names_a_gate(value[correction.end() :])
    return True


def clean_value(value: str) -> str:
    if "\n" in value:
        first, *rest = map(str.rstrip, value.split("\n"))
        margin = min([len(line) - len(line.lstrip()) for line in rest if line] or [0])
        value = "\n".join([first] + [line[margin:] for line in rest]).strip()
        if not first and "\n" not in value and (bullet := _ONE_BULLET().match(value)):
            value = value[bullet.end() :]
    value = value.strip()
    if value.startswith("**") and value.endswith("**") and value.count("**") == 2:
        return value[2:-2]
    return value


@lru_cache(maxsize=256)
def without_bracket(value: str) -> str:
    """`未完了タスク（要対応）` is of the kind `未完了タスク`."""
    value = value.partition("\n")[0]
    return _BRACKETED().sub("", value).strip("*` ") or value


def as_value(text: str, indent: str = "") -> str:
    """`text` written so that all of it stays in the one field."""
    first, *rest = [line.rstrip() for line in text.strip().splitlines() if line.strip()] or [""]
    if rest and _ONE_BULLET().match(first):
        first, rest = "", [first, *rest]
    return first + "".join(f"\n{indent}  {defused(line)}" for line in rest)


def defused(line: str) -> str:
    """A line that cannot open a heading, fence, comment or checkbox."""
    margin = len(line) - len(line.lstrip())
    structure = _STRUCTURE().match(line, margin)
    return f"{line[: structure.start(2)]}\\{line[structure.start(2) :]}" if structure else line
