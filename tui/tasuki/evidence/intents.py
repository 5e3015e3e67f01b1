"""What a sentence wants done with something that it names, in Japanese or English."""

import re
from collections.abc import Sequence
from typing import Literal

from tasuki.evidence.references import Reference

Intent = Literal["remove", "rename", "make", "finish", "await", "recall", "use"]
"""`finish` and `await` are for a branch or a pull request. `recall` speaks of what is known to be gone."""

_REACH = 200
_SENTENCE_END = re.compile(r"[。\n;；]|\.\s")

# Each name has been blanked with NUL, so that a list of names shares its verb.
_NAME = r"[`「]?[\w.]*\0+(?:\(\))?[`」]?"
_JA_OBJECT = (
    rf"(?:\(\))?[`」]?(?:\s*(?:と|、|,|や|・|および|/)\s*{_NAME})*[\s)）]*(?:[(（][^)）]*[)）])?\s*"
    r"(?:関数|ファイル|フォルダ|ディレクトリ|スクリプト|メソッド|クラス|ブランチ|本体|自体|ごと)?\s*"
)
_JA_BETWEEN = (
    r"(?:[をはもの]、?\s*(?:すべて|全部|丸ごと|もう|[^をがは、。]{1,12}ので、?"
    r"|[^をのがは、。]{1,30}(?:に|で|から|へ))?)?\s*"
)
_JA_AS_VERB = r"(?!しな|しては|ては|せず|するな|できな|(?!予定|済|後|完了)[\u3400-\u9fff\u30a1-\u30fa])"
_EN_BETWEEN = (
    r":? (?:(?!(?:from|in|of|to|for|on|inside|with|and|about|that|using|against)\b)[\w'-]+ ){0,5}\(?"
    rf"(?:{_NAME}(?:,| and|, and) (?:the )?)*[`\w.]*$"
)
_EN_AS_VERB = r"(?<!not )(?<!n't )(?<!never )\b"
_EN_PART_OF_IT = re.compile(
    r"(?:\(\))?`?(?:'s| (?:references?|imports?|usages?|calls?|mentions?|entry|tests?))\b"
)


def _verb(japanese: str, english: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return (
        re.compile(rf"{_JA_OBJECT}{_JA_BETWEEN}(?:{japanese}){_JA_AS_VERB}", re.ASCII),
        re.compile(rf"{_EN_AS_VERB}(?:{english}){_EN_BETWEEN}", re.IGNORECASE | re.ASCII),
    )


_VERBS: dict[Intent, tuple[re.Pattern[str], re.Pattern[str]]] = {
    "remove": _verb(
        "削除|消[すし去]|除去|撤去|廃止|片付け|捨て|取り除|(?:git )?rm\\b",
        "delete|remove|drop|rm(?: -r?f?)?|retire|get rid of|clean up",
    ),
    "rename": _verb("リネーム|改名|移動|移[すし]|名前を変", "rename|move|mv"),
    "make": _verb(
        "(?:新規)?作成|作[るりっ]|新設|書[くい]|執筆|起こ[すし]|生成|用意|追加|実装",
        "create|write|draft|generate|add|implement",
    ),
}
_WRITTEN_INTO = re.compile(r"[`」]?\s*(?:に|へ|として)[^。、]{0,20}?(?:まとめ|書[くい]|出力|保存|起こ[すし])")
_WRITE_INTO = re.compile(r"\b(?:write|draft|document|save|export)\b[^,]{0,60} (?:in|to|into|as) `?$", re.I)
# To add a file to a menu or a list is not to write it.
_ADDED_TO = re.compile(r"(?i:\badd\b)[^,]*\0`? (?:to|into) |\0[`」]?\s*を[^。、]{1,30}[にへ]\s*追加")
_CAN_GO = re.compile(
    r"(?:\(\))?`? (?:can|should|must|needs to|is to) (?:now )?(?:be (?:deleted|removed)|go)\b"
    r"|(?:\(\))?`?: (?:delete|remove)(?: it)?\W*$"
)
_FINISHES = re.compile(
    r"マージ|レビュー|待[ちつっ]|仕上げ|完成|取り込|終わらせ|承認|続き|残り|再開|に入れ|リベース"
    r"|コンフリクト|プッシュ|(?:PR|プルリク) ?を(?:出|作)"
    r"|\b(?:merg|land|finish|complet|review|wait|await|approv|ship|continu|rebas|push|conflict|pending"
    r"|resume|wrap up|open a (?:PR|pull))",
    re.IGNORECASE,
)
_CONDITION_BEFORE = re.compile(r"\b(?:after|once|when|until|if|blocked (?:by|on)|depends on)\b[^,]*$", re.I)
_CONDITION_AFTER = re.compile(r"たら|れば|次第|後[にで、は]|てから|まで(?!待)|待って(?!い?る)")
_FOLLOWS_IT_UP = re.compile(
    r"follow[- ]?up|introduced|regress|revert|left ?over|backport|cherry|\bmerged (?:in|on)\b"
    r"|^(?!.*\b(?:whether|if)\b).*\bwas merged"
    r"|別の? ?PR|後続|で入|で出た|積み残|済み|リバート|マージ(?:した|された)(?!ら|後|か)",
    re.IGNORECASE,
)
_KNOWN_TO_BE_GONE = re.compile(
    r"削除|消[しさえす]|廃止|撤去|以前|かつて|旧名|改名|リネーム|移動|移[行しす]|置き?換|統合|使わな|もうない"
    r"|復元|復活|戻[すし]"
    r"|\b(?:delet|remov|renam|moved|replac|retired|dropped|used to|no longer|former|previously"
    r"|instead of|gone|restor|bring back|recreat|deprecated|(?:do not|don't|never) use)",
    re.IGNORECASE,
)
_PUTS_BACK = re.compile(
    r"復元|復活|戻[すし]|削除(?:済|した|され)|\b(?:restor|bring back|recreat|deleted|removed)", re.I
)
_FURTHER_WORK = re.compile(
    r"(?:[しっいん][てで](?!い[いる]|お[くい]|ください|もら|ほし|しま|よい|終わ|完了)|し、|たら|た後)\S*?.{2,}"
    r"|[。\n].*[うくすつぬむるぐ]。?\s*$|\bthen\b"
    r"|(?:\band|[.;,]) (?:also )?(?:update|deploy|release|tell|notify|announce|run|check|verify|migrate|send"
    r"|bump|document|fix|tag|publish|enable|switch|write|add|remove|delete)\b",
    re.IGNORECASE,
)


class Phrasing:
    """A text, and the things that it names."""

    def __init__(self, text: str, references: Sequence[Reference], *, is_action: bool) -> None:
        characters = list(text)
        for reference in references:
            characters[reference.start : reference.end] = "\0" * (reference.end - reference.start)
        self._prose = "".join(characters)
        self._is_action = is_action

    def intent_for(self, reference: Reference) -> Intent:
        before = _SENTENCE_END.split(self._prose[max(0, reference.start - _REACH) : reference.start])[-1]
        after = _SENTENCE_END.split(self._prose[reference.end : reference.end + _REACH])[0]
        sentence = f"{before}\0{after}"
        for intent, (japanese, english) in _VERBS.items():
            if japanese.match(after) or (english.search(before) and not _EN_PART_OF_IT.match(after)):
                is_added = intent == "make" and _ADDED_TO.search(sentence)
                return "use" if is_added or reference.kind in ("request", "branch") else intent
        if reference.kind in ("request", "branch"):
            if _FOLLOWS_IT_UP.search(sentence):
                return "recall"
            if _CONDITION_AFTER.search(after) or _CONDITION_BEFORE.search(before):
                return "finish" if re.match(r"\W*wait\b", before, re.IGNORECASE) else "await"
            return "finish" if _FINISHES.search(sentence) else "use"
        if _CAN_GO.match(after):
            return "remove"
        if _WRITTEN_INTO.match(after) or _WRITE_INTO.search(before):
            return "make"
        return "recall" if (_PUTS_BACK if self._is_action else _KNOWN_TO_BE_GONE).search(sentence) else "use"

    def goes_on_after(self, reference: Reference) -> bool:
        """Whether more work follows, as in "delete it, then update the README"."""
        return bool(_FURTHER_WORK.search(self._prose, reference.end))

    @property
    def is_conditional(self) -> bool:
        return bool(
            _CONDITION_AFTER.search(self._prose) or _CONDITION_BEFORE.search(self._prose.split(",")[0])
        )
