"""The pull requests, branches, functions and scripts that a text may name. git decides which are real."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tasuki.base.patterns import lazy
from tasuki.evidence.text_caches import text_cache

ReferenceKind = Literal["path", "request", "branch", "function", "script"]

_REQUEST = lazy(
    r"https?://[^\s/]+/(?P<url>[\w./-]+?)/(?:-/)?(?:pull|pull-requests|merge_requests)/(?P<linked>\d+)[\w/#?=-]*"
    r"|(?<![\w/.-])(?P<owner>[\w.-]+/[\w.-]+)#(?P<qualified>\d+)"
    r"|(?P<issue>(?i:issues?|チケット|イシュー|課題) ?[#＃][0-9０-９]+)"
    r"|(?:(?<![A-Za-z])(?:PR|MR|ＰＲ|プルリク(?:エスト)?|(?i:pull request))[ -]?[#＃!]?|(?<![\w&/#])[#＃])"
    r"(?P<number>[0-9０-９]{1,7})(?![\w０-９]|\.\d|[件本個つ])",
    re.ASCII,
)
# These two are quick, and most texts need no more.
_MAY_BE_A_REQUEST = lazy(r"[#＃]\d|PR|MR|ＰＲ|プルリク|://|[Pp][Uu][Ll][Ll] ")
_MAY_BE_A_SCRIPT = lazy("`|npm|yarn|bun run|make|just|script|スクリプト")
_URL = lazy(r"https?://[!-~]+")
_JOINED_WORD = lazy(r"`([^`\s/_-]*+[/_-][^`\s]+)`|\b([A-Za-z0-9.]++[/_-][\w./-]*\w)", re.ASCII)
_JOINT = lazy("[/_-]")
_ANY_WORD = lazy(r"`([^`\s]+)`|([A-Za-z0-9][\w./-]*\w)", re.ASCII)
_CALLED_A_BRANCH = lazy(r"[Bb](?i:ranch)|ブランチ")
_FUNCTION = lazy(
    r"(?<![\w/-])(?![a-z]*+[^\w(])(?:[A-Za-z_]\w{2,}(?=\()|_*[A-Za-z][A-Za-z0-9]*(?:_|[a-z0-9](?=[A-Z]))\w+)(?![\w/-])",
    re.ASCII,
)
_SCRIPT = lazy(
    r"\b(?:(?:npm|pnpm|yarn|bun) run|pnpm|yarn|(?<=`)(?:make|just)|(?:make|just)(?= \w+[:-]\w)) (\w[\w:-]*\w)"
    r"|`(\w+[:-][\w:-]*\w)`|\b(\w+[:-][\w:-]*\w)(?= ?(?:スクリプト|script\b))",
    re.ASCII,
)


class Reference(NamedTuple):
    kind: ReferenceKind
    name: str
    start: int
    end: int
    is_link: bool = False
    project: str = ""
    """For a pull request that says whose it is."""


def requests_in(text: str) -> Iterator[Reference]:
    for match in _REQUEST().finditer(text) if _MAY_BE_A_REQUEST().search(text) else ():
        if number := match["linked"] or match["qualified"] or match["number"]:
            project = (match["url"] or match["owner"] or "").rpartition("/")[2]
            yield Reference("request", f"#{int(number)}", *match.span(), project=project)


def branches_in(text: str) -> Iterator[Reference]:
    """A plain word is taken for a branch only where the text calls it one."""
    words = _ANY_WORD if _CALLED_A_BRANCH().search(text) else _JOINED_WORD
    for match in words().finditer(_without_urls(text)):
        name, (start, end) = match[1] or match[2], match.span()
        if _JOINT().search(name) or _CALLED_A_BRANCH().search(text, max(0, start - 8), end + 8):
            yield Reference("branch", name.removeprefix("origin/"), start, end)


@text_cache
def code_names_in(text: str) -> list[Reference]:
    text = _without_urls(text)
    scripts = _SCRIPT().finditer(text) if _MAY_BE_A_SCRIPT().search(text) else ()
    found = [Reference("script", match[match.lastindex or 0], *match.span()) for match in scripts]
    return found + [Reference("function", match[0], *match.span()) for match in _FUNCTION().finditer(text)]


def _without_urls(text: str) -> str:
    return _URL().sub(lambda url: " " * len(url[0]), text) if "://" in text else text
