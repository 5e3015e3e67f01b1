"""What a heading or a label is about, so that an entry's 結論 finds a record's "Decision Outcome"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent
from typing import Literal, NamedTuple

from tasuki.base.text import fold
from tasuki.markdown.fields import clean_value, find_fields
from tasuki.markdown.outline import hide, scan

Topic = Literal[
    "status", "date", "context", "decision", "reason", "options", "consequences", "action", "references"
]

_NAMES: dict[Topic, str] = {
    "status": "status|state|ステータス|状態",
    "date": "date|created|(?:last )?(?:updated|modified)|(?:decided|created|updated)(?: on| at)"
    "|日付|日時|(?:作成|決定|提案|起票|(?:最終)?更新)日時?|最終更新",
    "context": "context|background|problem(?: statement)?|issue|what happened|symptoms?"
    "|背景|文脈|コンテ[キク]スト|経緯|課題|問題|状況|事象|症状|何が起きたか",
    "decision": "decision(?: outcome)?|decided|conclusion|resolution|chosen option|rule|lesson"
    "|決定(?:事項|内容)?|意思決定|決めたこと|結論|判断|方針|採用案?|ルール|教訓|学び",
    "reason": "decision drivers|rationale|reason(?:s|ing)?|why|justification|(?:root )?cause"
    "|(?:採用|決定|選定|判断)?(?:理由|根拠)|原因|なぜ|決め手|判断基準",
    "options": "(?:considered |other |rejected )?(?:options|alternatives)(?: considered)?|rejected"
    "|(?:検討した|却下した|見送った|他の)?(?:選択肢|代替案|案)|却下案?|不採用案?|比較",
    "consequences": "consequences?|impact|implications|trade offs?|影響(?:範囲)?|結果|帰結|トレードオフ",
    "action": "next(?: actions?| steps?)?|how to apply|fix|prevention|follow ups?"
    "|次の?(?:アクション|一手|ステップ)|ネクストアクション|対策|対処法?|再発防止策?|適用(?:方法)?|どう適用するか",
    "references": "references?|links?|related(?: [a-z]+)?|see also|more information"
    "|参考(?:資料|文献|リンク|情報)?|関連(?:資料|リンク|ノート|情報|adr)?|参照|リンク",
}


@lru_cache(maxsize=512)
def topic_of(label: str) -> Topic | None:
    """By the first of its names that is known: `1. 背景 / Context`, `Context and Problem Statement`."""
    for name in re.split(r"[/(・&:]| and |と(?=[^ぁ-ん])", fold(label[:80])):
        words = " ".join(re.findall(r"[^\W\d_]+", name))
        for topic, names in _NAMES.items():
            if re.fullmatch(fold(names), words):
                return topic
    return None


class TopicPassage(NamedTuple):
    topic: Topic | None
    label: str
    text: str


def passages(text: str) -> Iterator[TopicPassage]:
    """All of `text`, cut at the headings and labels whose topic is known."""
    outline = scan(text)
    prose, position = hide(text, outline.hidden), 0
    for index, (start, end, level, title) in enumerate(outline.headings):
        if start >= position and (topic := topic_of(title)):
            yield from _labelled(text, prose, position, start)
            later = outline.headings[index + 1 :]
            position = next((at for at, _, other, _ in later if other <= level), len(text))
            yield TopicPassage(topic, title, text[end:position].strip("\n"))
    yield from _labelled(text, prose, position, len(text))


def _labelled(text: str, prose: str, start: int, end: int) -> Iterator[TopicPassage]:
    rest = []
    for field in find_fields(prose, start, end):
        if topic := topic_of(field.label):
            rest.append(text[start : field.start])
            yield TopicPassage(topic, field.label, clean_value(text[field.value_start : field.end]))
            start = field.end + 1
    words = dedent("".join([*rest, text[start:end]])).strip("\n")
    if words := re.sub(r"(?:\A|\n+)#+ .*\Z", "", words):  # A heading whose text has all been taken.
        yield TopicPassage(None, "", words)


def with_headings_below(text: str, level: int) -> str:
    """`text` with its headings moved, so that the outermost lie just below a heading of `level`."""
    headings = scan(text).headings
    shift = level + 1 - min((other for _, _, other, _ in headings), default=0)
    for start, _, old, _ in reversed(headings):
        text = text[:start] + "#" * min(6, old + shift) + text[text.index("#", start) + old :]
    return text
