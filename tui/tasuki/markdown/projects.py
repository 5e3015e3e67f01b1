"""An entry's project: its project field, a `[name]` or `【name】` in its title, or one in a heading above."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.base.text import fold
from tasuki.markdown.dates import LOOSE_DAY
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.fields import key_of, without_bracket
from tasuki.markdown.headings_above import words_of
from tasuki.markdown.headline import read_headline
from tasuki.markdown.status import is_placeholder, says_closed, status_of_tag

_LONGEST_NAME = 40
_OPENING = lazy(r"[\[［【]")
_TAG = r"(?<![\\\[])(?:[\[［]([^\[\]［］【】]{1,60})[\]］](?![(\]])|【([^\[\]【】]{1,60})】)"
_LEADING_TAG = lazy(rf"\s*{_TAG}")
# Straight after a word, a square bracket is an index, as in `rows[id]`.
_TRAILING_TAG = lazy(rf"(?:(?<=[^!-~])|(?<=[\]］]))(?:{_TAG})\s*$")
_WIKI_LINK = lazy(r"\[\[(?:[^\]|]*[/|])?([^\]|/]+)\]\]")
# A priority, a count, a version, a ticket's number, a footnote, a callout, a mention or a box.
_NO_NAME = lazy(
    rf"[\W\d_]*|.|[!^#@?<].*|.*::.*|(?:{LOOSE_DAY}).*|\d+ ?(?:[hmd]|min|分|時間|日|件|回目)"
    r"|(?:p|v|us|t|ac|fr|sev|phase|step|sprint|week|day|task|pr|issue|part|フェーズ|第) ?#?\d[\d.a-z-]*\w?"
    r"|(?-i:[A-Z]{2,10}-\d[\w-]*)|(?:priority|prio|優先度?|重要度|担当|owner)\W*.{0,12}|.*\s.*\s.*\s.*",
    re.IGNORECASE,
)
_LABEL_WORDS = """
    high medium mid low critical urgent important blocker optional must should nice-to-have asap xs xl
    bug bugfix fix hotfix feat feature enhancement refactor chore docs doc test tests perf security style
    task idea question note memo info fyi draft review rfc adr spike research lesson decision new update
    later someday deferred tbd fixme follow-up followup warning error manual auto human ai agent claude codex
    重要 最重要 至急 大至急 緊急 急ぎ 優先 最優先 高優先 低優先 必須 任意 推奨 注意 警告 参考 補足 メモ 備忘
    バグ 不具合 障害 修正 改善 機能 新規 追加 要望 質問 相談 依頼 確認 報告 連絡 共有 提案 検討 調査 検証 決定
    タスク 課題 宿題 下書き 再掲 再発 追記 更新 続き 継続 暫定
    備忘録 後日 後回し 定期 定例 手動 自動 教訓 引き継ぎ
    要確認 要検討 要修正 要調査 要削除 要判断 未完了タスク 失敗学習 adr候補 調査保留 完了記録
"""
"""What people put in brackets to say how urgent an entry is, or of what sort."""
_PROJECT_LABEL = lazy(r"([^:：]{1,12})[:：]\s*(.+)")


class ProjectTag(NamedTuple):
    name: str
    start: int
    end: int


def project_of(entry: Entry) -> str | None:
    return next(project_names(entry), None)


def project_names(entry: Entry) -> Iterator[str]:
    """Every name that it has, the nearest first: `[shop][api]` has two."""
    if (written := entry.fields.get("project")) and (name := _name_in_field(written)):
        yield name
    if _OPENING().search(entry.title):
        yield from (tag.name for tag in tags_in(entry.title, entry.page))
    for line in reversed(entry.lines_above) if entry.group else ():
        if _OPENING().search(line):
            yield from (tag.name for tag in tags_in(read_headline(words_of(line)).title, entry.page))


def is_in_project(entry: Entry, name: str) -> bool:
    wanted = project_key(name)
    return any(project_key(own) == wanted for own in project_names(entry))


@lru_cache(maxsize=1024)
def project_key(name: str) -> str:
    """The same for `Shop API`, `shop-api` and `[ｓｈｏｐ_api]`."""
    return re.sub(r"[\s_-]+", "-", fold(name).strip("[]【】 "))


def title_without_project(entry: Entry) -> str:
    """For where the project is shown apart."""
    title, project = entry.title, project_of(entry)
    for tag in tags_in(title, entry.page) if project else ():
        if project_key(tag.name) == project_key(project or ""):
            after = re.sub(r"^\s*(?:[:：|｜]|[-–—] |)\s*", "", title[tag.end :])
            return f"{title[: tag.start].rstrip()} {after}".strip() or title
    return title


def tags_in(title: str, page: Page) -> Iterator[ProjectTag]:
    """Those at a title's start, then those at its end. In between, brackets are part of a sentence."""
    start, end = 0, len(title)
    found = []
    while tag := _LEADING_TAG().match(title, start):
        found.append(tag)
        start = tag.end()
    while title.endswith(tuple("]］】"), start, end) and (
        tag := _TRAILING_TAG().search(title, max(start, end - 64), end)
    ):
        found.append(tag)
        end = len(title[: tag.start()].rstrip())
    # Of `[text][label]`, both are a link if the file says where the label leads.
    labels = (tag[1] for tag in found if tag[1] and title[tag.start() - 1 : tag.start() + 1] == "][")
    if any(f"\n[{label}]: " in page.text for label in labels):
        return
    for tag in found:
        if name := _name_in_tag(tag[1] or tag[2]):
            yield ProjectTag(name, *tag.span())


@lru_cache(maxsize=1024)
def _name_in_tag(content: str) -> str | None:
    name = content.strip()
    if (labelled := _PROJECT_LABEL().fullmatch(name)) and key_of(labelled[1]) == "project":
        return labelled[2].lstrip(": ")
    is_state = status_of_tag(name)[0] or says_closed(name) or (labelled and key_of(labelled[1]))
    is_label = re.sub(r"^\W+|\W+$", "", fold(name)) in _label_words()
    return None if is_state or is_label or _NO_NAME().fullmatch(name) or is_placeholder(name) else name


@lru_cache(maxsize=1)
def _label_words() -> frozenset[str]:
    return frozenset(fold(_LABEL_WORDS).split())


@lru_cache(maxsize=1024)
def _name_in_field(value: str) -> str | None:
    first = value.partition("\n")[0].strip("\"'`* ")
    link = _WIKI_LINK().match(first)
    name = without_bracket(link[1] if link else re.sub(r"^[\[【]([^\]】]*)[\]】]", r"\1", first))
    name = name.rstrip("/").rpartition("/")[2] if name.startswith(("/", "~")) else name
    return None if len(name) > _LONGEST_NAME or is_placeholder(name) else name
