"""What a sentence wants done with something that it names, in Japanese or English."""

import re
from collections.abc import Sequence
from typing import Literal

from tasuki.base.patterns import lazy
from tasuki.evidence.mentions import blanked
from tasuki.evidence.references import Reference

Intent = Literal["remove", "rename", "make", "produce", "finish", "await", "hold", "recall", "use"]
"""`finish`, `await` and `hold` are for a branch or a pull request. `recall` speaks of what is known to be
gone, or of a copy outside the repository. With `produce` the file need not exist yet, but unlike with
`make`, its coming to exist does not finish the work."""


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
_JA_AS_VERB = (
    r"(?!しな|しては|ては|せず|するな|できな|しません|(?!予定|済|後|完了)[\u3400-\u9fff\u30a1-\u30fa])"
)
_EN_BETWEEN = (
    r":? (?:(?!(?:from|in|of|to|for|on|inside|with|and|about|that|using|against)\b)[\w'-]+ ){0,5}\(?"
    rf"(?:{_NAME}(?:,| and|, and) (?:the )?)*[`\w.]*$"
)
_EN_AS_VERB = r"(?<!not )(?<!n['’]t )(?<!never )(?<!not to )(?<!no need to )\b"
_EN_PART_OF_IT = lazy(r"(?:\(\))?`?(?:'s| (?:references?|imports?|usages?|calls?|mentions?|entry|tests?))\b")


_VERBS: dict[Intent, tuple[str, str]] = {
    "remove": (
        "削除|消[すし去]|除去|撤去|廃止|片付け|捨て|取り除|(?:git )?rm\\b",
        "delete|remove|drop|rm(?: -r?f?)?|retire|get rid of|clean up",
    ),
    "rename": ("リネーム|改名|移動|移[すし]|名前を変", "rename|move|mv"),
    "make": (
        "(?:新規)?作成|作[るりっ]|新設|書[くい]|執筆|起こ[すし]|生成|用意|追加|実装",
        "create|write|draft|generate|add|implement",
    ),
}
# For each language: the verb alone, which is quick to find, and with the name as its object.
_VERB_PATTERNS = {
    intent: (
        lazy(japanese, re.A),
        lazy(f"{_JA_OBJECT}{_JA_BETWEEN}(?:{japanese}){_JA_AS_VERB}", re.A),
        lazy(english, re.I),
        lazy(f"{_EN_AS_VERB}(?:{english}){_EN_BETWEEN}", re.I | re.A),
    )
    for intent, (japanese, english) in _VERBS.items()
}
# The name is where something goes, or its verb may be said of an old file too.
_PRODUCES_AFTER = lazy(
    r"(?:(?!読|見[るて直]|確認|参照|[元基]に|もとに|から|直[すし]|修正|更新|追[記加]|続き|送|使|レビュー).)*?"
    r"(?:作成|作[るりっ]|新規|新設|書[くい]|書き(?![直換足])|執筆|起草|生成|出力|保存|まとめ|用意|着手|実装|エクスポート)"
)
_PRODUCES_BEFORE = lazy(
    r"\b(?:create|write|draft|generate|save|export|make|new|output|start)\b"
    r"(?!.*\b(?:read|from|fix|update|review|edit|send|using|check|see|on|of)\b)|(?:作成|新設|実装)\s*[(（]",
    re.IGNORECASE,
)
_WRITTEN_INTO = lazy(r"[`」]?\s*(?:に|へ|として)[^。、]{0,20}?(?:まとめ|書[くい]|出力|保存|起こ[すし])")
_WRITE_INTO = lazy(r"\b(?:write|draft|document|save|export)\b[^,]{0,60} (?:in|to|into|as) `?$", re.I)
# To add a file to a menu or a list is not to write it.
_ADDED_TO = lazy(r"(?i:\badd\b)[^,]*\0`? (?:to|into) |\0[`」]?\s*を[^。、]{1,30}[にへ]\s*追加")
_CAN_GO = lazy(
    r"(?:\(\))?`? (?:can|should|must|needs to|is to) (?:now )?(?:be (?:deleted|removed)|go)\b"
    r"|(?:\(\))?`?: (?:delete|remove)(?: it)?\W*$"
)
# The verb stands in a clause or a sentence of its own.
_IS_TO_GO = lazy(
    r"(?:\(\))?`? (?:is|has been) [^\0,.;]{1,40}[,.;:]? (?:so |and )?(?i:delete|remove|drop) it\W*$"
    r"|(?:\(\))?[`」]?\s*[はが][^\0。、を]{1,20}[。、]\s*(?:削除(?:する)?|消す)\W*$"
)
_ARROW = lazy(r"(?:\(\))?`?\s*(?:→|->|=>)\s*`?\0+(?:\(\))?`?\s*[にへ]?\s*(?:リネーム|改名|移動)(?:する)?\W*$")
# What follows a Japanese verb, or comes before an English one, that is asked about or ruled out.
_JA_UNASKED = lazy(
    r"(?:する|す|して|[るくてた])?(?:も?(?:よ|良|い)い|大丈夫|問題ない|べき|できる|可能)?の?(?:か(?!ら)|[?？])"
    r"|(?:する|す|[るく])?(?:べきで[はな]|必要[はが]?な|の[はを](?:やめ|待|保留|見送|禁止|まだ)|な(?:\W|$))"
    r"|\s*[はをの]?\s*(?:不要|禁止|保留|見送|中止|延期|しない|可否|是非|要否|検討|相談|提案)"
)
_EN_UNASKED = lazy(
    r"\b(?:whether|(?:ask|check|see|decide|confirm)\b.* if|(?:should|can|shall) (?:we|I)|consider|discuss)\b",
    re.IGNORECASE,
)
_JA_ELSEWHERE = lazy(
    r"(?:本番|ステージング|サーバー?|バケット|S3|NAS|CDN)(?:環境|機)?[上内側]?\s*(?:の|にある|から)"
)
_EN_ELSEWHERE = lazy(
    r"`? (?:from|on|in) (?:the |our )?(?:\w+ )?(?:production|prod|staging|servers?|bucket|S3|CDN)"
    r"(?:\W*$|,| and)",
    re.IGNORECASE,
)
_HOLDS_BACK = lazy(
    r"(?:マージ|取り込み)\s*[はを]?\s*(?:まだ)?(?:しない(?!と)|しません|せず|するな|してはい|禁止|保留|見送)|取り込まない"
    r"|\b(?:not|never|don['’]t|hold off(?: on)?) (?:be )?(?:merg(?:ed?|ing)|land(?:ing)?)\b",
    re.IGNORECASE,
)
_MERGES_IT = lazy(
    r"(?:して|し、|て)、?\s*(?:main\s*[にへ]\s*)?(?:マージ|取り込む)(?:する|まで)?\W*$"
    r"|,? (?:and |then ){1,2}(?:merge|land)(?: it)?\W*$",
    re.IGNORECASE,
)
_DESTINATION = lazy(r"[`」]?\s*(?:[にへ]|配下|以下)")
_BEFORE_A_DESTINATION = lazy(r"(?:\b(?:to|into|under)|->|→) ?`?$", re.IGNORECASE)
_FINISHES = lazy(
    r"マージ|レビュー|待[ちつっ]|仕上げ|完成|取り込|終わらせ|承認|続き|残り|再開|に入れ|リベース"
    r"|コンフリクト|プッシュ|(?:PR|プルリク) ?を(?:出|作)"
    r"|\b(?:merg|land|finish|complet|review|wait|await|approv|ship|continu|rebas|push|conflict|pending"
    r"|resume|wrap up|open a (?:PR|pull))",
    re.IGNORECASE,
)
_CONDITION_BEFORE = lazy(r"\b(?:after|once|when|until|if|blocked (?:by|on)|depends on)\b[^,]*$", re.I)
_CONDITION_AFTER = lazy(r"たら|れば|次第|後[にで、は]|てから|まで(?!待)|待って(?!い?る)")
_FOLLOWS_IT_UP = lazy(
    r"follow[- ]?up|introduced|regress|revert|left ?over|backport|cherry|\bmerged (?:in|on)\b"
    r"|^(?!.*\b(?:whether|if)\b).*\bwas merged"
    r"|別の? ?PR|後続|で入|で出た|積み残|済み|リバート|バックポート|チェリーピック"
    r"|マージ(?:した|された)(?!ら|後|か)",
    re.IGNORECASE,
)
_KNOWN_TO_BE_GONE = lazy(
    r"削除|消[しさえす]|廃止|撤去|以前|かつて|旧名|改名|リネーム|移動|移[行しす]|置き?換|統合|使わな|もうない"
    r"|復元|復活|戻[すし]"
    r"|\b(?:delet|remov|renam|moved|replac|retired|dropped|used to|no longer|former|previously"
    r"|instead of|gone|restor|bring back|recreat|deprecated|(?:do not|don't|never) use)",
    re.IGNORECASE,
)
_PUTS_BACK = lazy(
    r"復元|復活|戻[すし]|削除(?:済|した|され)|\b(?:restor|bring back|recreat|deleted|removed)", re.I
)
_FURTHER_WORK = lazy(
    r"(?:[しっいん][てで](?!い[いる]|お[くい]|ください|もら|ほし|しま|よい|終わ|完了)|し、|たら|た後)\S*?.{2,}"
    r"|[。\n].*[うくすつぬむるぐ]。?\s*$|\bthen\b"
    r"|(?:\band|[.;,]) (?:also )?(?:update|deploy|release|tell|notify|announce|run|check|verify|migrate|send"
    r"|bump|document|fix|tag|publish|enable|switch|write|add|remove|delete)\b",
    re.IGNORECASE,
)
_SENTENCE_END = lazy(r"[。\n;；]|\.\s")
_REACH = 200
"""How far from a name its verb may stand."""


class Phrasing:
    """A text, and the things that it names."""

    def __init__(self, text: str, references: Sequence[Reference], *, is_action: bool) -> None:
        self._prose = blanked(text, references)
        self._is_action = is_action
        self._references = references
        self._intents: dict[Reference, Intent] = {}

    def intent_for(self, reference: Reference) -> Intent:
        if reference not in self._intents:
            self._intents[reference] = self._read_intent(reference)
        return self._intents[reference]

    def _read_intent(self, reference: Reference) -> Intent:
        start, end = reference.start, reference.end
        before = _SENTENCE_END().split(self._prose[max(0, start - _REACH) : start])[-1]
        after = _SENTENCE_END().split(self._prose[end : end + _REACH])[0]
        sentence = f"{before}\0{after}"
        for intent, (japanese, follows, english, precedes) in _VERB_PATTERNS.items():
            verb = japanese().search(after) and follows().match(after)
            leads = english().search(before) and precedes().search(before)
            if verb or (leads and not _EN_PART_OF_IT().match(after)):
                if _JA_UNASKED().match(after, verb.end()) if verb else _EN_UNASKED().search(before):
                    return "use"
                if _JA_ELSEWHERE().search(before[-16:] + verb[0]) if verb else _EN_ELSEWHERE().match(after):
                    return "recall"
                is_added = intent == "make" and _ADDED_TO().search(sentence)
                return "use" if is_added or reference.kind in ("request", "branch") else intent
        if reference.kind in ("request", "branch"):
            if _FOLLOWS_IT_UP().search(sentence):
                return "recall"
            if _HOLDS_BACK().search(sentence):
                return "hold"
            if _CONDITION_AFTER().search(after) or _CONDITION_BEFORE().search(before):
                return "finish" if re.match(r"\W*wait\b", before, re.IGNORECASE) else "await"
            return "finish" if _FINISHES().search(sentence) else "use"
        if _CAN_GO().match(after) or _IS_TO_GO().match(self._prose, reference.end):
            return "remove"
        if _ARROW().match(after):
            return "rename"
        if _WRITTEN_INTO().match(after) or _WRITE_INTO().search(before):
            return "make"
        recalls = _PUTS_BACK if self._is_action else _KNOWN_TO_BE_GONE
        if recalls().search(sentence):
            return "recall"
        return "produce" if _PRODUCES_AFTER().match(after) or _PRODUCES_BEFORE().search(before) else "use"

    def goes_on_after(self, reference: Reference) -> bool:
        """Whether more work follows, as in "delete it, then update the README"."""
        rest = self._prose[reference.end :]
        if reference.kind in ("request", "branch"):
            rest = _MERGES_IT().sub("", rest)
        return bool(_FURTHER_WORK().search(rest)) and not _IS_TO_GO().match(rest)

    def destination_of(self, reference: Reference) -> Reference | None:
        """The new name or place that is given for something to be renamed."""
        for one in self._references:
            before = self._prose[max(0, one.start - 8) : one.start]
            is_marked = _DESTINATION().match(self._prose, one.end) or _BEFORE_A_DESTINATION().search(before)
            if is_marked and one.start > reference.start and one.kind == reference.kind:
                return one
        return None

    @property
    def is_conditional(self) -> bool:
        first_clause = self._prose.split(",")[0]
        return bool(_CONDITION_AFTER().search(self._prose) or _CONDITION_BEFORE().search(first_clause))
