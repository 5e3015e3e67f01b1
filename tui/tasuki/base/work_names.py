"""What the name of a file or folder says about whether it holds work."""

import re
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from tasuki.base.patterns import lazy

# The patterns are matched against `words_of` a name.

# These mean work wherever they stand in a name.
_WORK_ANYWHERE = lazy(
    r"\b(?:to ?dos?|hand ?offs?|hand ?overs?|backlog|road ?map|follow ?ups?|work ?log|dev ?log|punch ?list"
    r"|next (?:steps?|actions?|sessions?|tasks?|phase|up)|action items|open (?:items|questions|work)"
    r"|scratch ?pad|issues and fixes|known bugs|pick ?up here|where we left off"
    r"|(?:active|current|session|task) context|session (?:notes?|logs?|summary|state|memo)"
    r"|tech(?:nical)? debt|what ?s (?:next|left)|working memory|session (?:recap|report|history)|last session"
    r"|(?:development|daily) log|(?:work|dev) notes|hiki ?tsugi|shinchoku|current (?:task|focus)|active task"
    r"|(?:remaining|pending|outstanding|deferred|future|next) (?:work|items|features|fixes|enhancements)"
    r"|current work|future improvements|task (?:list|board|tracker|queue|breakdown))\b"
    r"|引き?継|ひきつぎ|ハンドオフ|申し?送り|やること|やり残し|積み残し|残(?:タスク|作業|課題|件)|進捗|宿題"
    r"|作業(?:ログ|記録|メモ|履歴|日誌|状況|予定|リスト|一覧|再開)|開発(?:ログ|日誌|メモ|状況)|実装状況"
    r"|(?:タスク|課題)(?:一覧|リスト|管理|表)|ロードマップ|バックログ|今後の|次回|次にやる"
    r"|次の(?:ステップ|作業|タスク)|セッション(?:メモ|ログ|記録)|未(?:対応|完了|実装|解決)"
    r"|次の(?:アクション|一手)|作業(?:日報|内容|報告)|(?:開発|実装)記録|実装ログ|現状(?:まとめ|整理)|再開(?:メモ|手順)"
    r"|やりたいこと|タスク分解|保留事項|要対応|バグ一覧"
)
# These only as the last word: `api-status.md` is a status, and `status-codes.md` is not.
_WORK_AT_END = lazy(
    r"(?:\b(?:progress|status|tasks|plans?|planning|issues|milestones|sprint|wip|kanban)"
    r"(?: (?:report|update|log|notes?|summary|tracker|tracking))?"
    r"|\b(?:project|current|work|dev|agent) state"
    r"|^(?:task|state|next|now|current|session|bugs|pending|inbox|checkpoint|resume here|continuity"
    r"|notes|continue|continuation|remaining|blockers|priorities|today|tomorrow|future|メモ|日報|現在地|今後|残り)"
    r"|(?<=[a-z])todos?"
    r"|タスク|課題|計画書?|プラン|現状|状況|ステータス|予定)$"
)
# With a subject after it, as in `PROGRESS_BACKEND.md`. `progress-bar.md` is a component.
_WORK_AT_START = lazy(r"(?:PROGRESS|TASKS|PLAN)[-_ ]|tasks[-_ ]")
# As in `PLAN-0003-publish.md` and `task-12 - Title.md`.
_NUMBERED_WORK = lazy(r"(?:plan|tasks?|sprint|progress|status)[-_ ]\d")
# As in `SHOP-12 - Title.md` and `003-title.md`.
_ID_AND_TITLE = lazy(r"(?:[A-Za-z]+-)?\d{1,5}(?:\.\d+)*(?: - |(?<!\d{4})[-_ ](?=[^\W\d_]+[-_ ]))")
_NOT_A_WORD = lazy(
    r"\b(?:\d+[a-z]?|v|ver|rev|phase|part|step|week|day|final|latest|new|draft|local|ja|jp|en)\b|[年月日版]$"
)
_NO_WORK_FILE = lazy(
    r"\b(?:templates?|examples?|samples?|archived?|old|bak|backup|readme|changelog|prompt|guide(?:lines?)?"
    r"|lessons|skill|(?:test(?:ing)?|rollback|pricing|floor|recovery|response) plans?)\b|^feedback\b"
    r"|definition of (?:done|ready)|完了の定義"
    r"|テンプレ|雛形|ひな形|サンプル|アーカイブ|(?:テスト|試験)計画|仕様書|設計書"
)
_DAY = lazy(r"\d{4}-\d\d-\d\d")

_SKIPPED_FOLDER = lazy(
    r"(?:.* )?(?:archive[ds]?|templates?|examples?|samples?|fixtures?|backups?|old|cache|venv)(?: \d+)*"
    r"|(?:archive[ds]?|backups?|old) .*|.*(?:アーカイブ|テンプレート|バックアップ)|完了|完了済み?|過去|旧"
    r"|node modules|bower components|vendor(?:ed|s)?|(?:third|3 rd) ?party|extern(?:al)?|deps|pods|carthage"
    r"|site packages|dist|build|out|target|coverage|generated|pycache|env|tests?|test ?data|test results"
    r"|done|completed?|finished|closed|legacy|deprecated|obsolete|trash|drafts|worktrees"
    # What tells an agent how to work is no work.
    r"|commands|skills|agents|rules|prompts|workflows|hooks|plugins|chatmodes|steering"
)
# One file for each task, plan or handoff, whatever the files are called.
_WORK_FOLDER = lazy(
    r"(?:\d+ )?(?:tasks?|to ?dos?|(?:exec )?plans|hand ?offs?|hand ?overs?|backlog|progress|sprints"
    r"|タスク|引き?継ぎ?|進捗|作業ログ|課題|計画)"
)
# Inside one of those, as in `plans/active`.
_STAGE_FOLDER = lazy(
    r"(?:\d+ )?(?:active|open|current|next|pending|ready|doing|wip|in progress|(?:in )?review|blocked|waiting"
    r"|on hold|planned|未着手|進行中|作業中|対応中|レビュー中?|保留中?)"
)
# Also inside one, as in `tasks/epic-2-checkout`.
_PART_FOLDER = lazy(
    r"(?:(?:第 )?\d+ )?(?:epic|story|sprint|phase|milestone|iteration|week"
    r"|エピック|スプリント|フェーズ|マイルストーン|週)(?: .+)?(?<! done)(?<!完了)"
)
_FIRST_STAGE = lazy(r"(?:\d+ )?(?:to ?do|backlog)")
_NOTES_FOLDER = lazy(
    r"(?:.* )?(?:docs?|documents?|documentation|notes?|specs?|plan(?:ning)?|memory|memories|memory bank|ai"
    r"|changes|project|management|sessions?|openspec|devnotes|dev|work|thoughts|conductor|agent os)"
    r"|.*(?:ドキュメント|資料|メモ|管理)"
)
_PACKAGES_FOLDERS = {"apps", "packages", "services", "crates", "modules", "projects"}
# Hidden folders are left out, apart from these and those that are named like notes.
_AGENT_FOLDERS = {
    ".agent", ".agents", ".claude", ".cline", ".codex", ".context", ".cursor", ".gemini", ".github",
    ".kilocode", ".kiro", ".opencode", ".ralph", ".roo", ".sdd", ".serena", ".spec-workflow", ".steering",
    ".taskmaster", ".tmp", ".windsurf",
}  # fmt: skip
_BETWEEN_WORDS = lazy(r"[\W_]+|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=\d)|(?<=\d)(?=[A-Za-z]{2})")
_BETWEEN_SCRIPTS = lazy(r"(?<=[!-~])(?=[^ -~])|(?<=[^ -~])(?=[!-~])")


def words_of(name: str) -> str:
    """`AgentHandoff_2026-04` gives `agent handoff 2026 04`."""
    spaced = _BETWEEN_WORDS().sub(" ", normalize("NFKC", name))
    return " ".join((spaced if spaced.isascii() else _BETWEEN_SCRIPTS().sub(" ", spaced)).lower().split())


def is_work_file(stem: str, folder: str) -> bool:
    """`folder` is the `holder_of` the file's folder."""
    # In a folder of tasks, a task may well be about a template or a README.
    if is_work_folder(folder) and (_NUMBERED_WORK().match(stem) or _NUMBERED_WORK().match(words_of(stem))):
        return True
    words = words_of(stem)
    if is_work_folder(folder) and (id := _ID_AND_TITLE().match(stem)):
        return " - " in id[0] or not (_NO_WORK_FILE().match(words) or _is_spare(words))
    if _NO_WORK_FILE().search(words):
        return False
    if is_work_folder(folder) or (folder == "memory" and _DAY().match(stem)):
        return True
    if _WORK_ANYWHERE().search(words) or _NUMBERED_WORK().match(words) or _WORK_AT_START().match(stem):
        return True
    return bool(_WORK_AT_END().search(" ".join(_NOT_A_WORD().sub("", words).split())))


def _is_spare(words: str) -> bool:
    return bool(re.search(r"\b(?:template|example|sample|archived?|old|bak|backup)$", words))


@lru_cache(maxsize=64)
def holder_of(folder: Path) -> str:
    """The name that says what its files are: its own or, for a stage or part of the work, one from above."""
    words = words_of(folder.name)
    is_inner = _STAGE_FOLDER().fullmatch(words) or _PART_FOLDER().fullmatch(words)
    return above if is_inner and is_work_folder(above := holder_of(folder.parent)) else folder.name


def is_staged_task(path: Path) -> bool:
    """Whether its folder says that it is open, as `plans/active` and `tasks/todo` do."""
    folder = next((one for one in path.parents if not _PART_FOLDER().fullmatch(words_of(one.name))), path)
    above = holder_of(folder.parent)
    if not is_work_folder(above) or is_handoff(path.stem, above) or words_of(path.stem) == "index":
        return False
    stage = words_of(folder.name)
    return bool(_STAGE_FOLDER().fullmatch(stage) or _FIRST_STAGE().fullmatch(stage)) and is_work_file(
        path.stem, above
    )


def is_handoff(stem: str, folder: str) -> bool:
    return bool(
        re.search(r"\bhand ?(?:off|over)s?\b|引き?継|ひきつぎ|申し?送り", words_of(f"{folder} {stem}"))
    )


def is_template_or_archive(stem: str) -> bool:
    return bool(re.search(r"\b(?:template|archived?)(?: \d+)*$|テンプレート$|アーカイブ", words_of(stem)))


@lru_cache(maxsize=64)
def is_work_folder(name: str) -> bool:
    return bool(_WORK_FOLDER().fullmatch(words_of(name)))


def is_skipped_folder(name: str) -> bool:
    if name.startswith("."):
        return not is_notes_folder(name)
    return bool(_SKIPPED_FOLDER().fullmatch(words_of(name)))


def is_notes_folder(name: str) -> bool:
    """Whether it holds documents and no code, so that all of it is worth looking through."""
    return name in _AGENT_FOLDERS or is_work_folder(name) or bool(_NOTES_FOLDER().fullmatch(words_of(name)))


def is_packages_folder(name: str) -> bool:
    return name in _PACKAGES_FOLDERS
