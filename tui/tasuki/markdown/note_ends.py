"""The last day on which a note holds, where it says so beyond doubt: "freeze until 10-05"."""

from datetime import date
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import AFTER_DAY, LOOSE_DAY, parse_loose_day
from tasuki.markdown.entry import Entry
from tasuki.markdown.front_matter import read_front_matter, value_of
from tasuki.markdown.twins import lasting_body

_DAY = rf"(?<![\d/.-])(?=\d|[A-Za-z]+\.? \d)({LOOSE_DAY}|\d\d-\d\d(?![\d-])){AFTER_DAY}"
_ANY_DAY = lazy(_DAY)
_CUE = lazy("まで|[Uu]ntil|[Tt]hrough")
_LASTS = (
    "freeze|frozen|moratorium|embargo(?:ed)?|paused|suspended|on hold|valid|in effect|on leave|on vacation"
    "|out of office|^no|do not|don['’]t"
)
_LASTS_JA = "凍結|フリーズ|禁止|停止|休止|保留|有効|不在|休暇"
_ENDINGS = (
    # Not "until 2/3 of the nodes".
    lazy(
        rf"(?i:\b(?:{_LASTS})\b[^,;]{{0,50}}?\b(?:until|through)) {_DAY}"
        r"(?! ?(?!(?:because|for|due|so|while|to|as|per)\b)[\w%])"
    ),
    lazy(rf"{_DAY} ?まで(?![にの])(?:は、?)?[^、]{{0,20}}?(?:{_LASTS_JA}|しない|控える)"),
    lazy(rf"(?:{_LASTS_JA})(?:期間|中)?[ は:(]+{_DAY} ?まで(?:です)?\)?$"),
)
_HEDGE = lazy(
    r"(?i)\b(?:was|were|had|froze|used to|every|each|annual\w*|yearly|example|e\.g|least|or|if|unless|then"
    r"|extend\w*|further|not (?:frozen|paused|valid))\b|[\"“「?]"
    r"|でした|だった|[てで]いた|ました|した(?:$|が)|毎|例|少なくとも|最短|最低|延長|その後|以降|場合|なら|かも"
)
_SENTENCE_END = lazy(r"。|(?<!e\.g)[.!](?= [A-Z]|$)|\n")
_OPENING = lazy(r"\s*((?:.+\n?){0,3})")


def stated_end(note: Entry, today: date) -> date | None:
    """From its title, description or opening lines. None if it names a later day, as an extension does."""
    page = note.page
    if not _CUE().search(page.text, 0, note.body + 1000):
        return None
    summary = f"{note.title}\n{value_of(read_front_matter(page), 'description')}\n"
    opening = _OPENING().match(page.prose, note.body, note.body + 1000)
    words = normalize("NFKC", summary + (opening[1] if opening else "")).replace("*", "")
    sentences = [one.strip(" -") for one in _SENTENCE_END().split(words)]
    if any(_HEDGE().search(one) and _ANY_DAY().search(one) for one in sentences):
        return None

    def day_of(written: str) -> date:
        is_short = len(written) == len("10-05")
        return (
            parse_loose_day(written.replace("-", "/") if is_short else written, note.day or today) or date.min
        )

    ends = {day_of(found[1]) for one in sentences for ending in _ENDINGS if (found := ending().search(one))}
    if not (ends := ends - {date.min}):
        return None
    named = _ANY_DAY().findall(normalize("NFKC", summary) + lasting_body(note))
    return None if any(day_of(written) > max(ends) for written in named) else max(ends)
