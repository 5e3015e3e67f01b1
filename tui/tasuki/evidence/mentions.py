"""The paths and URLs that a case's prose names."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from tasuki.base.patterns import lazy
from tasuki.evidence.references import Reference

_URL = lazy(
    r"(?:[a-z]{2,12}://|(?<![\w./@-])(?:[a-z0-9-]{1,63}\.){1,4}(?:com|net|org|jp|io|dev|app|ai)(?=/))"
    r"(?:[!#-&*-;=?-Z_a-z~]|(?<=[/=#])[^\x00-\x7f\s（）「」、。]+)+",
    re.ASCII,
)
_MARKED = lazy(
    r"\[\[(?P<wiki>[^\[\]|#\n]++)[^\[\]\n]*+\]\]"
    r"|\[[^\[\]\n]*\]\((?:<(?P<spaced>[^<>\n]+)>|(?P<link>[^()\s]+))\)"
    r"|`(?P<code>[^`\n]{1,300})`|「(?P<quoted>[^「」\n]{1,300})」"
)
_EXTENSION = r"\.(?:[A-Za-z][A-Za-z0-9]{0,7})(?![A-Za-z0-9_/-]|\.[A-Za-z0-9])"
# Japanese has no spaces, so a word ends at its extension: `案.mdと図.pngを送る` holds two.
_WORD = lazy(rf"[\w.~/@+・-]{{1,300}}?{_EXTENSION}|[\w.~/@+・-]{{1,300}}")
_WITH_DOT_OR_SLASH = lazy(r"(?<![\w.~/@+・-])[\w~@+・-]*+[./][\w.~/@+・-]*+")
_ENDS_IN_EXTENSION, _LETTER = lazy(rf"{_EXTENSION}$"), lazy(r"\w")
_PARTICLE = lazy("から|まで|[をにへはがでとのやもてら・]")
_DOCUMENT = lazy(
    r"[^@]+\.(?:md|txt|[ct]sv|xlsx?|docx?|pptx?|pdf|jsonl?|ya?ml|toml|xml|html|css|png|jpe?g|svg|zip|log"
    r"|py|rb|go|rs|sh|sql|tsx?|jsx)|(?!(?:node|next|vue|nuxt|three)\.js)[a-z][^@]*\.js"
)


class Mention(NamedTuple):
    name: str
    start: int
    end: int
    is_url: bool = False
    is_link: bool = False
    """A Markdown link, which is relative to its own file."""


def mentions_in(text: str, exists: Callable[[str], bool]) -> list[Mention]:
    """`exists` settles what the look of a word cannot: `A/B` is a path only where there is an `A`."""
    urls = _URL().finditer(text) if "/" in text else ()
    found = [Mention(url[0].rstrip(".,:;!?*"), *url.span(), is_url=True) for url in urls]
    found += _marked(blanked(text, found), exists)
    runs = _WITH_DOT_OR_SLASH().finditer(text := blanked(text, found)) if "." in text or "/" in text else ()
    for word in (word for run in runs for word in _WORD().finditer(text, *run.span())):
        if ("/" in word[0] or "." in word[0]) and (name := _path_within(word[0].rstrip("."), exists)):
            start = word.start() + word[0].index(name)
            found.append(Mention(name, start, start + len(name)))
    return sorted(found, key=lambda mention: mention.start)


def _marked(text: str, exists: Callable[[str], bool]) -> Iterator[Mention]:
    for match in _MARKED().finditer(text):
        name = match[match.lastgroup or 0].strip()
        if match["wiki"]:
            yield Mention(name if _DOCUMENT().fullmatch(name) else f"{name}.md", *match.span())
        elif match["link"] or match["spaced"]:
            if "\0" not in name and ":" not in name and (target := unquote(name.partition("#")[0])):
                yield Mention(target, *match.span(), is_link=True)
        elif exists(name) or (" " in name and "/" in name and exists(name.partition("/")[0] or name)):
            yield Mention(name, *match.span())


def blanked(text: str, names: Iterable[Mention | Reference]) -> str:
    """With NUL in place of each character of the names."""
    for name in names:
        text = text[: name.start] + "\0" * (name.end - name.start) + text[name.end :]
    return text


def _path_within(word: str, exists: Callable[[str], bool]) -> str | None:
    """The path in a word such as `比較表をdocs/料金.md` or `out/に置く`, without the prose around it."""
    has_extension = bool(_ENDS_IN_EXTENSION().search(word))
    cuts = list(_PARTICLE().finditer(word))
    starts = [0, *(cut.end() for cut in cuts if "/" not in word[: cut.end()])][-8:]
    ends = [cut.start() for cut in cuts if "/" not in word[cut.start() :]][:8]
    ends = [len(word)] if has_extension else [len(word), *reversed(ends)]
    for name in (word[start:end] for start in starts for end in ends):
        if ("." in name or "/" in name) and _LETTER().search(name) and exists(name):
            return name
    names = [word[start : ends[-1]] for start in starts]
    for name in names:
        folder, slash, _ = name.partition("/")
        if slash and folder and exists(folder):
            return name
    # Nothing on disk says where it starts: after the prose if it is in ASCII, else after を or に.
    tail = next((name for name in names if name[:1].isascii()), None)
    name = tail or re.split("[をにへと](?![ぁ-ん])", names[0])[-1]
    is_folder = name.endswith("/") and bool(re.search(r"[^\W\d]", name))
    in_folder = has_extension and "/" in name and not re.search(r"\w\.\w+/", name)
    return name if is_folder or in_folder or _DOCUMENT().fullmatch(name) else None
