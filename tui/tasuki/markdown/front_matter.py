"""YAML front matter. It is never written through YAML, which would reformat it."""

import json
import re

from tasuki.base.messages import t
from tasuki.base.text import UNSAFE, one_line
from tasuki.markdown.entry import Page
from tasuki.markdown.outline import Problem

_YAML_WORDS = ("yes", "no", "on", "off", "true", "false", "null", "y", "n")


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


def front_matter_text(values: dict[str, str]) -> str:
    """Front matter for a new file. Empty values are left out."""
    lines = (f"{key}: {_scalar(one_line(value))}\n" for key, value in values.items() if value)
    return f"---\n{''.join(lines)}---\n"


def _scalar(value: str) -> str:
    plain = re.fullmatch(r"[^\W\d][\w ./、。（）-]*", value) and value.lower() not in _YAML_WORDS
    return (
        value if plain else UNSAFE.sub(lambda c: f"\\u{ord(c[0]):04x}", json.dumps(value, ensure_ascii=False))
    )
