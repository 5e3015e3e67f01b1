"""YAML front matter. python-frontmatter reads it; it is written by splices, since YAML would reformat it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tasuki.base.messages import t
from tasuki.base.patterns import lazy
from tasuki.base.problems import Problem
from tasuki.base.text import UNSAFE, fold, one_line
from tasuki.markdown.entry import Page
from tasuki.markdown.source import Splice, line_start

FrontMatter = Mapping[str, str | list[str]]
"""By folded name. Nested keys stand beside the others, and every scalar is a string."""

_YAML_WORDS = ("yes", "no", "on", "off", "true", "false", "null", "y", "n")
_KEY = lazy(
    r"""^(?P<indent>[ \t]*+)(?P<label>["']?\w[\w-]{0,60}+["']?)[ \t]*+[:：][ \t\u3000]*+"""
    r"(?P<value>.*+(?:\n(?:[ \t]*+\n)*+(?P=indent)(?:[ \t]++\S|- ).*+)*+)\n",
    re.MULTILINE,
)
_COMMENT = lazy(r"(?:^|[ \t])#(?:[ \t].*)?$", re.MULTILINE)
_QUOTED = lazy(r"""("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')\s*(?:#.*)?\Z""", re.DOTALL)
_ONLY_YAML_ESCAPES = lazy(
    r"""(?:[^\\]|\\[0abtnvfre "/\\N_LP\n]|\\x[0-9a-fA-F]{2}|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}"""
    r"|\\U000(?!0[dD][89a-fA-F])[0-9a-fA-F]{5})*+"
)
_BLOCK_SIGN = lazy(r"([|>])[-+\d]*\s*\n")
_NOT_ALLOWED_IN_YAML = lazy(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class WrittenKey(NamedTuple):
    """One key as it stands in the file. The span covers whole lines."""

    lead: str
    """The indent and the key."""
    start: int
    end: int
    value: str


def _load(text: str, *, is_flat: bool = True) -> Any:
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    # The C loader is faster, but deep nesting would overflow its stack.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader) if is_flat else yaml.BaseLoader
    return YAMLHandler().load(text, Loader=loader) or {}


def read_front_matter(page: Page) -> FrontMatter:
    """The values as their author meant them.

    People and agents leave values unquoted. YAML refuses `*.sql` and `a: b`, and drops all after ` #44`,
    so it is given only those that need it.
    """
    return {name: _value_in(key.value) for name, key in written_keys(page).items()}


def front_matter_problem(page: Page) -> Problem | None:
    """Why other programs, which take the YAML as it is written, cannot read it."""
    if not page.outline.body:
        return None
    import yaml

    line = 1
    inner = page.text[page.text.index("\n") + 1 : _closing(page)]
    try:
        if isinstance(_load(inner, is_flat=False), dict):
            return None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 2 if mark else 1
    return Problem(page.name, line, "front_matter", t("problem.front_matter"))


def written_value(values: FrontMatter, names: Sequence[str]) -> str | list[str]:
    """Under the first of its names that has a value."""
    return next((values[name] for name in names if any(values.get(name, ""))), "")


def value_of(values: FrontMatter, *names: str) -> str:
    """The same on one line."""
    value = written_value(values, names)
    return one_line(value if isinstance(value, str) else ", ".join(value))


def _closing(page: Page) -> int:
    return line_start(page.text, page.outline.body - 1)


def written_keys(page: Page) -> dict[str, WrittenKey]:
    if not page.outline.body:
        return {}
    keys = _keys_between(page.text, page.text.index("\n") + 1, _closing(page))
    nested_first = sorted(keys, key=lambda key: key.lead[0] not in " \t")
    return {fold(key.lead.strip(" \t\"'")): key for key in nested_first}


def _keys_between(text: str, start: int, end: int, depth: int = 0) -> Iterator[WrittenKey]:
    for key in _KEY().finditer(text, start, end):
        below = _lines_below(key["value"])
        if below and depth < 3 and re.match(r"\s*[\w-]+[:：]", below):
            yield from _keys_between(text, key.end("value") - len(below), key.end(), depth + 1)
        else:
            yield WrittenKey(key["indent"] + key["label"], *key.span(), key["value"])


def _lines_below(written: str) -> str:
    """What stands under a key that has no value on its own line."""
    first, _, rest = written.partition("\n")
    return "" if _without_comment(first).strip() else rest


def _value_in(written: str) -> str | list[str]:
    if (below := _lines_below(written)).lstrip().startswith("- "):
        return [_scalar_in(item) for item in re.split(r"(?m)^\s*- ", below)[1:]]
    return _scalar_in(written)


def _scalar_in(written: str) -> str:
    written = written.strip()
    if not written.isprintable():
        written = _NOT_ALLOWED_IN_YAML().sub("\ufffd", written)
    if written.startswith(("|", ">")) and (block := _BLOCK_SIGN().match(written)):
        from textwrap import dedent

        lines = dedent(written.partition("\n")[2]).split("\n")
        return _yaml_scalar(f"{block[1]}2-" + "".join(f"\n  {line}" for line in lines))
    if written.startswith(("'", '"')) and (quoted := _QUOTED().match(written)):
        inner = quoted[1][1:-1]
        has_escapes = "\n" in inner or "\\" in inner or "''" in inner
        if has_escapes and (quoted[1][0] == "'" or _ONLY_YAML_ESCAPES().fullmatch(quoted[1])):
            return _yaml_scalar(quoted[1].replace("\n", "\n "))
        return inner  # Also one such as "C:\Users".
    plain = one_line(_without_comment(written))
    return "" if plain in ("~", "null") else plain


def _without_comment(written: str) -> str:
    return _COMMENT().sub("", written) if "#" in written else written


def _yaml_scalar(text: str) -> str:
    value: str = _load(f"value: {text}\n")["value"]
    return value


def set_keys(page: Page, values: Mapping[Sequence[str], str]) -> list[Splice]:
    """Set each key, given by all its names, where it stands. A new one takes its first name."""
    if not page.outline.body:
        new = {names[0]: value for names, value in values.items()}
        return [Splice(0, 0, front_matter_text(new) + "\n")] if any(new.values()) else []
    keys, present, end = written_keys(page), read_front_matter(page), _closing(page)
    splices = []
    for names, value in values.items():
        if written := [name for name in names if name in keys]:
            key = keys[next((name for name in written if any(present[name])), written[0])]
            if value != value_of(present, *names):
                splices.append(Splice(key.start, key.end, key_line(key.lead, value)))
        elif value:
            splices.append(Splice(end, end, key_line(names[0], value)))
    return splices


def key_line(key: str, value: str) -> str:
    return f"{key}: {_scalar(one_line(value))}\n" if value else ""


def front_matter_text(values: dict[str, str]) -> str:
    """Front matter for a new file. Empty values are left out."""
    return f"---\n{''.join(key_line(key, value) for key, value in values.items())}---\n"


def _scalar(value: str) -> str:
    plain = re.fullmatch(r"[^\W\d][\w ./、。（）-]*", value) and value.lower() not in _YAML_WORDS
    return value if plain else _quote(value)


def _quote(value: str) -> str:
    return UNSAFE().sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
