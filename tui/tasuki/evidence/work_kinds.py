"""What kind of work an entry asks for and a commit does. Sharing a topic is not doing the work."""

import re
from collections.abc import Callable

from tasuki.base.patterns import LazyPattern, lazy
from tasuki.evidence.near_misses import is_missing
from tasuki.evidence.statements import Statement
from tasuki.evidence.summaries import CommitSummary
from tasuki.evidence.text_caches import text_cache
from tasuki.memory.kinds import kind_class


def _finder(pattern: LazyPattern) -> Callable[[str], list[str]]:
    """What finds its matches. An entry is tried with several commits, and a commit with many entries."""
    return text_cache(lambda text: pattern().findall(text))


_ABOUT_DOCUMENTS = _finder(
    lazy(
        r"\bdoc|readme|changelog|runbook|\.md\b|guide|spec\b|\bADR\b|ドキュメント|文書|仕様|設計|手順|記事|原稿|文件|文档",
        re.I,
    )
)
_UNFINISHED = _finder(
    lazy(
        r"\b(?:wip|partial(?:ly)?|prep|prepare for|groundwork|first (?:step|part|half)|part 1|stub|todo"
        r"|skip|disable|temporar\w+|workaround|failing test|to (?:debug|diagnose|investigate|reproduce))\b"
        r"|^(?:\w+(?:\(.*\))?: )?(?:start|begin)\b|^(?:fixup|squash)!"
        r"|途中|作業中|着手|仮実装|下準備|暫定|一時的|未完|スキップ|の一部|下調べ|調査用|調査のため",
        re.I,
    )
)
_SAYS_FINISHED = _finder(lazy(r"complet|\bdone\b|finish|\bclose|完了|完成", re.I))
_BUILDS = _finder(lazy(r"^feat|implement|\badd|実装|追加", re.I))
_REMOVES = _finder(lazy(r"\b(?:remov|delet|drop|retir)|削除|消[すし去]|除去|撤去|廃止", re.I))
_LEAD = r"(?:^\W*(?:[\w.-]*\d\S* )?|: )"
"""What may stand before an English verb: a task number, or a topic."""
_ASKS_TO_REMOVE = _finder(
    lazy(rf"{_LEAD}(?:remove|delete|drop|retire)\b|を ?(?:削除|消す|除去|撤去|廃止)(?:する)?\W*$", re.I)
)
_REPAIRS = _finder(lazy(r"\b(?:fix|bug|flaky|broken|crash|leak)|修正|直[すし]|不具合|バグ|解消", re.I))
_GOES_LIVE = _finder(
    lazy(r"\bprod(?:uction)?\b|\bfor (?:everyone|all users)|\broll(?:ing)? ?out|本番|全ユーザー|全社", re.I)
)
_VERBS = (
    _REMOVES,
    _REPAIRS,
    _finder(lazy(r"\b(?:upgrad|bump|updat|migrat)|更新|上げ|移行", re.I)),
    _finder(lazy(r"\b(?:refactor|split|extract|renam)|リファクタ|分割|整理|共通化", re.I)),
)
_ASKS_FOR_TESTS = _finder(
    lazy(
        rf"{_LEAD}(?:test:|(?:add|write|create) (?:\S+ ){{0,2}}tests?\b)"
        r"|\.(?:test|spec)\.|テスト(?:を書|を?作成|を?追加)",
        re.I,
    )
)
_ASKS_FOR_CODE = _finder(lazy(rf"{_LEAD}(?:implement|fix)\b|(?:実装|修正)(?:する)?\W*$|直す\W*$", re.I))
_ASKS_FOR_DOCUMENTS = _finder(
    lazy(
        rf"{_LEAD}(?:document\b|(?:write|update) (?:the )?(?:\S+ )?(?:docs|documentation|readme|runbook)\b)"
        r"|(?:ドキュメント|手順書|マニュアル|README) ?[をに] ?(?:書|作|更新|追記|まとめ)",
        re.I,
    )
)
_TEST_FILE = _finder(lazy("test|spec|e2e|テスト", re.I))
_CHECKS = _finder(
    lazy(
        rf"{_LEAD}(?:verify|confirm|check|ensure|validate|run|test (?:with|on|in|that)|review"
        r"|deploy|publish|release|manual|measure|monitor|watch|decide|consider)\b"
        r"|確認|レビュー|検証|手動|デプロイ|計測|様子|検討|決める|驗證|验证",
        re.I,
    )
)
_INVOLVES_PEOPLE = _finder(
    lazy(
        rf"{_LEAD}(?:ask|tell|reply|discuss|wait|ping|chase|follow up"
        r"|get (?:approval|sign-?off)|announce)\b"
        r"|(?:相談|連絡|返信|依頼|共有|報告|告知|催促|質問|に確認)(?:する)?\W*$|(?:聞く|待つ|待ち|もらう|伝える|問い合わせる)\W*$",
        re.I,
    )
)


def can_finish(summary: CommitSummary, statement: Statement) -> bool:
    """False where the commit is only a start or a plan, or where no commit could be the whole of the work."""
    subject, asked, paths = summary.subject, statement.asked, [one.path for one in summary.files]
    if statement.is_at_gate or _INVOLVES_PEOPLE(statement.action):
        return False
    if any(word.lower() not in asked.lower() for word in _UNFINISHED(subject)):
        return False
    if _ASKS_FOR_TESTS(statement.action) and not any(map(_TEST_FILE, paths)):
        return bool(_TEST_FILE(subject))
    adds_only_tests = _ASKS_FOR_TESTS(subject) and all(map(_TEST_FILE, paths))
    if adds_only_tests and _ASKS_FOR_CODE(statement.action) and not _TEST_FILE(asked):
        return False
    if _ASKS_FOR_DOCUMENTS(statement.step) and not any(map(_ABOUT_DOCUMENTS, [subject, *paths])):
        return False
    is_plan = summary.changes_only_documents and not _SAYS_FINISHED(subject)
    if is_plan and not any(map(_ABOUT_DOCUMENTS, [asked, *statement.headings[-1:]])):
        return False
    if _ASKS_TO_REMOVE(statement.action):
        return not _BUILDS(subject) or bool(_REMOVES(subject))
    return not _ASKS_TO_REMOVE(subject) or bool(_REMOVES(asked))


def has_same_verb(summary: CommitSummary, statement: Statement) -> bool:
    """A list's item, and an entry that names no other kind of work, may ask for something to be built."""
    verbs = [verb for verb in _VERBS if verb(statement.asked)]
    if statement.is_in_a_list or not verbs:
        verbs.append(_BUILDS)
    return any(verb(summary.subject) for verb in verbs)


def is_next_stage(summary: CommitSummary, statement: Statement) -> bool:
    """The commit built what the title names, and the next action is to put it to use or take it further."""
    if _GOES_LIVE(statement.step) and not _ASKS_FOR_CODE(statement.step):
        return not _GOES_LIVE(summary.subject) and not _REPAIRS(summary.subject)
    is_built = _BUILDS(summary.subject) and not _ASKS_FOR_CODE(statement.step)
    return bool(is_built) and is_missing(statement.step, summary)


def leaves_no_commit(statement: Statement) -> bool:
    """Checking, deploying and deciding, and entries that are no tasks."""
    kind = kind_class(statement.entry.kind) if statement.entry else None
    return kind in ("lesson", "adr") or bool(_CHECKS(statement.action))
