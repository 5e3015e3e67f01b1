"""Where in a file a promoted entry's section goes: with the sections that are like it."""

import re
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.text import fold
from tasuki.markdown.block_edits import place
from tasuki.markdown.dates import STAMP, parse_when
from tasuki.markdown.document import Document
from tasuki.markdown.headline import as_literal
from tasuki.markdown.like_neighbours import restamped, title_heading
from tasuki.markdown.source import Splice
from tasuki.markdown.topics import topic_of, with_headings_below
from tasuki.memory.kinds import EntryKind
from tasuki.workflows.entries.back_links import BACK_LINK

_HOMES: dict[EntryKind | None, str] = {
    "task": "(?:今日の?|残)?(?:やること|タスク|作業予定)|残作業"
    "|(?:open |today s )?(?:to ?dos?|tasks)|next steps|backlog",
    "lesson": "教訓|学び|学んだこと|気づき|ハマりどころ|注意点|落とし穴|失敗(?:学習)?|トラブルシューティング"
    "|lessons(?: learned)?|learnings|gotchas|pitfalls|troubleshooting|til",
    "adr": "決定(?:事項)?|決めたこと|設計判断|意思決定|(?:design |key )?decisions?(?: log)?|adrs?",
    "question": "調査(?:メモ|中|保留)?|未解決(?:事項)?|未決事項|検討(?:中|事項)|課題"
    "|(?:open )?questions|investigations?|research",
    None: "(?:今日の|作業)?(?:メモ|ノート|ログ|記録)|雑記|経緯|履歴"
    "|(?:work |daily )?(?:notes?|log)|memos?|journal|inbox",
}
_OTHER_USUAL = "振り返り|ふりかえり|予定|やったこと|明日.*|reflections?|review|schedule|done|tomorrow"
_CLOSING = (
    "license|appendix|changelog|archive|backlinks"
    "|ライセンス|付録|(?:変更|更新|改訂)履歴|アーカイブ|振り返り|ふりかえり"
)
_DATED = re.compile(rf"(\W{{0,2}})({STAMP})([^\w\[【「`(（]*)")
# A rule, a block's opening mark, a row of tags or link definitions belong to what follows, or to the file.
_TAIL = re.compile(r"(?:\n\s*\n(?:-{3,}|\*{3,}|<!--(?! */).*-->|(?:#[^\s#]+ *)+|(?:\[.+\]: .*\n?)+))*+\s*+\Z")
_TEMPLATER_TAG = re.compile(r"<%.*?%>", re.DOTALL)
_REVIEW_BLOCK = re.compile(r"<!-- tasuki:review -->.*?<!-- /tasuki:review", re.DOTALL)


class _Heading(NamedTuple):
    start: int
    end: int
    """Of all that stands under it."""
    level: int
    title: str


def _is_named(names: str, title: str) -> bool:
    parts = re.split(r"[/(・&]| and ", fold(title))
    return any(re.fullmatch(fold(names), " ".join(re.findall(r"[^\W\d_]+", part))) for part in parts)


def is_usual_heading(title: str) -> bool:
    """Whether notes commonly have it, whatever their subject."""
    return any(_is_named(names, title) for names in (*_HOMES.values(), _OTHER_USUAL))


def add_section(document: Document, title: str, body: str, kind: EntryKind | None) -> list[Splice]:
    at, level, lead = _place(document, kind)
    text = f"{'#' * level} {lead}{as_literal(title)}\n\n{with_headings_below(body, level)}"
    return place(document, Splice(at, at, text))


def _headings(document: Document) -> list[_Heading]:
    page = document.page
    code = [tag.span() for tag in _TEMPLATER_TAG.finditer(page.text)]
    review = _REVIEW_BLOCK.search(page.text)
    headings: list[_Heading] = []
    next_at = [len(page.text)] * 7
    for start, _, level, title in reversed(page.outline.headings[bool(title_heading(page)) :]):
        if not any(opens < start < closes for opens, closes in code):
            is_ours = review and review.start() < start < review.end()
            headings += [] if is_ours else [_Heading(start, next_at[level], level, title)]
            next_at[level:] = [review.start() if review and is_ours else start] * (7 - level)
    return headings[::-1]


def _place(document: Document, kind: EntryKind | None) -> tuple[int, int, str]:
    """The offset, the heading's level, and the stamp that leads its title."""
    text, headings = document.text, _headings(document)
    dated = [heading for heading in headings if _DATED.match(heading.title)]
    # Under a dated heading, メモ is about that day.
    standing = [h for h in headings if h.level < 6 and not any(d.start <= h.start < d.end for d in dated)]
    own, general = ([h for h in standing if _is_named(_HOMES[one], h.title)] for one in (kind, None))
    if not (kind and own):
        if dated:
            return _in_log(text, dated)
        if last := [link.start() for link in BACK_LINK().finditer(document.page.prose)][-1:]:
            earlier = [h for h in headings if h.start < last[0] < h.end]
            if earlier and not any(_is_named(names, h.title) for h in earlier for names in _HOMES.values()):
                return _before_tail(text, earlier[0].end), earlier[0].level, ""
    if home := min(own or general, key=lambda heading: heading.level, default=None):
        if inner := [heading for heading in dated if home.start < heading.start < home.end]:
            return _in_log(text, inner)
        return _before_tail(text, home.end), home.level + 1, ""
    level, end = min((heading.level for heading in headings), default=2), len(text)
    for heading in reversed([heading for heading in headings if heading.level == level]):
        if topic_of(heading.title) != "references" and not _is_named(_CLOSING, heading.title):
            break
        end = heading.start
    return _before_tail(text, end), level, ""


def _in_log(text: str, dated: list[_Heading]) -> tuple[int, int, str]:
    level = min(heading.level for heading in dated)
    first, *_, last = [heading for heading in dated if heading.level == level] * 2
    top, bottom = parse_when(first.title), parse_when(last.title)
    newest = first if top and bottom and top.instant > bottom.instant else last
    stamp = _DATED.match(newest.title)
    assert stamp
    lead = f"{stamp[1].strip('*')}{restamped(stamp[2], clock.now())}{stamp[3].replace('*', '').rstrip()} "
    return (_before_tail(text, last.end) if newest is last else first.start), level, lead


def _before_tail(text: str, end: int) -> int:
    """The start of the line after the last words before `end`, or `end` if only blank lines lie between."""
    tail = _TAIL.search(text, max(0, end - 2000), end)
    assert tail
    is_front_matter = text.startswith("---") and "\n---" not in text[: tail.start()] and "---" in tail[0]
    return end if is_front_matter or not tail[0].strip() else end - len(tail[0].lstrip())
