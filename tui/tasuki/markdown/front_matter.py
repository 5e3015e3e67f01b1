"""YAML front matter. It is never written through YAML, which would reformat it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import dedent
from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.base.patterns import lazy
from tasuki.base.text import UNSAFE, fold, one_line
from tasuki.markdown.entry import Page
from tasuki.markdown.outline import Problem
from tasuki.markdown.source import Splice, line_start

_YAML_WORDS = ("yes", "no", "on", "off", "true", "false", "null", "y", "n")
_KEY = lazy(
    r"""^(?P<indent>[ \t]*+)(?P<label>["']?\w[\w-]{0,60}+["']?)[ \t]*+[:：][ \t\u3000]*+"""
    r"(?P<value>.*+(?:\n(?:[ \t]*+\n)*+(?P=indent)(?:[ \t]++\S|- ).*+)*+)\n",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?:^|[ \t])#(?:[ \t].*)?$", re.MULTILINE)
_NEEDS_YAML = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')\s*(?:#.*)?\Z|[|>][-+\d]*\s*\n""")


class Key(NamedTuple):
    """One key with its value. The span covers whole lines."""

    name: str
    """Folded, to compare."""
    lead: str
    """The indent and the key, as written."""
    start: int
    end: int
    values: list[str]
    """The one value, or the items of a list."""
    is_list: bool = False


def read_front_matter(page: Page) -> dict[str, object] | Problem:
    """The front matter with every scalar as a string, or why it cannot be read."""
    if not page.outline.body:
        return {}
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    inner = page.text[: page.outline.body].rstrip().partition("\n")[2].rpartition("\n")[0]
    line = 1
    try:
        values = YAMLHandler().load(inner, Loader=yaml.BaseLoader) or {}
        if isinstance(values, dict):
            return values
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 2 if mark else 1
    return Problem(page.name, line, "front_matter", t("problem.front_matter"))


def typed_keys(page: Page) -> dict[str, Key]:
    """The keys as their author meant them, nested ones too.

    People and agents leave values unquoted. YAML refuses `*.sql` and `a: b`, and drops all after ` #44`,
    so only what is quoted or a block goes through it, one value at a time.
    """
    if not page.outline.body:
        return {}
    keys = _keys(page.text, page.text.index("\n") + 1, _closing(page))
    return {key.name: key for key in sorted(keys, key=lambda key: key.lead[0] not in " \t")}


def first_key(keys: Mapping[str, Key], names: Sequence[str]) -> Key | None:
    """The key under any of its names. One that has a value comes first."""
    found = [keys[name] for name in names if name in keys]
    return next((key for key in found if any(key.values)), found[0] if found else None)


def value_of(keys: Mapping[str, Key], *names: str) -> str:
    key = first_key(keys, names)
    return one_line(", ".join(key.values)) if key else ""


def _closing(page: Page) -> int:
    return line_start(page.text, page.outline.body - 1)


def _keys(text: str, start: int, end: int, depth: int = 0) -> Iterator[Key]:
    for key in _KEY().finditer(text, start, end):
        first, _, rest = key["value"].partition("\n")
        is_bare = not _COMMENT.sub("", first).strip()
        name, lead = fold(key["label"].strip("\"'")), key["indent"] + key["label"]
        if is_bare and rest.lstrip().startswith("- "):
            items = [_meant(item) for item in re.split(r"(?m)^\s*- ", rest)[1:]]
            yield Key(name, lead, *key.span(), items, True)
        elif is_bare and depth < 3 and re.match(r"\s*[\w-]+[:：]", rest):
            yield from _keys(text, key.end("value") - len(rest), key.end(), depth + 1)
        else:
            yield Key(name, lead, *key.span(), [_meant(key["value"])])


def unquoted(written: str) -> str:
    """A value without the quotes that YAML needed around it."""
    is_quoted = len(written) > 1 and written[0] == written[-1] and written[0] in "\"'"
    if is_quoted and not re.search(r"""[\\"'\n]""", written[1:-1]):
        return written[1:-1]  # Which spares importing YAML.
    return _meant(written) if is_quoted else written


def _meant(written: str) -> str:
    written = written.strip()
    if _NEEDS_YAML.match(written):
        import yaml

        first, _, rest = written.partition("\n")
        indented = "".join(f"\n {line}" for line in dedent(rest).split("\n"))
        try:
            return str(yaml.load(first + indented, getattr(yaml, "CBaseLoader", yaml.BaseLoader))).strip()
        except yaml.YAMLError:
            return written[1:-1]  # Such as "C:\Users", which is no YAML escape.
    plain = one_line(_COMMENT.sub("", written))
    return "" if plain in ("~", "null") else plain


def set_keys(page: Page, values: Mapping[Sequence[str], str]) -> list[Splice]:
    """Set each key, given by all its names, where it stands. A new one takes its first name."""
    if not page.outline.body:
        new = {names[0]: value for names, value in values.items()}
        return [Splice(0, 0, front_matter_text(new) + "\n")] if any(new.values()) else []
    keys, splices, end = typed_keys(page), [], _closing(page)
    for names, value in values.items():
        if key := first_key(keys, names):
            if value != value_of(keys, *names):
                splices.append(Splice(key.start, key.end, _line(key.lead, value)))
        elif value:
            splices.append(Splice(end, end, _line(names[0], value)))
    return splices


def _line(key: str, value: str) -> str:
    return f"{key}: {_scalar(one_line(value))}\n" if value else ""


def front_matter_text(values: dict[str, str]) -> str:
    """Front matter for a new file. Empty values are left out."""
    return f"---\n{''.join(_line(key, value) for key, value in values.items())}---\n"


def _scalar(value: str) -> str:
    plain = re.fullmatch(r"[^\W\d][\w ./、。（）-]*", value) and value.lower() not in _YAML_WORDS
    return (
        value if plain else UNSAFE.sub(lambda c: f"\\u{ord(c[0]):04x}", json.dumps(value, ensure_ascii=False))
    )
